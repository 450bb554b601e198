"""Features of the candidate's text: does it spell or translate the name?"""

import math
import re

from anchortrans.features.evidence import Form
from anchortrans.features.likeness import consonant_likeness, letter_likeness, sound_of
from anchortrans.features.pool import Pool
from anchortrans.text.scripts import script_share

_SURPRISE_PER_LETTER = 1.0  # in nats: about what a right but unforeseen spelling costs


def _plausibility(log_probability: float | None, pool: Pool) -> float:
    """A probability per letter of the name, so that long and short names compare."""
    if log_probability is None:
        return 0.0
    return math.exp(log_probability / (_SURPRISE_PER_LETTER * (len(pool.likeness.sound.letters) + 2)))


def model_forward(form: Form, pool: Pool) -> float:
    """P(candidate | name) under the name model, per letter."""
    return _plausibility(pool.forward.get(form.key), pool)


def model_backward(form: Form, pool: Pool) -> float:
    """P(name | candidate) under the name model, per letter."""
    return _plausibility(pool.backward.get(form.key), pool)


def log_forward(form: Form, pool: Pool) -> float:
    return max(pool.forward.get(form.key, 0.0), -40) / 10


def log_backward(form: Form, pool: Pool) -> float:
    return max(pool.backward.get(form.key, 0.0), -40) / 10


def proposed(form: Form, pool: Pool) -> float:
    """Whether the name model proposed this very form, and a source has it."""
    return form.proposal is not None and bool(form.uses)


def near_proposal(form: Form, pool: Pool) -> float:
    """How like the nearest proposal an attested form is."""
    return pool.likeness.to_spellings(form.key) if form.uses else 0.0


def guess(form: Form, pool: Pool) -> float:
    """Whether no source has the form."""
    return not form.uses


def guess_probability(form: Form, pool: Pool) -> float:
    """How sure the name model is of a form that no source has."""
    return form.proposal.probability if form.proposal and not form.uses else 0.0


def romanised(form: Form, pool: Pool) -> float:
    """How alike the candidate and the name are in Latin letters."""
    return letter_likeness(pool.likeness.sound, sound_of(form.text))


def consonants(form: Form, pool: Pool) -> float:
    """How alike their consonants are."""
    return consonant_likeness(pool.likeness.sound, sound_of(form.text))


def name_covered(form: Form, pool: Pool) -> float:
    """How much of the name reappears in the candidate, word by word."""
    return pool.coverage[form.key].of_name


def weakest_word(form: Form, pool: Pool) -> float:
    """The worst match among the name's words: low for a namesake with another given name."""
    return pool.coverage[form.key].weakest_word


def candidate_covered(form: Form, pool: Pool) -> float:
    """How much of the candidate the name's words account for."""
    return pool.coverage[form.key].of_candidate


def unchanged(form: Form, pool: Pool) -> float:
    """Whether the candidate is the name itself, in a language that writes its script."""
    return form.key == pool.name_key and bool(form.uses) and script_share(form.text, pool.language) > 0.5


def foreign_script(form: Form, pool: Pool) -> float:
    """The share of the candidate's letters that are not in the target language's script."""
    return 1 - script_share(form.text, pool.language)


_ROMAN = re.compile(r"(?<![A-Za-z])(X{0,3})(IX|IV|V?I{0,3})(?![A-Za-z.])")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]


def _numbers(text: str) -> set[int]:
    roman = {10 * len(tens) + _ROMAN_UNITS.index(units) for tens, units in _ROMAN.findall(text) if tens or units}
    return roman | {int(digits) for digits in re.findall(r"\d+", text)}


def other_number(form: Form, pool: Pool) -> float:
    """Whether both hold numbers, and they differ: Henry VIII is not ヘンリー7世."""
    ours = _numbers(pool.evidence.query.name)
    return bool(ours) and bool(theirs := _numbers(form.text)) and not ours & theirs


def extra_number(form: Form, pool: Pool) -> float:
    return bool(_numbers(form.text)) != bool(_numbers(pool.evidence.query.name))


def lower_case(form: Form, pool: Pool) -> float:
    return form.text.islower()


def short_name(form: Form, pool: Pool) -> float:
    return 4 / (len(pool.likeness.sound.letters) + 2) if form.uses else 0.0
