"""The rows of a Wikimedia `langlinks.sql` dump: `(page id, language, title in that language)`."""

import io
import re
from collections.abc import Collection, Iterator
from functools import partial

from anchortrans.errors import InputError
from anchortrans.limits import MAX_SQL_LINE_BYTES

HEAD_BYTES = 4096

_START = re.compile(rb"^(-- (MySQL|MariaDB) dump|/\*M?!\d|INSERT INTO `|CREATE TABLE `|DROP TABLE )", re.MULTILINE)
_DATABASE = re.compile(rb"^--.*Database: (\w+?)wiki\b", re.MULTILINE)
_INSERT = re.compile(rb"INSERT INTO `?(\w+)")
_ESCAPE = re.compile(rb"\\(.)|''", re.DOTALL)
_ESCAPED = {b"0": b"", b"n": b" ", b"r": b" ", b"t": b" ", b"Z": b"", None: b"'"}


def is_dump(head: bytes) -> bool:
    return bool(_START.search(head))


def wiki_of(head: bytes) -> str | None:
    """The code of the Wikipedia that was dumped, if the header names it."""
    found = _DATABASE.search(head)
    return found[1].decode().replace("_", "-") if found else None


def rows(stream: io.BufferedReader, name: str, languages: Collection[str]) -> Iterator[tuple[int, str, str]]:
    """The rows that link to one of these languages. They are a hundredth of a dump, so only they are parsed."""
    codes = "|".join(map(re.escape, languages)).encode()
    # A title cannot pass for a row, as the quote marks in it are escaped.
    row = re.compile(rb"\((\d{1,18}), ?'(" + codes + rb")', ?'((?:[^'\\]++|\\.|'')*+)'\)")
    inserting = False
    for number, line in enumerate(iter(partial(stream.readline, MAX_SQL_LINE_BYTES), b""), 1):
        if len(line) == MAX_SQL_LINE_BYTES:
            raise InputError(
                f"{name}, line {number}: over {MAX_SQL_LINE_BYTES:,} bytes. Use Wikimedia's dump as it is."
            )
        if insert := _INSERT.match(line):
            if not insert[1].endswith(b"langlinks"):
                raise InputError(
                    f"{name} is a dump of the table {insert[1].decode()}. Use the wiki's langlinks.sql.gz."
                )
            inserting = True
        if inserting:
            for page_id, language, title in row.findall(line):
                yield int(page_id), language.decode(), _unescape(title)
            inserting = not line.rstrip().endswith(b";")
    if inserting:
        raise InputError(f"{name} is cut off in the middle of a statement. Fetch it again.")


def _unescape(title: bytes) -> str:
    # MediaWiki cuts titles at 255 bytes, even inside a character.
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), title).decode(errors="ignore")
