"""One decision of a reviewer: what it is about, what it does to a result, and its line in the log."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from anchortrans.errors import InputError, check_format
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Entry, Result, parse_type
from anchortrans.text import name_key, strip_qualifier
from anchortrans.text.keys import straightened

DECISION_FORMAT = 1
_TEXTS = (
    "name",
    "type",
    "hint",
    "context",
    "document",
    "from",
    "to",
    "translation",
    "proposed",
    "entity",
    "fullest_name",
)

Action = Literal["approve", "reject", "ignore", "clear"]  # to ignore a row is to say that it is no name


class Subject(NamedTuple):
    """The row on which a decision was made. It names no row number, which a new build might change."""

    entry: Entry
    source_language: str
    target_language: str

    @classmethod
    def of(cls, result: Result) -> "Subject":
        entry = Entry(result.name, result.type, result.hint, result.context, result.document)
        return cls(entry, result.source_language, result.target_language)

    @property
    def key(self) -> "Subject":
        """Equal for rows that a reader would take for the same."""
        name = straightened(self.entry.name)
        return self if name == self.entry.name else self._replace(entry=replace(self.entry, name=name))

    @property
    def namesakes(self) -> tuple[str, str, str]:
        """Equal for all the rows of one name."""
        return name_key(self.entry.name) or self.entry.name, self.source_language, self.target_language


@dataclass(frozen=True, slots=True)
class Decision:
    subject: Subject
    action: Action
    translation: str = ""  # the approved one
    proposed: str = ""  # the result's own answer at the time
    entity: str | None = None  # the id of the one that was meant; empty if none was known, and None if not recorded
    fullest_name: str = ""  # of that entity, in the documents

    @classmethod
    def on(cls, row: ResultRow, action: Action, translation: str = "") -> "Decision":
        proposed, entity = row.result.translation or "", _entity_meant(row, translation)
        return cls(Subject.of(row.result), action, translation, proposed, entity, row.fullest_name)

    def governs(self, result: Result) -> bool:
        """An override that the reviewer has not seen is the user's later word, and wins."""
        return result.method != "override" or result.translation in (self.proposed, self.translation)

    def has_answer(self, result: Result) -> bool:
        """Whether the result gives the text that was proposed or approved."""
        return (result.translation or "") in (self.proposed, self.translation or None)

    def agrees_with(self, other: "Decision") -> bool:
        return (self.action, self.translation) == (other.action, other.translation)

    def turned_down(self, result: Result) -> set[str]:
        """The answers, then and now, that the reviewer rejected or replaced."""
        return {self.proposed, result.translation or ""} - {self.translation, ""}

    def apply(self, result: Result) -> Result:
        settled = replace(result, method="review", notes=(), error=None, kept=self.translation == result.name)
        # The entity and its variants go with the answer. Another text may well name another entity.
        if self.translation not in (result.translation, *(variant.text for variant in result.variants)):
            settled = replace(settled, entity=None, variants=())
        if self.action == "approve":
            variants = tuple(variant for variant in settled.variants if variant.text != self.translation)
            return replace(settled, status="found", translation=self.translation, confidence=1.0, variants=variants)
        note = "Marked in review as no name." if self.action == "ignore" else "Rejected in review."
        return replace(settled, status="not_found", translation=None, confidence=0.0, notes=(note,))

    def to_dict(self) -> dict[str, Any]:
        entry, source_language, target_language = self.subject
        return {
            "name": entry.name,
            "type": entry.type,
            "hint": entry.hint,
            **{name: text for name, text in (("context", entry.context), ("document", entry.document)) if text},
            "from": source_language,
            "to": target_language,
            "action": self.action,
            "translation": self.translation,
            "proposed": self.proposed,
            **({} if self.entity is None else {"entity": self.entity}),
            **({"fullest_name": self.fullest_name} if self.fullest_name else {}),
            "format": DECISION_FORMAT,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Decision":
        if data.get("action") not in get_args(Action):
            raise InputError("this is not a review decision. Give the .decisions.jsonl file that `review` wrote.")
        check_format(data.get("format"), DECISION_FORMAT, "The decision")
        fields = [data.get(key) or "" for key in _TEXTS]
        if not all(isinstance(text, str) for text in fields):
            raise InputError("a field of this decision is not text. Correct or remove the line.")
        name, kind, hint, context, document, source, target, translation, proposed, entity, fullest_name = fields
        if data["action"] == "approve" and not translation.strip():
            raise InputError("this decision approves no translation. Correct or remove the line.")
        subject = Subject(Entry(name, parse_type(kind), hint, context, document), source, target)
        return cls(subject, data["action"], translation, proposed, entity if "entity" in data else None, fullest_name)


def _entity_meant(row: ResultRow, translation: str) -> str:
    """To approve the name of another sense is to say that the row means that one."""
    result = row.result
    if translation in ("", result.translation, *(form.text for form in result.variants)):
        return row.entity_id
    named = {anchor.target for one in result.candidates if one.text == translation for anchor in one.evidence}
    senses = (sense for sense in result.senses if sense.id in named or strip_qualifier(sense.title) == translation)
    return next((sense.id for sense in senses), row.entity_id)
