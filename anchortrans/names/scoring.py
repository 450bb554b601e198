"""The probability of one name given another, summed over all their alignments."""

import math
from collections import Counter

import numpy as np

from anchortrans.names.alignment import NEW_PIECE, NEW_TRANSLATION, SHAPES, Letters, Parameters, log_probabilities
from anchortrans.names.counts import counts_of
from anchortrans.names.lexicon import Pairs
from anchortrans.names.speller import log_sum
from anchortrans.names.words import Words

LOWEST = -1000.0
_DISCOUNT = 0.5
_RESPACED = -3.0  # log probability that the two names part their words differently: Abu Qir, Abukir
_LONGEST_RESPACED = 24


class Scorer:
    def __init__(self, pieces: Pairs, words: Pairs) -> None:
        foreign: Counter[str] = Counter()
        english: Counter[str] = Counter()
        shapes = dict.fromkeys(SHAPES, 1)
        for left, right, count in zip(*pieces, strict=True):
            if (len(left), len(right)) in shapes:
                shapes[len(left), len(right)] += count
                for letters, text in ((foreign, left), (english, right)):
                    for letter in text:
                        letters[letter] += count
        total = float(sum(shapes.values()))
        self._model = Parameters.before_counting(foreign, english)._replace(
            pieces=counts_of(*pieces),
            lexicon=counts_of(*words),
            shapes=np.array([*shapes.values()]) / total,
            total_pieces=total,
            total_words=sum(words.counts) + 1.0,
            discount=_DISCOUNT,
            new_piece=NEW_PIECE,
            new_translation=NEW_TRANSLATION,
        )

    def log_probabilities(self, foreign: Words, english: Words) -> tuple[float, float, float]:
        """log P(english | foreign), log P(foreign | english), and their pointwise mutual information."""
        if not foreign.words or not english.words:
            return LOWEST, LOWEST, LOWEST
        joint, left, right = log_probabilities(Letters.of(foreign.words), Letters.of_english(english.words), self._model)
        if abs(len(foreign.words) - len(english.words)) == 1 and len(english.key) <= _LONGEST_RESPACED:
            joined = log_probabilities(Letters.of((foreign.key,)), Letters.of_english((english.key,)), self._model)
            joint = log_sum(joint, joined[0] + _RESPACED)
        if not math.isfinite(joint + left + right):
            return LOWEST, LOWEST, LOWEST
        return _below_one(joint - left), _below_one(joint - right), joint - left - right


def _below_one(score: float) -> float:
    """The marginals are approximate, so a near-certain pair can come out above 1. This keeps the order."""
    return max(-log_sum(0.0, -score), LOWEST)
