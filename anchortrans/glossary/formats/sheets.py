"""Every row, for people and scripts: JSON Lines, TSV, CSV and XLSX."""

import csv
import logging
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import chain
from pathlib import Path

from anchortrans.errors import InputError
from anchortrans.glossary.formulas import guard, looks_like_formula
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Result

log = logging.getLogger(__name__)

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
_CONFIDENCE = list(COLUMNS).index("confidence")
_ALTERNATIVES = 3
_FIXED_DATE = datetime(2000, 1, 1)  # so that equal results give equal files


def write_jsonl(rows: Iterable[ResultRow], path: Path) -> int:
    with path.open("wb") as file:
        return sum(bool(file.write(row.to_line())) for row in rows)


def write_tsv(rows: Iterable[ResultRow], path: Path) -> int:
    table = _flatten(rows)
    if any(map(looks_like_formula, chain.from_iterable(table))):
        log.warning("Some cells start like formulas, and TSV leaves them so. For a spreadsheet, write xlsx or csv.")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(table)
    return len(table) - 1


def write_csv(rows: Iterable[ResultRow], path: Path) -> int:
    table = _flatten(rows)
    # Excel needs the BOM to read UTF-8. Quoting every cell keeps one whole where the separator is a semicolon.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(guard, cells) for cells in table)
    return len(table) - 1


def write_xlsx(rows: Iterable[ResultRow], path: Path) -> int:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    header, *table = _flatten(rows)
    workbook = Workbook(path, {"constant_memory": True})
    workbook.set_properties({"created": _FIXED_DATE})
    sheet = workbook.add_worksheet("Glossary")
    bold, percent = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "0%"})
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table), len(header) - 1)
    for place, heading in enumerate(header):
        sheet.set_column(place, place, COLUMNS.get(heading, 20))
    try:
        with workbook:
            for number, cells in enumerate([header, *table]):
                for place, cell in enumerate(cells):
                    if number and place == _CONFIDENCE:
                        sheet.write_number(number, place, float(cell), percent)
                    elif cell and sheet.write_string(number, place, cell, None if number else bold):
                        raise InputError(f"Row {number}, {header[place]!r} is too much for Excel. Write csv instead.")
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError
    return len(table)


def _flatten(rows: Iterable[ResultRow]) -> list[list[str]]:
    """A header and the rows. The user's columns follow ours, and get another heading if ours has the same."""
    flat = [(_cells(row.result), row.columns) for row in rows]
    theirs = list(dict.fromkeys(heading for _, columns in flat for heading in columns))
    header = list(COLUMNS)
    for heading in theirs:
        while heading.casefold() in map(str.casefold, header):
            heading = f"your {heading}"
        header.append(heading)
    for cells, columns in flat:
        cells += [columns.get(heading, "") for heading in theirs]
    return [header, *(cells for cells, _ in flat)]


def _cells(result: Result) -> list[str]:
    others = [candidate.text for candidate in result.candidates if candidate.text != result.translation]
    chosen = [candidate for candidate in result.candidates if candidate.text == result.translation]
    pages = (anchor.source or anchor.target for candidate in chosen for anchor in candidate.evidence)
    return [
        result.name,
        result.translation or "",
        result.status,
        f"{result.confidence:.3f}",
        result.type or "",
        result.hint,
        result.method or "",
        "|".join(others[:_ALTERNATIVES]),
        next(filter(None, pages), ""),
        " ".join(filter(None, (result.error, *result.notes))),
    ]


SHEETS: dict[str, Callable[[Iterable[ResultRow], Path], int]] = {
    "jsonl": write_jsonl,
    "tsv": write_tsv,
    "csv": write_csv,
    "xlsx": write_xlsx,
}
