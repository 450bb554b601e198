"""The values that pass between the steps: a query, pages, anchors, candidates and the result."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from anchortrans.errors import InputError, check_format

RESULT_FORMAT = 1

EntityType = Literal["PER", "LOC", "ORG", "PRODUCT", "WORK", "EVENT"]
FormChoice = Literal["usage", "title"]
Status = Literal["found", "ambiguous", "guessed", "not_found", "failed"]
Finding = Literal[
    "confirmed",  # the sources have it for this name
    "other_entity",  # they know it as the name of something else
    "attested",  # it is written somewhere, but nothing ties it to this name
    "unseen",
]
Method = Literal[
    "evidence", "name_model", "romanisation", "sitelink", "bridge", "memory", "agreement", "override", "review"
]
Kind = Literal[
    "anchor",  # the text of a link to the target
    "title",  # the target's own title, without a qualifier
    "redirect",  # the title of a redirect to the target, without a qualifier
    "url",  # the words in the target's URL
    "gloss",  # written beside the name in markup that shows its extent: ruby, a template, bold, a link
    "aside",  # the running text before the name in brackets; the translation is some ending of it
    "crosslink",  # the text of a link to the name's page in another language
    "sitelink",  # a Wikipedia language link
    "label",  # a Wikidata label, or a name in the built-in places
    "alias",  # another name in Wikidata or in an alias table
    "part",  # the matching word in the titles of people who share it
    "text",  # found in running text
    "segment",  # found in the translations of the segments that hold the name
    "analogy",  # a title that a guess was built from; it attests nothing
]

# Evidence that ties a text to the name. A title or an anchor shows only that the text exists.
TYING_KINDS = ("sitelink", "label", "alias", "gloss", "crosslink", "part")

_TYPE_WORDS: dict[EntityType, tuple[str, ...]] = {
    "PER": ("per", "person", "people", "human"),
    "LOC": ("loc", "location", "place", "gpe", "country", "city"),
    "ORG": ("org", "organisation", "organization", "company", "institution"),
    "PRODUCT": ("product", "software", "brand"),
    "WORK": ("work", "work_of_art", "work of art"),
    "EVENT": ("event",),
}
TYPE_WORDS = {word: entity_type for entity_type, words in _TYPE_WORDS.items() for word in words}


def parse_type(text: str | None) -> EntityType | None:
    """Read a type as people write it (`PER`, `person`, ` Place `, `org.`). Blank means unknown."""
    word = unicodedata.normalize("NFKC", text or "").strip().removesuffix(".").casefold()
    if word and word not in TYPE_WORDS:
        raise InputError(f"Unknown type {text!r}. Use PER, LOC, ORG, PRODUCT, WORK or EVENT, or leave it empty.")
    return TYPE_WORDS.get(word)


@dataclass(frozen=True, slots=True)
class Entry:
    """A name to translate, as the user gave it."""

    name: str
    type: EntityType | None = None
    hint: str = ""
    context: str = ""  # the sentence
    document: str = ""  # entries with one value come from one text
    companions: tuple[str, ...] = ()  # other names of that text; `text.companions` chooses them
    proposal: str = ""  # a translation from elsewhere, to be tested against the sources
    fiction: bool = False  # the text is a story, so a person in it is nobody's namesake
    reading: str = ""  # in kana, as ruby gives it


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
    language: str = field(default="", repr=False)  # of the linking pages, where they or their table state it
    quote: str = field(default="", repr=False)  # a sentence that holds the text
    original: str = field(default="", repr=False)  # the segment that `quote` translates

    def to_dict(self) -> dict[str, Any]:
        optional = {"language": self.language, "quote": self.quote, "original": self.original}
        return {
            "kind": self.kind,
            "text": self.text,
            "count": self.count,
            "pages": self.pages,
            "sites": self.sites,
            "target": self.target,
            "source": self.source,
            **{name: value for name, value in optional.items() if value},
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Anchor":
        count, pages, sites = (int(data.get(name, 1)) for name in ("count", "pages", "sites"))
        target, source = _text(data.get("target") or ""), _text(data.get("source") or "")
        optional = (_text(data.get(name, "")) for name in ("language", "quote", "original"))
        return cls(_text(data["text"]), target, count, pages, sites, source, data.get("kind", "anchor"), *optional)


@dataclass(frozen=True, slots=True)
class Name:
    """One name of an entity, as its source writes it. A title keeps its qualifier."""

    text: str
    language: str
    kind: Kind = "title"
    count: int = 0  # of uses, where the source counts them
    source: str = ""  # a file's name, a URL or a credit
    page: str = field(default="", repr=False)  # one on which the link stands; `source` is then where it leads
    is_own: bool = field(default=False, repr=False)  # it is from the user's own name table


@dataclass(frozen=True, slots=True)
class Entity:
    """What a bridge knows of one person, place or thing."""

    id: str  # a Wikidata id where known, else such as `en:Barack Obama`, or a URL
    names: tuple[Name, ...]
    type: EntityType | None = None
    fame: int = 0  # the language editions with an article about it; 0 where unknown
    is_type_guessed: bool = False  # from its titles; that it has none may be a guess too


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence of the corpus, or a segment of a translation memory."""

    text: str
    source: str  # the URL or file
    translation: str = ""  # of a segment


