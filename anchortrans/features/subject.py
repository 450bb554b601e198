"""Features of whose name an attested text is, where no bridge leads from the name to it."""

import math
from functools import lru_cache
from urllib.parse import unquote

from anchortrans.features.registry import Topic
from anchortrans.gather.entities import qualifier
from anchortrans.gather.name_models import PairModel
from anchortrans.propose.links import wiki_title
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool
from anchortrans.text import fold, loose_key
from anchortrans.text.mentions import kind_of_word, kind_words
from anchortrans.text.tokens import is_unspaced

progress = Topic("Support of its kind is right more often.", lambda option, pool: True, True)
rivalry = Topic("It is the name of a known entity that fits.", lambda option, pool: pool.senses)
ownership = Topic("It is less likely to be someone else's name.", lambda one, pool: one.whole and one in pool.nearness)
sense = Topic(
    "Its page fits the type or the hint better.", lambda option, pool: option.whole and option in pool.nearness
)


@progress.either
def unsearched(option: Option, pool: Pool) -> float:
    """The dearer sources have not been asked, so "none of these" includes all that they would offer."""
    return not pool.evidence.is_searched


@rivalry.against
def beside_entity(option: Option, pool: Pool) -> float:
    """A known entity is probably meant, and this is neither a name of it nor the user's own wording."""
    return not (option.names or option.segments) and pool.named_chance**2


@rivalry.against
def beside_title(option: Option, pool: Pool) -> float:
    """The same where the entity's title is wanted, which no spelling of a short name can be."""
    return pool.mention.form == "title" and not option.names and math.sqrt(pool.named_chance)


@ownership.against
def anothers(option: Option, pool: Pool) -> float:
    """The bridges know it as the name of something else."""
    return pool.is_anothers(option)


@ownership.against
def bridged_neighbours(option: Option, pool: Pool) -> float:
    """The bridges know the other candidates, so they would probably have known this name too."""
    return pool.bridged_share


@sense
def hint(option: Option, pool: Pool) -> float:
    """How far it falls short of the text that fits the hint best. So a hint never makes a stranger likely."""
    if not pool.mention.query.hint:
        return 0
    return _hint_share(option, pool) - max(_hint_share(other, pool) for other in pool.nearness)


@sense
def type_fit(option: Option, pool: Pool) -> float:
    """1 if a qualifier of its pages states the name's type, and -1 if they all state other types."""
    types = _types_by_key(pool.evidence.expected.model)
    said = (fold(qualifier(wiki_title(url))).split() for url in option.titled if pool.mention.kind)
    stated = [{types[key] for word in own if (key := loose_key(word)) in types} for own in said]
    return 1 if any(pool.mention.kind in own for own in stated) else -1 if stated and all(stated) else 0


@sense.against
def other_kind(option: Option, pool: Pool) -> float:
    """It adds to the name only words for other types: アマゾン川 is no company."""
    if not (pool.mention.kind and option.titles) or any(map(kind_of_word, pool.mention.name.split())):
        return 0
    added, types = list(map(loose_key, pool.account(option).leftovers)), _types_by_key(pool.evidence.expected.model)
    stated = {
        types[word]
        for part in added
        for word in (part, part[-1:], part[-2:])[: 1 + 2 * is_unspaced(part)]
        if word in types
    }
    return bool(stated) and pool.mention.kind not in stated


def _hint_share(option: Option, pool: Pool) -> float:
    """The share of the hint's words that the URLs, titles or snippets of a plausible candidate mention."""
    if not option.whole or not (pool.is_paired(option) or pool.account(option).of_name >= 0.75):
        return 0.0
    pages = [f"{page.title} {page.snippet}" for page in pool.evidence.pages if page.url in option.targets]
    context = loose_key(" ".join([option.text, *(unquote(url.split("/", 3)[-1]) for url in option.targets), *pages]))
    meanings = list(map(pool.evidence.expected.model.meanings, pool.mention.query.hint.split()))
    return sum(any(key in context for key in own) for own in meanings) / len(meanings)


@lru_cache(maxsize=16)
def _types_by_key(model: PairModel) -> dict[str, str]:
    return {key: type for word, type in kind_words().items() for key in model.meanings(word)}
