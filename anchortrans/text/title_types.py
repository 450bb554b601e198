"""The type of an entity by its titles alone, for the sources that state none."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from anchortrans.records import EntityType, Name
from anchortrans.text.keys import NAME_SEPARATORS, strip_qualifier
from anchortrans.text.languages import code_of

TITLE_TYPES = Path(__file__).parent / "data" / "title-types.json"
TYPES: tuple[EntityType, ...] = ("PER", "LOC", "ORG")

_SURE, _SURE_OF_ONE = 0.45, 0.6  # a lone title is often an ordinary word
_LATIN = ("de", "es", "fr", "it", "nl", "pt", "sv")
_OTHERS = ("ja", "ko", "ru", "zh")
_MARK = re.compile(rf"[{NAME_SEPARATORS}, ]")


def type_of(titles: Mapping[str, str]) -> EntityType | None:
    """`titles` are by language code. None for what is no person, place or organisation, and where in doubt."""
    weights = _weights()
    rows = filter(None, map(weights.get, signs_of(titles)))
    odds = [math.exp(sum(column)) for column in zip(*rows, strict=True)]
    best, least = max(odds, default=0.0), _SURE if len(titles) > 1 else _SURE_OF_ONE
    return TYPES[odds.index(best)] if best >= least * (1 + sum(odds)) else None


def type_by_names(names: Sequence[Name]) -> EntityType | None:
    """By the first title in each language. There must be one."""
    return type_of({code_of(name.language): name.text for name in reversed(names) if name.kind == "title"})


def signs_of(titles: Mapping[str, str]) -> Iterator[str]:
    """The words and shape of the main title, the ends of some others, and how far other languages keep it."""
    code = "en" if "en" in titles else next((one for one in _LATIN if one in titles), min(titles))
    bare = strip_qualifier(titles[code])
    head, comma, _ = bare.partition(", ")
    words = head.split() or [head]
    shape = "".join(
        "X" if word.isupper() else "A" if word[0:1].isupper() else "a" if word.islower() else "0" for word in words[:5]
    )
    alone = len(words) == 1
    yield from (
        "",
        f"shape {shape}{comma}{':' in bare} {code == 'en'}",
        f"first {words[0]} {alone}",
        f"last {words[-1]} {alone}",
    )
    yield from (f"end {words[-1][-size:]} {alone}" for size in (2, 4))
    yield from (f"inner {word}" for word in words[1:-1])
    yield from (f"qualifier {word}" for word in titles[code][len(head) :].strip(" ,()").split()[-2:])
    latin = [strip_qualifier(titles[one]).partition(", ")[0] for one in _LATIN if one in titles and one != code]
    if latin:
        yield f"kept {round(2 * latin.count(head) / len(latin))} {min(len(latin), 3)} {shape[:3]}"
    for one in (one for one in (*_LATIN, *_OTHERS) if one in titles):
        text = strip_qualifier(titles[one])
        if text != titles[one]:
            yield f"qualifier {titles[one][len(text) :].strip(' ()（）').partition(' ')[0]}"
        if one in _OTHERS:
            yield from (f"{one} marks {''.join(_MARK.findall(text)[:3])} {shape[:3]}", f"{one} end {text[-1:]}")
            yield from [f"{one} start {text[:1]} {len(text)}"] * (len(text) <= 4)


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(TITLE_TYPES.read_bytes())["weights"]
    return weights
