"""Gathering the mentions of documents into names, and the names into entities."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import eq
from typing import NamedTuple

from anchortrans.documents.cast.characters import as_in_a_story
from anchortrans.documents.cast.people import Shape, who_is_who
from anchortrans.documents.checking.grammar import Grammar
from anchortrans.documents.forms import in_dictionary_forms
from anchortrans.documents.heads import Fuller, Head, spelled_out_anywhere, uninflected, word_keys
from anchortrans.documents.mentions import Mention, shape_key
from anchortrans.records import EntityType, Entry
from anchortrans.text import Language, loose_key
from anchortrans.text.address import Gender
from anchortrans.text.mentions import customs, is_acronym
from anchortrans.text.native import romanisations

SENTENCES = 4  # that are kept of each name


@dataclass(frozen=True, slots=True)
class ExtractedName:
    """One shape of one entity's name."""

    name: str
    type: EntityType | None
    count: int
    entity: str  # the entity's fullest name in the documents
    context: str  # the first sentence
    document: str  # that holds this sentence
    line: int
    chapter: str = ""
    gender: Gender | None = None
    forms: tuple[str, ...] = ()  # other ways in which the text has it: cases, or Sakura-chan
    reading: str = ""
    fiction: bool = False
    sentences: tuple[str, ...] = ()  # a few, from all through the text

    def entry(self) -> Entry:
        return Entry(self.name, self.type, "", self.context, self.document, fiction=self.fiction, reading=self.reading)


class _Placed(NamedTuple):
    document: str
    mention: Mention
    head: Head
    gender: Gender | None = None
    is_titled: bool = False  # its form of address tells who is meant


def grouped(
    documents: Mapping[str, Sequence[Mention]], language: Language, honorifics: bool, is_story: bool = False
) -> list[ExtractedName]:
    """A row for each shape, with the shapes of an entity together and its fullest name first.

    The files of a story are one text. Other documents each have their own people.
    """
    places = [document for document, own in documents.items() for _ in own]
    mentions = list(in_dictionary_forms([one for own in documents.values() for one in own], language))
    texts: dict[str, list[tuple[str, Mention]]] = {}
    for document, mention in zip(places, as_in_a_story(mentions, language) if is_story else mentions, strict=True):
        texts.setdefault("" if is_story else document, []).extend([(document, mention)] if mention else [])
    grammar = Grammar(language)
    placed = [list(_placed(own, language, grammar, is_story)) for own in texts.values()]
    entities: dict[str, list[_Placed]] = {}
    for one in placed[0] if len(placed) == 1 else _across_texts(placed, language, grammar):
        entities.setdefault(shape_key(one.head.name), []).append(one)
    return [row for own in entities.values() for row in _rows(own, honorifics, is_story)]


def _placed(
    found: Sequence[tuple[str, Mention]], language: Language, grammar: Grammar, is_story: bool
) -> Iterator[_Placed]:
    """Each mention of one text, with the fullest name that it stands for."""
    heads = _heads([mention for _, mention in found], language, grammar)
    names = {mention.name for _, mention in found if heads[shape_key(mention.name)].type == "PER"}
    shapes: dict[tuple[str, str], Shape] = {}
    own: list[Shape | None] = []
    for _, one in found:
        key = shape_key(one.name), one.use.address.word if one.use.address else ""
        if one.name in names and key not in shapes:
            shapes[key] = Shape(one.name, _words(one.name, names, language), one.use.address, one.use.dressed)
        own.append(shape := shapes.get(key))
        if shape:
            shape.sentences.add(hash((one.line, one.sentence)))
            shape.pronouns.update(filter(None, [one.use.gender]))
    people = who_is_who(shapes.values(), eq if customs(language.code).morphology else grammar.is_form, is_story)
    bearers = Counter(name for person in people for name in {shape_key(shape.name) for shape in person.shapes})
    said = {shape: (_head_of(one.fullest, bearers, is_story), one.gender) for one in people for shape in one.shapes}
    for (document, mention), shape in zip(found, own, strict=True):
        if shape:
            yield _Placed(document, mention, *said[shape], _is_titled(shape, bearers, is_story))
        else:
            yield _Placed(document, mention, heads[shape_key(mention.name)])


def _is_titled(shape: Shape, bearers: Counter[str], is_story: bool) -> bool:
    """A full name needs its title only where two people may have it, as a wife has her husband's."""
    if shape.address is None:
        return False
    return bearers[shape_key(shape.name)] > 1 or (is_story and (len(shape.words) == 1 or shape.address.is_elder))


def _head_of(fullest: Shape, bearers: Counter[str], is_story: bool) -> Head:
    return Head(fullest.dressed if _is_titled(fullest, bearers, is_story) else fullest.name, "PER")


def _words(name: str, people: set[str], language: Language) -> list[str]:
    """The family name last. A native name has it first and no gap, and parts where the text has a part alone."""
    if len(keys := word_keys(name)) > 1 or not (native := romanisations(name, language.code)):
        return keys if len(keys) != 2 or not romanisations(name, language.code) else keys[::-1]
    known = [len(part) for one in native[:1] if one.is_full for part, _ in one.parts if name.startswith(part)]
    shown = [
        cut for cut in range(1, len(name)) if any(len(one) > 1 and one in people for one in (name[:cut], name[cut:]))
    ]
    cut = next((cut for cut in (*known, *shown) if cut < len(name)), 0)
    return word_keys(f"{name[cut:]} {name[:cut]}") if cut else keys