@dataclass(frozen=True, slots=True)
class Usage:
    """How running text uses one phrase."""

    phrase: str
    documents: int  # that hold it
    passages: tuple[Passage, ...] = ()  # a few, from different documents


@dataclass(frozen=True, slots=True)
class Relation:
    """What links say of one page and another."""

    relatedness: float = 0.0  # how far the same pages link to both, from 0 to 1
    links_to: bool = False
    is_linked_from: bool = False


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a run of words is a name that a source has."""

    first: int
    last: int
    link_share: float | None = None  # of the pages that hold it, those on which it is a link; where the source can tell


@dataclass(frozen=True, slots=True)
class Identity:
    """An entity that a name was taken to mean."""

    id: str
    title: str  # in the target language; empty where it has none
    type: EntityType | None = None
    label: str = ""  # its title in the name's own language, which tells senses apart
    confidence: float = 0.0
    shares: Mapping[str, float] = field(default_factory=dict)  # weight times feature

    def to_dict(self) -> dict[str, Any]:
        own = {"id": self.id, "title": self.title, "type": self.type, "label": self.label}
        return own | {"confidence": self.confidence, "shares": dict(self.shares)}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Identity":
        title, label = _text(data.get("title") or ""), _text(data.get("label") or "")
        confidence, shares = float(data.get("confidence", 0.0)), dict(data.get("shares", {}))
        return cls(_text(data["id"]), title, parse_type(data.get("type")), label, confidence, shares)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible translation. Features that are zero are left out."""

    text: str
    score: float
    confidence: float = 0.0
    features: Mapping[str, float] = field(default_factory=dict)
    shares: Mapping[str, float] = field(default_factory=dict)  # weight times feature; they add up to the score
    evidence: tuple[Anchor, ...] = ()
    proposer: str = ""  # the strongest kind of support that it has
    tied: bool = False  # it names this entity, and does not only look like its name

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "score": self.score,
            "confidence": self.confidence,
            "proposer": self.proposer,
            "tied": self.tied,
            "features": dict(self.features),
            "shares": dict(self.shares),
            "evidence": [anchor.to_dict() for anchor in self.evidence],
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Candidate":
        evidence = tuple(map(Anchor.from_dict, data.get("evidence", ())))
        return cls(
            _text(data["text"]),
            float(data.get("score", 0.0)),
            float(data.get("confidence", 0.0)),
            dict(data.get("features", {})),
            dict(data.get("shares", {})),
            evidence,
            _text(data.get("proposer", "")),
            data.get("tied", any(one.kind in TYING_KINDS for one in evidence) or "entity" in data.get("features", ())),
        )


@dataclass(frozen=True, slots=True)
class Variant:
    """Another attested form of the translation."""

    text: str
    count: int


@dataclass(frozen=True, slots=True)
class Proposal:
    """A translation from elsewhere, and what the sources say of it."""

    text: str
    finding: Finding
    entity: Identity | None = None  # whose name it is
    evidence: tuple[Anchor, ...] = ()

    def summary(self) -> str:
        owner = self.entity and (self.entity.label or self.entity.title)
        return {
            "confirmed": "The sources have it for this name.",
            "other_entity": f"The sources know it as the name of {owner or 'something else'}.",
            "attested": "It is written somewhere, but nothing ties it to this name.",
            "unseen": "The sources have never seen it.",
        }[self.finding]

    def to_dict(self) -> dict[str, Any]:
        entity, evidence = self.entity and self.entity.to_dict(), [anchor.to_dict() for anchor in self.evidence]
        return {"text": self.text, "finding": self.finding, "entity": entity, "evidence": evidence}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Proposal":
        if data["finding"] not in get_args(Finding):
            raise ValueError(f"unknown finding {data['finding']!r}")
        entity = Identity.from_dict(data["entity"]) if data.get("entity") else None
        return cls(_text(data["text"]), data["finding"], entity, tuple(map(Anchor.from_dict, data.get("evidence", ()))))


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
    entity: Identity | None = None
    senses: tuple[Identity, ...] = ()  # other entities that the name may mean
    kept: bool = False  # the language writes the name as it is
    context: str = ""
    document: str = ""
    proposal: Proposal | None = None
    fiction: bool = False

    @property
    def is_character(self) -> bool:
        return self.fiction and self.type == "PER"

    @property
    def is_users(self) -> bool:
        """Whether the user gave or approved this answer."""
        return self.method in ("override", "review")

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
            "context": self.context,
            "document": self.document,
            **({"fiction": True} if self.fiction else {}),
            "entity": self.entity and self.entity.to_dict(),
            "senses": [sense.to_dict() for sense in self.senses],
            "kept": self.kept,
            "proposal": self.proposal and self.proposal.to_dict(),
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
                entity=Identity.from_dict(data["entity"]) if data.get("entity") else None,
                senses=tuple(map(Identity.from_dict, data.get("senses", ()))),
                kept=data.get("kept") is True,
                context=_text(data.get("context") or ""),
                document=_text(data.get("document") or ""),
                proposal=Proposal.from_dict(data["proposal"]) if data.get("proposal") else None,
                fiction=data.get("fiction") is True,
            )
        except KeyError as error:
            raise InputError(f"Not an anchortrans result: the field {error} is missing.") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise InputError(f"Not an anchortrans result: {error}.") from error


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected text, not {value!r}")
    return value
