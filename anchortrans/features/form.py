"""Features of the names that the bridges give: whose name a candidate is, and whether people write it in this shape."""

import math

from rapidfuzz.distance import LCSseq

from anchortrans.compare import likeness, words
from anchortrans.compare.alignment import is_unparted
from anchortrans.features.registry import Topic, several
from anchortrans.gather.entities import FORMAL
from anchortrans.propose.entity_names import EntityName
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import loose_key
from anchortrans.text.mentions import is_acronym

_SHORT = 4  # characters

identity = Topic("The entity that it names is likelier to be the one meant.", lambda option, _: option.names, True)
standing = Topic("The sources list it more prominently as that entity's name.", lambda option, _: option.names, True)
shape = Topic("Its shape is more like that of the name.", lambda option, _: option.names, True)
bearers = Topic("More people's titles have it for this word.", lambda option, _: option.bearers, True)


@identity
def entity(option: Option, pool: Pool) -> float:
    """The logarithm of the chance that an entity of this name is meant."""
    return math.log(option.entity_chance)


@identity.either
def sure_entity(option: Option, pool: Pool) -> float:
    """How far that chance exceeds the others', on the same scale."""
    return -math.log(1.02 - option.entity_chance)


@identity
def some_entity(option: Option, pool: Pool) -> float:
    """How sure it is that one of the entities with a name in the language is meant, whichever."""
    return -math.log(1.02 - pool.named_chance)


@standing
def formal(option: Option, pool: Pool) -> float:
    """It is the entity's title."""
    return option.names[0] is option.names[0].naming.formal


@standing
def own_name(option: Option, pool: Pool) -> float:
    """The user's own table has it."""
    return any(name.is_own for name in option.names)


@standing.against
def beside_own_name(option: Option, pool: Pool) -> float:
    return not own_name(option, pool) and any(name.is_own for name in option.names[0].naming.names)


@standing.either
def only_name(option: Option, pool: Pool) -> float:
    """The entity has no other."""
    return len(option.names[0].naming.offered()) == 1


@standing.against
def one_of_many(option: Option, pool: Pool) -> float:
    """It is one of many other names, which share what the title leaves."""
    name = option.names[0]
    return not (formal(option, pool) or label(option, pool) or name.links) and math.log(len(name.naming.names))


@standing
def link_share(option: Option, pool: Pool) -> float:
    """Links to the entity use it."""
    return not _is_spelled_out(name := option.names[0]) and name.links / (_rival_links(name) + 2)


@standing.against
def rarely_linked(option: Option, pool: Pool) -> float:
    """Few of the entity's many links use it."""
    name = option.names[0]
    is_chosen = label(option, pool) or name.naming.wants_title or name.is_own
    return not is_chosen and math.log((_rival_links(name) + 1) / (name.links + 1)) / 3


@standing
def label(option: Option, pool: Pool) -> float:
    """It is the entity's everyday label, and so is the name."""
    naming = option.names[0].naming
    return [loose_key(naming.wanted), option.names[0].key] == naming.labels


@standing.against
def beside_label(option: Option, pool: Pool) -> float:
    """Another name is that label."""
    naming = option.names[0].naming
    is_beside = loose_key(naming.wanted) == naming.labels[0] and naming.labels[1] not in ("", option.names[0].key)
    return is_beside and not own_name(option, pool)


@shape
def label_for_short(option: Option, pool: Pool) -> float:
    """It is the entity's everyday label, and the name is short."""
    name, naming = option.names[0], option.names[0].naming
    is_short = len(loose_key(naming.wanted)) < len(naming.labels[0])
    return name.key == naming.labels[1] and is_short and not _is_spelled_out(name)


@shape
def formal_for_formal(option: Option, pool: Pool) -> float:
    """It is the title, and so is the name."""
    naming = option.names[0].naming
    return naming.is_formal and not naming.is_acronym and formal(option, pool)


@shape
def acronym_for_acronym(option: Option, pool: Pool) -> float:
    return option.names[0].naming.is_acronym and is_acronym(option.names[0].text)


@shape
def short_for_acronym(option: Option, pool: Pool) -> float:
    """It is an abbreviation in a script with no capitals, such as 欧盟, and the name is an acronym."""
    return is_abbreviation(option.names[0])


@shape.against
def beside_abbreviation(option: Option, pool: Pool) -> float:
    """It is an acronym, and the language has an abbreviation in its own script."""
    return acronym_for_acronym(option, pool) and any(map(is_abbreviation, option.names[0].naming.offered()))


