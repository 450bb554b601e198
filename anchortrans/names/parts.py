"""All that a name model has learned, as plain data."""

from dataclasses import dataclass

from anchortrans.names.boundaries import Boundaries
from anchortrans.names.classifier import Classifier
from anchortrans.names.features import Features
from anchortrans.names.frames import Step
from anchortrans.names.lexicon import Pairs
from anchortrans.names.ngrams import Ngrams
from anchortrans.names.vocabulary import Vocabulary


@dataclass(frozen=True)
class Frames:
    """The part that belongs to one direction."""

    steps: list[Step]
    ngrams: Ngrams
    boundaries: Boundaries
    classifier: Classifier
    weights: Features


@dataclass(frozen=True)
class Parts:
    """In each table of pairs, the source is the foreign side."""

    language: str
    pieces: Pairs
    spelling: Ngrams  # token t is row t - 1 of `pieces`
    words: Pairs
    names: Pairs  # common names
    foreign: Vocabulary
    to_english: Frames
    from_english: Frames
