"""How related two pages are, by the pages that link to both (Milne and Witten)."""

import math

import numpy as np

from anchortrans.index.schema import HALF, LOWER_HALF
from anchortrans.index.tables import Array, Table
from anchortrans.records import Relation

_SAMPLE = 2000  # of the pages that link to the lesser of two


class Linkers:
    """Each key of the table is half of a target's key, then half of the key of a page that links to it."""

    def __init__(self, table: Table, pages: int) -> None:
        self._keys, self._pages = table.keys, pages

    def relations(self, pages: Array, others: Array) -> list[tuple[Relation, ...]]:
        """Of each page to each of the others, all by their keys."""
        ours, theirs = ([self._of(key) for key in keys] for keys in (pages, others))
        links_to, linked_from = self._links(pages, others), self._links(others, pages).T
        return [
            tuple(map(Relation, (self._relatedness(one, other) for other in theirs), to, back))
            for one, to, back in zip(ours, links_to.tolist(), linked_from.tolist(), strict=True)
        ]

    def _links(self, sources: Array, targets: Array) -> Array:
        sought = sources[:, None] >> HALF | targets & ~LOWER_HALF
        return self._keys.searchsorted(sought) < self._keys.searchsorted(sought, "right")

    def _of(self, target: np.uint64) -> Array:
        start, end = (
            self._keys.searchsorted(target & ~LOWER_HALF),
            self._keys.searchsorted(target | LOWER_HALF, "right"),
        )
        return self._keys[start:end]

    def _relatedness(self, one: Array, other: Array) -> float:
        """From 0 to 1, for two answers of `_of`."""
        fewer, more = sorted((one, other), key=len)
        if not len(fewer):
            return 0.0
        sought = fewer[:_SAMPLE] & LOWER_HALF | more[0] & ~LOWER_HALF
        shared = (
            int((more[more.searchsorted(sought).clip(max=len(more) - 1)] == sought).sum()) * len(fewer) / len(sought)
        )
        distance = math.log(len(more) / shared) / math.log((self._pages + 1) / len(fewer)) if shared else 1
        return round(min(max(1.0 - distance, 0.0), 1.0), 3)
