"""What the tagger is told of a Japanese sentence. With the extra `[ja]`, that includes its words."""

from anchortrans.documents.recognition.spans import Sources
from anchortrans.documents.recognition.tagger import Evidence, Word
from anchortrans.documents.recognition.uncased import uncased_spans
from anchortrans.documents.recognition.words import Lexicon
from anchortrans.text import sudachi


def evidence_of(text: str, lexicon: Lexicon, sources: Sources, with_words: bool = True) -> Evidence:
    hints = uncased_spans(text, lexicon, sources)
    if not (with_words and sudachi.is_installed()):
        return Evidence("ja", (), hints)
    return Evidence("ja-words", [_words(text, mode) for mode in "AC"], hints)


def _words(text: str, mode: str) -> list[Word]:
    found = sudachi.morphemes(text, mode)
    return [
        Word(one.begin(), one.end(), "".join(one.part_of_speech()[:4]) + "?" * one.is_oov())
        for one in found
        if one.surface()
    ]


def is_word(text: str) -> bool:
    """Whether the dictionary has it, and only as a common word."""
    kinds = {one.part_of_speech()[1] for one in sudachi.dictionary().lookup(text)} if sudachi.is_installed() else set()
    return bool(kinds) and "固有名詞" not in kinds
