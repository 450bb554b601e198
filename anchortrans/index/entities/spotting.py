"""Finding every stored name in a run of words, in one pass."""

from collections.abc import Callable, Iterator, Sequence

from anchortrans.index.entities.terms import key_of
from anchortrans.limits import MAX_NAME_WORDS

Probe = Callable[[str], str]  # gives the first stored key that begins so; without one, any other text


def spots_in(words: Sequence[str], following: Probe) -> Iterator[tuple[int, int]]:
    """The first and the last word of each. A stretch grows only while some name begins with it."""
    keys = list(map(key_of, words))
    for first in (at for at, key in enumerate(keys) if key):
        key = stored = ""
        for last in filter(keys.__getitem__, range(first, min(len(keys), first + MAX_NAME_WORDS))):
            key += keys[last]
            stored = stored if key <= stored else following(key)  # none lies between the shorter key and that one
            if not stored.startswith(key):
                break
            if stored == key:
                yield first, last
