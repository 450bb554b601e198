"""Names with their right answers, for training and evaluation."""

from dataclasses import dataclass

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.records import Entry, parse_type
from anchortrans.tables import Column, open_table

_COLUMNS = (
    Column("name"),
    Column("type", required=False),
    Column("hint", required=False),
    Column("references", ("reference", "translation")),
    Column("group", required=False),
)


@dataclass(frozen=True, slots=True)
class GoldRow:
    entry: Entry
    references: tuple[str, ...]
    group: str = ""


def read_gold(path: StrPath, encoding: str | None = None) -> list[GoldRow]:
    """Read a table with `name` and `references`."""
    rows = []
    with open_table(path, _COLUMNS, encoding=encoding) as table:
        for line, (name, kind, hint, references, group), _ in table:
            try:
                entry = Entry(name, parse_type(kind), hint)
            except InputError as error:
                raise table.error(line, error) from error
            rows.append(GoldRow(entry, tuple(filter(None, map(str.strip, references.split("|")))), group))
    return rows
