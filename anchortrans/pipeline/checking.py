"""`check`: whether a translation uses the names of a glossary."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from anchortrans.backends.builtin import places_in
from anchortrans.documents.checking.checker import Checker
from anchortrans.documents.checking.expected import Expected, Fault, KnownPlace
from anchortrans.documents.checking.mentions import Mentions
from anchortrans.documents.checking.texts import Pair, correspond, line_pairs, paired_sentences, short_pairs
from anchortrans.documents.readers import Block, read_segments
from anchortrans.documents.readers.formats import read_with_lines
from anchortrans.documents.sentences import sentences
from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.terms import kind_of, read_terms
from anchortrans.text import Language, language

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Problem:
    name: str
    expected: str
    line: int  # of the source text, or the segment, from 1
    problem: Fault
    found: str  # what stands in its place; empty for a missing name
    source: str
    translation: str
    translation_line: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class CheckReport:
    problems: list[Problem]
    checked: int  # mentions of the glossary's names in the source
    is_aligned: bool  # False where sentences had to be paired by their lengths and names


def check(
    file: StrPath,
    translation: StrPath | None = None,
    *,
    glossary: StrPath,
    to: str,
    source_language: str = "en",
    encoding: str | None = None,
    translation_encoding: str | None = None,
    glossary_encoding: str | None = None,
) -> CheckReport:
    """Check a text and its translation, or one TMX, XLIFF or PO file."""
    source, target = language(source_language), language(to)
    checker = Checker(
        _expected(glossary, source, target, glossary_encoding), _known_places(source, target), source, target
    )
    mentions, languages = checker.mentions, (source, target)
    if not mentions.names:
        raise InputError(f"{glossary} holds no usable translations. In results, only found and approved rows count.")
    if translation is None:
        return _report(short_pairs(_segments(file, encoding, mentions, languages), mentions, languages), checker, True)
    if str(file) == str(translation):
        raise InputError("The text and its translation are the same file. Name two, or one TMX or XLIFF file.")
    blocks, lines = read_with_lines(file, source.tag, encoding)
    translated, translated_lines = read_with_lines(translation, target.tag, translation_encoding)
    if lines and correspond(lines, translated_lines):
        pairs = line_pairs(lines, translated_lines, blocks, checker.is_split)
        return _report(short_pairs(pairs, mentions, languages), checker, True)
    if blocks and correspond(blocks, translated):
        return _report(short_pairs(map(Pair, blocks, translated), mentions, languages), checker, True)
    return _report(paired_sentences(blocks, translated, mentions, languages), checker, False)


def _expected(path: StrPath, source: Language, target: Language, encoding: str | None) -> Iterator[Expected]:
    """A user's own alternatives are all right. A result has one answer, and its variants are other spellings."""
    is_results = kind_of(path) == "results"
    for term in read_terms(path, source.tag, target.tag, encoding, flag="--glossary-encoding"):
        forms = list(term.translations)
        right = forms[:1] if is_results else forms
        yield Expected(term.entry.name, term.entry.type, right, forms[len(right) :])


def _known_places(source: Language, target: Language) -> list[KnownPlace]:
    translated = places_in(target.tag)
    return [
        KnownPlace(
            [name.text for name in names],
            [name.text for name in translated.get(id, ())],
            is_everyday=not id.startswith("subdivision:"),
        )
        for id, names in places_in(source.tag).items()
    ]


def _segments(
    path: StrPath, encoding: str | None, mentions: Mentions, languages: tuple[Language, Language]
) -> Iterator[Pair]:
    source, target = languages
    waiting = 0
    for number, original, translated in read_segments(path, source.tag, target.tag, encoding):
        if translated:
            yield Pair(Block(number, original), Block(number, translated))
        else:
            waiting += 1
            for sentence in sentences([Block(number, original)], source):
                mentions.read(sentence.text)  # it may name a person whom later segments call by a part
    if waiting:
        log.warning("Segments with no translation yet, and so not checked: %s.", f"{waiting:,}")


def _report(pairs: Iterable[Pair], checker: Checker, is_aligned: bool) -> CheckReport:
    problems, checked = [], 0
    for source, target, around in pairs:
        original, translated = source.text.replace("\n", " "), target.text.replace("\n", " ")
        mentions = checker.mentions.read(original)
        checked += len(mentions)
        problems += [
            Problem(
                term.name, term.translations[0], source.line_at(at), fault, found, original, translated, target.line
            )
            for at, term, fault, found in checker.findings(original, mentions, translated, around)
        ]
    return CheckReport(problems, checked, is_aligned)
