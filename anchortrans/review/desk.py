"""The rows under review. Memory holds a summary of each; the evidence is read from the file when it is asked for."""

import threading
from pathlib import Path
from typing import Any, NamedTuple

from anchortrans.errors import InputError
from anchortrans.glossary.decisions import Action, Decision, Subject, decisions_beside, decisions_path, record_decision
from anchortrans.glossary.results import ResultRow, read_objects, read_row_at
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.records import Result, Status
from anchortrans.text import clean

_MOST_DOUBTFUL_FIRST: tuple[Status, ...] = ("ambiguous", "guessed", "not_found", "failed", "found")


class OutdatedError(InputError):
    """The page shows an earlier build, whose row numbers mean nothing now."""


class _Summary(NamedTuple):
    offset: int
    result: Result  # without candidates


class Desk:
    """Rows are numbered in the order of review, and a name that the list repeats is shown once."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._lock = threading.Lock()
        self._load()

    def overview(self) -> dict[str, Any]:
        """Every row in brief, from the newest build. `edition` tells one build from another."""
        with self._lock:
            if self._edition != self._edition_on_disk():
                self._load()
            decisions = decisions_beside(self.results)
            rows = [_brief(result, decisions.get(Subject.of(result))) for _, result in self._rows]
            return {"file": self.results.name, "edition": self._edition, "rows": rows}

    def row(self, edition: str, number: int) -> ResultRow:
        with self._lock:
            return read_row_at(self.results, self._summary(edition, number).offset)

    def decide(self, edition: str, number: int, action: Action, translation: str) -> dict[str, Any]:
        """Save a decision, and give the row in brief."""
        translation = clean(translation) if action == "approve" else ""
        if action == "approve" and not 0 < len(translation) <= MAX_NAME_CHARS:
            raise InputError(f"Type a translation of 1 to {MAX_NAME_CHARS} characters, or reject the row.")
        with self._lock:
            result = self._summary(edition, number).result
            decision = Decision(Subject.of(result), action, translation, result.translation or "")
            record_decision(decisions_path(self.results), decision)
        return _brief(result, None if action == "clear" else decision)

    def _summary(self, edition: str, number: int) -> _Summary:
        if not edition == self._edition == self._edition_on_disk():
            raise OutdatedError("The results were built again.")
        if number >= len(self._rows):
            raise InputError(f"There is no row {number}.")
        return self._rows[number]

    def _edition_on_disk(self) -> str:
        status = self.results.stat()
        return f"{status.st_mtime_ns:x}-{status.st_size:x}"

    def _load(self) -> None:
        edition = self._edition_on_disk()
        rows: dict[Subject, _Summary] = {}
        for offset, result in read_objects(self.results, lambda data: Result.from_dict(data | {"candidates": ()})):
            rows.setdefault(Subject.of(result), _Summary(offset, result))
        if not rows:
            raise InputError(f"{self.results} holds no results. Write some with `anchortrans build`.")
        decisions_beside(self.results)  # a damaged log should stop us before the page opens
        self._rows = sorted(rows.values(), key=_doubt)
        self._edition = edition


def _doubt(row: _Summary) -> tuple[int, float]:
    return _MOST_DOUBTFUL_FIRST.index(row.result.status), row.result.confidence


def _brief(result: Result, decision: Decision | None) -> dict[str, Any]:
    stands = decision if decision and decision.governs(result) else None
    return {
        "name": result.name,
        "proposed": result.translation or "",
        "status": result.status,
        "confidence": result.confidence,
        "yours": result.method == "override",
        "from": result.source_language,
        "to": result.target_language,
        "action": stands.action if stands else "clear",
        "approved": stands.translation if stands else "",
    }
