"""Cutting blocks of text into sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import sentencex

from anchortrans.documents.readers.blocks import BREAK, Block
from anchortrans.limits import MAX_CONTEXT_CHARS
from anchortrans.text import Language

IsOne = Callable[[str, str], bool]  # whether two stretches that look like sentences are one

_UNBROKEN = re.compile(f"[^{BREAK}]+")


def sentences(blocks: Iterable[Block], language: Language, is_one: IsOne | None = None) -> Iterator[Block]:
    """Each sentence with the line where it starts. One that is too long to be a sentence comes in pieces."""
    for block in blocks:
        flat, line, done = block.text.replace("\n", " "), block.line, 0
        for start, end in sentence_spans(flat, language, is_one):
            line, done = line + block.text.count("\n", done, start), start
            yield replace(block, line=line, text=block.text[start:end])


def sentence_spans(text: str, language: Language, is_one: IsOne | None = None) -> list[tuple[int, int]]:
    """A break ends a sentence too."""
    found: list[tuple[int, int]] = []
    for start, end in _cuts(text, language):
        follows = found and BREAK not in text[found[-1][1] : start]
        goes_on = is_one and follows and is_one(text[slice(*found[-1])], text[start:end])
        found.append((found.pop()[0] if goes_on else start, end))
    return found


def _cuts(text: str, language: Language) -> Iterator[tuple[int, int]]:
    end = 0
    for sentence in (one for piece in _UNBROKEN.findall(text) for one in sentencex.segment(language.code, piece)):
        if (bare := sentence.strip()) and (start := text.find(bare, end)) >= 0:
            end = start + len(bare)
            while end - start > MAX_CONTEXT_CHARS:
                space = text.rfind(" ", start + MAX_CONTEXT_CHARS // 2, start + MAX_CONTEXT_CHARS)
                cut = start + MAX_CONTEXT_CHARS if space < 0 else space + 1
                yield start, cut
                start = cut
            yield start, end
