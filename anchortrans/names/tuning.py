"""Fitting the weights of the features to pairs that the model has not seen."""

from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize

from anchortrans.names.decoder import Decoder
from anchortrans.names.features import Features
from anchortrans.names.kernels import Floats
from anchortrans.names.words import Words

_ROUNDS = 2
_BEAM = 40
_PER_EDIT = 2.0  # a spelling one edit further from the reference is worth e to the minus this
_STIFFNESS = 1.0  # holds each weight near its default

Example = tuple[Words, Words, str | None]  # source, reference and type


def tuned(decoder: Callable[[Features], Decoder], examples: Sequence[Example], start: Features) -> Features:
    """The weights under which spellings at or near the references are likeliest."""
    weights = start
    lists: list[dict[tuple[float, ...], float]] = [{} for _ in examples]
    for _ in range(_ROUNDS):  # new weights find new spellings, which join those of the earlier rounds
        search = decoder(weights)
        for found, example in zip(lists, examples, strict=True):
            found.update(_spellings(search, example, weights))
        weights = _fit(lists, start)
    return weights


def _spellings(decoder: Decoder, example: Example, weights: Features) -> dict[tuple[float, ...], float]:
    """The features of each derivation, and the log of its worth."""
    source, reference, type = example
    found = {}
    for derivation in decoder.derivations(source, type, _BEAM):
        edits = Levenshtein.distance(derivation.text, reference.text)
        found[tuple(derivation.features(weights).round(2).tolist())] = -_PER_EDIT * edits
    return found


def _fit(lists: Sequence[dict[tuple[float, ...], float]], start: Features) -> Features:
    features = np.array([row for found in lists for row in found])
    worth = np.array([value for found in lists for value in found.values()])
    sizes = [len(found) for found in lists]
    firsts = np.cumsum([0, *sizes[:-1]])

    def shares(scores: Floats) -> tuple[float, Floats]:
        totals = np.logaddexp.reduceat(scores, firsts)
        return totals.sum(), np.exp(scores - np.repeat(totals, sizes))

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores, away = features @ weights, weights - start
        (total, expected), (good, wanted) = shares(scores), shares(scores + worth)
        return total - good + _STIFFNESS * away @ away, (expected - wanted) @ features + 2 * _STIFFNESS * away

    bounds = [({"frame": 0.1, "ending": 0.0}.get(name), None) for name in Features._fields]
    return Features(*minimize(loss, np.array(start), jac=True, method="L-BFGS-B", bounds=bounds).x.round(3).tolist())
