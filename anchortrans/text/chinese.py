"""Simplified and traditional characters. Conversion changes characters only, never vocabulary."""

from collections.abc import Callable
from functools import cache

_FIRST_HAN = "\u3400"


@cache
def converter(configuration: str) -> Callable[[str], str]:
    """The OpenCC conversion of that name, such as `t2s` or `s2tw`."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(configuration).convert
    return convert


@cache
def simplify_character(character: str) -> str:
    """The simplified form of a Han character. Any other character stays."""
    if character < _FIRST_HAN:
        return character
    # Twice, because a few simplified forms have a simpler form still, and a key must be its own key.
    return converter("t2s")(converter("t2s")(character))
