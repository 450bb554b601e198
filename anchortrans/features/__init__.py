"""What the judge knows of a candidate: one small function for each feature. `features/README.md` explains them."""

from anchortrans.features import analogy, document, form, links, native, passages, proposal, region, spelling, subject  # noqa: F401  # they register their features
from anchortrans.features.registry import TOPICS, Topic
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool

FEATURES: dict[str, Topic] = {name: topic for topic in TOPICS for name in topic.features}


def features_of(option: Option, pool: Pool) -> dict[str, float]:
    """Those that are not zero."""
    topics = (topic for topic in TOPICS if topic.of_bridges or pool.kinds[option] != "bridge")
    features = (item for topic in topics if topic.applies(option, pool) for item in topic.features.items())
    return {name: float(value) for name, feature in features if (value := feature(option, pool))}


def conditions_of(option: Option, pool: Pool) -> tuple[str, ...]:
    """What adjusts the weights. Within one script a text that is a letter off is another name, for example."""
    evidence, mention = pool.evidence, pool.mention
    circumstances = {
        "same script": mention.source.script == mention.target.script,
        "no name model": evidence.is_searched and not evidence.expected.model.is_trained,
    }
    kind, holding = pool.kinds[option], [name for name, holds in circumstances.items() if holds]
    return kind, *holding, *(f"{kind}, {name}" for name in holding)
