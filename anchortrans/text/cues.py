"""The word beside a name that says what it is a name of: the novel Emma. `data/cues.toml` has the words."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from anchortrans.records import EntityType, parse_type
from anchortrans.text.languages import knowledge

ANY_KIND = ("work", "product")  # these tell no two works or products apart

_REACH = 80  # characters before a name that are read
_QUOTES = "\"'“”‘’„«»*_"


class Cue(NamedTuple):
    kind: str  # film, book, band, ...
    follows: bool = False  # the name

    @property
    def type(self) -> EntityType | None:
        return parse_type(next(type for type, kinds in knowledge("cues")["types"].items() if self.kind in kinds))


def cue_at(text: str, start: int, end: int, code: str) -> Cue | None:
    """That of the name at this place in a sentence."""
    if code not in knowledge("cues"):
        return None
    before, after, determined = _patterns(code)
    near = text[max(0, start - _REACH) : start]
    if found := before.search(near):
        return Cue(cue_words(code)[found[1]])
    found = after.match(text, end) if knowledge("cues")[code].get("after") else None
    return Cue(cue_words(code)[found[1]], True) if found and determined.search(near) else None


def kind_in(qualifier: str, code: str) -> str:
    """What a title's qualifier says that it is: `film`, of `1931 Spanish film`. Empty where it does not say."""
    found = _ending(code).search(qualifier) if code in knowledge("cues") else None
    return cue_words(code)[found[1]] if found else ""


@cache
def cue_words(code: str) -> dict[str, str]:
    """Each with its kind."""
    return {word: kind for kind, listed in knowledge("cues")[code]["words"].items() for word in listed}


@cache
def _patterns(code: str) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    words = _any_of(cue_words(code))
    # A possessive or an elided article is written against its neighbour.
    own = (
        re.escape(one).replace("'", "['’]") + " ?" if "'" in one else rf"\b{one} "
        for one in knowledge("cues")[code]["determiners"]
    )
    determiner = f"(?i:{'|'.join(own)})"
    return (
        re.compile(rf"{determiner}(?:[\w-]+ ){{0,3}}?({words})(?:,|:| called| titled| entitled)? [{_QUOTES}]*$"),
        re.compile(rf"[{_QUOTES}]* ({words})\b"),
        re.compile(rf"{determiner}[{_QUOTES}]*$"),
    )


@cache
def _ending(code: str) -> re.Pattern[str]:
    return re.compile(rf"\b({_any_of(cue_words(code))})$")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
