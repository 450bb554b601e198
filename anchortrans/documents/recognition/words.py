"""The words of a sentence, and the classes that `data/words.toml` and CLDR put them in."""

import json
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import regex
from babel import Locale, UnknownLocaleError

from anchortrans.documents.recognition.spelling import name_odds
from anchortrans.text.mentions import customs, singulars

ORDINARY_WORDS = Path(__file__).parent / "data" / "ordinary.json"

_CLASSES = ("function", "conjunctions", "offices", "things", "bodies", "places", "adjectives", "joiners", "particles")
_CASED = r"[\p{Cased}\p{M}\p{Nd}]"
_UNCASED = r"[[\p{L}\p{M}\u200c\u200d]--\p{Cased}]"
_TOKEN = regex.compile(
    rf"(?:\p{{Lu}}\.){{2,}}|\p{{Lu}}\.\p{{Lu}}(?!{_CASED})|\p{{Lu}}\.(?= ?\p{{Lu}})"
    rf"|{_CASED}+(?:[-‑'’&]{_CASED}+)*|{_UNCASED}+|\S",
    regex.V1,
)
_JOINT = regex.compile("([-‑'’])")
_COMMON_ODDS = -1.0
_LONGEST_SYLLABLE = 5  # after the hyphen of a given name, as in Ki-moon


class Word(NamedTuple):
    text: str
    start: int
    end: int
    key: str  # lower case, without a final full stop


class Lexicon:
    def __init__(self, code: str) -> None:
        self.code = code
        shared, own = _knowledge()["everywhere"], _knowledge().get(code, {})
        self._lists = {
            name: frozenset(f"{shared.get(name, '')} {own.get(name, '')}".split())
            for name, value in (shared | own).items()
            if isinstance(value, str)
        }
        self.capital_nouns: bool = own.get("capital_nouns", False)
        self.capital_adjectives: bool = own.get("capital_adjectives", False)
        self.addressed = regex.compile(own.get("addressed", "(?!)"))
        self.stands = regex.compile(own.get("stands", "(?!)"), regex.V1 | regex.VERBOSE)
        self.adjective = regex.compile(own.get("adjective", "(?!)"))
        self.tagger: str | None = own.get("tagger")
        dress = customs(code)
        self._add("honorifics", (title.split()[-1] for title in dress.honorifics))
        self._add("offices", dress.ranks)
        self._add("articles", dress.articles)
        self._add("legal_forms", dress.legal_forms)
        try:
            locale = Locale.parse(code)
        except (UnknownLocaleError, ValueError):
            locale = None
        if locale is not None:
            self._add("calendar", (*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()))
            self._add("calendar", locale.months["format"]["abbreviated"].values())
            self._add("eras", locale.eras["abbreviated"].values())
            if self.capital_adjectives:
                self._add("adjectives", (name for name in locale.languages.values() if len(name) > 4))
                self._add("adjectives", [f"{name}s" for name in self.words("adjectives")])
        self._stems = {name: tuple(one[:-1] for one in words if one[-1] == "*") for name, words in self._lists.items()}
        self.kind = lru_cache(maxsize=1 << 16)(self._kind)

    def _add(self, name: str, words: Any) -> None:
        self._lists[name] = self.words(name) | {word.lower().removesuffix(".") for word in words}

    def words(self, name: str) -> frozenset[str]:
        return self._lists.get(name, frozenset())

    def has(self, name: str, key: str) -> bool:
        return key in self.words(name) or key.startswith(self._stems.get(name, ()))

    def is_ordinary(self, key: str) -> bool:
        """Whether running text mostly writes the word in lower case. Without a list, its letters must tell."""
        if not (listed := _ordinary(self.code)):
            return name_odds(key, self.code) < _COMMON_ODDS
        return all(part in listed or not listed.isdisjoint(singulars(part, self.code)) for part in key.split("-"))

    def _kind(self, key: str) -> str:
        """The first class that holds the word, or nothing. `Anglo-Saxon` is an adjective by its last part."""
        kind = next((name for name in ("honorifics", "calendar", *_CLASSES) if self.has(name, key)), "")
        return kind or ("adjectives" if self.has("adjectives", key.rpartition("-")[2]) else "")

    def split(self, sentence: str) -> list[Word]:
        words: list[Word] = []
        for match in _TOKEN.finditer(sentence):
            start = match.start()
            if match[0] == "." and words and words[-1].end == start and self._takes_stop(words[-1], sentence):
                words[-1] = words[-1]._replace(text=f"{words[-1].text}.", end=start + 1)
                continue
            for text in self._pieces(match[0]):
                key = text.lower().replace("’", "'")
                words.append(Word(text, start, start + len(text), key.removesuffix(".") or key))
                start += len(text)
        return words

    def _takes_stop(self, word: Word, sentence: str) -> bool:
        """German writes a ruler's numeral with one: Karl V."""
        is_ordinal = self.capital_nouns and not word.text.strip("IVX") and word.end + 1 < len(sentence)
        return is_ordinal or self.has("abbreviations", word.key)

    def _pieces(self, token: str) -> Iterator[str]:
        """`anti-Trump`, `Oslo-based`, `l'Europe` and `Ann's` hold a name; `O'Neill` and `al-Assad` are one."""
        parts = _JOINT.split(token)
        if len(parts) == 1 or token.islower():
            yield token
            return
        while len(parts) > 1 and self._is_prefix(parts[0], parts[1]):
            yield from [parts[0], parts[1]] if parts[1] in "-‑" else [parts[0] + parts[1]]
            parts = parts[2:]
        tail: list[str] = []
        while len(parts) > 1 and self._is_suffix(parts[-3], parts[-2], parts[-1]):
            tail, parts = [parts[-2] + parts[-1], *tail], parts[:-2]
        yield from ("".join(parts), *tail)

    def _is_prefix(self, part: str, joint: str) -> bool:
        if joint in "-‑":
            return part.islower() and not self.has("particles", part)
        return self.has("function", f"{part.lower()}'")

    def _is_suffix(self, before: str, joint: str, part: str) -> bool:
        if joint in "-‑":
            return part.islower() and (len(part) > _LONGEST_SYLLABLE or before.isupper() or self.has("suffixes", part))
        return self.has("contractions", part.lower()) or (part.islower() and len(part) > 1 and len(before) > 3)


@cache
def _knowledge() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("data/words.toml").read_text(encoding="utf-8"))


@cache
def _ordinary(code: str) -> frozenset[str]:
    return frozenset(json.loads(ORDINARY_WORDS.read_bytes()).get(code, "").split())


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(code)
