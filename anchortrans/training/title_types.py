"""Fitting the model that types an entity by its titles."""

import json
from collections.abc import Iterator, Mapping
from random import Random

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from anchortrans.files import write_text
from anchortrans.text.title_types import TITLE_TYPES, TYPES, signs_of
from anchortrans.training.reference import CREDIT, Reference, read_rows

_FEW_TITLES, _WITHOUT_ENGLISH = 0.3, 0.05  # a live wiki gives two or three titles, and a dump all
_LEAST_ROWS, _LEAST_WEIGHT = 3, 0.3


def write_title_types(reference: Reference) -> None:
    rows, random = read_rows(reference.tables(train_only=True)[0]), Random(0)
    counter = CountVectorizer(analyzer=list, binary=True, min_df=_LEAST_ROWS, dtype=float)
    signs = counter.fit_transform(_signs(row, random) for row in rows)
    fames = np.array([int(row["languages"]) for row in rows])  # the known are asked for more, and typed with more care
    curves = LogisticRegression(fit_intercept=False, max_iter=300, tol=3e-4)
    curves.fit(signs, [row["type"] for row in rows], fames / fames.mean())
    by_type = dict(zip(curves.classes_, curves.coef_, strict=True))
    columns = zip(*((by_type[type] - by_type[""]).round(1).tolist() for type in TYPES), strict=True)
    named = zip(counter.get_feature_names_out(), columns, strict=True)
    weights = {sign: row for sign, row in named if max(map(abs, row)) >= _LEAST_WEIGHT or not sign}
    data = {"credit": CREDIT, "weights": weights}
    write_text(TITLE_TYPES, json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n")


def _signs(row: Mapping[str, str], random: Random) -> Iterator[str]:
    codes = [code for code, title in row.items() if title and code not in ("en", "type", "languages")]
    codes = random.sample(codes, min(len(codes), 1)) if random.random() < _FEW_TITLES else codes
    codes += ["en"] * (not codes or random.random() >= _WITHOUT_ENGLISH)
    return signs_of({code: row[code] for code in codes})
