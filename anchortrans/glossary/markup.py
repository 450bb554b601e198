"""Marking the names in a text for a machine translation system, as Ling et al. do for Moses."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import regex

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.terms import Term, read_terms
from anchortrans.text import clean

Markup = Literal["moses", "fairseq"]

# A word is a run of letters, except in scripts that show no word ends, where a name may start at any character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_TOKEN = regex.compile(rf"([[\w--[{_UNSPACED}{_KATAKANA}]]]+|[{_KATAKANA}]+\p{{M}}*|\S\p{{M}}*)", regex.V1)
_ASCII_TOKEN = re.compile(r"(\w+|\S)", re.ASCII)  # the same for ASCII, and several times as fast
_BREAKS = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_MOSES_ESCAPES = (
    ("&", "&amp;"),
    ("|", "&#124;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("'", "&apos;"),
    ('"', "&quot;"),
    ("[", "&#91;"),
    ("]", "&#93;"),
)


class _Name(NamedTuple):
    best: str
    tag: str  # that opens it for Moses


def annotate(
    lines: Iterable[str],
    glossary: StrPath,
    format: Markup,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    encoding: str | None = None,
) -> Iterator[str]:
    """One line of markup for each line, without line ends. The glossary is read at once, and the lines lazily."""
    matcher = _Matcher(read_terms(glossary, source_language, target_language, encoding))
    if not matcher.names:
        raise InputError(f"{glossary} holds no usable translations. In results, only found and approved rows count.")
    mark = {"moses": matcher.moses, "fairseq": matcher.fairseq}[format]
    return (mark(line if line.isprintable() else _BREAKS.sub(" ", line.rstrip("\r\n"))) for line in lines)


class _Matcher:
    """Names are compared token by token, so `Washington , D.C.` in tokenised text is `Washington, D.C.`."""

    def __init__(self, terms: Iterable[Term]) -> None:
        weights: dict[str, dict[str, float]] = {}
        self._beginnings: set[str] = set()
        for term in terms:
            tokens = _split(clean(term.entry.name))[1::2]
            if tokens and term.translations:
                self._beginnings.update(" ".join(tokens[:end]) for end in range(1, len(tokens) + 1))
                known = weights.setdefault(" ".join(tokens), {})
                known |= {text: max(weight, known.get(text, 0)) for text, weight in term.translations.items()}
        self.names = {key: _prepare(translations) for key, translations in weights.items()}

    def moses(self, line: str) -> str:
        pieces = []
        for text, name in self._segments(line):
            pieces.append(f"{name.tag}{_escape(text)}</np>" if name else _escape(text))
        return "".join(pieces)

    def fairseq(self, line: str) -> str:
        return "\t".join([line, *(name.best for _, name in self._segments(line) if name)])

    def _segments(self, line: str) -> Iterator[tuple[str, _Name | None]]:
        """The line in pieces. From the left, each name is the longest that starts there."""
        parts = _split(line)
        tokens, beginnings, done = parts[1::2], self._beginnings, 0
        if not unicodedata.is_normalized("NFC", line):
            tokens = [unicodedata.normalize("NFC", token) for token in tokens]
        for start in [position for position, token in enumerate(tokens) if token in beginnings]:
            if start >= done and (match := self._longest(tokens, start)):
                end, name = match
                yield "".join(parts[2 * done : 2 * start + 1]), None
                yield "".join(parts[2 * start + 1 : 2 * end]), name
                done = end
        yield "".join(parts[2 * done :]) if done else line, None

    def _longest(self, tokens: list[str], start: int) -> tuple[int, _Name] | None:
        key, end, match = tokens[start], start + 1, None
        while key in self._beginnings:
            if name := self.names.get(key):
                match = end, name
            if end == len(tokens):
                break
            key, end = f"{key} {tokens[end]}", end + 1
        return match


def _split(text: str) -> list[str]:
    """Tokens at the odd positions, and what lies between them at the even ones."""
    parts: list[str] = (_ASCII_TOKEN if text.isascii() else _TOKEN).split(text)
    return parts


def _prepare(weights: dict[str, float]) -> _Name:
    ranked, total = sorted(weights, key=lambda text: -weights[text]), sum(weights.values())
    probabilities = "||".join(f"{max(weights[text] / total, 0.0001):.4g}" for text in ranked)
    return _Name(ranked[0], f'<np translation="{"||".join(map(_escape, ranked))}" prob="{probabilities}">')


def _escape(text: str) -> str:
    for character, escaped in _MOSES_ESCAPES:
        if character in text:
            text = text.replace(character, escaped)
    return text
