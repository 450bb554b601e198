"""The merge step's plan: which runs go into which table, in how many partitions."""

import math
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

from anchortrans.index import fulltext, merging, tables
from anchortrans.index.folder import published, sync
from anchortrans.index.workers import Task, Workers
from anchortrans.progress import Progress

PARTITION_BYTES = 32_000_000  # of runs; merging them takes about ten times as much memory
_SMALLEST_PARTITION_BYTES = 500_000
MOST_TEXT_SEGMENTS = 32  # each costs a search some time, and merging them costs the build some
_TEXTS_MERGED_AT_ONCE = 12
_STAGES = 5


def merge(parts: Sequence[Path], out: Path, workers: Workers, report: Callable[[float], None]) -> None:
    """Merge the runs of these parts into the tables of an index. `report` gets the share that is done."""
    plan = _Plan(out, workers, report)

    def runs(suffix: str) -> list[Path]:
        return [run for part in parts for run in sorted(part.glob(f"*.{suffix}"))]

    plan.add(_join_text, _compacted(runs("text"), workers), out / "text", workers.scratch, False)
    by_url = plan.add_merge("urls", merging.merge_urls, runs("urls"))
    plan.run()

    plan.add_table("urls", by_url)
    plan.run()

    titles = [folder / "names.run" for folder in by_url]
    by_name = plan.add_merge("names", partial(merging.merge_names, urls=out / "urls"), runs("names") + titles)
    by_foreign_name = plan.add_merge("glosses", partial(merging.merge_glosses, urls=out / "urls"), runs("glosses"))
    plan.run()

    def add_lists(table: str, step: Callable[..., None], of: str) -> list[Path]:
        sizes = [len(tables.Table(folder / of)) for folder in by_name]
        listed = [folder / f"{table}.run" for folder in by_name]
        return plan.add_merge(table, partial(step, first_rows=[0, *accumulate(sizes[:-1])]), listed)

    by_gram = add_lists("grams", merging.merge_grams, of="spellings")
    by_target = add_lists("targets", merging.merge_targets, of="names")
    plan.run()

    pieces = {
        "grams": by_gram,
        "names": by_name,
        "spellings": by_name,
        "targets": by_target,
        "glosses": by_foreign_name,
    }
    for table, folders in pieces.items():
        plan.add_table(table, folders)
    plan.run()


def _compacted(texts: list[Path], workers: Workers) -> list[Path]:
    """Merge full-text indexes in groups, until few enough are left."""
    while len(texts) > MOST_TEXT_SEGMENTS:
        count = math.ceil(len(texts) / _TEXTS_MERGED_AT_ONCE)
        merged = [workers.scratch / f"text-{number}-of-{count}" for number in range(count)]
        jobs = [(texts[number::count], folder, workers.scratch, True) for number, folder in enumerate(merged)]
        workers.run([partial(_quietly, _join_text, job) for job in jobs], lambda shares: None)
        texts = merged
    return texts


class _Plan:
    """Collects the tasks of a stage, which may run at once, and then runs them."""

    def __init__(self, out: Path, workers: Workers, report: Callable[[float], None]) -> None:
        self._out, self._workers, self._report = out, workers, report
        self._tasks: list[Task] = []
        self._stage = 0

    def add(self, function: Callable[..., None], *arguments: object) -> None:
        self._tasks.append(partial(_quietly, function, arguments))

    def add_merge(self, name: str, step: Callable[..., None], runs: list[Path]) -> list[Path]:
        """Add a task for each partition of the runs, and return the folders that they will write."""
        size, scratch = sum(run.stat().st_size for run in runs), self._workers.scratch
        at_once = min(self._workers.count, math.ceil(size / _SMALLEST_PARTITION_BYTES))
        count = at_once * math.ceil(size / PARTITION_BYTES / at_once)
        folders = [scratch / f"{name}-{number}" for number in range(count)]
        for number, folder in enumerate(folders):
            self.add(_merge_partition, step, merging.Partition(runs, number, count), folder, scratch)
        return folders

    def add_table(self, name: str, folders: list[Path]) -> None:
        self.add(_join_table, [folder / name for folder in folders], self._out / name, self._workers.scratch)

    def run(self) -> None:
        self._workers.run(self._tasks, lambda shares: self._report((self._stage + sum(shares) / len(shares)) / _STAGES))
        self._tasks, self._stage = [], self._stage + 1


def _quietly(function: Callable[..., None], arguments: tuple[object, ...], progress: Progress) -> None:
    function(*arguments)


def _merge_partition(step: Callable[..., None], partition: merging.Partition, folder: Path, scratch: Path) -> None:
    with published(folder, scratch, durable=False) as draft:
        step(partition, draft)


def _join_text(folders: list[Path], folder: Path, scratch: Path, compact: bool) -> None:
    with published(folder, scratch, durable=False) as draft:
        fulltext.join(folders, draft, compact)


def _join_table(pieces: list[Path], path: Path, scratch: Path) -> None:
    draft = scratch / secrets.token_hex(8)
    tables.concatenate(pieces, draft)
    sync(draft)
    draft.replace(path)
