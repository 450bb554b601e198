"""The jobs that users wait for, beside a checkout of an earlier release that runs on the same libraries.

    python -m benchmarks.release_speed CHECKOUT [JOB...]

The two take turns, and each reads indexes of its own making. A time is the median of three runs, with start-up.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from anchortrans.files import write_text
from anchortrans.text import strip_qualifier
from anchortrans.training.reference import read_rows
from benchmarks.checkouts import OURS, Time, timed
from benchmarks.measure import REFERENCE, save, stored
from benchmarks.wiki_dumps import write_dumps

SETTLED_NAMES, DUMPED_PAGES = 10_000, 200_000


def index_of(checkout: Path, name: str) -> Path:
    if checkout == OURS:
        return REFERENCE.index(name)
    if not (folder := REFERENCE.work / f"{name}-earlier").exists():
        timed(checkout, "index", *REFERENCE.inputs(name), "--lang", name[:2], "-o", folder)
    return folder


def first_command(checkout: Path, scratch: Path) -> Time:
    """That of the README, with no compiled code kept."""
    options = "--to", "ja", "--offline", "--recogniser", "light", "-o", str(scratch / "names.tsv")
    return timed(checkout, "glossary", OURS / "fixtures/article.txt", *options, NUMBA_CACHE_DIR=str(scratch))


def cold_lookup(checkout: Path, scratch: Path) -> Time:
    return timed(checkout, "lookup", "Marie Curie", "--to", "bn", "--index", index_of(checkout, "bn"))


def build(names: Path, index: str, checkout: Path, scratch: Path) -> Time:
    options = "--to", index[:2], "--index", str(index_of(checkout, index))
    return timed(checkout, "build", names, *options, "-o", scratch / "names.jsonl")


def index(files: Sequence[Path], language: str, checkout: Path, scratch: Path) -> Time:
    return timed(checkout, "index", *files, "--lang", language, "-o", scratch / "index")


def settled_names() -> Path:
    """The best-known titles that have a Portuguese one."""
    if not (path := REFERENCE.work / "settled.txt").exists():
        rows = sorted(read_rows(REFERENCE.tables()[0]), key=lambda row: -int(row["languages"]))
        titles = (row["en"] for row in rows if row["pt"] and row["type"])
        names = [name for name in titles if name == strip_qualifier(name) and "," not in name]
        write_text(path, "\n".join(names[:SETTLED_NAMES]))
    return path


def compared(job: Callable[[Path, Path], Time], earlier: Path) -> dict[str, float]:
    runs: dict[str, list[Time]] = {"earlier": [], "ours": []}
    for side, checkout in [("earlier", earlier), ("ours", OURS)] * 3:
        with TemporaryDirectory() as scratch:
            runs[side].append(job(checkout, Path(scratch)))
    figures: dict[str, float] = {}
    for at, unit in enumerate(("seconds", "CPU seconds")):
        theirs, ours = (median(run[at] for run in own) for own in runs.values())
        figures |= {f"earlier, {unit}": theirs, f"ours, {unit}": ours, f"earlier / ours, {unit}": theirs / ours}
    return {name: round(value, 2) for name, value in figures.items()}


def main() -> None:
    jobs: dict[str, Callable[[Path, Path], Time]] = {
        "first": first_command,
        "cold": cold_lookup,
        "bn": partial(build, REFERENCE.data / "entities/bn.test.tsv", "bn"),
        "unlisted": partial(build, REFERENCE.data / "unlisted/en-zh.test.tsv", "zh-unlisted"),
        "settled": partial(build, settled_names(), "pt-bridged"),
        "tables": partial(index, REFERENCE.tables(), "zh"),
        "dumps": partial(index, write_dumps(REFERENCE.work / "dumps", DUMPED_PAGES), "ja"),
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("jobs", nargs="*", help=f"of {', '.join(jobs)}; all by default")
    arguments = parser.parse_args()
    for name in arguments.jobs or jobs:
        print(name, figures := compared(jobs[name], arguments.checkout), flush=True)
        save("release_speed", stored("release_speed") | {name: figures})


if __name__ == "__main__":
    main()