@shape.against
def spelled_out(option: Option, pool: Pool) -> float:
    """It is in full, though the name is an acronym and the language has a short form."""
    name = option.names[0]
    return not _is_short(name) and any(map(_is_short, name.naming.offered()))


@shape.against
def unasked_acronym(option: Option, pool: Pool) -> float:
    return is_acronym(option.names[0].text) and not option.names[0].naming.is_acronym and not formal(option, pool)


@shape.either
def as_given(option: Option, pool: Pool) -> float:
    return option.names[0].key == loose_key(option.names[0].naming.wanted)


@shape.against
def foreign_alias(option: Option, pool: Pool) -> float:
    """It is no title, and not in the language's own script."""
    return not formal(option, pool) and not pool.is_local(option)


@shape
def sounds_like_alias(option: Option, pool: Pool) -> float:
    """It sounds like the name, which is not the entity's title."""
    naming = option.names[0].naming
    is_asked = not (naming.is_formal or naming.is_acronym or naming.wants_title) and pool.is_local(option)
    return is_asked and likeness(naming.wanted, option.names[0].text)


@shape.against
def other_length(option: Option, pool: Pool) -> float:
    """It is longer or shorter, beside the title, than the name is."""
    name, naming = option.names[0], option.names[0].naming
    if not naming.title or naming.is_acronym or naming.wants_title:
        return 0
    ours = len(loose_key(naming.wanted)) / (len(loose_key(naming.sense.title)) or 1)
    return abs(math.log(len(name.key) / (len(loose_key(naming.title)) or 1) / (ours or 1)))


@shape.against
def other_words(option: Option, pool: Pool) -> float:
    """It has more or fewer words than the person's name."""
    return not formal(option, pool) and has_other_words(option.names[0])


@bearers
def many_bearers(option: Option, pool: Pool) -> float:
    return several(len(option.bearers), 3)


@bearers
def bearer_share(option: Option, pool: Pool) -> float:
    """The logarithm of the share of the word's bearers who are written so."""
    return math.log(len(option.bearers) / sum(len(other.bearers) for other in pool.options))


@bearers
def sounds_alike(option: Option, pool: Pool) -> float:
    return likeness(pool.evidence.bare.text, option.text)


@bearers.either
def unknown_bearer(option: Option, pool: Pool) -> float:
    """The logarithm of the chance that no entity with a name in the language is meant."""
    return not option.names and -some_entity(option, pool)


@bearers.against
def untyped_word(option: Option, pool: Pool) -> float:
    """Nothing says that the word is a person's name."""
    return pool.mention.kind is None and not option.names


def has_other_words(name: EntityName) -> bool:
    naming = name.naming
    ours, theirs = words(naming.sense.title), words(naming.title)
    # A wiki's own dumps give no types. There, a person's two titles are alike word for word.
    is_like_person = not naming.sense.entity.type and 1 < len(ours) == len(theirs)
    is_person = naming.sense.entity.type == "PER" or (is_like_person and min(map(likeness, ours, theirs)) >= 0.35)
    is_parted = not (is_unparted(naming.title) or is_unparted(naming.wanted))
    return is_person and is_parted and len(words(name.text)) != len(words(naming.wanted))


def is_abbreviation(name: EntityName) -> bool:
    if not name.naming.is_acronym or name.text.lower() != name.text.upper() or not 2 <= len(name.key) <= _SHORT:
        return False
    if len(name.key) > 2 and not (name.links or name.names[1:] or name.names[0].kind in FORMAL):
        return False  # aliases list many longer ones that nobody writes: 联调局
    longer = (other.key for other in name.naming.names if len(other.key) >= 1.5 * len(name.key))
    is_part = any(LCSseq.similarity(name.key, other) == len(name.key) for other in longer)
    return is_part or (is_unparted(name.text) and len(name.key) == 2 and not name.needs_conversion)


def _is_short(name: EntityName) -> bool:
    return name.naming.is_acronym and (is_acronym(name.text) or is_abbreviation(name))


def _rival_links(name: EntityName) -> int:
    """That links mostly spell a name out says nothing against its abbreviation."""
    is_short = _is_short(name)
    return sum(other.links for other in name.naming.names if not is_short or _is_short(other))


def _is_spelled_out(name: EntityName) -> bool:
    return not _is_short(name) and any(other.links > 1 and _is_short(other) for other in name.naming.names)
