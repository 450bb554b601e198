"""Questions to the stored entities."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from anchortrans.index.entities.database import Database
from anchortrans.index.entities.older import older_terms
from anchortrans.index.entities.postings import TERMS, Postings
from anchortrans.index.entities.spotting import spots_in
from anchortrans.index.entities.terms import OTHER_WORD, PERSON_WORD, SHORTENED, WHOLE, key_of, words_of
from anchortrans.limits import MAX_ALIGNED_TITLES, MAX_ENTITIES, MAX_NAMESAKES
from anchortrans.records import Entity, Name, Passage
from anchortrans.text.chinese import simplify_character
from anchortrans.text.languages import code_of

ENTITIES = "entities.sqlite"

_COLUMNS = "item, type, fame, names"
_SIFTED = 10  # namesakes read for each one kept, where they may lack the other language


class EntityStore:
    """An entity comes with its names in the languages asked for, in the index's own and in English."""

    def __init__(self, tables: Path, language: str) -> None:
        self._database = Database(tables / ENTITIES)
        self._code = code_of(language)
        if not (tables / TERMS).exists():
            tables = older_terms(self._database, count_entities(tables), tables, language)
        self._postings = Postings(tables / TERMS)
        self.aligned_titles = lru_cache(1 << 11)(self._aligned_titles)
        self._sources: dict[int, str] = dict(self._database.rows("SELECT number, name FROM sources"))
        # An earlier release did not tell the user's tables from the public ones, unless they were alone.
        is_marked = self._database.rows("SELECT 1 FROM sqlite_master WHERE name = 'own_sources'")
        unmarked = "sources WHERE NOT (SELECT fame OR item != '' FROM entities WHERE number = 1)"
        self._own = {
            row[0] for row in self._database.rows(f"SELECT number FROM {'own_sources' if is_marked else unmarked}")
        }

    def named(self, text: str, source: str, target: str) -> list[Entity]:
        """Best known first. Where there are too many, those that have just this name are kept."""
        found = (self._postings.having(mark, source, text)[:MAX_ENTITIES].tolist() for mark in (WHOLE, SHORTENED))
        rows = self._rows(list(dict.fromkeys(chain(*found)))[:MAX_ENTITIES])
        return [self._entity(row, self._codes(source, target)) for row in rows]

    def titled(self, title: str, target: str) -> list[Entity]:
        """The entities of the page that has this title in the index's language."""
        rows = self._find(WHOLE, self._code, title, MAX_ENTITIES)
        entities = [self._entity(row, self._codes(target)) for row in rows]
        return [entity for entity in entities if has_title(entity, title, self._code)]

    def namesakes(self, word: str, source: str, target: str) -> list[Entity]:
        found: list[Entity] = []
        codes, wanted = self._codes(source, target), code_of(target)
        for mark in PERSON_WORD, OTHER_WORD:
            for row in self._find(mark, source, word, MAX_NAMESAKES * (1 if wanted == self._code else _SIFTED)):
                entity = self._entity(row, codes)
                if any(code_of(name.language) == wanted for name in entity.names):
                    found.append(entity)
                if len(found) == MAX_NAMESAKES:
                    return found
        return found

    def _aligned_titles(self, phrase: str, source: str, target: str) -> tuple[Passage, ...]:
        """The phrase's own translations, then those of the titles with all its words, organisations' first."""
        if not (words := words_of(phrase)):
            return ()
        most = MAX_ALIGNED_TITLES // (4 if words[1:] else 1)
        numbers = self._postings.having_all(OTHER_WORD, source, words)[: 8 * most].tolist()
        holders = self._rows(numbers, f"upper(type) IS NOT 'ORG', number LIMIT {most}")
        found = []
        for _, type, _, stored in self._find(WHOLE, source, phrase, 3) + holders:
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
        return bool((key := key_of(text)) and self._postings.are_names(language, [key])[0])

    def spotted(self, words: Sequence[str], language: str) -> list[tuple[int, int]]:
        return list(spots_in(words, lambda keys: self._postings.are_names(language, keys).tolist()))

    def every(self, source: str, target: str) -> Iterator[Entity]:
        codes = self._codes(source, target)
        return (self._entity(row, codes) for row in self._database.scan("entities", _COLUMNS))

    def _find(self, mark: int, language: str, text: str, limit: int) -> list[Any]:
        return self._rows(self._postings.having(mark, language, text)[:limit].tolist())

    def _rows(self, numbers: Sequence[int], order: str = "number") -> list[Any]:
        query = f"SELECT {_COLUMNS} FROM entities WHERE number IN ({','.join('?' * len(numbers))}) ORDER BY {order}"
        return self._database.rows(query, *numbers) if numbers else []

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


def count_entities(tables: Path) -> int:
    if not (tables / ENTITIES).exists():
        return 0
    return int(Database(tables / ENTITIES).rows("SELECT coalesce(max(number), 0) FROM entities")[0][0])


def titles_of(entity: Entity, code: str) -> list[str]:
    return [name.text for name in entity.names if name.kind == "title" and code_of(name.language) == code]


def has_title(entity: Entity, title: str, code: str) -> bool:
    """The loose key that found it would take Páris for Paris."""
    return any(page_key(each) == page_key(title) for each in titles_of(entity, code))


def page_key(title: str) -> str:
    """Equal for two writings of one page's title. A wiki ignores the case of the first letter, and Chinese script."""
    return "".join(map(simplify_character, title[:1].upper() + title[1:]))
