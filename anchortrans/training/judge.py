"""Fitting the shipped judge: the weights on `train`, and the limits of the verdict on `dev`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from anchortrans.features.entity import SENSE_SIGNS
from anchortrans.features.registry import SIGNS
from anchortrans.model.ranker import Ranker, Weights
from anchortrans.model.verdict import signs_of_nonsense
from anchortrans.training import lessons
from anchortrans.training.choices import Choice, Choices, logistic
from anchortrans.training.curriculum import LESSONS, OF_ENTITIES
from anchortrans.training.examples import NAMES, NONSENSE, SENSE_NAMES, USABLE, Example, tables_of, with_tables
from anchortrans.training.limits import Map, with_limits
from anchortrans.training.name_models import held_out_model
from anchortrans.training.reference import CREDIT, Reference

_SENSE_PULL, _PULL, _ADJUSTMENT_PULL = 0.6, 0.3, 1.0


def with_entities(reference: Reference, each: Map) -> Ranker:
    """A judge that knows only which entity is meant. Its candidates depend on that, so it comes first."""
    for lesson in LESSONS:
        reference.index(lesson.corpus or lesson.tables)
    codes = sorted({code for lesson in LESSONS for code in lessons.held_out_models(lesson)})
    list(each(partial(held_out_model, reference), codes))
    blank, own = (
        Ranker("full", "classification", {}, credit=CREDIT),
        [one for one in LESSONS if one.kind in OF_ENTITIES],
    )
    choices = [
        one for found in each(partial(lessons.sense_choices, reference=reference, ranker=blank), own) for one in found
    ]
    return replace(blank, entity=entity_weights(choices))


def entity_weights(choices: Sequence[Choice]) -> Weights:
    return Choices(choices, SENSE_NAMES, SENSE_SIGNS).fit(_SENSE_PULL)[""]


def fitted(reference: Reference, each: Map) -> Ranker:
    ranker = with_entities(reference, each)
    found = each(partial(lessons.examples, reference=reference, ranker=ranker), LESSONS)
    return with_limits(with_weights(ranker, [one for own in found for one in own]), reference, each)


def with_weights(ranker: Ranker, examples: Sequence[Example]) -> Ranker:
    choices = Choices((one.choice for one in examples), NAMES, SIGNS)
    ranker = with_tables(ranker, choices.fit(_PULL, _ADJUSTMENT_PULL))
    signs, misleads = [], []
    for one, chances in zip((one for one in examples if one.ours), choices.chances(tables_of(ranker)), strict=True):
        guess = int((chances * one.ours).argmax())
        may_be_shown = one.ours[guess] and chances.max() < max(0.5, chances[guess] + 1e-9)
        if may_be_shown and min(one.overlaps) >= 0 and not NONSENSE <= one.overlaps[guess] < USABLE:
            features = dict(zip(NAMES, one.choice.values[guess].tolist(), strict=True))
            signs.append(signs_of_nonsense(features, chances[guess], (chances * one.ours).sum()))
            misleads.append(one.overlaps[guess] < NONSENSE)
    return replace(ranker, nonsense=logistic(signs, misleads, 0.3))
