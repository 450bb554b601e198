"""The text of pages as a stream of words, and where in that stream each word stands."""

from pathlib import Path

import numpy as np

from anchortrans import limits
from anchortrans.index import tables
from anchortrans.index.folding import FIELD_MARK, searchable
from anchortrans.index.tables import Array, Lists

_POSITION_BITS = np.uint64(26)  # within a run; a word's key is the rest of its hash
_POSITION = (np.uint64(1) << _POSITION_BITS) - np.uint64(1)
_BATCH_CHARS = 2**16
_HASHED_BYTES = 96  # of one word
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIX = np.uint64(0x9E3779B97F4A7C15)


def word_keys(text: str) -> Array:
    """The key of each word, worked out for all words at once, eight bytes at a time."""
    data = np.frombuffer(f" {searchable(text)}{' ' * 8}".encode(), np.uint8)
    is_letter = data != ord(" ")
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1]) + 1
    starts, sizes = edges[::2], edges[1::2] - edges[::2]
    eight_from: Array = np.ndarray(len(data) - 7, "<u8", data.data, strides=(1,))
    digests: Array = (eight_from[starts] & _FIRST_BYTES.take(sizes, mode="clip")) * _MIX
    longer, done = np.flatnonzero(sizes > 8), 8
    while len(longer) and done < _HASHED_BYTES:
        so_far, left = digests[longer], sizes[longer] - done
        block = eight_from[starts[longer] + done] & _FIRST_BYTES.take(left, mode="clip")
        digests[longer] = (so_far ^ so_far >> np.uint64(32) ^ block) * _MIX
        longer, done = longer[left > 8], done + 8
    digests ^= digests >> np.uint64(32)
    digests *= _MIX
    digests &= ~_POSITION
    return digests


class WordStream:
    """A run's pages. Each has two fields, its title and its text, and each field starts with a mark."""

    def __init__(self) -> None:
        self._keys: list[Array] = []
        self._waiting: list[str] = []
        self._waiting_characters = 0
        self.size = 0  # words

    def add(self, title: str, text: str) -> None:
        for field in (title, text):
            self._waiting += (FIELD_MARK, field[: limits.MAX_SEARCHED_CHARS].replace(FIELD_MARK, " "))
        self._waiting_characters += len(title) + len(text)
        if self._waiting_characters > _BATCH_CHARS:
            self._take_waiting()

    def _take_waiting(self) -> None:
        self._keys.append(word_keys("".join(self._waiting)))
        self.size += len(self._keys[-1])
        self._waiting, self._waiting_characters = [], 0

    def write(self, stem: Path, pages: Array) -> None:
        """`pages` has the key of each page that was added."""
        self._take_waiting()
        stream = np.concatenate(self._keys)
        self._keys.clear()
        assert len(stream) <= _POSITION
        starts = np.flatnonzero(stream == word_keys(FIELD_MARK)[0])
        assert len(starts) == 2 * len(pages)
        # In the order of the stream, not of the keys. Only the offsets are kept, which is where each field starts.
        fields = Lists(np.diff(starts, append=len(stream)), np.zeros(0, np.uint8))
        tables.write(stem.with_suffix(".fields"), {"key": pages.repeat(2), "words": fields})

        stream |= np.arange(len(stream), dtype=np.uint32)
        stream.sort()
        positions = stream.astype(np.uint32) & np.uint32(_POSITION)
        stream &= ~_POSITION
        firsts, sizes = tables.groups(stream)
        tables.write(stem.with_suffix(".words"), {"key": stream[firsts], "positions": Lists(sizes, positions)})
