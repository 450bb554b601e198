"""Finding a table's header, and giving its rows by column."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.limits import MAX_LINES_ABOVE_HEADER, MAX_LINES_IN_CELL
from anchortrans.tables.cells import SEPARATORS, TAB, Cells, split_line, split_quoted, split_verbatim
from anchortrans.tables.lines import Line, Padding, decode_lines, input_name, line_error, open_bytes
from anchortrans.tables.workbooks import is_workbook, read_sheets
from anchortrans.text import name_key

log = logging.getLogger(__name__)

OnBadRow = Callable[[InputError], None]
FindColumns = Callable[[Sequence[str]], dict[str, int] | None]
"""Gives the places of the required columns, and perhaps of others, if these cells are a header."""

_LINES_TO_A_RIVAL = 10  # below a title that reads like a header


class MissingColumnError(InputError):
    """No line near the top of the file names all the required columns."""

    lines: Sequence[str] = ()  # those that were looked at


@dataclass(frozen=True, slots=True)
class Column:
    """A column to look for. Case, spaces and punctuation do not count, and an earlier spelling outranks a later."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = True


class Row(NamedTuple):
    line: int
    values: list[str]  # of the columns asked for, in that order, trimmed; empty where a column is absent
    cells: list[str]  # the whole row as written, at least as long as the header


class _Header(NamedTuple):
    line: int
    cells: list[str]
    places: dict[str, int]
    separator: str = TAB


