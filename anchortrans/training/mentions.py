"""Mentions of known entities, made from their titles, aliases and links.

Links are real mentions. The rest are given a type, a sentence or companions at the rates below, which are assumptions
about documents.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from anchortrans.backends.countries import names_of
from anchortrans.compare import cut, likeness, words
from anchortrans.features import entity as entity_features
from anchortrans.features.form import has_other_words, is_abbreviation
from anchortrans.gather.bridges import gather_namesakes
from anchortrans.gather.document import countries_of
from anchortrans.gather.entities import names_in, qualifier, spoken, title_in
from anchortrans.gather.mention import mention_of
from anchortrans.pipeline.judge import Judge
from anchortrans.propose.entity_names import EntityName, Naming
from anchortrans.propose.senses import Senses
from anchortrans.records import Entity, EntityType, Entry, FormChoice
from anchortrans.text import Language, language, loose_key
from anchortrans.text.mentions import customs, is_acronym, without_legal_form
from anchortrans.text.scripts import script_share
from anchortrans.training.examples import first_evidence
from anchortrans.training.questions import Question, Types, Veil

TYPED, MISTYPED, IN_FULL_TOO, QUALIFIED_NEARBY, HINTED, WITH_ARTICLE = 0.7, 0.1, 0.6, 0.3, 0.05, 0.1
SOURCE_TYPES: dict[Types, float] = {"none": 0.15, "guessed": 0.2, "stated": 0.65}  # a wiki's are guessed from titles
IN_ITS_COUNTRY = 0.65  # a text names the country of what it is about
# The fame at which a name means its known bearer as often as someone unknown: a part of it alone, or a shared name.
PART_FAME, NAMESAKE_FAME = 75, 25
GOES_BY_IT = 3  # times the fame, for someone who has the surname alone as an alias
RIVAL_NEARBY = 0.25  # a text about one thing mentions its neighbours, which often share a name
_COUNTRIES = "US US US GB GB FR DE RU CN JP IN BR IT ES CA AU MX EG ZA TR ID NL PL IL KR".split()  # noqa: SIM905


def title_of(entity: Entity, tag: str) -> str:
    return spoken(title, entity) if (title := title_in(entity, tag)) else ""


def inflected(name: str, tongue: Language, random: Random) -> str:
    fitting = [
        (end, base) for end, bases in customs(tongue.code).endings.items() for base in bases if name.endswith(base)
    ]
    if not fitting or random.random() < 0.5:
        return name
    end, base = random.choice([pair for pair in fitting if len(pair[1]) == max(len(base) for _, base in fitting)])
    return name.removesuffix(base) + end


class Mentions:
    def __init__(self, judge: Judge, source: str, target: str, form: FormChoice) -> None:
        self._form = form
        self._countries = [name for code in _COUNTRIES for name in names_of(code, source)[:1]]
        self._judge, self._source, self._target, self._random = judge, source, target, Random(0)

    def of(self, entities: Sequence[Entity]) -> Iterator[Question]:
        """The less known an entity is, the likelier the source lacks it."""
        for drawn, other in zip(entities, [*entities[1:], *entities[:1]], strict=True):
            known = self._named(title.text) if (title := title_in(drawn, self._source)) else []
            if entity := next((one for one in known if one.id == drawn.id), None):
                is_hidden = self._chance(6 / (6 + entity.fame))
                yield from self._question(entity, self._entry(entity, other), is_hidden)
                yield from self._strangers(entity, other)

    def _strangers(self, entity: Entity, other: Entity) -> Iterator[Question]:
        """Someone unknown who shares the name, in a text that has nothing to do with the entity."""
        title, whole = title_in(entity, self._source), title_of(entity, self._source).partition(", ")[0]
        near = title_of(other, self._source)
        entry = Entry(
            whole, entity.type if self._chance(TYPED) else None, "", near, companions=(near, self._country(other))
        )
        theirs = title_of(entity, self._target).partition(", ")[0]
        goes_by_it = any(one.text == words(whole)[-1] for one in names_in(entity, self._source))
        share = 0.18 * (PART_FAME / (entity.fame * (GOES_BY_IT if goes_by_it else 1))) ** 2
        if entity.type == "PER" and len(words(whole)) > 1 and self._chance(share):
            word = words(whole)[-1 if self._chance(0.8) else 0]
            bearers = [
                one for one in self._judge.backends.namesakes(word, self._source, self._target) if one.type == "PER"
            ]
            bearer = self._random.choice([one for one in bearers if one.id != entity.id] or [entity])
            if part := cut(word, title_of(bearer, self._source), title_of(bearer, self._target)):
                veil = Veil(bearer.id * (bearer is not entity))
                yield Question(replace(entry, name=word), self._of_part(part), "", veil)
        elif title and qualifier(title.text) and entity.type and self._chance(0.7 * (NAMESAKE_FAME / entity.fame) ** 2):
            yield Question(entry, [theirs] * (entity.type != "ORG"), "", is_guessable=False)

    def _of_part(self, part: str) -> list[str]:
        """A surname is nobody's title."""
        return [part] if self._form == "usage" else []

    def _country(self, entity: Entity) -> str:
        own = [name for code in sorted(countries_of(entity)) for name in names_of(code, self._source)[:1]]
        return self._random.choice(own or self._countries)

    def _question(self, entity: Entity, entry: Entry, is_hidden: bool) -> Iterator[Question]:
        evidence = first_evidence(self._judge, mention_of(entry, self._source, self._target, self._form))
        gather_namesakes(evidence, self._judge.backends)
        (types,) = self._random.choices([*SOURCE_TYPES], [*SOURCE_TYPES.values()])
        senses, veil = Senses(evidence), Veil(entity.id * is_hidden, types, self._chance(0.3))
        if (own := next((sense for sense in senses.all if sense.entity.id == entity.id), None)) is None:
            part = cut(evidence.bare.text, title_of(entity, self._source), title_of(entity, self._target))
            yield from [Question(entry, self._of_part(part), entity.id, veil)] if part else []  # it is no sense
            return
        features = entity_features.sense_features(own, senses)
        if features.keys() & {"common_noun", "disambiguation", "code"} or (
            "common_place" in features and self._chance(0.7)
        ):
            yield Question(
                entry, [], ""
            )  # the row is no name, so the mention is of some namesake that the source lacks
            return
        naming = Naming(own, evidence)
        chosen = naming.formal if naming.wants_title else self._written(naming) if naming.title else None
        texts = [naming.text_for(name) for name in ([chosen] if chosen else naming.names)]
        if (name := chosen or naming.formal) and name.needs_conversion and name.is_spelled:
            return  # another region's title does not show what this one writes
        link = max(chosen.names, key=lambda name: name.count) if chosen and chosen.links else None
        texts += [naming.wanted] * (is_hidden and naming.is_acronym)  # a translator keeps an acronym that nobody knows
        if any(texts):
            is_guessable = not is_hidden or naming.is_formal or naming.is_part or naming.is_acronym
            yield Question(entry, list(filter(None, texts)), entity.id, veil._replace(link=link), 1, is_guessable)

    def _entry(self, entity: Entity, other: Entity) -> Entry:
        whole, near = title_of(entity, self._source), title_of(other, self._source)
        remark, its_remark = (
            qualifier(title.text) if (title := title_in(one, self._source)) else "" for one in (entity, other)
        )
        name, companions = self._name(entity, whole), [near]
        companions += [
            self._country(one) for one, rate in ((entity, IN_ITS_COUNTRY), (other, 0.4)) if self._chance(rate)
        ]
        if len(name) < len(whole) and self._chance(IN_FULL_TOO if entity.type == "PER" else 0.2):
            companions.append(whole)
        elif len(words(name)) == 1 and self._chance(0.1):  # a longer name that merely holds this one
            holders = self._judge.backends.namesakes(name, self._source, self._target)
            if others := [one for one in holders if one.id != entity.id and one.type != entity.type]:
                companions.append(title_of(self._random.choice(others), self._source))
        rivals = self._named(name) if self._chance(RIVAL_NEARBY) else []
        if rivals and (rival := title_in(self._random.choice(rivals), self._source)):
            near += f" {self._random.choice(rival.text.split())}"
        context = f"{near} {its_remark} {remark * self._chance(QUALIFIED_NEARBY)}"
        hint = (remark or entity.type or "") if self._chance(HINTED) else ""
        habits = customs(self._source)
        before = habits.honorifics if entity.type == "PER" else habits.articles
        name = inflected(name, language(self._source), self._random)
        name = f"{self._random.choice(before)} {name}" if before and self._chance(WITH_ARTICLE) else name
        return Entry(name, self._type(entity), hint, context, companions=tuple(companions))

    def _name(self, entity: Entity, whole: str) -> str:
        source, names = language(self._source), names_in(entity, self._source)
        usable = [name for name in names if not name.text.islower() and script_share(name.text, source) > 0.5]
        links, aliases = [one for one in usable if one.count], [one.text for one in usable if one.kind == "alias"]
        acronyms = [text for text in aliases if is_acronym(text) and entity.type != "PER"]
        if entity.type == "PER" and len(words(whole)) > 1 and self._chance(0.45):
            return words(whole)[-1 if self._chance(0.85) else 0]
        if acronyms and self._chance(0.4 if entity.type == "ORG" else 0.08):
            return self._random.choice(acronyms)
        if links and self._chance(0.7):
            return self._random.choices(links, [name.count for name in links])[0].text
        if aliases and self._chance(0.15):
            return self._random.choice(aliases)
        return without_legal_form(whole.partition(", ")[0], source) if self._chance(0.85) else whole

    def _type(self, entity: Entity) -> EntityType | None:
        """Countries act, and so are often marked as organisations. Most untyped names are organisations too."""
        if not self._chance(TYPED):
            return None
        acts = entity.type == "ORG" or (entity.type == "LOC" and any(name.kind == "label" for name in entity.names))
        if acts and self._chance(MISTYPED):
            return "ORG" if entity.type == "LOC" else "LOC"
        return entity.type or self._random.choice(["ORG", "ORG", "LOC", "WORK", "EVENT"])

    def _written(self, naming: Naming) -> EntityName | None:
        """What people write: a name of the mention's shape, drawn as often as links use it. None if nothing shows."""
        names, target = [one for one in naming.names if not has_other_words(one)], naming.mention.target
        labels = [one for one in names if one.key == naming.labels[1]]
        if labels and loose_key(naming.wanted) == naming.labels[0]:
            return labels[0]  # CLDR pairs the everyday names of two languages
        acronyms = [one for one in names if is_acronym(one.text)]
        if naming.is_acronym:
            # An alias in capitals may be a mere code. A link shows that people write it.
            used = [one for one in acronyms if one.links > 1 or one is naming.formal]
            names = [*filter(is_abbreviation, names)] or used or labels or acronyms or names
        else:
            names = [one for one in names if one not in acronyms or one is naming.formal]
            own = (one for one in names if script_share(one.text, target) > 0.5)
            like = max(own, key=lambda one: likeness(naming.wanted, one.text), default=None)
            if not naming.is_formal and like and likeness(naming.wanted, like.text) >= 0.65:
                return like  # the same alias in both languages
        weights = [one.links * (not one.needs_conversion) + naming.is_acronym / 2 for one in names]
        if sum(weights):
            return self._random.choices(names, weights)[0]
        return naming.formal if naming.is_formal else None

    def _named(self, text: str) -> list[Entity]:
        return self._judge.backends.bridges([text], self._source, self._target)[0]

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
