"""One direction of a name model: to English, or from it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from anchortrans.errors import InputError
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.names.decoder import Decoder, Derivation
from anchortrans.names.english import english
from anchortrans.names.features import Features
from anchortrans.names.lexicon import Lexicon, Pairs
from anchortrans.names.options import Options
from anchortrans.names.parts import Parts
from anchortrans.names.scoring import Scorer
from anchortrans.names.settings import TYPES
from anchortrans.names.speller import Speller, log_sum
from anchortrans.names.vocabulary import Vocabulary
from anchortrans.names.words import GAP, fold_word, split_name, written_parts
from anchortrans.text.keys import clean

_LEAST_BEAM = 20
_CONSENSUS = 20.0
_REMEMBERED = 0.8  # the probability that a common name is translated as it was in training


class Spelling(NamedTuple):
    text: str
    probability: float


class Direction:
    """Its tables are built on first use, and never change, so threads can share it."""

    def __init__(self, parts: Parts, to_english: bool, scorer: Callable[[], Scorer]) -> None:
        self._parts, self._to_english, self._scorer = parts, to_english, scorer

    def translate(self, name: str, type: str | None = None, top: int = 10) -> list[Spelling]:
        """The best spellings, best first. A probability is the spelling's share among all that the search found."""
        _check(name, type)
        words = split_name(name)
        if not words.words:
            return [Spelling(clean(name), 1.0)][:top] if clean(name) else []
        weights = _with_consensus(list(self._decoder.derivations(words, type, max(_LEAST_BEAM, 2 * top))))
        total = sum(weights.values())
        if remembered := self._remembered(words.key):
            total /= 1 - _REMEMBERED
            for text in remembered:
                weights[text] = weights.get(text, 0.0) + total * _REMEMBERED / len(remembered)
        best = sorted(weights, key=weights.__getitem__, reverse=True)[:top]
        return [Spelling(self._written(text, name), weights[text] / total) for text in best]

    def score(self, name: str, candidates: Sequence[str], type: str | None = None) -> list[float]:
        """log P(candidate | name) for each candidate. It is finite, and falls with each word or letter that is off."""
        _check(name, type)
        source, scorer, scores = split_name(name), self._scorer(), []
        remembered = {split_name(text).key for text in self._remembered(source.key)}
        for candidate in candidates:
            target = split_name(candidate if len(candidate) <= MAX_NAME_CHARS else "")
            pair = (source, target) if self._to_english else (target, source)
            score = scorer.log_probabilities(*pair)[0 if self._to_english else 1]
            if remembered:
                score += math.log(1 - _REMEMBERED)
                if target.key in remembered:
                    score = log_sum(score, math.log(_REMEMBERED / len(remembered)))
            scores.append(score)
        return scores

    def word_translations(self, word: str) -> list[tuple[str, float]]:
        """What the word was aligned with in training, with P(translation | word), best first."""
        counts = self._lexicon[split_name(word).key or "\0"]
        total = sum(counts.values())
        best = sorted(counts.keys() - {""}, key=lambda target: (-counts[target], target))
        return [(self._target.writing.word(target), counts[target] / total) for target in best]

    def _oriented(self, pairs: Pairs) -> Pairs:
        return pairs if self._to_english else pairs.reversed()

    @property
    def _target(self) -> Vocabulary:
        return english() if self._to_english else self._parts.foreign

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._oriented(self._parts.words))

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for source, target, _ in zip(*self._oriented(self._parts.names), strict=True):
            names.setdefault(GAP.sub("", source), []).append(target)
        return names

    def _remembered(self, key: str) -> list[str]:
        return self._names.get(key, [])

    @cached_property
    def _decoder(self) -> Decoder:
        return self.decoder((self._parts.to_english if self._to_english else self._parts.from_english).weights)

    def decoder(self, weights: Features) -> Decoder:
        """The search under other weights, for tuning them."""
        parts = self._parts
        frames, source = (parts.to_english, parts.foreign) if self._to_english else (parts.from_english, english())
        speller = Speller(self._oriented(parts.pieces), parts.spelling)
        frames = replace(frames, weights=weights)
        options = Options(speller, self._lexicon, source.letters, self._target, frames, self._to_english)
        return Decoder(frames, options, self._target.counts)

    def _written(self, folded: str, source: str) -> str:
        """A word that is copied from a name in mixed case keeps its letters."""
        is_mixed = not (source.islower() or source.isupper())
        copied = {fold_word(word): word for word in written_parts(source)[::2] if is_mixed and not word.isupper()}
        return self._target.writing.name(folded, copied)


def _with_consensus(derivations: Sequence[Derivation]) -> dict[str, float]:
    """The weight of each text, raised by its likeness to the other likely ones.

    The likeliest text alone is too often one that leaves out a hard word, whose spellings share their probability.
    """
    best = max(derivation.score for derivation in derivations)
    weights: dict[str, float] = {}
    for text, score, _, _ in derivations:
        weights[text] = weights.get(text, 0.0) + math.exp(score - best)
    texts, shares = [*weights], np.array([*weights.values()])
    lengths = np.array([len(text) for text in texts])
    distances = cdist(texts, texts, scorer=Levenshtein.distance) / (lengths + lengths[:, None])
    risks = distances @ shares / shares.sum()
    return dict(zip(texts, (shares * np.exp(_CONSENSUS * (risks.min() - risks))).tolist(), strict=True))


def _check(name: str, type: str | None) -> None:
    if len(name) > MAX_NAME_CHARS:
        raise InputError(f"The name has {len(name):,} characters, and the limit is {MAX_NAME_CHARS}. Shorten it.")
    if type is not None and type not in TYPES:
        raise InputError(f"{type!r} is not a type of name. Use {', '.join(TYPES)}, or none.")
