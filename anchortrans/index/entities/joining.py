"""Joining what several sources say of one entity. It works in a scratch database, so in bounded memory."""

import re
import sqlite3
from collections.abc import Container, Iterable, Iterator
from contextlib import closing
from functools import cache
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from anchortrans.corpus.bridges.rows import EntityRow, NameRow, unpacked
from anchortrans.index.folder import read_only
from anchortrans.records import EntityType
from anchortrans.text.languages import SAME_CODES, code_of

_SUPPLEMENTS = 2**40  # their numbers follow all others, as a piece only ever joins an earlier one
_RIVALS = 20  # of the pieces with one handle, only the first few can be joined: comparing all would be quadratic

# A piece is what one row says of one entity. A handle is one of its titles, or its Wikidata id.
# What is unknown is the empty text, which Python hands to SQLite several times as fast as NULL.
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
                AND (early.item = late.item OR '' IN (early.item, late.item))
                AND (early.english = late.english OR '' IN (early.english, late.english))
                AND (early.type = late.type OR '' IN (early.type, late.type))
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
WHERE groups.rowid BETWEEN ? AND ?
    AND pieces.number IN (SELECT groups.head UNION ALL SELECT number FROM heads WHERE heads.head = groups.head)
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
        self._handled = frozenset(["en", self._code])
        self._numbers = {False: count(), True: count(_SUPPLEMENTS)}
        self.own: set[int] = set()  # the sources that are the user's own name tables
        self._public: set[int] = set()
        database.executescript(_SCHEMA)

    def add(self, rows: Iterable[EntityRow], source: int, *, supplements: bool = False) -> None:
        """A supplement, such as a row of an alias table, says more about whatever has its title."""
        pieces, handles = [], []
        for item, entity_type, fame, names in rows:
            number = next(self._numbers[supplements])
            if fame or item or supplements:  # a public table counts languages, or gives Wikidata's ids
                self._public.add(source)
            if supplements:
                self._handled |= {code_of(tag) for tag, kind, _ in unpacked(names) if kind == "title"}
            titles: dict[str, str] = {}
            is_local = False
            for tag, kind, text in _in_languages(self._handled).findall(f"\n{names}"):
                is_local |= (code := code_of(tag)) == self._code
                if kind == "title":
                    titles.setdefault(code, text)
            pieces.append((number, item, entity_type or "", fame, int(is_local), source, names))
            facts = (source, item, titles.get("en", ""), entity_type or "")
            if item:
                handles.append((item, number, 0, *facts))
            for code, title in titles.items():
                handles.append((f"{code}:{title}", number, 1 if code == "en" else 2, *facts))
        self.own = {*self.own, source} - self._public
        self._database.executemany("INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?, ?)", pieces)
        self._database.executemany("INSERT INTO handles VALUES (?, ?, ?, ?, ?, ?, ?)", handles)

    def group(self) -> int:
        """Number the entities that have a name in the language, best known first, and return how many they are."""
        self._database.executescript(_JOIN)
        while self._database.execute(_SHORTEN).rowcount:
            pass
        self._database.executescript(_GROUPS)
        return int(self._database.execute("SELECT count(*) FROM groups").fetchone()[0])


def joined(path: Path, numbers: range, own: Container[int]) -> Iterator[Joined]:
    """These entities, from the database of a `Joiner` that has grouped them."""
    with closing(read_only(path)) as database:
        rows = database.execute(_PIECES, (numbers[0], numbers[-1])).fetchall()
    for (_, fame), group in groupby(rows, itemgetter(0, 1)):
        _, _, items, types, sources, names = zip(*group, strict=True)
        by_source = sorted(zip(sources, map(unpacked, names), strict=True), key=lambda one: one[0] not in own)
        yield Joined(max(items), next(filter(None, types), None), fame, _distinct(by_source))


@cache
def _in_languages(codes: frozenset[str]) -> re.Pattern[str]:
    """Finds the packed names in these languages, after a line break."""
    beginnings = "|".join(sorted(tag for tag in {*codes, *SAME_CODES} if code_of(tag) in codes))
    return re.compile(rf"\n((?:{beginnings})(?:-\S+)?)\t(\w+)\t(.*)")


def _distinct(by_source: list[tuple[int, list[NameRow]]]) -> list[tuple[int, list[NameRow]]]:
    """Each name once, under the first source that has it."""
    if len(by_source) == 1:
        return by_source
    first: dict[NameRow, int] = {}
    for source, names in by_source:
        for tag, kind, text in names:
            first.setdefault((tag, kind, text), source)
    return [(source, [name for name, _ in group]) for source, group in groupby(first.items(), itemgetter(1))]
