"""Format 1 kept the hash and position of each word, and no text. That becomes a full-text index of hashes, once."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from anchortrans.index import textindex
from anchortrans.index.converting import converted_folder
from anchortrans.index.folder import TABLES, Manifest
from anchortrans.index.folding import searchable
from anchortrans.index.query.fulltext import FullText
from anchortrans.index.tables import Table

_COMMON = "_"  # for a word that was too common to have its positions listed
_MIX, _WORD = 0x9E3779B97F4A7C15, 2**64 - 1


def older_texts(folder: Path, manifest: Manifest) -> Iterator[FullText]:
    """The tables `words` and `fields` stay when such an index is added to or merged."""
    place = folder / TABLES / manifest.tables
    later = [(words, words.with_suffix(".fields")) for words in sorted(place.glob("*.words"))]
    for words, fields in [(place / "words", place / "fields")] if manifest.format == 1 else later:
        listed = Table(words)
        write = partial(textindex.write_pages, _pages(listed, Table(fields)), threads=1)
        converted = converted_folder(folder, f"{manifest.signature} {manifest.tables} {words.name}", write)
        yield FullText(converted, None, partial(_tokens, words=listed))


def _pages(words: Table, fields: Table) -> Iterator[textindex.SearchedPage]:
    """Each page has two fields in the stream of words: its title and its text."""
    starts, sizes = fields["words.offsets"].tolist(), np.diff(words["positions.offsets"])
    stream = np.full(starts[-1], -1, np.int32)
    stream[words["positions.values"]] = np.arange(len(words), dtype=np.int32).repeat(sizes)
    for page, key in enumerate(fields.keys[::2].tolist()):
        title, text = (stream[starts[at] : starts[at + 1]].tolist() for at in (2 * page, 2 * page + 1))
        yield textindex.SearchedPage(key, _joined(title), _joined(text))


def _joined(rows: Sequence[int]) -> str:
    return " ".join(str(row) if row >= 0 else _COMMON for row in rows)


def _tokens(phrase: str, words: Table) -> list[str]:
    rows = words.find(np.array(list(map(_key, searchable(phrase).split())), np.uint64))
    if (rows < 0).any():
        return []
    is_listed = words["positions.offsets"][rows + 1] > words["positions.offsets"][rows]
    return _joined(np.where(is_listed, rows, -1).tolist()).split() if is_listed.any() else []


def _key(word: str) -> int:
    data, digest = word.encode()[:96], 0
    for start in range(0, len(data), 8):
        digest = (digest ^ digest >> 32 ^ int.from_bytes(data[start : start + 8], "little")) * _MIX & _WORD
    return ((digest ^ digest >> 32) * _MIX & _WORD) >> 26 << 26
