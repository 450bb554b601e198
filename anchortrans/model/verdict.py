"""From scores to a status. Tied and attested are separate questions, and an answer that claims a source needs both."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from anchortrans.model.ranker import Ranker, Weights, probability
from anchortrans.model.scoring import Scored
from anchortrans.propose.option import Kind, Option
from anchortrans.propose.pool import Pool
from anchortrans.propose.senses import Sense
from anchortrans.records import Status
from anchortrans.text import strip_qualifier
from anchortrans.text.conversion import convert

DESCRIPTIVE = "descriptive"
_FAR_LIKELIER = 10
_TELLING = (
    *("described", "name_covered", "lacks_whole_word", "lone_word", "one_character", "borne_words", "kept"),
    *("kept_acronym", "consonants", "analogy_chance", "weakest_phrase", "spelled_common_word", "consensus"),
    *("composed_by_analogy", "against_analogy", "native_reading", "foreign_characters"),
)


class Verdict(NamedTuple):
    status: Status
    answer: Scored | None = None
    doubt: str | None = None  # about a conversion of script, or the region


def status_of(confidence: float, ranker: Ranker) -> Status:
    """Of an answer that is tied and attested."""
    return "found" if confidence >= ranker.threshold else "ambiguous"


def verdict(ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> Verdict:
    """The best candidate that is tied to the name, or that we would write ourselves. Any other is someone else's."""
    for one in ranking:
        if _is_outweighed(one, ranking):
            continue
        if is_tied(one, ranking, pool, ranker):
            doubt = convert(as_attested(one), pool.mention.variety).doubt
            if pool.regions.is_anothers(one.option) or pool.regions.may_be_anothers(one.option):
                doubt = f"Readers of {pool.mention.variety.tag} may know it by another name."
            return Verdict("ambiguous" if doubt else status_of(one.confidence, ranker), one, doubt)
        if one.option.is_ours and not pool.mention.is_work:
            # A name that is left as it is misleads nobody, and a character has no established one.
            is_harmless = one.option.is_given or pool.mention.is_character
            misleads = not is_harmless and chance_of_nonsense(one, ranking, ranker) > 0.5
            return Verdict("not_found") if misleads else Verdict("guessed", one)
    return Verdict("not_found")


def _is_outweighed(one: Scored, ranking: Sequence[Scored]) -> bool:
    """The entity comes first: no name beats those of a far likelier one, or of one whose names share its chance."""
    own = one.option
    if not own.names or own.segments or own.bearers:
        return False
    totals = defaultdict[Sense, float](float)
    for other in ranking:
        for sense in other.option.senses:
            totals[sense] += other.confidence
    if any(sense.chance > _FAR_LIKELIER * own.entity_chance and sense.chance > 0.5 for sense in totals):
        return True
    best = max(totals, key=totals.__getitem__)
    return best not in own.senses and best.chance > own.entity_chance


def is_tied(one: Scored, ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> bool:
    """Whether a source has the text for this very entity."""
    option, chance = one.option, chance_of_entity(one, ranking)
    if pool.kinds[option] in ("title", "text"):  # only its likeness speaks for it
        if pool.is_anothers(option) or pool.has_other_marks(option):
            return False
        # Where it names another type, the rest must make it likelier than not.
        # So it must for a proposal, which was chosen to look right.
        if ("other_kind" in one.features or option is pool.proposal) and one.confidence <= 0.5:
            return False
        if pool.account(option).lacks_a_word and chance < 2 * ranker.floor:  # Queensland for Central Queensland
            return False
    if one is ranking[0] and option.has("gloss"):  # its author has said whose name it is
        return True
    return option.is_attested and max(chance, option.entity_chance) >= ranker.floor


def chance_of_entity(one: Scored, ranking: Sequence[Scored]) -> float:
    """The chance that it, or another name of the same thing, is right. The name's known bearers count as one thing."""
    own, pages = one.option, set(one.option.targets)
    is_bridged = own.names or own.bearers

    def is_kin(other: Scored) -> bool:
        option = other.option
        overlaps = own.segments and option.segments and (own.key in option.key or option.key in own.key)
        return bool(
            other is one or overlaps or pages & set(option.targets) or (is_bridged and (option.names or option.bearers))
        )

    return sum(other.confidence for other in ranking if is_kin(other))


def chance_of_nonsense(guess: Scored, ranking: Sequence[Scored], ranker: Ranker) -> float:
    """That the guess misleads, against that it helps."""
    any_guess = sum(one.confidence for one in ranking if one.option.is_ours)
    left = _left(guess, ranking)
    return probability(ranker.nonsense, signs_of_nonsense(guess.features, guess.confidence / left, any_guess / left))


def confidences(answer: Verdict, ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> dict[Option, float]:
    """A guess that is shown has passed the verdict, which its score knows nothing of. The others share the rest."""
    own = {one.option: one.confidence for one in ranking}
    if (guess := answer.answer) is None or answer.status != "guessed" or not ranker.calibration:
        return own
    chance = probability(ranker.calibration, signs_of_a_guess(guess, ranking, pool))
    scale = (1 - chance) / (1.001 - guess.confidence)
    return {option: chance if option is guess.option else other * scale for option, other in own.items()}


def signs_of_a_guess(guess: Scored, ranking: Sequence[Scored], pool: Pool) -> dict[str, float]:
    chance, kind = guess.confidence / _left(guess, ranking), proposer_of(guess, pool, is_guess=True)
    odds = math.log((chance + 1e-3) / (1.001 - min(chance, 1)))
    signs = {name: guess.features.get(name, 0.0) for name in ("native_name", "described", "borne_words")}
    return {"odds": odds, f"{kind} odds": odds / 2, **dict.fromkeys([kind, *guess.conditions[1:]], 1.0), **signs}


def proposer_of(one: Scored, pool: Pool, is_guess: bool) -> Kind:
    """A guess that some stranger happens to bear gets nothing from that."""
    return "guess" if is_guess and one.option.is_attested else pool.kinds[one.option]


def _left(guess: Scored, ranking: Sequence[Scored]) -> float:
    """A likelier text that was ruled out takes nothing from the guess."""
    return 1.001 - sum(one.confidence for one in ranking if one.confidence > max(0.5, guess.confidence))


def signs_of_nonsense(features: Weights, chance: float, any_guess: float) -> dict[str, float]:
    """The features of a guess that mean the same in every language, its chance, and that of any of our guesses."""
    return {
        **{name: features.get(name, 0.0) for name in _TELLING},
        DESCRIPTIVE: features.get("described", 0.0) > 0,
        "chance": math.log(chance + 1e-6),
        "any_guess": math.log(any_guess + 1e-6),
    }


def as_attested(one: Scored) -> str:
    """The text as its source writes it, before any conversion."""
    option = one.option
    if option.names and not option.segments:
        return option.names[0].naming.text_for(option.names[0])
    written = [strip_qualifier(anchor.text) for anchor in option.whole]
    return option.text if option.text in written or not written or option.segments else written[0]
