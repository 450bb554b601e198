"""Cutting a text into the tokens that n-grams are made of."""

import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import regex

from anchortrans.text.languages import Language

Span = tuple[int, int]

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_CHARACTER = rf"[[{_UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*"
_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{_UNSPACED}]]+"
_WORD = rf"{_LETTERS}(?:['’&]{_LETTERS})*"
_TOKEN = regex.compile(rf"(?V1){_CHARACTER}|{_WORD}")
_RUN = regex.compile(rf"(?V1)((?:{_CHARACTER})+)|{_WORD}")
_ANY_UNSPACED = regex.compile(rf"[{_UNSPACED}]")


def is_unspaced(text: str) -> bool:
    """Whether the text has a script that is written without spaces between words."""
    return not text.isascii() and _ANY_UNSPACED.search(text) is not None


@cache
def jieba_tokenizer() -> Any:
    """A private tokenizer. Its dictionary is built in memory, as jieba's own start logs and uses a shared temp file."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


def _jieba_words(run: str) -> Iterator[Span]:
    return ((start, end) for _, start, end in jieba_tokenizer().tokenize(run))


SEGMENTERS: dict[str, Callable[[str], Iterator[Span]]] = {"jieba": _jieba_words}


def token_spans(text: str, language: Language | None = None) -> list[Span]:
    """Words; in a script without spaces, the language's segments, or single characters if it has no segmenter."""
    if language is None or language.segmenter is None:
        return [match.span() for match in _TOKEN.finditer(text)]
    spans = []
    for match in _RUN.finditer(text):
        if match[1]:
            offset = match.start()
            spans += [(offset + start, offset + end) for start, end in SEGMENTERS[language.segmenter](match[1])]
        else:
            spans.append(match.span())
    return spans


def tokens(text: str, language: Language | None = None) -> list[str]:
    return [text[start:end] for start, end in token_spans(text, language)]
