"""How linked titles order their words and join them."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, pairwise, product

from anchortrans.analogy.linking import UNIT, Linked
from anchortrans.analogy.wording import Wording
from anchortrans.text.common_words import is_common_word

EDGE = "|"  # stands before a title and after it

_LONGEST_GLUE = 4  # characters


class Habits:
    def __init__(self, name: Wording, titles: Sequence[Linked]) -> None:
        self._name = name
        self._orders, self._pairs = Counter[tuple[str, str, str, bool]](), Counter[tuple[str, str]]()
        self._glues = defaultdict[tuple[str, ...], Counter[str]](Counter)
        self._neighbours = Counter(chain.from_iterable(_neighbours(one.title.translation) for one in titles))
        for title in titles:
            self._count(title)
        self.before, self.glue, self.fit = cache(self._before), cache(self._glue), cache(self._fit)

    def _count(self, title: Linked) -> None:
        keys, text = title.wording.keys, title.title.translation
        placed = [(at, link) for at, link in enumerate(title.links) if link]
        for (a, first), (b, second) in combinations(placed, 2):
            if first != second:
                relation, is_turned = _relation(title.wording, a, b), second < first
                for left, right in (("", ""), (keys[a], ""), ("", keys[b])):
                    self._orders[left, relation, right, is_turned] += 1
                self._pairs[(keys[b], keys[a]) if is_turned else (keys[a], keys[b])] += 1
        for (a, first), (b, second) in pairwise(sorted(placed, key=lambda one: one[1]) if all(title.links) else ()):
            if first != second and len(glue := text[first[1] : second[0]]) <= _LONGEST_GLUE:
                kinds = _kind(text[first[1] - 1]), _kind(text[second[0]])
                self._glues[kinds][glue] += 1
                self._glues[*kinds, _joiner(title.wording, a, b)][glue] += 1

    def _before(self, a: int, b: int) -> float:
        """The chance that the name's word `a` is translated before its word `b`."""
        if b < a:
            return 1 - self._before(b, a)
        keys, relation = self._name.keys, _relation(self._name, a, b)

        def share(left: str, right: str, prior: float) -> float:
            kept, turned = (self._orders[left, relation, right, is_turned] for is_turned in (False, True))
            return (kept + 3 * prior) / (kept + turned + 3)

        usual = share("", "", 0.6)
        odds = _odds(share(keys[a], "", usual)) * _odds(share("", keys[b], usual)) / _odds(usual)
        kept, turned = self._pairs[keys[a], keys[b]], self._pairs[keys[b], keys[a]]
        return min(max((kept + 2 * odds / (1 + odds)) / (kept + turned + 2), 0.02), 0.98)

    def _glue(self, a: int, b: int, last: str, first: str) -> str:
        """What stands between the renderings of two words, one of which ends in `last` and the other starts so."""
        kinds = _kind(last), _kind(first)
        usual = self._glues[*kinds, _joiner(self._name, a, b)] or self._glues[kinds]
        return usual.most_common(1)[0][0] if usual.total() > 2 else " " * (kinds == ("word", "word"))

    def _fit(self, left: str, right: str) -> float:
        """How much more often than by chance two units, or their endings, follow each other. So words come to agree."""
        counts, ratio = self._neighbours, 1.0
        for one, other in dict.fromkeys(
            [(_ending(left), right), (left, _ending(right)), (_ending(left), _ending(right))]
        ):
            expected = counts[one, ""] * counts["", other] / (counts["", ""] or 1)
            ratio *= min((counts[one, other] + 1) / (expected + 1), 3.0)
        return math.sqrt(ratio)


@lru_cache(maxsize=1 << 13)
def units(text: str) -> Sequence[str]:
    return [unit[0] for unit in UNIT.finditer(text.lower())] or [EDGE]


@lru_cache(maxsize=1 << 10)
def _neighbours(text: str) -> Sequence[tuple[str, str]]:
    """Each unit also stands as its ending, and as the empty text for any unit."""
    forms = ({unit, _ending(unit), ""} for unit in (EDGE, *units(text), EDGE))
    return [pair for left, right in pairwise(forms) for pair in product(left, right)]


def _joiner(wording: Wording, a: int, b: int) -> str:
    return next(filter(None, wording.joiners[min(a, b) + 1 : max(a, b) + 1]), "")


def _relation(wording: Wording, a: int, b: int) -> str:
    """The Bank of India is turned where the Bank of Commerce may not be."""
    return f"{_joiner(wording, a, b)} {is_common_word(wording.written[b])}"


@cache
def _kind(letter: str) -> str:
    return "kana" if "ァ" <= letter <= "ー" else "sign" if (unit := UNIT.match(letter)) and unit[1] else "word"


def _ending(word: str) -> str:
    return f"-{word[-2:]}" if len(word) > 2 else word


def _odds(chance: float) -> float:
    return chance / (1 - chance)
