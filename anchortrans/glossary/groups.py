"""A reviewer's word on who is who. The steps stand in the log of decisions, and are replayed on each new build."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Literal, get_args

from anchortrans.errors import InputError, check_format
from anchortrans.glossary.results import ResultRow
from anchortrans.glossary.rulings import DECISION_FORMAT

Step = Literal["merge", "split", "revert"]
Member = tuple[str, str]  # a row's name, and the group that its build gave it


@dataclass(frozen=True, slots=True)
class Regrouping:
    """`merge` puts a row's whole group into another's, `split` takes the row out, and `revert` undoes either."""

    action: Step
    name: str
    group: str
    other_name: str = ""
    other_group: str = ""

    def to_dict(self) -> dict[str, Any]:
        return {name: text for name, text in asdict(self).items() if text} | {"format": DECISION_FORMAT}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Regrouping | None":
        """Nothing for another kind of line."""
        if data.get("action") not in get_args(Step):
            return None
        check_format(data.get("format"), DECISION_FORMAT, "The decision")
        texts = [data.get(key, "") for key in ("name", "group", "other_name", "other_group")]
        if not all(isinstance(text, str) for text in texts):
            raise InputError("a field of this decision is not text. Correct or remove the line.")
        return cls(data["action"], *texts)


def member(row: ResultRow) -> Member:
    return row.result.name, row.fullest_name


def regrouped(rows: Iterable[ResultRow], steps: Sequence[Regrouping]) -> dict[Member, str]:
    """The group of each row that has one. A step whose rows are gone does nothing."""
    groups = {member(row): row.fullest_name for row in rows if row.fullest_name}
    named = {name: (name, group) for name, group in groups}  # more text may have given a row another group
    for step in _standing(steps):
        one, other = (
            own if own in groups else named.get(own[0])
            for own in ((step.name, step.group), (step.other_name, step.other_group))
        )
        if one and other and step.action == "merge":
            groups |= {each: groups[other] for each, group in groups.items() if group == groups[one]}
        elif one and step.action == "split":
            rest = [each for each, group in groups.items() if group == groups[one] and each != one]
            if rest and groups[one] == one[0]:  # the group was called after it
                groups |= dict.fromkeys(rest, _free(max((name for name, _ in rest), key=len), groups))
            elif rest:
                groups[one] = _free(one[0], groups)
    return groups


def _standing(steps: Sequence[Regrouping]) -> list[Regrouping]:
    kept: list[Regrouping] = []
    for step in steps:
        if step.action != "revert":
            kept.append(step)
        elif (at := next((at for at in reversed(range(len(kept))) if kept[at].name == step.name), None)) is not None:
            del kept[at]
    return kept


def _free(name: str, groups: Mapping[Member, str]) -> str:
    taken = set(groups.values())
    return name if name not in taken else next(one for number in count(2) if (one := f"{name} ({number})") not in taken)
