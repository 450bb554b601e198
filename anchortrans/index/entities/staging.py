"""The bridges that one part of one input held. They are kept, so that adding to an index reads no file again."""

import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from heapq import merge
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path
from typing import BinaryIO

import orjson
import zstandard

from anchortrans.corpus.bridges.rows import packed
from anchortrans.corpus.contents import Bridges, BridgeTable
from anchortrans.index.folder import damaged
from anchortrans.limits import MAX_STRIPES
from anchortrans.progress import watched


def _file(part: Path, table: BridgeTable) -> Path:
    return part / f"{table}.jsonl.zst"


class Staging(ExitStack):
    """Writes a file for each table that turns up."""

    def __init__(self, part: Path) -> None:
        super().__init__()
        self._part = part
        self._files: dict[BridgeTable, BinaryIO] = {}

    def add(self, batch: Bridges) -> None:
        if batch.table not in self._files:
            packer = zstandard.ZstdCompressor(write_checksum=True)
            self._files[batch.table] = self.enter_context(zstandard.open(_file(self._part, batch.table), "wb", packer))
        self._files[batch.table].write(orjson.dumps(batch[1:], option=orjson.OPT_APPEND_NEWLINE))


def has_staged(parts: Iterable[Path], *tables: BridgeTable) -> bool:
    return any(_file(part, table).exists() for part in parts for table in tables)


def staged(parts: Iterable[Path], table: BridgeTable) -> Iterator[Bridges]:
    """Each input's batches in the order of its file, however it was split."""
    read = {part: 0 for part in parts if has_staged([part], table)}  # bytes
    size = sum(_file(part, table).stat().st_size for part in read)
    return watched(f"Joining {table}", _in_order(read, table), size, lambda _: sum(read.values()))


def _in_order(read: dict[Path, int], table: BridgeTable) -> Iterator[Bridges]:
    for _, of_input in groupby(list(read), attrgetter("parent")):
        batches = [_batches(part, table, read) for part in of_input]
        # More parts than that are ranges, which follow each other and must not all be open at once.
        yield from merge(*batches, key=attrgetter("hand")) if len(batches) <= MAX_STRIPES else chain(*batches)


def _batches(part: Path, table: BridgeTable, read: dict[Path, int]) -> Iterator[Bridges]:
    try:
        with _file(part, table).open("rb") as file, io.BufferedReader(zstandard.open(file, "rb")) as lines:
            for line in lines:
                read[part] = file.tell()
                yield _current(Bridges(table, *orjson.loads(line)))
    except (zstandard.ZstdError, orjson.JSONDecodeError) as error:
        raise damaged(part.parents[2], error) from error


def _current(batch: Bridges) -> Bridges:
    """Format 2 has an entity's names as a list."""
    if batch.table in ("entities", "linked", "aliases") and batch.rows and isinstance(batch.rows[0][3], list):
        return batch._replace(rows=[(*facts, packed(names)) for *facts, names in batch.rows])
    return batch
