"""Which script a text is in, and writing it as a language variety does."""

from collections.abc import Iterable
from functools import cache

import regex

from anchortrans.text.chinese import converter
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.languages import Language

# ISO 15924 codes that stand for a mix or a style of Unicode scripts.
_MIXES = {"Hans": ["Han"], "Hant": ["Han"], "Jpan": ["Han", "Hira", "Kana"], "Kore": ["Hang", "Han"], "Aran": ["Arab"]}
_LETTER = regex.compile(r"[\p{L}--\p{Common}]", regex.V1)
_SEPARATOR = regex.compile(f" ?[{NAME_SEPARATORS}] ?")


@cache
def letters_of(script: str) -> regex.Pattern[str]:
    try:
        classes = "".join(rf"\p{{Script={name}}}" for name in _MIXES.get(script, [script]))
        return regex.compile(rf"[\p{{L}}&&[{classes}]]", regex.V1)
    except regex.error:  # a script that Unicode does not encode
        return _LETTER


def script_share(text: str, language: Language) -> float:
    """The share of the text's letters that are in the language's script; 1 for a text without letters."""
    letters = len(_LETTER.findall(text))
    return len(letters_of(language.script).findall(text)) / letters if letters else 1.0


def is_in_scripts(text: str, scripts: Iterable[str]) -> bool:
    """Whether each letter is in one of these scripts."""
    for script in scripts:
        text = letters_of(script).sub("", text)
    return not _LETTER.search(text)


def with_separator(text: str, language: Language) -> str:
    """The text with look-alike name separators replaced by the language's own."""
    return _SEPARATOR.sub(language.separator, text) if language.separator else text


def converted(text: str, language: Language) -> str:
    """The text in the variety's own characters. Text that is already in them stays as its author wrote it."""
    if language.conversion is None or (language.contrast and converter(language.contrast)(text) != text):
        return text
    result = converter(language.conversion)(text)
    if len(result) != len(text):
        return result
    return "".join(old if old in language.unconverted else new for old, new in zip(text, result, strict=True))
