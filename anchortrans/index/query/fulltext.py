"""Phrase search in the titles and text of pages."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tantivy import Occur, Query

from anchortrans.index import archive, textindex
from anchortrans.index.folder import SOURCES
from anchortrans.index.folding import searchable
from anchortrans.index.query.quotes import sentence_with
from anchortrans.index.textindex import SCHEMA
from anchortrans.records import Passage, Usage
from anchortrans.text.urls import url_title

TITLE_WEIGHT = 2.0
HINT_WEIGHT = 0.5  # for each unit of a hint word's inverse frequency
PASSAGES = 3

_BM25_CEILING = 2.2  # k1 + 1
_NEARBY_WEIGHT = 10.0
_MOST_TIES = 5_000
_MOST_WORDS = 200
_PAGES_TRIED = 6  # for passages: a phrase may also match across the end of a sentence


class _Hit(NamedTuple):
    score: float
    key: int
    address: Any


class FullText:
    """Answers are the keys of pages. Equal scores go by key, so the order in which pages were read does not show."""

    def __init__(self, folder: Path, root: Path | None, words: Callable[[str], list[str]] | None = None) -> None:
        """Without `root`, the index's folder, there is no text to quote. `words` cuts a phrase into the stored ones."""
        self._searcher, self._archives = textindex.searcher(folder), textindex.archives(folder, root) if root else []
        self._sources = root / SOURCES if root else None  # which may be deleted to save room
        self._words = words or _words

    def containing(self, name: str, hint: str, most: int) -> dict[int, float]:
        """The pages with the name as a phrase, best first, and their scores."""
        named = self._phrase(self._words(name))
        if named is None:
            return {}
        hits, _ = self._best(Query.boolean_query([(Occur.Must, named), *self._hinted(hint)]), most)
        return {hit.key: hit.score for hit in hits}

    def fitting(self, hint: str, keys: Sequence[int]) -> dict[int, float]:
        """Those of the pages that hold a word of the hint, best first, and their scores."""
        hinted = self._hinted(hint)
        if not hinted or not keys:
            return {}
        among = Query.const_score_query(Query.term_set_query(SCHEMA, "key", keys), 0.0)
        query = Query.boolean_query([(Occur.Must, among), (Occur.Must, Query.boolean_query(hinted))])
        return {hit.key: hit.score for hit in self._best(query, len(keys))[0]}

    def count(self, phrase: str) -> int:
        """The pages whose text holds it."""
        counts = self._counts("text", words := self._words(phrase))
        if len(counts) < 2:
            return sum(counts)
        result: Any = self._searcher.search(_in_field("text", words), 1)
        return int(result.count)

    def usages(self, phrases: Sequence[str], name: str) -> list[Usage]:
        """The phrases that pages hold. Passages from pages that also hold the name come first."""
        nearby = self._phrase(self._words(name))
        beside = [(Occur.Should, Query.const_score_query(nearby, _NEARBY_WEIGHT))] if nearby else []
        pages: dict[int, archive.PageText | None] = {}
        usages = []
        for phrase in dict.fromkeys(phrases):
            if (wanted := self._phrase(self._words(phrase), title_weight=0.0)) is None:
                continue
            hits, documents = self._best(Query.boolean_query([(Occur.Must, wanted), *beside]), _PAGES_TRIED)
            quoted: dict[Passage, bool] = {}
            for hit in hits:
                if hit.key not in pages:
                    pages[hit.key] = self._page(hit)
                page, held = pages[hit.key], name if hit.score >= _NEARBY_WEIGHT else ""
                if page and (found := sentence_with(phrase, f"{page.text}\n{page.title}", held)):
                    quoted[Passage(found.text, page.url)] = found.has_name
                # An encyclopedia links the names that it has, so more of its sentences would tell nothing.
                if len(quoted) == PASSAGES or (quoted and page and url_title(page.url)):
                    break
            if documents:
                usages.append(Usage(phrase, documents, tuple(sorted(quoted, key=lambda passage: not quoted[passage]))))
        return usages

    def _page(self, hit: _Hit) -> archive.PageText | None:
        number, place = (self._values(field, [hit.address])[0] for field in ("archive", "place"))
        return archive.text_at(self._archives[number], place) if self._sources and self._sources.exists() else None

    def _phrase(self, words: list[str], title_weight: float = TITLE_WEIGHT) -> Query | None:
        """Scores BM25's share, from 0 to 1, for the phrase in the text, and more where it is in the title."""
        clauses = []
        if counts := self._counts("text", words):
            ceiling = _BM25_CEILING * sum(map(self._rarity, counts))
            clauses.append((Occur.Should, Query.boost_query(_in_field("text", words), 1 / ceiling)))
        if self._counts("title", words):
            clauses.append((Occur.Should, Query.const_score_query(_in_field("title", words), title_weight)))
        return Query.boolean_query(clauses) if clauses else None

    def _hinted(self, hint: str) -> list[tuple[Occur, Query]]:
        clauses = []
        for words in map(self._words, dict.fromkeys(hint.split())):
            if (query := self._phrase(words)) is not None:
                rarity = self._rarity(min(self._counts("text", words), default=0))
                clauses.append((Occur.Should, Query.boost_query(query, HINT_WEIGHT * rarity)))
        return clauses

    def _counts(self, field: str, words: list[str]) -> list[int]:
        """How many pages hold each word; nothing if one is in none."""
        counts = []
        for word in words:
            counts.append(self._searcher.doc_freq(field, word))
            if not counts[-1]:
                return []
        return counts

    def _rarity(self, pages: int) -> float:
        return math.log(1 + (self._searcher.num_docs - pages + 0.5) / (pages + 0.5))

    def _best(self, query: Query, most: int) -> tuple[list[_Hit], int]:
        """The best pages, and how many match. A page that was read twice counts once if it is among the first."""
        for limit in (8 * most, _MOST_TIES):
            result: Any = self._searcher.search(query, limit)
            found = result.hits
            keys = self._values("key", [address for _, address in found])
            # Rounded, as the order in which a score is added up depends on the segments.
            hits = [_Hit(round(score, 4), key, address) for (score, address), key in zip(found, keys, strict=True)]
            pages: dict[int, _Hit] = {}
            for hit in sorted(hits, key=lambda hit: (-hit.score, hit.key)):
                pages.setdefault(hit.key, hit)
            best = list(pages.values())[:most]
            if len(hits) == result.count or best[-1].score > hits[-1].score:
                break
        return best, result.count - len(hits) + len(pages)

    def _values(self, field: str, addresses: list[Any]) -> list[Any]:
        return self._searcher.fast_field_values(field, addresses) if addresses else []


def _words(phrase: str) -> list[str]:
    return searchable(phrase).split()[:_MOST_WORDS]


def _in_field(field: str, words: list[Any]) -> Query:
    return Query.phrase_query(SCHEMA, field, words) if words[1:] else Query.term_query(SCHEMA, field, words[0], "freq")
