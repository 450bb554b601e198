"""The names of a passage with their translations, and finding those of a glossary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from anchortrans.documents.checking.matcher import Matcher, key_of
from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.terms import Term, read_terms
from anchortrans.records import EntityType, Result, Status
from anchortrans.text import language


@dataclass(slots=True)  # a frozen one takes four times as long to make
class Mark:
    name: str  # as it stands in the passage
    start: int
    end: int
    translation: str | None
    status: Status
    type: EntityType | None = None
    forms: Mapping[str, float] = field(default_factory=dict, repr=False)  # of a found name, with their weights
    result: Result | None = field(default=None, repr=False)  # None for a term of the glossary

    @property
    def confidence(self) -> float:
        return self.result.confidence if self.result else float(self.status == "found")

    def to_dict(self) -> dict[str, Any]:
        names = ("name", "start", "end", "translation", "status", "type", "confidence")
        error = {"error": self.result.error} if self.result and self.result.error else {}
        return {name: getattr(self, name) for name in names} | error


class Terms:
    """A glossary, ready to be sought in passages."""

    def __init__(self, terms: Iterable[Term], source_language: str | None) -> None:
        forms: dict[str, dict[str, float]] = {}
        types: dict[str, EntityType | None] = {}
        rejected = set()
        for term in terms:
            if (key := key_of(term.entry.name)) and term.translations:
                known = forms.setdefault(key, {})
                known |= {text: max(weight, known.get(text, 0)) for text, weight in term.translations.items()}
                types.setdefault(key, term.entry.type)
            else:
                rejected.add(key)
        self._rejected = rejected - forms.keys()
        self._terms = {key: (max(own, key=own.__getitem__), types[key], own) for key, own in forms.items()}
        self._matcher = Matcher(forms, language(source_language) if source_language else None)

    @classmethod
    def read(cls, path: StrPath, source: str | None, target: str | None, encoding: str | None = None) -> "Terms":
        terms = cls(read_terms(path, source, target, encoding, flag="--glossary-encoding"), source)
        if not terms._terms:
            raise InputError(f"{path} holds no usable translations. In results, only found and approved rows count.")
        return terms

    def marks(self, passage: str) -> list[Mark]:
        marks = []
        for start, end, key in self._matcher.find(passage):
            best, type, forms = self._terms[key]
            marks.append(Mark(passage[start:end], start, end, best, "found", type, forms))
        return marks

    def rejects(self, name: str) -> bool:
        """Whether a reviewer has turned its translation down."""
        return key_of(name) in self._rejected
