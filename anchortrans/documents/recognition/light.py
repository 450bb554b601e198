"""The recogniser of the plain install: capitals, known names, and a linear model that weighs them."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from anchortrans.documents.recognition.capitals import Capitals
from anchortrans.documents.recognition.lists import with_listed, without_bullet
from anchortrans.documents.recognition.spans import Known, Sources, Span, without_overlaps
from anchortrans.documents.recognition.spelling import type_chances
from anchortrans.documents.recognition.uncased import uncased_spans
from anchortrans.documents.recognition.unspaced import unspaced_spans
from anchortrans.documents.recognition.words import lexicon
from anchortrans.errors import check_format
from anchortrans.progress import watched
from anchortrans.records import EntityType
from anchortrans.text import Language
from anchortrans.text.scripts import script_share

FORMAT = 1
TYPES: tuple[EntityType, ...] = ("PER", "LOC", "ORG")
THRESHOLD = 0.3  # of the chance that a stretch is a name; chosen on the dev sentences
EACH_LETTER = 0.1  # log odds in favour of the longer of two stretches that overlap
AMID_UNCASED = 2.0  # log odds in favour of a capitalised word in a script that has none
FEW_CAPITALS = 1.0  # the same where a language has fewer uses for capitals than English, which the model learned
SURE_TYPE = 0.8  # below this the type is left open, as a wrong type rules out the right entity
EACH_FAME, OBSCURE = 3.0, 15  # log odds for a known name's type, by the log of its fame over that of an obscure one
SEVERAL_WORDS = 2.0  # more for a name that is seldom shared
CODE_LETTERS = 3


class LightNames:
    def __init__(self, language: Language, sources: Sources) -> None:
        self._lexicon, self._sources, self._gazetteer = lexicon(language.code), sources, sources.gazetteer
        self._language = language
        self._has_capitals = script_share("Aa Аа Αα Աա", language) > 0

    def spans(self, sentences: Sequence[str]) -> list[list[Span]]:
        sentences = list(map(without_bullet, sentences))
        capitals = Capitals(sentences, self._lexicon, self._gazetteer)
        known = self._lexicon, self._sources
        uncased = (
            unspaced_spans(sentences, *known) if known[0].tagger else (uncased_spans(one, *known) for one in sentences)
        )
        found = [
            without_overlaps([*spans, *self._likely(capitals, text)])
            for text, spans in zip(watched("Reading", sentences), uncased, strict=True)
        ]
        return list(with_listed(sentences, found, self._lexicon))

    def _likely(self, capitals: Capitals, text: str) -> Iterator[Span]:
        model = _model()
        bonus = 0 if self._lexicon.capital_adjectives else FEW_CAPITALS
        scored = [
            (_sum(model["name"], stretch.features) + (0 if stretch.opens else bonus), stretch)
            for stretch in capitals.stretches(_closed(text))
        ]
        if not self._has_capitals and script_share(text, self._language) > 0.2:
            # The tagger has its own say on acronyms, which are more often things: CPU, DVD.
            words = (one for one in scored if not self._lexicon.tagger or text[one[1].start : one[1].end].istitle())
            scored = [(odds + AMID_UNCASED, stretch) for odds, stretch in words]
        for odds, stretch in sorted(scored, key=lambda pair: -pair[0] - EACH_LETTER * (pair[1].end - pair[1].start)):
            if odds > math.log(THRESHOLD / (1 - THRESHOLD)):
                name = text[stretch.start : stretch.end]
                yield Span(stretch.start, stretch.end, _type(name, stretch.features, self._gazetteer(name)))


def likeliest_type(name: str) -> EntityType:
    """By its letters alone."""
    chances = type_chances(tuple(name.lower().split()) or (name,))
    return max(TYPES, key=chances.__getitem__)


def _closed(text: str) -> str:
    """A subtitle or an item of a list is a sentence too, but the model saw no names at the ends of open lines."""
    return f"{text} ." if text[-1:].isalnum() and any(map(str.islower, text.split())) else text


def _type(name: str, features: Mapping[str, float], known: Known | None) -> EntityType | None:
    """The model met only places among known names, so a source's type is weighed apart from it, by fame."""
    own = {feature: value for feature, value in features.items() if not feature.startswith("known")}
    odds = {kind: _sum(_model()[kind], own) for kind in TYPES}
    if known and known.type in odds:
        if len(name.replace(".", "")) <= CODE_LETTERS and odds[known.type] < max(odds.values()):
            return None  # AI is a canton's code too
        odds[known.type] += EACH_FAME * max(0, math.log((known.fame + 1) / OBSCURE)) + SEVERAL_WORDS * (" " in name)
    best = max(odds, key=lambda kind: odds[kind])
    return best if math.exp(odds[best]) >= SURE_TYPE * sum(map(math.exp, odds.values())) else None


def _sum(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in features.items())


@cache
def _model() -> dict[str, Any]:
    model: dict[str, Any] = json.loads(files(__package__).joinpath("data/light.json").read_bytes())
    check_format(model["format"], FORMAT, "The recogniser's model")
    return model
