"""Features of whose spelling a candidate is, where a language's regions write in different scripts."""

from anchortrans.features.registry import Topic
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool

region = Topic(
    "It is more like the spelling of the region that was asked for.",
    lambda _, pool: pool.mention.variety.conversion and pool.mention.form == "usage",
    True,
)


@region.against
def other_habits(option: Option, pool: Pool) -> float:
    """Its characters are those that the other script's writers choose, beside our own best spelling's."""
    return max(-1.0, min(pool.regions.otherness(option), 3.0))


@region.against
def only_converted(option: Option, pool: Pool) -> float:
    """Only the other script has it, and it spells a name. Translated words are mostly the same: 白宮, 白宫."""
    return option.is_only_converted and option.names[0].is_spelled


@region.against
def other_region(option: Option, pool: Pool) -> float:
    """Only the other script has it, and we would spell it otherwise."""
    return pool.regions.is_anothers(option)


@region
def beside_other_region(option: Option, pool: Pool) -> float:
    """It is our own spelling of an entity that only the other region's spelling names."""
    is_own = option.is_ours and not option.is_only_converted
    return is_own and max((one.entity_chance for one in pool.options if pool.regions.is_anothers(one)), default=0)
