"""Generate, then attest: asking the target language's pages about a name and about its likely spellings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from anchortrans.backends import Backends
from anchortrans.compare import words
from anchortrans.gather.evidence import Evidence
from anchortrans.records import Anchor, Page
from anchortrans.text import name_key, strip_qualifier
from anchortrans.text.keys import NAME_SEPARATORS
from anchortrans.text.mentions import is_lettered
from anchortrans.text.native.chinese import is_read_as
from anchortrans.text.tokens import is_unspaced
from anchortrans.text.urls import url_title

NEAR_PAGES = 6
GLOSSED_PAGES = 5
PROBED_SPELLINGS = 6
_SOUGHT_COMPOSITIONS = 3
_SETTLING = 0.85  # an encyclopedia's title so close to the name saves reading the text


def gather_pages(evidence: Evidence, backends: Backends) -> None:
    """The pages that hold the name, those of its glosses, and those named like its spellings; with their anchors."""
    mention, expected = evidence.mention, evidence.expected
    queries = [replace(mention.query, name=name) for name in dict.fromkeys([mention.name, mention.query.name])]
    found = [page for query in queries for page in backends.search(query)]
    glosses = [anchor for query in queries for anchor in backends.glosses(query)]
    composed = [one.text for one in evidence.compositions[:_SOUGHT_COMPOSITIONS]]
    romanised = [one.text for one in mention.romanisations[:2] if mention.target.script == "Latn"]
    likeliest = [*composed, *romanised, *list(expected.spellings)[:1], expected.literal, *expected.spellings]
    spellings = [*(text for text in dict.fromkeys(likeliest) if text not in ("", expected.pivot)), expected.pivot]
    near = backends.near(spellings, mention.target.tag)
    if mention.is_pinyin:
        near = [anchor for anchor in near if is_read_as(strip_qualifier(anchor.text), mention.name)]
    elif is_lettered(mention.name) or (mention.is_unread and not mention.romanisations):
        near = [anchor for anchor in near if name_key(strip_qualifier(anchor.text)) == name_key(mention.name)]
    near += backends.exact([mention.in_other_characters], mention.target.tag) if mention.in_other_characters else []
    near += [one for one in evidence.sightings if one.kind != "text"]
    if mention.is_character and len(words(mention.name)) == 1:  # an encyclopedia's page is about a namesake
        found = [page for page in found if not url_title(page.url)]
        glosses, near = ([one for one in own if not url_title(one.target or one.source)] for own in (glosses, near))
    closeness = dict(zip(near, evidence.closeness([anchor.text for anchor in near]), strict=True))
    near.sort(key=lambda anchor: -closeness[anchor] - 0.1 * (anchor.kind == "anchor" and anchor.pages > 1))
    known = {page.url: page for page in found}
    # Each list's best pages in turn, because a live source reads only the first few.
    lists = zip_longest(
        _targets(glosses)[:GLOSSED_PAGES], known, _targets(near)[:NEAR_PAGES], _targets(evidence.sightings)[:1]
    )
    pages = [known.get(url, Page(url)) for url in dict.fromkeys(chain.from_iterable(lists)) if url]
    linked = backends.anchors(pages, mention.target.tag)
    # A near match is often among its page's anchors too, and must count once.
    distinct = {(one.kind, one.text, one.target, one.language): one for one in (*glosses, *near, *linked)}
    evidence.pages, evidence.anchors, evidence.is_searched = list(known.values()), list(distinct.values()), True
    if all(closeness[one] < _SETTLING for one in near if one.kind in ("title", "url") and url_title(one.target)):
        evidence.usages = {}
        gather_usages(
            [
                mention.name,
                *composed,
                *romanised,
                *expected.spellings,
                *filter(None, [expected.literal, mention.proposal]),
                *_probes(expected.spellings),
            ],
            evidence,
            backends,
        )


def gather_usages(phrases: Iterable[str], evidence: Evidence, backends: Backends) -> None:
    """An encyclopedia links the names that it has, so after a first look at its text, nothing more is asked."""
    known = evidence.usages
    if known is not None and not (
        known and all(url_title(one.source) for use in known.values() for one in use.passages)
    ):
        new = [text for text in dict.fromkeys(phrases) if text not in evidence.phrases]
        evidence.phrases.update(new)
        found = backends.usages(new, replace(evidence.mention.query, name=evidence.mention.name)) if new else []
        known.update((name_key(usage.phrase), usage) for usage in found)


def _targets(anchors: Sequence[Anchor]) -> list[str]:
    return [url for url in dict.fromkeys(anchor.target for anchor in anchors) if url]


def _probes(spellings: Iterable[str]) -> list[str]:
    """Parts of the best spellings. A writer who spells one word differently mostly agrees on another."""
    found: list[str] = []
    for text in list(spellings)[:PROBED_SPELLINGS]:
        parts, most = words(text), max(3, round(0.6 * len(text)))
        if is_unspaced(text) and len(text) > 3:
            found += [text[: len(parts[0]) + 2 if parts[1:] else most], text[-most:].strip(NAME_SEPARATORS)]
        found += [parts[-1], parts[0]] if parts[1:] else []
    return [text for text in found if len(text) > 1]
