"""The terms by which an entity is found. Each is a number: the hash of a language and a key, ending in a mark."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, compress
from operator import itemgetter

import numpy as np
from xxhash import xxh3_64_intdigest

from anchortrans.corpus.bridges.rows import NameRow
from anchortrans.index.folding import loose_character, loose_characters
from anchortrans.index.tables import Array, Columns, groups, mixed, ordering, select
from anchortrans.records import EntityType
from anchortrans.text import strip_qualifier
from anchortrans.text.keys import CharacterTable
from anchortrans.text.languages import code_of

WHOLE, SHORTENED, PERSON_WORD, OTHER_WORD = range(4)

_UNMARKED = 2**64 - 4
_LOOSE = CharacterTable(loose_character)
_compatible = partial(unicodedata.normalize, "NFKC")


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """The words of the loose key. Folding by the character is several times as fast as `fold`."""
    return tuple(_compatible(text).translate(_LOOSE).split())


def key_of(text: str) -> str:
    return "".join(words_of(text))


@lru_cache(maxsize=1024)
def seed_of(tag: str) -> int:
    return xxh3_64_intdigest(code_of(tag).encode())


def term(mark: int, tag: str, text: str) -> int:
    return xxh3_64_intdigest(key_of(text).encode(), seed_of(tag)) & _UNMARKED | mark


def terms(mark: int, seeds: Iterable[int], keys: Iterable[bytes]) -> Array:
    """`term`, for many keys."""
    return np.fromiter(map(xxh3_64_intdigest, keys, seeds), np.uint64) & np.uint64(_UNMARKED) | np.uint64(mark)


def shortenings(title: str, entity_type: EntityType | None) -> list[str]:
    """How text may write a title: without its qualifier or `, Ohio`, and with `Surname, Given` in speaking order."""
    bare = strip_qualifier(title)
    head, comma, tail = bare.partition(", ")
    if not comma:
        return [bare]
    if entity_type == "LOC":
        return [bare, head]
    return [bare, head, f"{tail} {head}", f"{tail.partition(' ')[0]} {head}"]  # the last leaves out a patronymic


def postings(
    entities: Sequence[Sequence[NameRow]], types: Sequence[EntityType | None], language: str, first: int
) -> Columns:
    """Each term as a `key`, beside the `number` of an entity that has it. They are numbered from `first`.

    The words of titles are terms too: a person's in every language, others' in English and `language`.
    """
    owners = np.arange(len(entities)).repeat(list(map(len, entities)))
    tags, kinds, texts = (list(map(itemgetter(column), chain.from_iterable(entities))) for column in range(3))
    seeds, spaced = np.fromiter(map(seed_of, tags), np.uint64), _spaced(texts)
    found = [(terms(WHOLE, seeds.tolist(), _keys(spaced)), np.arange(len(texts)))]

    long = np.array([at for at, text in enumerate(texts) if ", " in text or text[-1] in ")）"], np.intp)
    shorter = [shortenings(texts[at], types[owner]) for at, owner in zip(long, owners[long], strict=True)]
    sizes, short = np.fromiter(map(len, shorter), np.intp), _spaced(chain.from_iterable(shorter))
    found.append((terms(SHORTENED, seeds[long].repeat(sizes).tolist(), _keys(short)), long.repeat(sizes)))

    bare = np.fromiter(spaced.split(b"\n"), object)
    bare[long] = np.fromiter(short.split(b"\n"), object)[np.cumsum(sizes) - sizes]
    is_title = np.fromiter(map({"title", "label"}.__contains__, kinds), bool)
    is_person = np.array([type == "PER" for type in types])[owners]
    is_main = np.isin(seeds, np.array([seed_of("en"), seed_of(language)], np.uint64))
    for mark, is_wanted in (PERSON_WORD, is_person), (OTHER_WORD, is_main & ~is_person):
        names = np.flatnonzero(is_title & is_wanted)
        words = list(map(bytes.split, bare[names]))
        sizes = np.fromiter(map(len, words), np.intp)
        names = names.repeat(sizes * (sizes > 1))
        found.append((terms(mark, seeds[names].tolist(), chain.from_iterable(compress(words, sizes > 1))), names))

    keys, names = map(np.concatenate, zip(*found, strict=True))
    rows = select({"key": keys, "number": (owners[names] + first).astype(np.uint32)}, ordering(keys, names))
    return select(rows, groups(mixed(*rows.values()))[0])


def _spaced(texts: Iterable[str]) -> bytes:
    """A line for each, with the words of its key."""
    return loose_characters("\n".join(map(_compatible, texts))).encode()


def _keys(spaced: bytes) -> list[bytes]:
    return spaced.replace(b" ", b"").split(b"\n")
