"""The blocks of text that every reader yields."""

import re
import unicodedata
from dataclasses import dataclass, field

from anchortrans.errors import InputError
from anchortrans.text import clean

GAP = "…"  # stands where code or a placeholder stood, so that the words around it do not join into one name
BREAK = "\t"  # stands for a tab or a forced line break, which no name goes across

Ruby = tuple[str, str]  # a text and its reading

_BREAKS = re.compile("[\t\v\f\u2028\u2029]")
# Shapes that typesetting leaves in place of letters: ligatures, Arabic joining forms and Kangxi radicals.
_TYPESET = re.compile("[\u2f00-\u2fd5\ufb00-\ufdef\ufe70-\ufefc]+")
_NOTE_MARK = re.compile(r"\[[^\[\]]{1,20}\]|[\d\s,()*†‡§¶–-]+|TM|SM|[®™]")


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, cell, segment or run of cues. A newline in its text is a wrap, which a name may cross."""

    line: int  # from 1: the line where the format has lines, else the number of the paragraph, cue or segment
    text: str
    italics: tuple[str, ...] = field(default=(), compare=False, repr=False)  # the texts in it that are set so
    ruby: tuple[Ruby, ...] = field(default=(), compare=False, repr=False)
    chapter: str = field(default="", compare=False, repr=False)  # of a book

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)


def tidy(text: str) -> str:
    """`clean`, with plain letters, and with the wraps and breaks kept."""
    text = _TYPESET.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), text)
    pieces = ("\n".join(map(clean, piece.split("\n"))) for piece in _BREAKS.split(text))
    return BREAK.join(filter(None, pieces))


def is_note_mark(raised: str, before: str) -> bool:
    """Whether a superscript refers to a note. The letters of `1er` and `McDonald` belong to their words."""
    if len(raised) == 1 and raised.islower():
        return not (before[-1:].isupper() or before[-1:].isdigit())
    return not raised.isspace() and _NOTE_MARK.fullmatch(raised.strip()) is not None


def unreadable(name: str, kind: str, error: object) -> InputError:
    return InputError(f"{name} cannot be read as {kind} ({error}). Save or export it again.")
