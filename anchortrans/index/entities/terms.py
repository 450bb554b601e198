"""The terms by which an entity is found. Each is a mark, a language and a key: `wen_barackobama`."""

import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from anchortrans.records import EntityType
from anchortrans.text import fold, strip_qualifier
from anchortrans.text.keys import CharacterTable, unaccented
from anchortrans.text.languages import code_of

WHOLE, SHORTENED, PERSON_WORD, OTHER_WORD = "wspo"


_LOOSE = CharacterTable(lambda character: unaccented(fold(f"0{character}0"))[1:-1])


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


def terms_of(names: Iterable[tuple[str, str, str]], entity_type: EntityType | None, main: Container[str]) -> str:
    """The words of titles are terms too: a person's in every language, and others' in the `main` ones."""
    terms = []
    is_person = entity_type == "PER"
    mark = PERSON_WORD if is_person else OTHER_WORD
    for tag, kind, text in names:
        code, words = code_of(tag), words_of(text)
        terms.append(f"{WHOLE}{code}_{''.join(words)}")
        if ", " in text or text[-1] in ")）":
            shorter = shortenings(text, entity_type)
            terms += [f"{SHORTENED}{code}_{key_of(each)}" for each in shorter]
            words = words_of(shorter[0])
        if (is_person or code in main) and len(words) > 1 and kind in ("title", "label"):
            terms += [f"{mark}{code}_{word}" for word in words]
    return " ".join(terms)