def _heads(mentions: Sequence[Mention], language: Language, grammar: Grammar) -> dict[str, Head]:
    """For each shape of one text, its type and, unless it is a person's, the fullest name that it stands for."""
    votes: dict[str, Counter[EntityType | None]] = {}
    names: dict[str, str] = {}
    for mention in mentions:
        names.setdefault(key := shape_key(mention.name), mention.name)
        votes.setdefault(key, Counter())[mention.type] += 3 if mention.written != mention.name else bool(mention.type)
    own = {key: Head(name, votes[key].most_common(1)[0][0]) for key, name in names.items()}
    if grammar.inflects and not customs(language.code).morphology:
        own = uninflected(own, grammar)
    fuller = Fuller(own.values(), language, grammar)

    def fullest(head: Head) -> Head:
        holders = [] if head.type in ("WORK", "PRODUCT", "PER") else fuller.holders(head.name)
        if head.type == "LOC" and not is_acronym(head.name):  # the city is not the person who is called like it
            holders = [one for one in holders if one.type == "PER" and votes[shape_key(head.name)]["PER"]]
        return holders[0] if len(holders) == 1 or {one.type for one in holders} == {"PER"} else head

    return {key: fullest(head) for key, head in own.items()}


def _across_texts(texts: Sequence[Sequence[_Placed]], language: Language, grammar: Grammar) -> Iterator[_Placed]:
    """A name that its own text never gives in full takes the one fuller name that the others have."""
    anywhere = Fuller((one.head for own in texts for one in own if one.head.type == "PER"), language, grammar)
    elsewhere = spelled_out_anywhere({shape_key(one.mention.name): one.head for one in own} for own in texts)
    heads = {}
    for head in dict.fromkeys(one.head for own in texts for one in own):
        if head.type == "PER" and len(holders := anywhere.holders(head.name)) == 1:
            heads[head] = holders[0]
        elif (fuller := elsewhere.get(shape_key(head.name))) and (
            head.type in (None, fuller.type) or is_acronym(head.name)
        ):
            heads[head] = fuller
    return (one._replace(head=heads.get(one.head, one.head)) for own in texts for one in own)


def _rows(found: Sequence[_Placed], honorifics: bool, is_story: bool) -> Iterator[ExtractedName]:
    """Of one entity. Outside a story, a name that only ever has an honorific is listed without it."""
    kind = next((kind for kind, _ in Counter(one.head.type for one in found if one.head.type).most_common(1)), None)
    gender = next(filter(None, (one.gender for one in found)), None)
    plain = {shape_key(one.mention.name) for one in found if one.mention.written == one.mention.name}
    shapes: dict[tuple[str, str], list[tuple[str, _Placed]]] = {}
    for one in found:
        key = shape_key(one.mention.name)
        shown, title = _shown(one, honorifics and not is_story and key in plain)
        shapes.setdefault((key, title), []).append((shown, one))
    head = shape_key(found[0].head.name)
    entity = _usual([one.mention.name for one in found if shape_key(one.mention.name) == head] or [found[0].head.name])
    order = {key: at for at, key in enumerate(dict.fromkeys(key for key, _ in shapes))}
    for own in (shapes[key] for key in sorted(shapes, key=lambda key: (key[0] != head, order[key[0]], bool(key[1])))):
        mentions, document = [one.mention for _, one in own], own[0][1].document
        first, sentences = mentions[0], list(dict.fromkeys(one.sentence for one in mentions))
        yield ExtractedName(
            name := _usual(shown for shown, _ in own),
            kind,
            len(mentions),
            entity,
            first.sentence,
            document,
            first.line,
            first.chapter,
            gender,
            tuple(dict.fromkeys(form for one in mentions if (form := _form_of(one, name, is_story)))),
            next(filter(None, (one.reading for one in mentions)), ""),
            is_story,
            tuple(sentences[:: -(-len(sentences) // SENTENCES)]),
        )


def _shown(one: _Placed, keeps_honorific: bool) -> tuple[str, str]:
    """A mention as its row has it, and what sets that row apart from the bare name's."""
    name, written, use = one.mention.name, one.mention.written, one.mention.use
    if one.is_titled and use.address:
        return use.dressed, use.address.word
    return (written, loose_key(written)) if keeps_honorific and written != name else (name, "")


def _form_of(mention: Mention, row: str, is_story: bool) -> str:
    """How it differs from its row: by a case, an endearment or, in a story, a title."""
    form = mention.form or (mention.use.dressed or mention.written.removesuffix("'s").removesuffix("’s")) * is_story
    return form * (loose_key(form) != loose_key(row))


def _usual(names: Iterable[str]) -> str:
    counts = Counter(names)
    return max(counts, key=lambda name: (not name.isupper(), counts[name]))
