"""The rows of a MySQL or MariaDB dump."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath

from anchortrans.corpus.contents import Damage
from anchortrans.corpus.io.streams import Piece
from anchortrans.errors import InputError
from anchortrans.limits import MAX_SQL_LINE_BYTES
from anchortrans.text.wikis import Edition, edition_named

Values = tuple[bytes, ...]

SQL_COLUMNS = {
    "page": ("page_id", "page_namespace", "page_title", "page_is_redirect"),
    "redirect": ("rd_from", "rd_namespace", "rd_title", "rd_interwiki", "rd_fragment"),
    "langlinks": ("ll_from", "ll_lang", "ll_title"),
    "page_props": ("pp_page", "pp_propname", "pp_value"),
}

_START = re.compile(rb"^(-- (MySQL|MariaDB) dump|/\*M?!\d|INSERT INTO `|CREATE TABLE `|DROP TABLE )", re.MULTILINE)
_DATABASE = re.compile(rb"^--.*Database: (\w+)", re.MULTILINE)
_STATEMENT = re.compile(rb"^(CREATE TABLE|INSERT INTO) (?:IF NOT EXISTS )?`?(\w+)", re.MULTILINE)
_COLUMN = re.compile(rb"\s+`(\w+)` ")
_VALUE = rb"(?:_binary )?(%s'(?:[^'\\]++|\\.|'')*+'|[-+.\w]++)"
_ESCAPE = re.compile(r"\\(.)|''", re.DOTALL)
_ESCAPED = {"0": "", "n": " ", "r": " ", "t": " ", "Z": "", None: "'"}


def is_dump(head: bytes) -> bool:
    return bool(_START.search(head))


def edition_of(head: bytes, name: str) -> Edition | None:
    """The Wikipedia that was dumped, if the header names it or the file has the name that Wikimedia gave it."""
    found = _DATABASE.search(head)
    names = (found[1].decode() if found else "", PurePath(name).name.partition("-")[0])
    return next(filter(None, (edition_named(each) for each in names if each.endswith("wiki"))), None)


def first_table(head: bytes) -> str:
    found = _STATEMENT.search(head)
    return found[2].decode() if found else ""


def known_as(table: str, known: Iterable[str]) -> str:
    """A wiki may give its tables a prefix, such as `mw_`."""
    return next((each for each in known if table == each or table.endswith(f"_{each}")), "")


def unescape(content: bytes) -> str:
    text = content.decode(errors="ignore")  # MediaWiki cuts titles at 255 bytes, even inside a character
    if "\\" in text or "''" in text:
        return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), text)
    return text


def text_of(value: bytes) -> str:
    """Of a value as `statements` gives it. NULL is empty."""
    if value.startswith(b"'"):
        return unescape(value[1:-1])
    if re.fullmatch(rb"0x(?:[\dA-Fa-f]{2})+", value):
        return bytes.fromhex(value[2:].decode()).decode(errors="ignore")
    return "" if value == b"NULL" else value.decode()


def statements(
    stream: Iterable[Piece], name: str, wanted: Mapping[str, Sequence[str]], stripe: int = 0, of: int = 1
) -> Iterator[tuple[str, list[Values]] | Damage]:
    """The wanted columns of the wanted tables, a line at a time. A dump that names no columns has them in front.

    With a `stripe`, only the rows of every `of`-th line are read.
    """
    columns: dict[str, list[str]] = {}
    patterns: dict[str, re.Pattern[bytes]] = {}
    verb, table, last, is_reported = b"", "", b"", False
    for number, line in enumerate(_lines(stream, name)):
        if isinstance(line, Damage):
            is_reported |= line.cut_off
            yield line
            continue
        last = line.rstrip() or last
        if statement := _STATEMENT.match(line):
            verb, table = statement[1], known_as(statement[2].decode(), wanted)
        if table and verb == b"INSERT INTO":
            if table not in patterns:
                patterns[table] = _row_pattern(columns.get(table) or wanted[table], wanted[table], name)
            if number % of == stripe:
                yield table, patterns[table].findall(line)
        elif table and (column := _COLUMN.match(line)):
            columns.setdefault(table, []).append(column[1].decode())
        if last.endswith(b";"):
            table = ""
    if not is_reported and not (last.endswith(b";") or last.startswith(b"--")):
        yield Damage(name, "the file is cut off", cut_off=True)


def _row_pattern(columns: Sequence[str], wanted: Sequence[str], name: str) -> re.Pattern[bytes]:
    """It takes in the whole row, so no text inside a row can pass for one."""
    if [column for column in columns if column in wanted] != list(wanted):
        raise InputError(f"{name} lacks the columns {', '.join(wanted)}. Use a dump of MediaWiki 1.16 or later.")
    values = b", ?".join(_VALUE % (b"" if column in wanted else b"?:") for column in columns)
    return re.compile(rb"\(" + values + rb"(?:, ?" + _VALUE % b"?:" + rb")*+\)")


def _lines(stream: Iterable[Piece], name: str) -> Iterator[bytes | Damage]:
    begun = bytearray()
    for _, piece in stream:
        if isinstance(piece, Damage):
            yield from (bytes(begun), piece)
            begun.clear()
            continue
        *lines, rest = piece.split(b"\n")
        if lines:
            lines[0] = bytes(begun) + lines[0]
            begun.clear()
            yield from lines
        begun += rest
        if len(begun) > MAX_SQL_LINE_BYTES:
            raise InputError(f"{name} has a line of over {MAX_SQL_LINE_BYTES:,} bytes. Use Wikimedia's dump as it is.")
    yield bytes(begun)
