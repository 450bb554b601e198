"""Which piece of each translation stands for each word, by competitive linking (Melamed) over many titles."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import regex

from anchortrans.analogy.wording import Wording, wording_of
from anchortrans.records import Passage
from anchortrans.text.tokens import Span

_SIGNS = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNIT = regex.compile(rf"(?V1)([[{_SIGNS}]&&\p{{L}}]\p{{M}}*)|[[\w'’]--[{_SIGNS}]]+")  # a sign, or a word
STEM = 5  # letters

_KANA = regex.compile(r"[\p{Katakana}ー]{2}")
_ANY_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]")
_SCRAP = regex.compile(r"^[\p{Hiragana}ーンッァィゥェォャュョ]|[のッ]$")  # no word starts or ends so
_SIGNS_A_PIECE, _WORDS_A_PIECE = 12, 2
_UNREAD = 400  # titles that are taken to have none of the words, as those read were chosen for having them
_LEAST = 0.12  # correlation
_COMPARABLE = 0.3  # beside another correlation


class Linked(NamedTuple):
    """A title and its translation."""

    title: Passage
    wording: Wording
    links: Sequence[Span | None]  # for each word
    strengths: Sequence[float]


# A piece's worth, then its start and end, and those places as bits. Plain tuples, as a name reads thousands.
_Piece = tuple[float, tuple[int, int, int]]
_Choice = tuple[float, int, int, int, int]  # the correlation of a word and a piece, the word, and the piece's place


def linked(titles: Sequence[Passage]) -> list[Linked]:
    wordings, pieces = [wording_of(one.text) for one in titles], [_pieces(one.translation) for one in titles]
    counts, holders = Counter(chain.from_iterable(pieces)), defaultdict[str, list[int]](list)
    for number, wording in enumerate(wordings):
        for key in set(wording.keys):
            holders[key].append(number)
    total = len(titles) + _UNREAD

    def correlations(own: list[int]) -> dict[str, float]:
        """Phi coefficients. The title in hand is little evidence for itself."""
        together, size = Counter(chain.from_iterable(pieces[number] for number in own)), len(own)
        return {
            key: ((count - 0.7) * total - size * counts[key])
            / math.sqrt(size * counts[key] * (total - size) * (total - counts[key]))
            for key, count in together.items()
            if count > 1
        }

    scores = {key: correlations(own) for key, own in holders.items() if len(own) > 1}
    found = []
    for title, wording, own in zip(titles, wordings, pieces, strict=True):
        choices = [
            (score, word, *own[piece][1])
            for word, key in enumerate(wording.keys)
            for piece in scores.get(key, {}).keys() & own.keys()
            if (score := scores[key][piece] * own[piece][0]) > _LEAST
        ]
        found.append(
            Linked(title, wording, *_links(sorted(choices, reverse=True), len(wording.keys), title.translation))
        )
    return found


def _links(choices: Sequence[_Choice], size: int, text: str) -> tuple[list[Span | None], list[float]]:
    if size == 1:
        return [(0, len(text))], [1.0]
    links: list[Span | None] = [None] * size
    strengths, best, taken = [0.0] * size, dict[int, float](), 0
    for score, word, start, end, bits in choices:
        if links[word] is None:
            # The words of a set phrase share one piece: United States, 美国.
            owners = (at for at in (word - 1, word + 1) if 0 <= at < size and links[at] == (start, end))
            may_share = score >= 0.9 * best.setdefault(word, score)
            if not taken & bits or (may_share and any(score > _COMPARABLE * strengths[at] for at in owners)):
                links[word], strengths[word], taken = (start, end), score, taken | bits
    # The piece that recurs most is often the common part of several words: 中 of 中国 and 中华.
    for score, word, start, end, bits in choices:
        link = links[word]
        if link and bits & ~taken and score > _COMPARABLE * strengths[word] and taken & bits == _bits(*link):
            links, taken = [(start, end) if one == link else one for one in links], taken | bits
    if links.count(None) == 1 and (gap := _only_gap(text, taken)):
        word = links.index(None)
        links[word], strengths[word] = gap, _LEAST
    return links, strengths


def _bits(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


def _only_gap(text: str, taken: int) -> Span | None:
    free = [unit.span() for unit in UNIT.finditer(text) if not taken >> unit.start() & 1]
    return (free[0][0], free[-1][1]) if free and not taken & _bits(free[0][0], free[-1][1]) else None


@lru_cache(maxsize=1 << 10)
def _pieces(text: str) -> dict[str, _Piece]:
    """By key. Words count by their stems, as they may be inflected."""
    units, found = list(UNIT.finditer(text)), dict[str, _Piece]()
    in_word = {match.start() + 1 for match in _KANA.finditer(text, overlapped=True)}
    has_kana = _ANY_KANA.search(text)
    for at, first in enumerate(units):
        key, start, end = "", first.start(), first.start()
        for size, unit in enumerate(units[at : at + (_SIGNS_A_PIECE if first[1] else _WORDS_A_PIECE)], 1):
            if bool(unit[1]) != bool(first[1]) or (unit[1] and unit.start() != end):
                break
            key, end = key + (unit[1] or f"{unit[0][:STEM].lower()} "), unit.end()
            # A lone sign, or a piece cut out of a word in kana, is seldom a word itself.
            worth = 1 - 0.4 / size if unit[1] else 1 - 0.5 * (len(key) < 4)
            cuts = ((start in in_word) + (end in in_word)) * (2 if size < 3 else 1)
            if not (has_kana and _SCRAP.search(key)):
                found.setdefault(key, (worth * 0.6**cuts, (start, end, _bits(start, end))))
    return found
