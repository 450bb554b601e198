"""Counting the links and glosses of downloaded pages into anchors."""

from collections import Counter, defaultdict

from anchortrans import limits
from anchortrans.records import Anchor, Kind
from anchortrans.text.urls import site


class Tally:
    def __init__(self) -> None:
        self._sources: defaultdict[tuple[str, str, Kind], Counter[str]] = defaultdict(Counter)

    def add(self, text: str, target: str, source: str, kind: Kind = "anchor", count: int = 1) -> None:
        if 0 < len(text) <= limits.MAX_ANCHOR_CHARS:
            self._sources[text, target, kind][source] += count

    def anchors(self) -> list[Anchor]:
        """The most used first, whatever the order of adding, and no more than the limit for one target."""
        anchors = [
            Anchor(text, target, pages.total(), len(pages), len(set(map(site, pages))), min(pages), kind)
            for (text, target, kind), pages in self._sources.items()
        ]
        anchors.sort(key=lambda one: (-one.sites, -one.pages, -one.count, one.text, one.target, one.kind))
        kept, taken = [], Counter[str]()
        for anchor in anchors:
            taken[anchor.target] += 1
            if taken[anchor.target] <= limits.MAX_ANCHORS_PER_PAGE:
                kept.append(anchor)
        return kept
