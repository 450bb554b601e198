"""The whole `index` command beside mere extraction by peers; two workers beside one; Dask beside local processes.

Each figure is the median of three runs. Wall times need a quiet machine.
CPU times hold on a busy one, where `--cpu` measures only those.
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import zstandard

from anchortrans.files import StrPath
from benchmarks.index_corpus import write_wat
from benchmarks.index_peers import unpacked
from benchmarks.measure import ANCHORTRANS, REFERENCE, RESULTS, measure, save

Figures = dict[str, float]

SAMPLE_BYTES = 50_000_000


def cost(*command: StrPath) -> Figures:
    before = sum(os.times()[2:4])
    seconds, megabytes = measure(*command)[:2]
    return {"seconds": seconds, "CPU seconds": sum(os.times()[2:4]) - before, "memory MB": megabytes}


def disk_megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def index_cost(files: Sequence[Path], language: str, *flags: str) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        figures = cost(*ANCHORTRANS, "index", *files, "--lang", language, "-o", folder, *flags)
        return figures | {"disk MB": disk_megabytes(Path(folder))}


def beside(peer: str, files: Sequence[Path], language: str, cpu_only: bool) -> Figures:
    """The peer has one core. Of WARC files it reads a sample, and its times are scaled by the unpacked sizes."""
    ours = index_cost(files, language, "--workers", "1" if cpu_only else "2")
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.warc.zst")
        read, scale = ([sample], write_sample(files, sample)) if peer == "beautifulsoup" else (files, 1.0)
        theirs = cost(sys.executable, "-m", "benchmarks.index_peers", peer, *read)
    if cpu_only:
        del ours["seconds"]
    for unit in sorted(ours.keys() & {"seconds", "CPU seconds"}):
        ours[f"{peer}, {unit}"] = theirs[unit] * scale
        ours[f"{peer} / ours, {unit}"] = theirs[unit] * scale / ours[unit]
    return ours


def write_sample(warcs: Sequence[Path], path: Path) -> float:
    """Write the first records, and return how many times as much all the files hold."""
    total = 0
    for warc in reversed(warcs):
        with unpacked(warc) as file:
            total += len(data := file.read())
    sample = data[: data.rindex(b"WARC/1.", 0, SAMPLE_BYTES)]
    path.write_bytes(zstandard.compress(sample))
    return total / len(sample)


def size(files: Sequence[Path]) -> int:
    return sum(file.stat().st_size for file in files)


def workers(files: Sequence[Path]) -> Figures:
    one, two = (index_cost(files, "pt", "--workers", count)["seconds"] for count in "12")
    return {"one, seconds": one, "two, seconds": two, "one / two": one / two}


def dask(files: Sequence[Path]) -> Figures:
    import distributed

    library: Any = distributed
    quiet = {"dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with library.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **quiet) as cluster:
        seconds = index_cost(files, "pt", "--scheduler", cluster.scheduler_address)["seconds"]
    return {"seconds": seconds, "Dask / local": seconds / index_cost(files, "pt", "--workers", "2")["seconds"]}


def wat(warc: Path) -> Figures:
    """One worker that keeps one language."""
    with tempfile.TemporaryDirectory() as folder:
        write_wat(warc, path := Path(folder, "generated.wat.gz"))
        seconds = index_cost([path], "pt", "--workers", "1", "--page-language", "pt")["CPU seconds"]
        return {"stored MB a CPU second": size([path]) / 1e6 / seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help="warc, wiki, workers, dask or wat; all by default")
    parser.add_argument("--cpu", action="store_true", help="one worker, and no wall times")
    arguments = parser.parse_args()
    warcs = REFERENCE.corpus("pt")
    measures: dict[str, Callable[[], Figures]] = {
        "warc": lambda: beside("beautifulsoup", warcs[:1], "pt", arguments.cpu),
        "wiki": lambda: beside("mwparserfromhell", REFERENCE.corpus("ja"), "ja", arguments.cpu),
        "workers": lambda: workers(warcs[:1]),
        "dask": lambda: dask(warcs[:2]),
        "wat": lambda: wat(warcs[0]),
    }
    earlier = RESULTS / "index_speed.json"
    for name in arguments.measures or measures:
        runs = [measures[name]() for _ in range(3)]
        figures = {key: round(median(run[key] for run in runs), 2) for key in runs[0]}
        name += ", one worker" * (arguments.cpu and name in ("warc", "wiki"))
        print(name, figures, flush=True)
        save("index_speed", (json.loads(earlier.read_bytes()) if earlier.exists() else {}) | {name: figures})


if __name__ == "__main__":
    main()
