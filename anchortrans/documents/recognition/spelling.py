"""What its letters alone say of a word or a name: linear models over characters and hashed n-grams."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from anchortrans.errors import check_format

FORMAT = 1
TYPES = ("PER", "LOC", "ORG", "OTHER")
WORD_BUCKETS, TYPE_BUCKETS = 1 << 20, 1 << 18
HAN = range(0x4E00, 0xA000)
SCALE = 32  # weights are stored as bytes


def word_features(key: str, code: str) -> list[int]:
    marked = f"<{key}>"
    grams = [marked[at : at + size] for size in (3, 4) for at in range(len(marked) - size + 1)]
    if key[0] >= "\u3400":  # one of these characters says as much as three letters
        grams += [*key, marked[:2], marked[-2:], f"length {len(key)}"]
    own = ["", marked, f"{marked}!", marked[:7], *(marked[-size:] for size in (2, 3, 4, 5, 6))]
    return _hashed([*grams, *(f"{code} {feature}" for feature in own)], WORD_BUCKETS)


def type_features(keys: Sequence[str]) -> list[int]:
    first, last = keys[0], keys[-1]
    alone = len(keys) == 1
    features = [f"size {min(len(keys), 5)}", f"first {first} {alone}", f"last {last} {alone}", *keys]
    features += [f"end {last[-size:]} {alone}" for size in (1, 2, 3, 4)]
    features += [f"start {first[:size]} {alone}" for size in (3, 5)]
    return _hashed(features, TYPE_BUCKETS)


def _hashed(features: Iterable[str], buckets: int) -> list[int]:
    return [zlib.crc32(feature.encode(errors="replace")) % buckets for feature in features]


@cache
def _weights() -> dict[str, np.ndarray]:
    with files(__package__).joinpath("data/spelling.npz").open("rb") as file, np.load(file) as stored:
        check_format(int(stored["format"]), FORMAT, "The recogniser's spelling model")
        return {name: stored[name] for name in ("words", "types", "characters")}


@lru_cache(maxsize=1 << 16)
def name_odds(key: str, code: str) -> float:
    """The log odds that a word is part of a name, and not a common word."""
    return float(_weights()["words"][word_features(key, code)].sum()) / SCALE


@lru_cache(maxsize=1 << 16)
def word_odds(model: Path, key: str, code: str) -> float:
    """By another model with the same features."""
    return float(_word_weights(model)[word_features(key, code)].sum()) / SCALE


@cache
def _word_weights(model: Path) -> np.ndarray:
    with np.load(model) as stored:
        check_format(int(stored["format"]), FORMAT, model.name)
        return np.asarray(stored["words"])


@cache
def character_odds(character: str) -> float:
    """The log of how much more often a simplified character stands in a foreign name than in common words."""
    return float(_weights()["characters"][ord(character) - HAN.start]) * 2 / SCALE if ord(character) in HAN else 0.0


@lru_cache(maxsize=1 << 16)
def type_chances(keys: tuple[str, ...]) -> dict[str, float]:
    """How likely a title of these words is to be of each type."""
    odds = np.exp(_weights()["types"][type_features(keys)].sum(axis=0) / SCALE)
    return dict(zip(TYPES, (odds / odds.sum()).tolist(), strict=True))
