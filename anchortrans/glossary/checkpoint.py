"""The finished lookups of a build, kept on disk until its output is whole."""

import logging
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from anchortrans.errors import InputError, check_format
from anchortrans.files import is_stdout
from anchortrans.records import Entry, Result

log = logging.getLogger(__name__)

CHECKPOINT_FORMAT = 1

# With a write-ahead log, a commit survives a kill without waiting for the disk. The lock keeps a second build out.
_SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, status TEXT NOT NULL, result BLOB NOT NULL);
"""


class Checkpoint:
    """Results by entry. Those of another signature are not seen."""

    def __init__(self, database: sqlite3.Connection, signature: str, staging: Path) -> None:
        self.staging = staging  # for a half-written output, so that a kill leaves none among the user's files
        self.finished = False  # when set, the folder is removed at the end
        self._database = database
        self._signature = signature

    def under(self, signature: str) -> "Checkpoint":
        """The results of another translator, in the same store."""
        return Checkpoint(self._database, signature, self.staging)

    def has_answer(self, entry: Entry) -> bool:
        query = "SELECT 1 FROM results WHERE key = ? AND status != 'failed'"
        return self._database.execute(query, (self._key(entry),)).fetchone() is not None

    def get(self, entry: Entry) -> Result:
        (packed,) = self._database.execute("SELECT result FROM results WHERE key = ?", (self._key(entry),)).fetchone()
        return Result.from_dict(orjson.loads(zlib.decompress(packed)))

    def put(self, entry: Entry, result: Result) -> None:
        packed = zlib.compress(orjson.dumps(result.to_dict()), 1)
        self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", (self._key(entry), result.status, packed))

    def _key(self, entry: Entry) -> bytes:
        surroundings = [entry.context, entry.document, entry.companions]
        rest = surroundings if any(surroundings) else []  # a bare name has the same key in every release
        more = filter(None, [entry.proposal, entry.fiction, entry.reading and [entry.reading]])
        return orjson.dumps([entry.name, entry.type, entry.hint, self._signature, *rest, *more])


@contextmanager
def open_checkpoint(output: Path, signature: str) -> Iterator[Checkpoint]:
    """The checkpoint of `names.jsonl` is the folder `names.jsonl.progress`. That of `-` ends with the build."""
    if is_stdout(output):
        with TemporaryDirectory(prefix="anchortrans-") as place, closing(sqlite3.connect("")) as database:
            database.executescript(_SETUP)
            yield Checkpoint(database, signature, Path(place))
        return
    folder = output.with_name(f"{output.name}.progress")
    staging = folder / "staging"
    folder.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / "results.sqlite", timeout=0, isolation_level=None)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            check_format(version or CHECKPOINT_FORMAT, CHECKPOINT_FORMAT, folder)
            database.executescript(f"{_SETUP} PRAGMA user_version = {CHECKPOINT_FORMAT};")
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            checkpoint = Checkpoint(database, signature, staging)
            try:
                yield checkpoint
            except (KeyboardInterrupt, OSError):
                log.warning("The finished names are kept in %s. Run the same command to go on.", folder)
                raise
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except (sqlite3.Error, zlib.error) as error:
        raise InputError(_explain(error, folder)) from error
    if checkpoint.finished:
        shutil.rmtree(folder)


def _explain(error: Exception, folder: Path) -> str:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return f"Another build is using {folder}. Wait for it, or choose another output."
    if isinstance(error, sqlite3.OperationalError):
        return f"Cannot write to {folder}: {error}. Free some space, then run the same command to go on."
    return f"{folder} is damaged: {error}. Remove that folder to start again."
