"""The three things that the server does. A model reads these docstrings."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, Self

from anchortrans import limits
from anchortrans.documents.readers.formats import text_with_lines
from anchortrans.errors import InputError
from anchortrans.glossary.marks import Terms
from anchortrans.glossary.markup import prompt_for
from anchortrans.glossary.overrides import Overrides
from anchortrans.pipeline.annotation import Annotator
from anchortrans.pipeline.checking import TranslationChecker
from anchortrans.pipeline.expecting import expected_of
from anchortrans.pipeline.translator import Translator
from anchortrans.records import Entry, parse_type
from anchortrans.serve.glossary import ServedGlossary
from anchortrans.serve.replies import Annotation, Answers, Departure, Departures, answer_of, marked_of
from anchortrans.text import language
from anchortrans.text.companions import fault_of


@dataclass(frozen=True)
class Name:
    """A name with what is known of it. `context` is its sentence, and `proposal` a translation to be tested."""

    name: str
    type: str = ""
    hint: str = ""
    context: str = ""
    proposal: str = ""


class _Pair(NamedTuple):
    annotator: Annotator
    overrides: Overrides
    checker: TranslationChecker


class Tools:
    """`translator` makes one from and to these languages. Each is made on first use, and stays open."""

    def __init__(self, translator: Callable[[str, str], Translator], glossary: ServedGlossary | None = None) -> None:
        self._translator, self._glossary = translator, glossary
        self._pairs: dict[tuple[str, str], _Pair] = {}
        self._lock, self._resources = threading.Lock(), ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def lookup(self, names: list[str | Name], to: str, source_language: str = "en") -> Answers:
        """Translate names of people, places, organisations and works into the form that people write, with evidence.

        Languages are BCP 47 tags: ja, pt, zh-TW. A type is PER, LOC, ORG, WORK, PRODUCT or EVENT.
        Trust the status `found`. `ambiguous` is attested but in doubt, and `guessed` is in no source.
        Give your own translation as a name's `proposal` to learn whether the sources confirm it.
        """
        if not 0 < len(names) <= limits.MAX_SERVED_NAMES:
            raise InputError(f"There are {len(names):,} names. Give from 1 to {limits.MAX_SERVED_NAMES}.")
        entries = [_entry(Name(one) if isinstance(one, str) else one, place) for place, one in enumerate(names, 1)]
        pair = self._pair(source_language, to)
        results = zip(entries, pair.annotator.translator.lookup_many(entries), strict=True)
        return Answers([answer_of(pair.overrides.result_for(entry, result) or result) for entry, result in results])

    def annotate(self, text: str, to: str, source_language: str = "en", types: str = "") -> Annotation:
        """Find the names in a passage and translate them. Call this before you translate the passage.

        Offsets count characters. `types`, such as "PER,LOC", limits the kinds of name. Trust the status `found`.
        """
        annotator = self._pair(source_language, to).annotator
        marks = annotator.marks(_within_limit(text, "text"), types)
        return Annotation(list(map(marked_of, marks)), prompt_for(marks, annotator.translator.target_language))

    def check(self, text: str, translation: str, to: str, source_language: str = "en") -> Departures:
        """Report where a translation lacks a sure name of the text, leaves it untranslated or spells it otherwise."""
        texts = text_with_lines(_within_limit(text, "text")), text_with_lines(_within_limit(translation, "translation"))
        report = self._pair(source_language, to).checker.of_texts(*texts)
        problems = [Departure(one.name, one.expected, one.problem, one.found, one.line) for one in report.problems]
        return Departures(problems, report.checked)

    def _pair(self, source_language: str, to: str) -> _Pair:
        source, target = language(source_language), language(to)
        with self._lock:
            if (tags := (source.tag, target.tag)) not in self._pairs:
                if len(self._pairs) >= limits.MAX_SERVED_PAIRS:
                    raise InputError(f"This server has {len(self._pairs)} pairs of languages open. Start another.")
                terms = self._glossary.terms(*tags) if self._glossary else []
                translator = self._resources.enter_context(self._translator(*tags))
                annotator = self._resources.enter_context(Annotator(translator, Terms(terms, source.tag)))
                expected = list(expected_of(terms, self._glossary is not None and self._glossary.is_results))
                checker = TranslationChecker(expected, (source, target), annotator.translator)
                self._pairs[tags] = _Pair(annotator, Overrides(terms, *tags), checker)
            return self._pairs[tags]


def _entry(name: Name, place: int) -> Entry:
    entry = Entry(name.name, parse_type(name.type), name.hint, name.context, proposal=name.proposal)
    if fault := fault_of(entry):
        raise InputError(f"Name {place}: {fault}")
    return entry


def _within_limit(text: str, field: str) -> str:
    if len(text) > limits.MAX_SERVED_CHARS:
        raise InputError(
            f"The {field} has {len(text):,} characters, and the limit is {limits.MAX_SERVED_CHARS:,}. Send it in parts."
        )
    return text
