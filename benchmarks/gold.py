"""The reference entity lists, and indexes of their corpora in a work folder."""

import argparse
import subprocess
from pathlib import Path

from anchortrans.glossary import GoldRow, read_gold
from benchmarks.measure import ANCHORTRANS, CORPORA, SHARED, corpus_files

LANGUAGES = tuple(CORPORA)
LCTT = ("lctt-zh.warc.gz", "lctt-en-anchors.tsv.gz")


def work_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"), help="kept between runs")
    folder: Path = parser.parse_args().work
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def gold_file(name: str) -> Path:
    return SHARED / "entities" / f"{name}.tsv"


def gold_rows(language: str, split: str) -> list[GoldRow]:
    """A split of the main list; `train` includes the countries."""
    names = [f"{language}.{split}", *([f"{language}-countries.train"] if split == "train" else [])]
    return [row for name in names for row in read_gold(gold_file(name))]


def index_of(corpus: str, work: Path) -> Path:
    """The index of a language's corpus, or of `lctt`, whose ruby text is the gold and stays unread."""
    folder = work / corpus
    if not folder.exists():
        if corpus == "lctt":
            inputs = [*(str(SHARED / "corpora" / name) for name in LCTT), "--lang", "zh", "--no-ruby"]
        else:
            inputs = [*map(str, corpus_files(corpus)), "--lang", corpus]
        subprocess.run([*ANCHORTRANS, "index", *inputs, "-o", str(folder)], check=True)
    return folder
