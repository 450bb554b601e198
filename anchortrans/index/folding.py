"""The keys of `anchortrans.text`, worked out once for each character and applied to millions at a time."""

import re
import threading
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from anchortrans.index.tables import Array, hashes
from anchortrans.text.keys import fold, unaccented
from anchortrans.text.sounds import romanise, skeleton
from anchortrans.text.tokens import is_unspaced

_CODE_POINTS = 0x110000
_LONGEST = 8  # characters that one character may turn into
_CHUNK_CHARS = 2**16
_composed = partial(unicodedata.normalize, "NFC")
_NOT_LATIN = re.compile("[^\x00-\u02ff\u1e00-\u1eff\u2000-\u2bff]")


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class _Translation:
    """`str.translate` at the speed of NumPy, with a table that learns each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert
        self._single = np.zeros(_CODE_POINTS, np.uint32)  # zero unless the character turns into exactly one
        self._several = np.zeros((_CODE_POINTS, _LONGEST), np.uint32)
        self._sizes = np.zeros(_CODE_POINTS, np.uint8)
        self._known = np.zeros(_CODE_POINTS, bool)
        self._lock = threading.Lock()

    def __call__(self, text: str) -> str:
        return "".join([self._chunk(text[start : start + _CHUNK_CHARS]) for start in range(0, len(text), _CHUNK_CHARS)])

    def _chunk(self, text: str) -> str:
        codes = code_points(text)
        result = self._single.take(codes)
        places = np.flatnonzero(result == 0)
        if len(places):
            others = codes[places]
            self._learn(others[~self._known.take(others)])
            several = self._several.take(others, axis=0).ravel()
            sizes = np.ones(len(codes), np.intp)
            sizes[places] = self._sizes.take(others)
            result = result.repeat(sizes)
            result[result == 0] = several.compress(several != 0)
        return str(result.data, "utf-32-le")

    def _learn(self, codes: Array) -> None:
        with self._lock:
            for code in set(codes.tolist()):
                converted = [ord(character) for character in self._convert(chr(code))[:_LONGEST]]
                self._several[code, : len(converted)] = converted
                self._sizes[code] = len(converted)
                self._single[code] = converted[0] if len(converted) == 1 else 0
                self._known[code] = True


@cache
def loose_character(character: str) -> str:
    # Between digits, so that a character which parts words differs from one which is dropped.
    return character if character == "\n" else unaccented(fold(f"0{character}0"))[1:-1]


def _roman(character: str) -> str:
    return character if character == "\n" else romanise(f"0{character}0")[1:-1]


def _searchable(character: str) -> str:
    if character == "\n":
        return character
    loose = loose_character(character)
    if unicodedata.category(character)[0] not in "LMN" and unicodedata.category(character) != "Cf":
        return " "  # also apostrophes and `#`, so that `Obama's` and `#Obama` hold `Obama`
    return f" {' '.join(loose)} " if is_unspaced(loose) else loose


loose_characters, _ROMAN = _Translation(loose_character), _Translation(_roman)
searchable = _Translation(_searchable)
"""A text as the words that search compares, between spaces. In a script without spaces, each character is a word."""


def loose_words(texts: Sequence[str]) -> list[str]:
    """The `loose_key` of each clean text, but with spaces where its words part."""
    # One by one, since a single combining mark makes normalising slow for all that it is joined with.
    return list(map(_composed, loose_characters("\n".join([*texts, ""])).split("\n")[:-1]))


def roman_words(texts: Sequence[str]) -> list[str]:
    """`romanise` of each clean text."""
    return _ROMAN("\n".join([*texts, ""])).split("\n")[:-1]


def skeletons(romanised: Sequence[str]) -> list[str]:
    return skeleton("\n".join([*romanised, ""])).split("\n")[:-1]


def has_other_script(words: str) -> bool:
    """Whether any letter is not Latin."""
    return not words.isascii() and _NOT_LATIN.search(words) is not None


def without_spaces(texts: Sequence[str]) -> list[str]:
    return "\n".join([*texts, ""]).replace(" ", "").split("\n")[:-1]


def name_hashes(texts: Sequence[str]) -> Array:
    """The keys under which tables hold these clean texts."""
    return hashes(without_spaces(loose_words(texts)))


NO_NAME = hashes([""])[0]  # the key of a text that is all punctuation
