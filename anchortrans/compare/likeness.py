"""The one measure of how alike two names are, in any scripts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel

from anchortrans.text import loose_key, name_key
from anchortrans.text.keys import CharacterTable
from anchortrans.text.sounds import romanise, skeleton

Floats = NDArray[np.float32]

# This kana only lengthens the next consonant, but is romanised as a t.
_SILENT = "ッっ"
_LETTERS = CharacterTable(lambda character: "" if character in _SILENT else romanise(character).replace(" ", ""))


class Outline(NamedTuple):
    """What is compared of a name. Scripts agree on its consonants far more than on its vowels."""

    written: str
    letters: str  # in Latin letters
    consonants: str


@lru_cache(maxsize=1 << 13)
def outline(text: str) -> Outline:
    if (letters := text.replace(" ", "").lower()).isascii() and letters.isalnum():  # the commonest case, and quick
        return Outline(letters, letters, skeleton(letters) or letters)
    letters = name_key(text).translate(_LETTERS)
    return Outline(loose_key(text), letters, skeleton(letters) or letters)


def likeness(one: str, other: str) -> float:
    """From 0 to 1: the mean of the shares of letters and of consonants that the two have in common."""
    return sum(map(Indel.normalized_similarity, outline(one)[1:], outline(other)[1:])) / 2


def likenesses(ours: Sequence[str], theirs: Sequence[str]) -> Floats:
    """For many pairs at once, the share in common of each field of `Outline`. The axes are field, ours and theirs."""
    if not (ours and theirs):
        return np.zeros((len(Outline._fields), len(ours), len(theirs)), np.float32)
    fields = zip(zip(*map(outline, ours), strict=True), zip(*map(outline, theirs), strict=True), strict=True)
    return np.array([process.cdist(*pair, scorer=Indel.normalized_similarity) for pair in fields])
