"""From the staged bridges of all inputs to the file of entities: one task joins them, and many write a range each."""

import logging
import secrets
import sqlite3
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson

from anchortrans.corpus.contents import Bridges
from anchortrans.index import tables
from anchortrans.index.entities.database import created
from anchortrans.index.entities.joining import Joined, Joiner, joined
from anchortrans.index.entities.postings import TERMS
from anchortrans.index.entities.staging import has_staged, staged
from anchortrans.index.entities.store import ENTITIES
from anchortrans.index.entities.terms import postings
from anchortrans.index.entities.wikis import Wikis
from anchortrans.text.languages import code_of
from anchortrans.text.title_types import type_of

log = logging.getLogger(__name__)

_ROWS = "CREATE TABLE entities (number INTEGER PRIMARY KEY, item TEXT, type TEXT, fame INTEGER, names BLOB)"
_SCHEMA = f"""
CREATE TABLE sources (number INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE own_sources (number INTEGER PRIMARY KEY);
{_ROWS};
"""


@dataclass(frozen=True)
class Groups:
    """The pieces of each entity, ready to be written. The sets hold the numbers of sources."""

    path: Path
    count: int
    sources: list[str]
    own: set[int]
    typing: set[int]  # those that can state types


def join_entities(parts: list[Path], language: str, scratch: Path) -> Groups | None:
    """Nothing if the parts hold no entity with a name in the language."""
    if not has_staged(parts, "entities", "linked", "aliases", "page", "redirect", "langlinks"):
        return None
    sources, typing = dict[str, int](), set[int]()
    with created(path := scratch / secrets.token_hex(8)) as work:
        joiner = Joiner(work, language)
        for batch, states_types in _batches(parts, scratch):
            source = sources.setdefault(batch.source, len(sources))
            joiner.add(batch.rows, source, supplements=batch.table == "aliases")
            typing.update([source] * states_types)
        count = joiner.group()
    if sources and not count:
        log.warning("No entity in %s has a name in %s. Check --lang.", ", ".join(sources), language)
    return Groups(path, count, list(sources), joiner.own, typing - joiner.own) if count else None


def write_range(groups: Groups, numbers: range, language: str, folder: Path) -> None:
    """The rows of these entities, and a run of their terms."""
    entities = [_typed(one, groups.typing) for one in joined(groups.path, numbers, groups.own)]
    with created(folder / ENTITIES) as database:
        database.execute(_ROWS)
        database.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?)", map(_row, numbers, entities))
    names = [[name for _, rows in one.names for name in rows] for one in entities]
    tables.write(folder / TERMS, postings(names, [one.type for one in entities], language, numbers.start))


def join_ranges(groups: Groups, folders: Sequence[Path], out: Path) -> None:
    with created(out / ENTITIES) as database:
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO sources VALUES (?, ?)", enumerate(groups.sources))
        database.executemany("INSERT INTO own_sources VALUES (?)", zip(groups.own))
        for folder in folders:
            database.commit()
            database.execute("ATTACH ? AS piece", [str(folder / ENTITIES)])
            database.executescript("INSERT INTO entities SELECT * FROM piece.entities; DETACH piece")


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
