"""Joining what several sources say of one entity. It works in a scratch database, so in bounded memory."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from operator import itemgetter
from typing import NamedTuple

import orjson

from anchortrans.corpus.bridges.rows import EntityRow, NameRow
from anchortrans.index.entities.database import Insert
from anchortrans.progress import watched
from anchortrans.records import EntityType
from anchortrans.text.languages import code_of

_SUPPLEMENTS = 2**40  # their numbers follow all others, as a piece only ever joins an earlier one
_RIVALS = 20  # of the pieces with one handle, only the first few can be joined: comparing all would be quadratic

# A piece is what one row says of one entity. A handle is one of its titles, or its Wikidata id.
_SCHEMA = """
CREATE TABLE pieces (number INTEGER PRIMARY KEY, item, type, fame, is_local, source, names);
CREATE TABLE handles (handle, number, strength, source, item, english, type);
CREATE TABLE heads (number INTEGER PRIMARY KEY, head);
"""
# Two rows of one table are two entities, whatever they are called. So are two items, and two English titles. With
# `min`, SQLite takes the other columns from the row that has the least.
_JOIN = f"""
CREATE INDEX by_handle ON handles (handle, number);
INSERT INTO heads SELECT number, head FROM (
    SELECT number, head, min(strength) FROM (
        SELECT late.number, late.strength, (
            SELECT early.number FROM (
                SELECT * FROM handles WHERE handle = late.handle AND number < late.number
                ORDER BY number LIMIT {_RIVALS}
            ) early WHERE (late.strength = 0 OR (
                (early.source != late.source OR late.number >= {_SUPPLEMENTS})
                AND coalesce(early.item = late.item, 1)
                AND coalesce(early.english = late.english, 1)
                AND coalesce(early.type = late.type, 1)
            )) ORDER BY early.number LIMIT 1
        ) AS head FROM handles late
    ) WHERE head IS NOT NULL GROUP BY number
);
"""
_SHORTEN = """
UPDATE heads SET head = (SELECT up.head FROM heads up WHERE up.number = heads.head)
WHERE head IN (SELECT number FROM heads)
"""
_GROUPS = """
CREATE INDEX by_head ON heads (head);
CREATE TABLE groups AS
SELECT coalesce(head, number) AS head, max(fame) AS fame FROM pieces LEFT JOIN heads USING (number)
GROUP BY 1 HAVING max(is_local) ORDER BY 2 DESC, 1;
"""
_PIECES = """
SELECT groups.rowid, groups.fame, item, type, source, names FROM groups CROSS JOIN pieces
WHERE pieces.number IN (SELECT groups.head UNION ALL SELECT number FROM heads WHERE heads.head = groups.head)
ORDER BY groups.rowid
"""


class Joined(NamedTuple):
    item: str
    type: EntityType | None
    fame: int
    names: list[tuple[int, list[NameRow]]]  # by the number of their source
    is_type_guessed: bool = False


class Joiner:
    """Add the supplements first: their subjects tell in which languages the titles must be handles."""

    def __init__(self, database: sqlite3.Connection, language: str) -> None:
        self._database, self._code = database, code_of(language)
        self._handled = {"en", self._code}
        self._numbers = {False: count(), True: count(_SUPPLEMENTS)}
        self.own: set[int] = set()  # the sources that are the user's own name tables
        self._public: set[int] = set()
        database.executescript(_SCHEMA)

    def add(self, rows: Iterable[EntityRow], source: int, insert: Insert, *, supplements: bool = False) -> None:
        """A supplement, such as a row of an alias table, says more about whatever has its title."""
        pieces, handles = [], []
        for item, entity_type, fame, names in rows:
            number = next(self._numbers[supplements])
            if fame or item or supplements:  # a public table counts languages, or gives Wikidata's ids
                self._public.add(source)
            if supplements:
                self._handled.update(code_of(tag) for tag, kind, _ in names if kind == "title")
            titles: dict[str, str] = {}
            is_local = False
            for tag, kind, text in names:
                if (code := code_of(tag)) in self._handled:
                    is_local = is_local or code == self._code
                    if kind == "title":
                        titles.setdefault(code, text)
            pieces.append((number, item, entity_type, fame, is_local, source, orjson.dumps(names)))
            facts = (source, item or None, titles.get("en"), entity_type)
            if item:
                handles.append((item, number, 0, *facts))
            for code, title in titles.items():
                handles.append((f"{code}:{title}", number, 1 if code == "en" else 2, *facts))
        self.own = {*self.own, source} - self._public
        insert("pieces", pieces)
        insert("handles", handles)

    def joined(self) -> Iterator[Joined]:
        """The entities that have a name in the language, best known first."""
        self._database.executescript(_JOIN)
        while self._database.execute(_SHORTEN).rowcount:
            pass
        self._database.executescript(_GROUPS)
        (total,) = self._database.execute("SELECT count(*) FROM groups").fetchone()
        groups = groupby(self._database.execute(_PIECES), itemgetter(0, 1))
        for (_, fame), group in watched("Writing entities", groups, total):
            _, _, items, types, sources, names = zip(*group, strict=True)
            by_source = list(zip(sources, map(orjson.loads, names), strict=True))
            by_source.sort(key=lambda one: one[0] not in self.own)
            yield Joined(max(items), next(filter(None, types), None), fame, _distinct(by_source))


def _distinct(by_source: list[tuple[int, list[NameRow]]]) -> list[tuple[int, list[NameRow]]]:
    """Each name once, under the first source that has it."""
    if len(by_source) == 1:
        return by_source
    first: dict[NameRow, int] = {}
    for source, names in by_source:
        for tag, kind, text in names:
            first.setdefault((tag, kind, text), source)
    return [(source, [name for name, _ in group]) for source, group in groupby(first.items(), itemgetter(1))]
