"""All the names of a text: the recogniser's, those that the sources know, and the titles of works and events."""

import json
import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path

import regex

from anchortrans.documents.recognition.readings import Reading, Sentence
from anchortrans.documents.recognition.spans import Gazetteer, Recogniser, Span, Spotter, without_overlaps
from anchortrans.documents.recognition.words import lexicon
from anchortrans.errors import check_format
from anchortrans.limits import MAX_CONTEXT_CHARS, MAX_NAME_CHARS
from anchortrans.progress import watched
from anchortrans.records import EntityType
from anchortrans.text import Language, russian
from anchortrans.text.mentions import customs
from anchortrans.text.title_types import type_of

FORMAT = 1
WEIGHTS = Path(__file__).parent / "data" / "readings.json"
THRESHOLD = 0.3  # of the chance that a reading is one whole name; chosen on the dev sentences and questions
_ACROSS = 4  # words of a name on each side of its ! or ?
EACH_LETTER = 0.1  # log odds in favour of the longer of two readings that overlap


class Finder:
    def __init__(self, language: Language, recogniser: Recogniser, gazetteer: Gazetteer, spotter: Spotter) -> None:
        self.language, self._lexicon = language, lexicon(language.code)
        self._recogniser, self._gazetteer, self._spotter = recogniser, gazetteer, spotter
        marks = (
            f"(?<={one[0]})[^{one}]{{1,{MAX_NAME_CHARS}}}(?={one[1]})" for one in self._lexicon.words("title_marks")
        )
        self._titled = regex.compile("|".join(sorted(marks)) or "(?!)")

    def is_name_across(self, before: str, after: str) -> bool:
        """A mark inside a known name ends no sentence: `Make Room! Make Room!`."""
        if before[-1] not in "!?" or len(before) + len(after) >= MAX_CONTEXT_CHARS:
            return False
        heads, tails = before.split()[-_ACROSS:], after.split()[:_ACROSS]
        names = (
            " ".join([*heads[first:], *tails[:last]]).rstrip(",.?")
            for first in range(len(heads))
            for last in range(1, len(tails) + 1)
        )
        return any((known := self._gazetteer(name)) and known.written == name for name in names)

    def spans(self, sentences: Sequence[str], italics: Sequence[Collection[str]]) -> list[list[Span]]:
        """Of each sentence of one document, from left to right. `italics` has, for each, the texts that are set so."""
        found = ((one.text, without_overlaps(self._best_first(one))) for one in self.read(sentences, italics))
        return [[part for span in spans for part in self._parted(text, span)] for text, spans in found]

    def read(self, sentences: Sequence[str], italics: Sequence[Collection[str]]) -> Iterator[Sentence]:
        recognised = self._recogniser.spans(sentences)
        for text, spans, own in zip(watched("Finding names", sentences), recognised, italics, strict=True):
            yield Sentence(text, self._lexicon, self._gazetteer, self._spotter, spans, own)

    def _best_first(self, sentence: Sentence) -> Iterator[Span]:
        yield from (Span(match.start(), match.end(), "WORK") for match in self._titled.finditer(sentence.text))
        weights, least = _weights(), math.log(THRESHOLD / (1 - THRESHOLD))
        scored = [
            (sum(weights.get(name, 0.0) * value for name, value in sentence.features(one).items()), one)
            for one in sentence.doubtful()
        ]
        for odds, one in sorted(scored, key=lambda pair: -pair[0] - EACH_LETTER * (pair[1].end - pair[1].start)):
            if odds > least:
                yield Span(one.start, one.end, _told_type(one) or self._guessed_type(one))
        agreed = (one for one in sentence.readings if one.known and one.recognised)
        yield from (Span(one.start, one.end, type) for one in agreed if (type := _told_type(one)))
        things = [Span(start, end, "PRODUCT") for start, end in sentence.things()]
        yield from (one for one in things if any(_is_inside(name, one) for name in sentence.recognised))
        yield from (*sentence.recognised, *things)

    def _parted(self, text: str, span: Span) -> list[Span]:
        """A language that declines its names sets two side by side."""
        name = text[span.start : span.end]
        if not customs(self.language.code).morphology or not (at := russian.second_name(words := name.split(" "))):
            return [span]
        first = " ".join(words[:at])
        if self._gazetteer(name):
            return [span]
        return [Span(span.start, span.start + len(first), None), Span(span.start + len(first) + 1, span.end, "PER")]

    def _guessed_type(self, reading: Reading) -> EntityType:
        if reading.known is None:
            return "WORK"
        return reading.known.type or type_of({self.language.code: reading.known.written}) or "WORK"


def _is_inside(name: Span, thing: Span) -> bool:
    return thing.start <= name.start and name.end <= thing.end and name[:2] != thing[:2]


def _told_type(reading: Reading) -> EntityType | None:
    """By a cue, by its marks or by its own last word. `In the film Tom Hanks plays` and `the Disney film` tell none."""
    known, cue = reading.known, reading.cue
    may_be_work = known is None or known.may_be_work
    if cue and (may_be_work or not (cue.follows or (known and known.type == "PER" and " " in reading.text))):
        return cue.type
    if may_be_work and reading.marks:
        return "WORK"
    return "EVENT" if reading.is_event and not (known and known.type) else None


@cache
def _weights() -> dict[str, float]:
    model = json.loads(WEIGHTS.read_bytes())
    check_format(model["format"], FORMAT, "The model of readings")
    return dict(model["weights"])
