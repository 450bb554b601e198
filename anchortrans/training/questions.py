"""A name to learn from, and sources that hide some of what they know of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from anchortrans.backends import Backends
from anchortrans.records import Anchor, Entity, EntityType, Entry, Name, Passage, Query
from anchortrans.text import strip_qualifier
from anchortrans.text.title_types import type_by_names

Types = Literal["stated", "guessed", "none"]


class Veil(NamedTuple):
    """What the sources are made to lack."""

    entity: str = ""  # its id
    types: Types = "stated"
    links: bool = False  # of every entity
    link: Name | None = None  # one use of it, which is the answer
    glosses: bool = False
    aliases: bool = False  # in any language but English


class Question(NamedTuple):
    entry: Entry
    references: Sequence[str]
    meant: str | None = None  # the id of the entity, where the model of entities can learn from it; empty for none
    veil: Veil = Veil()
    weight: float = 1.0
    is_guessable: bool = True  # False where the references translate another name of a hidden entity


class Veiled(Backends):
    """Among its neighbours, a hidden entity teaches that what is attested and alike may still be someone else's."""

    def __init__(self, whole: Backends, pairs: Sequence[tuple[str, str]] = ()) -> None:
        """`pairs` stand in for the corpus's glosses, from which a language without a name model learns one."""
        vars(self).update(vars(whole))
        self.veil, self._hidden_titles, self._gloss_pairs = Veil(), set[str](), list(pairs)

    def draw(self, veil: Veil) -> None:
        self.veil, self._hidden_titles = veil, set()

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return list(map(self._seen, super().bridges(names, source_language, target_language)))

    def owners(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return list(map(self._seen, super().owners(names, source_language, target_language)))

    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        return self._seen(super().namesakes(word, source_language, target_language))

    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        return list(map(self._seen, super().neighbours(names, source_language, target_language)))

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        titles = super().aligned_titles(phrase, source_language, target_language)
        return [one for one in titles if strip_qualifier(one.text) not in self._hidden_titles]

    def glosses(self, query: Query) -> list[Anchor]:
        return [] if self.veil.glosses else super().glosses(query)

    def gloss_pairs(self, language: str) -> list[tuple[str, str]]:
        return self._gloss_pairs

    def _seen(self, entities: Sequence[Entity]) -> list[Entity]:
        veil = self.veil

        def names(entity: Entity) -> tuple[Name, ...]:
            fewer = (replace(name, count=name.count - 1) if name == veil.link else name for name in entity.names)
            fewer = (name for name in fewer if name.kind != "alias" or name.language == "en" or not veil.aliases)
            return tuple(name for name in fewer if name.kind != "anchor" or (name.count and not veil.links))

        hidden = (name for one in entities if one.id == veil.entity for name in one.names if name.kind == "title")
        self._hidden_titles.update(strip_qualifier(name.text) for name in hidden)
        shown = (one for one in entities if one.id != veil.entity)
        return [Entity(one.id, names(one), _type(one, veil), one.fame, veil.types == "guessed") for one in shown]


def _type(entity: Entity, veil: Veil) -> EntityType | None:
    if veil.types == "guessed" and any(name.kind == "title" for name in entity.names):
        return type_by_names(entity.names)
    return None if veil.types == "none" else entity.type
