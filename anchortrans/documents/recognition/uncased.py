"""Names in scripts that have no capitals: those that a source knows, and what a language's own signs show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from anchortrans.documents.affixes import stems
from anchortrans.documents.recognition.spans import Sources, Span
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
_MOST_WORDS = 5
_FAME_OF_A_SHORT_NAME = 30  # an obscure place that is called like a short word is more often the word


def uncased_spans(text: str, lexicon: Lexicon, sources: Sources) -> list[Span]:
    """Best first."""
    if text.isascii():
        return []
    spans = [*_known(text, sources), *(Span(match.start(), match.end(), None) for match in _DOTTED.finditer(text))]
    spans += [Span(match.start(), match.end(), "PER") for match in lexicon.addressed.finditer(text)]
    return sorted(spans, key=lambda span: span.start - span.end)


def _known(text: str, sources: Sources) -> Iterator[Span]:
    units = list(_UNIT.finditer(text))
    spots = sources.spotter([unit[0] for unit in units]) if any(unit[1] for unit in units) else []
    for first, last in sorted({*((one.first, one.last) for one in spots), *_runs_of_words(units)}):
        own = units[first : last + 1]
        if all(text[left.end() : right.start()] in _JOINTS for left, right in pairwise(own)):
            starts = [own[0].start(), *(own[0].start() + start for start, _ in stems(own[0][0]) if start)]
            ends = [own[-1].end(), *(own[-1].start() + end for start, end in stems(own[-1][0]) if not start)]
            for start, end in ((start, end) for start in starts for end in ends if end - start > 1):
                known = sources.gazetteer(text[start:end])
                if known and known.type and (end - start > 5 or known.fame >= _FAME_OF_A_SHORT_NAME):
                    yield Span(start, end, known.type)


def _runs_of_words(units: Sequence[regex.Match[str]]) -> Iterator[tuple[int, int]]:
    """These may have particles attached, and so cannot be spotted."""
    for first in range(len(units)):
        for last in range(first, min(len(units), first + _MOST_WORDS)):
            if units[last][1]:
                break
            yield first, last
