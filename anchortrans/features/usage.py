"""Features of how the sources use the candidate: as what, how widely, and for which page."""

import math

from anchortrans.features.evidence import EDITED_KINDS, TITLE_KINDS, Form
from anchortrans.features.pool import Pool


def _titled(form: Form) -> list[str]:
    return [anchor.target for anchor in form.whole if anchor.kind in TITLE_KINDS]


def support(form: Form, pool: Pool) -> float:
    """The logarithm of the independent votes for the candidate as a whole anchor."""
    return math.log1p(sum(map(pool.weight, form.whole)))


def fragment(form: Form, pool: Pool) -> float:
    """Whether the candidate is only ever part of a longer anchor."""
    return bool(form.uses) and not form.whole and all(anchor.kind != "aside" for _, anchor in form.uses)


def title(form: Form, pool: Pool) -> float:
    """Whether the candidate is a page's title, or the words of its URL."""
    return form.has(TITLE_KINDS)


def alias(form: Form, pool: Pool) -> float:
    """Whether every page that the candidate names has another title."""
    targets = [pool.evidence.targets[url] for url in form.targets() if url in pool.evidence.targets]
    return bool(targets) and not form.has(TITLE_KINDS) and all(target.headword() for target in targets)


def target_share(form: Form, pool: Pool) -> float:
    """The largest share of one page's votes that the candidate has."""
    targets = pool.evidence.targets
    return max((targets[url].share(form.key) for url in form.targets() if url in targets), default=0.0)


def name_links(form: Form, pool: Pool) -> float:
    """Whether the untranslated name also names the page that the candidate is the title of."""
    if form.key == pool.name_key:
        return 0.0
    return any(pool.name_key in pool.evidence.targets[url].kinds for url in _titled(form))


def name_share(form: Form, pool: Pool) -> float:
    if form.key == pool.name_key:
        return 0.0
    targets = pool.evidence.targets
    return max(
        (
            math.sqrt(targets[url].share(pool.name_key) * max(targets[url].share(form.key), url in _titled(form)))
            for url in form.targets()
            if url in targets
        ),
        default=0.0,
    )


def sibling(form: Form, pool: Pool) -> float:
    """For a title: how much more like the name another text for the same page is."""
    best = max((pool.target_likeness[url] for url in _titled(form)), default=0.0)
    return max(0.0, best**4 - pool.likeness.rough(form.key, form.text) ** 4) if best else 0.0


def search_rank(form: Form, pool: Pool) -> float:
    """For a title: one over the rank of its page in the search for the name."""
    return max((1 / pool.search_ranks[url] for url in _titled(form) if url in pool.search_ranks), default=0.0)


def gloss(form: Form, pool: Pool) -> float:
    """Whether an author wrote the candidate beside the name, or linked it to the name's foreign page."""
    return any(anchor.kind in ("gloss", "crosslink") for anchor in form.whole)


def gloss_title(form: Form, pool: Pool) -> float:
    """Whether the candidate is the title of a page that a gloss of the name is about."""
    return any(url in pool.glossed_targets for url in _titled(form))


def aside(form: Form, pool: Pool) -> float:
    """Whether running text ends with the candidate just before the name in brackets."""
    return any(anchor.kind == "aside" for _, anchor in form.uses)


def sitelink(form: Form, pool: Pool) -> float:
    """Whether Wikipedia's or Wikidata's editors give the candidate as the name's counterpart."""
    return form.has(EDITED_KINDS)
