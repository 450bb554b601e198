"""Finding every stored name in a run of words."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, compress

from anchortrans.index.entities.terms import key_of
from anchortrans.limits import MAX_NAME_WORDS

_AT_ONCE = 500  # words


def spots_in(words: Sequence[str], are_stored: Callable[[list[str]], Iterable[bool]]) -> Iterator[tuple[int, int]]:
    """The first and the last word of each. `are_stored` is asked for the keys of many stretches at a time."""
    keys = list(map(key_of, words))
    places, keys = list(compress(range(len(keys)), keys)), list(filter(None, keys))
    for start in range(0, len(keys), _AT_ONCE):
        spots: list[tuple[int, int]] = []
        sought: list[str] = []
        for at, first in enumerate(places[start : start + _AT_ONCE], start):
            end = bisect_left(places, first + MAX_NAME_WORDS, at)
            spots += [(first, last) for last in places[at:end]]
            sought += accumulate(keys[at:end])
        yield from compress(spots, are_stored(sought))
