"""The spellings in the index that are nearest to some given ones: gathered by n-grams, then ranked by edits."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from anchortrans.index.folding import has_other_script, loose_words, roman_words, skeletons, without_spaces
from anchortrans.index.grams import GramLists, sound_grams, spelling_grams
from anchortrans.index.tables import Array, Table, hashes

PLACES = 40
SOUND_PLACES = 10  # on top of those, where there are proposed spellings too
_POSTINGS = 15_000  # read for one question, from the rarest n-grams up: this bounds the time on any index
_SHORTLIST, _COMPARED_BY_WORDS = 250, 80

# Points beside those of the edit ratio, which go to 100. They were fitted on the dev lists.
_FOR_SHARED_GRAMS = 60  # rare n-grams in any order
_FOR_SHARED_WORDS = 35  # one name has all the words of the other
_FOR_A_TITLE = 25
_LESS_FOR_EACH_RANK = 0.3
_ROMAN_SHARE = 0.75


class Neighbours:
    """Answers are rows of the table `spellings`."""

    def __init__(self, spellings: Table, grams: Table, names: Table) -> None:
        self._spellings, self._grams, self._names = spellings, GramLists(grams.arrays), names

    def nearest(self, spellings: Sequence[str], by_sound: bool) -> Array:
        """Spellings come likeliest first. With `by_sound`, a last one in Latin letters also finds other scripts."""
        words = [" ".join(text.split()) for text in loose_words(spellings) if text.strip()]
        if not words:
            return np.zeros(0, int)
        spelled = self._by_spelling(list(dict.fromkeys(words)))[:PLACES]
        if not by_sound or has_other_script(words[-1]):
            return spelled
        sounded = self._by_sound(words[-1])
        if len(words) > 1:
            rows = [*spelled, *sounded[:SOUND_PLACES]]
        else:
            exact = spelled[self._spellings.keys[spelled] == hashes(without_spaces(words))]
            rows = [*exact, *sounded[:PLACES], *spelled]
        return np.array(list(dict.fromkeys(rows))[: PLACES + SOUND_PLACES], int)

    def _by_spelling(self, words: list[str]) -> Array:
        keys, trust = without_spaces(words), 1 / (1 + np.arange(len(words)) / 5)
        rows, shared = self._shortlist(spelling_grams(keys), trust, "letters", len(keys[0]))
        found = loose_words(self._names.texts("text", self._names.find(self._spellings.keys[rows])))
        points = _closeness(words, found)
        if has_other_script(words[0]):  # 林宝仪 and 林保怡 share one character, but every syllable
            roman = [sound or text for sound, text in zip(self._spellings.texts("roman", rows), found, strict=True)]
            points += _ROMAN_SHARE * (_closeness(roman_words(words), roman) - points)
        points += _FOR_SHARED_GRAMS * shared + _FOR_A_TITLE * self._spellings["is_title"][rows]
        best = np.argsort(-points, kind="stable")[:_COMPARED_BY_WORDS].tolist()
        by_words = cdist(words[:2], [found[at] for at in best], scorer=fuzz.token_set_ratio).max(axis=0)
        points[best] += _FOR_SHARED_WORDS * by_words / 100
        exact, close = self._spellings.find(hashes(keys)), rows[np.argsort(-points, kind="stable")[:PLACES]]
        return np.array(list(dict.fromkeys([*exact[exact >= 0].tolist(), *close.tolist()])), int)

    def _by_sound(self, words: str) -> Array:
        sounds = skeletons([words])
        rows, _ = self._shortlist(sound_grams(sounds), np.ones(1), "sounds", len(sounds[0]))
        roman = self._spellings.texts("roman", rows)
        points = cdist(sounds, skeletons(roman), scorer=fuzz.ratio)[0] + cdist([words], roman, scorer=fuzz.ratio)[0]
        return rows[np.argsort(-points - _FOR_A_TITLE * self._spellings["is_title"][rows], kind="stable")]

    def _shortlist(self, grams: Array, trust: Array, length_column: str, length: int) -> tuple[Array, Array]:
        return self._grams.nearest(grams, trust, self._spellings[length_column], length, _SHORTLIST, _POSTINGS)


def _closeness(spellings: list[str], found: list[str]) -> Array:
    """The edit ratio of each found text to the spelling that suits it best."""
    ratios = cdist(without_spaces(spellings), without_spaces(found), scorer=fuzz.ratio)
    best: Array = (ratios - _LESS_FOR_EACH_RANK * np.arange(len(spellings))[:, None]).max(axis=0)
    return best
