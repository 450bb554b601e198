"""The files of entities and memories. Their first steps have one worker each, while the tables are merged."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from anchortrans.index.build.workers import Workers, quiet
from anchortrans.index.entities.memories import write_memories
from anchortrans.index.entities.postings import ENTITIES_IN_RUN, TERMS, merge_postings
from anchortrans.index.entities.writing import Groups, join_entities, join_ranges, write_range
from anchortrans.index.folder import filled, moved_in
from anchortrans.progress import watching

log = logging.getLogger(__name__)

T = TypeVar("T")


def start(parts: list[Path], out: Path, language: str, workers: Workers) -> Callable[[], tuple[int, int]]:
    """Begin both. Calling the result finishes them, and gives the numbers of entities and of segments."""
    scratch = workers.scratch
    joined = workers.start(partial(_with_warnings, partial(join_entities, parts, language, scratch)))
    memories = partial(moved_in, partial(write_memories, parts, language=language), out, scratch)
    remembered = workers.start(partial(_with_warnings, memories))

    def finish() -> tuple[int, int]:
        if groups := _warned(*joined()):
            _write_entities(groups, out, language, workers)
        return groups.count if groups else 0, _warned(*remembered())

    return finish


def _write_entities(groups: Groups, out: Path, language: str, workers: Workers) -> None:
    numbers, scratch = range(1, groups.count + 1), workers.scratch
    starts = range(0, groups.count, ENTITIES_IN_RUN)
    ranges = {scratch / f"entities-{at}": numbers[at : at + ENTITIES_IN_RUN] for at in starts}
    writers = [quiet(filled, folder, scratch, write_range, groups, some, language) for folder, some in ranges.items()]
    joiners = [
        partial(join_ranges, groups, list(ranges)),
        partial(merge_postings, [folder / TERMS for folder in ranges]),
    ]
    with watching("Writing entities") as progress:
        workers.run(writers, lambda shares: progress(int(groups.count * fmean(shares)), groups.count))
        groups.path.unlink()
        workers.run([quiet(moved_in, joiner, out, scratch) for joiner in joiners], lambda shares: None)


class _Warnings(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def _with_warnings(task: Callable[[], T]) -> tuple[T, list[str]]:
    """They go back with the result, since nobody sees what a worker of a cluster logs."""
    logger, warnings = logging.getLogger("anchortrans.index.entities"), _Warnings()
    logger.addHandler(warnings)
    logger.propagate = False
    try:
        return task(), warnings.messages
    finally:
        logger.removeHandler(warnings)
        logger.propagate = True


def _warned(outcome: T, warnings: list[str]) -> T:
    for warning in warnings:
        log.warning("%s", warning)
    return outcome
