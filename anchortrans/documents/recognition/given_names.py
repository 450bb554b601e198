"""What is known of given names: the English nicknames, from the package `nicknames`, and a model of their gender."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from anchortrans.documents.recognition.spelling import word_odds
from anchortrans.text.address import Gender

GENDERS = Path(__file__).parent / "data" / "genders.npz"
_FEW = 2  # nicknames, as Tom has its own
_SURE = 2.0  # log odds
_DIMINUTIVE = re.compile(r"(\w+?)(?:(?<=(\w))\2(?:y|ie)|ie)")


@lru_cache(maxsize=1 << 12)
def full_forms(name: str) -> list[str]:
    """A name in its own right counts only if it is cut from the other: Eliza is Elizabeth, but Mary is not Margaret."""
    stem = match[1] if (match := _DIMINUTIVE.fullmatch(name)) else name
    is_own_name = len(_names().nicknames_of(name)) > _FEW
    longer = (one for one in _names().canonicals_of(name) if len(one) > len(name) or not is_own_name)
    return sorted(one for one in longer if not is_own_name or (stem in one and len(one) > len(stem) + 1))


def usual_gender(name: str) -> Gender | None:
    odds = word_odds(GENDERS, name, "")
    return "female" if odds > _SURE else "male" if odds < -_SURE else None


def is_given_name(name: str) -> bool:
    return bool(_names().nicknames_of(name) or _names().canonicals_of(name))


@cache
def _names() -> Any:
    from nicknames import NickNamer

    return NickNamer()
