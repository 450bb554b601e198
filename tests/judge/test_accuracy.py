"""Floors on a fixed sample of the `dev` lists, so that a change which makes answers worse fails."""

from statistics import mean

import pytest

from anchortrans.training.examples import NONSENSE, overlap
from anchortrans.training.reference import Reference
from anchortrans.training.trials import TRIALS

pytestmark = pytest.mark.slow

NAMES = 300


@pytest.fixture(scope="module")
def ask(shared, tmp_path_factory):
    reference = Reference(shared, tmp_path_factory.mktemp("work"))

    def answers(label):
        trial = next(one for one in TRIALS if one.label == label)
        rows = [row for row in trial.rows(reference, "dev") if row.group != "native"]
        rows = rows[:: max(len(rows) // NAMES, 1)][:NAMES]
        with trial.translator(reference) as translator:
            return trial, list(zip(rows, translator.lookup_many(row.entry for row in rows), strict=True))

    answers.reference = reference
    return answers


@pytest.mark.parametrize(
    ("label", "floors"),
    [
        ("entities en-zh", (60, 49, 96.5)),
        ("pud en-zh", (43, 27, 65)),
        ("news en-zh", (41, 25, 65)),
        ("memory en-zh", (69.5, 54, 84)),
        ("web en-zh", (62, 49, 84)),
    ],
)
def test_right_and_found_and_precision(ask, label, floors):
    trial, answers = ask(label)
    judged = [(trial.is_right(one.translation or "", row), one.status == "found") for row, one in answers]
    shares = (
        mean(right for right, _ in judged),
        mean(right and found for right, found in judged),
        mean(right for right, found in judged if found),
    )
    assert all(100 * share >= floor for share, floor in zip(shares, floors, strict=True)), shares


def test_unlisted_names_get_few_strangers_and_little_nonsense(ask):
    answers = [(overlap(one.translation or "", row.references), one) for row, one in ask("unlisted en-zh")[1]]
    right = mean(shared == 1 for shared, _ in answers)
    strangers = mean(shared < 1 and one.status in ("found", "ambiguous") for shared, one in answers)
    nonsense = mean(shared < NONSENSE and bool(one.translation) for shared, one in answers)
    assert (right >= 0.29, strangers <= 0.04, nonsense <= 0.075) == (True,) * 3, (right, strangers, nonsense)


@pytest.mark.parametrize(
    ("name", "type", "stranger"),
    [
        ("State Bank of India", "ORG", "中国人民银行"),
        ("United States Military Academy", "ORG", "美国国家科学院"),
        ("Bai Juyi", "PER", "白川義則"),
    ],
)
def test_a_neighbours_name_is_never_the_answer(ask, name, type, stranger):
    trial = next(one for one in TRIALS if one.label == "unlisted en-zh")
    with trial.translator(ask.reference) as translator:
        result = translator.lookup(name, type)
    assert result.translation != stranger
    assert not any(one.tied for one in result.candidates if one.text == stranger)


def test_a_likelier_entity_with_many_names_beats_a_namesake_with_one(ask):
    with next(one for one in TRIALS if one.label == "news en-ja").translator(ask.reference) as translator:
        assert translator.lookup("Amazon", "ORG").translation == "アマゾン"
