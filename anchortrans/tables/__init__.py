"""The one reader of users' lines and tables: plain, gzip, CSV, TSV, XLSX, ODS or standard input."""

from anchortrans.tables.lines import input_name, line_error, open_bytes, read_lines
from anchortrans.tables.table import Column, MissingColumnError, Row, Table, open_table

__all__ = [
    "Column",
    "MissingColumnError",
    "Row",
    "Table",
    "input_name",
    "line_error",
    "open_bytes",
    "open_table",
    "read_lines",
]