class Table:
    """The rows below a header, read once. Empty rows and repeats of the header are left out."""

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        header_optional: bool,
        on_bad_row: OnBadRow | None,
        find: FindColumns | None = None,
    ) -> None:
        self.name = name
        self.header: list[str] = []
        self.positions: dict[str, int] = {}  # in the header, of each column that was found
        self._columns = columns
        self._header_optional = header_optional
        self._on_bad_row = on_bad_row
        self._find = find
        self._rows: Iterator[Cells] = iter(())

    def error(self, line: int, problem: object) -> InputError:
        """An error that names this file and line."""
        return line_error(self.name, line, problem)

    def __iter__(self) -> Iterator[Row]:
        return self.rows(lambda line: True)

    def rows(self, is_wanted: Callable[[int], bool]) -> Iterator[Row]:
        """Those on the wanted lines. A bad row is reported wherever it stands."""
        header, width = self.header, len(self.header)
        places = [self.positions.get(column.name) for column in self._columns]
        needed = 1 + max((self.positions[column.name] for column in self._columns if column.required), default=0)
        padding, first = Padding(self.name), header[0].strip().casefold()
        for line, cells in self._rows:
            start = cells[0].strip().casefold()
            if not (start or "".join(cells).strip()) or (start == first and _repeats(cells, header)):
                padding.add(line, len(cells) + len("".join(cells)))
                continue
            if len(cells) != width:
                if len(cells) < needed or "".join(cells[width:]).strip():
                    self._complain(line, _wrong_width(len(cells), width))
                    continue
                cells += [""] * (width - len(cells))
            if is_wanted(line):
                yield Row(line, ["" if place is None else cells[place].strip() for place in places], cells)

    def _complain(self, line: int, problem: str) -> None:
        if self._on_bad_row is None or not self.header:
            raise self.error(line, problem)
        self._on_bad_row(self.error(line, problem))

    def _places(self, line: int, cells: Sequence[str]) -> dict[str, int] | None:
        """Where each column is, if these cells name every required one."""
        try:
            if (places := self._find(cells) if self._find else {}) is None:
                return None
        except InputError as error:
            raise type(error)(*self.error(line, error).args) from error
        keys = [name_key(cell) if len(cell) < 200 else "" for cell in cells]
        found = {
            column.name: key
            for column in self._columns
            for key in map(name_key, reversed((column.name, *column.aliases)))
            if key and key in keys and column.name not in places
        }
        places |= {name: keys.index(key) for name, key in found.items()}
        if not places or any(column.required and column.name not in places for column in self._columns):
            return None
        for name, key in found.items():
            if keys.count(key) > 1:
                raise self.error(line, f"two columns are called {name!r}. Rename or remove one.")
        return places

    def _header_in(self, number: int, line: str) -> _Header | None:
        for separator in [separator for separator in SEPARATORS if separator in line] or [TAB]:
            cells = split_line(line, separator) or [line]
            if places := self._places(number, cells):
                return _Header(number, cells, places, separator)
        return None

    def _adopt(self, header: _Header, rivals: Iterable[Callable[[], _Header | None]]) -> _Header:
        """Take this header, or one of the lines below it if this is a title such as `Name:,Q3 glossary`."""
        for read in rivals:
            try:
                rival = read()
            except InputError:
                continue  # a row of data
            if rival is None or _repeats(rival.cells, header.cells):
                continue
            if _is_label(header) or len(rival.places) > len(header.places):
                header = rival
            elif self._header_optional and len(rival.places) == len(header.places) and _filled(rival.cells) > 1:
                if _filled(header.cells) > 1:
                    raise self.error(header.line, f"this or line {rival.line} could be the header. Remove the other.")
                header = rival
        if _is_label(header):
            raise self.error(header.line, "this could be a title or the header. Remove the line, or its colon.")
        self.header, self.positions = list(header.cells), header.places
        return header

    def _start_text(self, lines: Iterator[Line], verbatim: bool) -> None:
        top: list[Line] = []
        suffixes = {suffix.lower() for suffix in Path(self.name).suffixes}
        may_be_list = self._header_optional and not suffixes & {".csv", ".tsv"}
        for number, line in islice(lines, MAX_LINES_ABOVE_HEADER + 1):
            header = self._header_in(number, line)
            is_in_a_list = may_be_list and bool(top and top[-1][1].strip())
            top.append((number, line))
            if header and not (is_in_a_list and _filled(header.cells) == 1):  # somebody may be called Name
                self.header = header.cells
                below = list(islice(lines, _LINES_TO_A_RIVAL))
                header = self._adopt(header, (partial(self._header_in, *each) for each in below))
                near = dict([*top, *below])
                rest = chain((each for each in below if each[0] > header.line), lines)
                if verbatim and header.separator == TAB and not near[header.line].startswith('"'):
                    self._rows = split_verbatim(rest)
                else:
                    self._rows = self._split(rest, header.separator)
                self._note_lines_above([text for place, text in near.items() if place < header.line], header.line)
                return
        readings = {
            separator: [split_line(line, separator) or line.split(separator) for _, line in top]
            for separator in ("\t,;" if ".csv" in suffixes else TAB)
        }
        separator, everything = self._separator(readings), chain(top, lines)
        rows = self._split(everything, separator) if ".csv" in suffixes else split_verbatim(everything)
        self._start_without_header(readings[separator], rows)

    def _separator(self, readings: dict[str, list[list[str]]]) -> str:
        """With no header to tell, the one that gives the most rows their required cells."""
        wanted = sum(column.required for column in self._columns)
        fits = {
            separator: sum(len(cells) > 1 for cells in rows)
            for separator, rows in readings.items()
            if max(map(_filled, rows), default=0) == wanted > 1
        }
        best = [separator for separator, count in fits.items() if count == max(fits.values())]
        if len(best) > 1 and TAB not in best:
            headings = best[-1].join(column.name for column in self._columns if column.required)
            raise InputError(
                f"{self.name} has no header, and its separator could be a comma or a semicolon. "
                f"Add a header with the right one, such as {headings}."
            )
        return best[0] if best else max(readings, key=lambda separator: sum(map(len, readings[separator])))

    def _split(self, lines: Iterator[Line], separator: str) -> Iterator[Cells]:
        between_cells = re.compile(f"{re.escape(separator)}(?! )")  # in a sentence, a space follows

        def is_fused(cells: list[str]) -> bool:
            """Whether a cell of several lines looks like rows between two stray quote marks."""
            required = {self.positions[column.name] for column in self._columns if column.required}
            for place, cell in enumerate(cells):
                breaks, separators = len(re.findall("\n+", cell.strip())), len(between_cells.findall(cell))
                like_rows = separators >= breaks * (len(self.header) - 1)
                if breaks and (like_rows or (place in required and (breaks > 1 or separator in cell))):
                    return True
            return False

        return split_quoted(lines, separator, self._complain, is_fused)

    def _start_workbook(self, stream: io.BufferedReader) -> None:
        def header_in(number: int, cells: list[str]) -> _Header | None:
            return _Header(number, cells, places) if (places := self._places(number, cells)) else None

        sheets = read_sheets(stream, self.name)
        for title, rows in sheets.items():
            for position, row in enumerate(rows[: MAX_LINES_ABOVE_HEADER + 1], 1):
                if header := header_in(*row):
                    below = rows[position : position + _LINES_TO_A_RIVAL]
                    line = self._adopt(header, (partial(header_in, *each) for each in below)).line
                    if len(sheets) > 1:
                        log.info("%s has %d sheets. Reading only %r.", self.name, len(sheets), title)
                    self._rows = iter([row for row in rows if row[0] > line])
                    self._note_lines_above(["".join(cells) for number, cells in rows if number < line], line)
                    return
        rows = list(chain.from_iterable(sheets.values()))
        top = [cells for _, cells in rows[:MAX_LINES_ABOVE_HEADER]]
        if len(sheets) > 1:
            raise self._missing(top)
        self._start_without_header(top, iter(rows))

    def _start_without_header(self, top: list[list[str]], rows: Iterator[Cells]) -> None:
        """Take the columns by position, if there are just as many as are required."""
        required = [column.name for column in self._columns if column.required]
        known = {name_key(name) for column in self._columns for name in (column.name, *column.aliases)}
        first = next(filter(_filled, top), [])
        fits = max(map(_filled, top), default=0) <= len(required) and _filled(first) in (0, len(required))
        half_a_header = len(required) > 1 and any(name_key(cell) in known for cell in first)
        if not self._header_optional or not fits or half_a_header:
            raise self._missing(top)
        self.header, self.positions = [""] * len(required), {name: place for place, name in enumerate(required)}
        if len(required) == 1:
            self._rows = ((line, list(dropwhile(_is_blank, cells)) or cells) for line, cells in rows)
        else:
            margin = len(list(takewhile(_is_blank, first)))
            self._rows = ((line, cells if _filled(cells[:margin]) else cells[margin:] or [""]) for line, cells in rows)

    def _note_lines_above(self, above: list[str], header_line: int) -> None:
        if self._header_optional and any(re.search(r"\w", text) for text in above):
            log.info("%s: line %d is the header, so what stands above it is left out.", self.name, header_line)

    def _missing(self, rows: list[list[str]]) -> MissingColumnError:
        wanted = " and ".join(repr(column.name) for column in self._columns if column.required)
        widest = [cell.strip()[:40] for cell in max(rows, key=_filled, default=[]) if cell.strip()]
        if not widest:
            return MissingColumnError(f"{self.name} is empty. It needs a header with {wanted}, and rows below it.")
        seen = ", ".join(map(repr, widest[:12]))
        error = MissingColumnError(f"{self.name} has no header with {wanted}; it has {seen}. Add or change the header.")
        error.lines = [line for cells in rows if (line := ",".join(cells).strip())]
        return error


