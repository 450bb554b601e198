"""What was read from an input: its pages, links and redirects, in blocks of compressed JSON.

Every table is made from these, and sentences are quoted from them. A block is its size, then a Zstandard frame with
a checksum, which holds two lines: the URL, title and text of each document; and their links, with the redirects.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import orjson
import zstandard

from anchortrans.corpus.contents import Document, Redirect
from anchortrans.corpus.links import Link
from anchortrans.errors import InputError

SUFFIX = ".pages"

_BLOCK_BYTES = 260_000  # a quote unpacks one block
_JSON_PER_ROW = 60
_BYTES_PER_ROW = 450  # of a run that is being sorted
_LEVEL = 3
_BETWEEN = b",\t"  # documents, so that one can be parsed alone; JSON has no bare tab in a string
_SIZE_BYTES = 4
_NUMBER_BITS = 16  # a place is a block's offset, then a document's number in it


class PageText(NamedTuple):
    url: str
    title: str
    text: str


class ArchiveWriter:
    """Writes numbered archives into a folder, each no larger than can be sorted in `memory` bytes."""

    def __init__(self, folder: Path, memory: int) -> None:
        self._folder, self._memory = folder, memory
        self._compressor = zstandard.ZstdCompressor(_LEVEL, write_checksum=True)
        self._texts: list[bytes] = []
        self._details: list[Any] = []
        self._redirects: list[Any] = []
        self._number = self._rows = self._bytes = 0

    def add(self, record: Document | Redirect) -> None:
        rows = 1
        if isinstance(record, Redirect):
            self._redirects.append(tuple(record))
        else:
            url, title, text, links, glosses, page_id, language, _, varieties = record
            self._texts.append(_json((url, title, text)))
            lined_up = _lined_up(links)
            details = [] if lined_up else links, list(map(tuple, glosses)), page_id, language, varieties
            self._details.append(details + lined_up)
            rows += len(links) + len(glosses)
            self._bytes += len(self._texts[-1])
        self._rows += rows
        self._bytes += rows * _JSON_PER_ROW
        is_full = self._rows * _BYTES_PER_ROW > self._memory
        if is_full or self._bytes > _BLOCK_BYTES:
            self.flush()
        if is_full:
            self._number, self._rows = self._number + 1, 0

    def flush(self) -> None:
        lines = b"[%b]" % _BETWEEN.join(self._texts), _json([self._details, self._redirects])
        frame = self._compressor.compress(b"\n".join(lines))
        with (self._folder / f"{self._number}{SUFFIX}").open("ab") as file:
            file.write(len(frame).to_bytes(_SIZE_BYTES, "little") + frame)
        self._texts, self._details, self._redirects, self._bytes = [], [], [], 0


def _json(value: object) -> bytes:
    try:
        return orjson.dumps(value)
    except TypeError:  # half of a surrogate pair, as in the name of a file
        return json.dumps(value, ensure_ascii=False).encode(errors="replace")


def _lined_up(links: list[Link]) -> tuple[str, tuple[int, ...]] | tuple[()]:
    """Anchors and targets in one line, and their counts; or nothing, if `_rows` could not tell them apart again.

    A target's underscores become spaces, since it then mostly repeats its anchor and packs into a few bytes.
    """
    if not links:
        return ()
    anchors, targets, counts = zip(*links, strict=True)
    addresses = "\t".join(targets)
    if " " in addresses or addresses.count("\t") >= len(links) or "\t" in "".join(anchors):
        return ()
    cells = [*anchors, *anchors]
    cells[::2], cells[1::2] = anchors, addresses.replace("_", " ").split("\t")
    return "\t".join(cells), counts


def _rows(line: str, counts: list[int]) -> list[Link]:
    anchors, targets = line.split("\t")[::2], line.replace(" ", "_").split("\t")[1::2]
    return list(zip(anchors, targets, counts, strict=True))


def records(path: Path) -> Iterator[Document | Redirect]:
    """All that an archive holds, with plain lists in place of some inner tuples."""
    for _, block in _blocks(path):
        texts, _, rest = block.partition(b"\n")
        details, redirects = orjson.loads(rest)
        for page, row in zip(orjson.loads(texts), details, strict=True):
            links, glosses, page_id, language, varieties, *lined_up = row
            links = _rows(*lined_up) if lined_up else links
            yield Document(page[0], page[1], page[2], links, glosses, page_id, language, (), varieties)
        yield from map(Redirect._make, redirects)


def texts(path: Path) -> Iterator[tuple[int, PageText]]:
    """The pages that have a title or text, each with its place for `text_at`."""
    for offset, block in _blocks(path):
        for number, page in enumerate(map(PageText._make, _first_line(block))):
            if page.title or page.text:
                yield offset << _NUMBER_BITS | number, page


def text_at(path: Path, place: int) -> PageText:
    offset, number = divmod(place, 1 << _NUMBER_BITS)
    with path.open("rb") as file:
        file.seek(offset)
        block = _block(file)
    documents = block[1 : block.index(b"\n") - 1].split(_BETWEEN, number + 1)
    return PageText._make(orjson.loads(documents[number]) if documents[1:] else _first_line(block)[number])


def check(path: Path) -> None:
    for _ in _blocks(path):
        pass


def _first_line(block: bytes) -> Any:
    return orjson.loads(memoryview(block)[: block.index(b"\n")])


def _blocks(path: Path) -> Iterator[tuple[int, bytes]]:
    size = path.stat().st_size
    with path.open("rb") as file:
        while (offset := file.tell()) < size or not offset:  # no archive is empty
            yield offset, _block(file)


def _block(file: BinaryIO) -> bytes:
    frame = file.read(int.from_bytes(file.read(_SIZE_BYTES), "little"))
    # As a stream, since a damaged header may claim any size.
    stream = zstandard.ZstdDecompressor().decompressobj(write_size=2 * _BLOCK_BYTES)
    try:
        block = stream.decompress(frame)
    except zstandard.ZstdError:
        block = b""
    if not block or not stream.eof:
        raise InputError(f"{file.name} is damaged. Index the files again, with --replace.")
    return block
