"""The merge step's plan: which runs go into which table, in how many partitions."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path

from anchortrans.index import archive, schema, tables, textindex
from anchortrans.index.build import merging, packing
from anchortrans.index.build.runs import write_run
from anchortrans.index.build.sources import link_or_copy
from anchortrans.index.build.workers import Task, Workers, quiet
from anchortrans.index.folder import filled, moved_in, published

PARTITION_BYTES = 32_000_000  # of runs; merging them takes about ten times as much memory
_SMALLEST_PARTITION_BYTES = 500_000
_STAGES = 6
_MOST_TEXT_THREADS = 4


def merge(parts: Sequence[Path], root: Path, out: Path, workers: Workers, report: Callable[[float], None]) -> None:
    """Make the tables `out` of the index `root` from these parts. `report` gets the share that is done."""
    plan = _Plan(out, workers, report)
    archives = [path for part in parts for path in sorted(part.glob(f"*{archive.SUFFIX}"))]
    threads = min(_MOST_TEXT_THREADS, math.ceil(workers.count / 2))
    finish_text = workers.start(partial(_index_text, archives, root, out, workers.scratch, threads))

    sorted_runs = [workers.scratch / f"run-{number}" for number in range(len(archives))]
    for path, folder in sorted(zip(archives, sorted_runs, strict=True), key=lambda pair: -pair[0].stat().st_size):
        plan.add(filled, folder, workers.scratch, _sort, path)
    plan.run()

    def runs(suffix: str) -> list[Path]:
        # The parts of format 1 are runs already.
        return [run for folder in (*parts, *sorted_runs) for run in sorted(folder.glob(f"*.{suffix}"))]

    by_url = plan.add_merge("urls", merging.merge_urls, runs("urls"))
    plan.run()
    _discard(sorted_runs, "*.urls")

    plan.add_table("urls", by_url)
    plan.run()

    titles = [folder / "names.run" for folder in by_url]
    by_name = plan.add_merge("names", partial(merging.merge_names, urls=out / "urls"), runs("names") + titles)
    by_foreign_name = plan.add_merge("glosses", partial(merging.merge_glosses, urls=out / "urls"), runs("glosses"))
    plan.run()
    _discard([*sorted_runs, *by_url], "*")

    def add_lists(table: str, step: Callable[..., None], of: str) -> list[Path]:
        sizes = [len(tables.Table(folder / of)) for folder in by_name]
        listed = [folder / f"{table}.run" for folder in by_name]
        return plan.add_merge(table, partial(step, first_rows=[0, *accumulate(sizes[:-1])]), listed)

    # The longest task goes first, so that the short ones fill the other workers.
    for table, folders in (("names", by_name), ("spellings", by_name), ("glosses", by_foreign_name)):
        plan.add_table(table, folders)
    by_gram = add_lists("grams", merging.merge_grams, of="spellings")
    by_target = add_lists("targets", merging.merge_targets, of="names")
    by_link = plan.add_merge(schema.LINKERS, merging.merge_linkers, [folder / "linkers.run" for folder in by_name])
    plan.run()
    _discard(by_name, "*.run")

    for table, folders in (("grams", by_gram), ("targets", by_target), (schema.LINKERS, by_link)):
        plan.add_table(table, folders)
    plan.run()
    # Format 1 kept no text, so its runs of words are searched as they are.
    for number, words in enumerate(runs("words")):
        for suffix in (".words", ".fields") if len(tables.Table(words)) else ():
            link_or_copy(words.with_suffix(suffix), out / f"{number}{suffix}")
    finish_text()


def _discard(folders: list[Path], pattern: str) -> None:
    """Together the temporary files would take several times the room of the index."""
    for file in [file for folder in folders for file in folder.glob(pattern)]:
        with suppress(PermissionError):  # on Windows, while it is still mapped
            file.unlink()


class _Plan:
    """Collects the tasks of a stage, which may run at once, and then runs them."""

    def __init__(self, out: Path, workers: Workers, report: Callable[[float], None]) -> None:
        self._out, self._workers, self._report = out, workers, report
        self._tasks: list[Task] = []
        self._stage = 0

    def add(self, function: Callable[..., None], *arguments: object) -> None:
        self._tasks.append(quiet(function, *arguments))

    def add_merge(self, name: str, step: Callable[..., None], runs: list[Path]) -> list[Path]:
        """Add a task for each partition of the runs, and return the folders that they will write."""
        size, scratch = sum(run.stat().st_size for run in runs), self._workers.scratch
        at_once = min(self._workers.count, math.ceil(size / _SMALLEST_PARTITION_BYTES))
        count = at_once * math.ceil(size / PARTITION_BYTES / at_once)
        folders = [scratch / f"{name}-{number}" for number in range(count)]
        for number, folder in enumerate(folders):
            self.add(filled, folder, scratch, step, merging.Partition(runs, number, count))
        return folders

    def add_table(self, name: str, folders: list[Path]) -> None:
        self.add(_join_table, [folder / name for folder in folders], self._out / name, self._workers.scratch)

    def run(self) -> None:
        self._workers.run(self._tasks, lambda shares: self._report((self._stage + sum(shares) / len(shares)) / _STAGES))
        self._tasks, self._stage = [], self._stage + 1


def _index_text(archives: list[Path], root: Path, out: Path, scratch: Path, threads: int) -> None:
    with published(out / textindex.FOLDER, scratch) as draft:
        textindex.write(archives, root, draft, threads)


def _sort(path: Path, folder: Path) -> None:
    write_run(path, folder / "0")


def _join_table(pieces: list[Path], path: Path, scratch: Path) -> None:
    moved_in(lambda draft: packing.join(pieces, draft / path.name, path.parent), path.parent, scratch)
