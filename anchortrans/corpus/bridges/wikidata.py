"""Wikidata's JSON dump: an array with one entity on each line."""

import codecs
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

import orjson

from anchortrans import text
from anchortrans.corpus.bridges.rows import EntityRow, NameRow, batched, packed, page_title, wiki_tag
from anchortrans.corpus.contents import Damage, Record, UnreadableError
from anchortrans.corpus.io.json_lines import parse_json
from anchortrans.corpus.io.parts import Part
from anchortrans.corpus.io.streams import TOO_LARGE, Unit, pieces, units
from anchortrans.corpus.knowledge import knowledge
from anchortrans.corpus.options import ReadOptions
from anchortrans.errors import InputError
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.progress import Progress
from anchortrans.records import EntityType, Kind, parse_type
from anchortrans.text.letters import is_in_scripts

_Names = dict[str, list[dict[str, str]]]  # by Wikidata's code for a language

_ANY_LANGUAGE = "mul"  # its label and its aliases stand for each language that has none of its own


def read_part(part: Part, options: ReadOptions, progress: Progress) -> Iterator[Record]:
    first_line = [] if part.span and part.number else [(True, b"\n")]
    lines = units(chain(first_line, pieces(part, progress)), b"\n")
    return batched(_rows(lines, part, text.language(options.language or "en")), "entities", part)


def _rows(
    lines: Iterable[Unit | Damage], part: Part, language: text.Language
) -> Iterator[tuple[int, EntityRow] | Damage]:
    name, reports = part.source.name, part.reports
    last = b""
    for number, line in enumerate(lines):
        if isinstance(line, Damage):
            yield from [line] * reports
            continue
        last = line.data.strip() or last
        data = line.data.removeprefix(codecs.BOM_UTF8).strip(b"[], \t\r")
        is_whole = True
        if data and part.holds(number):
            try:
                if line.oversized:
                    raise UnreadableError(TOO_LARGE)
                if row := _entity(parse_json(data), language):
                    yield number, row
            except (UnreadableError, orjson.JSONDecodeError, AttributeError, KeyError, TypeError) as error:
                is_whole = False
                if line.ended_by == "marker":
                    reason = str(error) if isinstance(error, UnreadableError) else "the line is not a Wikidata entity"
                    yield Damage(f"{name}, at {data[:40].decode(errors='replace')!r}", reason)
        is_open = reports and part.source.header == "[" and last and not last.endswith(b"]")
        if line.ended_by == "end" and (is_open or not is_whole):
            yield Damage(name, "the file is cut off", cut_off=True)


def _entity(item: Mapping[str, Any], language: text.Language) -> EntityRow | None:
    """Only an item with a name in the index's language. An empty map may be written as a list."""
    if item["type"] != "item":
        return None
    labels, aliases, links, claims = (item.get(key) or {} for key in ("labels", "aliases", "sitelinks", "claims"))
    labels = _with_defaults({code: [label] for code, label in labels.items()}, language)
    aliases = _with_defaults(aliases, language)
    sites = {site: tag for site in links if site.endswith("wiki") and (tag := wiki_tag(site))}
    codes = {tag.partition("-")[0] for tag in chain(sites.values(), map(_tag, chain(labels, aliases)))}
    if not codes & {language.code, wiki_tag(language.code)}:
        return None
    classes = {_class(claim) for claim in _standing(claims, "P31")}
    if not classes.isdisjoint(knowledge("wikidata")["not_entities"]):
        return None
    written: list[tuple[str, Kind, str]] = [(tag, "title", page_title(links[s]["title"])) for s, tag in sites.items()]
    written += [(_tag(code), "label", label["value"]) for code, each in labels.items() for label in each]
    written += [(_tag(code), "alias", alias["value"]) for code, each in aliases.items() for alias in each]
    names: dict[tuple[str, str], NameRow] = {}
    for tag, kind, value in written:
        if tag and (name := text.clean(value)) and len(name) <= MAX_NAME_CHARS:
            names.setdefault((tag, name), (tag, kind, name))
    return text.clean(item["id"]), _type(classes, claims), len(sites), packed(names.values())


def _with_defaults(names: _Names, language: text.Language) -> _Names:
    """English and the index's language get those `mul` names that are in their script."""
    if _ANY_LANGUAGE not in names:
        return names
    tags = {_tag(code) for code, own in names.items() if own}
    defaults = {
        one.code: usable
        for one in (text.language("en"), language)
        if tags.isdisjoint((one.code, one.tag))
        and (usable := [name for name in names[_ANY_LANGUAGE] if is_in_scripts(name["value"], [one.script])])
    }
    return names | defaults


def _standing(claims: Mapping[str, Any], property: str) -> list[Mapping[str, Any]]:
    """A deprecated statement is one that is known to be wrong."""
    return [claim for claim in claims.get(property, ()) if claim.get("rank") != "deprecated"]


def _class(claim: Mapping[str, Any]) -> str:
    """The item that a statement names. Older dumps give only its number."""
    value = claim["mainsnak"].get("datavalue", {}).get("value", {})
    return str(value.get("id") or f"Q{value.get('numeric-id')}")


def _type(classes: set[str], claims: Mapping[str, Any]) -> EntityType | None:
    facts = knowledge("wikidata")
    by_class = (kind for kind, signs in facts["classes"].items() if not classes.isdisjoint(signs))
    by_property = (kind for kind, signs in facts["properties"].items() if any(_standing(claims, one) for one in signs))
    return next(map(parse_type, chain(by_class, by_property)), None)


@lru_cache(maxsize=4096)
def _tag(code: str) -> str:
    """Wikidata's codes are BCP 47 tags, but for a few that it shares with the wikis."""
    try:
        return "" if code == _ANY_LANGUAGE else text.language(code).tag
    except InputError:
        return wiki_tag(code)
