"""Questions to the stored entities."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import orjson

from anchortrans.index.entities.database import Database, quoted
from anchortrans.index.entities.spotting import spots_in
from anchortrans.index.entities.terms import OTHER_WORD, PERSON_WORD, SHORTENED, WHOLE, key_of, term, words_of
from anchortrans.limits import MAX_ALIGNED_TITLES, MAX_ENTITIES, MAX_NAMESAKES
from anchortrans.records import Entity, Name, Passage
from anchortrans.text.chinese import simplify_character
from anchortrans.text.languages import code_of

ENTITIES = "entities.sqlite"

_COLUMNS = "item, type, fame, names"
_FIND = f"""
SELECT number, {_COLUMNS} FROM entities
WHERE number IN (SELECT rowid FROM terms WHERE terms MATCH ? ORDER BY rowid LIMIT ?) ORDER BY number
"""
_FIND_BODIES = f"""
SELECT number, {_COLUMNS} FROM entities
WHERE number IN (SELECT rowid FROM terms WHERE terms MATCH ?1 ORDER BY rowid LIMIT 8 * ?2)
ORDER BY upper(type) IS NOT 'ORG', number LIMIT ?2
"""
_KEYS_AT_ONCE = 256
_BEGINNING = f"""
SELECT substr(term, ?2) FROM vocabulary WHERE term >= ?1 AND term < ?1 || char(0x10ffff) LIMIT {_KEYS_AT_ONCE}
"""
_SIFTED = 10  # namesakes read for each one kept, where they may lack the other language


class EntityStore:
    """An entity comes with its names in the languages asked for, in the index's own and in English."""

    def __init__(self, tables: Path, language: str) -> None:
        self._database = Database(tables / ENTITIES)
        self._code = code_of(language)
        self._database.rows("PRAGMA temp_store = MEMORY")
        self._database.rows("CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, terms, row)")
        self._beginning = lru_cache(1 << 14)(self._read_beginning)
        self.aligned_titles = lru_cache(1 << 11)(self._aligned_titles)
        self._sources: dict[int, str] = dict(self._database.rows("SELECT number, name FROM sources"))
        # An earlier release did not tell the user's tables from the public ones, unless they were alone.
        is_marked = self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'own_sources'")
        unmarked = "sources WHERE NOT (SELECT fame OR item != '' FROM entities WHERE number = 1)"
        self._own = {
            row[0] for row in self._database.rows(f"SELECT number FROM {'own_sources' if is_marked else unmarked}")
        }

    def count(self) -> int:
        return int(self._database.rows("SELECT coalesce(max(number), 0) FROM entities")[0][0])

    def named(self, text: str, source: str, target: str) -> list[Entity]:
        """Best known first. Where there are too many, those that have just this name are kept."""
        rows = self._database.rows(_FIND, _either(source, text), MAX_ENTITIES + 1) if key_of(text) else []
        if len(rows) > MAX_ENTITIES:
            whole = self._find(WHOLE, source, text, MAX_ENTITIES)
            rows = sorted(list({row[0]: row for row in whole + rows}.values())[:MAX_ENTITIES])
        return [self._entity(row[1:], self._codes(source, target)) for row in rows]

    def titled(self, title: str, target: str) -> list[Entity]:
        """The entities of the page that has this title in the index's language."""
        rows = self._find(WHOLE, self._code, title, MAX_ENTITIES)
        entities = [self._entity(row[1:], self._codes(target)) for row in rows]
        return [entity for entity in entities if has_title(entity, title, self._code)]

    def namesakes(self, word: str, source: str, target: str) -> list[Entity]:
        found: list[Entity] = []
        codes, wanted = self._codes(source, target), code_of(target)
        for mark in PERSON_WORD, OTHER_WORD:
            for row in self._find(mark, source, word, MAX_NAMESAKES * (1 if wanted == self._code else _SIFTED)):
                entity = self._entity(row[1:], codes)
                if any(code_of(name.language) == wanted for name in entity.names):
                    found.append(entity)
                if len(found) == MAX_NAMESAKES:
                    return found
        return found

    def _aligned_titles(self, phrase: str, source: str, target: str) -> tuple[Passage, ...]:
        """The phrase's own translations, then those of the titles with all its words, organisations' first."""
        if not (words := words_of(phrase)):
            return ()
        query = " AND ".join(quoted(term(OTHER_WORD, source, word)) for word in words)
        holders = self._database.rows(_FIND_BODIES, query, MAX_ALIGNED_TITLES // (4 if words[1:] else 1))
        found = []
        for _, _, type, _, stored in self._find(WHOLE, source, phrase, 3) + holders:
            rows = ((tag, kind, text, number) for number, names in orjson.loads(stored) for tag, kind, text in names)
            titles = {code_of(tag): (text, number) for tag, kind, text, number in reversed([*rows]) if kind == "title"}
            if (
                type not in ("PER", "per")
                and (ours := titles.get(code_of(source)))
                and (theirs := titles.get(code_of(target)))
            ):
                found.append(Passage(ours[0], self._sources[theirs[1]], theirs[0]))
        return tuple(dict.fromkeys(found))

    def knows(self, text: str, language: str) -> bool:
        query = _either(language, text)
        return bool(key_of(text) and self._database.rows("SELECT 1 FROM terms WHERE terms MATCH ? LIMIT 1", query))

    def spotted(self, words: Sequence[str], language: str) -> list[tuple[int, int]]:
        return list(spots_in(words, partial(self._following, code_of(language))))

    def _following(self, code: str, key: str) -> str:
        """One question costs as much as reading fifty keys, so all that begin alike are read, unless they are many."""
        for size in range(1, len(key) + 1):
            if len(keys := self._beginning(code, key[:size])) < _KEYS_AT_ONCE:
                break
        return keys[at] if (at := bisect_left(keys, key)) < len(keys) else ""

    def _read_beginning(self, code: str, start: str) -> list[str]:
        marks = [f"{mark}{code}_" for mark in (WHOLE, SHORTENED)]
        rows = (row for mark in marks for row in self._database.rows(_BEGINNING, mark + start, len(mark) + 1))
        return sorted(key for (key,) in rows)

    def every(self, source: str, target: str) -> Iterator[Entity]:
        codes = self._codes(source, target)
        return (self._entity(row, codes) for row in self._database.scan("entities", _COLUMNS))

    def _find(self, mark: str, language: str, text: str, limit: int) -> list[Any]:
        return self._database.rows(_FIND, quoted(term(mark, language, text)), limit) if key_of(text) else []

    def _codes(self, *languages: str) -> set[str]:
        return {"en", self._code, *map(code_of, languages)}

    def _entity(self, row: Sequence[Any], codes: Container[str]) -> Entity:
        item, written_type, fame, stored = row
        try:
            names = tuple(
                Name(text, tag, kind, 0, self._sources[source], is_own=source in self._own)
                for source, rows in orjson.loads(stored)
                for tag, kind, text in rows
                if code_of(tag) in codes
            )
            is_guessed = written_type is not None and not written_type.isupper()
            return Entity(
                item or self._id(names), names, (written_type and written_type.upper()) or None, fame, is_guessed
            )
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self._database.damaged(error) from error

    def _id(self, names: Sequence[Name]) -> str:
        """The same whichever languages are asked for."""
        own = (name for name in names if code_of(name.language) in ("en", self._code))
        name = min(own, key=lambda name: (name.kind != "title", code_of(name.language) != "en"))
        return f"{code_of(name.language)}:{name.text}"


def _either(language: str, text: str) -> str:
    return " OR ".join(quoted(term(mark, language, text)) for mark in (WHOLE, SHORTENED))


def titles_of(entity: Entity, code: str) -> list[str]:
    return [name.text for name in entity.names if name.kind == "title" and code_of(name.language) == code]


def has_title(entity: Entity, title: str, code: str) -> bool:
    """The loose key that found it would take Páris for Paris."""
    return any(page_key(each) == page_key(title) for each in titles_of(entity, code))


def page_key(title: str) -> str:
    """Equal for two writings of one page's title. A wiki ignores the case of the first letter, and Chinese script."""
    return "".join(map(simplify_character, title[:1].upper() + title[1:]))
