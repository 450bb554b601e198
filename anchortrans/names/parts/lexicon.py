"""Counted pairs of strings: words, pieces of words, or whole names."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple


class Pairs(NamedTuple):
    """Three columns. An empty string is the partner of a word that was not aligned."""

    source: list[str]
    target: list[str]
    counts: list[int]

    @classmethod
    def of(cls, counts: Mapping[tuple[str, str], int]) -> "Pairs":
        pairs = sorted(counts)
        return cls([pair[0] for pair in pairs], [pair[1] for pair in pairs], [counts[pair] for pair in pairs])

    def reversed(self) -> "Pairs":
        return Pairs(self.target, self.source, self.counts)


class Lexicon:
    """Pairs, looked up by their source."""

    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._rows = array("i", sorted(range(len(pairs.source)), key=pairs.source.__getitem__))
        self._sources = [*map(pairs.source.__getitem__, self._rows)]
        self.total = sum(pairs.counts) + 1

    def __getitem__(self, source: str) -> dict[str, int]:
        """The count of each target."""
        first = bisect_left(self._sources, source)
        if first == len(self._sources) or self._sources[first] != source:
            return {}
        rows = self._rows[first : bisect_right(self._sources, source, first)]
        return {self._pairs.target[row]: self._pairs.counts[row] for row in rows}

    @cached_property
    def target_counts(self) -> dict[str, int]:
        counts: dict[str, int] = {}
        for target, count in zip(self._pairs.target, self._pairs.counts, strict=True):
            counts[target] = counts.get(target, 0) + count
        return counts
