"""Questions about what the tables' own aliases and titles show: regional spellings, and the bodies of countries."""

from collections.abc import Iterator, Sequence
from random import Random

from anchortrans.backends.countries import countries_in, is_country
from anchortrans.compare import cut, likeness, words
from anchortrans.gather.document import is_generic
from anchortrans.gather.entities import names_in, qualifier, title_in
from anchortrans.records import Entity, Entry
from anchortrans.text import Language, name_key, strip_qualifier
from anchortrans.text.scripts import converted
from anchortrans.training.mentions import title_of
from anchortrans.training.questions import Question, Veil

_WITHOUT_ALIASES = 0.75
_RESPELLED = 0.5  # the likeness of an alias that spells the same name


def regional(entities: Sequence[Entity], variety: Language) -> Iterator[Question]:
    """People and places whose aliases show the variety's own spelling. Mostly those aliases are then hidden."""
    random = Random(0)
    for entity in (one for one in entities if one.type in ("PER", "LOC")):
        name, title = (title_of(entity, tag).partition(", ")[0] for tag in ("en", variety.tag))
        aliases = [one.text for one in names_in(entity, variety.tag) if one.kind == "alias"]
        own = [one for one in aliases if converted(one, variety) == one and len(words(one)) == len(words(title))]
        spellings = [one for one in own if min(likeness(one, title), likeness(one, name) + 0.15) > _RESPELLED]
        if not spellings or len(title) < 4:
            continue
        # Aliases hold a title's mere conversion too, which shows usage only where they have no other spelling.
        others = [one for one in spellings if name_key(one) != name_key(title)]
        references = [title] if converted(title, variety) == title else others or [title]
        if entity.type == "PER" and random.random() < 0.3:
            parts = [part for one in references if (part := cut(words(name)[-1], name, one))]
            entry, references = Entry(words(name)[-1], "PER", companions=(name,)), parts
        else:
            entry = Entry(name, entity.type)
        if references:
            yield Question(entry, references, veil=Veil(aliases=random.random() < _WITHOUT_ALIASES))


def bodies(entities: Sequence[Entity], target: Language) -> Iterator[Question]:
    """`The Senate` in a text about its country, and in one about another, whose senate the sources may lack."""
    random = Random(0)
    countries = [name for one in entities[:300] if is_country(name := title_of(one, "en"))]
    for entity in (one for one in entities if one.type == "ORG"):
        if not (found := _generic_part(entity)):
            continue
        (name, country), other = found, random.choice(countries)
        companions = (country, *[other] * (random.random() < 0.3))
        entry = Entry(name, "ORG" if random.random() < 0.8 else None, companions=companions)
        yield Question(entry, [], entity.id)
        if random.random() < 0.5:
            yield Question(entry, [], entity.id, Veil(entity.id))


def _generic_part(entity: Entity) -> tuple[str, str] | None:
    title = formal.text if (formal := title_in(entity, "en")) else ""
    head, _, tail = title.partition(" of ")
    own = title.split()
    splits = [(strip_qualifier(title), qualifier(title)), (head, tail.removeprefix("the "))]
    splits += [(" ".join(own[size:]), " ".join(own[:size])) for size in (1, 2)]
    return next(
        (
            pair
            for pair in splits
            if pair[0].istitle() and is_generic(pair[0]) and is_country(pair[1]) and countries_in(pair[1])
        ),
        None,
    )
