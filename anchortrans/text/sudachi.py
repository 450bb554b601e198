"""Japanese words and their readings, from the extra `[ja]`."""

import threading
from functools import cache
from importlib.util import find_spec
from typing import Any

ADVICE = 'The extra [ja] knows Japanese words and their readings: pip install ".[ja]".'

_own = threading.local()  # a tokenizer serves one caller at a time


@cache
def is_installed() -> bool:
    return all(map(find_spec, ("sudachipy", "sudachidict_core")))


@cache
def dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def morphemes(text: str, mode: str = "C") -> list[Any]:
    """`A` gives the shortest words, and `C` the longest."""
    if not hasattr(_own, "tokenizer"):
        _own.tokenizer = dictionary().tokenizer()
    return list(_own.tokenizer.tokenize(text.encode(errors="replace").decode(), mode))
