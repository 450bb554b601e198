"""Entities from a wiki's tables: each article with its language links, and the titles that redirect to it."""

import logging
import sqlite3
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import orjson

from anchortrans.corpus.bridges.rows import BATCH_ROWS, EntityRow, NameRow, packed
from anchortrans.corpus.contents import Bridges, BridgeTable
from anchortrans.index.entities.staging import staged
from anchortrans.limits import MAX_REDIRECTS_KEPT
from anchortrans.progress import watched

log = logging.getLogger(__name__)

# Of language editions: the share that a short list may lack, the least that tells anything, and about all there are.
_UNSEEN, _FEWEST, _ALL = 0.8, 20, 100
_COLUMNS: dict[BridgeTable, tuple[str, ...]] = {
    "page": ("title", "is_redirect"),
    "redirect": ("title",),
    "langlinks": ("language", "title"),
    "page_props": ("name", "value"),
}
# With every column in the indexes, the joins never go back to the tables.
_INDEXES = """
PRAGMA threads = 2;
CREATE INDEX pages ON page (wiki, page, is_redirect, title);
CREATE INDEX redirects ON redirect (wiki, title, page);
CREATE INDEX links ON langlinks (wiki, page, language, title);
CREATE INDEX properties ON page_props (wiki, page, name, value);
"""
_ARTICLES = f"""
SELECT max(title),
    (SELECT json_group_array(json_array(language, title)) FROM langlinks l WHERE l.wiki = p.wiki AND l.page = p.page),
    (SELECT json_group_array(title) FROM (
        SELECT DISTINCT moved.title FROM redirect r CROSS JOIN page moved ON moved.wiki = r.wiki AND moved.page = r.page
        WHERE r.wiki = p.wiki AND r.title = p.title LIMIT {MAX_REDIRECTS_KEPT}
    )),
    (SELECT value FROM page_props s WHERE s.wiki = p.wiki AND s.page = p.page AND name = 'wikibase_item')
FROM page p WHERE wiki = ? AND NOT is_redirect
    AND EXISTS (SELECT 1 FROM langlinks l WHERE l.wiki = p.wiki AND l.page = p.page)
    AND NOT EXISTS (SELECT 1 FROM page_props s WHERE s.wiki = p.wiki AND s.page = p.page AND name = 'disambiguation')
GROUP BY page
"""
_LINKED = "SELECT count(DISTINCT language), count(DISTINCT page) FROM langlinks WHERE wiki = ?"
_REDIRECTS = """
SELECT r.title, json_group_array(DISTINCT moved.title)
FROM redirect r CROSS JOIN page moved ON moved.wiki = r.wiki AND moved.page = r.page
WHERE r.wiki = ? AND r.title IN (SELECT title FROM langlinks WHERE language = ?) GROUP BY r.title
"""


class Wikis:
    """The tables of all the wikis among the inputs, in a database that was empty."""

    def __init__(self, parts: list[Path], work: sqlite3.Connection) -> None:
        self._work, self._files = work, dict[str, dict[BridgeTable, str]]()
        for table, columns in _COLUMNS.items():
            work.execute(f"CREATE TABLE {table} (wiki, page, {', '.join(columns)})")
            for batch in staged(parts, table):
                self._files.setdefault(batch.language, {})[table] = batch.source
                wiki = list(self._files).index(batch.language)
                work.executemany(f"INSERT INTO {table} VALUES ({wiki}, ?{', ?' * len(columns)})", batch.rows)
        work.executescript(_INDEXES)

    def redirects(self) -> Iterator[Bridges]:
        """A wiki without language links gives other names to the titles that another wiki links to."""
        for wiki, (language, names) in enumerate(self._files.items()):
            if self._gives_redirects(names):
                found = self._work.execute(_REDIRECTS, (wiki, language))
                yield from _batches(
                    "aliases", names["redirect"], language, (_redirected(language, *row) for row in found)
                )

    def entities(self) -> Iterator[Bridges]:
        for wiki, (language, names) in enumerate(self._files.items()):
            if not (missing := [table for table in ("page", "langlinks") if table not in names]):
                linked, pages = self._work.execute(_LINKED, (wiki,)).fetchone()
                articles = watched("Joining articles", self._work.execute(_ARTICLES, (wiki,)), pages)
                rows = (_entity(language, linked, *row) for row in articles)
                yield from _batches("entities", names["langlinks"], language, rows)
            elif not self._gives_redirects(names):
                needed = " and ".join(f"{table}.sql.gz" for table in missing)
                log.warning("%s gives no entities without the same wiki's %s.", ", ".join(names.values()), needed)

    def _gives_redirects(self, names: Collection[BridgeTable]) -> bool:
        is_linked = any("langlinks" in others for others in self._files.values())
        return is_linked and "page" in names and "redirect" in names and "langlinks" not in names


def _batches(table: BridgeTable, source: str, language: str, rows: Iterator[EntityRow]) -> Iterator[Bridges]:
    while some := list(islice(rows, BATCH_ROWS)):
        yield Bridges(table, source, language, some)


def _redirected(language: str, title: str, redirects: str) -> EntityRow:
    names: list[NameRow] = [(language, "redirect", text) for text in orjson.loads(redirects)[:MAX_REDIRECTS_KEPT]]
    return "", None, 0, packed([(language, "title", title), *names])


def _entity(language: str, linked: int, title: str, links: str, redirects: str, item: str | None) -> EntityRow:
    titles = {language: title} | {tag: linked for tag, linked in orjson.loads(links) if tag != language}
    names: list[NameRow] = [(tag, "title", text) for tag, text in titles.items()]
    names += [(language, "redirect", text) for text in orjson.loads(redirects)]
    return item or "", None, _fame(len(titles), linked), packed(names)


def _fame(editions: int, linked: int) -> int:
    """Where a wiki links to few languages, an article that has nearly all of them has many more besides."""
    share = min(editions / max(linked + 1, _FEWEST), 1) if linked < _ALL else 0
    return round(editions / (1 - _UNSEEN * share**2))
