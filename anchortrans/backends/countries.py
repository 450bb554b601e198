"""Which countries an English text or title speaks of, by the built-in places and CLDR's names of languages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global

from anchortrans.backends.builtin import places_in
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.common_words import is_common_word

_WORD = re.compile(r"[\w.]+|,")
_ADJECTIVE = re.compile(r"(.{4,}?)(?:ian|ean|an|ese|ish|i)")
_LONGEST_NAME = 4  # words
_UNIONS = ("EU", "EZ", "UN")


@lru_cache(maxsize=1 << 14)
def countries_in(text: str) -> frozenset[str]:
    """The codes of those that it names, or whose people, language or regions it names: Barbadian, North Dakota."""
    own, found, at = _WORD.findall(text), set[str](), 0
    while at < len(own):
        sizes = range(min(_LONGEST_NAME, len(own) - at), 0, -1) if own[at][0].isupper() else ()
        named = ((size, _named(" ".join(own[at : at + size]))) for size in sizes)
        size, codes = next((one for one in named if one[1]), (1, ()))
        # Michael Jordan and Victoria Beckham are people. The capital that opens a sentence says nothing.
        before = own[at - 1 : at] * (len(own) < 4 or at > 1) * (not own[at].isupper())
        beside = before + own[at + size : at + size + 1] * (loose_key(own[at]) in _regions())
        if not any(word.istitle() and not is_common_word(word) for word in beside):
            found.update(codes)
        at += size
    return frozenset(found)


def is_country(name: str) -> bool:
    return loose_key(name) in _countries()


def names_of(country: str, tag: str) -> list[str]:
    """The everyday one first."""
    return [strip_qualifier(name.text) for name in places_in(tag).get(f"territory:{country}", ())]


def adjectives_of(country: str) -> list[str]:
    """Those of its own variety of English, or of its main language."""
    main = get_global("likely_subtags").get(f"und_{country}", "").partition("_")[0]
    names = (Locale("en").languages.get(tag, "") for tag in (f"en_{country}", main))
    return [word for name in names if _adjectives().get(word := name.partition(" ")[0]) == country]


def _named(name: str) -> set[str]:
    key = loose_key(name)
    if len(key) <= 3 and not name.isupper():
        return set()
    if codes := _countries().get(key) or _regions().get(key):
        return codes
    if name in _adjectives():
        return {_adjectives()[name]}
    stem = _ADJECTIVE.fullmatch(name)
    return _countries().get(key[:-1]) or _by_start().get(stem[1][:5].lower(), set()) if stem else set()


@cache
def _by_start() -> Mapping[str, set[str]]:
    """The countries whose name is one word, by its first four or five letters where no other's begins so."""
    named = [(code, name) for kind, code, name in _places() if kind == "territory" and " " not in name]
    found = _by_key((code, name[:size]) for code, name in named for size in (4, 5))
    return {start: codes for start, codes in found.items() if len(codes) == 1}


@cache
def _countries() -> Mapping[str, set[str]]:
    return _by_key((code, name) for kind, code, name in _places() if kind == "territory")


@cache
def _regions() -> Mapping[str, set[str]]:
    """Without those that any country may have, such as Central and North West."""
    places = ((code, name) for kind, code, name in _places() if kind != "territory")
    found = _by_key((code, name) for code, name in places if not all(map(is_common_word, name.split())))
    return {key: codes for key, codes in found.items() if len(codes) <= 2}


def _places() -> Iterator[tuple[str, str, str]]:
    for id, names in places_in("en").items():
        kind, _, code = id.partition(":")
        country = get_global("zone_territories")[code] if kind == "city" else code[:2]
        if country.isalpha() and country not in _UNIONS:
            yield from ((kind, country, strip_qualifier(name.text)) for name in names)


def _by_key(places: Iterator[tuple[str, str]]) -> Mapping[str, set[str]]:
    found = defaultdict[str, set[str]](set)
    for code, name in places:
        found[loose_key(name)].add(code)
    return dict(found)


@cache
def _adjectives() -> Mapping[str, str]:
    """`French` by its language, and `British` by `British English`. Arabic is spoken too widely to tell."""
    found = {"English": "GB"}
    for tag, name in sorted(Locale("en").languages.items()):
        code, _, region = tag.partition("_")
        country = region or get_global("likely_subtags").get(tag, "").rpartition("_")[2]
        word = name.split()[0]
        if len(code) == 2 == len(country) and tag not in ("la", "ar") and not word.endswith(("ern", "pean", "Latin")):
            found.setdefault(word, country)
    return found
