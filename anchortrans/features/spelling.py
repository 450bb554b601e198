"""Features of a candidate's own text: does it spell, translate or keep the name?"""

import math

import regex

from anchortrans.compare import disagree, words
from anchortrans.compare.likeness import outline
from anchortrans.compare.marks import marks_of
from anchortrans.features.registry import Topic, several
from anchortrans.propose.links import local_share, wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import loose_key, name_key
from anchortrans.text.mentions import customs, initials_of, is_acronym, kind_of_word
from anchortrans.text.scripts import is_in_scripts

_HALF_SPELLED = regex.compile(r"[\p{Katakana}ー]{2}\p{Han}|\p{Han}\p{Katakana}{2}")
_FLATTENING = 0.3  # the name model's tenth spelling is right far more often than it thinks


def _is_comparable(option: Option, pool: Pool) -> bool:
    """A text in the name's own script looks more like the name than any translation, and gets no credit for that."""
    return option in pool.nearness and pool.is_local(option)


modelled = Topic("The name model finds it likelier.", lambda option, pool: option in pool.nearness)
borne = Topic("Its words are those that other bearers of them have.", lambda option, _: option.composed)
sound = Topic("It sounds more like the name.", _is_comparable)
wording = Topic("Its words and the name's account for each other better.", _is_comparable)
keeping = Topic(
    "It fits better with how far the language leaves such names as they are.", lambda one, pool: one in pool.nearness
)


def _letters(pool: Pool) -> int:
    return len(outline(pool.evidence.expected.pivot).letters) + 2


@modelled
def association(option: Option, pool: Pool) -> float:
    """How much likelier the name makes it, in tens of nats."""
    return max(-2.0, min(pool.association.get(option, 0.0) / 10, 3.0))


@modelled
def association_share(option: Option, pool: Pool) -> float:
    """The same as a share of the best spelling's, so that long and short names compare."""
    return max(0.0, min(pool.association.get(option, 0.0) / pool.best_association, 1.0))


@modelled
def association_rate(option: Option, pool: Pool) -> float:
    """The same for each letter of the name."""
    return max(-1.0, min(pool.association.get(option, 0.0) / _letters(pool), 2.0))


@modelled
def backward(option: Option, pool: Pool) -> float:
    """P(name | text), for each letter of the name."""
    score = pool.read_back(option) if option in pool.association else None
    return 0 if score is None else math.exp(score / _letters(pool))


@modelled
def proposed(option: Option, pool: Pool) -> float:
    """How sure the model was when it proposed this very text."""
    return math.pow(option.spelled, _FLATTENING)


@modelled
def surely_proposed(option: Option, pool: Pool) -> float:
    return option.spelled


@modelled
def literal(option: Option, pool: Pool) -> float:
    """It is the name word by word."""
    return option.is_literal


@modelled.either
def guess(option: Option, pool: Pool) -> float:
    """No source has it."""
    return not option.is_attested


@modelled.either
def described(option: Option, pool: Pool) -> float:
    """The share of the name's words that are common ones, which a language may word in many ways."""
    own, model = words(pool.evidence.expected.pivot), pool.evidence.expected.model
    return pool.mention.kind != "PER" and sum(model.is_common(word) and not word.isupper() for word in own) / (
        len(own) + 1
    )


@modelled
def unread(option: Option, pool: Pool) -> float:
    """It has the characters of a name whose reading is unknown, and which therefore spells no foreign one."""
    return option.is_converted and pool.mention.is_unread


@modelled.against
def other_characters(option: Option, pool: Pool) -> float:
    """The name is in Han characters, and it has others that we have only guessed from their sound."""
    is_guessed = not (option.is_converted or option.is_attested)
    return bool(pool.mention.in_other_characters) and is_guessed and is_in_scripts(option.text, ["Hani"])


@borne
def surely_composed(option: Option, pool: Pool) -> float:
    return option.composed_chance


@borne
def composed(option: Option, pool: Pool) -> float:
    return math.pow(option.composed_chance, _FLATTENING)


