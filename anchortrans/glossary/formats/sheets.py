"""Every row, for people and scripts: JSON Lines, TSV, CSV and XLSX."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from anchortrans.errors import InputError
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Result
from anchortrans.tables.formulas import guard
from anchortrans.text import name_key

# Our columns, with their widths in a workbook.
COLUMNS = {
    "name": 32,
    "translation": 32,
    "status": 12,
    "confidence": 13,
    "type": 8,
    "hint": 14,
    "method": 13,
    "alternatives": 40,
    "evidence": 50,
    "notes": 40,
}
_SURROUNDINGS = {"context": 60, "document": 20, "proposal": 32, "finding": 14}  # only where a row has one
_OF_THE_NAME = ("name", "type", "hint", "context", "document", "proposal")  # the same in every language
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ALTERNATIVES = 3
_FIXED_DATE = datetime(2000, 1, 1)  # so that equal results give equal files


class Sheet(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    meanings: list[str]  # which of our columns each is; the user's come after these


def write_jsonl(rows: Iterable[ResultRow], path: Path) -> int:
    with path.open("wb") as file:
        return sum(bool(file.write(row.to_line())) for row in rows)


def write_tsv(sheet: Sheet, path: Path) -> int:
    table = [sheet.header, *sheet.rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(map(guard, cells) for cells in table)
    return len(table) - 1


def write_csv(sheet: Sheet, path: Path) -> int:
    table = [sheet.header, *sheet.rows]
    # Excel needs the BOM to read UTF-8. Quoting every cell keeps one whole where the separator is a semicolon.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(guard, cells) for cells in table)
    return len(table) - 1


def write_xlsx(content: Sheet, path: Path) -> int:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    header, table, meanings = content
    workbook = Workbook(path, {"constant_memory": True})
    workbook.set_properties({"created": _FIXED_DATE})
    sheet = workbook.add_worksheet("Glossary")
    bold, percent = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "0%"})
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table), len(header) - 1)
    sheet.set_column(len(meanings), len(header), 20)
    for place, meaning in enumerate(meanings):
        sheet.set_column(place, place, (COLUMNS | _SURROUNDINGS)[meaning])
    confidences = {place for place, meaning in enumerate(meanings) if meaning == "confidence"}
    try:
        with workbook:
            for number, cells in enumerate([header, *table]):
                for place, cell in enumerate(cells):
                    if number and place in confidences:
                        sheet.write_number(number, place, float(cell), percent)
                    elif cell and sheet.write_string(number, place, cell, None if number else bold):
                        raise InputError(f"Row {number}, {header[place]!r} is too much for Excel. Write csv instead.")
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError
    return len(table)


def flatten(rows: Iterable[ResultRow]) -> Sheet:
    flat = [(_cells(row.result), row.columns) for row in rows]
    meanings = [*COLUMNS, *(name for name in _SURROUNDINGS if any(cells[name] for cells, _ in flat))]
    return _sheet(meanings, meanings, [([cells[name] for name in meanings], columns) for cells, columns in flat])


def side_by_side(languages: Mapping[str, Iterable[ResultRow]]) -> Sheet:
    """One row for a name, with a column for each language, headed by its tag. Then come `ja status` and the like."""
    tags = list(languages)
    together = zip(*languages.values(), strict=True)
    flat = [([_cells(row.result) for row in rows], rows[0].columns) for rows in together]
    shared = [name for name in _OF_THE_NAME[1:] if any(cells[0][name] for cells, _ in flat)]
    places = [
        ("name", 0, "name"),
        *((tag, side, "translation") for side, tag in enumerate(tags)),
        *((f"{tag} status", side, "status") for side, tag in enumerate(tags)),
        *((name, 0, name) for name in shared),
        *((f"{tag} finding", side, "finding") for side, tag in enumerate(tags) if "proposal" in shared),
        *(
            (f"{tag} {name}", side, name)
            for side, tag in enumerate(tags)
            for name in ("confidence", "evidence", "notes")
        ),
    ]
    rows = [([cells[side][name] for _, side, name in places], columns) for cells, columns in flat]
    return _sheet([heading for heading, _, _ in places], [name for _, _, name in places], rows)


def _sheet(ours: list[str], meanings: list[str], rows: list[tuple[list[str], Mapping[str, str]]]) -> Sheet:
    """The user's columns follow ours, and get another heading if ours has the same."""
    theirs = list(dict.fromkeys(heading for _, columns in rows for heading in columns))
    header = list(ours)
    for heading in map(_inert, theirs):
        while heading.casefold() in map(str.casefold, header) or name_key(heading) in map(name_key, ours):
            heading = f"your {heading}"
        header.append(heading)
    for cells, columns in rows:
        cells[:] = map(_inert, [*cells, *(columns.get(heading, "") for heading in theirs)])
    return Sheet(header, [cells for cells, _ in rows], meanings)


def _inert(cell: str) -> str:
    """Without what a terminal would obey. Tabs and line ends stay."""
    return cell if cell.isprintable() else _CONTROLS.sub("", cell).replace("\r\n", "\n").replace("\r", "\n")


def _cells(result: Result) -> dict[str, str]:
    others = [candidate.text for candidate in result.candidates if candidate.text != result.translation]
    chosen = [candidate for candidate in result.candidates if candidate.text == result.translation]
    pages = (
        anchor.source or anchor.target
        for candidate in chosen
        for anchor in candidate.evidence
        if anchor.kind != "analogy"
    )
    return {
        "name": result.name,
        "translation": result.translation or "",
        "status": result.status,
        "confidence": f"{result.confidence:.3f}",
        "type": result.type or "",
        "hint": result.hint,
        "method": result.method or "",
        "alternatives": "" if result.is_users else "|".join(others[:_ALTERNATIVES]),
        "evidence": next(filter(None, pages), ""),
        "notes": " ".join(filter(None, (result.error, *result.notes))),
        "context": result.context,
        "document": result.document,
        "proposal": result.proposal.text if result.proposal else "",
        "finding": result.proposal.finding if result.proposal else "",
    }


TABLES: dict[str, Callable[[Sheet, Path], int]] = {"tsv": write_tsv, "csv": write_csv, "xlsx": write_xlsx}
