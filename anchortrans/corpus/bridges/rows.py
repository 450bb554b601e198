"""The rows that the readers of bridges yield. They are plain tuples, as a dump has tens of millions."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from anchortrans.corpus.contents import Bridges, BridgeTable, Damage, Document
from anchortrans.corpus.io.parts import Input, Part
from anchortrans.limits import MAX_NAME_CHARS
from anchortrans.records import EntityType, Kind
from anchortrans.text import clean
from anchortrans.text.wikis import edition_named

NameRow = tuple[str, Kind, str]  # language tag, kind, text
EntityRow = tuple[str, EntityType | None, int, str]  # Wikidata id or nothing, type, fame, `packed` names
SegmentRow = tuple[str, dict[str, str]]  # its place in the file, and its text by language tag

BATCH_ROWS = 5_000


def packed(names: Iterable[NameRow]) -> str:
    """A line for each, as one text is several times as cheap to pass on. A clean name has no tab or line break."""
    return "\n".join(map("\t".join, names))


def unpacked(names: str) -> list[NameRow]:
    cells: Iterator[Any] = iter(names.replace("\n", "\t").split("\t"))
    return list(zip(cells, cells, cells, strict=False))


def credit(source: Input) -> str:
    """What the evidence calls a file. Its folder is nobody else's business."""
    return PurePath(source.name).name


def batched(rows: Iterable[tuple[int, Any] | Damage], table: BridgeTable, part: Part) -> Iterator[Bridges | Damage]:
    """The part's rows, which come after their numbers in the file, in batches. `Damage` among them is passed on."""
    batch = Bridges(table, credit(part.source), "", [])
    for found in rows:
        if isinstance(found, Damage):
            yield found
            continue
        hand = part.hand(found[0])
        if hand != batch.hand or len(batch.rows) == BATCH_ROWS:
            if batch.rows:
                yield batch
            batch = batch._replace(rows=[], hand=hand)
        batch.rows.append(found[1])
    if batch.rows:
        yield batch


@lru_cache(maxsize=4096)
def wiki_tag(name: str) -> str:
    """The language of the Wikipedia with this prefix or database name. Nothing for another site.

    Simple English is left out, as its titles would pass for the English Wikipedia's.
    """
    found = edition_named(name)
    return found.tag if found and found.host != "simple" else ""


def page_title(written: str) -> str:
    """Nothing for a link to a section, which names a part of a page."""
    return "" if "#" in written or len(written) > MAX_NAME_CHARS else clean(written.replace("_", " "))


def linked_page(document: Document, language: str) -> Bridges:
    """A page with `[[en:Title]]` links as an entity."""
    titles = [(wiki_tag(prefix), page_title(title)) for prefix, title in document.langlinks]
    names: list[NameRow] = [(tag, "title", title) for tag, title in titles if tag and title]
    rows: list[EntityRow] = []
    if names and (title := clean(document.title)):
        own: NameRow = document.language or language, "title", title
        rows.append(("", None, len(names) + 1, packed([own, *names])))
    return Bridges("linked", document.url.partition("//")[2].partition("/")[0], "", rows)
