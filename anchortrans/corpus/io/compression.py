"""Unpacking in bounded memory, from any member or block onwards, and past damage."""

import io
import zlib
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import indexed_bzip2
import zstandard

from anchortrans.corpus.io.parts import Compression
from anchortrans.limits import MAX_RECORD_BYTES, MAX_ZSTD_WINDOW_BYTES

Read = Callable[[int], bytes]

MAGIC: dict[Compression, bytes] = {"gzip": b"\x1f\x8b\x08", "bz2": b"BZh", "zstd": b"\x28\xb5\x2f\xfd"}
ZSTD_DICTIONARY = b"\x5d\x2a\x4d\x18"  # the skippable frame in which a .warc.zst may keep its dictionary
CHUNK_BYTES = 1 << 18
# Fed this much at a time, a decoder cannot return more than about 64 MB.
_FEED = {"gzip": 1 << 14, "zstd": 1 << 11}
_BZ2_BLOCK, _BZ2_END = 0x314159265359, 0x177245385090
_BZ2_LONGEST_BLOCK = 3_000_000


class Fault(NamedTuple):
    reason: str
    cut_off: bool = False


Chunk = tuple[int, bytes | Fault]
"""Unpacked bytes or a gap in them, after the stored offset of the member or block that they come from."""

CUT_OFF = Fault("the file is cut off", cut_off=True)


class Decoder(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, /) -> bytes: ...


def compression_of(start: bytes) -> Compression:
    if start.startswith(ZSTD_DICTIONARY) or start[1:4] == ZSTD_DICTIONARY[1:]:
        return "zstd"
    return next((name for name, magic in MAGIC.items() if start.startswith(magic)), "plain")


def unpack(read: Read, compression: Compression, offset: int = 0, dictionary: bytes = b"") -> Iterator[Chunk]:
    """The chunks of a file that `read` gives from `offset` on."""
    if compression == "bz2":
        return _bz2_blocks(read, offset)
    if compression == "gzip":
        return _members(read, offset, compression, lambda: zlib.decompressobj(zlib.MAX_WBITS | 16))
    if compression == "zstd":
        known = zstandard.ZstdCompressionDict(dictionary) if dictionary else None
        return _members(
            read, offset, compression, zstandard.ZstdDecompressor(known, MAX_ZSTD_WINDOW_BYTES).decompressobj
        )
    return _plain(read, offset)


def zstd_dictionary(read: Read) -> bytes:
    """The dictionary at the start of a Zstandard file, if it has one."""
    header = read(8)
    if not header.startswith(ZSTD_DICTIONARY):
        return b""
    stored = read(min(int.from_bytes(header[4:], "little"), MAX_RECORD_BYTES))
    if not stored.startswith(MAGIC["zstd"]):
        return stored
    try:
        return zstandard.ZstdDecompressor().stream_reader(stored).read(MAX_RECORD_BYTES)
    except zstandard.ZstdError:
        return b""  # the frames that need it are then reported as damaged


def _plain(read: Read, offset: int) -> Iterator[Chunk]:
    while data := read(CHUNK_BYTES):
        yield offset, data
        offset += len(data)


def _members(read: Read, offset: int, compression: Compression, new_decoder: Callable[[], Decoder]) -> Iterator[Chunk]:
    """Gzip members or Zstandard frames. A short one is held back until its checksum has passed."""
    feed, pending, lost = _FEED[compression], b"", False
    while pending := pending or read(feed):
        start, decoder = offset, new_decoder()
        fed: list[bytes] = []  # since the last chunk: the next member may begin in here if this one is damaged
        held: list[bytes] = []
        size, fault = 0, None
        try:
            while not decoder.eof and (data := pending[:feed] or read(feed)):
                pending = pending[feed:]
                fed.append(data)
                held.append(decoder.decompress(data))
                size += len(held[-1])
                if not decoder.eof and (size >= CHUNK_BYTES or len(fed) * feed >= 4 * CHUNK_BYTES):
                    yield start, b"".join(held)
                    offset, fed, held, size = offset + sum(map(len, fed)), [], [], 0
        except (zlib.error, zstandard.ZstdError) as error:
            fault = _fault(error)
        stored = b"".join(fed) + pending
        if decoder.eof and not fault:
            pending, lost = decoder.unused_data + pending, False
            offset += len(stored) - len(pending)
            yield start, b"".join(held)
            continue
        if not fault and MAGIC[compression] not in stored[1:]:
            if not lost:
                yield start, b"".join(held)
                yield start, CUT_OFF
            return
        if not lost and stored.strip(b"\0"):  # zeros are padding
            yield start, fault or Fault("the compressed data is damaged")
            lost = True
        offset, pending = _find(MAGIC[compression], stored[1:], offset + 1, read)


