"""The one way to align two names: each word of the first takes the likest free piece of the second."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from anchortrans.compare.likeness import Floats, likeness, likenesses
from anchortrans.text import loose_key
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.tokens import Span, is_unspaced

Renderings = Callable[[str], Sequence[str]]  # the ways in which the other language may write a word

_WORD = re.compile(rf"[^\s,{NAME_SEPARATORS}]+")
_PART = re.compile(rf"[^\s,，、/=＝()（）{NAME_SEPARATORS}‐–-]+")
_CHANCE = 0.55  # a lesser likeness links nothing
_IN_PLACE = 0.35  # what the same place in both names counts for
_BY_SOUND = 0.85  # of a piece that only sounds like a rendering
_LONGEST_PIECE, _LONGEST_WORD = 9, 24  # characters


class Link(NamedTuple):
    likeness: float
    start: int  # in the text
    end: int


@dataclass(frozen=True, slots=True)
class Alignment:
    words: Sequence[str]  # of the name
    text: str
    links: Sequence[Link | None]  # for each word

    def link_of(self, word: str) -> Link | None:
        return next((link for own, link in zip(self.words, self.links, strict=True) if own == word), None)

    def leftovers(self) -> list[str]:
        """The pieces of the text that no word accounts for."""
        rest = list(self.text)
        for link in filter(None, self.links):
            rest[link.start : link.end] = " " * (link.end - link.start)
        return _PART.findall("".join(rest))


def words(name: str) -> list[str]:
    return _WORD.findall(name)


def word_spans(name: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(name)]


def is_unparted(name: str) -> bool:
    """Such as 安倍晋三 and 김정은, where no gap shows the end of the family name."""
    return _is_syllabic(name) and len(words(name)) == 1 and 2 <= len(name) <= 5


def span_of(part: str, whole: str) -> range | None:
    """Which words of the whole name the part is. The last match counts, because surnames come last."""
    wanted, keys = ([loose_key(word) for word in words(name)] for name in (part, whole))
    starts = (start for start in range(len(keys) - len(wanted), -1, -1) if keys[start : start + len(wanted)] == wanted)
    return next((range(start, start + len(wanted)) for start in starts), None) if wanted else None


def is_at_an_end(part: str, whole: str) -> bool:
    """Whether the part is the first word of a longer name, or its last words.

    Two words that begin a longer name are someone else: Donald Trump is not Donald Trump Jr.
    """
    span, size = span_of(part, whole), len(words(whole))
    return span is not None and len(span) < size and (span.stop == size or span == range(1))


def align(name: str, text: str, renderings: Renderings | None = None) -> Alignment:
    """With `renderings`, a word may be translated, and may stand inside a word of the text. Else its sound counts."""
    gaps = _PART if renderings else _WORD
    ours, theirs = gaps.findall(name), [match.span() for match in gaps.finditer(text)]
    if not (ours and theirs):
        return Alignment(ours, text, [None] * len(ours))
    spans = [*theirs, *(_pieces(text, theirs, len(ours)) if renderings else ())]
    pieces = [text[start:end] for start, end in spans]
    if renderings:
        scores = _fits(tuple((word, *renderings(word)) for word in ours), pieces)
    else:
        scores = np.add(*likenesses(ours, pieces)[1:]) / 2
    starts, ends = np.array(spans).T
    ranks = scores + (ends - starts) / 1000  # of two pieces that fit alike, the longer
    if len(theirs) > 1:
        places = range(len(ours)) if len(ours) == len(theirs) else (0, -1)
        ranks[:, : len(theirs)][list(places), list(places)] += _IN_PLACE / (3 if renderings else 1)
    links: list[Link | None] = [None] * len(ours)
    while ranks.flat[best := int(ranks.argmax())] >= _CHANCE:
        word, piece = divmod(best, len(spans))
        links[word] = Link(float(scores[word, piece]), *spans[piece])
        ranks[word] = ranks[:, (starts < ends[piece]) & (ends > starts[piece])] = 0
    return Alignment(ours, text, links)


@lru_cache(maxsize=1 << 14)
def cut(part: str, whole: str, translation: str) -> str | None:
    """The words of a name's translation that stand for a part of it."""
    if (span := span_of(part, whole)) is None or len(words(translation)) < 2:
        return None
    links = align(whole, translation).links[span.start : span.stop]
    found = list(filter(None, links))
    return translation[min(one.start for one in found) : max(one.end for one in found)] if links[-1] else None


def _fits(writings: tuple[tuple[str, ...], ...], pieces: Sequence[str]) -> Floats:
    """Of each word, which comes with its renderings, to each piece."""
    texts, firsts, by_sound = _rows(writings)
    written, letters, consonants = likenesses(texts, pieces)
    fits: Floats = np.maximum.reduceat(np.maximum(written, (letters + consonants) * by_sound), firsts)
    return fits


@lru_cache(maxsize=1 << 8)
def _rows(writings: tuple[tuple[str, ...], ...]) -> tuple[list[str], list[int], Floats]:
    """A spelling may be written with other characters of its sound. A translation may not: 国家 is not 国际."""
    is_spelling = [[likeness(own[0], text) >= 0.5] for own in writings for text in own]
    firsts = list(accumulate(map(len, writings[:-1]), initial=0))
    return list(chain(*writings)), firsts, np.array(is_spelling, np.float32) * _BY_SOUND / 2


def _is_syllabic(word: str) -> bool:
    return is_unspaced(word) or "가" <= word[:1] <= "힣"


def _pieces(text: str, spans: Sequence[Span], wanted: int) -> list[Span]:
    """Runs of words, and parts of those words that may hold several: 东京大学, Abukir."""
    runs = [(first[0], last[1]) for at, first in enumerate(spans) for last in spans[at + 1 : at + 3]]
    runs += [(spans[0][0], spans[-1][1])] * (len(spans) > 3)
    for start, end in spans:
        end = min(end, start + _LONGEST_WORD)
        if _is_syllabic(text[start:end]):
            runs += [(at, to) for at in range(start, end) for to in range(at + 1, min(at + _LONGEST_PIECE, end) + 1)]
        elif wanted > len(spans):
            runs += [span for at in range(start + 3, end - 2) for span in ((start, at), (at, end))]
    return runs
