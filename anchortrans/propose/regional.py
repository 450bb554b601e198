"""Whose spelling an option is, where a language's regions write in different scripts."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from anchortrans.compare import likeness, words
from anchortrans.gather.document import is_generic
from anchortrans.gather.evidence import Evidence
from anchortrans.propose.entity_names import EntityName
from anchortrans.propose.option import Option
from anchortrans.text import name_key
from anchortrans.text.common_words import is_common_word
from anchortrans.text.mentions import is_acronym
from anchortrans.text.regions import SPELLED, is_in_both_scripts, otherness

_ANOTHER_HABIT = 0.5  # log odds, of a converted name
_ANOTHER_HABIT_IN_OUR_SCRIPT = 0.75
_PARTICLE = 3  # letters: of, for, and


class Regions:
    def __init__(self, evidence: Evidence, options: Sequence[Option]) -> None:
        self._evidence, self._options, self._variety = evidence, options, evidence.mention.variety

    def otherness(self, option: Option) -> float:
        """How much more it follows another region's habits than our own likeliest spelling does."""
        own = self._own_spelling
        return otherness(option.text, self._variety) - otherness(own, self._variety) if own else 0.0

    def is_anothers(self, option: Option) -> bool:
        """Whether it spells a foreign name as only the other script does, and as this region would not."""
        if not (option.is_only_converted and option.names[0].is_spelled and self._own_spelling):
            return False
        held = (one for one in self._options if one.is_ours and one.key in option.key)
        return not any(self.otherness(one) <= _ANOTHER_HABIT for one in held if 2 * len(one.key) > len(option.key))

    def may_be_anothers(self, option: Option) -> bool:
        """Whether it is a work that only the other script names, or a person or body spelled as we would not.

        Each region gives a film a title of its own. And tables hold many a name that an editor has converted.
        """
        if not (option.names and self._variety.conversion) or option.segments or self._evidence.mention.form != "usage":
            return False
        name = option.names[0]
        sense = name.naming.sense
        if name.is_own or any("-" in one.language for one in name.names):
            return False
        if sense.entity.type == "PER":
            return not option.is_only_converted and (
                self._habits(option) > _ANOTHER_HABIT_IN_OUR_SCRIPT or self._is_of_no_script(name)
            )
        if sense.entity.type == "ORG":
            is_suspect = option.is_only_converted or otherness(name.text, self._variety) > _ANOTHER_HABIT_IN_OUR_SCRIPT
            return is_suspect and self._respells_a_word(name)
        is_named = self._evidence.mention.is_work or not (sense.entity.type or is_generic(sense.title))
        return is_named and option.is_only_converted

    def _is_of_no_script(self, name: EntityName) -> bool:
        """Whether it may be either script's, and we would spell none of its words so: 肯伊·威斯特."""
        if name.links or not is_in_both_scripts(name.text, self._variety):
            return False
        ours, theirs = words(name.naming.wanted), words(name.text)
        return len(ours) == len(theirs) > 1 and not any(
            name_key(self._spelling(word)) == name_key(text) for word, text in zip(ours, theirs, strict=True)
        )

    def _respells_a_word(self, name: EntityName) -> bool:
        """Whether a body's title has none of our spellings for a name within it. Its other words are translated."""
        if max(likeness(one, name.text) for one in (name.naming.wanted, name.naming.sense.title)) <= SPELLED:
            return False
        named = (one for one in words(name.naming.sense.title) if not (is_common_word(one) or is_acronym(one)))
        spellings = (self._evidence.name_model().word_spellings(one) for one in named if len(one) > _PARTICLE)
        return any(own and not any(name_key(text) in name_key(name.text) for text in own) for own in spellings)

    def _spelling(self, word: str) -> str:
        return self._likeliest(self._evidence.name_model().word_spellings(word).items())

    def _habits(self, option: Option) -> float:
        """The otherness of a full name, word by word. A word that we might have spelled so has none."""
        ours, theirs, total = words(self._evidence.mention.bare.text), words(option.text), 0.0
        for word, text in zip(ours, theirs, strict=True) if len(ours) == len(theirs) > 1 else ():
            if (own := self._spelling(word)) and name_key(own) != name_key(text):
                total += otherness(text, self._variety) - otherness(own, self._variety)
        return total

    @cached_property
    def _own_spelling(self) -> str:
        return self._likeliest((one.text, max(one.spelled, one.composed_chance)) for one in self._options)

    def _likeliest(self, chances: Iterable[tuple[str, float]]) -> str:
        """Among our likeliest spellings, the one that is most like this region's."""
        scores = {text: math.log(chance) - otherness(text, self._variety) for text, chance in chances if chance}
        return max(scores, key=scores.__getitem__, default="")
