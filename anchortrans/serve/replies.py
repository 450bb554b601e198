"""What the server answers: short enough for a model's context, and with the status and the evidence of each name."""

from dataclasses import dataclass
from urllib.parse import unquote

from anchortrans.documents.checking.expected import Fault
from anchortrans.glossary.marks import Mark
from anchortrans.records import Anchor, EntityType, Finding, Identity, Kind, Result, Status

_EVIDENCE, _ALTERNATIVES = 3, 3
_WORTH_SHOWING = 0.05  # the confidence of an alternative


@dataclass(frozen=True)
class Evidence:
    kind: Kind
    text: str
    count: int
    source: str


@dataclass(frozen=True)
class Tested:
    """What the sources say of a proposal."""

    text: str
    finding: Finding
    entity: str | None  # whose name it is
    evidence: list[Evidence]


@dataclass(frozen=True)
class Answer:
    name: str
    translation: str | None
    status: Status
    confidence: float
    entity: str | None
    evidence: list[Evidence]
    alternatives: list[str]
    notes: list[str]
    proposal: Tested | None = None


@dataclass(frozen=True)
class Answers:
    results: list[Answer]


@dataclass(frozen=True)
class Marked:
    name: str
    start: int
    end: int
    translation: str | None
    status: Status
    type: EntityType | None
    confidence: float
    evidence: list[Evidence]
    notes: list[str]


@dataclass(frozen=True)
class Annotation:
    names: list[Marked]
    prompt: str  # to put before the passage


@dataclass(frozen=True)
class Departure:
    name: str
    expected: str
    problem: Fault
    found: str
    line: int


@dataclass(frozen=True)
class Departures:
    problems: list[Departure]
    checked: int  # mentions


def answer_of(result: Result) -> Answer:
    rivals = (one for one in result.candidates if one.tied and one.confidence >= _WORTH_SHOWING)
    own = result.proposal
    return Answer(
        result.name,
        result.translation,
        result.status,
        result.confidence,
        _label(result.entity),
        _evidence(result.candidates[0].evidence) if result.translation and result.candidates else [],
        [one.text for one in rivals if result.translation and one.text != result.translation][:_ALTERNATIVES],
        list(filter(None, (result.error, *result.notes))),
        Tested(own.text, own.finding, _label(own.entity), _evidence(own.evidence)) if own else None,
    )


def marked_of(mark: Mark) -> Marked:
    answer = answer_of(mark.result) if mark.result else None
    evidence, notes = (answer.evidence, answer.notes) if answer else ([], ["From your glossary."])
    return Marked(
        mark.name, mark.start, mark.end, mark.translation, mark.status, mark.type, mark.confidence, evidence, notes
    )


def _label(entity: Identity | None) -> str | None:
    return (entity.label or entity.title or entity.id) if entity else None


def _evidence(anchors: tuple[Anchor, ...]) -> list[Evidence]:
    return [Evidence(one.kind, one.text, one.count, unquote(one.source or one.target)) for one in anchors[:_EVIDENCE]]
