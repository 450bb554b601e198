"""Which entity is meant. These features have a model of their own, whose chance is a feature of each candidate."""

import math
from collections.abc import Callable

from rapidfuzz.distance import LCSseq

from anchortrans.compare import likeness, words
from anchortrans.gather.document import is_generic
from anchortrans.gather.entities import EDITED, names_in, qualifier, title_in
from anchortrans.gather.mention import content_words
from anchortrans.propose.senses import Sense, Senses, begins
from anchortrans.records import TYPE_WORDS
from anchortrans.text import loose_key, name_key, strip_qualifier
from anchortrans.text.mentions import customs, is_acronym, kind_of_word, without_legal_form

_OF_OWN_TERMS = ("own_term", "hinted", "in_context", "antecedent", "only_bare", "other_letters")
_SPELLED = 0.3  # likeness
_USUAL_FAME = 20  # stands in where a source counts no languages

SenseFeature = Callable[[Sense, Senses], float]
SENSE_FEATURES: dict[str, SenseFeature] = {}
SENSE_SIGNS: dict[str, int] = {}


def feature(function: SenseFeature, sign: int = 0) -> SenseFeature:
    SENSE_FEATURES[function.__name__], SENSE_SIGNS[function.__name__] = function, sign
    return function


def support(function: SenseFeature) -> SenseFeature:
    """A feature whose weight must not turn negative, however it overlaps with others."""
    return feature(function, 1)


def against(function: SenseFeature) -> SenseFeature:
    return feature(function, -1)


def sense_features(sense: Sense, senses: Senses) -> dict[str, float]:
    """Those that are not zero. How the name matches is one too: `title`, `qualified`, `alias`, `link` or `part`."""
    # How famous or common something else of that name is says nothing against the user's own term.
    names = _OF_OWN_TERMS if sense in senses.own else SENSE_FEATURES
    values = ((name, SENSE_FEATURES[name](sense, senses)) for name in names)
    return {sense.match: 1.0} | {name: float(value) for name, value in values if value}


@feature
def given_name(sense: Sense, senses: Senses) -> float:
    """The name is only the first word of its title."""
    return sense.match == "part" and begins(sense.reading.text, sense.antecedent or sense.title)


@feature
def lone_person(sense: Sense, senses: Senses) -> float:
    """One word names a person, and many people have that word."""
    return senses.mention.kind == "PER" and not several_words(sense, senses) and math.log1p(len(senses.namesakes)) / 3


@feature
def several_words(sense: Sense, senses: Senses) -> float:
    return len(words(sense.reading.text)) > 1


@feature
def acronym(sense: Sense, senses: Senses) -> float:
    return is_acronym(sense.reading.text)


@against
def code(sense: Sense, senses: Senses) -> float:
    """The name is in capitals, and no initials of the place's. Aliases hold such codes: BDI for Burundi."""
    if sense.match != "alias" or sense.links or sense.entity.type != "LOC" or not acronym(sense, senses):
        return 0
    letters, names = loose_key(sense.reading.text), names_in(sense.entity, senses.mention.source.tag)
    initials = (loose_key("".join(word[0] for word in words(name.text.replace("-", " ")))) for name in names)
    return all(LCSseq.similarity(letters, one) < len(letters) for one in initials)


@against
def other_letters(sense: Sense, senses: Senses) -> float:
    """Its name has other accents or capitals."""
    ours, theirs = sense.reading.text, strip_qualifier(sense.name.text)
    if loose_key(ours) != loose_key(theirs) or ours.islower():
        return 0
    is_dotted = "." in theirs.rstrip(".") and len(words(theirs)) == 1 and not is_acronym(ours)
    return name_key(ours) != name_key(theirs) or is_acronym(ours) != is_acronym(theirs) or is_dotted


@against
def only_bare(sense: Sense, senses: Senses) -> float:
    """It matches only without the name's article, title or possessive, and another entity matches with them."""
    return sense.reading.change not in ("none", "localised") and any(
        other.reading.change == "none" for other in senses.all
    )


@against
def changed(sense: Sense, senses: Senses) -> float:
    """It matches only another ending or spelling of the name."""
    return sense.reading.change in ("respelled", "inflected", "shortened")


