"""The one linear model, as readable JSON."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from anchortrans.errors import InputError, check_format
from anchortrans.files import StrPath, write_text
from anchortrans.model.older import converted

MODEL_FORMAT = 3
WEIGHTS = Path(__file__).parent / "weights"
INTERCEPT = "intercept"
PAPER_FEATURES = ("freq", "g-freq", "dist", "ner", "ner_pattern", "co_freq", "link_freq")

FeatureSet = Literal["paper", "full"]
Scorer = Literal["classification", "jaccard"]
Weights = Mapping[str, float]


class GlobalCounts(NamedTuple):
    """The general anchor set A_g of one language: its commonest n-grams by key, and the count of all."""

    total: int
    counts: Mapping[str, int]

    def frequencies(self) -> dict[str, float]:
        return {key: count / self.total for key, count in self.counts.items()}


@dataclass(frozen=True)
class Ranker:
    """Weights for named features, and the limits that turn a confidence into a status."""

    features: FeatureSet
    scorer: Scorer
    weights: Weights
    intercept: float = 0.0
    calibration: Weights = field(default_factory=dict)  # of a logistic curve: a guess's chance, or any by the paper
    threshold: float = 0.8  # the confidence from which a tied and attested answer is `found`
    floor: float = 0.0  # the chance of naming the entity, below which an attested text is not tied to the name
    global_counts: Mapping[str, GlobalCounts] = field(default_factory=dict)  # the paper's, by language code
    credit: str = ""
    adjustments: Mapping[str, Weights] = field(default_factory=dict)  # by condition, what is added to the weights
    entity: Weights = field(default_factory=dict)  # of the model that says which entity is meant
    nonsense: Weights = field(default_factory=dict)  # of a logistic curve: the chance that a guess misleads

    def shares(self, features: Weights, conditions: tuple[str, ...] = ()) -> dict[str, float]:
        """Weight times value. They add up to the score."""
        if (weights := self._adjusted.get(conditions)) is None:
            tables = [
                {**self.weights, INTERCEPT: self.intercept},
                *(self.adjustments.get(one, {}) for one in conditions),
            ]
            weights = {name: sum(table.get(name, 0.0) for table in tables) for table in tables for name in table}
            self._adjusted[conditions] = weights
        return shares(weights, {**features, INTERCEPT: 1.0})

    @cached_property
    def _adjusted(self) -> dict[tuple[str, ...], Weights]:
        return {}

    def to_dict(self) -> dict[str, Any]:
        values = {one.name: getattr(self, one.name) for one in fields(self)}
        values["global_counts"] = {code: counts._asdict() for code, counts in self.global_counts.items()}
        return {"format": MODEL_FORMAT, **values}

    def save(self, path: StrPath) -> None:
        write_text(path, json.dumps(self.to_dict(), ensure_ascii=False, indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> "Ranker":
        try:
            data = json.loads(Path(path).read_bytes())
            check_format(data.get("format"), MODEL_FORMAT, path)
            if data["format"] < MODEL_FORMAT:
                data = converted(data, cls.shipped("full").to_dict())
            return cls._from_dict(data)
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise InputError(f"{path} is not a ranking model ({cause}). Make one with `anchortrans train`.") from error

    @classmethod
    def _from_dict(cls, data: Mapping[str, Any]) -> "Ranker":
        from anchortrans.features import FEATURES

        if unknown := data["weights"].keys() - {"paper": {*PAPER_FEATURES}, "full": {*FEATURES}}[data["features"]]:
            raise KeyError(min(unknown))
        tables: dict[str, Any] = {
            name: _numbers(data.get(name, {})) for name in ("weights", "entity", "nonsense", "calibration")
        }
        return cls(
            features=data["features"],
            scorer=data["scorer"],
            credit=data.get("credit", ""),
            adjustments={name: _numbers(table) for name, table in data.get("adjustments", {}).items()},
            global_counts={
                code: GlobalCounts(max(int(part["total"]), 1), {key: int(n) for key, n in part["counts"].items()})
                for code, part in data.get("global_counts", {}).items()
            },
            **_numbers({name: data[name] for name in ("intercept", "threshold", "floor")}),
            **tables,
        )

    @staticmethod
    @cache
    def shipped(name: FeatureSet = "full") -> "Ranker":
        return Ranker.load(WEIGHTS / f"{name}.json")


def shares(weights: Weights, features: Weights) -> dict[str, float]:
    return {name: weights[name] * value for name, value in features.items() if name in weights}


def chances(scores: Sequence[float]) -> list[float]:
    """A conditional logit: the options compete with each other and with "none of these", which scores 0."""
    top = max([0.0, *scores])
    total = math.exp(-top) + sum(math.exp(score - top) for score in scores)
    return [math.exp(score - top) / total for score in scores]


def probability(weights: Weights, features: Weights) -> float:
    """By a logistic curve."""
    return chances([sum(shares(weights, {**features, INTERCEPT: 1.0}).values())])[0]


def _numbers(table: Mapping[str, Any]) -> dict[str, Any]:
    if not all(map(math.isfinite, table.values())):
        raise ValueError("a number is not finite")
    return {name: float(value) for name, value in table.items()}
