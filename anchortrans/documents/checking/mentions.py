"""Where a source text has the names of a glossary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from anchortrans.documents.checking.expected import Expected, KnownPlace
from anchortrans.documents.checking.matcher import Match, Matcher, key_of
from anchortrans.documents.checking.people import is_person, part_names, part_of
from anchortrans.documents.checking.translation import tokens_of
from anchortrans.documents.readers.blocks import BREAK, GAP
from anchortrans.documents.recognition.chinese import is_in_longer_name
from anchortrans.documents.recognition.spans import masked
from anchortrans.documents.recognition.words import lexicon
from anchortrans.text import Language

_REACH = 60  # characters before a name that are read
_BEFORE = regex.compile(r"(?r)(?:\w+[ -]){1,3}$")
_AFTER = regex.compile(r"[ -](\w+)")
_OPENING = regex.compile(r"(?r)(?:^|[.!?:…])\W*$")


class Mention(NamedTuple):
    start: int
    end: int
    key: str
    term: Expected
    is_extended: bool  # a word beside it may make it another name: Inner Mongolia, the Gulf of Guinea


class Mentions:
    def __init__(self, glossary: Iterable[Expected], places: Sequence[KnownPlace], source: Language) -> None:
        self._source, self._known = source, lexicon(source.code)
        self.names: dict[str, Expected] = {}
        for term in glossary:
            if (key := key_of(term.name)) and (usable := [text for text in term.translations if tokens_of(text)]):
                known = self.names.setdefault(key, Expected(term.name, term.type))
                known.translations += [text for text in usable if text not in known.translations]
                known.variants += term.variants
                known.lines = term.lines and term.lines.union(known.lines or ())
        self._places = {key_of(name) for place in places if place.is_everyday for name in place.names}
        for key in self._places.intersection(self.names):
            self.names[key].type = self.names[key].type or "LOC"
        people = [term for term in self.names.values() if is_person(term, source)]
        for key, term in list(self.names.items()):
            if len(key) > 4:  # as in a heading; a shorter one would be taken for an acronym
                self.names.setdefault(key.upper(), term)
        longer = {key_of(name) for place in places for name in place.names if self._ends_in_a_name(name)}
        self._matcher = Matcher({*self.names, *self._places, *longer}, source)
        self._words = {term.name: part_names(term, source) for term in people}
        self._part_matcher = Matcher({key_of(word) for words in self._words.values() for word in words}, source)
        self._parts: dict[str, Expected] = {}  # of the people who have been named

    def _ends_in_a_name(self, name: str) -> bool:
        return key_of(name.partition(" ")[2]) in self.names

    def listed(self, text: str) -> list[Expected]:
        """The glossary's terms that stand in the text."""
        return [self.names[match.key] for match in self._find(self._matcher, text) if match.key in self.names]

    def read(self, text: str) -> list[Mention]:
        """Those of the next stretch of the text, with the parts of the names of people whom it has named so far."""
        whole = list(self._find(self._matcher, text))
        covering = {at: match for match in whole for at in range(match.start, match.end)}
        parts = (
            match
            for match in self._find(self._part_matcher, text)
            if match.start not in covering and match.end - 1 not in covering
        )
        mentions = []
        for match in sorted([*whole, *parts]):
            if term := self.names.get(match.key) or self._part(text, match):
                mentions.append(Mention(*match, term, self._is_extended(text, match)))
                self._note_parts(term)
        return mentions

    def _find(self, matcher: Matcher, text: str) -> Iterator[Match]:
        for match in matcher.find(masked(text).replace(BREAK, GAP)):
            is_in_word = self._source.segmenter and is_in_longer_name(text, match.start, match.end, self._known)
            if not is_in_word and not self._is_date(text, match):
                yield match

    def _is_date(self, text: str, match: Match) -> bool:
        """`May` beside a number or after `in` is not the person."""
        if not self._known.has("calendar", match.key.lower()):
            return False
        beside = [*text[: match.start].split()[-1:], *text[match.end :].split()[:1]]
        return any(word[0].isdigit() for word in beside) or any(
            self._known.has("locatives", word.lower()) for word in beside[:1]
        )

    def _note_parts(self, term: Expected) -> None:
        """Where two people share a word, the later one is meant, and the other's spelling passes too."""
        for word in self._words.get(term.name, ()):
            earlier = self._parts.get(key := key_of(word))
            if earlier is None or earlier.whole is not term:
                part = self._parts[key] = part_of(term, word, self._source)
                part.translations = list(dict.fromkeys(part.translations + (earlier.translations if earlier else [])))

    def _part(self, text: str, match: Match) -> Expected | None:
        """Beside another name, the word is someone else's: Hillary Clinton, Trump Tower."""
        if (part := self._parts.get(match.key)) is None:
            return None
        before, after = self._beside(text, match)
        others = [word for word in before[-1:] if not self._known.kind(word.lower())]
        if any(map(self._is_name_word, [*others, after])):
            return None
        return replace(part, faults=["untranslated"]) if match.key in self._places else part

    def _is_extended(self, text: str, match: Match) -> bool:
        before, after = self._beside(text, match)
        head = next((word for word in reversed(before) if not self._known.has("function", word.lower())), "")
        return (
            any(map(self._is_name_word, [*before[-1:], after]))
            or self._known.kind(head.lower()) in ("places", "bodies", "adjectives")
            or self._known.kind(after.lower()) in ("places", "bodies")
        )

    def _beside(self, text: str, match: Match) -> tuple[list[str], str]:
        """A few words before it, and one after. The capital that opens a sentence says nothing, and is dropped."""
        start = max(0, match.start - _REACH)
        found, after = _BEFORE.search(text, start, match.start), _AFTER.match(text, match.end)
        before = found[0].replace("-", " ").split() if found else []
        if found and _OPENING.search(text, start, found.start()):
            before[0] = before[0].lower()
        return before, after[1] if after else ""

    def _is_name_word(self, word: str) -> bool:
        return word[:1].isupper() and not self._known.capital_nouns and not self._known.has("function", word.lower())
