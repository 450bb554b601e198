"""An index's folder. `index.json` names everything that is in use, so replacing that one file changes the index."""

import json
import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from anchortrans.errors import InputError, check_format
from anchortrans.files import write_text

FORMAT = 3
MANIFEST = "index.json"
SOURCES, TABLES, SCRATCH = "sources", "tables", "scratch"
ORIGIN, PLAN, TALLY = "origin.json", "plan.json", "tally.json"

_MARK = ".anchortrans-index"  # there from the start, so an unfinished index is known for what it is
_LOCK_SECONDS = 3  # the workers of a killed run take a moment to let go
_OUR_NAME = re.compile(r"[0-9a-f]{16,32}")
_PRODUCT = "anchortrans index"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class StoredSource:
    """An input that has been read. Its records are kept, so that adding and merging never read it again."""

    identity: str
    name: str
    folder: str  # under `sources`


@dataclass(frozen=True, slots=True)
class Manifest:
    language: str
    signature: str
    tables: str  # the folder under `tables`
    sources: tuple[StoredSource, ...]
    format: int = FORMAT

    def write(self, folder: Path) -> None:
        content = {"kind": _PRODUCT, "format": self.format, **asdict(self)}
        write_text(folder / MANIFEST, json.dumps(content, indent=1) + "\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        if not is_index(folder):
            problem = "is not an index" if folder.exists() else "does not exist"
            raise InputError(f"{folder} {problem}. Build one with: anchortrans index FILE... --lang LANG -o {folder}")
        if not (folder / MANIFEST).exists():
            raise InputError(f"The index {folder} is unfinished. Run the same `anchortrans index` again to resume.")
        try:
            content = json.loads((folder / MANIFEST).read_bytes())
            check_format(content["format"], FORMAT, f"The index {folder}")
            sources = tuple(StoredSource(**source) for source in content["sources"])
            if not all(_OUR_NAME.fullmatch(name) for name in [content["tables"], *(s.folder for s in sources)]):
                raise ValueError("it names a folder outside the index")
            return cls(
                str(content["language"]), str(content["signature"]), content["tables"], sources, content["format"]
            )
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise damaged(folder, error) from error


def consistently(folder: Path, use: Callable[[Manifest], T]) -> T:
    """Do something with the index, and do it again with the new one if it was replaced meanwhile."""
    while True:
        manifest = Manifest.read(folder)
        try:
            outcome = use(manifest)
        except (InputError, OSError, ValueError):
            if Manifest.read(folder) == manifest:
                raise
        else:
            if Manifest.read(folder) == manifest:
                return outcome


def damaged(folder: Path, error: object) -> InputError:
    return InputError(f"The index {folder} is damaged ({error}). Index its files again, with --replace.")


def is_index(folder: Path) -> bool:
    """Whether the folder holds an index, finished or not."""
    if (folder / _MARK).is_file():
        return True
    # A copy may have lost its hidden files.
    if not (folder / MANIFEST).is_file():
        return False
    with (folder / MANIFEST).open("rb") as file:
        return f'"kind": "{_PRODUCT}"'.encode() in file.read(100)


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Become the folder's only writer, and yield a scratch folder in it."""
    from filelock import FileLock, Timeout

    if folder.exists() and not is_index(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not an index, so it was left alone. Choose a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).touch()
    try:
        lock = FileLock(folder / ".lock").acquire(timeout=_LOCK_SECONDS)
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it to end, or choose another folder.") from None
    with lock:
        _remove(folder / SCRATCH)
        # A name of its own, as a cluster's workers may still be busy for a run that was interrupted.
        scratch = folder.absolute() / SCRATCH / secrets.token_hex(8)
        scratch.mkdir(parents=True)
        try:
            yield scratch
        finally:
            _remove(folder / SCRATCH)
            with suppress(OSError):
                (folder / SCRATCH).rmdir()


@contextmanager
def published(folder: Path, scratch: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a draft that becomes `folder` when the block ends well. If another worker was first, its copy stays."""
    draft = scratch / secrets.token_hex(8)
    draft.mkdir()
    yield draft
    for file in draft.iterdir() if durable else ():
        if file.is_file():
            sync(file)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.rename(folder)
    except OSError:
        if not folder.is_dir():
            raise


def filled(folder: Path, scratch: Path, write: Callable[..., None], *arguments: object) -> None:
    """Publish a temporary folder. `write` gets its draft after the arguments."""
    with published(folder, scratch, durable=False) as draft:
        write(*arguments, draft)


def moved_in(fill: Callable[[Path], T], out: Path, scratch: Path) -> T:
    """Fill a folder, and then move its files to `out`."""
    (draft := scratch / secrets.token_hex(8)).mkdir()
    outcome = fill(draft)
    for file in list(draft.iterdir()):
        sync(file)
        file.replace(out / file.name)
    return outcome


def read_only(path: Path) -> sqlite3.Connection:
    """An SQLite file that never changes, and so needs no lock."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&immutable=1", uri=True, check_same_thread=False)


def sync(file: Path) -> None:
    """Have the file on the disk before anything names it, in case the power fails."""
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def remove_unused(folder: Path, manifest: Manifest) -> None:
    """Delete the sources and tables that the index no longer names. A reader that has them open goes on reading."""
    _remove(folder / SOURCES, keep={source.folder for source in manifest.sources})
    _remove(folder / TABLES, keep={manifest.tables})


def _remove(parent: Path, keep: Container[str] = ()) -> None:
    for entry in parent.glob("*"):
        if entry.name not in keep and _OUR_NAME.fullmatch(entry.name):
            shutil.rmtree(entry, ignore_errors=True)
