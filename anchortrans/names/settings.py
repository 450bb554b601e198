"""What a name model is trained from, and how."""

from dataclasses import dataclass
from typing import NamedTuple

TYPES = ("PER", "LOC", "ORG")


class NamePair(NamedTuple):
    foreign: str
    english: str
    type: str | None = None


@dataclass(frozen=True)
class Settings:
    """The defaults make the shipped models. `PAPER` is the configuration of Tsai and Roth."""

    types: bool = True  # a frame for each of PER, LOC and ORG
    joint_alignment: bool = True  # without it, words are paired by position
    piece_order: int = 6  # 1 is the paper's model: substrings of any length, without context
    frequent_words: int = 4000  # translations that the frame model knows by name
    lexicon: bool = True  # remember rarer words too, and common names
    letter_model: bool = True
    piece_ngrams: int = 250_000
    frame_ngrams: int = 60_000
    lexicon_words: int = 80_000


PAPER = Settings(piece_order=1, frequent_words=30, lexicon=False, letter_model=False)
