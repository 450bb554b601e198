"""The sheets of an XLSX, XLS or ODS file, as text."""

import io
import zipfile
from collections.abc import Iterator, Sequence

from anchortrans.errors import InputError
from anchortrans.limits import MAX_WORKBOOK_BYTES
from anchortrans.tables.cells import Cells

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(stream: io.BufferedReader) -> bool:
    return stream.peek(4).startswith((_ZIP, _OLD_EXCEL))


def read_sheets(stream: io.BufferedReader, name: str) -> dict[str, list[Cells]]:
    """The rows of each visible sheet that holds anything, by the sheet's name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(_within_limit(stream, name)) as workbook:
            titles = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
            sheets = {title: workbook.get_sheet_by_name(title) for title in titles}
    except (CalamineError, zipfile.BadZipFile) as error:
        advice = "Copy the table into a new workbook, or save it as CSV."
        raise InputError(f"{name} cannot be read as a spreadsheet ({error}). {advice}") from error
    return {title: list(_rows(sheet.iter_rows())) for title, sheet in sheets.items() if sheet.height}


def _within_limit(stream: io.BufferedReader, name: str) -> io.BytesIO:
    data = stream.read(MAX_WORKBOOK_BYTES + 1)
    size = len(data)
    if data.startswith(_ZIP) and size <= MAX_WORKBOOK_BYTES:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_WORKBOOK_BYTES:
        raise InputError(f"{name} unpacks to more than {MAX_WORKBOOK_BYTES // 10**6} MB. Save its sheet as CSV.")
    return io.BytesIO(data)


def _rows(values: Iterator[Sequence[object]]) -> Iterator[Cells]:
    for number, row in enumerate(values, 1):
        if any(cells := [_as_shown(value) for value in row]):
            yield number, cells


def _as_shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
