"""What the indexes of earlier formats lack is made from what they hold, once, in the cache folder."""

import hashlib
import logging
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import orjson

from anchortrans.files import cache_folder
from anchortrans.index import tables, textindex
from anchortrans.index.entities.database import Database
from anchortrans.index.entities.postings import ENTITIES_IN_RUN, TERMS, merge_postings
from anchortrans.index.entities.terms import postings
from anchortrans.index.folder import TABLES, Manifest
from anchortrans.index.folding import searchable
from anchortrans.index.query.fulltext import FullText
from anchortrans.index.tables import Table
from anchortrans.progress import watched

log = logging.getLogger(__name__)

_COMMON = "_"  # for a word that was too common to have its positions listed
_MIX, _WORD = 0x9E3779B97F4A7C15, 2**64 - 1


def older_texts(folder: Path, manifest: Manifest) -> Iterator[FullText]:
    """Format 1 kept the hash and position of each word, and no text. That becomes a full-text index of hashes.

    The tables `words` and `fields` stay when such an index is added to or merged.
    """
    place = folder / TABLES / manifest.tables
    later = [(words, words.with_suffix(".fields")) for words in sorted(place.glob("*.words"))]
    for words, fields in [(place / "words", place / "fields")] if manifest.format == 1 else later:
        listed = Table(words)
        write = partial(textindex.write_pages, _pages(listed, Table(fields)), threads=1)
        converted = _converted(folder, f"{manifest.signature} {manifest.tables} {words.name}", write)
        yield FullText(converted, None, partial(_tokens, words=listed))


def older_terms(entities: Database, count: int, place: Path, language: str) -> Path:
    """A folder with the table `terms`. Format 2 kept them inside the file of entities, as text."""

    def write(out: Path) -> None:
        rows = watched("Converting entities", entities.scan("entities", "type, names"), count)
        runs: list[Path] = []
        while some := list(islice(rows, ENTITIES_IN_RUN)):
            try:
                names = [[name for _, own in orjson.loads(stored) for name in own] for _, stored in some]
                found = postings(names, [type for type, _ in some], language, 1 + len(runs) * ENTITIES_IN_RUN)
            except (IndexError, TypeError, ValueError) as error:
                raise entities.damaged(error) from error
            runs.append(out.with_name(str(len(runs))))
            tables.write(runs[-1], found)
        merge_postings(runs, out)

    return _converted(place.parents[1], f"{place.name} {TERMS}", write)


def _converted(index: Path, identity: str, write: Callable[[Path], None]) -> Path:
    """`write` fills a folder. What it puts beside that is thrown away."""
    converted = cache_folder() / "converted" / hashlib.sha256(identity.encode()).hexdigest()[:24]
    if not converted.is_dir():
        log.info("Converting the words of %s, which an earlier version indexed. This is done once.", index)
        converted.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=converted.parent) as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            write(draft)
            with suppress(OSError):  # another process was first
                draft.rename(converted)
    return converted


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
