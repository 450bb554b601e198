"""Choosing between the entities that share a name."""

from urllib.parse import unquote

from anchortrans.features.evidence import EDITED_KINDS, Form
from anchortrans.features.pool import Pool
from anchortrans.text import loose_key

_WHOLE_NAME = 0.8  # the coverage from which a candidate may be one sense of the name


def _is_stated_sense(form: Form, pool: Pool) -> bool:
    """Whether editors or authors say that this is the title of a page about something of that name."""
    return any(anchor.kind == "sitelink" for anchor in form.whole) or any(
        url in pool.glossed_targets and pool.evidence.targets[url].headword() == form.key for url in form.targets()
    )


def _hint_share(form: Form, pool: Pool) -> float:
    """The share of the hint's words that the text, URLs, titles or snippets of a plausible candidate mention."""
    if not form.whole or not (_is_stated_sense(form, pool) or pool.coverage[form.key].of_name >= _WHOLE_NAME):
        return 0.0
    urls, words = form.targets(), pool.evidence.query.hint.split()
    # A sitelink's source is the sense's page in the name's own language, with a qualifier in the hint's language.
    urls += [anchor.source for anchor in form.whole if anchor.kind in EDITED_KINDS]
    pages = [f"{page.title} {page.snippet}" for page in pool.evidence.pages if page.url in urls]
    context = loose_key(" ".join([form.text, *(unquote(url.split("/", 3)[-1]) for url in urls), *pages]))
    return sum(any(key in context for key in pool.speller.meanings(word)) for word in words) / len(words)


def hint(form: Form, pool: Pool) -> float:
    """How far the candidate falls short of the one that fits the hint best. So a hint never makes a stranger likely."""
    if not pool.evidence.query.hint:
        return 0.0
    return _hint_share(form, pool) - max(_hint_share(other, pool) for other in pool.forms)


def rival_senses(winner: Form, pool: Pool) -> list[Form]:
    """Other entities of the same name that the hint does not rule out."""
    if not _is_stated_sense(winner, pool):
        return []
    pages = set(winner.targets())
    senses = [form for form in pool.forms if pages.isdisjoint(form.targets()) and _is_stated_sense(form, pool)]
    return [form for form in senses if hint(form, pool) >= hint(winner, pool)]
