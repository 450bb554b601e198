"""How linked titles word the phrases of a name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from anchortrans.analogy.linking import STEM, UNIT, Linked
from anchortrans.analogy.wording import Wording, spans_of
from anchortrans.records import Passage
from anchortrans.text.common_words import is_common_word

_SURE = 0.3  # the strength from which a link counts in full


class Rendering(NamedTuple):
    text: str
    chance: float
    title: Passage | None = None  # the nearest that has it; None for a spelling


def renderings(name: Wording, titles: Sequence[Linked]) -> dict[range, list[Rendering]]:
    """For each run of the name's words. What their chances leave of 1 is that of a wording which no title has."""
    lower, spans = _lower_case_stems(titles), list(spans_of(name))
    votes, nearest = defaultdict[range, dict[str, float]](dict), dict[tuple[range, str], tuple[float, Passage]]()
    for title in titles:
        keys = title.wording.keys
        for span in (span for span in spans if name.keys[span.start] in keys):
            if (own := _place_of(name.keys[span.start : span.stop], keys)) and (text := _hull(title, own)):
                if title.title.translation.startswith(text) and text[:STEM].lower() in lower:
                    text = text[0].lower() + text[1:]
                say = _say(name, span, title, own, text)
                votes[span][text] = votes[span].get(text, 0.0) + say
                if say > nearest.get((span, text), (0.0,))[0]:
                    nearest[span, text] = say, title.title
    totals = {span: sum(votes[span].values()) + 1 for span in spans}
    return {
        span: [Rendering(text, count / totals[span], nearest[span, text][1]) for text, count in votes[span].items()]
        for span in spans
    }


def _place_of(phrase: tuple[str, ...], keys: tuple[str, ...]) -> range:
    start = keys.index(phrase[0])
    return range(start, start + len(phrase) * (keys[start : start + len(phrase)] == phrase))


def _say(name: Wording, span: range, title: Linked, own: range, text: str) -> float:
    """A title has more say the more words it shares with the name, and where the phrase has a like place in it."""
    theirs = title.wording
    if len(own) == len(theirs.keys):  # the article on a common word may be about another of its senses
        return 0.5 if len(own) == 1 and is_common_word(theirs.keys[0]) else len(own)
    alike = [
        theirs.joiners[own.start] == name.joiners[span.start],
        theirs.joiners[own.stop : own.stop + 1] == name.joiners[span.stop : span.stop + 1],
        (own.start == 0) == (span.start == 0),
    ]
    doubts = [
        not all(title.links),
        any(word.islower() for word in theirs.written),  # the title of a topic, and no name
        *[len(text) == 1 and own.stop < len(theirs.keys)] * 2,
    ]
    nearness = len(set(name.keys) & set(theirs.keys)) - len(own) + sum(alike) - 2 - 0.8 * sum(doubts)
    return float(2**nearness * min(1.0, min(title.strengths[own.start : own.stop]) / _SURE))


def _hull(title: Linked, words: range) -> str:
    """The stretch of the translation that stands for these words and no others."""
    text, own = title.title.translation, {link for at in words if (link := title.links[at])}
    if len(words) == len(title.links):
        return text
    if not all(title.links[at] for at in words):
        return ""
    low, high = min(start for start, _ in own), max(end for _, end in own)
    others = (link for at, link in enumerate(title.links) if link and at not in words)
    gaps = high - low - sum(end - start for start, end in own)
    is_loose = gaps > (len(words) - 1) * (5 if " " in text else 1)
    return "" if is_loose or any(low <= start < high for start, _ in others) else text[low:high]


def _lower_case_stems(titles: Sequence[Linked]) -> set[str]:
    """A title's first capital says nothing. These are mostly in lower case further on."""
    counts = Counter[str]()
    for title in titles:
        for unit in list(UNIT.finditer(title.title.translation))[1:] if " " in title.title.translation else ():
            counts[unit[0][:STEM].lower()] += 1 if unit[0].islower() else -1
    return set(+counts)
