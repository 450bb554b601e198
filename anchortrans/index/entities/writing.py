"""From the staged bridges of all inputs to the file of entities."""

import logging
import secrets
import sqlite3
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from pathlib import Path

import orjson

from anchortrans.corpus.bridges.rows import BATCH_ROWS
from anchortrans.corpus.contents import Bridges
from anchortrans.index.entities.database import TOKENS, created, inserting
from anchortrans.index.entities.joining import Joined, Joiner
from anchortrans.index.entities.staging import has_staged, staged
from anchortrans.index.entities.store import ENTITIES
from anchortrans.index.entities.terms import terms_of
from anchortrans.index.entities.wikis import Wikis
from anchortrans.text.languages import code_of
from anchortrans.text.title_types import type_of

log = logging.getLogger(__name__)

# Entities are numbered by fame, so the first that a term finds are the best known.
_SCHEMA = f"""
CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE own_sources (number INTEGER PRIMARY KEY);
CREATE TABLE entities (number INTEGER PRIMARY KEY, item TEXT, type TEXT, fame INTEGER, names BLOB);
CREATE VIRTUAL TABLE terms USING fts5(line, detail=none, {TOKENS});
INSERT INTO terms (terms, rank) VALUES ('hashsize', 64000000), ('automerge', 0), ('crisismerge', 500);
"""


def write_entities(parts: list[Path], draft: Path, language: str, scratch: Path) -> int:
    """Write the file if the parts hold any bridge, and return the number of entities."""
    if not has_staged(parts, "entities", "linked", "aliases", "page", "redirect", "langlinks"):
        return 0
    sources, typing = dict[str, int](), set[int]()
    with created(scratch / secrets.token_hex(8)) as work, created(draft / ENTITIES) as database:
        joiner = Joiner(work, language)
        with inserting(work) as insert:
            for batch, states_types in _batches(parts, scratch):
                source = sources.setdefault(batch.source, len(sources))
                joiner.add(batch.rows, source, insert, supplements=batch.table == "aliases")
                typing.update([source] * states_types)
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO sources (name, number) VALUES (?, ?)", sources.items())
        database.executemany("INSERT INTO own_sources VALUES (?)", zip(joiner.own))
        typing -= joiner.own
        written = _write((_typed(one, typing) for one in joiner.joined()), database, language)
    if sources and not written:
        log.warning("No entity in %s has a name in %s. Check --lang.", ", ".join(sources), language)
    return written


def _batches(parts: list[Path], scratch: Path) -> Iterator[tuple[Bridges, bool]]:
    """Each with whether its source can state types."""
    with created(scratch / secrets.token_hex(8)) as work:
        wikis = Wikis(parts, work)
        for batches in (staged(parts, "aliases"), wikis.redirects()):
            yield from ((batch, False) for batch in batches)
        yield from ((batch, True) for batch in staged(parts, "entities"))
        for batches in (_linked_pages(parts, work), wikis.entities()):
            yield from ((batch, False) for batch in batches)


def _typed(entity: Joined, typing: Container[int]) -> Joined:
    """A public table that gives an entity no type says that it has none. A wiki's dumps say nothing."""
    if entity.type or any(source in typing for source, _ in entity.names):
        return entity
    titles = {code_of(tag): text for _, rows in entity.names for tag, kind, text in rows if kind == "title"}
    return entity._replace(type=type_of(titles), is_type_guessed=True) if entity.fame and titles else entity


def _linked_pages(parts: list[Path], work: sqlite3.Connection) -> Iterator[Bridges]:
    """Sorted, as the order in which a dump's pages were read depends on the number of workers."""
    work.execute("CREATE TABLE linked (source, rows)")
    found = ((batch.source, orjson.dumps(batch.rows)) for batch in staged(parts, "linked"))
    work.executemany("INSERT INTO linked VALUES (?, ?)", found)
    for source, rows in work.execute("SELECT * FROM linked ORDER BY source, rows"):
        yield Bridges("entities", source, "", orjson.loads(rows))


def _row(number: int, entity: Joined) -> tuple[object, ...]:
    """A guessed type is stored in lower case, and a guess of none as the empty text."""
    type = (entity.type or "").lower() if entity.is_type_guessed else entity.type
    return number, entity.item, type, entity.fame, orjson.dumps(entity.names)


def _write(entities: Iterable[Joined], database: sqlite3.Connection, language: str) -> int:
    main, numbered, written = ("en", code_of(language)), enumerate(entities, 1), 0
    with inserting(database) as insert:
        while some := list(islice(numbered, BATCH_ROWS)):
            insert("entities", [_row(number, one) for number, one in some])
            names = [[name for _, rows in one.names for name in rows] for _, one in some]
            lines = terms_of(names, [one.type for _, one in some], main)
            insert("terms (rowid, line)", list(enumerate(lines, written + 1)))
            written += len(some)
    database.execute("INSERT INTO terms (terms) VALUES ('optimize')")
    return written
