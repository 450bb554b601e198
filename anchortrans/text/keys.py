"""The form of a name to show, and the keys to compare it by.

Each function forgets more than the one before: `clean`, `fold`, `name_key`, `loose_key`. No key depends on a
language, so stored data and queries always get the same one. Indexes store keys: changing one changes their format.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from anchortrans.text.chinese import simplify_character

NAME_SEPARATORS = "·•‧∙⋅・･"

# Colour codes, controls, soft hyphens, direction marks and lone surrogates. Joiners stay: Persian spells with them.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;:]{0,40}[mK]|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Marks that writers may leave out: Hebrew points, Arabic vowels and tatweel, joiners, variation selectors.
_OPTIONAL = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670\u200c\u200d\ufe00-\ufe0f]"
)
_QUALIFIER = re.compile(r"[(（][^()（）]*[)）]$")
_APOSTROPHES = "'’‘ʼ`׳"
_STRAIGHT = str.maketrans(dict.fromkeys("’‘ʼ`´′＇", "'") | dict.fromkeys("“”„", '"'))
_MEANINGFUL = "+#&@"  # C++, C# and AT&T are not C, C and ATT


class CharacterTable(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._convert(chr(code)))


def _fold_character(character: str) -> str:
    if character in _APOSTROPHES or _OPTIONAL.match(character):
        return ""
    if character in _MEANINGFUL:
        return character
    return simplify_character(character) if unicodedata.category(character)[0] in "LMN" else " "


def _drop_accent(character: str) -> str:
    # Only the general combining block: the marks of Indic scripts and kana change the letter.
    bare = "".join(part for part in unicodedata.normalize("NFD", character) if not "\u0300" <= part <= "\u036f")
    return unicodedata.normalize("NFC", bare).replace("ı", "i")


_FOLDED = CharacterTable(_fold_character)
_UNACCENTED = CharacterTable(_drop_accent)


def clean(text: str) -> str:
    """The text as written, in NFC, without invisible characters and with single spaces."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def straightened(text: str) -> str:
    """`clean`, with the typewriter's apostrophe and quote mark: `Côte d’Ivoire` gives `Côte d'Ivoire`."""
    return clean(text).translate(_STRAIGHT)


def apostrophe_variants(text: str) -> list[str]:
    """The text, then as typed and as typeset, for a source that matches letter for letter."""
    return list(dict.fromkeys([text, straightened(text), straightened(text).replace("'", "’")]))


def fold(text: str) -> str:
    """Lower-case words with one space between them: `Jean-Luc` gives `jean luc`, `瑪麗・居禮` gives `玛丽 居礼`."""
    lowered = unicodedata.normalize("NFKC", clean(text)).casefold().replace("i\u0307", "i")  # Turkish İ
    return unicodedata.normalize("NFC", " ".join(lowered.translate(_FOLDED).split()))


@lru_cache(maxsize=1 << 14)
def name_key(text: str) -> str:
    """Equal for two writings of one name: case, separators and Chinese script do not count, but accents do."""
    return fold(text).replace(" ", "")


def unaccented(text: str) -> str:
    """The text without the accents of Latin, Greek and Cyrillic letters."""
    return text if text.isascii() else text.translate(_UNACCENTED)


@lru_cache(maxsize=1 << 14)
def loose_key(text: str) -> str:
    """`name_key` without accents, for finding a name rather than judging it."""
    return unaccented(name_key(text))


def strip_qualifier(title: str) -> str:
    """`Georgia (country)` gives `Georgia`. A title that is all brackets stays."""
    bare = title.rstrip()
    return (_QUALIFIER.sub("", bare).rstrip() if bare.endswith((")", "）")) else bare) or title
