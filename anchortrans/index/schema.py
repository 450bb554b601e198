"""What the numbers in the tables mean. `docs/results.md` lists the tables."""

from enum import IntEnum
from functools import lru_cache
from urllib.parse import quote

import numpy as np

from anchortrans import limits
from anchortrans.index.tables import Array, Table
from anchortrans.records import Kind

TABLE_NAMES = ("urls", "names", "targets", "glosses", "spellings", "grams")
LINKERS = "linkers"  # a table that the indexes of earlier releases lack
KINDS: tuple[Kind, ...] = ("title", "url", "redirect", "anchor", "gloss", "aside", "crosslink")
TITLE, URL, REDIRECT, ANCHOR, GLOSS, ASIDE, CROSSLINK = range(len(KINDS))

NOWHERE = np.uint64(0)  # in place of the key of a URL
# A row of a run has a mark: the hash of its target or foreign name as written. A page uses a text with one mark once,
# so a second such use comes from a second copy of the page. Rows of anchor tables have no mark, and add up.
UNMARKED = np.uint64(0)
LOWER_HALF = np.uint64(2**32 - 1)
HALF = np.uint64(32)
TAG_CHARS = 8


class Role(IntEnum):
    """The most that the corpus knows of a URL."""

    MENTIONED = 0
    REDIRECT = 1
    PAGE = 2


def uses(pages: Array, sites: Array, counts: Array) -> Array:
    """One row for each time that a page uses a text: the page's key, then half of its site's key and the count."""
    return np.stack([pages, sites & ~LOWER_HALF | np.minimum(counts.astype(np.uint64), LOWER_HALF)], axis=1)


def target_keys(targets: Array, is_anchor: Array | bool) -> Array:
    """The keys of the table `targets`. Anchors have their own, so that a target's redirects cannot crowd them out."""
    keys: Array = targets ^ np.asarray(is_anchor, np.uint64)
    return keys


def followed(urls: Table, keys: Array) -> Array:
    """The rows of `urls` where redirects from these keys end, or -1 for an unknown key. A loop leads nowhere."""
    starts = urls.find(keys)
    ends, moving = starts.copy(), np.flatnonzero(starts >= 0)
    for _ in range(limits.MAX_REDIRECT_STEPS + 1):
        moving = moving[urls["leads_to"][ends[moving]] != NOWHERE]
        if not len(moving):
            break
        ends[moving] = urls.find(urls["leads_to"][ends[moving]])
    ends[moving] = starts[moving]
    return ends


def address(url: str) -> str:
    """A URL without its fragment, and with no character that a table cannot hold."""
    if url.isprintable():
        return url.partition("#")[0]
    return "".join(letter if letter.isprintable() else quote(letter, errors="replace") for letter in url.split("#")[0])


@lru_cache(maxsize=1024)
def language_number(tag: str) -> int:
    """A tag as its bytes. An unknown language is zero."""
    return int.from_bytes(tag.encode("ascii", "ignore")[:TAG_CHARS], "little")


@lru_cache(maxsize=1024)
def language_tag(number: int) -> str:
    return number.to_bytes(TAG_CHARS, "little").rstrip(b"\0").decode("ascii")
