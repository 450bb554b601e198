"""The limits of the shipped verdict, chosen on the `dev` lists."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import mean
from typing import Any, NamedTuple

from anchortrans.model.ranker import INTERCEPT, Ranker, Weights
from anchortrans.model.verdict import DESCRIPTIVE, chance_of_nonsense, signs_of_a_guess, verdict
from anchortrans.pipeline.judge import Judge
from anchortrans.training.choices import logistic
from anchortrans.training.examples import NONSENSE, first_evidence, overlap
from anchortrans.training.reference import Reference
from anchortrans.training.thresholds import lowest_threshold
from anchortrans.training.trials import TRIALS, Trial

log = logging.getLogger(__name__)

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]  # which may work in several processes

# Of the names that no source has, at most so many may get a stranger's name, and so many nonsense.
FALSELY_ATTESTED, MISLEADING = 0.03, 0.05
PRECISION = 0.96  # of `found`, on the entity lists
_FLOORS = [step / 100 for step in range(10, 52, 2)]


class Outcome(NamedTuple):
    """Of one name, under one floor and with no guess declined."""

    is_attested: bool
    confidence: float = 0.0
    overlap: float = 1.0
    nonsense: float = 0.0  # the chance, for a guess
    is_descriptive: bool = False
    signs: Weights | None = None  # of a guess


def with_limits(ranker: Ranker, reference: Reference, each: Map) -> Ranker:
    """The lowest floor, the fewest declined guesses and the lowest threshold that keep the promises above."""
    trials = [one for one in TRIALS if one.family == "unlisted" or (one.family == "entities" and one.corpus.isalpha())]
    lists = dict(zip(trials, each(partial(outcomes, reference=reference, ranker=ranker), trials), strict=True))
    grouped = [(trial.family, name, rows) for trial, groups in lists.items() for name, rows in groups.items()]
    unlisted = [rows for family, group, rows in grouped if family == "unlisted" and group != "native"]

    def share(is_fault: Callable[[Outcome], bool], at: int) -> float:
        return mean(mean(is_fault(row[at]) for row in rows) for rows in unlisted)

    places = range(len(_FLOORS))
    at = next(
        (at for at in places if share(lambda one: one.is_attested and one.overlap < 1, at) <= FALSELY_ATTESTED), -1
    )
    cuts = [step / 100 for step in range(50, 9, -1)]
    cut = next((cut for cut in cuts if share(partial(_misleads, cut=cut), at) <= MISLEADING), cuts[-1])
    nonsense = {**ranker.nonsense, DESCRIPTIVE: round(ranker.nonsense[DESCRIPTIVE] + math.log((1 - cut) / cut), 3)}
    listed = (row[at] for family, _, rows in grouped if family == "entities" for row in rows)
    guesses = [row[at] for _, _, rows in grouped for row in rows if row[at].signs and _is_shown(row[at], cut)]
    calibration = logistic([one.signs or {} for one in guesses], [one.overlap == 1 for one in guesses], 1.0)
    threshold = lowest_threshold(((one.confidence, one.overlap == 1) for one in listed if one.is_attested), PRECISION)
    log.info("Floor %s, threshold %s; a description is declined from %s.", _FLOORS[at], threshold, cut)
    return replace(ranker, floor=_FLOORS[at], threshold=threshold, nonsense=nonsense, calibration=calibration)


def _misleads(one: Outcome, cut: float) -> bool:
    return one.overlap < NONSENSE and _is_shown(one, cut)


def _is_shown(one: Outcome, cut: float) -> bool:
    """Only a descriptive name has a lower cut: its nonsense reads as if it meant something."""
    return one.nonsense <= (cut if one.is_descriptive else 0.5)


def outcomes(trial: Trial, reference: Reference, ranker: Ranker) -> dict[str, list[Sequence[Outcome]]]:
    """By group of rows, then by row, then by floor."""
    rankers = [replace(ranker, floor=floor, nonsense={INTERCEPT: -50.0}) for floor in _FLOORS]
    groups: dict[str, list[Sequence[Outcome]]] = {}
    with trial.translator(reference, ranker) as translator:
        judge = translator.method
        assert isinstance(judge, Judge)
        for row in trial.rows(reference, "dev"):
            ranking, pool = judge.last_round(first_evidence(judge, translator.mention(row.entry)))
            found = []
            for status, answer, _ in (verdict(ranking, pool, one) for one in rankers):
                if answer is None:
                    found.append(Outcome(False))
                    continue
                chance = chance_of_nonsense(answer, ranking, ranker) if status == "guessed" else 0.0
                shared, is_descriptive = overlap(answer.option.text, row.references), "described" in answer.features
                signs = signs_of_a_guess(answer, ranking, pool) if status == "guessed" else None
                found.append(Outcome(status != "guessed", answer.confidence, shared, chance, is_descriptive, signs))
            groups.setdefault(row.group, []).append(found)
    return groups