@support
def fame(sense: Sense, senses: Senses) -> float:
    """Many Wikipedias have an article on it."""
    return math.log((sense.entity.fame or _USUAL_FAME) / _USUAL_FAME)


@support
def famous_acronym(sense: Sense, senses: Senses) -> float:
    return sense.entity.type in ("LOC", "ORG") and acronym(sense, senses) and max(fame(sense, senses), 0)


@support
def famous_bearer(sense: Sense, senses: Senses) -> float:
    """A person who is known well enough to go by the surname alone."""
    is_surname = sense.match == "part" and sense.entity.type == "PER" and not given_name(sense, senses)
    return is_surname and max(fame(sense, senses), 0)


@support
def goes_by_part(sense: Sense, senses: Senses) -> float:
    """The name is a word of this person's, and an alias or a link calls them by it alone."""
    is_part = len(words(sense.title)) > 1 and sense.reading.text in words(sense.title)
    return sense.match in ("alias", "link") and sense.entity.type == "PER" and is_part


@against
def lesser(sense: Sense, senses: Senses) -> float:
    """Another entity of this name is far better known. One of another type than was asked for does not count."""
    if not sense.entity.fame or antecedent(sense, senses) or hinted(sense, senses):
        return 0
    alike = (one.entity.fame for one in senses.all if one.entity.type == sense.entity.type)
    greatest = max(alike) if same_type(sense, senses) else senses.greatest_fame
    return max(math.log((greatest + 1) / (sense.entity.fame + 1)), 0)


@support
def link_share(sense: Sense, senses: Senses) -> float:
    """Links with this text point at it."""
    return sense.links / (senses.links + 1)


@against
def linked_elsewhere(sense: Sense, senses: Senses) -> float:
    return (senses.links - sense.links) / (senses.links + 1)


@against
def seldom_linked(sense: Sense, senses: Senses) -> float:
    """How many times as often the text links to something else. A share cannot tell 1 in 10 from 1 in 1,000."""
    return sense.links and math.log((max(one.links for one in senses.all) + 1) / (sense.links + 1)) / 3


@feature
def untyped(sense: Sense, senses: Senses) -> float:
    """The source gives it no type, though it gives one to another entity of this name."""
    return sense.entity.type is None and len(senses.types) > 1


@against
def common_noun(sense: Sense, senses: Senses) -> float:
    """It is what a common word means, and no bearer of a name."""
    is_name = senses.mention.kind != "LOC" and not senses.mention.name.islower()
    return is_name and (_is_common(sense) or _is_translated(sense, senses))


@against
def common_place(sense: Sense, senses: Senses) -> float:
    """The same for a place, where the word sometimes is the name: the Earth, the Tower."""
    return senses.mention.kind == "LOC" and _is_common(sense)


@against
def disambiguation(sense: Sense, senses: Senses) -> float:
    """It is a page that lists the bearers of a name, or one about the name itself."""
    brackets = (name.text for name in sense.entity.names if name.kind == "title" and name.text[-1:] in ")）")
    return any(loose_key(qualifier(text)) in map(loose_key, customs("en").listings) for text in brackets)


@support
def same_type(sense: Sense, senses: Senses) -> float:
    return senses.mention.kind is not None and senses.mention.kind == sense.entity.type


@against
def other_type(sense: Sense, senses: Senses) -> float:
    kinds = {senses.mention.kind, sense.entity.type}
    return None not in kinds and len(kinds) == 2 and not place_or_body(sense, senses)


@feature
def place_or_body(sense: Sense, senses: Senses) -> float:
    """It is a place where an organisation was asked for, or the reverse."""
    return {senses.mention.kind, sense.entity.type} == {"LOC", "ORG"}


@against
def outranked_type(sense: Sense, senses: Senses) -> float:
    """Another entity of this name has the type that was given, and this one does not."""
    return senses.mention.kind not in (None, sense.entity.type) and senses.mention.kind in senses.types


@support
def guessed_other_type(sense: Sense, senses: Senses) -> float:
    """A type that is only guessed from titles rules out less."""
    return _may_be_mistyped(sense, senses) and other_type(sense, senses)


