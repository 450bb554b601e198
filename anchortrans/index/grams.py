"""Character n-grams, by which a spelling finds its neighbours."""

from collections.abc import Sequence

import numpy as np

from anchortrans.index.folding import code_points
from anchortrans.index.tables import Array

# An n-gram ends when its characters weigh this much. A letter weighs 1, a syllable 2 and a Han character 3, so an
# n-gram is about as rare in every script. Short ones forgive more; long ones are still rare in a huge index.
SPELLING_WEIGHTS = (3, 5)
SOUND_WEIGHTS = (3, 4, 6)
_SPELLING_SEED, _SOUND_SEED = 1, 0x2545F491
_MULTIPLIER = np.uint32(0x9E3779B1)
_EDGE = ord("\n")

_WEIGHT = np.ones(0x10000, np.uint8)
_WEIGHT[0x1200:0x1380] = _WEIGHT[0x3040:0x3100] = 2  # Ethiopic, kana
_WEIGHT[0x3400:0xD7B0] = _WEIGHT[0xFFFF] = 3  # Han, Yi, Hangul; and all beyond the basic plane


def spelling_grams(keys: Sequence[str]) -> Array:
    return _grams(keys, SPELLING_WEIGHTS, _SPELLING_SEED)


def sound_grams(skeletons: Sequence[str]) -> Array:
    return _grams(skeletons, SOUND_WEIGHTS, _SOUND_SEED)


def _grams(texts: Sequence[str], weights: Sequence[int], seed: int) -> Array:
    """One number for each n-gram: its hash in the upper half, and the position of its text in the lower."""
    longest = max(weights)
    codes = code_points("\n".join(["", *texts, ""]))
    size = len(codes) - 1
    codes = np.concatenate([codes, np.full(longest, _EDGE, np.uint32)])
    is_letter, weight = codes != _EDGE, _WEIGHT.take(codes, mode="clip")
    owners = np.cumsum(~is_letter[:size], dtype=np.uint32) - np.uint32(1)
    digest, total, is_whole = np.full(size, seed, np.uint32), np.zeros(size, np.uint8), np.ones(size, bool)
    found = []
    for step in range(longest):
        if step > 1:
            is_whole &= is_letter[step - 1 : step - 1 + size]  # an edge may only start or end an n-gram
        digest ^= codes[step : step + size]
        digest *= _MULTIPLIER
        before, total = total, total + weight[step : step + size]
        ends_here = np.logical_or.reduce([(before < limit) & (total >= limit) for limit in weights]) & is_whole
        found.append(digest[ends_here].astype(np.uint64) << np.uint64(32) | owners[ends_here])
    return np.concatenate(found)
