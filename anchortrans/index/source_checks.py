"""Telling whether the folder `sources`, from which all tables are made again, is as it was written."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import orjson
import zstandard

from anchortrans.errors import InputError
from anchortrans.index import archive
from anchortrans.index.checksums import digest
from anchortrans.index.folder import ORIGIN, PLAN, SOURCES, TABLES, TALLY, Manifest, read_only

_STAGED = "*.jsonl.zst"
_CREDITS = {
    "entities.sqlite": "SELECT name FROM sources",
    "memories.sqlite": "SELECT DISTINCT rtrim(rtrim(source, '0123456789'), '#') FROM segments",
}


def damage_in(source: Path) -> str:
    """What is wrong with the folder of one input; nothing if it is whole."""
    try:
        notes = {name: json.loads((source / name).read_bytes()) for name in (PLAN, ORIGIN) if (source / name).exists()}
        parts = {source / str(number) for number in range(notes.get(PLAN, {}).get("parts", 1))}
    except (AttributeError, TypeError, ValueError):
        return "its description cannot be read"
    if parts != set(source.glob("[0-9]*")):
        return "a part is missing"
    return next(filter(None, map(damage_in_part, sorted(parts))), "")


def damage_in_part(part: Path) -> str:
    try:
        tally = json.loads((part / TALLY).read_bytes())
        if "checksums" not in tally:
            return _damage_without_checksums(part, tally.get("archive_bytes", 0))
        changed = (name for name, expected in tally["checksums"].items() if digest(part / name) != expected)
        return next((f"{name} has changed" for name in changed), "")
    except FileNotFoundError as error:
        return f"{Path(error.filename).name} is missing"
    except (AttributeError, TypeError, ValueError):
        return f"{TALLY} cannot be read"


def _damage_without_checksums(part: Path, archive_bytes: int) -> str:
    """Before format 3, only the packed blocks had checksums."""
    if archive_bytes not in (0, sum(path.stat().st_size for path in part.glob(f"*{archive.SUFFIX}"))):
        return "an archive is missing or cut off"
    for path in sorted([*part.glob(f"*{archive.SUFFIX}"), *part.glob(_STAGED)]):
        try:
            archive.check(path) if path.suffix == archive.SUFFIX else sum(1 for _ in _unpacked(path))
        except (InputError, zstandard.ZstdError):
            return f"{path.name} has changed"
    return ""


def _unpacked(path: Path) -> Iterator[bytes]:
    stream = zstandard.ZstdDecompressor().decompressobj()
    with path.open("rb") as file:
        while chunk := file.read(2**16):
            yield stream.decompress(chunk)
    if not stream.eof:
        raise zstandard.ZstdError("cut off")


def lost_bridges(folder: Path, manifest: Manifest) -> set[str]:
    """Format 2 did not list its files. A lost one shows as an input that the tables credit and no batch does."""
    credited: set[str] = set()
    for name, query in _CREDITS.items():
        if (path := folder / TABLES / manifest.tables / name).exists():
            with closing(read_only(path)) as database:
                credited.update(credit for (credit,) in database.execute(query))
    for path in (path for one in manifest.sources for path in (folder / SOURCES / one.folder).glob(f"*/{_STAGED}")):
        with zstandard.open(path, "rt", encoding="utf-8", newline="\n") as lines:
            credited.difference_update(orjson.loads(line)[0] for line in lines)
    return credited
