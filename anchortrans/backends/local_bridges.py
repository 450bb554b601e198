"""The entities and translation memories of a local index as a backend."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from anchortrans import text
from anchortrans.files import StrPath
from anchortrans.index import Index
from anchortrans.index.entities.glosses import GLOSSES, GlossStore
from anchortrans.index.entities.linked import LinkedEntities
from anchortrans.index.entities.memories import MEMORIES, MemoryStore
from anchortrans.index.entities.store import EntityStore, count_entities
from anchortrans.index.folder import TABLES, Manifest, consistently
from anchortrans.records import Entity, Passage, Query, Relation, Spot

_LINKED_WORDS = 8


class LocalBridges:
    """Offers all that joins two languages, from the folder that `anchortrans index` wrote."""

    def __init__(self, folder: StrPath) -> None:
        consistently(Path(folder), lambda manifest: self._open(Path(folder), manifest))

    def _open(self, folder: Path, manifest: Manifest) -> None:
        self._index = Index(folder)
        self.language = self._index.language
        self.signature = self._index.signature
        tables = folder / TABLES / manifest.tables
        self._store = EntityStore(tables, self.language) if count_entities(tables) else None
        self._memory = MemoryStore(tables) if (tables / MEMORIES).exists() else None
        glosses = GlossStore(tables) if (tables / GLOSSES).exists() else None
        self._linked = LinkedEntities(self._index, self._store, glosses)

    def bridges(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        source, target = text.language(source_language), text.language(target_language)
        return self._linked.named(names, source, target)

    def namesakes(self, word: str, source_language: str, target_language: str) -> list[Entity]:
        source, target = text.language(source_language), text.language(target_language)
        return self._store.namesakes(word, source.tag, target.tag) if self._store else []

    def neighbours(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        """In finding a text's names, links count only where a capital marks them, as in `spotted`."""
        is_unmarked = source_language == target_language and all(name == name.lower() for name in names)
        return (self.owners if is_unmarked else self.bridges)(names, source_language, target_language)

    def owners(self, names: Sequence[str], source_language: str, target_language: str) -> list[list[Entity]]:
        source, target = text.language(source_language), text.language(target_language)
        return [self._store.named(name, source.tag, target.tag) if self._store else [] for name in names]

    def spotted(self, words: Sequence[str], language: str) -> list[Spot]:
        stored = self._store.spotted(words, language) if self._store else []
        if text.language(language).code != text.language(self.language).code:
            return [Spot(*place) for place in stored]
        # Nearly every word is the text of some link, so only those with a capital are sought.
        firsts = (at for at, word in enumerate(words) if word[0].isupper())
        runs = ((at, last) for at in firsts for last in range(at, min(len(words), at + _LINKED_WORDS)))
        marked = (one for one in stored if words[one[0]][0].isdigit() or words[one[0]] != words[one[0]].lower())
        places = list(dict.fromkeys([*marked, *(run for run in runs if words[run[1]][0].isalnum())]))
        texts = [" ".join(words[first : last + 1]) for first, last in places]
        shares = dict(zip(places, self._index.link_shares(texts), strict=True)) if places else {}
        return [Spot(*one, shares.get(one)) for one in dict.fromkeys([*stored, *filter(shares.get, places)])]

    def aligned_titles(self, phrase: str, source_language: str, target_language: str) -> list[Passage]:
        source, target = text.language(source_language), text.language(target_language)
        return list(self._store.aligned_titles(phrase, source.tag, target.tag)) if self._store else []

    def relatedness(self, pages: Sequence[str], others: Sequence[str]) -> list[tuple[Relation, ...]]:
        return self._index.relatedness(pages, others)

    def segments(self, query: Query) -> list[Passage]:
        return self._memory.segments(query.name, query.source_language, query.target_language) if self._memory else []

    def segment_counts(self, phrases: Sequence[str], query: Query) -> list[int]:
        languages = query.source_language, query.target_language
        return [self._memory.count(phrase, *languages) if self._memory else 0 for phrase in phrases]

    def knows(self, name: str, language: str) -> bool:
        """Whether the language has this title or alias for a stored entity, by the loose key."""
        return self._store is not None and self._store.knows(name, text.language(language).tag)

    def entities(self, source_language: str, target_language: str) -> Iterator[Entity]:
        """Every stored entity, best known first. Some have no name in one of the two languages."""
        source, target = text.language(source_language), text.language(target_language)
        return self._store.every(source.tag, target.tag) if self._store else iter(())
