"""From a lesson of the curriculum to the choices that the judge learns from."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from anchortrans.backends import Source
from anchortrans.backends.builtin import Builtin
from anchortrans.backends.local import LocalIndex
from anchortrans.compare.marks import marks_of
from anchortrans.features.entity import sense_features
from anchortrans.gather.bridges import gather_namesakes, gather_relatedness
from anchortrans.gather.entities import names_in, title_in
from anchortrans.gather.mention import Mention, mention_of
from anchortrans.gather.name_models import NameModels
from anchortrans.index import Index
from anchortrans.model.ranker import Ranker
from anchortrans.names import read_pairs
from anchortrans.pipeline.judge import Judge
from anchortrans.propose.senses import Senses
from anchortrans.records import Entity, Entry
from anchortrans.text import language, name_key, strip_qualifier
from anchortrans.text.common_words import is_common_word
from anchortrans.text.mentions import initials_of
from anchortrans.training import articles, cues, natives, usage, web_names
from anchortrans.training.choices import Choice, table_of
from anchortrans.training.curriculum import Lesson
from anchortrans.training.examples import NAMES, SENSE_NAMES, Example, examples_of, first_evidence
from anchortrans.training.mentions import Mentions, title_of
from anchortrans.training.name_models import HELD_OUT, held_out_model, pairs_file
from anchortrans.training.planted import Planter, has_acronyms
from anchortrans.training.proposals import with_proposals
from anchortrans.training.questions import Question, Veil, Veiled
from anchortrans.training.reference import BUCKETS, Reference, bucket

MINED_PAIRS = 300
_PLANTED = ("titles", "web", "acronyms", "hints", "text", "memory", "labels", "terms")
# Their references are titles, which would teach that a place's everyday name is wrong.
_BY_TITLE = ("unlisted", "han", "natives", "regions")
_WITH_BUILTIN = (
    "mentions",
    "doubts",
    "unlisted",
    "han",
    "described",
    "regions",
    "articles",
    "bodies",
    "cues",
    "terms",
    "labels",
    "natives",
)


def sense_choices(lesson: Lesson, reference: Reference, ranker: Ranker) -> list[Choice]:
    choices = []
    for judge, mention, question in _asked(lesson, reference, ranker):
        gather_namesakes(evidence := first_evidence(judge, mention), judge.backends)
        gather_relatedness(evidence, judge.backends)
        senses = Senses(evidence)
        values = table_of((sense_features(one, senses) for one in senses.all), SENSE_NAMES)
        worths = [
            one in senses.own if lesson.kind == "terms" else one.entity.id == question.meant for one in senses.all
        ]
        choices.append(Choice(values, worths, weight=lesson.weight))
    return choices


def examples(lesson: Lesson, reference: Reference, ranker: Ranker) -> list[Example]:
    if lesson.kind in ("articles", "bodies", "cues"):
        return []
    return [
        one._replace(choice=one.choice._replace(weight=lesson.weight * question.weight))
        for judge, mention, question in _asked(lesson, reference, ranker)
        if question.is_guessable or lesson.kind != "doubts"
        for one in _rounds(lesson, examples_of(judge, mention, question.references))
    ]


def _rounds(lesson: Lesson, rounds: Iterator[Example]) -> Iterator[Example]:
    """Before the judge is fitted, a name is taken to be in doubt unless its entity is nearly sure."""
    first = next(rounds)
    yield from [first] * (lesson.kind not in ("doubts", "unlisted", "han", "described", "natives"))
    is_sure = first.choice.values[:, NAMES.index("some_entity")].max(initial=0) > 2.7
    yield from () if lesson.kind == "mentions" or (lesson.kind == "doubts" and is_sure) else rounds


def held_out_models(lesson: Lesson) -> list[str]:
    is_needed = lesson.name_model == "trained" and lesson.kind not in ("mentions", "articles", "bodies", "cues")
    return [tag[:2] for tag in lesson.languages if tag != "en" and is_needed]


def _asked(lesson: Lesson, reference: Reference, ranker: Ranker) -> Iterator[tuple[Judge, Mention, Question]]:
    (source, target), folders = lesson.languages, [reference.index(lesson.corpus)] if lesson.corpus else []
    questions = []
    if lesson.kind in _PLANTED:
        folders.insert(0, reference.work / "planted" / re.sub(r"\W+", "-", " ".join(map(str, lesson))))
        questions = _planted(lesson, reference, folders[0])
    paths = [held_out_model(reference, code) for code in held_out_models(lesson)]
    models = NameModels(paths, False, language(source), language(target))
    mined = read_pairs(pairs_file(reference, target, "train"))[-MINED_PAIRS:] if lesson.name_model == "mined" else []
    with Source(index=folders, builtin=lesson.kind in _WITH_BUILTIN).open(target, source) as whole:
        backends = Veiled(whole, [pair[:2] for pair in mined])
        judge = Judge(backends, ranker, models)
        questions = questions or _questions(lesson, reference, judge)
        if lesson.kind in _BY_TITLE:
            places = Builtin().bridges([one.entry.name for one in questions], source, target)
            questions = [one for one, known in zip(questions, places, strict=True) if not known]
        for question in with_proposals(questions, whole, target) if lesson.proposals else questions:
            backends.draw(question.veil)
            yield judge, mention_of(question.entry, source, target, lesson.form), question


def _questions(lesson: Lesson, reference: Reference, judge: Judge) -> list[Question]:
    (source, target), random = lesson.languages, Random(0)
    if lesson.kind == "gold":
        rows = [*reference.gold(f"entities/{target}.train"), *reference.gold(f"entities/{target}-countries.train")]
        random.shuffle(rows)
        return [Question(row.entry, row.references) for row in rows[lesson.first :][: lesson.names]]
    if lesson.kind in ("mentions", "doubts"):  # people write of an entity about as often as the square of its fame
        entities = [one for one in _entities(lesson, reference) if _is_a_name(one)]
        entities = [one for one in entities if lesson.kind == "mentions" or _is_held_out(one)]
        drawn = random.choices(entities, [one.fame**2 for one in entities], k=lesson.names)
        return list(Mentions(judge, source, target, lesson.form).of(drawn))
    if lesson.kind == "articles":
        return articles.linked_mentions(reference, judge.backends, "train", lesson.names)
    if lesson.kind == "natives":
        entities = [one for one in _entities(lesson, reference) if _is_held_out(one)]
        return list(islice(natives.natives(random.sample(entities, len(entities)), source, target), lesson.names))
    if lesson.kind == "cues":
        return list(islice(cues.cued(_entities(lesson, reference), target), lesson.names))
    if lesson.kind in ("regions", "bodies"):
        make = usage.regional if lesson.kind == "regions" else usage.bodies
        variety = mention_of(Entry("name"), source, target).variety
        return list(islice(make(_entities(lesson, reference), variety), lesson.names))
    if lesson.kind in ("unlisted", "han", "described"):
        entities = _entities(lesson, reference)
        if lesson.kind == "han":
            entities = [
                one for one in entities if mention_of(Entry(title_of(one, source)), source, target).in_other_characters
            ]
        described = (one for one in entities if _is_described(one) and _is_held_out(one))
        drawn = list(islice(described, lesson.names)) if lesson.kind == "described" else _drawn(lesson, entities)
        return [
            Question(Entry(title_of(one, source), one.type), [title_of(one, target)], veil=Veil(one.id))
            for one in drawn
        ]
    listed = web_names.technology_rows()
    if lesson.kind == "technology":
        # People who ask about the web often give no type. Where writers use both, a translation is the more useful.
        own = enumerate(web_names.for_training(listed, reference))
        return [
            Question(
                Entry(row.entry.name, row.entry.type if at % 2 else None),
                row.references,
                weight=0.4 if row.group == "same" else 1,
            )
            for at, row in own
        ]
    made = web_names.linked_rows if lesson.kind == "linked" else web_names.glossed_rows
    others = (
        row
        for row in made(Index(reference.index(lesson.corpus)))
        if all(row.entry.name != one.entry.name for one in listed)
    )
    # A gloss is seen now and then, or nothing would teach what one is worth.
    return [
        Question(row.entry, row.references, veil=Veil(glosses=lesson.kind == "glossed" and random.random() < 0.6))
        for row in web_names.for_training(others, reference)
    ]


def _planted(lesson: Lesson, reference: Reference, folder: Path) -> list[Question]:
    folder.parent.mkdir(exist_ok=True)
    crowd = _entities(lesson._replace(corpus=""), reference)
    source, target = map(language, lesson.languages)
    drawn = _drawn(lesson, crowd)
    if lesson.kind == "web":  # other names are what the web adds, and acronyms need no name model to be held out
        short = [one for one in crowd if has_acronyms(one, lesson.languages)]
        aliased = [one for one in crowd if one.type and _is_held_out(one) and len(names_in(one, target.tag)) > 1]
        drawn = [*drawn[: lesson.names // 2], *aliased[: lesson.names // 3], *short[: lesson.names // 6]]
    elif lesson.proposals:  # a described name is what a proposal helps most with
        drawn = [one for one in crowd if _is_described(one) and _is_held_out(one)][-lesson.names :]
    elif lesson.kind == "titles" and lesson.name_model == "trained":  # namesakes and relatives
        titles = (
            (one, title.text)
            for one in crowd
            if _is_held_out(one) and _is_a_name(one) and (title := title_in(one, source.tag))
        )
        drawn = [
            one for one, title in titles if title.endswith(")") or marks_of(title).ranks or marks_of(title).generation
        ][: lesson.names]
    planter = Planter(source, target, crowd, folder, reference)
    if lesson.kind == "acronyms":
        bodies = (one for one in crowd if one.type == "ORG" and len(initials_of(title_of(one, target.tag))) in (3, 4))
        initials = {initials_of(title_of(one, source.tag)): one for one in bodies}
        return planter.acronyms([one for key, one in initials.items() if 1 < len(key) < 5][: lesson.names], lesson.form)
    if lesson.kind == "hints":
        groups: dict[str, dict[str, Entity]] = {}
        for one in (one for one in crowd if one.type):
            groups.setdefault(title_of(one, source.tag), {})[name_key(title_of(one, target.tag))] = one
        return planter.hints([list(group.values())[:3] for group in groups.values() if len(group) > 1][: lesson.names])
    plant = {"titles": planter.titles, "web": planter.web, "text": planter.text, "memory": planter.memory}
    return (plant | {"labels": planter.labels, "terms": planter.terms})[lesson.kind](drawn)


def _entities(lesson: Lesson, reference: Reference) -> list[Entity]:
    """Those of the train buckets with a title in both languages, best known first."""
    source, target = lesson.languages
    index = LocalIndex(reference.index(lesson.corpus or lesson.tables))
    titled = (one for one in index.entities(source, target) if title_in(one, source) and title_in(one, target))
    return [one for one in titled if (title := title_in(one, "en")) and bucket(title.text) in BUCKETS["train"]]


def _drawn(lesson: Lesson, entities: list[Entity]) -> list[Entity]:
    """People, organisations and places alike, from those that the name model has not learned."""
    random, size = Random(0), lesson.names // 3
    own = [
        [one for one in entities if one.type == type and _is_held_out(one)][: 3 * size]
        for type in ("PER", "ORG", "LOC")
    ]
    drawn = [one for of_type in own for one in random.sample(of_type, min(size, len(of_type)))]
    return random.sample(drawn, len(drawn))


def _is_described(entity: Entity) -> bool:
    own = title_of(entity, "en").split()
    return entity.type == "ORG" and sum(map(is_common_word, own)) >= max(2, len(own) / 2)


def _is_held_out(entity: Entity) -> bool:
    return (title := title_in(entity, "en")) is not None and bucket(title.text) in HELD_OUT


def _is_a_name(entity: Entity) -> bool:
    """Untyped rows are kept for the sake of products and works, but not the years, lists and templates among them."""
    title = title_of(entity, "en")
    return bool(entity.type) or (strip_qualifier(title).istitle() and not re.search(r"[\d:]", title))
