"""A user's list of names."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.not_lists import LINES_JUDGED, refuse_document, refuse_json, refuse_prose
from anchortrans.limits import MAX_LIST_CHARS, MAX_LIST_ROWS
from anchortrans.records import EntityType, Entry, parse_type
from anchortrans.tables import (
    Column,
    MissingColumnError,
    Row,
    Table,
    encoding_advice,
    input_name,
    is_error_value,
    open_table,
)
from anchortrans.tables.formulas import unguard

log = logging.getLogger(__name__)

TYPE = Column("type", required=False)
HINT = Column("hint", required=False)
CONTEXT = Column("context", required=False)
DOCUMENT = Column("document", required=False)
PROPOSAL = Column("proposal", required=False)


@dataclass(frozen=True, slots=True)
class ListRow:
    line: int
    entry: Entry
    columns: Mapping[str, str]  # the user's other cells, by heading
    sentences: tuple[str, ...] = ()  # of the documents that it was gathered from


def read_names(
    path: StrPath, column: str | None = None, encoding: str | None = None, languages: Sequence[str] = ()
) -> list[ListRow]:
    """Read one name a line, or a table with the column `name` (or `column`). `languages` only shape the advice."""
    columns = (Column(column or "name"), TYPE, HINT, CONTEXT, DOCUMENT, PROPOSAL)
    advice = encoding_advice(languages)
    refuse_document(input_name(path))
    try:
        with open_table(path, columns, encoding=encoding, advice=advice, header_optional=not column) as table:
            rows = _within_limits(table)
    except MissingColumnError as error:
        refuse_json(input_name(path), error.lines)
        raise InputError(f"{error} Or say which one holds the names, with --column.") from error
    if not rows:
        raise InputError(f"{table.name} holds no names. Write one a line, or a table with a column 'name'.")
    others = _other_columns(table, rows)
    return [
        _row(line, entry_of(*values), {heading: unguard(cells[place].strip()) for heading, place in others.items()})
        for line, values, cells in rows
    ]


def _row(line: int, entry: Entry, columns: Mapping[str, str]) -> ListRow:
    """A list from `extract` says which rows are a story's, and how ruby reads a name."""
    if "fiction" in columns or "reading" in columns:
        entry = replace(entry, fiction=columns.get("fiction", "").lower() == "yes", reading=columns.get("reading", ""))
    return ListRow(line, entry, columns)


def _within_limits(table: Table) -> list[Row]:
    rest = iter(table)
    rows = list(islice(rest, LINES_JUDGED))
    if not any(table.header):
        refuse_json(table.name, lines := [row.values[0] for row in rows])
        refuse_prose(table.name, lines)
    size = 0
    for row in islice(rest, MAX_LIST_ROWS):
        rows.append(row)
        if (size := size + sum(map(len, row.cells))) > MAX_LIST_CHARS:
            raise InputError(f"{table.name} has more than {MAX_LIST_CHARS:,} characters. Split it into parts.")
    if len(rows) > MAX_LIST_ROWS:
        raise InputError(f"{table.name} has more than {MAX_LIST_ROWS:,} rows. Split it, and build each part.")
    return rows


def entry_of(name: str, kind: str, hint: str, context: str = "", document: str = "", proposal: str = "") -> Entry:
    """The entry that these cells describe. A type that we do not know, such as `film`, counts as none."""
    cells = (hint, context, document, proposal)
    hint, context, document, proposal = ("" if is_error_value(cell) else unguard(cell) for cell in cells)
    return Entry(unguard(name), _known_type(kind), hint, context, document, proposal=proposal)


def _known_type(cell: str) -> EntityType | None:
    with suppress(InputError):
        return parse_type(cell)
    return None


def _other_columns(table: Table, rows: list[Row]) -> dict[str, int]:
    """The place of each column to pass through, under a heading of its own."""
    ours = dict(table.positions)
    if strange := next((row for row in rows if row.values[1] and not _known_type(row.values[1])), None):
        problem = f"the type {strange.values[1]!r} is none that we know. Such rows are looked up without a type."
        log.warning("%s", table.error(strange.line, problem))
        del ours[TYPE.name]  # so that the user's own words are not lost
    places: dict[str, int] = {}
    for place, cell in enumerate(table.header):
        if place not in ours.values() and (cell.strip() or any(row.cells[place].strip() for row in rows)):
            heading = unguard(cell.strip()) or f"column {place + 1}"
            while heading in places:
                heading += f" ({place + 1})"
            places[heading] = place
    return places
