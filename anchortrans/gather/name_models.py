"""The name models of a pair of languages. They run to or from English, so two other languages meet there."""

import hashlib
import logging
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from anchortrans import names
from anchortrans.compare.likeness import likeness
from anchortrans.errors import InputError
from anchortrans.files import StrPath, cache_folder
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.names.shipped import MODELS, SUFFIX
from anchortrans.records import EntityType
from anchortrans.text import Language, language, loose_key
from anchortrans.text.mentions import is_lettered
from anchortrans.text.scripts import is_in_scripts, script_share
from anchortrans.text.sounds import romanise
from anchortrans.text.tokens import is_unspaced
from anchortrans.version import __version__

if TYPE_CHECKING:
    from anchortrans.names import Direction, NameModel

logger = logging.getLogger(__name__)

ENGLISH = "en"
FEWEST_PAIRS = 50
MOST_PAIRS = 8000  # learning from more would keep the first lookup waiting
WAYS = 5  # in which one word is spelled
_ALIKE = 0.6
_COMMON_WORD, _USUAL = 5, 0.15  # uses, and the share of the first translation

GlossPairs = Callable[[str], Sequence[tuple[str, str]]]


class PairModel:
    """Either language may lack a model."""

    def __init__(
        self, source: Language, target: Language, ours: "NameModel | None", theirs: "NameModel | None", is_trained: bool
    ) -> None:
        self._scripts = {source.script, target.script, "Latn"}
        self._bridge: Direction | None = ours.to_english.for_mentions if ours else None
        self._romanises = source.code != ENGLISH
        self.forward: Direction | None = theirs.from_english.for_mentions if theirs else None
        self.backward: Direction | None = theirs.to_english if theirs else None
        if ours and target.code == ENGLISH:
            self.forward, self.backward, self._bridge, self._romanises = self._bridge, ours.from_english, None, False
        self.reads_english = target.code != ENGLISH
        self.is_trained = is_trained  # on many names, and not only on a corpus's glosses
        self.is_common = lru_cache(maxsize=1 << 15)(self._is_common)
        self.translations = lru_cache(maxsize=1 << 15)(self._translations)
        self.association = lru_cache(maxsize=1 << 15)(self._association)
        self.renderings = lru_cache(maxsize=1 << 15)(self._renderings)
        self.word_spellings = lru_cache(maxsize=1 << 15)(self._word_spellings)
        self.name_spellings = lru_cache(maxsize=1 << 15)(self._name_spellings)
        self.literally = lru_cache(maxsize=1 << 15)(self._literally)
        self.kept_share = lru_cache(maxsize=1 << 16)(self._kept_share)

    def pivot(self, name: str, type: EntityType | None) -> str:
        """The name as `forward` reads it."""
        if self._bridge and (spellings := self._bridge.translate(name, type, top=1)):
            return spellings[0].text[:MAX_NAME_CHARS]
        return romanise(name).title()[:MAX_NAME_CHARS] if self._romanises and not name.isascii() else name

    def spellings(self, pivot: str, type: EntityType | None, top: int) -> dict[str, float]:
        """With their probabilities. Titles teach a model some oddities, such as that "soft" is the letter ь."""
        found = self.forward.translate(pivot, type, top=top) if self.forward else []
        return {text: chance for text, chance in found if loose_key(text) and is_in_scripts(text, self._scripts)}

    def word_by_word(self, pivot: str, type: EntityType | None) -> str:
        """The model may lose a word that it once saw misaligned. This loses none."""
        words = [self.literally(word) for word in pivot.split() if not word.islower()]
        words = [unicodedata.normalize("NFC", word) for word in words]
        if any("\u1100" <= letter <= "\u11ff" for word in words for letter in word):  # no syllable
            return ""
        return ("" if type != "PER" and all(map(is_unspaced, words)) else " ").join(words) if all(words) else ""

    def meanings(self, word: str) -> list[str]:
        """Keys of a common word as it is and as translated."""
        return [
            *filter(None, [loose_key(word)]),
            *(key for key, share in self.translations(word).items() if share >= 0.1),
        ]

    def _translations(self, word: str) -> dict[str, float]:
        """By key, with their shares."""
        found = self.forward.word_translations(word)[:8] if self.forward else []
        return {loose_key(text): share for text, share in found if share >= 0.02 and loose_key(text)}

    def _association(self, word: str, text: str) -> float | None:
        return self.forward.association(word, [text])[0] if self.forward else None

    def _word_spellings(self, word: str) -> dict[str, float]:
        return self.spellings(word, "PER", 8)

    def _name_spellings(self, word: str) -> dict[str, float]:
        """Of a word in the language of the names. Without a model, it stays as it is."""
        return {word: 1.0} if is_lettered(word) or not self.forward else self.spellings(self.pivot(word, None), None, 3)

    def _renderings(self, word: str, spellings: tuple[str, ...]) -> tuple[str, ...]:
        """The ways in which one word may be translated or spelled. `spellings` spares the search for those."""
        spelled = spellings or self.spellings(word, None, WAYS)
        return tuple(filter(None, dict.fromkeys([*self.translations(word), *spelled, self.literally(word)])))

    def _literally(self, word: str) -> str:
        """A common word's usual translation, and any other word's sound."""
        if self.forward is None:
            return ""
        translations = self.forward.word_translations(word)
        is_usual = translations and translations[0][1] >= _USUAL and self.forward.uses(word) >= _COMMON_WORD
        return translations[0][0] if is_usual else self.forward.by_sound(word)

    def _is_common(self, word: str) -> bool:
        """Whether the word is translated, and not spelled."""
        if self.forward is None or not (translations := self.forward.word_translations(word)):
            return False
        return self.forward.uses(word) >= _COMMON_WORD and likeness(word, translations[0][0]) < _ALIKE

    def _kept_share(self, word: str, backward: bool = False) -> float:
        """How often the word has a counterpart in the other language. It is 0 only for an unknown word."""
        direction = self.backward if backward else self.forward
        return direction.kept_share(word) if direction else 0.0


