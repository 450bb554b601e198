"""Telling a German common noun from a name, by a linear model of its letters."""

from collections.abc import Sequence
from pathlib import Path

from anchortrans.documents.recognition.spans import Gazetteer
from anchortrans.documents.recognition.spelling import name_odds, type_chances, word_odds
from anchortrans.documents.recognition.words import Lexicon, Word
from anchortrans.text import language
from anchortrans.text.mentions import dictionary_forms

WEIGHTS = Path(__file__).parent / "data" / "nouns.npz"
_FAMOUS = 50  # language editions
# Chosen on the dev sentences.
_LEAST, _AFTER_ARTICLE = -1.5, 1.0  # log odds
_PERSON = 0.6


def without_nouns(
    words: Sequence[Word], capital: Sequence[bool], opens: Sequence[bool], lexicon: Lexicon, gazetteer: Gazetteer
) -> list[bool]:
    """Which capitals may still be a name's."""

    def is_known(first: int, last: int) -> bool:
        text = " ".join(word.text for word in words[first : last + 1])
        known = next(filter(None, map(gazetteer, [text, *dictionary_forms(text, language(lexicon.code))[:4]])), None)
        return known is not None and known.type is not None and (known.fame >= _FAMOUS or last > first)

    def is_proper(at: int) -> bool:
        word, has_article = words[at], at > 0 and lexicon.has("determiners", words[at - 1].key)
        if word.text.isupper() or is_known(at, at):
            return True
        if opens[at] and name_odds(word.key, lexicon.code) < 0:  # it may be no noun at all
            return False
        return proper_odds(word.key, lexicon.code) > (_AFTER_ARTICLE if has_article else _LEAST)

    kept = [is_capital and is_proper(at) for at, is_capital in enumerate(capital)]
    for at in (at for at in range(1, len(words)) if capital[at] and not kept[at]):
        before = words[at - 1]
        is_titled = lexicon.kind(before.key) in ("honorifics", "offices") and not lexicon.kind(words[at].key)
        # A surname follows a given name, and a noun belongs to an adjective that has a capital: das Weiße Haus.
        is_surname = kept[at - 1] and type_chances((before.key, words[at].key))["PER"] > _PERSON
        is_described = capital[at - 1] and not opens[at - 1] and lexicon.adjective.fullmatch(before.text)
        if is_titled or is_surname or is_described or (capital[at - 1] and is_known(at - 1, at)):
            kept[at], kept[at - 1] = True, not is_titled
    for at in (at for at, word in enumerate(words) if capital[at] and lexicon.kind(word.key) in ("places", "bodies")):
        kept[at] = any(kept[max(0, at - 1) : at + 2])  # Kloster Eibingen
    return kept


def proper_odds(key: str, code: str) -> float:
    """The log odds that a capitalised word is a name's. A compound is what its last part is."""
    return word_odds(WEIGHTS, key.rpartition("-")[2] or key, code)
