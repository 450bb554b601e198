"""`check`: whether a translation uses the names of a glossary, or those that the sources have."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from anchortrans.backends import Source
from anchortrans.documents.checking.checker import Checker
from anchortrans.documents.checking.expected import Expected, Fault
from anchortrans.documents.checking.matcher import key_of
from anchortrans.documents.checking.mentions import Mentions
from anchortrans.documents.checking.texts import Pair, correspond, line_pairs, paired_sentences, short_pairs
from anchortrans.documents.checking.translation import tokens_of
from anchortrans.documents.readers import Block, read_segments
from anchortrans.documents.readers.chapters import blocks_of, chapter_called, chapters_of
from anchortrans.documents.readers.formats import Text, read_with_lines
from anchortrans.documents.readers.segments import Segment
from anchortrans.documents.sentences import sentences
from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.pipeline.expecting import from_glossary, from_sources, known_places
from anchortrans.pipeline.finding import finder_of
from anchortrans.pipeline.translator import Translator
from anchortrans.progress import watched
from anchortrans.tables import input_name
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
    checked: int  # mentions of the expected names in the source
    is_aligned: bool  # False where sentences had to be paired by their lengths and names


class TranslationChecker:
    """Checks against a glossary's terms and, with a translator, against the other names that its sources find."""

    def __init__(
        self, terms: Sequence[Expected], languages: tuple[Language, Language], translator: Translator | None = None
    ) -> None:
        self._terms, self._languages, self._translator = terms, languages, translator
        self._finder = finder_of(languages[0], [translator.backends], "light") if translator else None

    def of_segments(self, segments: Sequence[Segment]) -> CheckReport:
        checker = self._checker([Block(one.number, one.source) for one in segments])
        pairs = _translated(segments, checker.mentions, self._languages[0])
        last = segments[-1].number if segments else 0
        return _report(short_pairs(pairs, checker.mentions, self._languages), checker, True, last)

    def of_texts(self, source: Text, translation: Text) -> CheckReport:
        (blocks, lines), (translated, translated_lines) = source, translation
        checker, languages = self._checker(blocks), self._languages
        report = partial(_report, checker=checker, last_line=blocks[-1].line if blocks else 0)
        if lines and correspond(lines, translated_lines):
            pairs = line_pairs(lines, translated_lines, blocks, checker.is_split)
            return report(short_pairs(pairs, checker.mentions, languages), is_aligned=True)
        if blocks and correspond(blocks, translated):
            return report(short_pairs(map(Pair, blocks, translated), checker.mentions, languages), is_aligned=True)
        return report(paired_sentences(blocks, translated, checker.mentions, languages), is_aligned=False)

    def _checker(self, blocks: Sequence[Block]) -> Checker:
        found = from_sources(blocks, self._translator, self._finder) if self._translator and self._finder else []
        listed = {key_of(term.name) for term in self._terms}
        expected = [*self._terms, *(one for one in found if key_of(one.name) not in listed)]
        return Checker(expected, known_places(*(one.tag for one in self._languages)), *self._languages)


def check(
    file: StrPath,
    translation: StrPath | None = None,
    *,
    to: str,
    glossary: StrPath | None = None,
    translator: Translator | None = None,
    source_language: str = "en",
    chapter: str | None = None,
    encoding: str | None = None,
    translation_encoding: str | None = None,
    glossary_encoding: str | None = None,
) -> CheckReport:
    """Check a text and its translation, or one TMX, XLIFF or PO file.

    A `translator` checks the names that the glossary lacks. With neither, the offline sources are asked.
    `chapter` is the title of the one chapter of an EPUB that is translated.
    """
    source, target = language(source_language), language(to)
    if translator and (translator.source_language, translator.target_language) != (source.tag, target.tag):
        raise InputError(f"The translator is not from {source.tag} to {target.tag}. Give both the same languages.")
    terms = list(from_glossary(glossary, source.tag, target.tag, glossary_encoding)) if glossary else []
    if glossary and not any(tokens_of(text) for term in terms if key_of(term.name) for text in term.translations):
        raise InputError(f"{glossary} holds no usable translations. In results, only found and approved rows count.")
    if translation is not None and str(file) == str(translation):
        raise InputError("The text and its translation are the same file. Name two, or one TMX or XLIFF file.")
    if chapter and translation is None:
        raise InputError("--chapter takes an EPUB and that chapter's translation. Name both files.")
    with ExitStack() as stack:
        if translator or not glossary:
            private = (
                translator.for_documents()
                if translator
                else Translator(to, Source(offline=True), source_language=source.tag)
            )
            translator = stack.enter_context(private)
        checker = TranslationChecker(terms, (source, target), translator)
        if translation is None:
            return checker.of_segments(list(read_segments(file, source.tag, target.tag, encoding)))
        texts = (
            read_with_lines(file, source.tag, encoding),
            read_with_lines(translation, target.tag, translation_encoding),
        )
        return checker.of_texts(*(_one_chapter(chapter, *texts, input_name(file)) if chapter else texts))


def _one_chapter(wanted: str, source: Text, translation: Text, name: str) -> tuple[Text, Text]:
    """A translation that is a book too has its chapters in the same order."""
    ours, theirs = chapters_of(source[0]), chapters_of(translation[0])
    title = chapter_called(wanted, source[0], name)
    if len({block.chapter for block in translation[0]}) > 1:
        if len(theirs) != len(ours):
            raise InputError(
                f"The books have {len(ours)} and {len(theirs)} chapters. Give the translated one as a file alone."
            )
        translation = blocks_of(theirs[ours.index(title)], translation[0]), []
    return (blocks_of(title, source[0]), []), translation


def _translated(segments: Iterable[Segment], mentions: Mentions, source: Language) -> Iterator[Pair]:
    waiting = 0
    for number, original, translated in segments:
        if translated:
            yield Pair(Block(number, original), Block(number, translated))
        else:
            waiting += 1
            for sentence in sentences([Block(number, original)], source):
                mentions.read(sentence.text)  # it may name a person whom later segments call by a part
    if waiting:
        log.warning("Segments with no translation yet, and so not checked: %s.", f"{waiting:,}")


def _report(pairs: Iterable[Pair], checker: Checker, is_aligned: bool, last_line: int) -> CheckReport:
    problems, checked = [], 0
    for source, target, around in watched("Checking", pairs, last_line, lambda pair: pair.source.line):
        original, translated = source.text.replace("\n", " "), target.text.replace("\n", " ")
        read = checker.mentions.read(original)
        mentions = [one for one in read if one.term.lines is None or source.line_at(one.start) in one.term.lines]
        checked += len(mentions)
        problems += [
            Problem(
                term.name, term.translations[0], source.line_at(at), fault, found, original, translated, target.line
            )
            for at, term, fault, found in checker.findings(original, mentions, translated, around)
        ]
    return CheckReport(problems, checked, is_aligned)
