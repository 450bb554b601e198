"""One chapter of a book, with its sections."""

from collections.abc import Sequence

from anchortrans.documents.readers.blocks import Block
from anchortrans.errors import InputError
from anchortrans.text import fold

WITHIN = " / "  # joins the titles of a part, a chapter and a section
_SHOWN = 8


def chapters_of(blocks: Sequence[Block]) -> list[str]:
    """At every level, in their order."""
    paths = (chapter.split(WITHIN) for chapter in dict.fromkeys(block.chapter for block in blocks) if chapter)
    return list(dict.fromkeys(WITHIN.join(path[:size]) for path in paths for size in range(1, len(path) + 1)))


def blocks_of(chapter: str, blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if (block.chapter + WITHIN).startswith(chapter + WITHIN)]


def chapter_called(wanted: str, blocks: Sequence[Block], name: str) -> str:
    """The chapter with this title, with or without those above it; or else the only one that holds these words."""
    if not (titles := chapters_of(blocks)):
        raise InputError(f"{name} has no chapters. --chapter is for an EPUB.")
    key, own = fold(wanted), {title: fold(title.rpartition(WITHIN)[2]) for title in titles}
    holding = [
        title for title in titles if f" {key} " in f" {own[title]} " or (not key.isascii() and key in own[title])
    ]
    found = [title for title in titles if key in (fold(title), own[title])] or holding
    if len(found) != 1:
        listed = "; ".join((found or titles)[:_SHOWN]) + "; ..." * (len(found or titles) > _SHOWN)
        raise InputError(
            f"{name} has {'several chapters' if found else 'no chapter'} called {wanted}. Name one of: {listed}"
        )
    return found[0]
