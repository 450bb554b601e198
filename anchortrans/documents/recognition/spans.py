"""What every recogniser takes and gives."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

import regex

from anchortrans.records import EntityType, Spot

_NOT_PROSE = regex.compile(
    r"""(?:\b[a-zA-Z][a-zA-Z+]{1,10}://|\bwww\.)[!-~]+  # URL
    | (?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+  # e-mail
    | (?<!\S)(?:[A-Za-z]:\\|~?\.{0,2}/)[\w./\\-]+  # path
    | (?<![\w&])[@\#][A-Za-z_][A-Za-z0-9_]*  # handle or hashtag
    | `[^`\n]{1,200}` | </?[a-zA-Z][^<>\n]{0,200}> | &\#?\w{1,8};  # code and markup
    | \b[A-Za-z0-9]+(?:_[A-Za-z0-9]+)+ | (?<![\w.])[A-Za-z][A-Za-z0-9.]*\(\)  # identifiers
    """,
    regex.VERBOSE,
)


class Span(NamedTuple):
    start: int
    end: int
    type: EntityType | None


class Known(NamedTuple):
    """What a source says of a text that is one of its names."""

    type: EntityType | None
    fame: int
    written: str = ""  # its nearest writing there, without a qualifier
    is_title: bool = False  # and no mere alias or link
    may_be_work: bool = False  # something of this name is no person, place or organisation


Gazetteer = Callable[[str], Known | None]
Spotter = Callable[[Sequence[str]], list[Spot]]  # of a sentence's words


class Sources(NamedTuple):
    """What is known of names. Where a text has no spaces, only what `spotter` finds is worth asking about."""

    gazetteer: Gazetteer
    spotter: Spotter = lambda words: []


class Recogniser(Protocol):
    def spans(self, sentences: Sequence[str]) -> list[list[Span]]:
        """The names of each sentence, from left to right. The sentences are those of one document."""


def masked(text: str) -> str:
    """The text at the same length, with URLs, code and markup blanked out."""
    return str(_NOT_PROSE.sub(lambda match: "…".ljust(len(match[0])), text))


def without_overlaps(best_first: Iterable[Span]) -> list[Span]:
    taken: set[int] = set()
    kept = []
    for span in best_first:
        if taken.isdisjoint(places := range(span.start, span.end)):
            taken.update(places)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)
