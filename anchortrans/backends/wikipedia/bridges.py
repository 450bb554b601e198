"""The entities of many names at once: two requests for 50 names, and a few more for those that need them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from anchortrans.backends.replies import rows, string
from anchortrans.backends.wikipedia.answers import Answer, Article, batches, readable
from anchortrans.backends.wikipedia.api import MediaWikiApi
from anchortrans.backends.wikipedia.sitelinks import MAX_SENSES, label_codes, linked_from
from anchortrans.records import Entity, Name
from anchortrans.text import language, loose_key
from anchortrans.text.keys import apostrophe_variants
from anchortrans.text.title_types import type_by_names
from anchortrans.text.wikis import edition, edition_named

_SENSE_REQUESTS = 20  # of 500 links each, for all the disambiguation pages of a batch


class Bridges:
    """One direction between two languages."""

    def __init__(self, api: MediaWikiApi, source_language: str, target_language: str) -> None:
        self._api, self._from, self._to = api, source_language, target_language
        self._is_family = "{wiki}" in api.url

    def of(self, names: Sequence[str]) -> list[list[Entity]]:
        if not self._is_family and self._api.wiki(self._to).language != language(self._from).code:
            return [self._linking_to(name) for name in names]
        senses = self._senses(names)
        articles = list({article.id: article for found in senses.values() for article, _ in found}.values())
        items = self._items(articles)
        titles = self._target_names([article for article in articles if article.item not in items])

        def entity(article: Article, called: Name) -> Entity:
            fame, others = items.get(article.item) or (0, titles.get(article.id, []))
            known = [self._title(article), called, *self._link(article), *others]
            distinct = {(name.text, name.language, name.kind): name for name in reversed(known)}
            id = article.item or f"{edition(self._from).tag}:{article.title}"
            return _typed(id, tuple(reversed(distinct.values())), fame)

        entities = [[entity(*sense) for sense in senses.get(name, ())] for name in names]
        return [sorted(found, key=lambda one: -one.fame) for found in entities]

    def _senses(self, names: Sequence[str]) -> dict[str, list[tuple[Article, Name]]]:
        """The articles of each name that the wiki knows, each with the name by which it was reached."""
        found = self._articles({name: [name] for name in names})
        found |= self._articles({name: _other_writings(name) for name in names if name not in found})
        lists = {name: article for name, (article, _) in found.items() if article.is_disambiguation}
        return {name: [sense] for name, sense in found.items()} | self._listed(lists)

    def _articles(self, writings: Mapping[str, Sequence[str]]) -> dict[str, tuple[Article, Name]]:
        found = {}
        answers = [self._ask(titles=batch) for batch in batches(one for many in writings.values() for one in many)]
        for name, titles in writings.items():
            for title, answer in ((title, answer) for title in titles for answer in answers):
                if article := answer.article(title):
                    found[name] = article, self._called(article, answer.as_stored(title))
                    break
        return found

    def _listed(self, lists: Mapping[str, Article]) -> dict[str, list[tuple[Article, Name]]]:
        """The articles that disambiguation pages link to, and that have the name in their title."""
        senses: dict[str, list[tuple[Article, Name]]] = {name: [] for name in lists}
        for batch in batches(page.title for page in lists.values()):
            answer = self._ask(titles=batch, generator="links", gplnamespace=0, gpllimit="max", rounds=_SENSE_REQUESTS)
            if answer.continuation:
                continue  # with some senses unseen, another could pass for the only one
            for name, page in lists.items():
                if page.title in batch.split("|"):
                    senses[name] = self._holding(name, page, answer)
        return senses

    def _holding(self, name: str, page: Article, answer: Answer) -> list[tuple[Article, Name]]:
        key, found = loose_key(name), {}
        for title in (*answer.redirect_titles(), *answer.articles):
            if (article := answer.article(title)) and not article.is_disambiguation:
                bare = title.partition(" (")[0].partition(", ")[0]
                if key == loose_key(bare):
                    found[article.id] = article, self._called(article, title)
                elif key in map(loose_key, _ends(bare)):
                    found.setdefault(article.id, (article, Name(name, self._from, "alias", source=readable(page.url))))
        # Ids follow age, and well-known subjects got their articles first.
        return sorted(found.values(), key=lambda sense: (not sense[0].langlinks, sense[0].id))[:MAX_SENSES]

    def _ask(self, **pages: Any) -> Answer:
        """A request can be kept to only one prefix, and all languages' links would fill twenty replies."""
        answer = Answer()
        for prefix in edition(self._to).prefixes:
            self._api.query(
                self._from,
                **pages,
                into=answer,
                to_the_end=True,
                redirects=1,
                converttitles=1,
                prop="langlinks|pageprops|info",
                inprop="url",
                llprop="url",
                lllimit="max",
                lllang=prefix,
            )
            if answer.continuation or all(article.langlinks for article in answer.articles.values()):
                break
        return answer

    def _title(self, article: Article) -> Name:
        return Name(article.title, self._from, source=readable(article.url))

    def _called(self, article: Article, title: str) -> Name:
        return Name(title, self._from, "title" if title == article.title else "redirect", source=readable(article.url))

    def _link(self, article: Article) -> list[Name]:
        """The title in the target language. A link to a section gives none, as that article is about more."""
        links = [(title, article.langlink_urls.get(code, "")) for code, title in article.langlinks.items()]
        return [Name(title, self._to, source=readable(url)) for title, url in links[:1] if title and "#" not in title]

    def _items(self, articles: Sequence[Article]) -> dict[str, tuple[int, list[Name]]]:
        """Each Wikidata item's fame and names. Its claims, which hold the type, are too large to fetch in batches."""

        def read(reply: Any) -> dict[str, tuple[int, list[Name]]]:
            return {
                id: (sum(map(_is_wikipedia, item.get("sitelinks") or ())), list(self._item_names(id, item)))
                for id, item in reply["entities"].items()
                if "missing" not in item
            }

        items: dict[str, tuple[int, list[Name]]] = {}
        for ids in batches(article.item for article in articles) if self._api.wikidata else ():
            asked = {"action": "wbgetentities", "ids": ids, "props": "labels|aliases|sitelinks"}
            items |= self._api.ask(self._api.wikidata, read, **asked)
        return items

    def _item_names(self, id: str, item: Any) -> Iterator[Name]:
        url, labels, aliases = self._api.item_url(id), item.get("labels") or {}, item.get("aliases") or {}
        if english := (item.get("sitelinks") or {}).get("enwiki"):
            yield Name(string(english["title"]), "en", source=url)
        for tag in (self._from, self._to):
            codes = label_codes(tag)
            for code in [code for code in codes if code in labels][:1]:
                yield Name(string(labels[code]["value"]), tag, "label", source=url)
            for code in codes:
                yield from (Name(string(row["value"]), tag, "alias", source=url) for row in rows(aliases.get(code)))

    def _target_names(self, articles: Sequence[Article]) -> dict[int, list[Name]]:
        """Without Wikidata, the target's redirects are its other names."""
        linked = {article.id: link.text for article in articles if self._is_family for link in self._link(article)}
        names: dict[int, list[Name]] = {}
        for batch in batches(linked.values()):
            answer = self._api.query(
                self._to,
                titles=batch,
                redirects=1,
                converttitles=1,
                prop="redirects|info",
                inprop="url",
                rdnamespace=0,
                rdprop="title|fragment",
                rdlimit="max",
            )
            for id, title in linked.items():
                # A link that lands on a redirect may have landed on a wider subject, whose names are not ours.
                if page := answer.articles.get(answer.as_stored(title)):
                    names[id] = [Name(text, self._to, "redirect", source=readable(page.url)) for text in page.redirects]
        return names

    def _linking_to(self, name: str) -> list[Entity]:
        """With only the target language's wiki to ask, which takes one title a request."""
        wiki, title = self._api.wiki(self._to), name[:1].upper() + name[1:]
        return [
            _typed(
                f"{edition(self._to).tag}:{page}",
                (Name(title, self._from, source=wiki.url(page)), Name(page, self._to, source=wiki.url(page))),
            )
            for page in (linked_from(self._api, name, self._from, self._to) if any(batches([name])) else ())
        ]


def _typed(id: str, names: tuple[Name, ...], fame: int = 0) -> Entity:
    return Entity(id, names, type_by_names(names), fame, is_type_guessed=True)


def _other_writings(name: str) -> list[str]:
    """Titles are exact in case and apostrophe. One word in capitals is an acronym, and stays."""
    is_plain = name.islower() or (name.isupper() and " " in name)
    cased = [name, name.title(), name.capitalize()] if is_plain else [name]
    return [text for one in cased for text in apostrophe_variants(one) if text != name]


def _ends(title: str) -> Iterator[str]:
    """The first words and the last: Apple of Apple Inc., Trump of Donald Trump."""
    words = title.replace("·", " ").replace("・", " ").split()
    for cut in range(1, len(words)):
        yield from (" ".join(words[:cut]), " ".join(words[cut:]))


def _is_wikipedia(site: str) -> bool:
    return edition_named(site) is not None