def _without_long_gaps(lines: Iterator[Line], padding: Padding) -> Iterator[Line]:
    """More empty lines in a row than a cell can hold need not be cut into cells."""
    last = 0
    for line in lines:
        if line[1]:
            last = line[0]
        elif line[0] - last > MAX_LINES_IN_CELL:
            padding.add(line[0])
            continue
        yield line


def _is_blank(cell: str) -> bool:
    return not cell.strip()


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _repeats(cells: list[str], header: list[str]) -> bool:
    """Under a header of one word, another letter case is somebody's name."""
    if _filled(header) == 1:
        return cells == header
    return [cell.strip().casefold() for cell in cells] == [cell.strip().casefold() for cell in header]


def _is_label(header: _Header) -> bool:
    """`Name:` with a value beside it."""
    colons = {place: cell.strip().endswith((":", "：")) for place, cell in enumerate(header.cells) if cell.strip()}
    return len(header.places) == 1 and colons[min(header.places.values())] and not all(colons.values())


def _wrong_width(found: int, width: int) -> str:
    advice = "Put quote marks around a cell that holds the separator." if found > width else "Fill in or remove it."
    return f"the row has {found} cell{'s' * (found != 1)} and the header has {width}. {advice}"


@contextmanager
def open_table(
    path: StrPath | None,
    columns: Sequence[Column],
    *,
    encoding: str | None = None,
    advice: str | None = None,
    verbatim: bool = False,
    header_optional: bool = False,
    on_bad_row: OnBadRow | None = None,
    find: FindColumns | None = None,
) -> Iterator[Table]:
    """Open a table of any kind. `None` and `-` mean standard input.

    With `verbatim`, quote marks in a tab-separated file are text, unless its header is quoted too. With
    `header_optional`, a file that has just the required columns, in order, needs no header. A bad row raises
    `InputError`, or is passed to `on_bad_row` and skipped. `find` places columns whose headings are not fixed words.
    """
    table = Table(input_name(path), columns, header_optional, on_bad_row, find)
    with open_bytes(path) as stream:
        if is_workbook(stream):
            table._start_workbook(stream)
        else:
            lines = decode_lines(stream, encoding, table._complain, advice=advice)
            table._start_text(_without_long_gaps(lines, Padding(table.name)), verbatim)
        yield table
