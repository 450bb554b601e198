"""The sheets of an XLSX, XLS or ODS file, as text."""

import io
import zipfile
from collections.abc import Iterable, Sequence

from anchortrans.errors import InputError
from anchortrans.limits import MAX_WORKBOOK_BYTES
from anchortrans.tables.cells import Cells

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Place = tuple[int, int]  # row and column, from 0
Merge = tuple[Place, Place]  # the first and the last cell


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(4).startswith((_ZIP, _OLD_EXCEL))


def read_sheets(stream: io.BufferedReader, name: str) -> dict[str, list[Cells]]:
    """The rows of each visible sheet that holds anything, by the sheet's name."""
    import zlib
    from contextlib import suppress

    from lxml import etree
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    from anchortrans.tables.sheet_xml import prepared

    try:
        data, merges = _within_limit(stream, name), dict[str, list[Merge]]()
        if data.startswith(_ZIP):
            data, merges = prepared(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            titles = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = {title: workbook.get_sheet_by_name(title) for title in titles}
    except (CalamineError, zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, RuntimeError) as error:
        advice = "Copy the table into a new workbook, or save it as CSV."
        raise InputError(f"{name} cannot be read as a spreadsheet ({error}). {advice}") from error
    for title, sheet in sheets.items():
        with suppress(CalamineError):  # it does not read the merged cells of ODS and XLSB
            merges[title] = sheet.merged_cell_ranges or merges.get(title, [])
    return {
        title: _rows(sheet.iter_rows(), merges.get(title, ()), sheet.start[1])
        for title, sheet in sheets.items()
        if sheet.start
    }


def _within_limit(stream: io.BufferedReader, name: str) -> bytes:
    data = stream.read(MAX_WORKBOOK_BYTES + 1)
    size = len(data)
    if data.startswith(_ZIP) and size <= MAX_WORKBOOK_BYTES:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_WORKBOOK_BYTES:
        raise InputError(f"{name} unpacks to more than {MAX_WORKBOOK_BYTES // 10**6} MB. Save its sheet as CSV.")
    return data


def _rows(values: Iterable[Sequence[object]], merges: Iterable[Merge], margin: int) -> list[Cells]:
    """A merged cell counts in each of its rows that holds anything else. The rows begin at the column `margin`."""
    rows = {place: list(map(_as_shown, row)) for place, row in enumerate(values) if row.count("") < len(row)}
    end, filled_to = max(rows, default=0), dict[int, int]()
    for (top, left), (bottom, _) in sorted(merges):
        column = left - margin
        if top in rows and 0 <= column < len(rows[top]) and top > filled_to.get(column, -1):
            filled_to[column] = bottom
            for place in filter(rows.__contains__, range(top + 1, min(bottom, end) + 1)):
                rows[place][column] = rows[top][column]
    return [(place + 1, cells) for place, cells in rows.items()]


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
