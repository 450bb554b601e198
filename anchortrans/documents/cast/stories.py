"""Telling a story from a report, by a linear model of its sentences."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import regex

from anchortrans.documents.signs import listed
from anchortrans.errors import check_format

FORMAT = 1
WEIGHTS = Path(__file__).parents[1] / "data" / "stories.json"
# The log odds that a text must pass, and more for each sentence up to an article's length. Chosen on the dev texts.
DOUBT, EACH, _ARTICLE = 1.2, 0.35, 40
_MOST_SENTENCES = 3000


def is_story(sentences: Sequence[str], code: str) -> bool:
    sample, weights = sentences[:: len(sentences) // _MOST_SENTENCES + 1], _weights()
    odds = sum(weights[sign] for text in sample for sign in marks_of(text, code))
    return odds > DOUBT + EACH * min(len(sample), _ARTICLE)


def marks_of(sentence: str, code: str) -> list[str]:
    return [name for name, pattern in _patterns(code).items() if pattern.search(sentence)]


@cache
def _patterns(code: str) -> dict[str, regex.Pattern[str]]:
    patterns = {
        "sentence": "",
        "gesture": listed(code, "gestures"),
        "he or she": f"(?i){listed(code, 'he')}|{listed(code, 'she')}",
        "I or you": f"(?i){listed(code, 'speakers')}",
        **{name: f"(?i){listed(code, name)}" for name in ("reports", "dates", "sources", "earlier")},
        "amount": "[$£€¥%％]",
        "full name": r"\p{Ll} \p{Lu}\p{Ll}+ \p{Lu}\p{Ll}",
        "exclaimed": "[!?！？…]",
        "spoken": r"^[\"'“‘«„»「—–]|[:：][“「]",
        "number": r"\d",
        "acronym": r"\p{Ll} \p{Lu}{2,5}\b",
        "bracket": "[(（]",
    }
    return {name: regex.compile(pattern) for name, pattern in patterns.items()}


@cache
def _weights() -> dict[str, float]:
    model = json.loads(WEIGHTS.read_bytes())
    check_format(model["format"], FORMAT, "The model of stories")
    return dict(model["weights"])
