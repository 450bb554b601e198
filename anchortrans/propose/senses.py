"""The entities that a mention may mean, and how each came to be among them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from anchortrans.backends.builtin import CLDR, ISO_CODES
from anchortrans.compare import disagree, span_of, words
from anchortrans.gather.entities import EDITED, FORMAL, TITLE_LINKS, is_own, names_in, qualifier, spoken, title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import content_words, is_short_for
from anchortrans.records import Entity, EntityType, Name
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.mentions import Reading, without_legal_form

# How a name of the entity matches, best first.
Match = Literal["title", "qualified", "alias", "link", "part"]

_NAMESAKES = 8  # the lesser bearers of a name are as likely as someone unknown
_BUILT_IN = (CLDR, ISO_CODES)
_FAMOUS = (120, 50)  # language editions, for a name of one word and of several


@dataclass(frozen=True, eq=False)
class Sense:
    entity: Entity
    reading: Reading
    match: Match
    name: Name  # the one that matched
    title: str  # in the source language, as spoken
    links: int = 0  # that call the entity so
    antecedent: str = ""  # a fuller name of the entity in the same document
    chance: float = 0.0  # that it is meant, once the model has said
    shares: Mapping[str, float] = field(default_factory=dict)


class Senses:
    """One sense for each entity, by its best match, with the sums that the features compare it with."""

    def __init__(self, evidence: Evidence) -> None:
        self.mention, self.bare = evidence.mention, evidence.bare
        self.document, self.relatedness = evidence.document, evidence.relatedness
        self.namesakes = evidence.bearers.get(self.mention.bare.text, [])
        named = (one for entities in evidence.entities.values() for one in entities)
        self._built_in = len({one.id for one in named if any(name.source in _BUILT_IN for name in one.names)})
        best: dict[str, Sense] = {}
        for reading, entities in evidence.entities.items():
            for entity in entities:
                if entity.id not in best and (sense := self._named(entity, reading)):
                    # That `President Obama` and `the EU` are aliases does not make those words a part of the name.
                    is_alias = sense.match in ("alias", "link") and reading.text == self.mention.query.name
                    best[entity.id] = replace(sense, reading=Reading(self.mention.bare.text)) if is_alias else sense
        for sense in (*self._antecedents(evidence), *self._bearers()):
            known = best.setdefault(sense.entity.id, sense)
            best[sense.entity.id] = replace(known, antecedent=known.antecedent or sense.antecedent)
        self.all = [one for one in best.values() if not self.mention.is_character or self._is_that_character(one)]
        self.links = sum(sense.links for sense in self.all)
        self.types: set[EntityType | None] = {sense.entity.type for sense in self.all}

    @cached_property
    def hint_words(self) -> frozenset[str]:
        return content_words(f"{self.mention.query.hint} {qualifier(self.mention.query.name)}")

    @cached_property
    def own(self) -> list[Sense]:
        """Those that the user's own table has under this name, unless it gives them another type."""
        named = (one for one in self.all if one.match != "part" and one.name.is_own)
        typed = (
            one for one in named if not (one.entity.type and self.mention.kind) or one.entity.type == self.mention.kind
        )
        return [one for one in typed if is_own(one.entity, self.mention.target.tag)]

    @cached_property
    def greatest_fame(self) -> int:
        """Among the senses that could be meant: a country does not make a person of its name any less likely."""
        kind = self.mention.kind
        fitting = (one for one in self.all if not kind or (one.entity.type == "PER") == (kind == "PER"))
        return max((sense.entity.fame for sense in fitting), default=0)

    def _is_that_character(self, sense: Sense) -> bool:
        """A story's person is the user's own term, or what the hint says, or has the whole title of a character.

        Tables give characters no type. A real person counts only if so famous that no author would reuse the name.
        """
        entity, is_long = sense.entity, len(words(sense.title)) > 1
        if sense.name.is_own or self.hint_words & content_words(qualifier(sense.name.text)):
            return sense.match != "part"
        if (
            sense.name.kind not in FORMAL
            or qualifier(sense.name.text)
            or not (sense.antecedent or sense.match == "title")
        ):
            return False
        return entity.fame >= _FAMOUS[is_long] if entity.type == "PER" else entity.type is None and is_long

    def _named(self, entity: Entity, reading: Reading) -> Sense | None:
        key, names = loose_key(reading.text), names_in(entity, self.mention.source.tag)
        if not (matches := [(match, name) for name in names if (match := _match(key, name, entity))]):
            return None
        # That only the state is built in as plain Washington does not make it the usual sense.
        others = [(match, name) for match, name in matches if name.source not in _BUILT_IN]
        if self._built_in == 1 and any(match == "qualified" for match, _ in others):
            matches = others
        match, name = min(matches, key=lambda pair: (get_args(Match).index(pair[0]), pair[1].text != reading.text))
        formal = title_in(entity, self.mention.source.tag)
        title, links = spoken(formal or name, entity), sum(name.count for _, name in matches)
        if match in ("link", "part") and disagree(reading.text, title):
            return None
        is_usual = match == "link" and not formal and links >= max(TITLE_LINKS, *(one.count for one in names))
        return Sense(entity, reading, "title" if is_usual else match, name, title, links)

    def _antecedents(self, evidence: Evidence) -> Iterator[Sense]:
        """The entities that the document names in full."""
        for fuller, entities in evidence.antecedents.items():
            named = filter(None, (self._named(entity, Reading(fuller)) for entity in entities))
            if whole := min(named, key=lambda sense: (sense.match == "link", -sense.entity.fame), default=None):
                yield replace(whole, reading=self.bare, match="part", links=0, antecedent=fuller)

    def _bearers(self) -> list[Sense]:
        """The companies of this name, and the best-known people who have it as a part of theirs."""
        companies, people, bare = list[Sense](), list[Sense](), self.bare
        for entity in self.namesakes:
            if len(people) < _NAMESAKES and (name := title_in(entity, self.mention.source.tag)):
                title = spoken(name, entity)
                short = without_legal_form(title, self.mention.source)
                if short != title and loose_key(short) == loose_key(bare.text):
                    companies.append(Sense(entity, bare, "qualified", name, title))
                elif entity.type in ("PER", None) and is_short_for(bare.text, title):
                    people.append(Sense(entity, bare, "part", name, title))
        return companies + people


def begins(part: str, whole: str) -> bool:
    span = span_of(part, whole)
    return span is not None and span.start == 0 and span.stop < len(words(whole))


def _match(key: str, name: Name, entity: Entity) -> Match | None:
    if loose_key(name.text) == key:
        return "title" if name.kind in FORMAL else "alias" if name.kind in EDITED else "link"
    bare = strip_qualifier(name.text)
    head, comma, tail = bare.partition(", ")
    if name.kind not in EDITED or (bare == name.text and not comma):
        return None
    if (said := spoken(name, entity)) != bare:
        if key in (loose_key(said), loose_key(f"{tail.partition(' ')[0]} {head}")):
            return "title" if bare == name.text else "qualified"
        return "part" if key == loose_key(head) else None
    if key in (loose_key(bare), loose_key(head)):
        return "qualified" if name.kind in FORMAL else "alias"
    return None
