"""What a reviewer decided, kept in a log beside the results so that a new build leaves it alone."""

import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple, get_args

import orjson

from anchortrans.errors import InputError, check_format
from anchortrans.files import StrPath
from anchortrans.glossary.results import ResultRow, entry_behind, parse_object, read_objects
from anchortrans.records import Entry, Result, parse_type

log = logging.getLogger(__name__)

DECISION_FORMAT = 1

Action = Literal["approve", "reject", "clear"]


class Subject(NamedTuple):
    """What a decision is about. It names no row number, which a new build might change."""

    entry: Entry
    source_language: str
    target_language: str

    @classmethod
    def of(cls, result: Result) -> "Subject":
        return cls(entry_behind(result), result.source_language, result.target_language)


@dataclass(frozen=True, slots=True)
class Decision:
    subject: Subject
    action: Action
    translation: str = ""  # the approved one
    proposed: str = ""  # the result's own answer at the time

    def governs(self, result: Result) -> bool:
        """An override that the reviewer has not seen is the user's later word, and wins."""
        return result.method != "override" or result.translation in (self.proposed, self.translation)

    def apply(self, result: Result) -> Result:
        settled = replace(result, method="review", variants=(), notes=(), error=None)
        if self.action == "approve":
            return replace(settled, status="found", translation=self.translation, confidence=1.0)
        return replace(settled, status="not_found", translation=None, confidence=0.0, notes=("Rejected in review.",))

    def to_dict(self) -> dict[str, Any]:
        entry, source_language, target_language = self.subject
        return {
            "name": entry.name,
            "type": entry.type,
            "hint": entry.hint,
            "from": source_language,
            "to": target_language,
            "action": self.action,
            "translation": self.translation,
            "proposed": self.proposed,
            "format": DECISION_FORMAT,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Decision":
        if data.get("action") not in get_args(Action):
            raise InputError("this is not a review decision. Give the .decisions.jsonl file that `review` wrote.")
        check_format(data.get("format"), DECISION_FORMAT, "The decision")
        fields = [data.get(key) or "" for key in ("name", "type", "hint", "from", "to", "translation", "proposed")]
        if not all(isinstance(text, str) for text in fields):
            raise InputError("a field of this decision is not text. Correct or remove the line.")
        name, kind, hint, source_language, target_language, translation, proposed = fields
        if data["action"] == "approve" and not translation.strip():
            raise InputError("this decision approves no translation. Correct or remove the line.")
        subject = Subject(Entry(name, parse_type(kind), hint), source_language, target_language)
        return cls(subject, data["action"], translation, proposed)


def decisions_path(results: StrPath) -> Path:
    """`names.jsonl` has its decisions in `names.decisions.jsonl`."""
    return Path(os.fspath(results).removesuffix(".jsonl") + ".decisions.jsonl")


def read_decisions(path: StrPath) -> dict[Subject, Decision]:
    """The decisions that stand: the last one for each name, unless that one clears it."""
    last = {decision.subject: decision for _, decision in read_objects(path, Decision.from_dict, may_be_torn=True)}
    return {subject: decision for subject, decision in last.items() if decision.action != "clear"}


def decisions_beside(results: StrPath) -> dict[Subject, Decision]:
    path = decisions_path(results)
    return read_decisions(path) if path.exists() else {}


def record_decision(path: Path, decision: Decision) -> None:
    """Add to the log, and return only when the disk has it."""
    line = orjson.dumps(decision.to_dict() | {"time": datetime.now(UTC).isoformat(timespec="seconds")})
    with path.open("a+b") as file:
        _mend_last_line(file)
        file.write(line + b"\n")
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


def reviewed_rows(results: StrPath) -> Iterator[ResultRow]:
    """The rows of a results file, as its decisions leave them."""
    decisions = decisions_beside(results)
    unused = set(decisions)
    for _, row in read_objects(results, ResultRow.from_dict):
        decision = decisions.get(Subject.of(row.result))
        if decision and decision.governs(row.result):
            unused.discard(decision.subject)
            yield replace(row, result=decision.apply(row.result))
        else:
            yield row
    if decisions:
        used = len(decisions) - len(unused)
        log.info("Applied %d of the %d decisions in %s.", used, len(decisions), decisions_path(results))
