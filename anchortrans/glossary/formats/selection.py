"""Which rows a glossary gets, under its consumer's rules, and why the others stay out."""

import logging
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from anchortrans.compare import likeness
from anchortrans.errors import InputError
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Result, Status
from anchortrans.text import clean, name_key

log = logging.getLogger(__name__)

_ALIKE = 0.7


class LeftOut(NamedTuple):
    row: int  # counted from 1, in the order of the results
    name: str
    reason: str


class Pair(NamedTuple):
    row: int
    source: str
    targets: tuple[str, ...]  # the translation, then its other spellings
    approved: bool
    is_sure: bool

    @property
    def target(self) -> str:
        return self.targets[0]


@dataclass(frozen=True, slots=True)
class Glossary:
    source_language: str
    target_language: str
    pairs: list[Pair]


@dataclass(frozen=True, slots=True)
class Rules:
    """What a consumer accepts. Every term is also put in NFC, on one line, without controls or outer spaces."""

    unique_by: Callable[[str], str] | None = None  # sources that are equal under this may appear once
    term_bytes: int = sys.maxsize
    file_bytes: int = sys.maxsize
    doubtful: bool = False  # wants every answer, however doubtful
    ranked: bool = False  # and its runners-up


def select(rows: Iterable[ResultRow], rules: Rules, include: Collection[Status]) -> tuple[Glossary, list[LeftOut]]:
    """The pairs of at least one row."""
    pairs, left_out = [], []
    languages: tuple[str, str] | None = None
    for number, result in enumerate((row.result for row in rows), 1):
        direction = result.source_language, result.target_language
        if direction != (languages := languages or direction):
            both = " and ".join(" to ".join(each) for each in (languages, direction))
            raise InputError(f"The results mix {both} (row {number}). A glossary has one direction: export each alone.")
        if reason := _objection(result, rules, include):
            left_out.append(LeftOut(number, result.name, reason))
        else:
            pairs.append(
                Pair(number, clean(result.name), _targets(result, rules), result.is_users, result.status == "found")
            )
    assert languages is not None
    return Glossary(*languages, _without_repeats(pairs, rules, left_out)), left_out


def approved_rows(
    rows: Iterable[ResultRow], include: Collection[Status], left_out: list[LeftOut]
) -> Iterator[ResultRow]:
    """The rows that a glossary would take. The others are added to `left_out`."""
    for number, row in enumerate(rows, 1):
        if reason := _objection(row.result, Rules(), include):
            left_out.append(LeftOut(number, row.result.name, reason))
        else:
            yield row


def _objection(result: Result, rules: Rules, include: Collection[Status]) -> str | None:
    terms = clean(result.name), clean(result.translation or "")
    if result.status == "failed":
        return "the lookup failed"
    if not all(terms):
        return "rejected in review" if result.is_users else "no translation was found"
    if result.status not in ("found", *include):
        return f"{result.status}, and not approved"
    if max(len(term.encode()) for term in terms) > rules.term_bytes:
        return f"a term is longer than {rules.term_bytes} bytes"
    return None


def _targets(result: Result, rules: Rules) -> tuple[str, ...]:
    answer = result.translation or ""
    if rules.ranked and not result.is_users:  # the user has turned the runners-up down
        others = [candidate.text for candidate in result.candidates]
    else:
        # A form that is only listed, as a redirect is, counts as one use.
        used = (form.text for form in result.variants if form.count > 1)
        others = [text for text in used if name_key(text) != name_key(result.name) and _respells(text, answer)]
    return tuple(dict.fromkeys(filter(None, map(clean, [answer, *others]))))


def _respells(text: str, answer: str) -> bool:
    """A longer, a shorter or another name of the entity translates some other mention than this one."""
    shorter, longer = sorted((name_key(text), name_key(answer)), key=len)
    is_extended = shorter != longer and shorter in longer
    return not is_extended and likeness(text, answer) >= _ALIKE


def _without_repeats(pairs: list[Pair], rules: Rules, left_out: list[LeftOut]) -> list[Pair]:
    """Of rows that collide, the user's own is kept, or else the first."""
    kept: dict[object, Pair] = {}
    for pair in sorted(pairs, key=lambda pair: not pair.approved):
        first = kept.setdefault(rules.unique_by(pair.source) if rules.unique_by else (pair.source, pair.target), pair)
        if first is not pair:
            left_out.append(LeftOut(pair.row, pair.source, _collision(first, pair)))
    return sorted(kept.values())


def _collision(kept: Pair, dropped: Pair) -> str:
    if kept.target == dropped.target:
        return "repeats another row"
    if not dropped.approved:
        return "another row translates this name differently"
    log.warning(
        "You approved both %s (row %d) and %s (row %d) for %s. This format takes one, and has the first.",
        *(kept.target, kept.row, dropped.target, dropped.row, dropped.source),
    )
    return "you approved two translations of this name, and the format takes only the first"
