"""The table `terms`: which entities have each term. They are numbered by fame, so the best known come first."""

import math
from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np

from anchortrans.index import tables
from anchortrans.index.entities.terms import SHORTENED, WHOLE, key_of, seed_of, term, terms
from anchortrans.index.tables import Array, Stored, Table

TERMS = "terms"
ENTITIES_IN_RUN = 5_000

_PARTITION_BYTES = 30_000_000


def merge_postings(runs: Sequence[Path], out: Path) -> None:
    """The runs come in the order of their entities."""
    count = math.ceil(sum(run.stat().st_size for run in runs) / _PARTITION_BYTES)

    def pieces(column: str) -> Iterator[Array]:
        for number in range(count):
            rows = tables.stack([Table(run).partition(number, count) for run in runs])
            yield rows[column][np.argsort(rows["key"], kind="stable")]

    tables.write_stored(out / TERMS, [Stored(column, pieces(column), {}) for column in ("key", "number")])


class Postings:
    def __init__(self, path: Path) -> None:
        table = Table(path)
        self._keys, self._numbers = table.keys, table["number"]

    def having(self, mark: int, tag: str, text: str) -> Array:
        """The numbers of the entities, in order."""
        key = term(mark, tag, text)
        start, end = self._keys.searchsorted(np.array([key, (key + 1) % 2**64], np.uint64)).tolist()
        return self._numbers[start : end if key_of(text) else start]

    def having_all(self, mark: int, tag: str, words: Sequence[str]) -> Array:
        numbers, *others = sorted((self.having(mark, tag, word) for word in words), key=len)
        for longer in others:
            numbers = numbers[longer.take(longer.searchsorted(numbers), mode="clip") == numbers]
        return numbers

    def are_names(self, tag: str, keys: Sequence[str]) -> Array:
        """Whether each is the key of a name, whole or shortened. The two marks lie side by side."""
        sought = terms(WHOLE, repeat(seed_of(tag)), map(str.encode, keys))
        following = self._keys.take(self._keys.searchsorted(sought), mode="clip")
        is_name: Array = following - sought <= SHORTENED
        return is_name
