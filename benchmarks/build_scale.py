"""Does `build` keep its speed and its memory on a list ten times as long?

Usage: python -m benchmarks.build_scale BUILD_FLAGS..., as in `--to bn --index bn-index --features paper --workers 1`
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from anchortrans.files import write_text
from benchmarks.lists import english_names
from benchmarks.measure import ANCHORTRANS, measure, save

SIZES = (10_000, 100_000)


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def run(names: list[str], command: Sequence[str]) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        listing, output = Path(folder, "names.txt"), Path(folder, "names.jsonl")
        write_text(listing, "\n".join(names))
        before = children_cpu_seconds()
        cost = measure(*command, output, listing)
        return {
            "names": len(names),
            "names_per_cpu_second": round(len(names) / (children_cpu_seconds() - before)),
            "peak_megabytes": round(cost.megabytes),
            "output_megabytes": round(output.stat().st_size / 1e6),
        }


def main() -> None:
    names = english_names(max(SIZES))
    commands = {
        "index": (*ANCHORTRANS, "build", *sys.argv[1:], "-o"),
        "stored": (sys.executable, "-m", "benchmarks.stored_build"),
    }
    figures = {kind: [run(names[:size], command) for size in SIZES] for kind, command in commands.items()}
    print(figures)
    save("build_scale", figures)


if __name__ == "__main__":
    main()
