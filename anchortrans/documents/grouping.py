"""Gathering the mentions of documents into names, and the names into entities."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import regex

from anchortrans.documents.affixes import word_key
from anchortrans.documents.checking.grammar import Grammar
from anchortrans.documents.recognition.words import lexicon
from anchortrans.records import EntityType, Entry
from anchortrans.text import Language
from anchortrans.text.keys import NAME_SEPARATORS, straightened
from anchortrans.text.mentions import is_acronym

_PARTS = regex.compile(f"[ {NAME_SEPARATORS}]+")


class Mention(NamedTuple):
    name: str
    written: str  # with a person's honorific, and then the possessive
    type: EntityType | None
    sentence: str
    line: int


@dataclass(frozen=True, slots=True)
class ExtractedName:
    """One shape of one entity's name."""

    name: str
    type: EntityType | None
    count: int
    entity: str  # the entity's fullest name in the documents
    context: str  # the first sentence
    document: str  # that holds this sentence
    line: int

    def entry(self) -> Entry:
        return Entry(self.name, self.type, context=self.context, document=self.document)


def grouped(documents: dict[str, list[Mention]], language: Language, honorifics: bool) -> list[ExtractedName]:
    """A row for each shape, with the shapes of an entity together and its fullest name first."""
    grammar = Grammar(language)
    heads = {document: _heads(mentions, language, grammar) for document, mentions in documents.items()}
    anywhere = _Fuller(
        (head for own in heads.values() for head in own.values() if head.type == "PER"), language, grammar
    )
    elsewhere = _spelled_out(heads.values())
    entities: dict[str, dict[str, list[tuple[str, Mention]]]] = {}
    votes: dict[str, Counter[EntityType]] = {}
    for document, mentions in documents.items():
        for mention in mentions:
            head = heads[document][_key(mention.name)]
            if head.type == "PER" and len(holders := anywhere.holders(head.name)) == 1:
                head = holders[0]
            elif (fuller := elsewhere.get(_key(head.name))) and (
                head.type in (None, fuller.type) or is_acronym(head.name)
            ):
                head = fuller
            entities.setdefault(_key(head.name), {}).setdefault(_key(mention.name), []).append((document, mention))
            votes.setdefault(_key(head.name), Counter()).update([head.type] if head.type else [])
    rows = []
    for key, shapes in entities.items():
        kind = next((kind for kind, _ in votes[key].most_common(1)), None)
        ordered = sorted(shapes, key=lambda shape: shape != key)
        entity = _usual(mention.name for _, mention in shapes[ordered[0]])
        rows += [row for shape in ordered for row in _rows(shapes[shape], kind, entity, honorifics)]
    return rows


def _rows(
    found: Sequence[tuple[str, Mention]], kind: EntityType | None, entity: str, honorifics: bool
) -> Iterator[ExtractedName]:
    """A name that only ever has an honorific is listed without it."""
    bare = _usual(mention.name for _, mention in found)
    honorifics = honorifics and any(mention.written == mention.name for _, mention in found)
    rows: dict[str, ExtractedName] = {}
    for document, mention in found:
        name = mention.written if honorifics and mention.written != mention.name else bare
        row = rows.get(name) or ExtractedName(name, kind, 0, entity, mention.sentence, document, mention.line)
        rows[name] = replace(row, count=row.count + 1)
    yield from sorted(rows.values(), key=lambda row: row.name != bare)


def _key(name: str) -> str:
    """A long name in capitals, as in a heading, is the same shape."""
    typed = straightened(name)
    return typed if len(typed) < 5 else typed.upper()


def _usual(names: Iterable[str]) -> str:
    counts = Counter(names)
    return max(counts, key=lambda name: (not name.isupper(), counts[name]))


class _Head(NamedTuple):
    name: str
    type: EntityType | None


