"""What a mention's document is about, as its sure names show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from anchortrans.backends.countries import adjectives_of, countries_in, is_country, names_of
from anchortrans.compare import words
from anchortrans.gather.entities import names_in, qualifier, title_in
from anchortrans.gather.mention import Mention, content_words
from anchortrans.records import Entity
from anchortrans.text import loose_key, strip_qualifier
from anchortrans.text.common_words import is_common_word
from anchortrans.text.cues import kind_in
from anchortrans.text.endings import cuts, endings_of
from anchortrans.text.languages import code_of
from anchortrans.text.mentions import Reading, customs

_MAIN_COUNTRIES = 2
_LONGEST_GENERIC = 3  # words


@dataclass(frozen=True)
class Document:
    mention: Mention
    sure: Sequence[Entity] = ()

    @cached_property
    def countries(self) -> Counter[str]:
        mention = self.mention
        texts = [*mention.companions, mention.context] if mention.source.code == "en" else []
        named = (countries_in(text.replace(mention.query.name, "…")) for text in texts)
        stated = (countries_in(title) if is_country(title := _english(one)) else countries_of(one) for one in self.sure)
        return Counter(code for codes in (*named, *stated) for code in sorted(codes))

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset(word for one in self.sure for word in kinds_of(one))

    @cached_property
    def words(self) -> frozenset[str]:
        titles = " ".join(strip_qualifier(_english(one)) for one in self.sure)
        return content_words(titles) - content_words(self.mention.query.name)

    def local_readings(self) -> Iterator[Reading]:
        """`The Senate` may be that of the document's country."""
        name, patterns = self.mention.bare.text, customs(self.mention.source.code).of_country
        if patterns and self.mention.kind != "PER" and is_generic(name):
            for country, _ in self.countries.most_common(_MAIN_COUNTRIES):
                texts = [one.format(name=name, country=names_of(country, "en")[0]) for one in patterns]
                texts += [f"{word} {name}" for word in adjectives_of(country)[:1]]
                yield from (Reading(text, "localised") for text in texts)


def sure_entity(name: str, entities: Sequence[Entity], tag: str) -> Entity | None:
    """The one that the name means with no need of context: most links say so, or it is the title of a plain name."""
    key = loose_key(name)

    def links(entity: Entity) -> int:
        return sum(one.count for one in names_in(entity, tag) if loose_key(one.text) == key)

    linked = max(entities, key=links, default=None)
    if linked and links(linked) > 1 + sum(map(links, entities)) / 2:
        return linked
    plain = [one for one in entities if len(words(name)) > 1 or one.type in ("LOC", "ORG")]
    titled = [one for one in plain if (title := title_in(one, tag)) and loose_key(title.text) == key]
    return next(iter(titled or plain * (len(entities) == 1)), None)


def countries_of(entity: Entity) -> frozenset[str]:
    """By its English title: `Marlow, Germany`, `Bank of India`, `Texas`. A country itself is at home anywhere."""
    title = _english(entity)
    if entity.type not in ("LOC", "ORG") or is_country(title):
        return countries_in(qualifier(title))
    return countries_in(qualifier(title)) or (frozenset() if "country" in title else countries_in(title))


def kinds_of(entity: Entity) -> frozenset[str]:
    """The words of its qualifier and its generic ending: band, Ohio, F.C."""
    title = _english(entity)
    endings = (ending for ending, _ in cuts(strip_qualifier(title)) if ending in endings_of("en"))
    return content_words(qualifier(title)).union(endings)


def kind_of_work(entity: Entity) -> str:
    """What the qualifier of a title says that it is, as a cue would: film, book, band. Empty where none says."""
    titles = (one for one in entity.names if one.kind == "title" and one.text.endswith(")"))
    return next(filter(None, (kind_in(qualifier(one.text), code_of(one.language)) for one in titles)), "")


def page_of(entity: Entity) -> str:
    """The URL at which links to it point, if any do."""
    return next((name.source for name in entity.names if name.kind == "anchor"), "")


def pages_of(entities: Iterable[Entity]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(page_of, entities))))


def is_generic(name: str) -> bool:
    """Whether an English name is only ordinary words, as `Treasury` and `Supreme Court` are."""
    own = name.split()
    return len(own) <= _LONGEST_GENERIC and all(
        is_common_word(word) or word.lower() in customs("en").bodies for word in own
    )


def _english(entity: Entity) -> str:
    return title.text if (title := title_in(entity, "en")) else ""
