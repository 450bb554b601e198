"""The generic words at the ends of titles, such as County, 足球俱乐部 and Ilha, as training has learned them."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anchortrans.text.chinese import simplify_character
from anchortrans.text.keys import CharacterTable
from anchortrans.text.tokens import is_unspaced

ENDINGS = Path(__file__).parent / "data" / "endings.json"

_LONGEST = 6  # characters
_SIMPLIFIED = CharacterTable(simplify_character)


class Ending(NamedTuple):
    titles: int  # that have it
    dropped: float  # the chance that a mention with no word for it goes without it
    meanings: list[str]  # the English endings that it stands for


@cache
def endings_of(code: str) -> Mapping[str, Ending]:
    """By their form in `cuts`. Empty for a language that training has not seen."""
    return {ending: Ending(*facts) for ending, facts in _learned().get(code, {}).items()}


def cuts(title: str) -> Iterator[tuple[str, str]]:
    """Each piece at an end of a title, with the rest. In the piece, `~` stands for the rest: `~ county`."""
    own = title.split()
    for size in (size for size in (2, 1) if size < len(own)):
        yield _key("~ " + " ".join(own[-size:])), " ".join(own[:-size])
        yield _key(" ".join(own[:size]) + " ~"), " ".join(own[size:])
    if is_unspaced(title[-1:]) or "가" <= title[-1:] <= "힣":
        for size in range(min(_LONGEST, len(own[-1]) - 2), 0, -1):
            yield _key("~" + title[-size:]), title[:-size].rstrip("・·")


def _key(ending: str) -> str:
    return ending.lower().translate(_SIMPLIFIED)


@cache
def _learned() -> dict[str, dict[str, tuple[int, float, list[str]]]]:
    languages: dict[str, dict[str, tuple[int, float, list[str]]]] = json.loads(ENDINGS.read_bytes())["languages"]
    return languages
