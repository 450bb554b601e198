"""Where a translation seems to have a name, but has another that holds it: 印度 in 印度尼西亚, Судан in Южный Судан."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from anchortrans.documents.affixes import takes_prefixes
from anchortrans.documents.checking.expected import Expected, KnownPlace
from anchortrans.documents.checking.matcher import KATAKANA
from anchortrans.documents.checking.mentions import Mention
from anchortrans.documents.checking.people import is_person
from anchortrans.documents.checking.translation import Place, Token, Translation, is_inside, tokens_of
from anchortrans.documents.recognition.chinese import is_in_longer_name
from anchortrans.documents.recognition.words import lexicon
from anchortrans.text import Language, fold, name_key, strip_qualifier
from anchortrans.text.endings import endings_of
from anchortrans.text.sounds import sound_key

_LONGEST = 14  # tokens of a name that may hold another
_KANA_BEFORE = regex.compile(f"(?r)[{KATAKANA}]*$")
_KANA_AFTER = regex.compile(f"[{KATAKANA}]*")
_LOAN_WORD = 4  # katakana, from which the rest of a run is a word of its own
_PAUSE = regex.compile(r"[,;:!?，、；：。！？]")
_TOWNS = {"~ city", "~ municipality"}


class _Other(NamedTuple):
    text: str
    owner: Expected | KnownPlace


class OtherNames:
    """Knows the glossary's terms, the built-in places, the segmenter's dictionary, and where katakana words end."""

    def __init__(
        self, terms: Iterable[Expected], places: Iterable[KnownPlace], source: Language, target: Language
    ) -> None:
        self._source, self._target = source, target
        self._by_shape: dict[tuple[str, ...], list[_Other]] = {}
        owners: list[Expected | KnownPlace] = [*terms, *places]
        for owner in owners:
            for text in owner.translations:
                self._by_shape.setdefault(_shape(tokens_of(text)), []).append(_Other(text, owner))

    def holding(self, use: Place, mention: Mention, source: str, translation: Translation) -> Place | None:
        """The other name that a seeming use of the mention belongs to."""
        for place, other in self._known_at(use, translation):
            if self._outdoes(place, other, use, mention.term, translation) and self._differs(other.owner, mention):
                return place
        start, end = translation.span(use)
        if mention.is_extended:
            return None
        if self._target.segmenter and is_in_longer_name(translation.text, start, end, lexicon(self._target.code)):
            return use
        context = f"{source[: mention.start]} {source[mention.end :]}"
        return use if " " not in mention.key and self._is_in_kana_word(translation.text, start, end, context) else None

    def _known_at(self, use: Place, translation: Translation) -> Iterator[tuple[Place, _Other]]:
        """The known names that hold the first token of the use."""
        first = max(0, use.start - _LONGEST + 1)
        shape = _shape(translation.tokens[first : use.start + _LONGEST])
        for start in range(first, use.start + 1):
            for stop in range(use.start + 1, min(start + _LONGEST, len(translation.tokens)) + 1):
                place = range(start, stop)
                for other in self._by_shape.get(shape[start - first : stop - first], ()):
                    # At the very same place, a glossary's Иванова would hide the genitive of its Иванов.
                    is_rival = place != use or isinstance(other.owner, KnownPlace)
                    if is_rival and translation.has_at(place, other.text):
                        yield place, other

    def _outdoes(self, place: Place, other: _Other, use: Place, term: Expected, translation: Translation) -> bool:
        """By holding it, by starting before it (東京 and 京都 in 東京都), or by being nearer: Нигерии is not Нигер."""
        written = translation.written(place)
        if place == use:
            distances = [Levenshtein.distance(name_key(written), name_key(text)) for text in term.translations]
            return term.type != "PER" and Levenshtein.distance(name_key(written), name_key(other.text)) < min(distances)
        if _PAUSE.search(written) and not _PAUSE.search(other.text):
            return False
        return is_inside(use, place) or (place.start < use.start and translation.tokens[use.start].is_sign)

    def _differs(self, owner: Expected | KnownPlace, mention: Mention) -> bool:
        """Whether the owner of the other name is something else than what the source speaks of."""
        term = mention.term
        own = fold(term.name)
        if isinstance(owner, Expected):
            return owner is not term and not mention.is_extended and not self._is_short_for(term, owner)
        names = [fold(strip_qualifier(name)) for name in owner.names]
        heads = (name.removesuffix(own).split() for name in names if name.endswith(f" {own}"))
        # A formal name of the same place: the United States of America.
        if own in names or any(lexicon(self._source.code).has("function", head[-1]) for head in heads):
            return False
        if not owner.is_everyday:
            return not mention.is_extended and any(name.endswith(f" {own}") for name in names)
        return not (mention.is_extended and any(f" {own} " in f" {name} " for name in names))

    def _is_short_for(self, term: Expected, longer: Expected) -> bool:
        """Merkel for Angela Merkel and Harvard for Harvard University, but not China for the Bank of China."""
        own, words, known = fold(term.name), fold(longer.name), lexicon(self._source.code)
        if f" {own} " not in f" {words} ":
            return longer is term.whole
        added = [word for word in words.split() if word not in own.split() and not known.has("function", word)]
        generic = endings_of(self._source.code).items()
        towns = {form.strip("~ ") for form, ending in generic if not _TOWNS.isdisjoint(ending.meanings)}
        if longer.type == "PER" or all(word in towns or known.has("legal_forms", word) for word in added):
            return True
        if term.type == "LOC" or (term.type and longer.type and term.type != longer.type):
            return False
        return is_person(longer, self._source) or all(map(known.kind, added))

    def _is_in_kana_word(self, text: str, start: int, end: int, source: str) -> bool:
        """ジョン in ジョンソン. The rest of the run may be a loan word, and then the source has that word."""
        sides = (_KANA_BEFORE.search(text, 0, start + 1)[0][:-1], _KANA_AFTER.match(text, end - 1)[0][1:])
        sounds = [sound_key(rest) for rest in sides if rest.strip("ー") and len(rest) < _LOAN_WORD]
        words = (word for word in fold(source).split() if not lexicon(self._source.code).has("function", word))
        spoken = list(map(sound_key, words)) if sounds else []
        return any(not (sound and any(word.startswith(sound) for word in spoken)) for sound in sounds)


def _shape(tokens: Sequence[Token]) -> tuple[str, ...]:
    """The letters of each word that endings and particles leave alone."""
    return tuple(token.key[-2:] if takes_prefixes(token.key) else token.key[:2] for token in tokens)
