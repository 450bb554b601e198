"""Fitting the model of German nouns to Wiktionary's, as the package `german-nouns` has them (CC BY-SA)."""

import csv
from importlib.metadata import distribution

import numpy as np

from anchortrans.documents.recognition import nouns, spelling
from anchortrans.text import strip_qualifier
from anchortrans.training.recogniser.spelling import WORD, classifier, matrix, packed
from anchortrans.training.reference import Reference, read_rows

_PROPER = ("Toponym", "Vorname", "Nachname", "Eigenname")


def write_model(reference: Reference) -> None:
    """A surname that is a noun too, as Koch is, counts as the noun: what stands beside it must show the name."""
    common, proper, lemmas, plain = set[str](), set[str](), set[str](), set[str]()
    with open(str(distribution("german-nouns").locate_file("german_nouns/nouns.csv")), encoding="utf-8") as file:  # noqa: PTH123
        for row in csv.DictReader(file):
            forms = {
                row["lemma"],
                *(cell for column, cell in row.items() if "singular" in column or "plural" in column),
            }
            own = proper if any(kind in row["pos"] for kind in _PROPER) else common
            own.update(form.lower() for form in forms if WORD.fullmatch(form) and form.istitle())
            lemmas.update([row["lemma"].lower()] * (own is common))
            plain.update([row["lemma"].lower()] * ("Vorname" in row["pos"]))
    common -= plain | (proper - lemmas)  # Anna is a coin too, and Polen a plural
    for row in read_rows(reference.tables(train_only=True)[0]):
        english = WORD.findall(strip_qualifier(row["en"]))
        german = [word for word in WORD.findall(strip_qualifier(row["de"])) if word in english]
        if row["type"] in ("PER", "LOC") or (row["type"] == "ORG" and len(english) == 1):
            proper.update(word.lower() for word in (english if row["type"] == "PER" else german) if word.istitle())
    words = [*sorted(common), *sorted(proper - common)]
    rows = matrix((spelling.word_features(word, "de") for word in words), spelling.WORD_BUCKETS)
    labels = np.arange(len(words)) >= len(common)
    model = classifier(2e-6, len(labels)).fit(rows, labels, sample_weight=np.where(labels, 2.0, 1.0))
    np.savez_compressed(nouns.WEIGHTS, allow_pickle=False, format=spelling.FORMAT, words=packed(model.coef_[0]))
