"""The places that come with the install: names from Unicode CLDR (Babel) and from iso-codes (pycountry)."""

import gettext
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import orjson
import pycountry
from babel import Locale, UnknownLocaleError
from babel.core import get_global

from anchortrans.index.entities.spotting import spots_in
from anchortrans.records import Entity, EntityType, Name, Passage, Spot
from anchortrans.text import language, loose_key, strip_qualifier
from anchortrans.text.scripts import script_share

CLDR = "Unicode CLDR (Babel)"
ISO_CODES = "iso-codes (pycountry)"

# The data has no fame. These are rough numbers of Wikipedias with an article on a place of each kind.
_FAME = {"territory": 200, "city": 100, "subdivision": 40}
_NOT_PLACES = {"001", "ZZ", "XA", "XB", "QO"}  # the world, and codes for the unknown
_ORGANISATIONS = {"EU", "UN"}

_Places = dict[str, list[Name]]  # by id


class Builtin:
    """Countries, regions, subdivisions and the cities that name time zones."""

    name = "builtin"

    def __init__(self) -> None:
        self.signature = f"builtin:{version('babel')}+{version('pycountry')}"
        self._lock = threading.Lock()

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        tags = dict.fromkeys((source_language, target_language, "en"))
        with self._lock:
            ids = _ids_by_key(source_language)
            return [[_entity(id, list(tags)) for id in ids.get(loose_key(name), ())] for name in names]

    neighbours = bridges

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        (places,) = self.bridges([phrase], source_language, target_language)
        translations = (places_in(target_language).get(one.id, ()) for one in places if one.fame > _FAME["subdivision"])
        return [Passage(phrase, name.source, name.text) for names in translations for name in names[:1]]


def _entity(id: str, tags: Sequence[str]) -> Entity:
    kind, _, code = id.partition(":")
    type: EntityType = "ORG" if code in _ORGANISATIONS else "LOC"
    return Entity(id, tuple(name for tag in tags for name in places_in(tag).get(id, ())), type, _FAME[kind])


@cache
def _ids_by_key(tag: str) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for id, names in places_in(tag).items():
        for key in {loose_key(strip_qualifier(name.text)) for name in names}:
            ids.setdefault(key, []).append(id)
    return ids


def spot_places(words: Sequence[str], tag: str) -> list[Spot]:
    return [Spot(*place) for place in spots_in(words, partial(map, _ids_by_key(tag).__contains__))]


@cache
def places_in(tag: str) -> _Places:
    wanted, places = language(tag), _Places()
    for id, written, source in (*_cldr_names(tag), *_iso_names(tag)):
        text = written.partition(" [")[0]  # "Wales [Cymru GB-CYM]"
        # Missing translations fall back to English, and "Korea, Republic of" is made for sorting.
        if text and "," not in text and script_share(text, wanted) > 0.5:
            names = places.setdefault(id, [])
            if all(name.text != text for name in names):
                # Only CLDR aims at everyday names: the standard has Milano for Milan.
                names.append(Name(text, tag, "alias" if names else "label" if source == CLDR else "title", 0, source))
    for id, names in places.items():
        names[:] = _shortest_first(names) if id.startswith("territory:") else names
        names += [Name(code, tag, "alias", source=CLDR) for code in _initialisms(id, names)]
    return places


def _shortest_first(names: Sequence[Name]) -> list[Name]:
    """Babel has only CLDR's long names. A short one is another name that the long one holds: 香港, Hong Kong."""
    short = min((one for one in names if one.text in names[0].text), key=lambda one: len(one.text))
    others = (replace(one, kind="alias") for one in names if one is not short)
    return [replace(short, kind=names[0].kind), *others]


def _locale(tag: str) -> Locale | None:
    wanted = language(tag)
    for choice in (tag, f"{wanted.code}-{wanted.script}", wanted.code):
        try:
            return Locale.parse(choice, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def _cldr_names(tag: str) -> Iterator[tuple[str, str, str]]:
    if (locale := _locale(tag)) is None:
        return
    for code, text in locale.territories.items():
        if code not in _NOT_PLACES:
            yield f"territory:{code}", text, CLDR
    for zone in get_global("zone_territories"):
        if zone.count("/") and not zone.startswith(("Etc/", "Antarctica/")):
            # CLDR leaves out a city whose name is that of its zone.
            usual = zone.rpartition("/")[2].replace("_", " ") if locale.territories else ""
            yield f"city:{zone}", locale.time_zones.get(zone, {}).get("city", usual), CLDR
            yield f"city:{zone}", usual * (locale.language == "en"), CLDR


def _iso_names(tag: str) -> Iterator[tuple[str, str, str]]:
    translated = _translator("iso3166-1", tag)
    for country in pycountry.countries:
        for field in ("common_name", "name", "official_name"):
            name = translated(getattr(country, field, ""))
            yield f"territory:{country.alpha_2}", name.removesuffix(", State of"), ISO_CODES
    translated = _translator("iso3166-2", tag)
    # pycountry's own objects are slow to make, and every command waits for them.
    for place in orjson.loads(Path(pycountry.DATABASE_DIR, "iso3166-2.json").read_bytes())["3166-2"]:
        yield f"subdivision:{place['code']}", translated(place["name"]), ISO_CODES


def _translator(domain: str, tag: str) -> Callable[[str], str]:
    """Gives nothing for a name with no translation. The standard's own names stand for English."""
    wanted = language(tag)
    likely = get_global("likely_subtags")
    usual = likely.get(f"{wanted.code}_{wanted.script}") or likely.get(wanted.code, "")
    folders = [f"{wanted.code}_{wanted.region}", wanted.code, f"{wanted.code}_{usual.rpartition('_')[2]}"]
    catalogue = gettext.translation(domain, pycountry.LOCALES_DIR, folders, fallback=True)
    if wanted.code != "en":
        catalogue.add_fallback(_Untranslated())
    return lambda text: text and catalogue.gettext(text)


class _Untranslated(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        return ""


def _initialisms(id: str, names: Sequence[Name]) -> list[str]:
    """Codes that are also a name's initials (US, UK, EU). People do not write the others, such as IT, as names."""
    kind, _, code = id.partition(":")
    if kind != "territory":
        return []
    initials = {"".join(word[0] for word in name.text.split() if word[0].isupper()) for name in names}
    return sorted(one for one in initials if one == code or get_global("territory_aliases").get(one) == [code])
