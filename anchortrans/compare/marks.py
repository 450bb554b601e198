"""The small marks that tell relatives and numbered namesakes apart: initials, Jr., Sr. and numerals."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from anchortrans.text.keys import NAME_SEPARATORS, loose_key, strip_qualifier

_WORD = re.compile(rf"[^\s.,=＝{NAME_SEPARATORS}-]+")
_ROMAN = re.compile(r"(?<![^\W\u2e80-\ud7ff])(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?![^\W\u2e80-\ud7ff]|['’-])")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_HAN_UNITS = "一二三四五六七八九"
_NUMBER = re.compile(rf"\d{{1,9}}|[{_HAN_UNITS}]?十[{_HAN_UNITS}]?|[{_HAN_UNITS}]")


class Marks(NamedTuple):
    generation: str  # junior, senior or nothing
    ranks: frozenset[int]  # the numbers that any name of the entity must have: Henry VIII, Apollo 11
    numbers: frozenset[int]  # those, and whatever else can be read as a number
    initials: str
    middles: tuple[str, ...]  # the words between the first and the last


def disagree(name: str, other: str) -> bool:
    """Whether `other` lacks or contradicts a mark of `name`, and so names somebody else. They may be in two languages.

    A name with no marks disagrees with nothing: "Elizabeth" may be Elizabeth II, but "Elizabeth II" is not Elizabeth.
    An initial may be left out or spelled out, but not changed.
    """
    ours = marks_of(name)
    if not (ours.generation or ours.ranks or ours.initials):
        return False
    theirs = marks_of(other)
    if ours.generation and ours.generation != theirs.generation:
        return True
    if ours.ranks - theirs.numbers:
        return True
    return _initials_differ(ours, theirs)


def own_bracket(name: str) -> str:
    """A closing bracket that is part of the name: Frankfurt (Oder), but neither Georgia (country) nor an acronym."""
    inside = name.removeprefix(strip_qualifier(name)).strip(" ()（）")
    return inside if inside.istitle() and not inside.isupper() else ""


def _initials_differ(ours: Marks, theirs: Marks) -> bool:
    if not ours.initials:
        return False
    if theirs.initials and len(ours.middles) != len(theirs.middles):
        return ours.initials != theirs.initials
    if not theirs.middles or not any(map(_is_initial, ours.middles)):
        return bool(theirs.initials) and ours.initials != theirs.initials
    letters = "".join(loose_key(word)[:1] for word in theirs.middles).upper()
    own = "".join(loose_key(word)[:1] for word in ours.middles).upper()
    if letters.isascii() and own.isascii():
        return letters not in (own, ours.initials)
    return len(letters) != len(own) or not set(theirs.initials) <= set(ours.initials + own)


def _is_initial(word: str) -> bool:
    return len(word) == 1 and "A" <= word <= "Z"


@cache
def _knowledge() -> dict[str, Any]:
    data = tomllib.loads(Path(__file__).with_name("marks.toml").read_text(encoding="utf-8"))
    data["generations"] = {loose_key(word): kind for kind, words in data["generations"].items() for word in words}
    data["ordinals"] = [tuple(map(loose_key, stems)) for stems in data["numbers"]["ordinals"]]
    return data


@lru_cache(maxsize=1 << 16)
def marks_of(text: str) -> Marks:
    text, known = unicodedata.normalize("NFKC", strip_qualifier(text)), _knowledge()
    ranks, numbers = _numbers(text)
    words = [word for word in _WORD.findall(_ROMAN.sub(_unless_numeral, text)) if not word.isdigit()]
    keys = list(map(loose_key, words))
    numbers |= {n for key in keys for n, stems in enumerate(known["ordinals"], 1) if key.startswith(stems)}
    generation = next((known["generations"][key] for key in keys[1:] if key in known["generations"]), "")
    if not generation and any(separator in text for separator in NAME_SEPARATORS):
        generation = known["prefixes"].get(text[0], "")
    words = [word for word, key in zip(words, keys, strict=True) if key not in known["generations"]]
    middles = tuple(word for word in words[1:-1] if not word.islower())
    initials = "".join(filter(_is_initial, words))
    # An abbreviation is no run of middle names: U.S. Army, Arsenal F.C.
    if words and (_is_initial(words[0]) or _is_initial(words[-1])):
        middles = ()
    return Marks(generation, frozenset(ranks), frozenset(ranks | numbers), initials, middles)


def _is_numeral(match: re.Match[str]) -> bool:
    """A lone I, V or X is an initial if it starts the name, or if a dot or separator joins it to more."""
    rest = match.string[match.end() :]
    return len(match[0]) > 1 or (match.start() > 0 and not (rest[1:] and rest[0] in f".{NAME_SEPARATORS}"))


def _unless_numeral(match: re.Match[str]) -> str:
    return "" if _is_numeral(match) else match[0]


def _numbers(text: str) -> tuple[set[int], set[int]]:
    """The ranks, and the other numbers."""
    romans = filter(_is_numeral, _ROMAN.finditer(text))
    ranks, others = {10 * len(match[1]) + _ROMAN_UNITS.index(match[2]) for match in romans}, set[int]()
    signs = _knowledge()["numbers"]
    for match in _NUMBER.finditer(text):
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        is_signed = (before and before in signs["before"]) or (after and after in signs["after"])
        is_last = before == " " and not after and match[0].isdigit()
        (ranks if is_signed or is_last else others).add(_value(match[0]))
    return ranks, others


def _value(number: str) -> int:
    if number.isdigit():
        return int(number)
    tens, ten, units = number.rpartition("十")
    return 10 * (_HAN_UNITS.index(tens) + 1 if ten else 0) + (_HAN_UNITS.index(units) + 1 if units else 0)
