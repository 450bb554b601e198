"""25 million generated links: time and memory beside a tenth of them, and `lookup` beside the Portuguese index."""

import os
import shutil
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from anchortrans import Source, Translator
from benchmarks.gold import gold_rows, index_of, work_folder
from benchmarks.index_corpus import generate
from benchmarks.measure import ANCHORTRANS, measure, save

NAMES = 300


def indexing(files: Sequence[Path], folder: Path) -> dict[str, float]:
    shutil.rmtree(folder, ignore_errors=True)
    before = os.times()
    cost = measure(*ANCHORTRANS, "index", *files, "--lang", "pt", "-o", folder, "--workers", "2")
    after = os.times()
    sizes = {file.stat().st_ino: file.stat().st_size for file in folder.rglob("*")}  # a hard link counts once
    return {
        "seconds": round(cost.seconds, 1),
        "CPU seconds": round(sum(after[2:4]) - sum(before[2:4]), 1),
        "memory MB": round(cost.megabytes),
        "disk MB": round(sum(sizes.values()) / 1e6),
    }


def lookup_milliseconds(small: Path, large: Path) -> dict[str, float]:
    """The medians of a second pass. The indexes take turns, so that a busy moment slows both."""
    entries = [row.entry for row in gold_rows("pt", "test")[:NAMES]]
    seconds: dict[str, list[float]] = {"Portuguese": [], "generated": []}
    with Translator("pt", Source(index=small)) as one, Translator("pt", Source(index=large)) as other:
        for entry in entries * 2:
            for translator, times in zip((one, other), seconds.values(), strict=True):
                start = time.perf_counter()
                translator.lookup(entry.name, entry.type)
                times.append(time.perf_counter() - start)
    return {name: round(1000 * statistics.median(times[len(entries) :]), 1) for name, times in seconds.items()}


def main() -> None:
    work = work_folder(__doc__)
    portuguese = index_of("pt", work)
    files = generate(portuguese, work / "crawl")
    tenth, whole = indexing(files[: len(files) // 10], work / "tenth"), indexing(files, work / "generated")
    figures = {
        "tenth": tenth,
        "whole": whole,
        "whole / tenth": {key: round(whole[key] / tenth[key], 2) for key in whole},
    }
    print(*figures.items(), sep="\n", flush=True)
    figures["lookup ms"] = lookup_milliseconds(portuguese, work / "generated")
    print(figures["lookup ms"])
    save("index_scale", figures)


if __name__ == "__main__":
    main()
