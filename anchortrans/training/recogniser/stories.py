"""Fitting the model that tells a story from a report. The stories have no train split, so it learns from `dev`."""

import json

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from anchortrans.documents.cast import stories
from anchortrans.documents.readers import Block
from anchortrans.documents.sentences import sentences
from anchortrans.files import write_text
from anchortrans.text import language
from anchortrans.training.reference import Reference

CREDIT = "Fitted to LitBank (CC BY 4.0), NTREX (CC BY-SA) and TICO-19 (CC0)."


def texts_of(reference: Reference, name: str) -> list[list[str]]:
    """The sentences of each document."""
    lines = (reference.data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    blocks = ([Block(1, text) for text in json.loads(line)["text"].splitlines()] for line in lines)
    return [[one.text for one in sentences(own, language("en"))] for own in blocks]


def write_model(reference: Reference) -> None:
    told, news = (
        [one for text in texts_of(reference, name) for one in text]
        for name in ("stories/stories.dev", "documents/news.dev")
    )
    reported = [*news, *reference.sentences("en")[::4]]
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(dict.fromkeys(stories.marks_of(text, "en"), 1) for text in (*told, *reported))
    model = LogisticRegression(fit_intercept=False, class_weight="balanced").fit(
        rows, [1] * len(told) + [0] * len(reported)
    )
    weights = {name: round(weight, 2) for name, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
    write_text(stories.WEIGHTS, json.dumps({"format": stories.FORMAT, "credit": CREDIT, "weights": weights}) + "\n")
