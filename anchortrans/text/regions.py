"""Regions' habits of spelling foreign names. Converting 羅拔 gives 罗拔, but the mainland writes 罗伯特."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from anchortrans.text.keys import fold
from anchortrans.text.languages import Language, language
from anchortrans.text.scripts import converted

REGIONS = Path(__file__).parent / "data" / "regions.json"
SPELLED = 0.4  # the likeness to the English, below which a name is translated or native, and shows no habit


def habits_in(text: str) -> Iterator[str]:
    """The characters of each word and their pairs. They are folded, so that the script tells nothing."""
    for word in fold(text).split():
        yield from word
        yield from map("".join, pairwise(f"^{word}$"))


@lru_cache(maxsize=1 << 14)
def otherness(text: str, variety: Language) -> float:
    """Of two spellings of one name, the difference is the log odds that it is the other script's writers'."""
    if (learned := _learned().get(variety.code)) is None or variety.script not in learned["scripts"]:
        return 0.0
    odds: float = sum(learned["weights"].get(habit, 0.0) for habit in set(habits_in(text)))
    return odds if variety.script == learned["scripts"][0] else -odds


def is_in_both_scripts(text: str, variety: Language) -> bool:
    """Whether no character of it tells which of the language's scripts its author wrote."""
    scripts = _learned().get(variety.code, {}).get("scripts", ())
    return bool(scripts) and all(converted(text, language(f"{variety.code}-{one}")) == text for one in scripts)


@cache
def _learned() -> Any:
    return json.loads(REGIONS.read_bytes())["languages"]
