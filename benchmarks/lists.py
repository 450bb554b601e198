"""Long lists of real names, for the benchmarks of `build` and `annotate`."""

import random

from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.tables import read_lines
from anchortrans.text import strip_qualifier
from benchmarks.measure import SHARED


def english_names(count: int) -> list[str]:
    """Distinct English Wikipedia titles, in a seeded random order."""
    titles = read_lines(SHARED / "names" / "english-titles.txt.gz")
    names = sorted({strip_qualifier(title) for title in titles if len(title) <= MAX_NAME_CHARS} - {"Name"})
    return random.Random(0).sample(names, count)
