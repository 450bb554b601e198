"""Fitting the taggers of Chinese and Japanese to the train sentences."""

import json
from collections.abc import Iterator, Sequence
from random import Random

import regex
from pycrfsuite import Trainer

from anchortrans.compare import words
from anchortrans.documents.recognition import chinese, japanese, tagger
from anchortrans.documents.recognition.words import lexicon
from anchortrans.files import output_path
from anchortrans.pipeline.gazetteer import sources_of
from anchortrans.text import language, strip_qualifier
from anchortrans.training.reference import Reference, read_rows

MODELS = ("zh", "ja", "ja-words")
_COPIES, _SWAPPED = 2, 0.6
_PLAIN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー·・]{2,14}")
_SETTINGS = {"c1": 0.15, "c2": 0.3, "max_iterations": 70, "feature.minfreq": 2, "feature.possible_transitions": True}


def write_model(reference: Reference, model: str) -> None:
    code, trainer = model[:2], Trainer(params=_SETTINGS, verbose=False)
    known = lexicon(code), sources_of([], language(code))
    for text, names in sentences_of(reference, code):
        evidence = (
            chinese.evidence_of(text, *known) if code == "zh" else japanese.evidence_of(text, *known, model != code)
        )
        assert evidence.model == model, "Training needs the extra [ja]."
        trainer.append(tagger.features(text, evidence), labels_of(text, names))
    with output_path(tagger.MODELS / f"{model}.crf") as scratch:
        trainer.train(str(scratch))


def sentences_of(reference: Reference, code: str) -> Iterator[tuple[str, Sequence[Sequence[str]]]]:
    """Each one, and again with some of its names swapped for titles of their type, which teaches many more names."""
    titles: dict[str, list[str]] = {}
    for row in read_rows(reference.tables(train_only=True)[0]):
        if _PLAIN.fullmatch(title := strip_qualifier(row[code])):
            titles.setdefault(row["type"], []).append(title)
    titles["PER"] += [part for title in titles["PER"] for part in words(title)[1:]]
    random = Random(0)
    for line in (reference.data / f"spans/{code}.train.jsonl").read_text(encoding="utf-8").splitlines():
        text, names = json.loads(line)[code].values()
        yield text, names
        swappable = [(name, kind) for name, kind in names if sum(name in other for other, _ in names) == 1 < len(name)]
        for _ in range(_COPIES * bool(swappable)):
            swapped = {name: random.choice(titles[kind]) for name, kind in swappable if random.random() < _SWAPPED}
            pattern = regex.compile(r"\L<names>", names=list(swapped) or ["\0"])
            own = [(swapped.get(name, name), kind) for name, kind in names]
            yield from [(pattern.sub(lambda match, new=swapped: new[match[0]], text), own)] * bool(swapped)


def labels_of(text: str, names: Sequence[Sequence[str]]) -> list[str]:
    """The data gives no offsets, so a name counts wherever it stands outside a longer one."""
    labels = [tagger.OUTSIDE] * len(text)
    for name, kind in sorted(names, key=lambda pair: -len(pair[0])):
        for start in (at for at in range(len(text)) if text.startswith(name, at)):
            if set(labels[start : start + len(name)]) == {tagger.OUTSIDE}:
                labels[start : start + len(name)] = [f"B-{kind}", *[f"I-{kind}"] * (len(name) - 1)]
    return labels
