"""The spellings in the index that are nearest to some given ones: gathered by n-grams, then ranked by edits."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.process import cdist

from anchortrans.index.folding import has_other_script, loose_words, skeletons, without_spaces
from anchortrans.index.grams import sound_grams, spelling_grams
from anchortrans.index.schema import HALF, LOWER_HALF
from anchortrans.index.tables import Array, Table, groups, hashes, spans

POSTINGS = 30_000  # read for one question, from the rarest n-grams up: this bounds the time on any index
SHORTLIST = 300
SOUND_PLACES = 15


class Neighbours:
    """Answers are rows of the table `spellings`."""

    def __init__(self, spellings: Table, grams: Table) -> None:
        self._spellings, self._grams = spellings, grams

    def nearest(self, spellings: Sequence[str], most: int) -> Array:
        """Spellings come likeliest first. If the last is in Latin letters, it also finds other scripts by sound."""
        words = [" ".join(text.split()) for text in loose_words(spellings)]
        by_spelling = self._by_spelling([text for text in dict.fromkeys(words) if text])
        by_sound = self._by_sound(words[-1]) if words and not has_other_script(words[-1]) else by_spelling[:0]
        places = most - min(len(by_sound), SOUND_PLACES if len(words) > 1 else most - 5)
        rows = np.concatenate([by_spelling[:places], by_sound, by_spelling[places:]])
        return np.array(list(dict.fromkeys(rows.tolist()))[:most], int)

    def _by_spelling(self, words: list[str]) -> Array:
        if not words:
            return np.zeros(0, int)
        keys = without_spaces(words)
        trust = 1 / (1 + np.arange(len(keys)) / 5)
        exact = self._spellings.find(hashes(keys))
        rows = np.union1d(exact[exact >= 0], self._shortlist(spelling_grams(keys), trust, "letters", len(keys[0])))
        found = self._spellings.texts("words", rows)
        scores = cdist(keys, without_spaces(found), scorer=fuzz.ratio) - 0.3 * np.arange(len(keys))[:, None]
        return rows[np.argsort(-scores.max(axis=0), kind="stable")]

    def _by_sound(self, words: str) -> Array:
        sounds = skeletons([words])
        rows = self._shortlist(sound_grams(sounds), np.ones(1), "sounds", len(sounds[0]))
        roman = self._spellings.texts("roman", rows)
        scores = cdist(sounds, skeletons(roman), scorer=fuzz.ratio) + cdist([words], roman, scorer=fuzz.ratio)
        return rows[np.argsort(-scores[0], kind="stable")]

    def _shortlist(self, grams: Array, trust: Array, length_column: str, length: int) -> Array:
        """The rows that share the most of these n-grams for their length. Rare n-grams count for more."""
        grams = np.unique(grams)
        starts, _ = groups(grams >> HALF)
        rows = self._grams.find(grams[starts] & ~LOWER_HALF)
        support = np.add.reduceat(trust[grams & LOWER_HALF], starts)[rows >= 0]
        offsets, rows = self._grams["spellings.offsets"], rows[rows >= 0]
        firsts, sizes = offsets[rows], offsets[rows + 1] - offsets[rows]
        weights = np.sqrt(support) * np.log(1 + len(self._spellings) / sizes)
        order = np.argsort(sizes / weights, kind="stable")
        chosen = order[np.cumsum(sizes[order]) <= POSTINGS]
        postings = self._grams["spellings.values"].take(spans(firsts[chosen], sizes[chosen])).astype(np.uint64) << HALF
        postings |= (weights[chosen] * 1000).astype(np.uint64).repeat(sizes[chosen])
        postings.sort()
        starts, _ = groups(postings >> HALF)
        found = (postings[starts] >> HALF).astype(np.intp)
        scores = np.add.reduceat(postings & LOWER_HALF, starts) / (
            self._spellings[length_column].take(found) + float(length)
        )
        return found if len(found) <= SHORTLIST else np.sort(found[np.argpartition(-scores, SHORTLIST)[:SHORTLIST]])
