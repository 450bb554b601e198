"""Made-up corpora around real training names, for the kinds of evidence that the real corpora have too little of."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from urllib.parse import quote

from anchortrans.compare import cut, words
from anchortrans.files import write_text
from anchortrans.gather.entities import names_in, qualifier, title_in
from anchortrans.index import build_index
from anchortrans.records import Entity, Entry, FormChoice
from anchortrans.text import Language, language, name_key, strip_qualifier
from anchortrans.text.mentions import initials_of, is_acronym, kind_words
from anchortrans.text.scripts import converted
from anchortrans.text.tokens import is_unspaced, token_spans
from anchortrans.training.mentions import title_of
from anchortrans.training.questions import Question
from anchortrans.training.reference import Reference

_ABSENT, _LEFT_OUT = 0.25, 0.05
_TITLES = 15_000
_LINKS_HEADER = "source_url\tanchor\ttarget_url"
_WORDINGS = ["{} website", "{} home page", "about {}", "the official site", "their blog", "this page", "here"]


class Planter:
    """Each method indexes a corpus in `folder`, and gives the questions about it. `crowd` are other entities."""

    def __init__(
        self, source: Language, target: Language, crowd: Sequence[Entity], folder: Path, reference: Reference
    ) -> None:
        self._source, self._target, self._crowd, self._folder = source, target, crowd, folder
        self._reference, self._random = reference, Random(0)

    def titles(self, entities: Sequence[Entity]) -> list[Question]:
        """A wiki's titles, without some of the answers. A qualifier is sometimes given as a hint."""
        absent = {one.id for one in entities if self._chance(_ABSENT)}
        keys = {word for one in entities for word in words(title_of(one, self._source.tag))[-1:]}
        near = sorted(self._crowd, key=lambda one: keys.isdisjoint(words(title_of(one, self._source.tag))))[:_TITLES]
        wiki = f"https://{self._target.code}.wikipedia.org/wiki/"
        titles = {
            title.text
            for one in (*entities, *near)
            if one.id not in absent and (title := title_in(one, self._target.tag))
        }
        self._index(
            {
                ".tsv": [
                    _LINKS_HEADER,
                    *(f"{wiki}List\t{one}\t{wiki}{quote(one)}" for one in sorted(titles)),
                ]
            }
        )
        questions = []
        for one in entities:
            ours, theirs = (title_in(one, tongue.tag) for tongue in (self._source, self._target))
            assert ours and theirs
            entry = Entry(
                strip_qualifier(ours.text), one.type, qualifier(ours.text) * ours.text.endswith(")") * self._chance(0.7)
            )
            questions.append(Question(entry, [strip_qualifier(theirs.text)]))
        return questions

    def web(self, entities: Sequence[Entity]) -> list[Question]:
        """Links in two languages to one site for each name, among the other names, wordings and slips of the web."""
        random, lines, questions = self._random, ["source_url\tanchor\ttarget_url\tlanguage"], []
        for number, entity in enumerate(entities):
            (name, text), code = self._pair(entity), self._target.code
            url = f"https://site{number}.org/{random.choice(['', '', 'about/index'])}"
            local, links = random.choice([2, 3, 5, 10, 25]), []
            ours, theirs = _acronyms(entity, "en"), _acronyms(entity, code)
            others = (
                one.text
                for one in names_in(entity, code)
                if len(words(one.text)) == len(words(text)) and one.kind == "alias"
            )
            regional = [
                one for one in others if self._is_local(one) != self._is_local(text) and name_key(one) != name_key(text)
            ]
            if ours and theirs:
                url, links = f"https://{code}.wikipedia.org/wiki/{quote(text)}", [(text, code, 2 * local)]
                name, text = ours[0], theirs[-1]
            elif regional:
                other, text = sorted([text, regional[0]], key=self._is_local)
                links.append((other, code, local * random.choice([1, 3])))
            links += [(name, "en", max(1, int(local * random.choice([0.2, 1, 2, 4, 8])))), (text, code, local)]
            links += [(wording.format(name), "en", random.randint(1, 3)) for wording in random.sample(_WORDINGS, 2)]
            links += [(self._pair(random.choice(entities))[1], code, 1)] * self._chance(0.4)
            links += [(name, code, random.randint(1, local))] * self._chance(0.3)
            is_stated = self._chance(0.6)
            for turn, (anchor, tag, count) in enumerate(links):
                lines += [
                    f"https://from{turn}x{site}.net/{number}\t{anchor}\t{url}\t{tag * is_stated}"
                    for site in range(count)
                ]
            questions.append(Question(Entry(name, entity.type if self._chance(0.6) else None), [text]))
        self._index({".tsv": lines})
        return questions

    def acronyms(self, entities: Sequence[Entity], form: FormChoice) -> list[Question]:
        """A wiki's links to an article: by its title, by the language's acronym, and now and then by the foreign."""
        lines, questions = [_LINKS_HEADER], []
        for entity in entities:
            ours, theirs = (initials_of(one).upper() for one in self._pair(entity))
            theirs = ours if self._chance(0.25) else theirs
            title, local = self._pair(entity)[1], self._random.choice([3, 8, 30])
            uses = {
                ours: self._random.choice([1, 2, 3]),
                title: local * self._random.choice([1, 2]),
                theirs: local,
            }
            lines += (line for text, count in uses.items() for line in self._links(text, title, count))
            entry = Entry(ours, entity.type if self._chance(0.5) else None)
            questions.append(Question(entry, [title if form == "title" else theirs]))
        self._index({".tsv": lines})
        return questions

    def hints(self, groups: Sequence[Sequence[Entity]]) -> list[Question]:
        """The pages of entities that share a name, each with a word for its kind. Without a hint, any may be meant."""
        lines, questions = [_LINKS_HEADER], []
        for group in groups:
            kinds = self._random.sample(sorted(kind_words()), len(group))
            for entity, kind in zip(group, kinds, strict=True):
                name, text = self._pair(entity)
                lines += self._links(text, f"{text} ({kind})", self._random.choice([1, 3, 10]))
                lines += self._links(name, f"{text} ({kind})", self._random.choice([0, 0, 1, 2]))
                questions.append(Question(Entry(name, hint=kind * self._chance(0.6)), [text]))
        self._index({".tsv": lines})
        return questions

    def terms(self, entities: Sequence[Entity]) -> list[Question]:
        """A client's name table, whose names the public tables have too, mostly otherwise or for something else."""
        rows, questions = {}, []
        for entity in entities:
            name, text = self._pair(entity)
            name = words(name)[-1] if entity.type == "PER" and self._chance(0.4) else name
            if name not in rows:
                rows[name] = text if self._chance(0.15) else self._pair(self._random.choice(entities))[1]
                entry = Entry(name, self._random.choice([entity.type, None, None, "ORG", "PRODUCT"]))
                questions.append(Question(entry, [rows[name]]))
        self._index({".tsv": [f"{self._source.tag}\t{self._target.tag}", *map("\t".join, rows.items())]})
        return questions

    def _links(self, text: str, title: str, count: int) -> list[str]:
        wiki = f"https://{self._target.code}.wikipedia.org/wiki/"
        return [f"{wiki}{self._random.getrandbits(32)}\t{text}\t{wiki}{quote(title)}" for _ in range(count)]

    def text(self, entities: Sequence[Entity]) -> list[Question]:
        """Sentences that hold most of the names. Some are glossed, and some people go by their surnames."""
        questions, (_, sentences) = self._sentences(entities, _ABSENT, own_style=0)
        self._index({".txt": [f"{sentence}\n" for sentence in sentences]})
        return questions

    def memory(self, entities: Sequence[Entity]) -> list[Question]:
        """The same in both languages. For some names the memory has its own wording, like nothing else."""
        questions, sides = self._sentences(entities, 0, own_style=0.15)
        for question in questions:  # as the labels of a program are
            for _ in range(self._random.choice([0, 0, 0, 0, 0, 1, 1, 2])):
                sides[0].append(question.entry.name)
                sides[1].append(question.references[0])
        self._index({f".{tongue.code}": side for tongue, side in zip((self._source, self._target), sides, strict=True)})
        return questions

    def labels(self, entities: Sequence[Entity]) -> list[Question]:
        """A client's memory, whose short names are its own things, though the public tables have others so called."""
        questions, sides = self._sentences(entities, 0, own_style=0.45)
        for at, entity in enumerate(
            self._random.sample([one for one in self._crowd[:8000] if not one.type], len(entities))
        ):
            name, text = self._pair(entity)[0], self._pair(entities[at])[1]
            questions.append(Question(Entry(name), [text]))
            first = self._chance(0.4)  # some never stand alone
            for turn in range(first, first * 3 + self._random.choice([1, 1, 2, 3, 5])):
                place, number = self._random.random(), self._random.randrange(len(entities))
                for side, part, tongue in zip(sides, (name, text), (self._source, self._target), strict=True):
                    side.append(_inserted(part, side[number], place, tongue) if turn else part)
        self._index({f".{tongue.code}": side for tongue, side in zip((self._source, self._target), sides, strict=True)})
        return questions

    def _sentences(
        self, entities: Sequence[Entity], absent: float, own_style: float
    ) -> tuple[list[Question], list[list[str]]]:
        """The names are put between the words of real sentences. The two sides of a pair share nothing else."""
        random, questions = self._random, []
        sides = [
            random.sample(self._reference.sentences(one.code), len(entities)) for one in (self._source, self._target)
        ]
        for entity in entities:
            name, text = self._pair(entity)
            if entity.type == "PER" and self._chance(0.5) and (part := cut(words(name)[-1], name, text)):
                name, text = words(name)[-1], part
            uses = random.choice([1, 1, 1, 1, 2, 2, 3, 6])
            if self._chance(own_style * (uses > 1) * 2):
                text = random.choice([name, self._pair(random.choice(entities))[1]])
            elif own_style and self._source.script == "Latn" and self._chance(0.07):
                text = name
            questions.append(Question(Entry(name, entity.type if self._chance(0.8) else None), [text]))
            for number in random.sample(range(len(entities)), 0 if self._chance(absent) else uses):
                (shape,) = random.choices(
                    ["{}", "{}（{}）", "“{}”", ""], [85, 8 * is_unspaced(text), 3, 100 * _LEFT_OUT]
                )
                place = max(random.uniform(-0.2, 1), 0)
                sides[0][number] = _inserted(name, sides[0][number], place, self._source)
                sides[1][number] = _inserted(
                    shape.format(text, name), sides[1][number], place + random.gauss(0, 0.15), self._target
                )
        return questions, sides

    def _pair(self, entity: Entity) -> tuple[str, str]:
        name, text = (title_of(entity, tongue.tag).partition(", ")[0] for tongue in (self._source, self._target))
        return name, text

    def _is_local(self, text: str) -> bool:
        return converted(text, language(f"{self._target.code}-{self._target.script}")) == text

    def _index(self, files: dict[str, list[str]]) -> None:
        paths = [Path(f"{self._folder}{suffix}") for suffix in files]
        for path, lines in zip(paths, files.values(), strict=True):
            write_text(path, "\n".join(lines) + "\n")
        code = (self._source if self._target.code == "en" else self._target).code
        build_index(paths, self._folder, code, workers=1, replace=True)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def has_acronyms(entity: Entity, tags: Sequence[str]) -> bool:
    return entity.type == "ORG" and all(_acronyms(entity, tag) for tag in tags)


def _acronyms(entity: Entity, tag: str) -> list[str]:
    return [one.text for one in names_in(entity, tag) if is_acronym(one.text)]


def _inserted(name: str, sentence: str, place: float, tongue: Language) -> str:
    """At the start of the word nearest to this share of the sentence, but not inside another name."""
    starts = [start for start, _ in token_spans(sentence, tongue) if not start or not sentence[start].isupper()]
    starts = [
        at for at in starts if not is_unspaced(sentence[at]) or tongue.segmenter or "ぁ" <= sentence[at - 1] <= "ん"
    ]
    at = min(starts, key=lambda start: abs(start - place * len(sentence)), default=0)
    rest = sentence[at].lower() + sentence[at + 1 :]
    return sentence[:at] + name + " " * (bool(name) and not is_unspaced(sentence)) + rest
