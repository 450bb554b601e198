"""Scoring the senses of a mention, and then its candidates."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from anchortrans.features import conditions_of, features_of
from anchortrans.features.entity import sense_features
from anchortrans.gather.evidence import Evidence
from anchortrans.model.ranker import Ranker, chances, shares
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.propose.senses import Sense, Senses

_IN_DOUBT = 0.15  # the chance that no candidate is right


class Scored(NamedTuple):
    option: Option
    features: dict[str, float]
    conditions: tuple[str, ...]
    shares: dict[str, float]
    score: float
    confidence: float


def identify(evidence: Evidence, ranker: Ranker) -> list[Sense]:
    """The entities that may be meant, likeliest first."""
    senses = Senses(evidence)
    rows = [shares(ranker.entity, sense_features(sense, senses)) for sense in senses.all]
    rated = zip(senses.all, rows, chances([sum(row.values()) for row in rows]), strict=True)
    return sorted((replace(one, chance=chance, shares=row) for one, row, chance in rated), key=lambda one: -one.chance)


def rank(pool: Pool, ranker: Ranker) -> list[Scored]:
    """Every candidate, best first. Ties go to the longer key, then to the one that sorts first."""
    rows = [(option, features_of(option, pool), conditions_of(option, pool)) for option in pool.options]
    parts = [ranker.shares(features, conditions) for _, features, conditions in rows]
    scores = [round(sum(own.values()), 9) for own in parts]
    scored = (
        Scored(*row, own, score, chance)
        for row, own, score, chance in zip(rows, parts, scores, chances(scores), strict=True)
    )
    return sorted(scored, key=lambda one: (-one.score, -len(one.option.key), one.option.key))


def is_in_doubt(ranking: Sequence[Scored], pool: Pool) -> bool:
    """Whether a dearer source is worth asking. It can also heed a hint, and give this region's own spelling."""
    is_heeded = not pool.mention.query.hint or any("hinted" in sense.shares for sense in pool.senses)
    is_converted = any(one.option.is_only_converted and one.option.names[0].is_spelled for one in ranking[:1])
    is_open = 1 - sum(one.confidence for one in ranking) > _IN_DOUBT and not pool.is_surely_known
    return not is_heeded or is_converted or is_open
