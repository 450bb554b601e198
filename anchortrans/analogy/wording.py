"""A name as its content words, and the small words that join them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from anchortrans.text import loose_key

MOST_WORDS = 8
LONGEST_PHRASE = 4

_WORD = re.compile(r"[^\s,:/()–—]+")
_ARTICLE = "the"


class Wording(NamedTuple):
    written: tuple[str, ...]
    keys: tuple[str, ...]
    joiners: tuple[str, ...]  # what stands before each word: of, and, for, or nothing


@lru_cache(maxsize=1 << 15)
def wording_of(name: str) -> Wording:
    rows, joiner = [], ""
    for word in _WORD.findall(name):
        if word.lower() == _ARTICLE or not (key := loose_key(word)):
            continue
        if word == "&" or (word.islower() and len(word) <= 3):
            joiner = joiner or word.replace("&", "and")
        else:
            rows.append((word, _singular(key), joiner))
            joiner = ""
    return Wording(*(tuple(row[field] for row in rows) for field in range(3)))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 4 else word


def spans_of(wording: Wording) -> Iterator[range]:
    size = len(wording.keys)
    return (range(at, end) for at in range(size) for end in range(at + 1, min(at + LONGEST_PHRASE, size) + 1))


def phrases_to_ask(name: str) -> list[str]:
    """Its words, its runs of words, and its pairs of words. Nothing for a name that is too short or long to compose."""
    wording = wording_of(name)
    if not 2 <= len(wording.keys) <= MOST_WORDS:
        return []
    runs = (
        " ".join(
            filter(None, (word for at in span for word in (wording.joiners[at] * (at > span[0]), wording.written[at])))
        )
        for span in spans_of(wording)
    )
    pairs = (
        f"{wording.written[a]} {wording.written[b]}" for a, b in combinations(range(len(wording.keys)), 2) if b > a + 1
    )
    return list(dict.fromkeys([*runs, *map(_singular, wording.written), *pairs]))
