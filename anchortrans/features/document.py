"""Features of which entity is meant that come from the rest of the document."""

import math

from anchortrans.features.entity import against, antecedent, feature, hinted, support
from anchortrans.gather.document import countries_of, kind_of_work, kinds_of, page_of
from anchortrans.gather.entities import qualifier, title_in
from anchortrans.gather.mention import content_words
from anchortrans.propose.senses import Sense, Senses
from anchortrans.records import Relation
from anchortrans.text.cues import ANY_KIND

_KNOWN_EVERYWHERE = 100  # Wikipedias
_NEAREST = 4  # sure names; a document is about several things
_LINKED = 3  # sure names, beyond which another link says no more


@support
def in_context(sense: Sense, senses: Senses) -> float:
    """The sentence or the document has a word of the qualifier that sets it apart."""
    name = title_in(sense.entity, senses.mention.source.tag)
    return name is not None and _is_around(qualifier(name.text), senses)


@support
def cued(sense: Sense, senses: Senses) -> float:
    """The sentence calls it what its qualifier does: the movie, of a film."""
    return (cue := senses.mention.cue) is not None and cue.kind == kind_of_work(sense.entity)


@against
def other_cue(sense: Sense, senses: Senses) -> float:
    """The sentence calls it one kind of work, and its qualifier another."""
    cue = senses.mention.cue
    return cue is not None and cue.kind not in ANY_KIND and kind_of_work(sense.entity) not in ("", cue.kind)


@against
def beside_cued(sense: Sense, senses: Senses) -> float:
    return bool(senses.mention.cue) and not cued(sense, senses) and any(cued(one, senses) for one in senses.all)


@support
def word_around(sense: Sense, senses: Senses) -> float:
    """The sentence or the document has another word of its title."""
    return not sense.antecedent and _is_around(sense.title.partition(", ")[0], senses)


@support
def related(sense: Sense, senses: Senses) -> float:
    """The same pages link to it and to one of the document's sure names: Milne and Witten's relatedness."""
    return max((one.relatedness for one in _relations(sense, senses)), default=0)


@support
def links_to_sure(sense: Sense, senses: Senses) -> float:
    """Its own page links to the document's sure names."""
    return min(sum(one.links_to for one in _relations(sense, senses)) / _LINKED, 1)


@support
def linked_from_sure(sense: Sense, senses: Senses) -> float:
    return min(sum(one.is_linked_from for one in _relations(sense, senses)) / _LINKED, 1)


@against
def less_related(sense: Sense, senses: Senses) -> float:
    """Another entity of this name is more related."""
    return bool(senses.relatedness) and max(_nearness(one, senses) for one in senses.all) - _nearness(sense, senses)


@feature
def relatable(sense: Sense, senses: Senses) -> float:
    """Links would have shown if it were related."""
    return page_of(sense.entity) in senses.relatedness


@support
def same_country(sense: Sense, senses: Senses) -> float:
    """Its title states a country, and the document speaks of that one."""
    countries = senses.document.countries
    own = max((countries[code] for code in countries_of(sense.entity)), default=0) if countries else 0
    return own and math.sqrt(own / max(countries.values()))


@against
def other_country(sense: Sense, senses: Senses) -> float:
    """Its title states a country, and the document speaks only of others."""
    return _is_abroad(sense, senses) and sense.match != "title"


@against
def titled_abroad(sense: Sense, senses: Senses) -> float:
    """The same where the name is its whole title. A place that is known everywhere is at home anywhere."""
    return _is_abroad(sense, senses) and sense.match == "title" and sense.entity.fame < _KNOWN_EVERYWHERE


@support
def same_kind(sense: Sense, senses: Senses) -> float:
    """A sure name has its qualifier or its generic ending: band, F.C."""
    return bool(senses.document.kinds) and not senses.document.kinds.isdisjoint(kinds_of(sense.entity))


@support
def shared_word(sense: Sense, senses: Senses) -> float:
    """A sure name's title has another word of its title."""
    title = title_in(sense.entity, "en") if senses.document.words and not sense.antecedent else None
    return title is not None and not senses.document.words.isdisjoint(content_words(title.text))


@feature
def localised(sense: Sense, senses: Senses) -> float:
    """The name is generic, and it is the body of that name in the document's country."""
    return sense.reading.change == "localised"


@against
def unsupported_bearer(sense: Sense, senses: Senses) -> float:
    """The name is a part of this person's, and nothing around it points to them."""
    return sense.match == "part" and not is_supported(sense, senses)


@against
def unsupported_namesake(sense: Sense, senses: Senses) -> float:
    """Its title needs a qualifier, so it has namesakes, and nothing in the document points to this one."""
    has_surroundings = bool(senses.mention.context or senses.mention.companions)
    return (
        sense.match == "qualified"
        and has_surroundings
        and is_qualified(sense, senses)
        and not is_supported(sense, senses)
    )


@against
def little_known_namesake(sense: Sense, senses: Senses) -> float:
    return unsupported_namesake(sense, senses) and 20 / (20 + sense.entity.fame)


def is_qualified(sense: Sense, senses: Senses) -> bool:
    return bool(qualifier(sense.name.text))


def is_supported(sense: Sense, senses: Senses) -> bool:
    signs = (antecedent, hinted, cued, in_context, word_around, same_country, same_kind, related)
    return any(sign(sense, senses) for sign in signs)


def _relations(sense: Sense, senses: Senses) -> tuple[Relation, ...]:
    return senses.relatedness.get(page_of(sense.entity), ()) if senses.relatedness else ()


def _nearness(sense: Sense, senses: Senses) -> float:
    nearest = sorted(one.relatedness for one in _relations(sense, senses))[-_NEAREST:]
    return sum(nearest) / (len(nearest) or 1)


def _is_abroad(sense: Sense, senses: Senses) -> bool:
    return bool(senses.document.countries and countries_of(sense.entity)) and not same_country(sense, senses)


def _is_around(text: str, senses: Senses) -> bool:
    return bool(around := senses.mention.words_around) and not around.isdisjoint(content_words(text))
