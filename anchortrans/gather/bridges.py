"""Asking the bridges: about a batch of mentions at once, about the words of a name, and about its candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from anchortrans.backends import Backends
from anchortrans.compare import words
from anchortrans.compare.marks import marks_of
from anchortrans.errors import QuotaError, SourceError
from anchortrans.gather.document import pages_of, sure_entity
from anchortrans.gather.entities import merged, title_in
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.limits import BRIDGE_BATCH
from anchortrans.records import Anchor, Entity, Name, Query
from anchortrans.text import strip_qualifier
from anchortrans.text.mentions import (
    Reading,
    bare_name,
    dictionary_forms,
    far_readings,
    is_acronym,
    readings,
    without_legal_form,
)
from anchortrans.text.urls import url_title

MOST_WORDS = 5  # of a person's name
_SETTLING_FAME = 30  # a title this well known is not some other name's inflection


def gather_entities(batch: Sequence[Evidence], backends: Backends) -> list[SourceError | None]:
    """The mentions share two languages. Far readings cost a second question, so few get one. Gives each one's error."""
    answers: dict[str, list[Entity] | SourceError] = {}

    def ask_all(texts: Iterable[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in answers]
        for start in range(0, len(new), BRIDGE_BATCH):
            answers.update(_asked(new[start : start + BRIDGE_BATCH], batch[0].mention.query, backends))

    def entities(text: str) -> list[Entity]:
        return found if isinstance(found := answers[text], list) else []

    mentions = [evidence.mention for evidence in batch]
    _gather_neighbours(batch, backends)
    wanted = [readings(one.query.name, one.source, one.type) for one in mentions]
    for evidence, own in zip(batch, wanted, strict=True):
        own += evidence.document.local_readings()
    ask_all([*(one.text for own in wanted for one in own), *(name for one in mentions for name in one.fuller_names)])
    for mention, own in zip(mentions, wanted, strict=True):
        if all(entity.fame < _SETTLING_FAME for reading in own for entity in entities(reading.text)):
            own += far_readings(mention.query.name, mention.source, mention.type)
    ask_all(reading.text for own in wanted for reading in own)
    errors: list[SourceError | None] = []
    for evidence, own in zip(batch, wanted, strict=True):
        evidence.entities = {reading: entities(reading.text) for reading in own}
        evidence.antecedents = {name: entities(name) for name in evidence.mention.fuller_names}
        outcomes = (answers[text] for text in (*(reading.text for reading in own), *evidence.antecedents))
        errors.append(next((one for one in outcomes if isinstance(one, SourceError)), None))
    return errors


def _asked(texts: Sequence[str], query: Query, backends: Backends) -> dict[str, list[Entity] | SourceError]:
    """A question that fails is halved, until only the names at fault are left."""
    languages = query.source_language, query.target_language
    try:
        found = backends.bridges(texts, *languages)
    except QuotaError:
        raise
    except SourceError as error:
        if not (half := len(texts) // 2):
            return {texts[0]: error}
        return _asked(texts[:half], query, backends) | _asked(texts[half:], query, backends)
    return {text: merged(own, *languages) for text, own in zip(texts, found, strict=True)}


def _gather_neighbours(batch: Sequence[Evidence], backends: Backends) -> None:
    """The sure names among each mention's companions."""
    if names := list(dict.fromkeys(name for evidence in batch for name in evidence.mention.companions)):
        source, target = batch[0].mention.source, batch[0].mention.target
        bare = [bare_name(name, source).text for name in names]
        found = (merged(own, source.tag, target.tag) for own in backends.neighbours(bare, source.tag, target.tag))
        sure = {name: sure_entity(text, own, source.tag) for name, text, own in zip(names, bare, found, strict=True)}
        for evidence in batch:
            own = filter(None, map(sure.get, evidence.mention.companions))
            evidence.sure = list({entity.id: entity for entity in own}.values())


def gather_relatedness(evidence: Evidence, backends: Backends) -> None:
    """Of each entity that the mention may mean, to the document's sure names."""
    if others := pages_of(evidence.sure):
        named = (one for found in (*evidence.entities.values(), *evidence.antecedents.values()) for one in found)
        pages = pages_of(named)
        evidence.relatedness = dict(zip(pages, backends.relatedness(pages, others) if pages else (), strict=False))


def gather_namesakes(evidence: Evidence, backends: Backends) -> None:
    """A lone word may be a surname, and a short name a company or a club: Ipswich Town F.C."""
    mention, word = evidence.mention, evidence.mention.bare.text
    if len(words(word)) == 1 and not is_acronym(word) and mention.kind != "LOC" and not mention.is_work:
        homonyms = next((found for reading, found in evidence.entities.items() if reading.text == word), [])
        if not _is_plainly_a_place(mention, homonyms):
            _gather_bearers(word, homonyms if mention.kind else [], evidence, backends)
    elif len(words(word)) == 2 and mention.kind in ("ORG", None) and not any(evidence.entities.values()):
        holders = backends.namesakes(words(word)[0], mention.source.tag, mention.target.tag)
        titles = ((one, title_in(one, mention.source.tag)) for one in holders)
        evidence.bearers[word] = [
            one for one, title in titles if title and without_legal_form(title.text, mention.source) == word
        ]


def _is_plainly_a_place(mention: Mention, homonyms: Sequence[Entity]) -> bool:
    """With nothing else to go by, the whole title of a well-known place is not somebody's surname: London."""
    if mention.kind or mention.context or mention.companions or mention.query.hint:
        return False
    known = (one for one in homonyms if one.type == "LOC" and one.fame >= _SETTLING_FAME)
    return any((title := title_in(one, mention.source.tag)) and title.text == mention.bare.text for one in known)


def gather_words(evidence: Evidence, backends: Backends) -> None:
    """The bearers of each word of a name that is spelled word by word, as people's are."""
    mention, marks, own = evidence.mention, marks_of(evidence.mention.name), words(evidence.mention.name)
    is_spelled = mention.kind == "PER" or (mention.kind is None and marks.generation)
    is_spelled = is_spelled or (mention.kind != "ORG" and len(own) == 1 and not is_acronym(mention.name))
    is_spelled = is_spelled and not mention.is_work
    if is_spelled and len(own) <= MOST_WORDS and (new := [word for word in own if word not in evidence.bearers]):
        found = backends.bridges(new, mention.source.tag, mention.target.tag)
        for word, homonyms in zip(new, found, strict=True):
            _gather_bearers(word, homonyms, evidence, backends)


def _gather_bearers(word: str, homonyms: Sequence[Entity], evidence: Evidence, backends: Backends) -> None:
    """An inflected word is read as the form that most people bear."""
    source, target = evidence.mention.source, evidence.mention.target
    found = {form: backends.namesakes(form, source.tag, target.tag) for form in [word, *dictionary_forms(word, source)]}
    stem = evidence.stems[word] = max(found, key=lambda form: len(found[form]) * (2 if form == word else 1))
    bearers = (one for one in (*found[stem], *homonyms) if one.type == "PER" or not evidence.mention.is_character)
    evidence.bearers[word] = list({one.id: one for one in bearers}.values())


def gather_sitelinks(evidence: Evidence, backends: Backends) -> None:
    """A backend's answers for one name and its hint are entities like any other."""
    query = replace(evidence.mention.query, name=evidence.mention.name)
    reading = next((one for one in evidence.entities if one.text == query.name), Reading(query.name))
    found = [*evidence.entities.get(reading, ()), *(_entity(anchor, query) for anchor in backends.sitelinks(query))]
    evidence.entities[reading] = merged(found, query.source_language, query.target_language)


def _entity(anchor: Anchor, query: Query) -> Entity:
    """A sense is told by its page in the name's language, or by the description that follows an item's URL."""
    description = anchor.target.partition("#")[2].replace("_", " ")
    title = url_title(anchor.source) or query.name + f" ({description})" * bool(description)
    theirs = page if strip_qualifier(page := url_title(anchor.target)) == anchor.text else anchor.text
    ours = Name(title, query.source_language), Name(query.name, query.source_language, "redirect")
    return Entity(anchor.target, (*ours, Name(theirs, query.target_language, anchor.kind, source=anchor.source)))


def gather_owners(texts: Sequence[str], evidence: Evidence, backends: Backends) -> None:
    """Whose names these texts of the target language are."""
    if new := [text for text in texts if text not in evidence.owners][:BRIDGE_BATCH]:
        found = backends.owners(new, evidence.mention.target.tag, evidence.mention.source.tag)
        evidence.owners.update(zip(new, found, strict=True))
