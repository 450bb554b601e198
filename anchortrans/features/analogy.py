"""Features of a name that is composed by analogy with known titles."""

import math

from rapidfuzz.distance import Indel

from anchortrans.analogy import Composition, wording_of
from anchortrans.features.registry import Topic
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import name_key
from anchortrans.text.common_words import is_common_word

built = Topic("The titles that share its words speak more for it.", lambda option, _: option.analogy)
near = Topic(
    "It is nearer to what those titles suggest.", lambda one, pool: pool.evidence.compositions and one in pool.nearness
)


def _own(option: Option) -> Composition:
    assert option.analogy
    return option.analogy


def _per_word(composition: Composition) -> float:
    return min(math.pow(composition.chance, 1 / len(composition.covered)), 1.5)


@built
def analogy_chance(option: Option, pool: Pool) -> float:
    """Its chance, for each word of the name."""
    return _per_word(_own(option))


@built
def analogy_lead(option: Option, pool: Pool) -> float:
    """The logarithm of its share among the compositions."""
    return max(math.log(_own(option).chance / sum(one.chance for one in pool.evidence.compositions)), -6)


@built
def weakest_phrase(option: Option, pool: Pool) -> float:
    return math.sqrt(min(rendering.chance for _, rendering in _own(option).parts))


@built
def long_phrases(option: Option, pool: Pool) -> float:
    """Titles have runs of its words, and not only each word."""
    return 1 - len(_own(option).parts) / len(_own(option).covered)


@built.against
def spelled_common_word(option: Option, pool: Pool) -> float:
    """No title translates an ordinary word of the name, so it is spelled by its sound."""
    own = wording_of(pool.mention.name).written
    return sum(is_common_word(own[span.start]) for span, rendering in _own(option).parts if not rendering.title)


@built.either
def composed_by_analogy(option: Option, pool: Pool) -> float:
    return 1


@near
def consensus(option: Option, pool: Pool) -> float:
    """How like all the compositions it is written, weighted by their chances."""
    compositions = pool.evidence.compositions
    alike = sum(one.chance * Indel.normalized_similarity(option.key, name_key(one.text)) for one in compositions)
    return (alike / sum(one.chance for one in compositions)) ** 2


@near.either
def beside_analogy(option: Option, pool: Pool) -> float:
    """The chance of the best composition, whichever this is."""
    return _per_word(pool.evidence.compositions[0])


@near.against
def against_analogy(option: Option, pool: Pool) -> float:
    return beside_analogy(option, pool) * (1 - consensus(option, pool))
