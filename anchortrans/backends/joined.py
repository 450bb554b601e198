"""Several backends behind one object that has every method of `protocols`."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Self, TypeVar

from anchortrans.backends.protocols import AnchorBackend, SearchBackend
from anchortrans.backends.registry import name_of
from anchortrans.records import Anchor, Page, Query

if TYPE_CHECKING:
    from anchortrans.backends.source import Source

T = TypeVar("T")
log = logging.getLogger(__name__)


class Backends:
    """What `Source.open` returns. A question that no backend can take gets an empty answer."""

    def __init__(
        self,
        searchers: Sequence[SearchBackend],
        linkers: Sequence[AnchorBackend],
        source: "Source",
        resources: ExitStack,
    ) -> None:
        self.resources = resources
        self._searchers, self._linkers, self._budget = searchers, linkers, source.budget
        self.members: list[Any] = list({id(backend): backend for backend in (*searchers, *linkers)}.values())
        self.concurrency: int = source.concurrency or max(getattr(b, "concurrency", 1) for b in self.members)
        self.is_local = not (source.search or source.anchors or source.record) and bool(source.index or source.sample)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.resources.close()

    @property
    def signature(self) -> str:
        search, anchors = (
            "+".join(getattr(backend, "signature", name_of(backend)) for backend in role)
            for role in (self._searchers, self._linkers)
        )
        return search if search == anchors else f"{search}>{anchors}"

    def paid_calls(self, names: int) -> int:
        """The most paid calls that so many names can take."""
        return min(self._budget, names * sum(getattr(backend, "paid_calls", 0) for backend in self.members))

    def search(self, query: Query) -> list[Page]:
        return _interleaved([backend.search(query) for backend in self._searchers])

    def anchors(self, pages: Sequence[Page], language: str) -> list[Anchor]:
        return _merged([backend.anchors(pages, language) for backend in self._linkers]) if pages else []

    def near(self, spellings: Sequence[str], language: str) -> list[Anchor]:
        return _merged([backend.near(spellings, language) for backend in self._offering("near")]) if spellings else []

    def glosses(self, query: Query) -> list[Anchor]:
        return _merged([backend.glosses(query) for backend in self._offering("glosses")])

    def sitelinks(self, query: Query) -> list[Anchor]:
        return _merged([backend.sitelinks(query) for backend in self._offering("sitelinks")])

    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        pairs = (pair for backend in self._offering("gloss_pairs") for pair in backend.gloss_pairs(language))
        return list(dict.fromkeys(pairs))

    def _offering(self, method: str) -> list[Any]:
        return [backend for backend in self.members if hasattr(backend, method)]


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
