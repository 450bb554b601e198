"""The English words that titles write in lower case, and that are therefore no names."""

import json
from functools import cache
from pathlib import Path

COMMON_WORDS = Path(__file__).parent / "data" / "common-words.json"


def is_common_word(word: str) -> bool:
    return word.lower() in _words() and not word.isupper()


@cache
def _words() -> frozenset[str]:
    return frozenset(json.loads(COMMON_WORDS.read_bytes())["words"])
