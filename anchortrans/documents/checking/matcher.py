"""Finding the names of a glossary in a line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from anchortrans.documents.affixes import stems, word_key
from anchortrans.documents.checking.grammar import Grammar
from anchortrans.text import Language, clean

# A word is a run of letters, except in scripts that show no word ends, where a name may start at any character.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_ATTACHING = r"\p{Hangul}\p{Hebrew}\p{Arabic}"  # their particles are written against Latin names too
_TOKEN = regex.compile(
    rf"([[\w--[{UNSPACED}{KATAKANA}{_ATTACHING}ʼ]]]+|[\w&&[{_ATTACHING}]][\w&&[{_ATTACHING}\p{{M}}\u0640]]*"
    rf"|[{KATAKANA}]+\p{{M}}*|\S\p{{M}}*)",
    regex.V1,
)
# The same for ASCII and accented letters, and several times as fast. Such words have no particles.
_ACCENTED = "À-ÖØ-öø-ɏ"
_LATIN_TOKEN, _NOT_LATIN = re.compile(rf"([\w{_ACCENTED}]+|\S)", re.ASCII), re.compile(f"[^\0-\x7f{_ACCENTED}]")
_TYPED = str.maketrans("’‘ʼ׳“”״‐‑־", "''''\"\"\"---")
_STEM = 2  # letters that an ending never changes


class Match(NamedTuple):
    start: int
    end: int
    key: str


def key_of(name: str) -> str:
    """Names are compared token by token, so `Washington , D.C.` in tokenised text is `Washington, D.C.`."""
    return " ".join(_split(clean(name).translate(_TYPED))[1::2])


class Matcher:
    """Letter case counts. Attached particles do not, nor the endings of a language that is named and has some."""

    def __init__(self, keys: Iterable[str], language: Language | None = None) -> None:
        self._keys = set(keys)
        self._beginnings = {" ".join(key.split()[:end]) for key in self._keys for end in range(1, key.count(" ") + 2)}
        self._grammar = Grammar(language) if language else None
        self._by_stem: dict[str, list[str]] = {}
        if self._grammar and self._grammar.inflects:
            for word in sorted({word for key in self._keys for word in key.split() if len(word) > _STEM}):
                if not word.isupper() and word.lower() != word.upper():
                    self._by_stem.setdefault(word[:_STEM], []).append(word)
        self._readings = lru_cache(maxsize=1 << 16)(self._read)
        self._may_begin = lru_cache(maxsize=1 << 16)(self._begins)

    def find(self, line: str) -> Iterator[Match]:
        """From the left, each name is the longest that starts there."""
        parts = _split(line)
        tokens, is_plain = parts[1::2], _is_latin(line) and not self._by_stem
        starts = compress(count(), map(self._beginnings.__contains__ if is_plain else self._may_begin, tokens))
        done = part = offset = 0
        for start in starts:
            if start >= done and (found := self._exact(tokens, start) if is_plain else self._longest(tokens, start)):
                done, key, before, after = found
                first = offset + sum(map(len, parts[part : 2 * start + 1]))
                part, offset = 2 * done, first + sum(map(len, parts[2 * start + 1 : 2 * done]))
                yield Match(first + before, offset - after, key)

    def _begins(self, token: str) -> bool:
        return any(word in self._beginnings for word, _, _ in self._readings(token))

    def _exact(self, tokens: list[str], start: int) -> tuple[int, str, int, int] | None:
        key, end, match = tokens[start], start + 1, None
        while key in self._beginnings:
            if key in self._keys:
                match = end, key, 0, 0
            if end == len(tokens):
                break
            key, end = f"{key} {tokens[end]}", end + 1
        return match

    def _longest(self, tokens: list[str], start: int) -> tuple[int, str, int, int] | None:
        """The token after the name, its key, and how many letters are particles before it and after it."""
        paths, end, match = list(self._readings(tokens[start])), start + 1, None
        while paths := [path for path in paths if path[0] in self._beginnings]:
            match = next(((end, *path) for path in paths if path[0] in self._keys), match)
            following = self._readings(tokens[end]) if end < len(tokens) else ()
            paths = [
                (f"{key} {word}", before, after)
                for key, before, closed in paths
                for word, prefixed, after in following
                if not closed and not prefixed
            ]
            end += 1
        return match

    def _read(self, token: str) -> tuple[tuple[str, int, int], ...]:
        """The words that a token may stand for, each with the letters to leave out before and after."""
        word = unicodedata.normalize("NFC", token).translate(_TYPED)
        readings = [(word, 0, 0)]
        if len(word) == len(token):
            readings += [(word[start:end], start, len(word) - end) for start, end in stems(word)]
        if self._grammar:
            bases = self._by_stem.get(word[:_STEM], ())
            fitting = [base for base in bases if self._grammar.is_form(word_key(word), word_key(base))]
            fitting.sort(key=lambda base: (Levenshtein.distance(word, base), -len(base)))
            readings += [(base, 0, 0) for base in fitting if base != word]
        return tuple(readings)


def _is_latin(text: str) -> bool:
    return text.isascii() or not _NOT_LATIN.search(text)


def _split(text: str) -> list[str]:
    """Tokens at the odd positions, and what lies between them at the even ones."""
    parts: list[str] = (_LATIN_TOKEN if _is_latin(text) else _TOKEN).split(text)
    return parts
