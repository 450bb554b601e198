"""Titles say what kind of thing they name, and mentions seldom do. This takes away what the mention lacks."""

from collections import Counter
from collections.abc import Iterator

from anchortrans.compare import align, disagree, likeness, words
from anchortrans.compare.alignment import is_unparted, word_spans
from anchortrans.compare.likeness import outline
from anchortrans.compare.marks import marks_of
from anchortrans.gather.document import is_generic
from anchortrans.gather.entities import names_in, title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.propose.generic import left_out, without_country, without_ending
from anchortrans.propose.senses import Sense
from anchortrans.text import Language, fold, name_key, strip_qualifier
from anchortrans.text.mentions import customs, is_acronym, without_legal_form
from anchortrans.text.scripts import converted
from anchortrans.text.tokens import is_unspaced

_ALIKE, _ALIKE_IF_SHORT = 0.7, 0.55
_CLOSER = 0.05  # than the whole title
_MANY_LINKS = 10
_LONGEST = 8  # words
_SHARED = 0.35  # of the other titles
_AS_OFTEN = 0.6  # beside the commonest piece, which may be a scrap of the right one


def trimmed(text: str, name: str, sense: Sense, evidence: Evidence) -> str:
    """The text with no `, Ohio`, no `Inc.` and no patronymic, unless the name has one."""
    source, target = evidence.mention.source, evidence.mention.target
    type = sense.entity.type or ("PER" if evidence.mention.kind == "PER" else None)
    head = text.partition(", ")[0]
    is_enough = type == "PER" and len(words(head)) >= len(words(name))
    if "," not in name and (type == "LOC" or sense.match == "qualified" or is_enough):
        text = head
    if type == "PER":
        text = _without_middle_names(text, name)
    elif without_legal_form(name, source) == name and without_legal_form(sense.title, source) != sense.title:
        text = without_legal_form(text, target)
    if is_acronym(name) or text != strip_qualifier(text):
        return text
    if type == "PER" and (len(words(name)) > 1 or marks_of(text).ranks):
        return _up_to_numeral(text, name)
    if type != "PER" and (
        shorter := without_country(text, name, sense, target) or without_ending(text, name, sense, evidence.mention)
    ):
        return text if _is_never_linked(shorter, sense, target) and not left_out(name, sense) else shorter
    if is_unspaced(text) and len(words(text)) == 1:
        return _shared_piece(text, name, sense, evidence) if type == "ORG" else text
    return _sounding_like(text, name, target, is_short=set(words(name)) < set(words(sense.title)))


def _is_never_linked(shorter: str, sense: Sense, target: Language) -> bool:
    """Where many links name the entity and none is so short, its ending is part of the name: ナイル川."""
    links = [name for name in names_in(sense.entity, target.tag) if name.count]
    is_used = any(name_key(name.text) == name_key(shorter) for name in names_in(sense.entity, target.tag))
    return sum(name.count for name in links) >= _MANY_LINKS and not is_used


def _without_middle_names(title: str, name: str) -> str:
    """`Владимир Владимирович Путин` gives `Владимир Путин`."""
    spans = word_spans(title)
    if not 2 <= len(words(name)) < len(spans) or any(word.islower() for word in words(title)[-2:]):
        return title
    links = [link for link in align(name, title).links if link and link.likeness >= 0.4]
    if len(links) < len(words(name)) or links != sorted(links, key=lambda link: link.start):
        return title
    shorter = title[spans[0][1] : spans[1][0]].join(title[link.start : link.end] for link in links)
    return title if disagree(title, shorter) else shorter


def _up_to_numeral(title: str, name: str) -> str:
    """`Richard III of England` gives `Richard III` for a name that ends in its numeral."""
    if not (ranks := marks_of(name).ranks) or marks_of(" ".join(words(name)[:-1])).ranks:
        return title
    heads = (title[:end] for _, end in word_spans(title)[1:])
    return next((head for head in heads if marks_of(head).ranks == ranks), title)


def _sounding_like(title: str, name: str, target: Language, is_short: bool) -> str:
    """The words of a title that sound like all of the name: `rio Nilo` gives `Nilo` for `Nile`.

    Less likeness will do where the name is known to be short for its own title.
    """
    if not 1 < len(spans := word_spans(title)) <= _LONGEST:
        return title
    runs = ((start, end) for at, (start, _) in enumerate(spans) for _, end in spans[at:])
    start, end = max(runs, key=lambda run: likeness(name, title[run[0] : run[1]]))
    piece = title[start:end]
    fit, first = likeness(name, piece), words(name)[0]
    if words(name)[1:] and likeness(first, words(title)[0]) > likeness(first, words(piece)[0]):
        return _without_middle_names(title, name)  # the piece starts with a patronymic
    # An adjective has more consonants than its noun, and cannot stand alone: Йельский университет.
    is_whole = abs(len(outline(piece).consonants) - len(outline(name).consonants)) <= 1 and not piece.islower()
    if fit < max(_ALIKE_IF_SHORT if is_short else _ALIKE, likeness(name, title) + _CLOSER) or not is_whole:
        return title
    if any(likeness(shorter, piece) >= fit for shorter in _without_an_end(name)):
        return title  # the other words translate that end
    return title[:end] if fold(title[:start]) in customs(target.code).articles else piece  # The Hague


def _without_an_end(name: str) -> Iterator[str]:
    if len(ours := words(name)) > 1:
        yield from (" ".join(ours[1:]), " ".join(ours[:-1]))
    elif is_unparted(name[-2:]):
        yield name[:-1]


def _shared_piece(title: str, name: str, sense: Sense, evidence: Evidence) -> str:
    """Where no gaps part the words, the other titles with the name show its piece: 丰田汽车 and 丰田市 give 丰田."""
    if is_generic(sense.title):
        return title  # the piece would be the ordinary word: 労働 of 労働党
    mention, rest = evidence.mention, set(words(sense.title)) - {name}
    text, others = converted(title, mention.variety), set()
    for entity in evidence.bearers.get(mention.bare.text, ()):
        ours, theirs = title_in(entity, mention.source.tag), title_in(entity, mention.target.tag)
        # A title that shares another word with the entity's would teach that word's translation.
        if ours and theirs and entity.id != sense.entity.id and rest.isdisjoint(words(strip_qualifier(ours.text))):
            others.add(converted(strip_qualifier(theirs.text), mention.variety))
    others.discard(text)
    pieces = dict.fromkeys(piece for size in range(2, len(text) + 1) for piece in (text[:size], text[-size:]))
    counts = Counter(piece for piece in pieces for other in others if piece in other)
    if len(text) != len(title) or (most := max(counts.values(), default=0)) < max(2, _SHARED * len(others)):
        return title
    best = max((piece for piece, count in counts.items() if count >= _AS_OFTEN * most), key=len)
    return (
        title
        if likeness(name, title) > max(_ALIKE_IF_SHORT, likeness(name, best))
        else title[text.index(best) :][: len(best)]
    )
