"""Guessing the frame from the look of the whole name, which an n-gram model of frames cannot see.

`Yukiko Okamoto` turns round in Chinese and `Barack Obama` does not; `Avillers` is not followed by `, Kansas`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from anchortrans.names.kernels import Array, code_points
from anchortrans.names.parts.frames import Step, pattern_part
from anchortrans.names.settings import TYPES
from anchortrans.names.words import Words

_BUCKETS, _SIZE = 8192, 16
_SCALE = 16  # weights are stored as whole multiples of 1 / this
_LABELS, _LEAST_USES = 200, 4
_UNTYPED = 5000  # examples, at least
_EPOCHS, _BATCH, _RATE = 3, 128, 0.15
_MIXERS = np.array([[2654435761], [40503], [2246822519], [3266489917]], np.int64)


class Example(NamedTuple):
    name: Words
    type: str
    frame: list[Step]


def _clues(name: Words, type: str | None) -> Array:
    """The buckets of the name's letter n-grams, and of its type and number of words."""
    text = f"\1{name.text}\2\2\2"
    shifted = code_points(text[:-3] + text[1:-2] + text[2:-1] + text[3:]).reshape(4, -1)
    ngrams = np.add.accumulate(shifted * _MIXERS)
    kind = TYPES.index(type) + 1 if type else 0
    size = min(len(name.words), 7)
    return np.concatenate([(ngrams.ravel() >> 12) % _BUCKETS, [kind] * 3 + [8 * kind + 8 + size] * 3])


@dataclass(frozen=True)
class Classifier:
    """A linear model of low rank, for two questions at once. In each, the last label stands for all the rare ones."""

    endings: list[str]  # what follows the last word
    patterns: list[str]  # the frame without its words and its ending
    vectors: Array  # of the buckets
    outputs: Array  # of the labels, each with its bias last

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Classifier":
        # For a name of unknown type, the typed names are a better guide than the untyped, which are often not names.
        typed, untyped = [it for it in examples if it.type], [it for it in examples if not it.type]
        shown = [*typed, *(it._replace(type="") for it in typed[::3]), *untyped[: max(len(typed) // 8, _UNTYPED)]]
        endings, ending_numbers = _numbered([it.frame[-1].output for it in shown])
        patterns, pattern_numbers = _numbered(["".join(map(pattern_part, it.frame)) for it in shown])
        inputs = [_clues(it.name, it.type) for it in shown]
        weights = _fit(inputs, [ending_numbers, pattern_numbers], [len(endings) + 1, len(patterns) + 1])
        return cls(endings, patterns, *(np.rint(part * _SCALE).astype(np.int32).ravel() for part in weights))

    @property
    def is_whole(self) -> bool:
        labels = len(self.endings) + len(self.patterns) + 2
        return (len(self.vectors), len(self.outputs)) == (_BUCKETS * _SIZE, labels * (_SIZE + 1))

    @cached_property
    def _weights(self) -> tuple[Array, Array, Array]:
        vectors, outputs = (part.astype(np.float32) / _SCALE for part in (self.vectors, self.outputs))
        outputs = outputs.reshape(len(self.endings) + len(self.patterns) + 2, _SIZE + 1)
        return vectors.reshape(_BUCKETS, _SIZE), outputs[:, :-1].copy(), outputs[:, -1].astype(np.float64)

    def scores(self, name: Words, type: str | None) -> tuple[Array, Array]:
        """The log probabilities of the endings and of the patterns, each but for a constant that makes the best 0."""
        (vectors, outputs, biases), buckets = self._weights, _clues(name, type)
        scores = outputs.dot(np.add.reduce(vectors.take(buckets, axis=0))) / len(buckets) ** 0.5 + biases
        endings, patterns = scores[: len(self.endings) + 1], scores[len(self.endings) + 1 :]
        return endings - endings.max(), patterns - patterns.max()


def _numbered(labels: Sequence[str]) -> tuple[list[str], Array]:
    """The frequent labels, and the number of each of the given ones."""
    frequent = [label for label, count in Counter(labels).most_common(_LABELS) if count >= _LEAST_USES]
    numbers = {label: number for number, label in enumerate(frequent)}
    return frequent, np.array([numbers.get(label, len(frequent)) for label in labels], np.int64)


def _fit(examples: Sequence[Array], answers: list[Array], sizes: list[int]) -> tuple[Array, Array]:
    """Softmax regression by AdaGrad, from the labels' frequencies."""
    random = np.random.default_rng(0)
    vectors = np.zeros((_BUCKETS, _SIZE), np.float32)
    outputs = random.normal(0, 0.2, (sum(sizes), _SIZE + 1)).astype(np.float32)
    counts = [np.bincount(answer, minlength=size) for answer, size in zip(answers, sizes, strict=True)]
    outputs[:, -1] = np.log(np.concatenate(counts) + 0.5)
    squares = [np.full_like(vectors, 0.1), np.full_like(outputs, 1.0)]
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(examples)), len(examples) // _BATCH + 1):
            inputs = np.zeros((len(batch), _BUCKETS), np.float32)
            for row, at in zip(inputs, batch, strict=True):
                np.add.at(row, examples[at], len(examples[at]) ** -0.5)
            hidden = np.column_stack([inputs @ vectors, np.ones(len(batch), np.float32)])
            errors = hidden @ outputs.T
            for head, answer in zip(np.split(errors, sizes[:1], axis=1), answers, strict=True):
                np.exp(head - head.max(axis=1, keepdims=True), out=head)
                head /= head.sum(axis=1, keepdims=True)
                head[np.arange(len(batch)), answer[batch]] -= 1
            slopes = inputs.T @ (errors @ outputs[:, :-1]), errors.T @ hidden
            for weights, slope, square in zip((vectors, outputs), slopes, squares, strict=True):
                square += slope * slope
                weights -= _RATE * slope / np.sqrt(square)
    return vectors, outputs
