"""Rebuild the shipped weights from the reference data, in this checkout: `python -m anchortrans.training DATA`."""

import argparse
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from anchortrans.limits import GC_THRESHOLD
from anchortrans.model.ranker import WEIGHTS
from anchortrans.names.kernels import expect_many_names
from anchortrans.training import common_words, endings, judge, mining, name_models, regions, title_types, titles
from anchortrans.training.limits import Map
from anchortrans.training.paper import paper_model
from anchortrans.training.reference import Reference

log = logging.getLogger("anchortrans.training")


def _names(reference: Reference, each: Map) -> None:
    list(each(partial(name_models.write_model, reference), name_models.LANGUAGES + name_models.BRIDGE_LANGUAGES))


def _recogniser(reference: Reference, each: Map) -> None:
    from anchortrans.training.recogniser import labels, light, ordinary, spelling  # these need the extras ner and zim

    ordinary.write_words()
    documents = labels.labelled_documents(reference)
    spelling.write_models(reference, documents)
    light.write_model(documents)


def _languages(reference: Reference, each: Map) -> None:
    from anchortrans.training.recogniser import genders, nouns, stories, taggers  # see docs/development.md

    genders.write_model()
    nouns.write_model(reference)
    stories.write_model(reference)
    list(each(partial(taggers.write_model, reference), taggers.MODELS))


def _readings(reference: Reference, each: Map) -> None:
    from anchortrans.training.recogniser import readings

    readings.write_model(reference)


# Each step builds on those before it.
STEPS: dict[str, Callable[[Reference, Map], None]] = {
    "english": lambda reference, _: name_models.write_english(reference),
    "names": _names,
    "words": lambda reference, _: common_words.write_common_words(reference),
    "endings": lambda reference, _: endings.write_endings(reference),
    "regions": lambda reference, _: regions.write_regions(reference),
    "types": lambda reference, _: title_types.write_title_types(reference),
    "judge": lambda reference, each: judge.fitted(reference, each).save(WEIGHTS / "full.json"),
    "paper": lambda reference, _: paper_model(reference).save(WEIGHTS / "paper.json"),
    "titles": lambda reference, _: titles.write_weights(reference),
    "mining": lambda reference, _: mining.write_weights(reference),
    "recogniser": _recogniser,
    "languages": _languages,
    "readings": _readings,
}


def _prepare_worker() -> None:
    gc.set_threshold(GC_THRESHOLD)
    expect_many_names()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the reference data")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--work", type=Path, default=Path("build/work"), help="for indexes, which are kept")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    for step in (name for name in STEPS if name in arguments.steps):
        log.info("Rebuilding: %s", step)
        with ProcessPoolExecutor(arguments.workers, get_context("spawn"), _prepare_worker) as executor:
            STEPS[step](Reference(arguments.data, arguments.work), executor.map)
