"""The rows under review. Memory holds a summary of each; the evidence is read from the file when it is asked for."""

import threading
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from anchortrans.errors import InputError
from anchortrans.glossary.decisions import decisions_path, read_log, read_regroupings, read_summaries, record_decision
from anchortrans.glossary.groups import Regrouping, Step, member, regrouped
from anchortrans.glossary.ledger import Ledger
from anchortrans.glossary.results import ResultRow, read_row_at
from anchortrans.glossary.rulings import Action, Decision, Subject
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.records import Result, Status
from anchortrans.review.search import ranked
from anchortrans.text import clean

_MOST_DOUBTFUL_FIRST: tuple[Status, ...] = ("ambiguous", "guessed", "not_found", "failed", "found")

Brief = dict[str, Any]


class OutdatedError(InputError):
    """The page shows an earlier build, whose row numbers mean nothing now."""


class OvertakenError(InputError):
    """The row has a decision that the page has not shown."""

    def __init__(self, row: Brief) -> None:
        super().__init__("This row was decided in another tab or window.")
        self.row = row


class _Summary(NamedTuple):
    offset: int
    row: ResultRow  # without candidates

    @property
    def result(self) -> Result:
        return self.row.result


class Desk:
    """Rows are numbered in the order of review, and a row that the list repeats is shown once."""

    def __init__(self, results: Path) -> None:
        self.results = results
        self._log = decisions_path(results)
        self._lock = threading.Lock()
        self._load()

    def overview(self) -> dict[str, Any]:
        """Every row in brief, from the newest build. `edition` tells one build from another."""
        with self._lock:
            if self._edition != _stamp(self.results):
                self._load()
            ledger = self._current_ledger()
            about = zip(self._rows, self._groups(), strict=True)
            rows = [self._brief(one.result, ledger) | _of_mentions(one.row, group) for one, group in about]
            return {"file": self.results.name, "edition": self._edition, "rows": rows}

    def newest_edition(self) -> str:
        return _stamp(self.results)

    def row(self, edition: str, number: int) -> tuple[ResultRow, Decision | None]:
        """A whole row, and any decision that a change of the row has left behind."""
        with self._lock:
            offset, row = self._summary(edition, number)
            whole, ledger = read_row_at(self.results, offset), self._current_ledger()
            return replace(whole, result=ledger.followed(whole.result)), ledger.left_behind(row.result)

    def kin(self, edition: str, number: int) -> dict[int, Brief]:
        """The sentences and forms of each row of a row's group, by its number."""
        with self._lock:
            if not self._summary(edition, number).row.fullest_name:
                return {}
            groups = self._groups()
            own = ((at, self._rows[at].row) for at, group in enumerate(groups) if group == groups[number])
            return {at: {"sentences": row.sentences or [row.result.context], "forms": row.forms} for at, row in own}

    def regroup(self, edition: str, number: int, step: Step, other: int) -> list[str]:
        """Save a step, and give the group of every row. Only a merge reads `other`."""
        with self._lock:
            one, into = (self._summary(edition, at).row for at in (number, other))
            if not (one.fullest_name and into.fullest_name):
                raise InputError("Only the rows that `glossary` gathered from documents have groups.")
            record_decision(self._log, Regrouping(step, *member(one), *(member(into) if step == "merge" else ())))
            return self._groups()

    def search(self, edition: str, query: str) -> list[int]:
        """The numbers of the rows whose name or translation fits, best first."""
        with self._lock:
            self._check(edition)
            ledger = self._current_ledger()
            decided = ((ledger.followed(row.result), ledger.on(row.result)) for row in self._rows)
            texts = [(row.name, row.translation or "", own.translation if own else "") for row, own in decided]
        return ranked(query, texts)

    def decide(self, edition: str, number: int, action: Action, translation: str, seen: str | None = None) -> Brief:
        """Save a decision, and give the row in brief, with the `namesakes` that it may have reached, by number.

        `seen` is the `revision` of the row that the reviewer saw.
        """
        translation = clean(translation) if action == "approve" else ""
        if action == "approve" and not 0 < len(translation) <= MAX_NAME_CHARS:
            raise InputError(f"Type a translation of 1 to {MAX_NAME_CHARS} characters, or reject the row.")
        with self._lock:
            row, ledger = read_row_at(self.results, self._summary(edition, number).offset), self._current_ledger()
            now = self._brief(row.result, ledger)
            if seen is not None and now["revision"] not in (seen, _revision(action, translation)):
                raise OvertakenError(now)
            lines = ledger.lines_for(row, action, translation)
            record_decision(self._log, *lines)
            ledger.add(lines)
            self._log_stamp = _stamp(self._log)
            numbers = (self._numbers[key] for key in ledger.rows_named_as(row.result))
            briefs = {each: self._brief(self._rows[each].result, ledger) for each in numbers}
            return briefs.pop(number) | {"namesakes": briefs}

    def _check(self, edition: str) -> None:
        if not edition == self._edition == _stamp(self.results):
            raise OutdatedError("The results were built again.")

    def _summary(self, edition: str, number: int) -> _Summary:
        self._check(edition)
        if number >= len(self._rows):
            raise InputError(f"There is no row {number}.")
        return self._rows[number]

    def _load(self) -> None:
        edition = _stamp(self.results)
        rows: dict[Subject, _Summary] = {}
        for offset, row in read_summaries(self.results):
            rows.setdefault(Subject.of(row.result).key, _Summary(offset, row))
        if not rows:
            raise InputError(f"{self.results} holds no results. Write some with `anchortrans build`.")
        self._names = Counter(row.result.name for row in rows.values())
        self._numbers = {key: number for number, key in enumerate(sorted(rows, key=lambda key: _doubt(rows[key])))}
        self._rows = [rows[key] for key in self._numbers]
        self._read_log()  # a damaged log should stop us before the page opens
        self._edition = edition

    def _groups(self) -> list[str]:
        self._current_ledger()
        return self._group_names

    def _current_ledger(self) -> Ledger:
        """Another server on the same results, or an editor, may have written to the log."""
        if self._log_stamp != _stamp(self._log):
            self._read_log()
        return self._ledger

    def _read_log(self) -> None:
        stamp = _stamp(self._log)
        self._ledger = Ledger(read_log(self._log) if stamp else {}, (row for _, row in self._rows))
        groups = regrouped((row for _, row in self._rows), read_regroupings(self._log))
        self._group_names = [groups.get(member(row), "") for _, row in self._rows]
        self._log_stamp = stamp

    def _brief(self, result: Result, ledger: Ledger) -> Brief:
        decision, result = ledger.on(result), ledger.followed(result)
        action, approved = (decision.action, decision.translation) if decision else ("clear", "")
        told_apart = (result.type, result.hint, result.document, result.context) if self._names[result.name] > 1 else ()
        return {
            "key": xxhash.xxh3_64_hexdigest(repr(Subject.of(result).key).encode()),  # the same in the next build
            "name": result.name,
            "detail": list(filter(None, told_apart)),
            "proposed": result.translation or "",
            "status": result.status,
            "confidence": result.confidence,
            "yours": result.method == "override",
            "from": result.source_language,
            "to": result.target_language,
            "action": action,
            "approved": approved,
            "unsettled": ledger.left_behind(result) is not None,
            "revision": _revision(action, approved),
        }


def _of_mentions(row: ResultRow, group: str) -> Brief:
    type = row.result.type or (row.result.entity and row.result.entity.type)
    gender = row.columns.get("gender", "") if group else ""
    return {
        "type": type or "",
        "count": row.count,
        "group": group,
        "gender": gender,
        "new": row.columns.get("new") == "yes",
    }


def _revision(action: str, translation: str) -> str:
    return f"{action}:{translation}"


def _stamp(path: Path) -> str:
    """Changes whenever the file does. Empty if there is none."""
    if not path.is_file():
        return ""
    status = path.stat()
    return f"{status.st_mtime_ns:x}-{status.st_size:x}"


def _doubt(row: _Summary) -> tuple[int, float]:
    return _MOST_DOUBTFUL_FIRST.index(row.result.status), row.result.confidence
