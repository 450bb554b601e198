"""What an earlier run on a story left in the output. A translator has used those spellings, so they stay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast, get_args

from rapidfuzz import fuzz

from anchortrans.errors import InputError
from anchortrans.glossary.decisions import read_summaries
from anchortrans.glossary.formats.sheets import COLUMNS, TABLES
from anchortrans.glossary.lists import ListRow, read_names
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Candidate, Entry, Result, Status
from anchortrans.tables import open_bytes
from anchortrans.tables.workbooks import is_workbook, read_sheets

_AFRESH = "Write to another file, or give --afresh to replace it."
_ALIKE = 0.5


class Spelled(NamedTuple):
    row: ListRow
    translation: str
    status: Status


class Earlier:
    """Of one file and one target language. `loss` says what else the file holds that a new run could not keep."""

    def __init__(self, rows: Sequence[Spelled] = (), path: Path | None = None, loss: str = "") -> None:
        self.rows = {one.row.entry.name: one for one in rows}
        self._path, self._loss = path, loss

    def refuse_loss(self) -> None:
        if self._loss:
            raise InputError(f"{self._path} holds this story's glossary {self._loss}, which would be lost. {_AFRESH}")

    def refuse_other_language(self, results: Mapping[str, Result]) -> None:
        """A table does not say its language, so most of its spellings must be like ones that we would think of."""
        shared = [
            (one.translation, results[name]) for name, one in self.rows.items() if one.translation and name in results
        ]
        alike = [
            any(fuzz.ratio(text, one.text) >= 100 * _ALIKE for one in result.candidates)
            for text, result in shared
            if result.candidates
        ]
        if self._path and self._path.suffix.lower() != ".jsonl" and 2 * sum(alike) < len(alike):
            raise InputError(f"{self._path} seems to hold this story's glossary in another language. {_AFRESH}")

    def kept(self, row: ResultRow) -> ResultRow:
        result, was = row.result, self.rows.get(row.result.name)
        if not (was and was.translation) or result.is_users or result.status == "failed":
            return row
        if was.translation != result.translation:
            is_another = result.status == "found" and (result.entity or was.row.entry.type != result.type)
            own = next(
                (one for one in result.candidates if one.text == was.translation), Candidate(was.translation, 0.0)
            )
            result = replace(
                result,
                translation=was.translation,
                status="ambiguous" if is_another and was.status == "found" else was.status,
                confidence=own.confidence,
                candidates=(replace(own, tied=True), *(one for one in result.candidates if one is not own)),
                variants=(),
                entity=None,
                method="agreement",
                notes=(
                    "Spelled as in the earlier run.",
                    *[f"The sources now have {result.translation}."] * bool(is_another),
                ),
            )
        return replace(row, result=result, is_kept=True)


def read_earlier(path: Path, format: str, source: str, target: str, targets: Sequence[str]) -> Earlier:
    """The rows of a story in a file that the run will write in these `targets`."""
    if format not in ("jsonl", *TABLES) or not path.is_file() or not path.stat().st_size:
        return Earlier()
    try:
        rows, loss = _of_results(path, source, target) if format == "jsonl" else _of_table(path, target, targets)
    except InputError as error:
        raise InputError(f"{error} It may hold earlier spellings. {_AFRESH}") from error
    return Earlier([one for one in rows if one.row.entry.fiction], path, loss)


def _of_results(path: Path, source: str, target: str) -> tuple[list[Spelled], str]:
    found, loss = [], ""
    for line, (_, row) in enumerate(read_summaries(path), 1):
        if ((result := row.result).source_language, result.target_language) != (source, target):
            loss = f"from {result.source_language} into {result.target_language}"
        entry = Entry(result.name, result.type, result.hint, result.context, result.document)
        entry = replace(entry, fiction=result.fiction, reading=row.columns.get("reading", ""))
        columns = {name: cell for name, cell in row.columns.items() if name != "new"}
        found.append(Spelled(ListRow(line, entry, columns, row.sentences), result.translation or "", result.status))
    return found, loss


def _of_table(path: Path, target: str, targets: Sequence[str]) -> tuple[list[Spelled], str]:
    """With several languages, each has a column under its tag. The translator's own columns stay with their rows."""
    with open_bytes(path) as stream:
        if is_workbook(stream) and len(sheets := list(read_sheets(stream, str(path)))) > 1:
            loss = f"beside the sheet {sheets[-1]}"
        else:
            loss = ""
    rows, found = read_names(path), []
    tags = [name.removesuffix(" status") for name in rows[0].columns if name.endswith(" status")]
    tags = [tag for tag in tags if tag in rows[0].columns]
    if others := [tag for tag in tags if tag not in targets]:
        loss = f"in {', '.join(others)}"
    ours = {"new", *COLUMNS, *tags, *(f"{tag} {name}" for tag in tags for name in COLUMNS)}
    # A table in one language is taken to be in the first that is asked for.
    text, status = (target, f"{target} status") if tags or target != targets[0] else ("translation", "status")
    for row in rows:
        known = cast(Status, cell) if (cell := row.columns.get(status)) in get_args(Status)[:3] else "guessed"
        columns = {name: cell for name, cell in row.columns.items() if cell and name not in ours}
        found.append(Spelled(replace(row, columns=columns), row.columns.get(text, ""), known))
    return found, loss