@borne
def best_composed(option: Option, pool: Pool) -> float:
    return option.composed_chance / max(other.composed_chance for other in pool.options)


@borne
def borne_words(option: Option, pool: Pool) -> float:
    """Somebody's title has each of its words."""
    return sum(several(word.bearers, 0.7) for word in option.composed) / len(option.composed)


@borne.against
def against_bearers(option: Option, pool: Pool) -> float:
    """It has a word that none of the word's bearers has."""
    return sum(bool(word.ways and not word.bearers) for word in option.composed)


@modelled.against
def uncomposed(option: Option, pool: Pool) -> float:
    """The name's words have bearers, and it is no mix of their spellings."""
    return not option.composed and any(word.bearers for other in pool.options for word in other.composed)


@sound
def romanised(option: Option, pool: Pool) -> float:
    """How alike it and the name are in Latin letters."""
    return pool.nearness[option].letters


@sound
def consonants(option: Option, pool: Pool) -> float:
    return pool.nearness[option].consonants


@sound
def near_spelling(option: Option, pool: Pool) -> float:
    """How like the nearest of the name model's spellings it is written."""
    return pool.nearness[option].spelling ** 2


@sound
def near_proposal(option: Option, pool: Pool) -> float:
    """And how like it sounds."""
    return pool.nearness[option].spelling_sound ** 2


@sound.either
def longer(option: Option, pool: Pool) -> float:
    return max(0.0, math.log((len(outline(option.text).letters) + 2) / _letters(pool)))


@sound.either
def shorter(option: Option, pool: Pool) -> float:
    return max(0.0, math.log(_letters(pool) / (len(outline(option.text).letters) + 2)))


@sound.against
def short_name(option: Option, pool: Pool) -> float:
    """The name is short, so that many texts resemble it by chance."""
    return not pool.is_the_name(option) and 4 / _letters(pool)


@sound
def read_aloud(option: Option, pool: Pool) -> float:
    """In another script, it has the name's own words letter for letter when romanised: 冈山区."""
    own = [outline(word).letters for word in words(pool.mention.name) if not (kind_of_word(word) or word.islower())]
    return pool.is_foreign and sum(map(len, own)) > 3 and all(word in outline(option.text).letters for word in own)


@wording
def name_covered(option: Option, pool: Pool) -> float:
    return pool.account(option).of_name ** 2


@wording
def text_covered(option: Option, pool: Pool) -> float:
    return pool.account(option).of_text ** 2


@wording
def covered(option: Option, pool: Pool) -> float:
    return name_covered(option, pool) * text_covered(option, pool)


@wording
def words_held(option: Option, pool: Pool) -> float:
    """The share of the name's words of which it holds a known rendering."""
    return pool.nearness[option].words


@wording.against
def lacks_word(option: Option, pool: Pool) -> float:
    """It has nothing for a distinctive word of the name."""
    return pool.account(option).name_left


@wording.against
def adds_word(option: Option, pool: Pool) -> float:
    """It has a distinctive word that the name does not account for."""
    return pool.account(option).text_left


@wording.against
def swaps_word(option: Option, pool: Pool) -> float:
    """Both at once, as a neighbour's name does: 中国人民银行 for the State Bank of India."""
    return pool.account(option).name_left * pool.account(option).known_left


@wording.against
def lacks_whole_word(option: Option, pool: Pool) -> float:
    return pool.account(option).name_left ** 4


@wording.against
def adds_known_word(option: Option, pool: Pool) -> float:
    return pool.account(option).known_left ** 2


@wording.against
def mere_part(option: Option, pool: Pool) -> float:
    """It is all accounted for, but leaves out a word of the name."""
    return lacks_word(option, pool) * text_covered(option, pool) ** 2


@wording.either
def extends(option: Option, pool: Pool) -> float:
    """It is one of the best spellings, or the name, with more around it."""
    best = map(name_key, list(pool.evidence.expected.spellings)[:3] or [pool.mention.name])
    return not option.spelled and any(key != option.key and key in option.key for key in best)


