"""Finding every stored name in a run of words, in one pass."""

from collections.abc import Callable, Iterator, Sequence

from anchortrans.index.entities.terms import key_of
from anchortrans.limits import MAX_NAME_WORDS

Probe = Callable[[str], str]  # gives the first stored key from this one on, in their order


def spots_in(words: Sequence[str], following: Probe) -> Iterator[tuple[int, int]]:
    """The first and the last word of each. A stretch grows only while some name begins with it."""
    keys = list(map(key_of, words))
    for first in (at for at, key in enumerate(keys) if key):
        key = ""
        for last in (at for at in range(first, min(len(keys), first + MAX_NAME_WORDS)) if keys[at]):
            key += keys[last]
            if not (stored := following(key)).startswith(key):
                break
            if stored == key:
                yield first, last
