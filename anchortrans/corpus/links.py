"""Turning a page's raw links into counted anchors with absolute targets."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote, urljoin

from anchortrans.corpus.records import Gloss
from anchortrans.limits import MAX_ANCHOR_CHARS, MAX_URL_CHARS
from anchortrans.text import clean, strip_qualifier

Link = tuple[str, str, int]

_WEB = ("https://", "http://")
_SITE = re.compile(r"(https?:)//[^/?#]*")
_WIKIPEDIA = re.compile(r"https?://(?!www\.)([a-z-]+)\.(?:m\.)?wikipedia\.org/(?:wiki|zh(?:-\w+)?)/([^#?]*)(#?)")
_NAMESPACE = re.compile(r"[^ :]+:[^ ]")


@lru_cache(maxsize=1 << 16)
def _short_anchor(text: str) -> str:
    return clean(text)


def anchor_text(text: str) -> str:
    """The cleaned text of a link, or nothing if it is too long to be a name."""
    anchor = _short_anchor(text) if len(text) <= MAX_ANCHOR_CHARS else clean(text)
    return anchor if len(anchor) <= MAX_ANCHOR_CHARS else ""


def resolve(href: str, base: str) -> str:
    """The absolute URL, or nothing if it is no web page. Local pages may also link to each other."""
    href = href.strip()
    # The commonest shapes first: `urljoin` takes longer than all else that is done with a link.
    if href.isprintable() and "/." not in href and (site := _SITE.match(base)):
        if href.startswith("/"):
            return site[1 if href.startswith("//") else 0] + href
        if href.startswith("./") and base.endswith("/") and "?" not in base and "#" not in base:
            return base + href[2:]
    try:
        url = urljoin(base, href)
    except ValueError:
        return ""
    scheme, colon, rest = url.partition(":")
    url = scheme.lower() + colon + rest
    return url if url.startswith(_WEB) or (url.startswith("file:") and base.startswith("file:")) else ""


def is_elsewhere(target: str, url: str) -> bool:
    """Whether the target is a usable address of another page."""
    return 0 < len(target) <= MAX_URL_CHARS and target.partition("#")[0] != url


def count_links(found: Iterable[tuple[str, str]], url: str, base: str) -> list[Link]:
    """Count pairs of text and `href`. This runs for every link of a corpus, so the usual case calls no function."""
    counts = Counter(
        [
            (
                _short_anchor(text) if len(text) <= MAX_ANCHOR_CHARS else anchor_text(text),
                href.rstrip() if href.startswith(_WEB) else resolve(href, base),
            )
            for text, href in found
        ]
    )
    return [
        (anchor, target, count)
        for (anchor, target), count in counts.items()
        if anchor and 0 < len(target) <= MAX_URL_CHARS and (url not in target or is_elsewhere(target, url))
    ]


def crosslinks(links: Iterable[Link], url: str) -> list[Gloss]:
    """Links to a Wikipedia other than the page's own: the target's title is the anchor in that language."""
    own = page[0] + "/" if (page := _SITE.match(url)) else "\0"
    glosses = []
    for anchor, target, _ in [link for link in links if own not in link[1] and "wikipedia.org/" in link[1]]:
        article = _WIKIPEDIA.match(target)
        if not article or article[3]:  # a section is not the subject of the article
            continue
        title = strip_qualifier(anchor_text(unquote(article[2]).replace("_", " ")))
        if title and not _NAMESPACE.match(title) and not anchor.startswith(_WEB) and anchor != article[1]:
            text = strip_qualifier(anchor)
            if text.casefold() != title.casefold():
                glosses.append(Gloss(title, text, "crosslink", target))
    return glosses
