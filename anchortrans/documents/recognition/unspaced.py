"""The names of a whole text in Chinese or Japanese: those that the tagger sees, and those that recur."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module

import regex

from anchortrans.documents.recognition.spans import Sources, Span, without_overlaps
from anchortrans.documents.recognition.tagger import Evidence, tagged
from anchortrans.documents.recognition.words import Lexicon
from anchortrans.progress import watched
from anchortrans.records import EntityType

_RECURS = 3  # times that a string must stand where names do
_STANDS = 0.05  # of all its uses
_TAGGED = 0.4  # of a name's uses, from which the rest are that name too
_WELL_KNOWN, _FAMOUS = 30, 100  # language editions, from which a source outweighs the tagger on a type, and on a name
_ONE_WORD = regex.compile(r"[\p{Katakana}ー]{2}|[A-Za-z]{2}")

Types = Mapping[str, EntityType | None]


def unspaced_spans(sentences: Sequence[str], lexicon: Lexicon, sources: Sources) -> list[list[Span]]:
    """The language's plug-in is a module with `evidence_of` and `is_word`."""
    plug_in = import_module(f"{__package__}.{lexicon.tagger}")
    found = [
        [] if text.isascii() else _alone(text, plug_in.evidence_of(text, lexicon, sources), lexicon, sources)
        for text in watched("Tagging", sentences)
    ]
    names = _recurring(sentences, found, lexicon, plug_in.is_word)
    places = _places_of(names)
    return [
        without_overlaps(
            _best_first(text, spans, [Span(*one, names[text[slice(*one)]]) for one in places(text)], names)
        )
        for text, spans in zip(sentences, found, strict=True)
    ]


def _alone(text: str, evidence: Evidence, lexicon: Lexicon, sources: Sources) -> list[Span]:
    """By the sentence alone. The tagger learned from reports, and takes 贾母笑道 for a name."""
    spans = []
    for span in tagged(text, evidence):
        known, stands = sources.gazetteer(text[span.start : span.end]), lexicon.stands.match(text, span.start)
        if stands and stands.end() < span.end and not known:
            span = Span(span.start, stands.end(), "PER")
        elif known and known.type and known.fame >= _WELL_KNOWN and span.type != "PER":
            span = span._replace(type=known.type)
        spans.append(span)
    hints = ((one, sources.gazetteer(text[one.start : one.end])) for one in evidence.hints)
    return without_overlaps([*spans, *(one for one, known in hints if known and known.fame >= _FAMOUS)])


def _best_first(text: str, spans: Sequence[Span], recurring: Sequence[Span], names: Types) -> list[Span]:
    """A recurring name mends the tagger's edges: a person's name and one character more is mostly it and its verb."""
    ends = {one.start: one.end for one in recurring if one.type == "PER"}
    others = (one for one in spans if ends.get(one.start) != one.end - 1 or text[one.start : one.end] in names)
    return sorted([*recurring, *others], key=lambda one: one.start - one.end)


def _recurring(
    sentences: Sequence[str], found: Sequence[list[Span]], lexicon: Lexicon, is_word: Callable[[str], bool]
) -> Types:
    types: dict[str, Counter[EntityType | None]] = {}
    for text, spans in zip(sentences, found, strict=True):
        for start, end, kind in spans:
            types.setdefault(text[start:end], Counter())[kind] += 1
    stands = Counter(match[0] for text in sentences for match in lexicon.stands.finditer(text))
    # 宝玉笑 and 宝玉忙 stand before 道 too, but less often than 宝玉.
    whole = (name for name, count in stands.items() if count > max(stands[name[:-1]], stands[name[1:]]) / 2)
    standing = [
        name for name in whole if (stands[name] >= _RECURS and not is_word(name)) or "PER" in types.get(name, ())
    ]
    places = _places_of(
        dict.fromkeys([*(name for name, own in types.items() if len(name) > 1 < own.total()), *standing])
    )
    uses = Counter(text[start:end] for text in sentences for start, end in places(text))
    names = {name: own.most_common(1)[0][0] for name, own in types.items() if own.total() >= _TAGGED * uses[name] > 0}
    return names | dict.fromkeys((name for name in standing if stands[name] >= _STANDS * uses[name]), "PER")


def _places_of(names: Types) -> Callable[[str], Iterator[tuple[int, int]]]:
    """Where any of these stands in a text, except inside a longer word of katakana or Latin letters."""
    sizes: dict[str, set[int]] = {}
    for name in names:
        sizes.setdefault(name[0], set()).add(len(name))

    def places(text: str) -> Iterator[tuple[int, int]]:
        for start, end in ((at, at + size) for at, first in enumerate(text) for size in sizes.get(first, ())):
            if (
                end <= len(text)
                and text[start:end] in names
                and not any(at and _ONE_WORD.match(text, at - 1) for at in (start, end))
            ):
                yield start, end

    return places
