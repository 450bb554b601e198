"""Which script a text is in, and writing it as a language variety does."""

from functools import lru_cache

import regex

from anchortrans.text.conversion import convert
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.languages import Language
from anchortrans.text.letters import LETTER
from anchortrans.text.letters import is_in_scripts as is_in_scripts
from anchortrans.text.letters import letters_of as letters_of

_SEPARATOR = regex.compile(f" ?[{NAME_SEPARATORS}] ?")


@lru_cache(maxsize=1 << 13)
def script_share(text: str, language: Language) -> float:
    """The share of the text's letters that are in the language's script; 1 for a text without letters."""
    if language.script == "Latn" and text.isascii():
        return 1.0
    letters = len(LETTER.findall(text))
    return len(letters_of(language.script).findall(text)) / letters if letters else 1.0


def with_separator(text: str, language: Language) -> str:
    """The text with look-alike name separators replaced by the language's own."""
    return _SEPARATOR.sub(language.separator, text) if language.separator else text


def converted(text: str, language: Language) -> str:
    """The text in the variety's own script. `conversion.convert` also tells whether that is certain."""
    return convert(text, language).text
