"""Korean names: the customary family name, and the given name in the Revised Romanisation."""

import re
from collections.abc import Iterator

from anyascii import anyascii

from anchortrans.text.languages import knowledge
from anchortrans.text.native.romanised import Romanised

_NAME = re.compile("([가-힣]{1,2}?) ?([가-힣]{2})|([가-힣]) ?([가-힣])")
_FINALS = {"g": "k", "b": "p", "d": "t"}


def romanisations(name: str, reading: str) -> Iterator[Romanised]:
    known = knowledge("native")["ko"]
    if match := _NAME.fullmatch(name):
        family, given = filter(None, match.groups())
        if family in known["surnames"].split():
            latin = known["readings"].get(family) or "".join(map(_syllable, family))
            yield Romanised([(family, latin.capitalize()), (given, _given(given))], is_full=True)
        if len(name) == 2:
            yield Romanised([(name, _given(name))])


def _given(name: str) -> str:
    """Syllable by syllable, since the sounds of a given name do not run together."""
    return "-".join(map(_syllable, name)).capitalize()


def _syllable(letter: str) -> str:
    latin = anyascii(letter).lower()
    return latin if latin.endswith("ng") else latin[:-1] + _FINALS.get(latin[-1], latin[-1])
