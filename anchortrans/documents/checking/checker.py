"""Whether each name of a source segment stands in its translation as the glossary has it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import regex

from anchortrans.documents.checking.addresses import Relatives
from anchortrans.documents.checking.expected import Expected, Fault, KnownPlace
from anchortrans.documents.checking.grammar import Grammar
from anchortrans.documents.checking.mentions import Mention, Mentions
from anchortrans.documents.checking.other_names import OtherNames
from anchortrans.documents.checking.people import is_person, short_forms, surnames, words_of
from anchortrans.documents.checking.translation import Place, Translation, is_inside
from anchortrans.text import Language, name_key
from anchortrans.text.keys import NAME_SEPARATORS

_NEXT_WORD = regex.compile(r" (\p{Lu}\w+)")
_LAST_WORD = regex.compile(r"(?r)(\p{Lu}\w+) $")
_SURE = 0.74  # the likeness from which a second mention counts as another spelling, beside a right one


class Finding(NamedTuple):
    offset: int  # in the source segment
    expected: Expected
    problem: Fault
    found: str  # what the translation has in its place


class Checker:
    def __init__(
        self, glossary: Iterable[Expected], places: Sequence[KnownPlace], source: Language, target: Language
    ) -> None:
        self._source, self._target, self._grammar = source, target, Grammar(target)
        self.mentions = Mentions(glossary, places, source)
        terms = {term.name: term for term in self.mentions.names.values()}
        self._others = OtherNames(terms.values(), places, source, target)
        self._relatives = Relatives(terms.values(), source)

    def findings(self, source: str, mentions: Sequence[Mention], target: str, around: str = "") -> list[Finding]:
        """`around` is the text beside the translation, where a loose alignment may have put a name."""
        if not mentions:
            return []
        whole, firsts = self._translation(target), dict.fromkeys(mention.key for mention in mentions)
        own = {key: [mention for mention in mentions if mention.key == key] for key in firsts}
        seen = {key: self._without_others(whole, own[key], source) for key in own}
        places = {key: self._right(own[key][0].term, seen[key]) for key in own}
        taken = {at for each in places.values() for place in each for at in place}
        counts = _counts(mentions)
        found = []
        for key, (first, *_) in own.items():
            term = first.term
            if places[key]:
                fault = self._second_fault(term, seen[key], taken) if len(places[key]) < counts[key] else None
            elif other := self._relatives.in_place_of(term, [one.term for one in mentions], target):
                fault = "variant", other
            else:
                fault = self._fault(term, seen[key], taken)
            if fault and fault[0] in term.faults and not self._is_excused(fault[0], first, source, whole, around):
                found.append(Finding(first.start, term, *fault))
        return [one for one in found if not any(_repeats(one, other) for other in found)]

    def is_split(self, source: tuple[str, str], target: tuple[str, str]) -> bool:
        """Whether a name begins in one line and ends in the next, on either side."""
        terms = self.mentions.listed(" ".join(source))
        if [term.name for term in terms] != [term.name for line in source for term in self.mentions.listed(line)]:
            return True
        joined = self._translation(" ".join(target))
        spans = (joined.span(place) for term in terms for place in self._right(term, joined))
        return any(start < len(target[0]) < end for start, end in spans)

    def _translation(self, text: str, hidden: Iterable[int] = ()) -> Translation:
        return Translation(text, self._target, self._grammar, set(hidden))

    def _without_others(self, translation: Translation, mentions: Sequence[Mention], source: str) -> Translation:
        """The translation without the other names that hold this one."""
        mention = max(mentions, key=lambda one: one.is_extended)
        uses = self._right(mention.term, translation)
        hidden = [at for use in uses for at in self._others.holding(use, mention, source, translation) or ()]
        return self._translation(translation.text, hidden) if hidden else translation

    def _is_excused(self, fault: Fault, mention: Mention, source: str, translation: Translation, around: str) -> bool:
        term = mention.term
        if fault != "missing":
            return fault == "untranslated" and _is_in_kept_name(source, mention, translation.text)
        if term.whole and self._shortened(term.whole, translation):  # another part of the name stands for this one
            return True
        return bool(around and self._right(term, self._without_others(self._translation(around), [mention], source)))

    def _right(self, term: Expected, translation: Translation) -> list[Place]:
        exact = [place for text in term.translations for place in translation.exactly(text)]
        wrong = [place for text in (term.name, *term.variants) for place in translation.exactly(text)]
        inflected = [place for text in term.translations for place in translation.inflected(text)]
        if not any(self._inflects_to(term, text) for text in term.variants):
            inflected = [place for place in inflected if place not in wrong]
        return list(dict.fromkeys(exact + inflected))

    def _inflects_to(self, term: Expected, variant: str) -> bool:
        """Links are inflected too, so a variant may be no other spelling."""
        written = self._translation(variant)
        return any(written.inflected(text) for text in term.translations)

    def _fault(self, term: Expected, translation: Translation, taken: set[int]) -> tuple[Fault, str] | None:
        copies = translation.exactly(term.name)
        bare = [place for place in copies if not _is_bracketed(translation, place)]
        if bare and not self._is_misspelled_around(term, translation, bare[0], taken):
            return "untranslated", translation.written(bare[0])
        near = self._nearest(term, translation, taken if bare else taken.union(*copies))
        shortened = self._shortened(term, translation)
        if shortened and not (near and self._adds_a_name(translation, near, shortened)):
            return None
        if (surname := self._copied_surname(term, translation)) and not (near and near[0] >= _SURE):
            return "untranslated", translation.written(surname)
        for text in term.variants:
            if known := [place for place in translation.inflected(text) if taken.isdisjoint(place)]:
                return "variant", translation.written(known[0])
        if near and (near[0] >= _SURE or not any(map(translation.derived, term.translations))):
            return "variant", translation.whole_words(near[1])
        if copies:
            return "untranslated", translation.written(copies[0])
        return None if any(map(translation.derived, term.translations)) else ("missing", "")

    def _is_misspelled_around(self, term: Expected, translation: Translation, copy: Place, taken: set[int]) -> bool:
        """The Meiji of `Imperdor Meiji` is no untranslated name."""
        near = self._nearest(term, translation, taken)
        return near is not None and near[0] >= _SURE and is_inside(copy, near[1])

    def _second_fault(self, term: Expected, translation: Translation, taken: set[int]) -> tuple[Fault, str] | None:
        """Beside a right mention, another may become a pronoun, but not another spelling."""
        for place in translation.exactly(term.name):
            if taken.isdisjoint(place) and not _is_bracketed(translation, place):
                return "untranslated", translation.written(place)
        if is_person(term, self._source):
            taken = taken.union(*self._shortened(term, translation))
        near = self._nearest(term, translation, taken)
        return ("variant", translation.whole_words(near[1])) if near and near[0] >= _SURE else None

    def _nearest(self, term: Expected, translation: Translation, taken: set[int]) -> tuple[float, Place] | None:
        texts = [*term.translations, *(surnames(term) if is_person(term, self._source) else ())]
        found = [near for text in texts if (near := translation.nearest(text, taken))]
        return next((near for near in found if near[0] < 1), found[0] if found else None)

    def _shortened(self, term: Expected, translation: Translation) -> list[Place]:
        """Where a surname stands for the full name, or initials for a long one."""
        if is_person(term, self._source):
            return [place for part in short_forms(term, self._target) for place in translation.inflected(part)]
        initials = ("".join(word[0] for word in text.split() if word[0].isupper()) for text in term.translations)
        return [place for text in initials if len(text) > 1 for place in translation.exactly(text)]

    def _adds_a_name(self, translation: Translation, near: tuple[float, Place], shortened: Sequence[Place]) -> bool:
        """Whether the rest of the name is there too, and misspelled. Initials and titles are no spelling."""
        rest = [translation.tokens[at] for at in near[1] if not any(at in place for place in shortened)]
        if all(token.is_sign for token in rest):
            return (
                bool(rest)
                and any(mark in translation.written(near[1]) for mark in f" {NAME_SEPARATORS}")
                and near[0] >= _SURE
            )
        return near[0] >= _SURE and any(len(token.key) > 1 and not token.is_lower for token in rest)

    def _copied_surname(self, term: Expected, translation: Translation) -> Place | None:
        surname = "".join(words_of(term.name)[-1:])
        if not is_person(term, self._source) or any(name_key(surname) in name_key(text) for text in term.translations):
            return None
        return next((place for place in translation.exactly(surname) if not _is_bracketed(translation, place)), None)


def _counts(mentions: Sequence[Mention]) -> Counter[str]:
    """How often each name should stand in the translation: a surname also stands in the full name."""
    counts = Counter(mention.key for mention in mentions)
    return Counter({key: sum(n for other, n in counts.items() if f" {key} " in f" {other} ") for key in counts})


def _repeats(finding: Finding, other: Finding) -> bool:
    """Whether it only reports a word of what the other one reports."""
    name, longer = finding.expected.name, other.expected.name
    return bool(finding.found) and finding.found in other.found and name != longer and name in words_of(longer)


def _is_bracketed(translation: Translation, place: Place) -> bool:
    """As the original is, after its translation."""
    before = translation.text[max(0, (start := translation.tokens[place[0]].start) - 60) : start]
    return max(map(before.rfind, "(（[")) > max(map(before.rfind, ")）]"))


def _is_in_kept_name(source: str, match: Mention, target: str) -> bool:
    """Whether it is part of a longer name that the translator kept, as New York is of New York Times."""
    name = source[match.start : match.end]
    after, before = (
        _NEXT_WORD.match(source, match.end),
        _LAST_WORD.search(source, max(0, match.start - 40), match.start),
    )
    return bool(after and f"{name} {after[1]}" in target) or bool(before and f"{before[1]} {name}" in target)
