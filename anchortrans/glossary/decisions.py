"""What a reviewer decided, kept in a log beside the results so that a new build leaves it alone."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import orjson

from anchortrans.files import StrPath
from anchortrans.glossary.groups import Regrouping, member, regrouped
from anchortrans.glossary.ledger import Ledger
from anchortrans.glossary.results import ResultRow, parse_object, read_objects
from anchortrans.glossary.rulings import Decision, Subject

log = logging.getLogger(__name__)

DECISIONS_SUFFIX = ".decisions.jsonl"
_NAMES_SHOWN = 10


def decisions_path(results: StrPath) -> Path:
    """`names.jsonl` has its decisions in `names.decisions.jsonl`."""
    return Path(os.fspath(results).removesuffix(".jsonl") + DECISIONS_SUFFIX)


def read_log(path: StrPath) -> dict[Subject, Decision]:
    """The last line for each subject, by its key, and the oldest of them first."""
    last: dict[Subject, Decision] = {}
    for _, line in read_objects(
        path, lambda data: Regrouping.from_dict(data) or Decision.from_dict(data), may_be_torn=True
    ):
        if isinstance(line, Decision):
            last.pop(line.subject.key, None)
            last[line.subject.key] = line
    return last


def read_regroupings(path: Path) -> list[Regrouping]:
    return (
        [step for _, step in read_objects(path, Regrouping.from_dict, may_be_torn=True) if step]
        if path.exists()
        else []
    )


def read_decisions(path: StrPath) -> dict[Subject, Decision]:
    """The decisions that stand: the last one for each name, unless that one clears it."""
    return {decision.subject: decision for decision in read_log(path).values() if decision.action != "clear"}


def record_decision(path: Path, *decisions: Decision | Regrouping) -> None:
    """Add to the log, and return only when the disk has it."""
    time = {"time": datetime.now(UTC).isoformat(timespec="seconds")}
    with path.open("a+b") as file:
        _mend_last_line(file)
        file.write(b"".join(orjson.dumps(decision.to_dict() | time) + b"\n" for decision in decisions))
        file.flush()
        os.fsync(file.fileno())


def _mend_last_line(file: BinaryIO) -> None:
    """A crash may have left half a line, which nobody was told was saved; an editor, a whole one without its end."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - 1, 0))
    if file.read(1) in (b"", b"\n"):
        return
    file.seek(0)
    tail = file.read().rpartition(b"\n")[2]
    if parse_object(tail) is None:
        file.truncate(size - len(tail))
    else:
        file.write(b"\n")


def reviewed_rows(results: StrPath, *, with_ignored: bool = False) -> Iterator[ResultRow]:
    """The rows of a results file, as its decisions leave them. Those that are no names are left out."""
    ledger, steps = _ledger_beside(results), read_regroupings(decisions_path(results))
    groups = regrouped((row for _, row in read_summaries(results)), steps) if steps else {}
    for _, row in read_objects(results, ResultRow.from_dict):
        if with_ignored or not ((decision := ledger.on(row.result)) and decision.action == "ignore"):
            yield replace(row, result=ledger.apply(row.result)).in_group(groups.get(member(row), row.fullest_name))


def report_decisions(results: StrPath) -> None:
    """Log how many decisions apply to the results, and warn of those that a changed row has left behind."""
    _ledger_beside(results)


def read_summaries(results: StrPath) -> Iterator[tuple[int, ResultRow]]:
    """Each row with its offset, but without its candidates, which are most of the file."""
    return read_objects(results, lambda data: ResultRow.from_dict(data | {"candidates": ()}))


def _warn_of_twins(characters: Iterable[ResultRow]) -> None:
    """A build spells characters apart, but an approval may undo that."""
    first: dict[str, ResultRow] = {}
    for row in characters:
        other = first.setdefault(text, row) if (text := row.result.translation) else row
        if other.fullest_name != row.fullest_name and (other.result.is_users or row.result.is_users):
            log.warning("Two characters, %s and %s, are both %s.", other.result.name, row.result.name, text)


def _ledger_beside(results: StrPath) -> Ledger:
    path = decisions_path(results)
    if not path.exists():
        return Ledger({}, ())
    last, rows = read_log(path), [row for _, row in read_summaries(results)]
    ledger = Ledger(last, rows)
    if any(decision.action != "clear" for decision in last.values()):
        decided = sum(ledger.on(row.result) is not None for row in rows)
        log.info("The decisions in %s settle %d of the %d rows.", path, decided, len(rows))
    _warn_of_twins(replace(row, result=ledger.apply(row.result)) for row in rows if row.result.is_character)
    if names := list(dict.fromkeys(row.result.name for row in rows if ledger.left_behind(row.result))):
        log.warning(
            "The decision on %s does not apply: the row seems to mean something else now, or has another decision. "
            "Review it again.",
            ", ".join(names[:_NAMES_SHOWN]) + f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN),
        )
    return ledger