def _fault(error: Exception) -> Fault:
    if "too much memory" in str(error):
        return Fault(
            f"its Zstandard window is over {MAX_ZSTD_WINDOW_BYTES >> 20} MiB; unpack it with zstd -d --long=31"
        )
    return Fault("the compressed data is damaged")


def _find(magic: bytes, data: bytes, offset: int, read: Read) -> tuple[int, bytes]:
    """The offset of the next `magic`, and what has been read from there on."""
    while (found := data.find(magic)) < 0:
        more, kept = read(CHUNK_BYTES), data[-len(magic) :]
        if not more:
            return offset + len(data), b""
        offset, data = offset + len(data) - len(kept), kept + more
    return offset + found, data[found:]


def _bz2_blocks(read: Read, offset: int) -> Iterator[Chunk]:
    """Each block by itself. Blocks are independent, so even a single stream can be entered midway."""
    data, opened, ended = b"", None, offset > 0  # `opened` is the bit of `data` where the present block begins
    while more := read(CHUNK_BYTES):
        searched, data = max(len(data) - 6, 0), data + more
        for bit, mark in _bz2_marks(data, searched):
            if opened is not None and bit > opened:
                yield offset + opened // 8, _bz2_block(data, opened, bit)
            opened, ended = (bit, False) if mark == _BZ2_BLOCK else (None, True)
        if opened is not None and len(data) - opened // 8 > _BZ2_LONGEST_BLOCK:
            yield offset + opened // 8, Fault("the compressed data is damaged")
            opened, ended = None, True
        done = max(len(data) - 6, 0) if opened is None else opened // 8
        data, offset, opened = data[done:], offset + done, None if opened is None else opened % 8
    if not ended:
        yield offset, CUT_OFF


def _bz2_marks(data: bytes, start: int) -> list[tuple[int, int]]:
    """The 48-bit marks that begin a block or end a stream, each after its position. They may start at any bit."""
    found = []
    for mark in _BZ2_BLOCK, _BZ2_END:
        for shift in range(8):
            whole_bytes = (mark << (8 - shift)).to_bytes(7)[1:6]
            at = start
            while (at := data.find(whole_bytes, at + 1)) >= 0:
                if (int.from_bytes(data[at - 1 : at + 6]) >> (8 - shift)) % 2**48 == mark:
                    found.append((8 * (at - 1) + shift, mark))
    return sorted(found)


def _bz2_block(data: bytes, start: int, end: int) -> bytes | Fault:
    """Unpack the bits from `start` to `end` as a stream of one block, whose checksum is the block's own."""
    length = end - start
    bits = (int.from_bytes(data[start // 8 : (end + 7) // 8]) >> (-end % 8)) & ((1 << length) - 1)
    try:
        checksum = (bits >> (length - 80)) % 2**32
        stream = (bits << 80 | _BZ2_END << 32 | checksum) << (-length % 8)
        # The standard library takes ten times as long.
        with indexed_bzip2.open(io.BytesIO(b"BZh9" + stream.to_bytes((length + 87) // 8)), parallelization=1) as file:
            return bytes(file.read())
    except (RuntimeError, ValueError):
        return Fault("the compressed data is damaged")
