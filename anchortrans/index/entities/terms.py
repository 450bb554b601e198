"""The terms by which an entity is found. Each is a mark, a language and a key: `wen_barackobama`."""

import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from anchortrans.corpus.bridges.rows import NameRow
from anchortrans.index.folding import loose_character, loose_characters
from anchortrans.records import EntityType
from anchortrans.text import strip_qualifier
from anchortrans.text.keys import CharacterTable
from anchortrans.text.languages import code_of

WHOLE, SHORTENED, PERSON_WORD, OTHER_WORD = "wspo"


_LOOSE = CharacterTable(loose_character)


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """The words of the loose key. Folding by the character is several times as fast as `fold`."""
    return tuple(unicodedata.normalize("NFKC", text).translate(_LOOSE).split())


def key_of(text: str) -> str:
    return "".join(words_of(text))


def term(mark: str, tag: str, text: str) -> str:
    return f"{mark}{code_of(tag)}_{key_of(text)}"


def shortenings(title: str, entity_type: EntityType | None) -> list[str]:
    """How text may write a title: without its qualifier or `, Ohio`, and with `Surname, Given` in speaking order."""
    bare = strip_qualifier(title)
    head, comma, tail = bare.partition(", ")
    if not comma:
        return [bare]
    if entity_type == "LOC":
        return [bare, head]
    return [bare, head, f"{tail} {head}", f"{tail.partition(' ')[0]} {head}"]  # the last leaves out a patronymic


def terms_of(
    entities: Sequence[Sequence[NameRow]], types: Sequence[EntityType | None], main: Container[str]
) -> Iterator[str]:
    """A line for each. The words of titles are terms too: a person's in every language, others' in the `main` ones."""
    texts = [unicodedata.normalize("NFKC", name[2]) for names in entities for name in names]
    spaced = loose_characters("\n".join(texts))
    keyed = zip(spaced.replace(" ", "").split("\n"), spaced.split("\n"), strict=True)
    for names, entity_type in zip(entities, types, strict=True):
        terms, is_person = [], entity_type == "PER"
        mark = PERSON_WORD if is_person else OTHER_WORD
        for (tag, kind, text), (key, words) in zip(names, keyed, strict=False):
            terms.append(f"{WHOLE}{(code := code_of(tag))}_{key}")
            if ", " in text or text[-1] in ")）":
                shorter = shortenings(text, entity_type)
                terms += [f"{SHORTENED}{code}_{key_of(each)}" for each in shorter]
                words = " ".join(words_of(shorter[0]))
            if (is_person or code in main) and len(own := words.split()) > 1 and kind in ("title", "label"):
                terms.append(f" {mark}{code}_".join(["", *own]))
        yield " ".join(terms)
