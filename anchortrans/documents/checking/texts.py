"""A text and its translation as pairs to check, whether or not their lines correspond."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from anchortrans.documents.checking.alignment import Side, align
from anchortrans.documents.checking.matcher import Matcher, key_of
from anchortrans.documents.checking.mentions import Mentions
from anchortrans.documents.readers import Block
from anchortrans.documents.sentences import sentences
from anchortrans.limits import MAX_CONTEXT_CHARS
from anchortrans.text import Language

_NUMBER = re.compile(r"\d{2,}")
_ODD_LENGTH = 2.0  # times the usual ratio, and a few characters more
_SLACK = 20
_MOST_ODD = 0.1


class Pair(NamedTuple):
    source: Block
    target: Block
    around: str = ""


def correspond(source: Sequence[Block], target: Sequence[Block]) -> bool:
    """Whether block translates block: they are as many, and their lengths go together."""
    if len(source) != len(target):
        return False
    lengths = [(len(one.text), len(other.text)) for one, other in zip(source, target, strict=True) if other.text]
    ratio = sum(left for left, _ in lengths) / max(1, sum(right for _, right in lengths))
    odd = [max(left, right * ratio) > _ODD_LENGTH * min(left, right * ratio) + _SLACK for left, right in lengths]
    return sum(odd) <= _MOST_ODD * len(odd)


def line_pairs(
    source: Sequence[Block],
    target: Sequence[Block],
    blocks: Sequence[Block],
    is_split: Callable[[tuple[str, str], tuple[str, str]], bool],
) -> Iterator[Pair]:
    """Line by line. In a sentence of the source's `blocks`, a name may cross to the next line, or move there."""
    wraps = {line for block in blocks for line in range(block.line, block.line_at(len(block.text)))}
    start = 0
    for end, (left, right) in enumerate(zip(source, target, strict=True), 1):
        goes_on = left.line in wraps and end < len(source)
        if goes_on and is_split((left.text, source[end].text), (right.text, target[end].text)):
            continue
        beside = [start - 1] * (start > 0 and source[start - 1].line in wraps) + [end] * goes_on
        yield Pair(_joined(source[start:end]), _joined(target[start:end]), " ".join(target[at].text for at in beside))
        start = end


def _joined(lines: Sequence[Block]) -> Block:
    return Block(lines[0].line, "\n".join(line.text for line in lines))


def short_pairs(pairs: Iterable[Pair], mentions: Mentions, languages: tuple[Language, Language]) -> Iterator[Pair]:
    """A long line goes by its sentences, as each name is searched for in all of its pair's translation."""
    for pair in pairs:
        if max(len(pair.source.text), len(pair.target.text)) > MAX_CONTEXT_CHARS:
            yield from paired_sentences([pair.source], [pair.target], mentions, languages)
        else:
            yield pair


def paired_sentences(
    source: Sequence[Block], target: Sequence[Block], mentions: Mentions, languages: tuple[Language, Language]
) -> Iterator[Pair]:
    left, right = list(sentences(source, languages[0])), list(sentences(target, languages[1]))
    listed = [mentions.listed(one.text) for one in left]
    names = [{term.name for term in terms} for terms in listed]
    terms = {term.name: term for terms in listed for term in terms}.values()
    originals = {key_of(text): term.name for term in terms for text in (term.name, *term.translations)}
    matcher = Matcher(originals, languages[1])
    translated = [{originals[match.key] for match in matcher.find(one.text)} for one in right]
    for ours, theirs in align(list(map(_side, left, names)), list(map(_side, right, translated))):
        beside = [*right[max(0, theirs.start - 1) : theirs.start], *right[theirs.stop : theirs.stop + 1]]
        line = right[min(theirs.start, len(right) - 1)].line if right else 1
        joined = Block(line, " ".join(right[at].text for at in theirs))
        yield from (Pair(left[at], joined, " ".join(block.text for block in beside)) for at in ours)


def _side(sentence: Block, names: set[str]) -> Side:
    return Side(len(sentence.text), frozenset({*names, *_NUMBER.findall(sentence.text)}))