def _heads(mentions: Sequence[Mention], language: Language, grammar: Grammar) -> dict[str, _Head]:
    """For each shape of one document, the fullest name that it stands for."""
    votes: dict[str, Counter[EntityType | None]] = {}
    names: dict[str, str] = {}
    for mention in mentions:
        names.setdefault(key := _key(mention.name), mention.name)
        votes.setdefault(key, Counter())[mention.type] += 3 if mention.written != mention.name else bool(mention.type)
    own = {key: _Head(name, votes[key].most_common(1)[0][0]) for key, name in names.items()}
    if grammar.inflects:
        own = _uninflected(own, grammar)
    fuller = _Fuller(own.values(), language, grammar)

    def fullest(head: _Head) -> _Head:
        holders = [] if head.type in ("WORK", "PRODUCT") else fuller.holders(head.name)
        if head.type == "LOC" and not is_acronym(head.name):  # the city is not the person who is called like it
            holders = [one for one in holders if one.type == "PER" and votes[_key(head.name)]["PER"]]
        surnames = [one for one in holders if _words(one.name)[-1] == _words(head.name)[-1]]
        return holders[0] if len(holders) == 1 else surnames[0] if len(surnames) == 1 else head

    return {key: fullest(head) for key, head in own.items()}


def _spelled_out(documents: Iterable[dict[str, _Head]]) -> dict[str, _Head]:
    """The shapes that stand for one and the same fuller name wherever a document gives one."""
    fuller: dict[str, dict[str, _Head]] = {}
    for heads in documents:
        for key, head in heads.items():
            if _key(head.name) != key:
                fuller.setdefault(key, {})[_key(head.name)] = head
    return {key: head for key, own in fuller.items() if len(own) == 1 for head in own.values()}


def _uninflected(heads: dict[str, _Head], grammar: Grammar) -> dict[str, _Head]:
    """Forms that differ in their endings count for the shortest of them."""
    bases: dict[str, list[_Head]] = {}
    found = {}
    for key, head in sorted(heads.items(), key=lambda item: len(item[0])):
        words = _words(head.name)
        kin = bases.setdefault(f"{len(words)} {words[0][:3]}", [])
        base = next((one for one in kin if all(map(grammar.is_form, words, _words(one.name)))), None)
        if base is None or is_acronym(head.name):
            kin.append(base := head)
        found[key] = base
    return found


def _words(name: str) -> list[str]:
    return [word_key(word) or word for word in _PARTS.split(name.strip(NAME_SEPARATORS))]


class _Fuller:
    """The longer names that a short one may stand for."""

    def __init__(self, heads: Iterable[_Head], language: Language, grammar: Grammar) -> None:
        self._grammar, self._lexicon = grammar, lexicon(language.code)
        self._by_word: dict[str, list[_Head]] = {}
        self._by_initials: dict[str, list[_Head]] = {}
        for head in {_key(head.name): head for head in heads}.values():
            if len(words := _words(head.name)) > 1:
                for start in {word[:3] for word in words}:
                    self._by_word.setdefault(start, []).append(head)
                if head.type != "PER":
                    written = _PARTS.split(head.name)
                    capitals = "".join(word[:1] for word in written if word[:1].isupper())
                    for initials in {capitals, "".join(word[:1] for word in written).upper()}:
                        self._by_initials.setdefault(initials, []).append(head)

    def holders(self, name: str) -> list[_Head]:
        """Of `Angela Merkel` and `Angela Dorothea Merkel`, only the longer."""
        if is_acronym(name) and (spelled_out := self._by_initials.get(name.replace(".", ""))):
            return spelled_out
        words = _words(name)
        found = [head for head in self._by_word.get(words[0][:3], ()) if self._holds(head, words)]
        return [head for head in found if not any(self._holds(other, _words(head.name)) for other in found)]

    def _holds(self, head: _Head, words: Sequence[str]) -> bool:
        full, same = _words(head.name), self._grammar.is_form
        if len(words) >= len(full):
            return False
        if head.type == "ORG":  # Apple, of Apple Inc.
            rest = full[len(words) :]
            return list(words) == full[: len(words)] and all(self._lexicon.has("legal_forms", word) for word in rest)
        if head.type != "PER" or (len(words) > 1 and not same(words[-1], full[-1])):
            return False
        remaining = iter(full)
        return all(any(same(word, other) for other in remaining) for word in words)
