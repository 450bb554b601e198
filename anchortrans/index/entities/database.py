"""Writing an SQLite file once, and reading it from any thread."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from anchortrans.errors import InputError, check_format
from anchortrans.index.folder import damaged, read_only

FORMAT = 1

_CACHE_KB = 100_000
_PAGE_ROWS = 1000


@contextmanager
def created(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database. It needs no journal, as a draft is thrown away unless it is finished."""
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(
                f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-{_CACHE_KB};"
                f"PRAGMA user_version={FORMAT};"
            )
            yield database
            database.commit()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise
        raise InputError(f"Cannot write the index: {error}. Free some space there and in TMPDIR.") from error


class Database:
    """A finished file. It goes on answering while its index is rebuilt."""

    def __init__(self, path: Path) -> None:
        self._index, self._lock = path.parents[2], threading.Lock()
        try:
            self._connection = read_only(path)
        except sqlite3.Error as error:
            raise damaged(self._index, error) from error
        weakref.finalize(self, self._connection.close)
        check_format(self.rows("PRAGMA user_version")[0][0], FORMAT, f"{path.name} of the index {self._index}")

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise self.damaged(error) from error

    def scan(self, table: str, columns: str) -> Iterator[Sequence[Any]]:
        """Every row in order, a page at a time."""
        query, last = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {_PAGE_ROWS}", -1
        while page := self.rows(query, last):
            yield from (row[1:] for row in page)
            last = page[-1][0]

    def damaged(self, error: object) -> InputError:
        return damaged(self._index, error)
