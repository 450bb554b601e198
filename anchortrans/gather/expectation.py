"""What a name is expected to look like in the target language, and how near a text comes to that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from anchortrans.compare.alignment import Link, align
from anchortrans.compare.likeness import likenesses, outline
from anchortrans.gather.name_models import WAYS, PairModel
from anchortrans.records import EntityType
from anchortrans.text import loose_key
from anchortrans.text.mentions import kind_of_word
from anchortrans.text.scripts import is_in_scripts
from anchortrans.text.tokens import is_unspaced

SPELLINGS = 20
_DISTINCTIVE = 0.75
_LINKED, _LIKE = 0.25, 0.68  # a fit, or a likeness, from which a link holds
_SURE_WORD = 8.0  # an association, in nats
_FULL_WORD = 6  # letters, from which a piece that is left over is a word of its own


class Nearness(NamedTuple):
    letters: float  # in common with the name
    consonants: float
    spelling: float  # characters in common with the nearest spelling
    spelling_sound: float
    words: float  # the share of the name's words of which the text holds a rendering


class Account(NamedTuple):
    """How the words of the name and of a text account for each other, from 0 to 1."""

    of_name: float
    of_text: float
    name_left: float  # the most distinctive word of the name that the text lacks
    text_left: float  # and the reverse
    known_left: float  # `text_left`, among the words that the name model knows
    leftovers: Sequence[str]  # of the text
    is_crossed: bool  # the words stand in another order

    @property
    def lacks_a_word(self) -> bool:
        return self.name_left >= _DISTINCTIVE


class Expectation:
    """`pivot` is the name as the model reads it. `spells` is False where its letters say nothing of a translation."""

    def __init__(self, pivot: str, type: EntityType | None, model: PairModel, spells: bool = True) -> None:
        self.model, self.pivot = model, pivot
        self.spellings = model.spellings(self.pivot, type, SPELLINGS) if spells else {}
        self.literal = model.word_by_word(self.pivot, type) if self.spellings else ""
        self._nearness: dict[str, Nearness] = {}

    def nearness(self, texts: Sequence[str]) -> list[Nearness]:
        """Many texts at once cost little more than one."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._nearness]:
            turned = " ".join(self.pivot.split()[::-1])  # the family name may come first
            written, letters, consonants = likenesses(
                [self.pivot, turned, *self.spellings, *filter(None, [self.literal])], new
            )
            spelled = slice(2, None) if self.spellings else slice(2)
            keys = [outline(text).written for text in new]
            held = [[any(map(key.__contains__, renderings)) for key in keys] for renderings in self._renderings]
            columns = [one.max(axis=0) for one in (letters[:2], consonants[:2], written[spelled], letters[spelled])]
            rows = np.array([*columns, np.mean(held or [[False] * len(new)], axis=0)]).T.tolist()
            self._nearness.update(zip(new, map(Nearness._make, rows), strict=True))
        return [self._nearness[text] for text in texts]

    def closeness(self, texts: Sequence[str]) -> list[float]:
        """The mean of `nearness`, for choosing what deserves a closer look."""
        return [(sum(one) + one.spelling_sound) / (len(one) + 1) for one in self.nearness(texts)]

    def account(self, text: str) -> Account:
        """A word is distinctive unless titles often go without it in the other language: of, Province, 县."""
        alignment = align(self._content, text, self._ways)
        fits = [
            self._fit(word, link, text) if link else 0.0
            for word, link in zip(alignment.words, alignment.links, strict=True)
        ]
        links = [
            link if link and (fit >= _LINKED or link.likeness >= _LIKE) else None
            for link, fit in zip(alignment.links, fits, strict=True)
        ]
        leftovers = replace(alignment, links=links).leftovers()
        weights = [self._weight(word) for word in alignment.words]
        sizes = [weight * len(word) + 0.1 for weight, word in zip(weights, alignment.words, strict=True)]
        left = [weighed for piece in leftovers for weighed in self._weighed(piece)]
        linked = [(fit, link.end - link.start) for fit, link in zip(fits, links, strict=True) if link]
        extent = sum(size for _, size in linked) + sum(weight * len(piece) for piece, weight, _ in left)
        return Account(
            sum(fit * size for fit, size in zip(fits, sizes, strict=True)) / (sum(sizes) or 1),
            sum(fit * size for fit, size in linked) / (extent or 1),
            max((weight * (1 - fit) for weight, fit in zip(weights, fits, strict=True)), default=0.0),
            max((weight for _, weight, _ in left), default=0.0),
            max((weight for _, weight, is_known in left if is_known), default=0.0),
            leftovers,
            (starts := [link.start for link in links if link]) != sorted(starts),
        )

    @cached_property
    def _renderings(self) -> list[list[str]]:
        own = self._content.replace("-", " ").split()
        return [list(filter(None, map(loose_key, (word, *self._ways(word))))) for word in own]

    def _ways(self, word: str) -> tuple[str, ...]:
        """A name of one word has been spelled already."""
        is_spelled = word == self.pivot and self.spellings
        return self.model.renderings(word, tuple(self.spellings)[:WAYS] if is_spelled else ())

    def _fit(self, word: str, link: Link, text: str) -> float:
        """Any two words are half alike. Short of a known translation, the name model has half the say."""
        piece, above_chance = text[link.start : link.end], max(2 * link.likeness - 1, 0.0)
        if (share := self.model.translations(word).get(loose_key(piece))) or loose_key(piece) == loose_key(word):
            return min(0.6 + 4 * (share or 1), 1.0)
        if (association := self.model.association(word, piece)) is None:
            return above_chance
        return (above_chance + min(max(association / _SURE_WORD, 0.0), 1.0)) / 2

    @cached_property
    def _content(self) -> str:
        """Without the small words that languages drop: of, the, van."""
        own = [word for word in self.pivot.split() if loose_key(word) and (len(word) > 3 or not word.islower())]
        return " ".join(own) or self.pivot

    def _weight(self, word: str) -> float:
        return self.model.kept_share(word) or (0.5 if kind_of_word(word) else 1.0)

    def _weighed(self, piece: str) -> Iterator[tuple[str, float, bool]]:
        """The words of a leftover piece, each with how distinctive it is and whether the name model knows it."""
        while piece:
            sizes = range(len(piece), 1, -1) if is_unspaced(piece) else ()
            size = next((size for size in sizes if self.model.kept_share(piece[:size], backward=True)), len(piece))
            word, piece = piece[:size], piece[size:]
            share = self.model.kept_share(word, backward=True)
            length = (
                0
                if word.islower() and len(word) <= 3
                else min(max(len(outline(word).letters) / _FULL_WORD, len(word) / 2 * is_in_scripts(word, ["Hani"])), 1)
            )
            yield word, (share or 1.0) * length, bool(share) and len(word) > 1
