"""Writing a name in the script that a language tag asks for, and knowing when that took a guess."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import regex
from anyascii import anyascii

from anchortrans.text import languages
from anchortrans.text.chinese import converter
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.languages import Language
from anchortrans.text.letters import is_in_scripts, letters_of

_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SEPARATOR = re.compile(f"[{NAME_SEPARATORS}]")


class Conversion(NamedTuple):
    text: str
    doubt: str | None = None  # a note for the user; an answer that has one is not `found`


@cache
def _knowledge() -> dict[str, Any]:
    return tomllib.loads(files("anchortrans.text").joinpath("data/conversions.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=1 << 16)
def convert(text: str, language: Language) -> Conversion:
    """The text in the variety's own script. Text that is already in it stays as its author wrote it."""
    if language.conversion:
        return _convert_han(text, language, language.conversion)
    if not _asks_for_script(language) or is_in_scripts(text, [language.script]):
        return Conversion(text)
    if alphabet := _alphabet(language.code, language.script):
        letters, is_sure = alphabet
        if (written := _WORD.sub(lambda word: _respelled(word[0], letters), text)) != text:
            is_sure = is_sure and is_in_scripts(written, [language.script])
            return Conversion(written, None if is_sure else f"{written} is {text} letter for letter. Check it.")
    usual = languages.language(language.code).script
    if usual == language.script or not letters_of(usual).search(text):
        return Conversion(text)  # a foreign name, kept as it is
    # Han characters have a reading only in Chinese that a table can give.
    if language.script == "Latn" and (usual == "Hans" or not letters_of("Hans").search(text)):
        written = _WORD.sub(lambda word: _romanised(word[0]), _SEPARATOR.sub(" ", text))
        return Conversion(written, f"{written} is a plain romanisation of {text}. Check it.")
    return Conversion(text, f"No source writes {text} in the script of {language.tag}, and it cannot be converted.")


def _asks_for_script(language: Language) -> bool:
    """By naming one, or a region that has its own: `sr-Latn`, `sr-ME`."""
    if language.tag == language.code:
        return False
    return language.script in language.tag.split("-") or language.script != languages.language(language.code).script


def _convert_han(text: str, language: Language, configuration: str) -> Conversion:
    if language.contrast and converter(language.contrast)(text) != text:
        return Conversion(text)
    change, facts = converter(configuration), _knowledge()["han"][language.script]
    if len(result := change(text)) != len(text):
        return Conversion(result)
    pairs = list(zip(text, result, strict=True))
    written = "".join(old if old in language.unconverted + facts["kept"] else new for old, new in pairs)
    # A character that does not come out as it would alone was settled by a phrase that OpenCC knows.
    open_choices = [old for old, new in pairs if old in facts["doubtful"] and old != new == change(old)]
    if written == text or not open_choices:
        return Conversion(written)
    listed = ", ".join(dict.fromkeys(open_choices))
    return Conversion(written, f"The conversion is unsure: {listed} has several counterparts in {language.tag}.")


@cache
def _alphabet(code: str, script: str) -> tuple[Mapping[str, str], bool] | None:
    """The letters that lead into the script, and whether they are certain."""
    for alphabet in _knowledge()["alphabets"]:
        if code in alphabet["languages"] and script in alphabet["scripts"]:
            pairs = [pair.split("=") for pair in alphabet["letters"].split()]
            if script == alphabet["scripts"][1]:
                return dict(pairs), alphabet.get("sure", False)
            return {second: first for first, second in reversed(pairs) if second}, False
    return None


def _respelled(word: str, letters: Mapping[str, str]) -> str:
    """A word with a letter that the alphabet lacks is foreign, and stays."""
    pieces = re.findall("|".join([*sorted(letters, key=len, reverse=True), "."]), word, re.IGNORECASE)
    if not all(piece.lower() in letters for piece in pieces):
        return word
    written = "".join(letters[piece] if piece in letters else letters[piece.lower()].capitalize() for piece in pieces)
    return written.upper() if len(word) > 1 and word.isupper() else written


def _romanised(word: str) -> str:
    if is_in_scripts(word, ["Latn"]):
        return word
    return anyascii(word).upper() if len(word) > 1 and word.isupper() else anyascii(word).capitalize()
