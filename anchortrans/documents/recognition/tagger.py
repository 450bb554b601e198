"""Names in text without spaces: a conditional random field over its characters and its dictionary's words."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import regex

from anchortrans.documents.recognition.spans import Span
from anchortrans.documents.recognition.spelling import character_odds
from anchortrans.records import EntityType
from anchortrans.text.chinese import simplify_character
from anchortrans.text.mentions import surnames

MODELS = Path(__file__).parent / "data"
TYPES: tuple[EntityType, ...] = ("PER", "LOC", "ORG")
OUTSIDE = "O"
IN_A_NAME = 0.4  # the chance from which a character is part of one; chosen on the dev sentences
SURE_TYPE = 0.8  # below this the type is left open, as a wrong type rules out the right entity

_KINDS = regex.compile(
    r"(?<han>[\p{Han}々])|(?<hira>\p{Hiragana})|(?<kata>[\p{Katakana}ー])|(?<upper>\p{Lu})|(?<letter>\p{L})|(?<digit>\p{N})"
)
_lock = threading.Lock()  # a tagger holds the sentence that it was last given


class Word(NamedTuple):
    start: int
    end: int
    tag: str  # its part of speech


class Evidence(NamedTuple):
    """What a language's plug-in knows of a sentence."""

    model: str
    cuts: Sequence[Sequence[Word]]  # each is one way to cut it into words
    hints: Sequence[Span]  # the names that a source or a rule sees


def tagged(text: str, evidence: Evidence) -> list[Span]:
    rows, spans = features(text, evidence), list[Span]()
    with _lock:
        tagger = _tagger(evidence.model)
        tagger.set(rows)
        runs: list[list[int]] = []
        for at in (at for at in range(len(text)) if 1 - tagger.marginal(OUTSIDE, at) > IN_A_NAME):
            begins, goes_on = (sum(tagger.marginal(f"{place}-{kind}", at) for kind in TYPES) for place in "BI")
            runs += [[]] * (begins > goes_on or not runs or runs[-1][-1] < at - 1)
            runs[-1].append(at)
        for run in runs:
            chances = {kind: sum(tagger.marginal(f"{place}-{kind}", run[-1]) for place in "BI") for kind in TYPES}
            best = max(TYPES, key=chances.__getitem__)
            spans.append(
                Span(run[0], run[-1] + 1, best if chances[best] >= SURE_TYPE * sum(chances.values()) else None)
            )
    return [span for span in spans if text[span.start].isalnum()]


def features(text: str, evidence: Evidence) -> list[list[str]]:
    described = ["", "", *map(_described, text), "", ""]
    letters, kinds = [one[:1] for one in described], [one[1:] for one in described]
    rows = []
    for at in range(2, len(text) + 2):
        far, last, this, following, beyond = letters[at - 2 : at + 3]
        rows.append(
            [
                *(f"0 {this}", f"-1 {last}", f"+1 {following}", f"-2 {far}", f"+2 {beyond}"),
                *(f"-10 {last}{this}", f"0+1 {this}{following}", f"-2-1 {far}{last}", f"+1+2 {following}{beyond}"),
                *(f"kind {kinds[at]}", f"kinds {kinds[at - 1]} {kinds[at]} {kinds[at + 1]}"),
            ]
        )
    for number, words in enumerate(evidence.cuts):
        for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
            written, tags = (
                "".join(letters[word.start + 2 : word.end + 2]),
                [one.tag if one else "" for one in (before, after)],
            )
            for at, place in _places(word):
                own = f"{number}{place}"
                rows[at] += (f"{own} {word.tag}", f"{own} before {tags[0]}", f"{own} after {tags[1]}")
                if not number:
                    rows[at] += (
                        f"word {place} {written}",
                        f"ends {place} {written[-1]}",
                        f"size {place} {min(len(written), 5)} {word.tag}",
                    )
                    rows[at] += (f"tags {place} {tags[0]} {word.tag}", f"next {place} {word.tag} {tags[1]}")
    for span in evidence.hints:
        for at, place in _places(span):
            rows[at] += (f"hint {place}", f"hint {place} {span.type}")
    return rows


def _places(word: Word | Span) -> Iterator[tuple[int, str]]:
    for at in range(word.start, word.end):
        yield at, "MEBS"[2 * (at == word.start) + (at == word.end - 1)]


@lru_cache(maxsize=1 << 14)
def _described(character: str) -> str:
    """The character as the model knows it, and then its kind. That of Han says how much it spells foreign names."""
    kind = match.lastgroup if (match := _KINDS.match(character)) else "mark"
    simple = simplify_character(character)[0] if character.isprintable() else " "
    more = f"{round(character_odds(simple) / 2)}{'!' * (simple in surnames('zh'))}" * (kind == "han")
    return f"{'0' if kind == 'digit' else simple}{kind}{more}"


@cache
def _tagger(model: str) -> Any:
    from pycrfsuite import Tagger

    tagger = Tagger()
    tagger.open(str(MODELS / f"{model}.crf"))
    return tagger
