"""The stretches of a sentence that a source knows or that are shaped like a title, each with its features."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from anchortrans.documents.recognition.spans import Gazetteer, Known, Span, Spotter
from anchortrans.documents.recognition.words import Lexicon, Word
from anchortrans.limits import MAX_NAME_CHARS, MAX_NAME_WORDS
from anchortrans.text import fold
from anchortrans.text.cues import Cue, cue_at
from anchortrans.text.keys import straightened
from anchortrans.text.mentions import singulars

Marks = Literal["", "quoted", "italic"]

_CLOSING = dict(zip("\"“«„‘'*_»", ('"', "”", "»", "“”", "’", "'", "*", "_", "«"), strict=True))
_OPENERS = frozenset(".!?:;—–•…([")
_INSIDE_A_TITLE = frozenset([":", ",", "-", "–", "&", "'s", "'", "."])
_MOST_SMALL_WORDS = 3  # in a row
_NO_NAMES = ("adjectives", "calendar", "offices", "honorifics", "things")
_EVERYDAY_FAME = 60  # any translator, and any model, knows the word for a thing with so many articles


class Reading(NamedTuple):
    first: int
    last: int
    start: int
    end: int
    text: str
    known: Known | None
    link_share: float | None  # how often it is a link, where it stands in the sources' own text
    cue: Cue | None
    marks: Marks
    is_event: bool
    recognised: bool  # the recogniser has just this stretch


class Sentence:
    def __init__(
        self,
        text: str,
        lexicon: Lexicon,
        gazetteer: Gazetteer,
        spotter: Spotter,
        recognised: Sequence[Span],
        italics: Collection[str],
    ) -> None:
        self.text, self.recognised, self._words = text, recognised, lexicon.split(text)
        self._lexicon, self._gazetteer, self._spotter, self._italics = lexicon, gazetteer, spotter, italics
        self._spots = spotter([word.text for word in self._words])

    @cached_property
    def readings(self) -> list[Reading]:
        spotted = {(one.first, one.last): one.link_share for one in self._spots if self._is_capital(one.first)}
        known = {place: reading for place, share in spotted.items() if (reading := self._known(*place, share))}
        shaped = (self._reading(*place) for place in dict.fromkeys(self._shaped()) if place not in known)
        return [*known.values(), *(one for one in shaped if self._has_sign(one) and len(one.text) <= MAX_NAME_CHARS)]

    def doubtful(self) -> list[Reading]:
        """What a source and the recogniser agree on needs no model."""
        return [one for one in self.readings if not (one.known and (one.recognised or self._is_address(one)))]

    def _is_address(self, reading: Reading) -> bool:
        """`Plano, Texas` is a title, and two names."""
        is_place = reading.known is not None and reading.known.type == "LOC"
        comma = reading.start + reading.text.find(", ")
        return is_place and {(reading.start, comma), (comma + 2, reading.end)} <= {one[:2] for one in self.recognised}

    def things(self) -> list[tuple[int, int]]:
        """Where a term stands that a source lists in lower case, longest first: a dish, a plant, a material.

        It may hold a name: Sichuan pepper, the coat of arms of Cuba.
        """
        places = {(one.first, one.last): self._between(one.first, one.last) for one in self._spots}
        for at, word in enumerate(self._words):
            start = max(0, at - 3)
            for singular in singulars(word.text, self._lexicon.code):
                texts = [*(one.text for one in self._words[start:at]), singular]
                for spot in (one for one in self._spotter(texts) if one.last == at - start):
                    head = self.text[self._words[start + spot.first].start : word.start]
                    places.setdefault((start + spot.first, at), head + singular)
        found = (place for place, text in places.items() if self._is_small(text) and self._is_term(text, *place))
        return sorted(((self._words[a].start, self._words[b].end) for a, b in found), key=lambda one: one[0] - one[1])

    def _is_small(self, text: str) -> bool:
        """Where adjectives have no capital, a name too may end in lower case: Inquisição espanhola."""
        return text[0].islower() or (self._lexicon.capital_adjectives and text.rpartition(" ")[2].islower())

    def _is_term(self, text: str, first: int, last: int) -> bool:
        own = self._words[first : last + 1]
        if any(self._is_function(word) for word in (own[0], own[-1])):
            return False
        if first == last and (len(text) < 4 or self._lexicon.is_ordinary(text)):
            return False
        if not text.islower() and self._lexicon.kind(own[0].key) in ("offices", "honorifics"):
            return False  # the president of France is a mention of France
        known = self._gazetteer(text)
        if known is None or (known.type in ("PER", "LOC", "ORG") and not text.islower()):
            return False  # nor is the rio Negro a thing
        return known.written == straightened(text) and known.is_title and known.fame < _EVERYDAY_FAME

    def _between(self, first: int, last: int) -> str:
        return self.text[self._words[first].start : self._words[last].end]

    def _is_capital(self, at: int) -> bool:
        text = self._words[at].text
        return text[0].isdigit() or (text[0].isalpha() and text != text.lower())

    def _is_function(self, word: Word) -> bool:
        return self._lexicon.has("function", word.key)

    def _opens(self, at: int) -> bool:
        before = [word.text for word in self._words[max(0, at - 2) : at] if word.text not in _CLOSING]
        return not before or before[-1] in _OPENERS

    def _known(self, first: int, last: int, link_share: float | None) -> Reading | None:
        """A key ignores spaces, so `A Way` finds `Away`. An alias of one word may be any code: TV for Tuvalu."""
        text = self._between(first, last)
        known = self._gazetteer(text) if any(map(str.isalpha, text)) and len(text) <= MAX_NAME_CHARS else None
        if known is None or len(fold(known.written).split()) != len(fold(text).split()):
            return None
        written = known.written
        ends = len(self._words) - (self._words[-1].text == ".")  # a full stop is the sentence's
        while last + 1 < ends and written.startswith(straightened(self._between(first, last + 1))):
            last += 1  # Mamma Mia!
        reading = self._reading(first, last, known, link_share)
        is_enclosed = self.text[reading.start - 1 : reading.start] in _CLOSING and self._opens(first)
        if not (reading.recognised or reading.cue) and (
            self._cuts_a_name(reading) or (is_enclosed and self._is_said(first, last, True))
        ):
            return None  # `Sir William` Ashworth, and `"Good morning," he said`
        key = self._words[first].key
        is_doubtful = not known.is_title or len(text) < 2 or self._lexicon.kind(key) in _NO_NAMES
        is_doubtful = is_doubtful or self._lexicon.has("eras", key)
        if (
            first < last
            and self._is_function(self._words[first])
            and self._words[last].key[0] == "'"
            and last == first + 1
        ):
            return None  # `I'm` is no code of the Isle of Man
        is_plain = self._class(first) != "RARE" and (self._opens(first) or self._is_heading) and link_share is None
        is_plain = is_plain or (self._goes_on(last) and not reading.recognised)  # the Rugby Championship
        is_told = reading.marks or (reading.cue and not (is_doubtful and reading.cue.follows))  # the TV series
        return None if first == last and (is_doubtful or is_plain) and not is_told else reading

    def _reading(self, first: int, last: int, known: Known | None = None, link_share: float | None = None) -> Reading:
        start, end, text = self._words[first].start, self._words[last].end, self._between(first, last)
        closing = _CLOSING.get(self.text[start - 1 : start], "")
        is_quoted = any(self.text[end:].lstrip(",.")[:1] == mark for mark in closing)
        is_quoted = is_quoted and (closing in "*_" or not self._is_said(first, last, known is not None))
        marks: Marks = "italic" if text in self._italics or (is_quoted and closing in "*_") else ""
        own = self._words[first : last + 1]
        head = next((word for word, after in pairwise(own) if after.text.islower()), own[-1])
        return Reading(
            *(first, last, start, end, text, known, link_share),
            cue_at(self.text, start, end, self._lexicon.code),
            marks or ("quoted" if is_quoted else ""),
            first < last and self._lexicon.has("events", head.key),
            any((span.start, span.end) == (start, end) for span in self.recognised),
        )

    def _goes_on(self, at: int) -> bool:
        """Whether a common noun follows with a capital that only a longer name would give it."""
        is_next = at + 1 < len(self._words) and self._class(at + 1) == "ORDINARY"
        return is_next and not (self._is_heading or self._lexicon.capital_nouns)

    def _cuts_a_name(self, reading: Reading) -> bool:
        """It ends inside a recognised name, or is one word of it. Most words are the title of something."""
        start, end, is_word = reading.start, reading.end, reading.first == reading.last and not reading.marks
        return any(
            start < one.start < end < one.end or (is_word and one.start <= start and end <= one.end)
            for one in self.recognised
        )

    def _is_said(self, first: int, last: int, is_known: bool) -> bool:
        """Whether a quotation is someone's words: `"Elizabeth," he said`, `"Hold your noise!"`."""
        start, end = self._words[first].start, self._words[last].end
        is_ended = not set(self.text[end - 1 : end + 1]).isdisjoint(",.!?—…") or self.text[end : end + 2] in (
            "«,",
            "»,",
            "“,",
        )
        if is_ended and (self._opens(first) or self.text[:start].rstrip("\"“‘«„' ")[-1:] == ","):
            return True
        is_prose = any(self._class(at) in ("ordinary", "rare") for at in range(first, last + 1))
        return is_prose and not is_known and self._lexicon.capital_adjectives  # English gives a title's words capitals

    def _shaped(self) -> Iterator[tuple[int, int]]:
        """Runs in Title Case, and whatever stands between marks."""
        words = self._words
        for first in filter(self._is_capital, range(len(words))):
            after_capital = first > 0 and self._is_capital(first - 1) and not self._opens(first - 1)
            is_plain, small = not after_capital, 0
            is_enclosed = self.text[words[first].start - 1 : words[first].start] in _CLOSING
            for last in range(first, min(len(words), first + MAX_NAME_WORDS)):
                small = 0 if self._is_capital(last) else small + 1
                is_joining = self._is_function(words[last]) or words[last].key in _INSIDE_A_TITLE
                is_plain = is_plain and (not small or (is_joining and small <= _MOST_SMALL_WORDS))
                if not (is_plain or is_enclosed or self._italics):
                    break
                is_closed = is_enclosed and self.text[words[last].end : words[last].end + 2].strip(",. ")[:1] in (
                    *_CLOSING[self.text[words[first].start - 1]],
                )
                if (is_plain and not small) or is_closed or self._between(first, last) in self._italics:
                    yield from [(first, last)] * (words[last].text not in ",.")
                    is_enclosed = is_enclosed and not is_closed

    def _has_sign(self, reading: Reading) -> bool:
        """Of being a title, for a run that no source knows."""
        is_addressed = self._lexicon.kind(self._words[reading.first].key) == "honorifics"
        if reading.first == reading.last and self._lexicon.kind(self._words[reading.first].key) == "things":
            return bool(reading.marks)
        is_told = reading.cue or (reading.marks and not is_addressed) or reading.is_event
        return any(map(str.isalpha, reading.text)) and bool(is_told or self._raised_words(reading))

    def _raised_words(self, reading: Reading) -> int:
        """Its function words that have a capital where prose has none: The Mouse That Roared."""
        if self._is_heading or reading.first == reading.last:
            return 0
        places = (at for at in range(reading.first, reading.last + 1) if not self._opens(at))
        own = (self._words[at] for at in places if not self._lexicon.has("counting", self._words[at].key))
        return sum(word.text.istitle() and len(word.text) > 1 and self._is_function(word) for word in own)

    @cached_property
    def _is_heading(self) -> bool:
        small = (word for word in self._words if word.text.islower() and word.text[0].isalpha())
        return all(self._is_function(word) and not self._lexicon.has("stressed", word.key) for word in small)

    def _class(self, at: int) -> str:
        word = self._words[at]
        if not word.text[0].isalpha():
            return "number" if word.text[0].isdigit() else "mark"
        kind = "function" if self._is_function(word) else "ordinary" if self._lexicon.is_ordinary(word.key) else "rare"
        return kind.upper() if self._is_capital(at) else kind

    def _neighbour(self, at: int, step: int) -> str:
        """What stands beside a reading, and whether capitals go on beyond it."""
        if not 0 <= at < len(self._words):
            return "edge"
        word, own = self._words[at], self._class(at)
        if own.isupper():
            return f"{own}{' opening' * self._opens(at)}"
        if own != "function" and word.key not in _INSIDE_A_TITLE:
            return own
        beyond = (place for place in (at + step, at + 2 * step) if 0 <= place < len(self._words))
        place = next((one for one in beyond if self._class(one) != "function"), None)
        goes_on = place is not None and self._is_capital(place) and not self._opens(place)
        is_telling = own != "function" or self._lexicon.has("joiners", word.key)
        return f"{word.key if is_telling else own} then capital" if goes_on else own

    def features(self, reading: Reading) -> dict[str, float]:
        first, last, known = reading.first, reading.last, reading.known
        classes = [self._class(at) for at in range(first, last + 1)]
        size = "one" if first == last else "two" if last == first + 1 else "many"
        who, opens = "known" if known else "unknown", self._opens(first)
        place = "heading" if self._is_heading else "opening" if opens else "inside"
        words = "rare" if "RARE" in classes else "ordinary" if "ORDINARY" in classes else "function"
        before, after = self._neighbour(first - 1, -1), self._neighbour(last + 1, 1)
        cue = "none" if reading.cue is None else "after" if reading.cue.follows else "before"
        flags = [
            f"{who} {size} {place}",
            f"{who} {size} {place} {words}",
            f"{who} first {classes[0]} {place} {'RARE' in classes or 'ORDINARY' in classes}",
            f"{who} last {classes[-1]} {first == last}",
            f"{who} cue {cue}",
            f"{who} marks {reading.marks}",
            f"{who} small words {'ordinary' in classes or 'rare' in classes}",
            f"{who} raised {min(self._raised_words(reading), 2)}",
            f"{who} event {reading.is_event}",
            *(f"{one} before {before}" for one in (who, "marked" if reading.marks else place)),
            *(f"{one} after {after}" for one in (who, "marked" if reading.marks else place)),
            *(f"{who} {relation}" for relation in self._relations(reading)),
        ]
        if known:
            flags += [f"{_agreement(reading.text, known.written)} {one}" for one in (size, place)]
        else:
            joints = (self._words[first + at].key for at, one in enumerate(classes) if one in ("function", "mark"))
            flags += [
                f"joined by {key if key in _INSIDE_A_TITLE or self._lexicon.has('joiners', key) else 'another'}"
                for key in joints
            ]
        features = dict.fromkeys(flags, 1.0)
        if reading.link_share is not None:
            features[f"link share {place != 'inside'}"] = math.log(reading.link_share + 0.01) / 2 + 1
        return features

    def _relations(self, reading: Reading) -> Iterator[str]:
        """To the other readings that it overlaps."""
        start, end = reading.start, reading.end
        for span in self.recognised:
            if span.start < end and start < span.end:
                is_inside, covers = span.start <= start and end <= span.end, start <= span.start and span.end <= end
                yield f"recognised: inside {is_inside}, covers {covers}"
        for other in self.readings:
            if other is not reading and other.start < end and start < other.end:
                holds = other.start <= start and end <= other.end
                if other.marks and holds:
                    yield "inside a marked one"
                if other.known and not (start <= other.start and other.end <= end):
                    yield f"{'inside' if holds else 'across'} {_agreement(other.text, other.known.written)}"
                elif other.known and not reading.known and other.last > other.first:
                    yield f"holds a known one: {other.start == start}, {other.end == end}"


def _agreement(text: str, written: str) -> str:
    """How far the sentence writes a name as its source does."""
    text = straightened(text)
    if text == written:
        return "exact"
    if text.lower() != written.lower():
        return "other marks"
    pairs = zip(text.split(), written.split(), strict=True)
    return (
        "fewer capitals"
        if any(ours.islower() and len(ours) > 4 and ours != theirs for ours, theirs in pairs)
        else "other capitals"
    )
