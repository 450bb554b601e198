"""`annotate`: finding and translating the names of one passage at a time."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Self

from anchortrans.documents.mentions import spans_in
from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.documents.sentences import sentence_spans
from anchortrans.files import StrPath
from anchortrans.glossary.marks import Mark, Terms
from anchortrans.glossary.markup import prompt_for
from anchortrans.glossary.terms import weighted_forms
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.pipeline.finding import Types, finder_of, is_wanted, parse_types
from anchortrans.pipeline.translator import Translator
from anchortrans.records import Entry, Result
from anchortrans.text import clean, language


class Annotator:
    """Marks the names of passages. Each passage stands alone, so its marks do not depend on what was asked before.

    Args:
        translator: one for which no source is named works offline here.
        glossary: the user's own terms, which come first.
        recogniser: as for `extract`. The light one keeps up with a decoder.
    """

    def __init__(
        self,
        translator: Translator,
        glossary: StrPath | Terms | None = None,
        *,
        recogniser: str | Recogniser = "light",
        glossary_encoding: str | None = None,
    ) -> None:
        languages = translator.source_language, translator.target_language
        if glossary is not None and not isinstance(glossary, Terms):
            glossary = Terms.read(glossary, *languages, glossary_encoding)
        self._terms = glossary
        self._resources = ExitStack()
        self.translator = self._resources.enter_context(translator.for_documents())
        self._finder = finder_of(language(languages[0]), [self.translator.backends], recogniser)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()

    def marks(self, passage: str, types: Types = ()) -> list[Mark]:
        """From left to right. They do not overlap. `types` limits those that are found, but not the glossary's."""
        terms = self._terms.marks(passage) if self._terms else []
        covering = {at: term for term in terms for at in range(term.start, term.end)}
        places = [
            (start, end, entry)
            for start, end, entry in self._entries(passage, types)
            if _may_stand(start, end, entry, [covering[at] for at in range(start, end) if at in covering])
        ]
        entries = list(dict.fromkeys(entry for _, _, entry in places))
        results = dict(zip(entries, self.translator.lookup_many(entries), strict=True))
        found = [
            _mark(passage, start, end, results[entry])
            for start, end, entry in places
            if results[entry].status == "found" or covering.keys().isdisjoint(range(start, end))
        ]
        taken = {at for one in found for at in range(one.start, one.end)}
        return sorted([*found, *(term for term in terms if term.start not in taken)], key=lambda one: one.start)

    def prompt(self, passage: str, types: Types = ()) -> str:
        """The block to put before the passage in a model's prompt. It is empty where there is no name to give."""
        return prompt_for(self.marks(passage, types), self.translator.target_language)

    def _entries(self, passage: str, types: Types) -> Iterator[tuple[int, int, Entry]]:
        wanted, places = parse_types(types), sentence_spans(passage, self._finder.language, self._finder.is_name_across)
        sentences = [passage[start:end] for start, end in places]
        for (offset, _), sentence, spans in zip(places, sentences, spans_in(sentences, self._finder), strict=True):
            for start, end, type in spans:
                name = clean(sentence[start:end])
                is_rejected = self._terms is not None and self._terms.rejects(name)
                if 0 < len(name) <= MAX_NAME_CHARS and is_wanted(name, type, wanted) and not is_rejected:
                    yield offset + start, offset + end, Entry(name, type, context=sentence, document="passage")


def _may_stand(start: int, end: int, entry: Entry, terms: list[Mark]) -> bool:
    """A term yields only to a longer name of something else: York to New York, but not Merkel to Angela Merkel."""
    return all(
        start <= term.start and term.end <= end and term.end - term.start < end - start and entry.type != "PER"
        for term in terms
    )


def _mark(passage: str, start: int, end: int, result: Result) -> Mark:
    forms = weighted_forms(result) if result.status == "found" else {}
    type = result.type or (result.entity.type if result.entity else None)
    return Mark(passage[start:end], start, end, result.translation, result.status, type, forms, result)