@wording
def qualifier(option: Option, pool: Pool) -> float:
    """Its title's qualifier has the word that it lacks: Huaral (província)."""
    titles = (title for url in option.titled if (title := wiki_title(url)).endswith(")"))
    return max([0.0, *(lacks_word(option, pool) - pool.evidence.expected.account(one).name_left for one in titles)])


@wording.against
def lone_word(option: Option, pool: Pool) -> float:
    """A person's name of several words would become one."""
    return pool.mention.kind == "PER" and len(words(option.text)) == 1 < len(words(pool.evidence.expected.pivot))


@wording.against
def turned_person(option: Option, pool: Pool) -> float:
    """It has a person's names in another order, and is no native name, whose family name comes first."""
    native = customs(pool.mention.target.code).native[:1]
    is_native = native and is_in_scripts(option.text[0], native)
    return pool.mention.kind == "PER" and not is_native and pool.account(option).is_crossed


@wording.against
def other_person(option: Option, pool: Pool) -> float:
    """A person's name would lose a word, or gain one."""
    return pool.mention.kind == "PER" and max(lacks_word(option, pool), adds_word(option, pool))


@wording.against
def one_character(option: Option, pool: Pool) -> float:
    return len(option.key) == 1


@wording.against
def mixed_word(option: Option, pool: Pool) -> float:
    """A word of a person's name, or a lone word, would be half spelled and half translated: ストル語."""
    is_spelled = pool.mention.kind == "PER" or " " not in pool.mention.name
    return is_spelled and not option.is_attested and _HALF_SPELLED.search(option.text) is not None


@wording.against
def spelled_acronym(option: Option, pool: Pool) -> float:
    """It reads out an acronym of the name as if that were a word: 우크 for UK."""
    own = (word for word in words(pool.mention.name) if is_acronym(word) and word not in option.text)
    model = pool.evidence.expected.model
    return not option.is_attested and any(not model.translations(word) for word in own)


@wording
def initials(option: Option, pool: Pool) -> float:
    """One of the two spells out an abbreviation in the other: S.C. and Sports Club."""
    pairs = (pool.mention.name, option.text), (option.text, pool.mention.name)
    return any(
        is_acronym(word) and name_key(word) in initials_of(long) for short, long in pairs for word in words(short)
    )


@wording.against
def relative(option: Option, pool: Pool) -> float:
    """It lacks or changes the name's initials, Jr., Sr. or numeral."""
    return pool.has_other_marks(option)


@wording.against
def added_mark(option: Option, pool: Pool) -> float:
    return disagree(option.text, pool.mention.name)


@wording.against
def other_number(option: Option, pool: Pool) -> float:
    ours, theirs = marks_of(pool.mention.name).numbers, marks_of(option.text).numbers
    return bool(ours and theirs and not ours & theirs)


@keeping.either
def kept(option: Option, pool: Pool) -> float:
    """It is the name itself."""
    return pool.is_the_name(option)


@keeping.either
def foreign_script(option: Option, pool: Pool) -> float:
    return 1 - local_share(option.text, pool.mention.target)


@keeping.either
def kept_person(option: Option, pool: Pool) -> float:
    return pool.mention.kind == "PER" and kept(option, pool)


@keeping.either
def kept_organisation(option: Option, pool: Pool) -> float:
    """The names of brands and bands are kept in any script."""
    return pool.mention.kind == "ORG" and kept(option, pool)


@keeping.either
def kept_place(option: Option, pool: Pool) -> float:
    return pool.mention.kind == "LOC" and kept(option, pool)


@keeping.either
def kept_description(option: Option, pool: Pool) -> float:
    return kept(option, pool) and described(option, pool)


@keeping.either
def kept_phrase(option: Option, pool: Pool) -> float:
    """Brands are kept more than descriptions."""
    return kept(option, pool) and pool.is_foreign and " " in option.text


@keeping.either
def kept_acronym(option: Option, pool: Pool) -> float:
    return kept(option, pool) and is_acronym(option.text)


@keeping.either
def accented(option: Option, pool: Pool) -> float:
    """It is the name with other accents."""
    return not kept(option, pool) and loose_key(option.text) == loose_key(pool.mention.name)
