"""The values that pass between the steps: a query, pages, anchors, candidates and the result."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from anchortrans.errors import InputError, check_format

RESULT_FORMAT = 1

EntityType = Literal["PER", "LOC", "ORG"]
Status = Literal["found", "ambiguous", "guessed", "not_found", "failed"]
Method = Literal["evidence", "name_model", "sitelink", "override", "review"]
Kind = Literal[
    "anchor",  # the text of a link to the target
    "title",  # the target's own title, without a qualifier
    "redirect",  # the title of a redirect to the target, without a qualifier
    "url",  # the words in the target's URL
    "gloss",  # written beside the name in markup that shows its extent: ruby, a template, bold, a link
    "aside",  # the running text before the name in brackets; the translation is some ending of it
    "crosslink",  # the text of a link to the name's page in another language
    "sitelink",  # a Wikipedia language link
    "label",  # a Wikidata label
]

_TYPE_WORDS: dict[EntityType, tuple[str, ...]] = {
    "PER": ("per", "person", "people", "human"),
    "LOC": ("loc", "location", "place", "gpe", "country", "city"),
    "ORG": ("org", "organisation", "organization", "company", "institution"),
}
_TYPES = {word: entity_type for entity_type, words in _TYPE_WORDS.items() for word in words}


def parse_type(text: str | None) -> EntityType | None:
    """Read a type as people write it (`PER`, `person`, ` Place `, `org.`). Blank means unknown."""
    word = unicodedata.normalize("NFKC", text or "").strip().removesuffix(".").casefold()
    if word and word not in _TYPES:
        raise InputError(f"Unknown type {text!r}. Use PER, LOC or ORG, or leave it empty.")
    return _TYPES.get(word)


@dataclass(frozen=True, slots=True)
class Entry:
    """A name to translate, as the user gave it."""

    name: str
    type: EntityType | None = None
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Query:
    """What a backend is asked about. Languages are normalised BCP 47 tags."""

    name: str
    source_language: str
    target_language: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    """A search result. All fields are plain text."""

    url: str
    title: str = ""
    snippet: str = ""


@dataclass(frozen=True, slots=True)
class Anchor:
    """One text that people use for one target, with how many use it."""

    text: str
    target: str  # the URL that the text names; empty for a gloss of plain text
    count: int = 1  # links
    pages: int = 1  # distinct linking pages
    sites: int = 1  # distinct linking sites
    source: str = ""  # one linking page, where known
    kind: Kind = "anchor"

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "text": self.text,
            "count": self.count,
            "pages": self.pages,
            "sites": self.sites,
            "target": self.target,
            "source": self.source,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Anchor":
        count, pages, sites = (int(data.get(name, 1)) for name in ("count", "pages", "sites"))
        target, source = _text(data.get("target") or ""), _text(data.get("source") or "")
        return cls(_text(data["text"]), target, count, pages, sites, source, data.get("kind", "anchor"))


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible translation. Features that are zero are left out."""

    text: str
    score: float
    confidence: float = 0.0
    features: Mapping[str, float] = field(default_factory=dict)
    shares: Mapping[str, float] = field(default_factory=dict)  # weight times feature; they add up to the score
    evidence: tuple[Anchor, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "score": self.score,
            "confidence": self.confidence,
            "features": dict(self.features),
            "shares": dict(self.shares),
            "evidence": [anchor.to_dict() for anchor in self.evidence],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Candidate":
        return cls(
            _text(data["text"]),
            float(data.get("score", 0.0)),
            float(data.get("confidence", 0.0)),
            dict(data.get("features", {})),
            dict(data.get("shares", {})),
            tuple(map(Anchor.from_dict, data.get("evidence", ()))),
        )


@dataclass(frozen=True, slots=True)
class Variant:
    """Another attested form of the translation."""

    text: str
    count: int


@dataclass(frozen=True, slots=True)
class Result:
    """The answer for one name. `docs/results.md` describes each field."""

    name: str
    source_language: str
    target_language: str
    status: Status
    translation: str | None = None
    confidence: float = 0.0
    candidates: tuple[Candidate, ...] = ()
    variants: tuple[Variant, ...] = ()
    type: EntityType | None = None
    hint: str = ""
    method: Method | None = None
    recogniser: str | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "from": self.source_language,
            "to": self.target_language,
            "status": self.status,
            "translation": self.translation,
            "confidence": self.confidence,
            "type": self.type,
            "hint": self.hint,
            "method": self.method,
            "recogniser": self.recogniser,
            "notes": list(self.notes),
            "error": self.error,
            "variants": [{"text": variant.text, "count": variant.count} for variant in self.variants],
            "candidates": [candidate.to_dict() for candidate in self.candidates],
            "format": RESULT_FORMAT,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Result":
        """The inverse of `to_dict`. Only `name`, `from`, `to` and `status` are required."""
        try:
            check_format(data.get("format", 1), RESULT_FORMAT, "The result")
            if data["status"] not in get_args(Status):
                raise ValueError(f"unknown status {data['status']!r}")
            return cls(
                name=_text(data["name"]),
                source_language=_text(data["from"]),
                target_language=_text(data["to"]),
                status=data["status"],
                translation=_text(data.get("translation") or "") or None,
                confidence=float(data.get("confidence") or 0.0),
                candidates=tuple(map(Candidate.from_dict, data.get("candidates", ()))),
                variants=tuple(Variant(_text(form["text"]), int(form["count"])) for form in data.get("variants", ())),
                type=parse_type(data.get("type")),
                hint=_text(data.get("hint") or ""),
                method=data.get("method"),
                recogniser=data.get("recogniser"),
                notes=tuple(map(_text, data.get("notes", ()))),
                error=data.get("error"),
            )
        except KeyError as error:
            raise InputError(f"Not an anchortrans result: the field {error} is missing.") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise InputError(f"Not an anchortrans result: {error}.") from error


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected text, not {value!r}")
    return value
