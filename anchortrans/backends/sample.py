"""The bundled sample wiki as a source: a local index for each language, built on first use."""

import hashlib
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from anchortrans import sample, text
from anchortrans.backends.local import LocalIndex
from anchortrans.errors import InputError
from anchortrans.files import cache_folder
from anchortrans.index.folder import FORMAT
from anchortrans.records import Anchor, Entity, Page, Passage, Query, Spot, Usage
from anchortrans.version import __version__


def samples_folder() -> Path:
    return cache_folder() / "sample"


class Sample:
    name = "sample"

    def __init__(self, language: str | None = None) -> None:
        content = b"".join(dump.read_bytes() for dump in sample.dumps().values())
        self._edition = f"{__version__}-{FORMAT}-{hashlib.sha256(content).hexdigest()[:12]}"
        self.signature = f"sample:{self._edition}"
        self._indexes: dict[str, LocalIndex] = {}
        self._lock = threading.Lock()
        self._language = language
        if language:
            self._index(language)

    def search(self, query: Query) -> list[Page]:
        return self._index(query.target_language).search(query)

    def anchors(self, pages: Sequence[Page], language: str) -> list[Anchor]:
        return self._index(language).anchors(pages, language)

    def near(self, spellings: Sequence[str], language: str) -> list[Anchor]:
        return self._index(language).near(spellings, language)

    def glosses(self, query: Query) -> list[Anchor]:
        return self._index(query.target_language).glosses(query)

    def exact(self, texts: Sequence[str], language: str) -> list[Anchor]:
        has_edition = text.language(language).code in sample.dumps()
        return self._index(language).exact(texts, language) if has_edition else []

    def usages(self, phrases: Sequence[str], query: Query) -> list[Usage]:
        return self._index(query.target_language).usages(phrases, query)

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        is_outwards = text.language(target_language).code not in sample.dumps()
        index = self._index(source_language if is_outwards else target_language)
        return index.bridges(names, source_language, target_language)

    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        return self._index(target_language).namesakes(word, source_language, target_language)

    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return self._index(self._language or target_language).neighbours(names, source_language, target_language)

    def spotted(self, words: Sequence[str], language: str) -> list[Spot]:
        return self._index(self._language or language).spotted(words, language)

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        return self._index(target_language).aligned_titles(phrase, source_language, target_language)

    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        return self._index(language).gloss_pairs(language)

    def _index(self, language: str) -> LocalIndex:
        code = text.language(language).code
        with self._lock:
            if code not in self._indexes:
                folder = samples_folder() / f"{code}-{self._edition}"
                if not folder.is_dir():
                    _build(code, folder)
                self._indexes[code] = LocalIndex(folder)
            return self._indexes[code]


def _build(code: str, folder: Path) -> None:
    dumps = sample.dumps()
    if code not in dumps:
        raise InputError(
            f"The sample has no pages in {code!r}, only in {' and '.join(dumps)}. Choose one of those with --to, "
            "or leave out --sample to ask Wikipedia."
        )
    from anchortrans.index import build_index

    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        built = Path(scratch, "index")
        build_index([dumps[code]], built, code, workers=1)
        try:
            built.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process has just built it
                raise
