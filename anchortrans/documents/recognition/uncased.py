"""Names in scripts that have no capitals: those that a source knows, and what a language's own signs show."""

from collections.abc import Iterator

import regex

from anchortrans.documents.affixes import stems
from anchortrans.documents.recognition.spans import Gazetteer, Span
from anchortrans.documents.recognition.words import Lexicon
from anchortrans.text.keys import NAME_SEPARATORS

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_KATAKANA = r"\p{Katakana}ー"
_UNIT = regex.compile(
    rf"([[{_UNSPACED}]&&\p{{L}}]\p{{M}}*)|[{_KATAKANA}]+"
    rf"|[[\p{{L}}\p{{M}}\u200c\u200d]--\p{{Cased}}--[{_UNSPACED}{_KATAKANA}]]+(?:[\"'׳״]\p{{L}}+)?",
    regex.V1,
)
_DOTTED = regex.compile(rf"[{_KATAKANA}]{{2,}}(?:[{NAME_SEPARATORS}＝][{_KATAKANA}]{{2,}})+")
_JOINTS = frozenset(["", " ", "-", "＝", *NAME_SEPARATORS])
_MOST_WORDS, _MOST_SIGNS = 5, 14
_FAME_OF_A_SHORT_NAME = 30  # an obscure place that is called like a short word is more often the word


def uncased_spans(text: str, lexicon: Lexicon, gazetteer: Gazetteer) -> list[Span]:
    """Best first."""
    if text.isascii():
        return []
    spans = [*_known(text, gazetteer), *(Span(match.start(), match.end(), None) for match in _DOTTED.finditer(text))]
    spans += [Span(match.start(), match.end(), "PER") for match in lexicon.addressed.finditer(text)]
    return sorted(spans, key=lambda span: span.start - span.end)


def _known(text: str, gazetteer: Gazetteer) -> Iterator[Span]:
    units = list(_UNIT.finditer(text))
    for first, unit in enumerate(units):
        starts = [unit.start(), *(unit.start() + start for start, _ in stems(unit[0]) if start)]
        for last in range(first, min(len(units), first + (_MOST_SIGNS if unit[1] else _MOST_WORDS))):
            final = units[last]
            if last > first and text[units[last - 1].end() : final.start()] not in _JOINTS:
                break
            ends = [final.end(), *(final.start() + end for start, end in stems(final[0]) if not start)]
            for start, end in ((start, end) for start in starts for end in ends if end - start > 1):
                known = gazetteer(text[start:end])
                if known and known.type and (end - start > 5 or known.fame >= _FAME_OF_A_SHORT_NAME):
                    yield Span(start, end, known.type)
