"""Does `build` keep its speed and its memory on a list ten times as long?

Usage: python -m benchmarks.build_scale BUILD_FLAGS..., as in `--to bn --index bn-index --features paper --workers 1`
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from anchortrans.files import write_text
from benchmarks.lists import english_names
from benchmarks.measure import ANCHORTRANS, measure, save

SIZES = (10_000, 100_000)


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def run(names: list[str], flags: list[str]) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        listing, output = Path(folder, "names.txt"), Path(folder, "names.jsonl")
        write_text(listing, "\n".join(names))
        before = children_cpu_seconds()
        cost = measure(*ANCHORTRANS, "build", listing, "-o", output, *flags)
        return {
            "names": len(names),
            "names_per_cpu_second": round(len(names) / (children_cpu_seconds() - before)),
            "peak_megabytes": round(cost.megabytes),
            "output_megabytes": round(output.stat().st_size / 1e6),
        }


def main() -> None:
    names = english_names(max(SIZES))
    runs = [run(names[:size], sys.argv[1:]) for size in SIZES]
    figures = {"runs": runs, "speed_kept": round(runs[-1]["names_per_cpu_second"] / runs[0]["names_per_cpu_second"], 2)}
    print(figures)
    save("build_scale", figures)


if __name__ == "__main__":
    main()
