"""The file that holds a recording. `docs/results.md` describes it."""

import json
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from anchortrans.backends.replies import MALFORMED
from anchortrans.errors import InputError, QuotaError, SourceError, check_format
from anchortrans.files import write_text
from anchortrans.records import Anchor, Entity, Page, Passage, Relation, Spot, Usage

RECORDING_FORMAT = 3  # the same lines as formats 1 and 2, but for other questions
_FIELDS = ("ask", "name", "from", "to", "hint", "spellings", "pages", "others")  # of a question, in the order written
_ROWS: dict[str, Any] = {  # what each answer is made of, where it is not anchors
    "search": Page,
    "bridges": Entity,
    "namesakes": Entity,
    "owners": Entity,
    "neighbours": Entity,
    "aligned_titles": Passage,
    "relatedness": tuple[Relation, ...],
    "spotted": Spot,
    "usages": Usage,
    "segments": Passage,
    "segment_counts": int,
    "gloss_pairs": tuple[str, ...],
}

Question = dict[str, Any]
Outcome = list[Any] | SourceError


def key_of(question: Question) -> str:
    return _json({name: question[name] for name in sorted(question, key=_FIELDS.index)})


@dataclass
class Recording:
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by the question's key
    since: int = RECORDING_FORMAT  # the format of its oldest answers

    @classmethod
    def load(cls, path: Path) -> "Recording":
        try:
            data = json.loads(path.read_bytes())
            check_format(data.get("format"), RECORDING_FORMAT, path)
            outcomes = {key_of(entry["question"]): _outcome(entry) for entry in data["recording"]}
            return cls(outcomes, int(data.get("since", data["format"])))
        except json.JSONDecodeError as error:
            raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}). Is it a recording?") from None
        except MALFORMED:
            raise InputError(f"{path} is not a recording that anchortrans wrote. Check the path.") from None

    def save(self, path: Path) -> None:
        entries = ",\n".join(_entry(key, self.outcomes[key]) for key in sorted(self.outcomes))
        since = f' "since": {self.since},' if self.since < RECORDING_FORMAT else ""
        write_text(path, f'{{"format": {RECORDING_FORMAT},{since} "recording": [\n{entries}\n]}}\n')


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_without_defaults)


def _without_defaults(row: Any) -> dict[str, Any]:
    values = ((one, getattr(row, one.name)) for one in fields(row))
    return {one.name: value for one, value in values if one.default is MISSING or value != one.default}


def _entry(key: str, outcome: Outcome) -> str:
    """The question on one line, then a line for each row of its answer."""
    if isinstance(outcome, SourceError):
        label = "stop" if isinstance(outcome, QuotaError) else "error"
        return f'{{"question": {key}, "{label}": {_json(str(outcome))}}}'
    rows = ",".join(f"\n  {_json(row)}" for row in outcome)
    return f'{{"question": {key}, "answer": [{rows}]}}'


def _outcome(entry: Any) -> Outcome:
    if "answer" not in entry:
        return QuotaError(entry["stop"]) if "stop" in entry else SourceError(entry["error"])
    return [_checked(row, _ROWS.get(entry["question"]["ask"], Anchor)) for row in entry["answer"]]


def _checked(value: Any, kind: Any) -> Any:
    """The value as that type. A recording may have been edited by hand."""
    if isinstance(kind, type) and is_dataclass(kind):
        types = {one.name: one.type for one in fields(kind)}
        return kind(**{name: _checked(item, types[name]) for name, item in value.items()})
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_checked(item, get_args(kind)[0]) for item in value)
    choices = [choice for one in (kind, *get_args(kind)) if get_origin(one) is Literal for choice in get_args(one)]
    if (
        value in choices
        or (type(value) is float and float in get_args(kind))
        or (type(value) is kind and not (kind is int and value < 0))
    ):
        return value
    raise TypeError(value)
