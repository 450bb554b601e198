"""Fit the weights that rank titles, on dev, and write them into the package.

    python -m benchmarks.title_weights [LANGUAGE...]

One set serves every language. Two kinds of mention are added that dev lacks: names that English spells the same, and
mentions whose title is not in the list.
"""

import json
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from anchortrans.files import write_text
from anchortrans.names import NameModel
from anchortrans.names.titles import TitleList
from anchortrans.names.titles.candidates import FEATURES, candidates
from anchortrans.names.titles.finder import WEIGHTS_FILE
from anchortrans.records import parse_type
from anchortrans.tables import read_lines
from benchmarks.name_data import LANGUAGES, TITLES, read_rows

ROWS = 500
IDENTICAL_SHARE = 3  # one in so many identical pairs: in Latin scripts, they outnumber the others
TITLE_REMOVED = 4  # for one in so many mentions
PENALTY = 1e-5


class Example(NamedTuple):
    features: NDArray[np.float64]  # the last row and the last column stand for "no title"
    right: NDArray[np.bool_]


def examples(language: str, titles: TitleList, listed: set[str], model: NameModel | None) -> Iterator[Example]:
    identical = read_rows(language, "identical")
    rows = read_rows(language, "dev")[:ROWS]
    rows += [row for row in identical if row["english"] in listed][: len(identical) // IDENTICAL_SHARE]
    for number, row in enumerate(rows):
        entity_type = parse_type(row["type"]) if number % 3 else None
        found = candidates(row["foreign"], entity_type, titles, model, 30)
        right = np.array([title == row.get("title", row["english"]) for title in found.titles], bool)
        kept = ~right if number % TITLE_REMOVED == 0 else np.ones_like(right)
        features = np.pad(found.features[kept], ((0, 1), (0, 1)))
        features[-1, -1] = 1
        yield Example(features, np.append(right[kept], not right[kept].any()))


def fit(training: list[Example]) -> dict[str, float]:
    """Maximise the probability of the right rows, under a softmax over each mention's rows."""
    features, right = (np.concatenate(column) for column in zip(*training, strict=True))
    sizes = [len(example.right) for example in training]
    starts = np.cumsum([0, *sizes[:-1]])
    scales = features.std(axis=0) + 1e-9
    features /= scales

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        right_scores = np.where(right, scores, -np.inf)
        total, right_total = (np.logaddexp.reduceat(each, starts) for each in (scores, right_scores))
        errors = np.exp(scores - total.repeat(sizes)) - np.exp(right_scores - right_total.repeat(sizes))
        value = (total - right_total).mean() + PENALTY * weights @ weights
        return value, errors @ features / len(sizes) + 2 * PENALTY * weights

    best = minimize(loss, np.zeros(len(scales)), jac=True, method="L-BFGS-B")
    print(f"{len(sizes)} mentions, loss {best.fun:.4f}")
    return dict(zip((*FEATURES, "no_title"), (best.x / scales).round(4).tolist(), strict=True))


def main() -> None:
    titles, listed = TitleList.open(TITLES), set(read_lines(TITLES))
    with_model: list[Example] = []
    without_model: list[Example] = []
    for language in sys.argv[1:] or LANGUAGES:
        with_model += examples(language, titles, listed, NameModel.shipped(language))
        without_model += examples(language, titles, listed, None)
    weights = {"with_model": fit(with_model), "without_model": fit(without_model)}
    write_text(WEIGHTS_FILE, json.dumps(weights, indent=1) + "\n")


if __name__ == "__main__":
    main()