@support
def guessed_outranked(sense: Sense, senses: Senses) -> float:
    return _may_be_mistyped(sense, senses) and outranked_type(sense, senses)


@against
def unlike_person(sense: Sense, senses: Senses) -> float:
    """A person was asked for, and its title is one word."""
    return senses.mention.kind == "PER" and sense.entity.type is None and len(words(sense.title)) == 1


@support
def antecedent(sense: Sense, senses: Senses) -> float:
    """The document names it in full."""
    if not sense.antecedent or _is_seat(sense, senses):
        return 0
    return sense.entity.type in ("PER", None) or is_acronym(sense.reading.text)


@feature
def holder(sense: Sense, senses: Senses) -> float:
    """The document has its name, which merely holds this one."""
    return bool(sense.antecedent) and not antecedent(sense, senses)


@against
def other_antecedent(sense: Sense, senses: Senses) -> float:
    """The document has a fuller name for this one, which is someone else's."""
    return bool(senses.mention.fuller_names) and not sense.antecedent and senses.mention.kind == "PER"


@support
def hinted(sense: Sense, senses: Senses) -> float:
    """The hint has a word of its titles."""
    if not senses.hint_words:
        return 0
    texts = " ".join(name.text for name in sense.entity.names if name.kind in EDITED)
    said = content_words(texts) - content_words(sense.reading.text) | content_words(qualifier(sense.name.text))
    return not senses.hint_words.isdisjoint(said)


@support
def hinted_type(sense: Sense, senses: Senses) -> float:
    types = (TYPE_WORDS.get(word) or kind_of_word(word) for word in senses.hint_words)
    return sense.entity.type is not None and sense.entity.type in types


@support
def own_term(sense: Sense, senses: Senses) -> float:
    """The user's own table has it under this name."""
    return sense in senses.own


@against
def beside_own_term(sense: Sense, senses: Senses) -> float:
    return bool(senses.own) and sense not in senses.own


def _is_seat(sense: Sense, senses: Senses) -> bool:
    """The name is that of the place which this person is of: England, beside Charles II of England."""
    before = words(sense.antecedent)[: -len(words(sense.reading.text))][-1:]
    if sense.match != "part" or senses.mention.kind == "PER" or not "".join(before).islower():
        return False
    is_of = (title := title_in(sense.entity, "en")) is not None and " of " in title.text  # unlike Otto von Bismarck
    return is_of and any(one.match in ("title", "qualified") and one.entity.type != "PER" for one in senses.all)


def _may_be_mistyped(sense: Sense, senses: Senses) -> bool:
    """People are named like places, and the reverse, so there even a guessed type must hold."""
    kinds = (senses.mention.kind, sense.entity.type)
    return sense.entity.is_type_guessed and (None in kinds or "PER" not in kinds)


def _is_translated(sense: Sense, senses: Senses) -> bool:
    """A person or an organisation was asked for, and this is one word with no type, which the language translates."""
    if sense.entity.type or senses.mention.kind not in ("PER", "ORG") or several_words(sense, senses):
        return False
    theirs, is_word = title_in(sense.entity, senses.mention.target.tag), sense.title[1:].islower()
    is_titled = is_word and loose_key(sense.title) == loose_key(sense.reading.text) and not _is_named(sense.name.text)
    if not is_titled or theirs is None or likeness(sense.title, strip_qualifier(theirs.text)) >= _SPELLED:
        return False
    # A company's name may be in Han characters, or mean something.
    others = (one.text for one in names_in(sense.entity, senses.mention.source.tag) if one.kind in EDITED)
    return all(without_legal_form(text, senses.mention.source) == text for text in others)


def _is_named(title: str) -> bool:
    return any(map(kind_of_word, qualifier(title).split()))


def _is_common(sense: Sense) -> bool:
    """As `Treasury`, `Supreme court` and `Commission (remuneration)` are. `Time (magazine)` is a name."""
    if sense.entity.type or (title := title_in(sense.entity, "en")) is None:
        return False
    bare = strip_qualifier(title.text)
    return is_generic(bare) and bare[1:].islower() and not _is_named(title.text)
