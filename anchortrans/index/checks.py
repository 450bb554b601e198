"""Telling whether an index's files are as they were written: cheaply when it is opened, and in full on request."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from anchortrans.index import schema
from anchortrans.index.checksums import digest
from anchortrans.index.folder import SOURCES, TABLES, Manifest, StoredSource, damaged
from anchortrans.index.source_checks import damage_in, lost_bridges
from anchortrans.index.tables import Array, Table
from anchortrans.progress import watched

log = logging.getLogger(__name__)

CHECKSUMS = "checksums.json"

_BATCH_ROWS = 1_000_000
_SAMPLE_ROWS = 200_000


def write_checksums(tables: Path) -> None:
    # Hidden files are locks, which a copy may lose.
    files = sorted(file for file in tables.rglob("[!.]*") if file.is_file())
    sums = {file.relative_to(tables).as_posix(): [digest(file, False), digest(file, True)] for file in files}
    (tables / CHECKSUMS).write_text(json.dumps(sums, indent=1), encoding="utf-8")


def check(folder: Path, manifest: Manifest, *, full: bool) -> None:
    """Raise `InputError` if the index is damaged."""
    tables = folder / TABLES / manifest.tables
    if problem := _problem(tables, manifest, full):
        raise damaged(folder, problem)
    if full and (folder / SOURCES).exists():
        check_sources(folder, manifest, manifest.sources)
    elif full:
        log.warning("%s has no folder `sources`, so it quotes no text, and cannot be added to or merged.", folder)


def check_sources(folder: Path, manifest: Manifest, sources: Sequence[StoredSource]) -> None:
    """Raise `InputError` unless all that was read from these inputs is still there."""
    for source in watched("Checking the sources", sources):
        if problem := damage_in(folder / SOURCES / source.folder):
            raise damaged(folder, f"in what was read from {source.name}, {problem}")
    if manifest.format == 2 and sources and not _problem(folder / TABLES / manifest.tables, manifest, full=False):
        lost = lost_bridges(folder, manifest) & {Path(source.name).name for source in sources}
        if lost:
            raise damaged(folder, f"what was read from {min(lost)} is missing")


def _problem(tables: Path, manifest: Manifest, full: bool) -> str:
    try:
        return _implausible(tables, full) if manifest.format == 1 else _changed(tables, full)
    except FileNotFoundError as error:
        return f"{Path(error.filename).name} is missing"


def _changed(tables: Path, full: bool) -> str:
    try:
        expected = {name: both[full] for name, both in json.loads((tables / CHECKSUMS).read_bytes()).items()}
    except (AttributeError, LookupError, TypeError, ValueError):
        return f"{CHECKSUMS} cannot be read"
    names = watched("Checking the tables", expected)
    return next((f"{name} has changed" for name in names if digest(tables / name, full) != expected[name]), "")


def _implausible(folder: Path, full: bool) -> str:
    """Format 1 has no checksums. What can be told is whether each table is in order and points at what exists."""
    tables = {}
    for name in (*schema.TABLE_NAMES, "words", "fields"):
        try:
            tables[name] = Table(folder / name)
        except (KeyError, TypeError, ValueError):
            return f"{name} cannot be read"
    for name, table in tables.items():
        step = _BATCH_ROWS if full else _SAMPLE_ROWS
        for start in range(0, len(table) if full else 1, step):
            if column := _wrong_column(name, tables, start, min(start + step, len(table))):
                return f"the column {column} of {name} has changed"
    return ""


def _wrong_column(name: str, tables: dict[str, Table], start: int, end: int) -> str:
    table = tables[name]
    bounds = {"kind": len(schema.KINDS), "role": len(schema.Role), "row": len(tables["names"]), "is_title": 2}
    if name != "fields" and not _rises(table.keys[start : end + 1]):
        return "key"
    for column, array in table.arrays.items():
        stem, _, suffix = column.partition(".")
        if column in bounds and array[start:end].view(f"u{array.itemsize}").max(initial=0) >= max(1, bounds[column]):
            return column
        if column == "pages" and (array[start:end] > table["count"][start:end]).any():
            return column
        if suffix == "offsets" and not _rises(array[start : end + 1]):
            return stem
        if suffix == "text":
            first, last = table[f"{stem}.offsets"][[start, end]]
            try:
                text = array[first:last].tobytes().decode()
            except UnicodeDecodeError:
                return stem
            if text.count("\n") != end - start or "\0" in text:
                return stem
    return ""


def _rises(values: Array) -> bool:
    return bool(np.all(values[1:] >= values[:-1]))
