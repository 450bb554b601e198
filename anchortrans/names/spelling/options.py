"""The ways to render one word, each with the features that the log-linear model weighs."""

from functools import lru_cache
from itertools import islice
from math import exp, log, log1p
from operator import mul
from typing import NamedTuple

from anyascii import anyascii

from anchortrans.names.alignment import MAX_SPAN
from anchortrans.names.parts.english import english, english_counts
from anchortrans.names.parts.frames import Kind, word_class
from anchortrans.names.parts.learned import Frames, Parts
from anchortrans.names.parts.lexicon import Lexicon
from anchortrans.names.spelling.shaping import Shaping
from anchortrans.names.spelling.speller import Speller

_FEW = 3  # options of an unlikely span
_LEAST_ODDS = -2.5  # of a cut that is tried
_LIKELY, _LEAST_CHANCE = -1.5, -3.5  # of a span that gets a full search, and any search
_WIDER = 8
_UNSPELLABLE = -7.0  # log probability of each letter of a word that can only be copied


Option = tuple[float, str, int, tuple[float, ...]]  # gain, target, token of the frame model, the first Features


class Effort(NamedTuple):
    """How widely to search. A width is the log of how much less likely than the best a path may be."""

    spellings: int  # of a word; an unlikely span gets a third
    spelling_width: float
    options: int  # that are kept of them and of the lexicon's
    derivations: int  # of the name, at least
    frame_width: float


THOROUGH = Effort(24, 9.0, 10, 12, 14.0)
QUICK = Effort(12, 7.0, 5, 8, 9.0)  # for the best spelling alone; it costs 0.4 points of `exact` on dev


class Span(NamedTuple):
    """Some letters of a word that may be a word themselves."""

    start: int
    end: int
    text: str
    options: tuple[Option, ...]
    dropping: float


class Options:
    def __init__(self, parts: Parts, frames: Frames, lexicon: Lexicon, to_english: bool) -> None:
        self._speller = Speller(parts.pieces if to_english else parts.pieces.reversed(), parts.spelling)
        self._lexicon, self._wide_counts = lexicon, english_counts() if to_english else {}
        source, target = (parts.foreign, english()) if to_english else (english(), parts.foreign)
        self._source_letters, self._target_letters = source.letters, target.letters
        self._shaping = Shaping(parts.words.target if to_english else parts.words.source)
        self._weights, self._boundaries, self._romanises = frames.weights, frames.boundaries, to_english
        self._tokens = {
            (step.word, step.output): token for token, step in enumerate(frames.steps, 1) if step.kind == Kind.WORD
        }
        self.spans = lru_cache(maxsize=512)(self._spans)

    def by_sound(self, word: str) -> str:
        """The likeliest spelling of the word's letters, whatever the lexicon says. Empty if there is none."""
        (spellings,) = self._speller.spell(self._speller.readable(word), [len(word)], _FEW + 1, QUICK.spelling_width)
        return max(spellings, key=spellings.__getitem__, default="")

    def _spans(self, word: str, effort: Effort) -> tuple[dict[int, float], list[Span]]:
        """The log odds of each likely cut in the word, and the spans between the cuts with their options."""
        cuts = {at: odds for at, odds in self._boundaries.log_odds(word).items() if odds > _LEAST_ODDS}
        readable, spans = self._speller.readable(word), []
        for start in (0, *cuts):
            chances = _likely_ends(start, cuts, len(word))
            ends, texts = [*chances], [word[start:end] for end in chances]
            beam = effort.spellings if max(chances.values()) > _LIKELY else effort.spellings // 3
            spelled = self._spell(readable[start:], [end - start for end in ends], beam, effort.spelling_width)
            droppings = self._source_letters.log_probabilities(texts)
            for end, text, spellings, dropping in zip(ends, texts, spelled, droppings, strict=True):
                if text != readable[start:end] and readable[start:end] in spellings:
                    spellings[text] = spellings.pop(readable[start:end])
                if not spellings:
                    spellings[self._copy(text)] = _UNSPELLABLE * len(text)
                listed = self._lexicon[text]
                if alone := listed.pop("", 0):
                    dropping = max(dropping, log((alone - 0.7) / self._lexicon.total) + 2)
                tried, kept = (effort.spellings, effort.options) if chances[end] > _LIKELY else (_FEW + 1, _FEW)
                options = self._options(text, spellings, listed, tried if cuts else None)[:kept]
                spans.append(Span(start, end, text, tuple(options), dropping))
        return cuts, spans

    def _spell(self, letters: str, ends: list[int], beam: int, width: float) -> list[dict[str, float]]:
        """Well-formed spellings. One bad joint can be in all of a beam, so a wider search follows if it was."""
        spelled = self._speller.spell(letters, ends, beam, width)
        kept = [*map(self._shaping.well_formed, spelled)]
        if all(2 * len(good) >= len(found) for good, found in zip(kept, spelled, strict=True)):
            return kept
        wider = self._speller.spell(letters, ends, _WIDER * beam, 2 * width)
        return [dict(islice(self._shaping.well_formed(found).items(), beam)) for found in wider]

    def _copy(self, word: str) -> str:
        if self._romanises and max(word) > "\u036f":
            return "".join(anyascii(word).lower().split()) or word
        return word

    def _options(
        self, source: str, spellings: dict[str, float], listed: dict[str, int], most: int | None
    ) -> list[Option]:
        """Of the best `most` spellings and the `most` commonest listed words, best first."""
        commonest = sorted(listed, key=listed.__getitem__, reverse=True)[:most]
        targets = [*dict.fromkeys([*islice(spellings, most), *commonest])]
        own, wide, weights = self._lexicon.target_counts, self._wide_counts, self._weights
        uses = sum(listed.values())
        options: list[Option] = []
        features: tuple[float, ...]
        for target, letters in zip(targets, self._target_letters.log_probabilities(targets), strict=True):
            own_count, wide_count, count = own.get(target, 0), wide.get(target, 0), listed.get(target, 0)
            token = self._tokens.get((source, target))
            common = letters, len(target), log1p(own_count), log1p(wide_count), own_count + wide_count > 0
            if count:
                listing = 0.0 if token else log((count - 0.5) / self._lexicon.total)
                origin = log(count / uses), 0, 0, not token, not token and target in spellings, bool(token)
                features = 0, listing, *common, *origin, target == source
            else:
                features = spellings[target], 0, *common, 0, log1p(uses), 1, 0, 0, 0, target == source
            if not (count and token):
                token = self._tokens.get((word_class(source) or word_class(target), "")) or self._tokens["", ""]
            options.append((sum(map(mul, weights, features)), target, token, features))
        options.sort(reverse=True)
        return options


def _likely_ends(start: int, cuts: dict[int, float], size: int) -> dict[int, float]:
    """Where a word that begins at `start` may end, with the log probability of that word's extent."""
    ends: dict[int, float] = {}
    uncut = -log1p(exp(-cuts[start])) if start else 0.0
    for end in [*(cut for cut in cuts if cut > start), size]:
        odds = cuts.get(end, 30.0)
        chance = uncut - log1p(exp(-odds))
        if not ends or (chance > _LEAST_CHANCE and end - start <= MAX_SPAN):
            ends[end] = chance
        uncut -= log1p(exp(odds))
    return ends
