"""What a backend offers. The first three protocols carry the method; the others are optional.

A backend that cannot answer raises `SourceError`. It returns an empty list only when the source really holds nothing.
Methods may be called from several threads at once, and the same question gets its answer in the same order.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from anchortrans.records import Anchor, Entity, Page, Passage, Query, Relation, Spot, Usage


class Traits(NamedTuple):
    """The attributes that a backend, or its class, may have. `docs/writing-a-backend.md` explains them."""

    name: str
    signature: str
    concurrency: int = 1
    paid_calls: int = 0
    storable: bool = True
    variables: Sequence[str] = ()


def traits_of(backend: object) -> Traits:
    name = str(getattr(backend, "name", type(backend).__name__))
    return Traits._make(getattr(backend, trait, default) for trait, default in Traits(name, name)._asdict().items())


@runtime_checkable
class Closable(Protocol):
    def close(self) -> None: ...


@runtime_checkable
class SearchBackend(Protocol):
    def search(self, query: Query) -> list[Page]:
        """Pages about the name, best first, in the target language where possible."""


@runtime_checkable
class AnchorBackend(Protocol):
    def anchors(self, pages: Sequence[Page], language: str) -> list[Anchor]:
        """The texts that point at each page, with `target` set to that page's `url` as given.

        Besides anchors, these are its title, its redirects and the words of its URL, where the backend knows them.
        Pages come best first: a backend whose requests are scarce reads only the first few.
        """


@runtime_checkable
class BridgeBackend(Protocol):
    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        """For each name, the entities that the source language calls so, best known first.

        A title's qualifier, letter case and accents do not count. An entity comes with its names in both languages
        and in English, and may have none in the target language.
        """


@runtime_checkable
class NamesakeBackend(Protocol):
    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        """The best-known entities, people first, that have this word in their title and a name in both languages."""


@runtime_checkable
class AnalogyBackend(Protocol):
    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        """The titles that are the phrase or have all its words, each with its translation. People's are left out."""


@runtime_checkable
class NeighbourBackend(Protocol):
    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        """As `bridges`, for a document's other names. Only a backend that keeps them on this machine offers it."""


@runtime_checkable
class OwnerBackend(Protocol):
    def owners(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        """As `bridges`, but only the entities that an editor has given the name, where those are quicker to find."""


@runtime_checkable
class SpottingBackend(Protocol):
    def spotted(self, words: Sequence[str], language: str) -> list[Spot]:
        """The runs of a sentence's words that `neighbours` knows. Only a backend on this machine offers it."""


@runtime_checkable
class RelatednessBackend(Protocol):
    def relatedness(self, pages: Sequence[str], others: Sequence[str]) -> list[tuple[Relation, ...]]:
        """For each URL, what links say of it and each of the others; or nothing."""


@runtime_checkable
class ExactBackend(Protocol):
    def exact(self, texts: Sequence[str], language: str) -> list[Anchor]:
        """The titles, redirects and anchors of the language that are one of these texts, whatever they point at."""


@runtime_checkable
class TextBackend(Protocol):
    def usages(self, phrases: Sequence[str], query: Query) -> list[Usage]:
        """The phrases that text in the target language holds. Passages that hold the query's name too come first."""


@runtime_checkable
class MemoryBackend(Protocol):
    def segments(self, query: Query) -> list[Passage]:
        """The segments of translation memories that hold the name, each with its translation."""

    def segment_counts(self, phrases: Sequence[str], query: Query) -> list[int]:
        """For each phrase, how many of all the translations hold it. The empty phrase counts them all."""


@runtime_checkable
class SpellingBackend(Protocol):
    def near(self, spellings: Sequence[str], language: str) -> list[Anchor]:
        """Anchors, titles and redirects at or near these spellings (likeliest first), nearest first."""


@runtime_checkable
class GlossBackend(Protocol):
    def glosses(self, query: Query) -> list[Anchor]:
        """What authors wrote beside the name: the kinds `gloss`, `aside` and `crosslink`."""


@runtime_checkable
class PageGlossBackend(Protocol):
    def glosses_in(self, pages: Sequence[Page], query: Query) -> list[Anchor]:
        """The same as `glosses`, for a backend that reads them from the query's search results."""


@runtime_checkable
class PairBackend(Protocol):
    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        """Distinct (local text, foreign name) pairs of the corpus's exact glosses, to learn a name model from."""


@runtime_checkable
class SitelinkBackend(Protocol):
    def sitelinks(self, query: Query) -> list[Anchor]:
        """Editors' own answers, the kinds `sitelink` and `label`. Each sense of the name has its own `target`."""
