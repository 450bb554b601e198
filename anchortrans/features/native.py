"""Features of a native name in Latin letters, and of the way back."""

from anchortrans.documents.recognition.spelling import character_odds
from anchortrans.features.registry import Topic
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import fold
from anchortrans.text.native.chinese import is_read_as

_FOREIGN = 3.0  # the log odds of a character that only spells foreign names

romanising = Topic("It is how a native name is romanised.", lambda _, pool: pool.mention.romanisations)
reading = Topic("Its characters are read as the name.", lambda _, pool: pool.mention.is_pinyin)


@romanising
def native_name(option: Option, pool: Pool) -> float:
    """It is read as a known family name, with any given name. Several readings share this."""
    return option.romanised.share if option.romanised and option.romanised.is_full else 0


@romanising.either
def native_word(option: Option, pool: Pool) -> float:
    """It is read as one word, as given names and places are."""
    own = option.romanised
    return own.share if own and not own.is_full and len(own.parts) == 1 else 0


@romanising.either
def native_reading(option: Option, pool: Pool) -> float:
    """It is any reading of the name."""
    return option.romanised is not None


@romanising.either
def native_place(option: Option, pool: Pool) -> float:
    """A place that begins like a family name is one word all the same."""
    return option.romanised is not None and len(option.romanised.parts) > 1 and pool.mention.kind in ("LOC", "ORG")


@romanising.either
def native_of_three(option: Option, pool: Pool) -> float:
    """Three characters are a full name more often than two."""
    return len(pool.mention.name) == 3 and native_name(option, pool)


@romanising.against
def foreign_characters(option: Option, pool: Pool) -> float:
    """It romanises characters that mostly spell foreign names: 罗斯福 is no Luo Sifu."""
    name = fold(pool.mention.name)
    is_asked = option.romanised and not pool.mention.is_unread
    return sum(map(character_odds, name)) / len(name) / _FOREIGN if is_asked else 0


@romanising.against
def beside_full_name(option: Option, pool: Pool) -> float:
    """A person's name begins with a known family name, and it runs that into the rest."""
    return pool.mention.kind == "PER" and pool.mention.romanisations[0].is_full and native_word(option, pool)


@reading
def read_so(option: Option, pool: Pool) -> float:
    return is_read_as(option.text, pool.mention.name)
