"""Cutting blocks of text into sentences."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import sentencex

from anchortrans.documents.readers.blocks import BREAK, Block
from anchortrans.limits import MAX_CONTEXT_CHARS
from anchortrans.text import Language

_UNBROKEN = re.compile(f"[^{BREAK}]+")


def sentences(blocks: Iterable[Block], language: Language) -> Iterator[Block]:
    """Each sentence with the line where it starts. One that is too long to be a sentence comes in pieces."""
    for block in blocks:
        flat, line, done = block.text.replace("\n", " "), block.line, 0
        for start, end in sentence_spans(flat, language):
            line, done = line + block.text.count("\n", done, start), start
            yield replace(block, line=line, text=block.text[start:end])


def sentence_spans(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """A break ends a sentence too."""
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
