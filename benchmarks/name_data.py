"""The reference name pairs, and their judge."""

import csv
import gzip
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from anchortrans.names import NameModel
from benchmarks.measure import SHARED, score

TITLES = SHARED / "names" / "english-titles.txt.gz"
PAPER_LANGUAGES = ("es", "de", "tr", "tl", "bn", "he", "fr", "it", "ar")
LANGUAGES = (*PAPER_LANGUAGES, "zh", "pt", "ru", "ja")


def pairs_file(language: str, split: str) -> Path:
    return SHARED / "names" / "pairs" / f"{language}.{split}.tsv.gz"


def read_rows(language: str, split: str) -> list[dict[str, str]]:
    with gzip.open(pairs_file(language, split), "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def judge(task: str, language: str, split: str, lines: Iterable[Sequence[str]], *flags: str) -> dict[str, float]:
    """What `bin/score` makes of one `(input, best, second, ...)` for each row of the split."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.tsv")
        output.write_text("".join("\t".join(line) + "\n" for line in lines), encoding="utf-8")
        return score(task, pairs_file(language, split), output, *flags)


def shipped_model(language: str) -> NameModel:
    model = NameModel.shipped(language)
    assert model, f"no name model is shipped for {language}"
    return model
