"""Russian names, by pymorphy3's dictionary: their nominatives, and where one ends and the next begins."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, product
from typing import Any

import regex

_WORD = regex.compile(r"\p{Cyrillic}{2,}(?:-\p{Cyrillic}+)*")
_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_OF_PEOPLE = frozenset(["Name", "Surn", "Patr"])
_OF_OTHERS = frozenset(["Geox", "Orgn", "Trad", "Abbr"])
_MOST_FORMS = 12  # for one case and gender
_FITTING = 10  # what a reading's chance is multiplied by where it is of the name's own kind
_UNCHANGED = 0.02  # the chance that a word does not decline, whatever the dictionary says


def nominatives(name: str, is_person: bool) -> dict[str, float]:
    """The forms that the name may have in a dictionary, with weights. Its declining words share a case and a gender."""
    words = name.split()
    if not is_person:  # adjectives and their noun decline, and a genitive may follow them
        is_person = len(words) > 1 and all(_share(word, _OF_PEOPLE) > 0.5 for word in words)
    nouns = (
        at for at, word in enumerate(words, 1) if not any(one.tag.POS in ("ADJF", "PRTF") for one in _parses(word))
    )
    size = len(words) if is_person else next(nouns, len(words))
    forms: defaultdict[str, float] = defaultdict(float)
    for case, gender in product(_CASES, ("masc", "femn", "neut", "plur")):
        for choice in islice(
            product(*(_nominatives(word, case, gender, is_person) for word in words[:size])), _MOST_FORMS
        ):
            form = " ".join([*(text for text, _ in choice), *words[size:]])
            forms[form] = max(forms[form], math.prod(chance for _, chance in choice))
    return forms


def second_name(words: Sequence[str]) -> int:
    """Where a person's name follows a place's or a firm's, as in `России Владимира Путина`; else 0."""
    starts = (at for at in range(1, len(words)) if _share(words[at], _OF_PEOPLE) > 0.5)
    at = next((at for at in starts if _share(words[at - 1], _OF_PEOPLE) < 0.5), 0)
    return (
        at
        if at and (_share(words[at - 1], _OF_OTHERS) > 0.5 or (words[at - 1].isupper() and words[at - 1].isalpha()))
        else 0
    )


def _nominatives(word: str, case: str, gender: str, is_person: bool) -> list[tuple[str, float]]:
    """If the word is in this case and gender, the likeliest first."""
    is_known = _analyser().word_is_known(word.lower())
    forms = {word: 1.0 if not _parses(word) or (case == "nomn" and not is_known) else _UNCHANGED}
    for one in _parses(word) if gender in ("masc", "femn") or not is_person else ():
        genders = (
            {"plur"}
            if one.tag.number == "plur"
            else {"masc", "femn"}
            if "ms-f" in one.tag.grammemes
            else {one.tag.gender}
        )
        if one.tag.case == case and gender in genders and (form := one.inflect({"nomn"})):
            is_fitting = is_known and one.tag.grammemes & (_OF_PEOPLE if is_person else _OF_OTHERS)
            text = _cased(form.word, word)
            forms[text] = max(forms.get(text, 0.0), one.score * (_FITTING if is_fitting else 1))
    return sorted(forms.items(), key=lambda item: -item[1])


def _cased(form: str, word: str) -> str:
    """With the word's own capitals, and its own choice between е and ё."""
    letters = (
        own if own.lower().replace("ё", "е") == new.replace("ё", "е") else new
        for new, own in zip(form, word, strict=False)
    )
    return "".join(letters) + form[len(word) :]


def _share(word: str, kinds: frozenset[str]) -> float:
    return float(sum(one.score for one in _parses(word) if one.tag.grammemes & kinds))


@lru_cache(maxsize=1 << 15)
def _parses(word: str) -> list[Any]:
    return list(_analyser().parse(word)) if _WORD.fullmatch(word) and not word.isupper() else []


@cache
def _analyser() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()
