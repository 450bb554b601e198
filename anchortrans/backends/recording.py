"""Recording what the sources answer, and answering from the recording."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from anchortrans.backends.joined import Backends
from anchortrans.backends.recording_file import RECORDING_FORMAT, Outcome, Question, Recording, key_of
from anchortrans.backends.recording_older import OlderAnswers
from anchortrans.errors import InputError, QuotaError, SourceError
from anchortrans.records import Anchor, Entity, Page, Passage, Query, Relation, Spot, Usage

_ByName = Callable[[Backends, Sequence[str], str, str], list[list[Entity]]]


class _Questions:
    """Turns each call of the protocols into a question that can be written down."""

    def _answer(self, question: Question, ask: Callable[[Backends], list[Any]]) -> list[Any]:
        raise NotImplementedError

    def search(self, query: Query) -> list[Page]:
        return self._answer(_about(query, "search"), lambda backends: backends.search(query))

    def glosses(self, query: Query) -> list[Anchor]:
        return self._answer(_about(query, "glosses"), lambda backends: backends.glosses(query))

    def sitelinks(self, query: Query) -> list[Anchor]:
        return self._answer(_about(query, "sitelinks"), lambda backends: backends.sitelinks(query))

    def near(self, spellings: Sequence[str], language: str) -> list[Anchor]:
        question = {"ask": "near", "to": language, "spellings": list(spellings)}
        return self._answer(question, lambda backends: backends.near(spellings, language))

    def anchors(self, pages: Sequence[Page], language: str) -> list[Anchor]:
        question = {"ask": "anchors", "to": language, "pages": [page.url for page in pages]}
        return self._answer(question, lambda backends: backends.anchors(pages, language))

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return self._by_name(Backends.bridges, names, source_language, target_language)

    def owners(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return self._by_name(Backends.owners, names, source_language, target_language)

    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return self._by_name(Backends.neighbours, names, source_language, target_language)

    def _by_name(self, method: _ByName, names: Sequence[str], source: str, target: str) -> list[list[Entity]]:
        """One question a name, so that a replay may batch them differently. The source still gets one call."""

        @cache
        def answers(backends: Backends) -> Outcome:
            try:
                return method(backends, names, source, target)
            except SourceError as error:
                return error

        def ask(place: int, backends: Backends) -> list[Entity]:
            return list(_unwrapped(answers(backends))[place])

        questions = (_about(Query(name, source, target), method.__name__) for name in names)
        return [self._answer(question, partial(ask, place)) for place, question in enumerate(questions)]

    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        question = _about(Query(word, source_language, target_language), "namesakes")
        return self._answer(question, lambda backends: backends.namesakes(word, source_language, target_language))

    def spotted(self, words: Sequence[str], language: str) -> list[Spot]:
        """Known by a digest, so that a recording holds no sentence of a document."""
        digest = hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()[:24]
        question = {"ask": "spotted", "name": digest, "to": language}
        return self._answer(question, lambda backends: backends.spotted(words, language))

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        question = _about(Query(phrase, source_language, target_language), "aligned_titles")
        return self._answer(question, lambda one: one.aligned_titles(phrase, source_language, target_language))

    def relatedness(self, pages: Sequence[str], others: Sequence[str]) -> list[tuple[Relation, ...]]:
        question = {"ask": "relatedness", "to": "", "pages": list(pages), "others": list(others)}
        return self._answer(question, lambda backends: backends.relatedness(pages, others))

    def exact(self, texts: Sequence[str], language: str) -> list[Anchor]:
        question = {"ask": "exact", "to": language, "spellings": list(texts)}
        return self._answer(question, lambda backends: backends.exact(texts, language))

    def usages(self, phrases: Sequence[str], query: Query) -> list[Usage]:
        question = _about(query, "usages") | {"spellings": list(phrases)}
        return self._answer(question, lambda backends: backends.usages(phrases, query))

    def segments(self, query: Query) -> list[Passage]:
        return self._answer(_about(query, "segments"), lambda backends: backends.segments(query))

    def segment_counts(self, phrases: Sequence[str], query: Query) -> list[int]:
        question = _about(query, "segment_counts") | {"spellings": list(phrases)}
        return self._answer(question, lambda backends: backends.segment_counts(phrases, query))

    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        return self._answer({"ask": "gloss_pairs", "to": language}, lambda backends: backends.gloss_pairs(language))


class Replay(_Questions):
    name = "replay"

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"There is no recording at {path}. Make one with --record.")
        self._path, self._recording = path, Recording.load(path)
        self._older = OlderAnswers(self._recording) if self._recording.since < RECORDING_FORMAT else None
        self.signature = f"replay:{hashlib.sha256(path.read_bytes()).hexdigest()[:12]}"

    def _answer(self, question: Question, ask: Callable[[Backends], list[Any]]) -> list[Any]:
        outcome = self._recording.outcomes.get(key_of(question))
        if outcome is None and self._older:
            outcome = self._older.answer(question)
        # Names are asked ahead in batches, and a name that was never recorded still fails, at its search.
        if outcome is None and question["ask"] in ("bridges", "owners", "neighbours", "relatedness", "spotted"):
            outcome = []
        if outcome is None:
            raise SourceError(f"{self._path.name} does not hold {_described(question)}. Add it with --record.")
        return _unwrapped(outcome)


class Recorder(_Questions):
    """Adds to the recording when it is closed. A question asked twice gets its first answer, as it will in a replay."""

    def __init__(self, backends: Backends, path: Path) -> None:
        if backends.unstorable:
            raise InputError(f"The terms of {backends.unstorable[0]} forbid storing its replies. Leave out --record.")
        self._backends, self._path = backends, path
        self._outcomes: dict[str, Outcome] = {}
        self._lock = threading.Lock()
        self.signature, self.concurrency = backends.signature, backends.concurrency
        self.paid_calls = backends.paid_calls_per_name
        self.close()  # so that a path that cannot be written fails before any request

    def _answer(self, question: Question, ask: Callable[[Backends], list[Any]]) -> list[Any]:
        key = key_of(question)
        if not isinstance(outcome := self._outcomes.get(key), list):
            try:
                outcome = ask(self._backends)
            except SourceError as error:
                outcome = error
            with self._lock:
                if not isinstance(self._outcomes.get(key), list):
                    self._outcomes[key] = outcome
                outcome = self._outcomes[key]
        return _unwrapped(outcome)

    def close(self) -> None:
        recording = Recording.load(self._path) if self._path.is_file() and self._path.stat().st_size else Recording()
        outcomes = recording.outcomes
        with self._lock:
            for key, outcome in self._outcomes.items():
                if isinstance(outcome, list) or not isinstance(outcomes.get(key), list):  # a failure erases no answer
                    outcomes[key] = outcome
        recording.save(self._path)


def _about(query: Query, method: str) -> Question:
    question = {"ask": method, "name": query.name, "from": query.source_language, "to": query.target_language}
    return question | ({"hint": query.hint} if query.hint else {})


def _described(question: Question) -> str:
    subjects = question.get("spellings") or question.get("pages") or [question.get("name", question["to"])]
    more = f" and {len(subjects) - 1} more" if len(subjects) > 1 else ""
    hint = f" with the hint {question['hint']!r}" if "hint" in question else ""
    languages = f"{question['from']} to {question['to']}" if "from" in question else question["to"]
    return f"the query '{question['ask']}' for {subjects[0]!r}{more}{hint} ({languages})"


def _unwrapped(outcome: Outcome) -> list[Any]:
    if isinstance(outcome, SourceError):
        raise (QuotaError if isinstance(outcome, QuotaError) else SourceError)(str(outcome))
    return list(outcome)
