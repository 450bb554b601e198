"""A person whom no source has, written as the titles of other people write each word of the name."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import product

from anchortrans.compare import cut, likeness, span_of, words
from anchortrans.compare.alignment import is_unparted
from anchortrans.compare.marks import marks_of
from anchortrans.gather.entities import EDITED, names_in, spoken, title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.propose.option import Option, WordWriting
from anchortrans.propose.spellings import natively
from anchortrans.records import Anchor, Entity
from anchortrans.text import loose_key
from anchortrans.text.mentions import dictionary_forms
from anchortrans.text.scripts import converted, script_share, with_separator
from anchortrans.text.tokens import is_unspaced

_PARTS, _WRITINGS, _COMPOSED = 5, 3, 4  # offered for a lone word; tried for each word; offered for the name
_NAMED_AFTER = 0.55
_MODEL_VOTES = 1.5  # the name model counts as so many bearers
_BY_SOUND = 0.6  # of the best spelling's likeness to the word. One with less is a translation: Ant, Gold


def surnames(evidence: Evidence) -> Iterator[Option]:
    """Whoever has this lone name is likely to be written as its known bearers are."""
    if evidence.mention.kind in ("PER", None) and evidence.mention.form == "usage":
        for text, bearers in list(parts_of(evidence.mention.bare.text, evidence).items())[:_PARTS]:
            yield Option(_written(as_given(text, evidence.bare.text), evidence), bearers=bearers)


def composed(evidence: Evidence) -> Iterator[Option]:
    mention, own = evidence.mention, words(evidence.mention.name)
    if not evidence.is_searched or mention.is_unread or mention.is_pinyin or not evidence.bearers.keys() >= set(own):
        return
    if mention.target.separator and marks_of(mention.name).ranks:
        return  # a numeral is joined to the name in its own way: 二世
    choices = product(*(_writings(word, evidence) for word in own))
    for choice in nlargest(_COMPOSED, choices, key=lambda choice: math.prod(one.share for one in choice)):
        text = (mention.variety.separator or " ").join(one.text for one in choice)
        yield Option(natively(text, mention), composed=choice)


def parts_of(word: str, evidence: Evidence) -> dict[str, list[Anchor]]:
    """How the titles of the word's bearers write it, in the language's own script and most used first."""
    mention, stem = evidence.mention, evidence.stems.get(word, word)
    found: dict[str, list[Anchor]] = {}
    unparted: list[Anchor] = []
    for entity in evidence.bearers.get(word, ()):
        if (ours := title_in(entity, mention.source.tag)) and (theirs := title_in(entity, mention.target.tag)):
            whole = spoken(ours, entity)
            translation = _in_own_script(spoken(theirs, entity), whole, entity, mention)
            bearer = Anchor(translation, entity.id, source=theirs.source, kind="part")
            if piece := _piece(stem, whole, translation, is_person=entity.type == "PER"):
                found.setdefault(piece, []).append(bearer)
            elif entity.type == "PER" and is_unparted(translation) and span_of(stem, whole):
                unparted.append(bearer)
    while beginning := _shared_beginning([bearer.text for bearer in unparted]):
        found.setdefault(beginning, []).extend(one for one in unparted if one.text.startswith(beginning))
        unparted = [one for one in unparted if not one.text.startswith(beginning)]
    writings: dict[str, str] = {}
    parts: dict[str, list[Anchor]] = {}
    for text in sorted(found, key=lambda text: -len(found[text])):
        if script_share(text, mention.target) > 0.5:
            parts.setdefault(writings.setdefault(loose_key(text), text), []).extend(found[text])
    return dict(sorted(parts.items(), key=lambda item: -len(item[1])))


def _in_own_script(title: str, whole: str, entity: Entity, mention: Mention) -> str:
    """Where a person's title is another region's, this region's name for them bears the word: 唐纳德·特朗普."""
    if entity.type != "PER" or converted(title, mention.variety) == title:
        return title
    names = (one.text for one in names_in(entity, mention.target.tag) if one.kind in EDITED)
    own = (one for one in names if len(words(one)) == len(words(title)) > 1 and converted(one, mention.variety) == one)
    return max(own, key=lambda one: likeness(whole, one), default=title)


def as_given(part: str, word: str) -> str:
    """That other people write Ángel is no reason to give this Angel an accent."""
    return word if loose_key(part) == loose_key(word) and not is_unspaced(part) else part


def _written(text: str, evidence: Evidence) -> str:
    return converted(with_separator(text, evidence.mention.variety), evidence.mention.variety)


def _writings(word: str, evidence: Evidence) -> list[WordWriting]:
    """The likeliest ways to write one word, each with its share of the bearers' and the name model's votes."""
    mention, model, stem = evidence.mention, evidence.expected.model, evidence.stems[word]
    parts = parts_of(word, evidence)
    if parts and all(is_unparted(bearer.text) for bearer in next(iter(parts.values()))):
        return []  # such names have no gaps, and the given name could not be told from its sound
    weights = {one.id: 0.5 + min(one.fame, 100) / 30 for one in evidence.bearers[word]}
    votes = defaultdict[str, float](float)
    for text, bearers in parts.items():
        # A title in the language's other script follows another region's habits.
        votes[_written(as_given(text, stem), evidence)] += sum(
            weights[one.target] * (1 if converted(one.text, mention.variety) == one.text else 0.5) for one in bearers
        )
    borne = dict(votes)
    if not parts and any(other != its for other, its in evidence.stems.items()):  # the words of a name agree
        stem = next(iter(dictionary_forms(word, mention.source)), word)
    pivot = model.pivot(stem, "PER")
    if len(loose_key(word)) == 1 or not word.strip("IVX0123456789") or marks_of(f"A {word}").generation:
        spellings = {word.rstrip(".") if mention.target.separator and len(word) == 2 else word: 1.0}
    else:
        spellings = {
            text: chance
            for text, chance in model.word_spellings(pivot).items()
            if len(words(text)) == 1 and script_share(text, mention.target) > 0.5
        }
    least = _BY_SOUND * max((likeness(pivot, text) for text in spellings), default=0)
    for text, chance in spellings.items():
        votes[_written(text, evidence)] += _MODEL_VOTES * chance * (likeness(pivot, text) >= least)
    total = sum(borne.values()) + _MODEL_VOTES
    writings = (
        WordWriting(text, count / total, borne.get(text, 0.0), len(parts)) for text, count in votes.items() if count
    )
    return nlargest(_WRITINGS, writings, key=lambda one: one.share)


def _piece(word: str, whole: str, translation: str, is_person: bool) -> str | None:
    """Places and works are named after people too, but their titles also translate words. Only the sound tells."""
    if is_person:
        return cut(word, whole, translation)
    head, theirs = whole.partition(", ")[0], translation.partition(", ")[0]
    piece = theirs if loose_key(head) == loose_key(word) and len(words(theirs)) == 1 else cut(word, head, theirs)
    return piece if piece and likeness(word, piece) >= _NAMED_AFTER else None


def _shared_beginning(names: Sequence[str]) -> str:
    """The family name that two or more of these share: the beginning that explains most of their characters."""
    counts = Counter(name[:size] for name in set(names) for size in range(1, len(name)))
    shared = [(count * len(text), -len(text), text) for text, count in counts.items() if count > 1]
    return max(shared)[2] if shared else ""
