"""A build whose lookups cost nothing and give full-size results, to measure the rest of `build` alone.

Usage: python -m benchmarks.stored_build OUTPUT LIST
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from anchortrans import Entry, Result, Source, Translator, read_gold
from anchortrans.glossary import build_glossary

GOLD = Path(__file__).parent.parent / "fixtures" / "en-zh.gold.tsv"


class StoredTranslator:
    """Answers any name with the next of the sample's real results."""

    source_language, target_language, signature = "en", "zh", "stored"

    def __init__(self) -> None:
        with Translator("zh", Source(sample=True)) as translator:
            self._results = list(translator.lookup_many(row.entry for row in read_gold(GOLD)))

    def paid_calls(self, names: int) -> int:
        return 0

    def lookup_many(self, entries: Iterable[Entry]) -> Iterator[Result]:
        return (replace(result, name=entry.name) for entry, result in zip(entries, cycle(self._results)))


if __name__ == "__main__":
    build_glossary(sys.argv[2], StoredTranslator(), sys.argv[1])
