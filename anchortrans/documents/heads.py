"""The fuller name that a short one stands for: an acronym, a firm without its legal form, a part of a person's name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from anchortrans.documents.affixes import word_key
from anchortrans.documents.checking.grammar import Grammar
from anchortrans.documents.mentions import shape_key
from anchortrans.documents.recognition.words import lexicon
from anchortrans.records import EntityType
from anchortrans.text import Language
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.mentions import is_acronym

_PARTS = regex.compile(f"[ {NAME_SEPARATORS}]+")


class Head(NamedTuple):
    name: str
    type: EntityType | None


def spelled_out_anywhere(documents: Iterable[dict[str, Head]]) -> dict[str, Head]:
    """The shapes that stand for one and the same fuller name wherever a document gives one."""
    fuller: dict[str, dict[str, Head]] = {}
    for heads in documents:
        for key, head in heads.items():
            if shape_key(head.name) != key:
                fuller.setdefault(key, {})[shape_key(head.name)] = head
    return {key: head for key, own in fuller.items() if len(own) == 1 for head in own.values()}


def uninflected(heads: dict[str, Head], grammar: Grammar) -> dict[str, Head]:
    """Forms that differ in their endings count for the shortest of them."""
    bases: dict[str, list[Head]] = {}
    found = {}
    for key, head in sorted(heads.items(), key=lambda item: len(item[0])):
        words = word_keys(head.name)
        kin = bases.setdefault(f"{len(words)} {words[0][:3]}", [])
        base = next((one for one in kin if all(map(grammar.is_form, words, word_keys(one.name)))), None)
        if base is None or is_acronym(head.name):
            kin.append(base := head)
        found[key] = base
    return found


def word_keys(name: str) -> list[str]:
    return [word_key(word) or word for word in _PARTS.split(name.strip(NAME_SEPARATORS))]


class Fuller:
    """The longer names that a short one may stand for."""

    def __init__(self, heads: Iterable[Head], language: Language, grammar: Grammar) -> None:
        self._grammar, self._lexicon = grammar, lexicon(language.code)
        self._by_word: dict[str, list[Head]] = {}
        self._by_initials: dict[str, list[Head]] = {}
        for head in {shape_key(head.name): head for head in heads}.values():
            if len(words := word_keys(head.name)) > 1:
                for start in {word[:3] for word in words}:
                    self._by_word.setdefault(start, []).append(head)
                if head.type != "PER":
                    written = _PARTS.split(head.name)
                    capitals = "".join(word[:1] for word in written if word[:1].isupper())
                    for initials in {capitals, "".join(word[:1] for word in written).upper()}:
                        self._by_initials.setdefault(initials, []).append(head)

    def holders(self, name: str) -> list[Head]:
        """Of `Angela Merkel` and `Angela Dorothea Merkel`, only the longer."""
        if is_acronym(name) and (spelled_out := self._by_initials.get(name.replace(".", ""))):
            return spelled_out
        words = word_keys(name)
        found = [head for head in self._by_word.get(words[0][:3], ()) if self._holds(head, words)]
        return [head for head in found if not any(self._holds(other, word_keys(head.name)) for other in found)]

    def _holds(self, head: Head, words: Sequence[str]) -> bool:
        full, same = word_keys(head.name), self._grammar.is_form
        if len(words) >= len(full):
            return False
        if head.type == "ORG":  # Apple, of Apple Inc.
            rest = full[len(words) :]
            return list(words) == full[: len(words)] and all(self._lexicon.has("legal_forms", word) for word in rest)
        if head.type != "PER" or (len(words) > 1 and not same(words[-1], full[-1])):
            return False
        remaining = iter(full)
        return all(any(same(word, other) for other in remaining) for word in words)
