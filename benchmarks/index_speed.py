"""The whole `index` command beside mere extraction by peers; two workers beside one; Dask beside local processes."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.index_corpus import write_wat
from benchmarks.measure import ANCHORTRANS, Cost, corpus_files, measure, save

REPEATS = 2  # the quickest run counts


def index_cost(files: Sequence[Path], language: str, *flags: str) -> Cost:
    costs = []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as folder:
            costs.append(measure(*ANCHORTRANS, "index", *files, "--lang", language, "-o", folder, *flags))
    return min(costs)


def peer_seconds(peer: str, files: Sequence[Path]) -> float:
    return measure(sys.executable, "-m", "benchmarks.index_peers", peer, *files).seconds


def size(files: Sequence[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def dask_seconds(files: Sequence[Path]) -> float:
    import distributed

    dask: Any = distributed
    quiet = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with dask.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster:
        return index_cost(files, "pt", "--scheduler", cluster.scheduler_address).seconds


def wat_rate(warc: Path) -> float:
    """Stored megabytes a second for one worker that keeps one language."""
    with tempfile.TemporaryDirectory() as folder:
        write_wat(warc, wat := Path(folder, "generated.wat.gz"))
        return wat.stat().st_size / 1e6 / index_cost([wat], "pt", "--workers", "1", "--page-language", "pt").seconds


def main() -> None:
    warcs, dumps = corpus_files("pt"), corpus_files("ja")
    two = index_cost(warcs, "pt", "--workers", "2")
    seconds = {
        "pt": two.seconds,
        "pt, one worker": index_cost(warcs, "pt", "--workers", "1").seconds,
        "pt, Dask": dask_seconds(warcs),
        "ja": index_cost(dumps, "ja", "--workers", "2").seconds,
        "beautifulsoup": peer_seconds("beautifulsoup", warcs[:1]) * size(warcs) / size(warcs[:1]),  # it is slow
        "selectolax": peer_seconds("selectolax", warcs),
        "mwparserfromhell": peer_seconds("mwparserfromhell", dumps),
    }
    pairs = [(name, "pt") for name in ("beautifulsoup", "selectolax", "pt, one worker", "pt, Dask")]
    ratios = {f"{a} / {b}": round(seconds[a] / seconds[b], 2) for a, b in [*pairs, ("mwparserfromhell", "ja")]}
    figures = {"seconds": {name: round(value, 1) for name, value in seconds.items()}, "ratios": ratios}
    figures["megabytes"] = {"pt, memory": round(two.megabytes), "WAT a second": round(wat_rate(warcs[0]), 1)}
    print(*figures.items(), sep="\n")
    save("index_speed", figures)


if __name__ == "__main__":
    main()
