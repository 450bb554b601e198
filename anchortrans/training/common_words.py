"""Learning which English words are common ones, and no names."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from babel.dates import get_day_names, get_month_names

from anchortrans.backends.builtin import places_in
from anchortrans.files import write_text
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.common_words import COMMON_WORDS
from anchortrans.training.reference import Reference, read_rows

_LEAST_LOWER_CASE, _LEAST_SHARE = 2, 0.02
_LATIN = ("de", "es", "fr", "it", "nl", "pt", "sv", "tr")
_LEAST_TITLES, _MOST_KEPT, _MOST_NAMED = 4, 0.6, 0.25
_WORD = re.compile(r"\b[A-Z][a-z]{2,}\b")


def write_common_words(reference: Reference) -> None:
    rows = read_rows(reference.tables(train_only=True)[0])
    calendar = {name.lower() for names in (get_month_names, get_day_names) for name in names(locale="en").values()}
    words = _in_lower_case([strip_qualifier(row["en"]) for row in rows]) | _translated(rows) | calendar
    data = {"credit": "Counted in Wikipedia's titles.", "words": sorted(words)}
    write_text(COMMON_WORDS, json.dumps(data, separators=(",", ":")) + "\n")


def _in_lower_case(titles: Sequence[str]) -> set[str]:
    """Wikipedia writes titles in sentence case."""
    counts = Counter(word for title in titles for word in re.findall(r"(?<= )[A-Za-z]+\b", title))
    lower = {word: count for word, count in counts.items() if word.islower() and count >= _LEAST_LOWER_CASE}
    return {word for word, count in lower.items() if count >= _LEAST_SHARE * counts[word.capitalize()]}


def _translated(rows: Sequence[Mapping[str, str]]) -> set[str]:
    """Other languages keep Microsoft in their titles, but not Treasury. People and places have other names too."""
    titles, named, compared, kept = (Counter[str]() for _ in range(4))
    places = {name.text for names in places_in("en").values() for name in names}
    for row in rows:
        title = strip_qualifier(row["en"]).partition(", ")[0]
        others = [loose_key(row[code]) for code in _LATIN if row[code] and row[code] != row["en"]]
        places.update([title] * (row["type"] == "LOC" and int(row["languages"]) > 20))
        for word in set(_WORD.findall(title)) if " " in title else ():
            titles[word] += bool(others)
            named[word] += row["type"] == "PER"
            compared[word] += len(others)
            kept[word] += sum(word.lower() in other for other in others)
    return {
        word.lower()
        for word, count in titles.items()
        if count >= _LEAST_TITLES
        and kept[word] < _MOST_KEPT * compared[word]
        and named[word] < _MOST_NAMED * count
        and word not in places
        and not word.endswith(("an", "ese", "ish"))
    }
