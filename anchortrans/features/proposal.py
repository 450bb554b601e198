"""Features of a translation that the caller proposed. It comes from outside, so it is evidence, but may be wrong."""

from anchortrans.features.registry import Topic
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool

tested = Topic("It was proposed, and the sources have it.", lambda option, pool: pool.proposal in pool.nearness)


@tested
def proposal(option: Option, pool: Pool) -> float:
    return option is pool.proposal


@tested
def like_proposal(option: Option, pool: Pool) -> float:
    """It is the proposal, and near to what we would write."""
    return option is pool.proposal and pool.evidence.closeness([option.text])[0]
