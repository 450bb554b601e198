"""What the sources say of a translation that the caller proposed."""

from collections.abc import Sequence

from anchortrans.gather.entities import names_in
from anchortrans.model.ranker import Ranker
from anchortrans.model.scoring import Scored
from anchortrans.model.verdict import is_tied
from anchortrans.propose.pool import Pool
from anchortrans.records import Anchor, Entity, Finding
from anchortrans.text import name_key, strip_qualifier


def finding_of(ranking: Sequence[Scored], pool: Pool, ranker: Ranker) -> tuple[Finding, Entity | None]:
    """With the entity whose name it is, where a bridge says."""
    evidence, own = pool.evidence, next((one for one in ranking if one.option is pool.proposal), None)
    named = [name.naming.sense.entity for name in own.option.names] if own else []
    owners = [*named, *(one for one in evidence.owners.get(pool.mention.proposal, ()) if _names_of(one, pool))]
    # Where several entities may be meant, the name of any of them is a translation that the sources have.
    least = min(ranker.floor, max((sense.chance for sense in pool.senses), default=0))
    meant = {sense.entity.id for sense in pool.senses if sense.chance >= max(least, ranker.floor / 2)}
    if entity := next((one for one in owners if one.id in meant), None):
        return "confirmed", entity
    if own and (own.option.bearers or not own.option.names) and is_tied(own, ranking, pool, ranker):
        return "confirmed", None
    if entity := next((one for one in owners if one.fame or one.type or one in named), None):
        return "other_entity", entity
    return "attested" if own or owners or evidence.sightings else "unseen", None


def sightings(pool: Pool, entity: Entity | None) -> list[Anchor]:
    """Where the proposal is written, whoever is meant there."""
    return [*(_names_of(entity, pool) if entity else ()), *pool.evidence.sightings]


def _names_of(entity: Entity, pool: Pool) -> list[Anchor]:
    """A bridge finds a name loosely, but a proposal with other accents is another spelling."""
    key, names = name_key(pool.mention.proposal), names_in(entity, pool.mention.target.tag)
    own = (one for one in names if key in (name_key(one.text), name_key(strip_qualifier(one.text))))
    return [Anchor(one.text, entity.id, one.count or 1, source=one.source, kind=one.kind) for one in own]
