"""Accuracy of the name model on the test pairs.

python -m benchmarks.name_accuracy shipped      the shipped models, with the names' types and without
python -m benchmarks.name_accuracy same-pairs   models trained on the typed pairs alone, as Phonetisaurus is
python -m benchmarks.name_accuracy ablation     the paper's nine languages into English, with parts switched off
"""

import argparse
from dataclasses import replace

from anchortrans.names import PAPER, NameModel, Settings, read_pairs, train_name_model
from benchmarks.measure import save
from benchmarks.name_data import LANGUAGES, PAPER_LANGUAGES, judge, pairs_file, shipped_model

ABLATION_PAIRS = 10_000
ABLATIONS = {
    "full": Settings(),
    "without types": Settings(types=False),
    "without joint alignment": Settings(joint_alignment=False),
    "paper": PAPER,
    "paper without types": replace(PAPER, types=False),
    "paper without joint alignment": replace(PAPER, joint_alignment=False),
}

Figures = dict[str, dict[str, float]]


def accuracy(model: NameModel, to_english: bool, typed: bool = True) -> dict[str, float]:
    direction, flags = (model.to_english, []) if to_english else (model.from_english, ["--from-english"])
    lines = []
    for foreign, english, type in read_pairs(pairs_file(model.language, "test")):
        name = foreign if to_english else english
        lines.append((name, direction.translate(name, type if typed else None, top=1)[0].text))
    figures = judge("names", model.language, "test", lines, *flags)
    return {measure: figures[measure] for measure in ("exact", "edit_f1")}


def both_ways(model: NameModel) -> Figures:
    return {"to_english": accuracy(model, True), "from_english": accuracy(model, False)}


def shipped(language: str) -> Figures:
    model = shipped_model(language)
    untyped = {
        "to_english_untyped": accuracy(model, True, False),
        "from_english_untyped": accuracy(model, False, False),
    }
    return both_ways(model) | untyped


def same_pairs(language: str) -> Figures:
    pairs, dev = (read_pairs(pairs_file(language, split)) for split in ("train", "dev"))
    return both_ways(train_name_model(pairs, language, held_out=dev))


def ablation(language: str) -> Figures:
    """Every configuration has the same pairs and the default weights."""
    pairs = read_pairs(pairs_file(language, "train"))[:ABLATION_PAIRS]
    return {name: accuracy(train_name_model(pairs, language, settings), True) for name, settings in ABLATIONS.items()}


TASKS = {
    "shipped": ("name_accuracy", shipped, LANGUAGES),
    "same-pairs": ("name_same_pairs", same_pairs, LANGUAGES),
    "ablation": ("name_ablation", ablation, PAPER_LANGUAGES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=TASKS)
    file, task, languages = TASKS[parser.parse_args().task]
    results = {}
    for language in languages:
        results[language] = task(language)
        print(language, results[language], flush=True)
    save(file, results)


if __name__ == "__main__":
    main()