class NameModels:
    """The user's own name models, and behind them the shipped ones, which are read only when a name needs them."""

    def __init__(self, paths: Sequence[StrPath], shipped: bool, source: Language, target: Language) -> None:
        loaded = [names.NameModel.load(path) for path in paths]
        own = {language(model.language).code: model for model in loaded}
        if unused := own.keys() - {source.code, target.code}:
            raise InputError(f"The name model is for {min(unused)}, not {source.code} or {target.code}. Check --to.")
        self._paths = {language(model.language).code: path for model, path in zip(loaded, paths, strict=True)}
        self._own, self._source, self._target = own, source, target
        self._codes = {*own, *(names.shipped_languages() if shipped else ())} - {ENGLISH}

    def digests(self) -> list[str]:
        """Of the files behind the two languages' models."""
        paths = (
            self._paths.get(one.code, MODELS / f"{one.code}{SUFFIX}")
            for one in (self._source, self._target)
            if one.code in self._codes
        )
        return [hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in paths]

    def of_pair(self, gloss_pairs: GlossPairs) -> PairModel:
        ours, theirs = (self._of(one.code) for one in (self._source, self._target))
        if theirs is None and self._target.code != ENGLISH:
            theirs = mined_model(gloss_pairs(self._target.tag), self._target)
        other = self._source if self._target.code == ENGLISH else self._target
        return PairModel(self._source, self._target, ours, theirs, other.code in self._codes)

    def _of(self, code: str) -> "NameModel | None":
        return self._own.get(code) or names.NameModel.shipped(code) if code in self._codes else None


def mined_model(glosses: Sequence[tuple[str, str]], target: Language) -> "NameModel | None":
    """A model of the (local, Latin) pairs among the glosses, if there are enough. It is kept in the cache folder."""
    english = language(ENGLISH)
    pairs = [pair for pair in glosses if script_share(pair[0], target) == 1 == script_share(pair[1], english)]
    # A bracket that explains or abbreviates would teach the model to drop words.
    pairs = [pair for pair in pairs if 1 < len(pair[0].split()) == len(pair[1].split()) or likeness(*pair) >= _ALIKE]
    pairs = pairs[:: len(pairs) // MOST_PAIRS + 1]
    if len(pairs) < FEWEST_PAIRS:
        return None
    digest = hashlib.sha256(repr((__version__, target.code, pairs)).encode()).hexdigest()[:20]
    path = cache_folder() / "mined" / f"{target.code}-{digest}.names"
    if not path.exists():
        logger.info("There is no name model for %s. Learning one from %d glosses, once.", target.code, len(pairs))
        path.parent.mkdir(parents=True, exist_ok=True)
        names.train_name_model([names.NamePair(*pair, None) for pair in pairs], target.code).save(path)
    return names.NameModel.load(path)
