"""Several backends behind one object that has every method of `protocols`."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from itertools import zip_longest
from typing import Self, TypeVar

from anchortrans.backends.near_search import SpellingSearch
from anchortrans.backends.protocols import (
    AnalogyBackend,
    AnchorBackend,
    BridgeBackend,
    ExactBackend,
    GlossBackend,
    MemoryBackend,
    NamesakeBackend,
    NeighbourBackend,
    OwnerBackend,
    PageGlossBackend,
    PairBackend,
    RelatednessBackend,
    SearchBackend,
    SitelinkBackend,
    SpellingBackend,
    SpottingBackend,
    TextBackend,
    traits_of,
)
from anchortrans.backends.snippets import Snippets
from anchortrans.net.settings import ServiceSettings
from anchortrans.records import Anchor, Entity, Page, Passage, Query, Relation, Spot, Usage
from anchortrans.text.urls import url_key

T = TypeVar("T")
log = logging.getLogger(__name__)


class Backends:
    """What `Source.open` returns. A question that no backend can take gets an empty answer."""

    def __init__(
        self,
        searchers: Sequence[SearchBackend],
        linkers: Sequence[AnchorBackend],
        source: ServiceSettings,
        resources: ExitStack,
        is_local: bool = False,
        others: Sequence[object] = (),
        bridges: bool = True,
    ) -> None:
        """`others` neither search nor have anchors. Without `bridges`, no backend is asked as one."""
        self._searchers, self._linkers, self._resources, self._budget = searchers, linkers, resources, source.budget
        members: list[object] = list({id(one): one for one in (*searchers, *linkers, *others)}.values())
        traits = list(map(traits_of, members))
        self.is_local, self.has_pages = is_local, bool(searchers)
        self.concurrency: int = source.concurrency or max([1, *(one.concurrency for one in traits)])
        self.paid_calls_per_name = sum(one.paid_calls for one in traits)
        self.unstorable = [one.name for one in traits if not one.storable]
        search, anchors = (
            "+".join(traits_of(one).signature for one in (*role, *others)) for role in (searchers, linkers)
        )
        self.signature = search if search == anchors else f"{search}>{anchors}"
        # A search backend that offers nothing more still finds spellings, and its snippets hold glosses.
        members += [SpellingSearch(one) for one in searchers if not isinstance(one, SpellingBackend)]
        if not all(isinstance(one, GlossBackend | PageGlossBackend) for one in searchers):
            members.append(Snippets())
        bridging = members if bridges else []
        self._bridges = [one for one in bridging if isinstance(one, BridgeBackend)]
        self._owners = [one.owners if isinstance(one, OwnerBackend) else one.bridges for one in self._bridges]
        self._namesakes = [one for one in bridging if isinstance(one, NamesakeBackend)]
        self._neighbours = [one for one in bridging if isinstance(one, NeighbourBackend)]
        self._spotters = [one for one in bridging if isinstance(one, SpottingBackend)]
        self._analogies = [one for one in bridging if isinstance(one, AnalogyBackend)]
        self._relatedness = [one for one in bridging if isinstance(one, RelatednessBackend)]
        self._sitelinks = [one for one in bridging if isinstance(one, SitelinkBackend)]
        self._spellings = [one for one in members if isinstance(one, SpellingBackend)]
        self._glosses = [one for one in members if isinstance(one, GlossBackend)]
        self._page_glosses = [one for one in members if isinstance(one, PageGlossBackend)]
        self._exact = [one for one in members if isinstance(one, ExactBackend)]
        self._texts = [one for one in members if isinstance(one, TextBackend)]
        self._memories = [one for one in members if isinstance(one, MemoryBackend)]
        self._pairs = [one for one in members if isinstance(one, PairBackend)]
        # Reading glosses from the results must not cost a second search.
        self._results = lru_cache(2 * self.concurrency if self._page_glosses else 0)(self._search)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def paid_calls(self, names: int) -> int:
        """The most paid calls that so many names can take, retries aside. Warns if the budget may not last."""
        calls = names * self.paid_calls_per_name
        if calls > self._budget:
            log.warning("These names may need %d paid calls, and --budget allows %d.", calls, self._budget)
        return min(calls, self._budget)

    def search(self, query: Query) -> list[Page]:
        return list(self._results(query))

    def anchors(self, pages: Sequence[Page], language: str) -> list[Anchor]:
        return _merged([backend.anchors(pages, language) for backend in self._linkers]) if pages else []

    def near(self, spellings: Sequence[str], language: str) -> list[Anchor]:
        return _merged([backend.near(spellings, language) for backend in self._spellings]) if spellings else []

    def glosses(self, query: Query) -> list[Anchor]:
        answers = [backend.glosses(query) for backend in self._glosses]
        answers += [backend.glosses_in(self._results(query), query) for backend in self._page_glosses]
        return _merged(answers)

    def sitelinks(self, query: Query) -> list[Anchor]:
        return _merged([backend.sitelinks(query) for backend in self._sitelinks])

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return _by_name([backend.bridges(names, source_language, target_language) for backend in self._bridges], names)

    def owners(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return _by_name([ask(names, source_language, target_language) for ask in self._owners], names)

    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return _by_name([one.neighbours(names, source_language, target_language) for one in self._neighbours], names)

    def spotted(self, words: Sequence[str], language: str) -> list[Spot]:
        return [spot for backend in self._spotters for spot in backend.spotted(words, language)]

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        return [
            title for one in self._analogies for title in one.aligned_titles(phrase, source_language, target_language)
        ]

    def relatedness(self, pages: Sequence[str], others: Sequence[str]) -> list[tuple[Relation, ...]]:
        answers = filter(None, (backend.relatedness(pages, others) for backend in self._relatedness))
        return [
            tuple(max(own, key=lambda one: one.relatedness) for own in zip(*rows, strict=True))
            for rows in zip(*answers, strict=True)
        ]

    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        return _interleaved(backend.namesakes(word, source_language, target_language) for backend in self._namesakes)

    def exact(self, texts: Sequence[str], language: str) -> list[Anchor]:
        return _merged([backend.exact(texts, language) for backend in self._exact]) if texts else []

    def usages(self, phrases: Sequence[str], query: Query) -> list[Usage]:
        """Two sources may hold the same text, so the one with more documents stands."""
        found = [usage for backend in self._texts for usage in backend.usages(phrases, query)]
        return list({usage.phrase: usage for usage in sorted(found, key=lambda one: one.documents)}.values())

    def segments(self, query: Query) -> list[Passage]:
        return [segment for backend in self._memories for segment in backend.segments(query)]

    def segment_counts(self, phrases: Sequence[str], query: Query) -> list[int]:
        answers = [backend.segment_counts(phrases, query) for backend in self._memories]
        return [sum(answer[place] for answer in answers) for place in range(len(phrases))]

    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        pairs = (pair for backend in self._pairs for pair in backend.gloss_pairs(language))
        return list(dict.fromkeys(pairs))

    def _search(self, query: Query) -> list[Page]:
        pages: dict[str, Page] = {}
        for page in _interleaved([backend.search(query) for backend in self._searchers]):
            pages.setdefault(url_key(page.url), page)
        return list(pages.values())


def _by_name(answers: Sequence[list[list[Entity]]], names: Sequence[str]) -> list[list[Entity]]:
    return [[entity for answer in answers for entity in answer[place]] for place in range(len(names))]


def _interleaved(answers: Iterable[Sequence[T]]) -> list[T]:
    return [item for rank in zip_longest(*answers) for item in rank if item is not None]


def _merged(answers: Sequence[list[Anchor]]) -> list[Anchor]:
    """Two sources may have seen the same links, so the larger count stands and counts are never added."""
    if len(answers) == 1:
        return answers[0]
    best: dict[tuple[str, str, str], Anchor] = {}
    for anchor in _interleaved(answers):
        key = anchor.kind, anchor.text, anchor.target
        best[key] = max(best.get(key, anchor), anchor, key=lambda seen: (seen.sites, seen.pages, seen.count))
    return list(best.values())
