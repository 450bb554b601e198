"""The anchors that were gathered, by the page that they point at."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice

from anchortrans.gather.evidence import Evidence
from anchortrans.records import Anchor
from anchortrans.text import Language, language, name_key, strip_qualifier
from anchortrans.text.inflection import base_forms
from anchortrans.text.mentions import customs
from anchortrans.text.scripts import script_share
from anchortrans.text.tokens import is_unspaced
from anchortrans.text.urls import site, url_title
from anchortrans.text.wikis import edition

TITLE_KINDS = ("title", "url")
_EXPECTED, _INFLECTED = 5, 15  # spellings, and anchors of a page, that are compared for their endings
_EDITION = re.compile(r"https?://(?!www)([a-z-]{2,12})(?:\.m)?\.wikipedia\.org/")
_ADDRESS = re.compile(r"://|^www\.|^[a-z0-9.-]+\.[a-z]{2,}(?:/\S*)?$")

wiki_title = lru_cache(maxsize=1 << 16)(url_title)


@lru_cache(maxsize=1 << 16)
def bare_key(text: str) -> str:
    return name_key(strip_qualifier(text))


def local_share(text: str, target: Language) -> float:
    """The share of the text's letters that the target language writes, in the script asked for or in its usual one."""
    return script_share(text, target) or script_share(text, language(target.code))


def is_address(text: str) -> bool:
    return "." in text and _ADDRESS.search(text) is not None


@dataclass(slots=True)
class LinkedPage:
    """What one page is called. All counts are votes."""

    links: dict[str, float] = field(default_factory=dict)  # by the anchor's key
    kinds: dict[str, set[str]] = field(default_factory=dict)  # by key
    # Where the name links to it too, which is the idea of Ling et al. "Here" and bare addresses do not count.
    named: float = 0.0  # for the name
    foreign: float = 0.0  # for all the texts that may be in the name's language, itself included
    kept: float = 0.0  # for the name in the target language, alone or in a phrase
    local: dict[str, float] = field(default_factory=dict)  # by key, for the other texts in the target language

    def share(self, key: str) -> float:
        return self.links[key] / sum(self.links.values()) if key in self.links else 0.0

    @property
    def aboutness(self) -> float:
        """How far the name is what its own language calls the page."""
        return self.named / self.foreign if self.named else 0.0

    @property
    def headword(self) -> str | None:
        """The key of the title, if it is also an anchor or the URL. A web page's title is often no name at all."""
        titles = (key for key, kinds in self.kinds.items() if len(kinds) > 1 and not kinds.isdisjoint(TITLE_KINDS))
        return min(titles, key=lambda key: "title" not in self.kinds[key], default=None)


class Links:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._target = evidence, evidence.mention.target
        self.name_key = name_key(evidence.mention.name)
        self.pages: dict[str, LinkedPage] = {}
        linking = [anchor for anchor in evidence.anchors if anchor.target and anchor.kind != "aside"]
        for anchor in linking:
            page, key = self.pages.setdefault(anchor.target, LinkedPage()), bare_key(self.text_of(anchor))
            if anchor.kind not in TITLE_KINDS or not self._is_foreign_title(anchor):
                page.kinds.setdefault(key, set()).add(anchor.kind)
            if anchor.kind == "anchor":
                page.links[key] = page.links.get(key, 0.0) + self.votes(anchor)
        self.shared = {url: page for url, page in self.pages.items() if self.name_key in page.links}
        for anchor in linking:
            if anchor.kind == "anchor" and anchor.target in self.shared:
                self._count_by_language(anchor, self.shared[anchor.target])

    def votes(self, anchor: Anchor) -> float:
        """How many independent voices use the anchor.

        Within one site, each page is a voice. Where several sites speak, each has between one and two votes, so that
        a footer on ten thousand pages loses to two other sites.
        """
        pages, sites = max(anchor.pages, anchor.sites, 1), max(anchor.sites, 1)
        return sites * (2 - 1 / (1 + math.log(pages / sites))) if self._has_several_sites else pages

    def is_title(self, anchor: Anchor) -> bool:
        """Whether a title or URL names its page. On a wiki it does; elsewhere it is mostly a headline."""
        if anchor.kind not in TITLE_KINDS or not anchor.target or self._is_foreign_title(anchor):
            return False
        return bool(wiki_title(anchor.target)) or self.pages[anchor.target].headword == bare_key(anchor.text)

    def text_of(self, anchor: Anchor) -> str:
        """An inflected anchor counts for its dictionary form."""
        return self._bases.get((anchor.target, anchor.text), anchor.text)

    def _count_by_language(self, anchor: Anchor, page: LinkedPage) -> None:
        key, votes, name = bare_key(self.text_of(anchor)), self.votes(anchor), self.name_key
        is_noise = key in self._target.stop_keys or key in self._evidence.mention.source.stop_keys
        if key != name and (is_noise or is_address(anchor.text)):
            return
        stated, one_script = anchor.language.partition("-")[0].lower(), script_share(name, self._target) > 0
        is_local = local_share(anchor.text, self._target) > 0 and (not one_script or stated in ("", self._target.code))
        page.named += votes * (key == name)
        page.foreign += votes * (key == name or not is_local or (one_script and not stated))
        if name in key and (stated == self._target.code or (is_local and not one_script)):
            page.kept += votes
        elif is_local and key != name:
            page.local[key] = page.local.get(key, 0.0) + votes

    def _is_foreign_title(self, anchor: Anchor) -> bool:
        """The title of a page in another language says nothing of what the target language writes."""
        if host := _EDITION.match(anchor.target):
            return host[1] != edition(self._target.tag).host
        return not wiki_title(anchor.target) and not local_share(anchor.text, self._target)

    @cached_property
    def _has_several_sites(self) -> bool:
        links = [anchor for anchor in self._evidence.anchors if anchor.kind == "anchor"]
        # A backlink service names no linking page, and speaks for the whole web.
        if any(anchor.sites > 1 or not anchor.source for anchor in links):
            return True
        hosts = {"/".join(anchor.source.split("/", 3)[:3]) for anchor in links}
        return len(hosts) > 1 and len(set(map(site, hosts))) > 1  # the list of suffixes is slow to load

    @cached_property
    def _bases(self) -> dict[tuple[str, str], str]:
        counts: dict[str, dict[str, float]] = {}
        for anchor in self._evidence.anchors:
            is_local = anchor.kind == "anchor" and anchor.language in ("", self._target.code)
            if is_local and not is_unspaced(anchor.text) and local_share(anchor.text, self._target):
                counts.setdefault(anchor.target, {})[anchor.text] = anchor.pages
        bases = {}
        for url, texts in counts.items():
            titles = list(filter(None, [strip_qualifier(wiki_title(url))]))
            own = {text: pages for text, pages in islice(texts.items(), _INFLECTED) if bare_key(text) != self.name_key}
            if len(own) > 1 and (not titles or customs(self._target.code).inflects):
                expected = [self._evidence.mention.name, *list(self._evidence.expected.spellings)[:_EXPECTED]]
                found = base_forms(own, self._target, titles=titles, expected=expected)
                bases.update({(url, text): base for text, base in found.items() if not titles or base in titles})
        return bases
