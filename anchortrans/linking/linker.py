"""Resolving one mention."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from anchortrans.index import Index, Target
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.linking.langlinks import LangLinks
from anchortrans.names.titles import TitleFinder
from anchortrans.names.titles.finder import checked_mention
from anchortrans.records import EntityType
from anchortrans.text import strip_qualifier
from anchortrans.text.urls import url_title

log = logging.getLogger(__name__)

Way = Literal["anchor", "langlinks", "name_model", "none"]

MIN_CONFIDENCE = 0.5

_RIVAL = 0.5  # a target with under this share of the first one's links is not what the mention usually means
_ENGLISH_WIKIPEDIA = re.compile(r"https?://en\.(m\.)?wikipedia\.org/", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    """The English title of a mention, or `None`, and which way gave it."""

    title: str | None
    way: Way
    confidence: float = 0.0
    page: str = ""  # the URL that the index's anchors lead to, if the answer rests on one


class Linker:
    """Follows anchors and language links, and falls back on the name model where they have nothing."""

    def __init__(
        self,
        index: Index,
        finder: TitleFinder,
        langlinks: LangLinks | None = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        self._index, self._finder, self._min_confidence = index, finder, min_confidence
        self._langlinks = langlinks or LangLinks()
        self._warned = False

    def link(self, mention: str, type: EntityType | None = None) -> Link:
        """An overlong mention raises `InputError`."""
        if not (mention := checked_mention(mention)):
            return Link(None, "none")
        senses = self._senses(mention)
        for target, share in senses:
            if title := self._english(target):
                return Link(title, "anchor", share, target.url)
        if title := self._langlinks.english(mention):
            return Link(title, "langlinks", 1.0)
        best = max(self._guesses(mention, type, senses), key=lambda link: link.confidence, default=None)
        return best if best and best.confidence >= self._min_confidence else Link(None, "none")

    def _senses(self, mention: str) -> list[tuple[Target, float]]:
        """The pages that the mention usually means, with their shares of its uses. Being a title counts as one use."""
        uses = {target: target.count + target.is_title for target in self._index.targets(mention)}
        total, most = sum(uses.values()), max(uses.values(), default=0)
        # Among equals, a page that needs a qualifier is the lesser namesake.
        titles = {target: url_title(target.url) or target.title for target in uses}
        ranked = sorted(uses, key=lambda target: (-uses[target], titles[target] != strip_qualifier(titles[target])))
        return [(target, uses[target] / total) for target in ranked if uses[target] >= _RIVAL * most > 0]

    def _english(self, target: Target) -> str | None:
        if _ENGLISH_WIKIPEDIA.match(target.url):
            return url_title(target.url)
        if self._langlinks.needs_page_ids and not target.page_id and not self._warned:
            self._warned = True
            log.warning(
                "A wiki's own langlinks dump knows pages by their ids, and the index has none for some, such as %s. "
                "Index the wiki's whole XML dump, or give the language links as a table.",
                target.url,
            )
        return self._langlinks.english(url_title(target.url) or target.title, target.page_id)

    def _guesses(self, mention: str, type: EntityType | None, senses: list[tuple[Target, float]]) -> Iterator[Link]:
        """The name model reads the title of the page that is meant, which says more than `Obama` does."""
        for target, share in senses[:1]:
            page_title = strip_qualifier(url_title(target.url))
            if 0 < len(page_title) <= MAX_NAME_CHARS and page_title != mention:
                for match in self._finder.find(page_title, type, 1):
                    yield Link(match.title, "name_model", share * match.probability, target.url)
        for match in self._finder.find(mention, type, 1):
            yield Link(match.title, "name_model", match.probability)
