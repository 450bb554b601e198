"""The gold names as training examples for the full features."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from anchortrans import Source, Translator
from anchortrans.backends import Backends
from anchortrans.experiments import gold_pools
from anchortrans.features.evidence import GLOSS_KINDS
from anchortrans.features.pool import Pool
from anchortrans.features.speller import Speller
from anchortrans.gathering import gather_full
from anchortrans.ranking.candidates import full_pool
from anchortrans.ranking.training import Example, example
from anchortrans.text import name_key
from benchmarks.gold import gold_rows, index_of
from benchmarks.name_models import shipped_recipe

UNTITLED = 4  # one name in so many is also seen without titles
UNMODELLED = 2  # and without a name model


class Task(NamedTuple):
    seen: bool  # whether the language's name model is used
    language: str
    split: str


class Examples(NamedTuple):
    groups: list[str]
    plain: list[Example]  # one for each gold row
    thinned: list[Example]  # some rows again, with less evidence


def held_out_model(language: str, work: Path) -> Path:
    """The shipped name model has learned the training names, so the ranker would learn to trust it too much."""
    path = work / f"{language}.held-out.names"
    if not path.exists():
        shipped_recipe(language, without={name_key(row.entry.name) for row in gold_rows(language, "train")}).save(path)
    return path


def thinned(pool: Pool, number: int, seen: bool, backends: Backends) -> Iterator[Pool]:
    """Our corpora are wikis. Other sources have no titles, or only glosses, or too few of those to learn a model from."""
    evidence = pool.evidence
    if number % UNTITLED == 0:
        anchors = tuple(anchor for anchor in evidence.anchors if anchor.kind not in ("title", "url", "redirect"))
        yield full_pool(replace(evidence, anchors=anchors), pool.speller)
    if glosses := tuple(anchor for anchor in evidence.anchors if anchor.kind in GLOSS_KINDS):
        yield full_pool(replace(evidence, anchors=glosses, pages=()), pool.speller)
    if not seen and pool.speller.forward and number % UNMODELLED == 1:
        yield full_pool(gather_full(backends, evidence.query, evidence.type, Speller(), sitelinks=False), Speller())


def examples(task: Task, work: Path) -> Examples:
    seen, language, split = task
    rows, source = gold_rows(language, split), Source(index=index_of(language, work))
    models = [held_out_model(language, work)] if seen and split == "train" else []
    found = Examples([row.group for row in rows], [], [])
    translator = Translator(language, source, sitelinks=False, name_models=models, shipped_name_models=seen)
    with translator, closing(source.open(language)) as backends:
        for number, (row, pool) in enumerate(zip(rows, gold_pools(translator, rows), strict=True)):
            found.plain.append(example(pool, row.references, "full"))
            if split == "train":
                variants = thinned(pool, number, seen, backends)
                found.thinned.extend(example(variant, row.references, "full") for variant in variants)
    return found
