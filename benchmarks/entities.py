"""Accuracy of the shipped models on the test lists, by the independent scorer. Run `benchmarks.rankers` first."""

import csv
import json
from collections.abc import Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from anchortrans import Source, Translator, read_gold
from anchortrans.files import write_text
from anchortrans.ranking import plots
from anchortrans.ranking.baselines import BASELINES, baseline_answers
from anchortrans.ranking.evaluation import Evaluation, judge
from benchmarks.gold import LANGUAGES, gold_file, index_of, work_folder
from benchmarks.measure import SHARED, save, score

PLOT = Path(__file__).parent.parent / "docs" / "confidence.png"
_RUBY_TYPES = {"person": "PER", "organization": "ORG"}


class Run(NamedTuple):
    system: str
    list: str  # a language, its countries, or lctt


def settings(system: str, work: Path) -> dict[str, Any]:
    systems: dict[str, dict[str, Any]] = {
        "full": {},
        "unseen": {"shipped_name_models": False},
        "paper, classification": {"features": "paper"},
        "paper, jaccard": {"model": work / "paper-jaccard.json"},
    }
    return systems[system]


def ruby_gold(work: Path) -> Path:
    """The LCTT names as a gold list. It has no groups, so all rows count as `linked`."""
    with (SHARED / "corpora" / "lctt-ruby-names.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    lines = (f"{row['en']}\t{_RUBY_TYPES[row['kind']]}\t{row['zh']}\tlinked\n" for row in rows)
    write_text(path := work / "lctt.tsv", "".join(["name\ttype\treferences\tgroup\n", *lines]))
    return path


def scored(gold: Path, results: Iterable[Mapping[str, Any]], output: Path) -> dict[str, Any]:
    write_text(output, "".join(json.dumps(result, ensure_ascii=False) + "\n" for result in results))
    return score("entities", gold, output)


def as_result(name: str, answers: list[str]) -> dict[str, Any]:
    """A baseline always stands by its answer."""
    status, translation = ("found", answers[0]) if answers else ("not_found", None)
    return {
        "name": name,
        "status": status,
        "translation": translation,
        "candidates": [{"text": a} for a in answers[:5]],
    }


def run(job: Run, work: Path) -> tuple[dict[str, dict[str, Any]], Evaluation]:
    """The figures by system, and the evaluation behind the plots. The baselines read the paper's evidence."""
    corpus = job.list.removesuffix("-countries")
    gold, to = (ruby_gold(work), "zh") if corpus == "lctt" else (gold_file(f"{job.list}.test"), corpus)
    rows, output = read_gold(gold), work / f"{job.list}.{job.system}.jsonl"
    results, judgements, baselines = [], [], []
    with Translator(to, Source(index=index_of(corpus, work)), sitelinks=False, **settings(job.system, work)) as ours:
        for row, (result, pool) in zip(rows, ours.lookup_with_pools(row.entry for row in rows), strict=True):
            assert pool, result.error
            results.append(result.to_dict())
            judgements.append(judge(result, pool, row.references, row.group))
            if job.system == "paper, classification":
                baselines.append((result.name, baseline_answers(pool.evidence)))
    evaluation = Evaluation(judgements)
    extra = {"exists": evaluation.group("linked").exists.percent, "calibration_error": evaluation.calibration_error}
    figures = {job.system: scored(gold, results, output) | extra}
    for baseline in BASELINES if baselines else ():
        answers = (as_result(name, found[baseline]) for name, found in baselines)
        figures[baseline] = scored(gold, answers, work / f"{job.list}.baseline.jsonl")
    return figures, evaluation


def draw(evaluations: Mapping[Run, Evaluation]) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    reliability, coverage = figure.subplots(1, 2)
    for code in LANGUAGES:
        plots.draw_reliability(reliability, evaluations[Run("full", code)], code)
        plots.draw_precision_coverage(coverage, evaluations[Run("full", code)], code)
    coverage.legend()
    plots.save_figure(figure, PLOT)


def main() -> None:
    work = work_folder(__doc__)
    for corpus in (*LANGUAGES, "lctt"):
        index_of(corpus, work)
    lists = [*LANGUAGES, *(f"{code}-countries" for code in LANGUAGES), "lctt"]
    jobs = [Run(system, name) for system in ("full", "paper, classification", "paper, jaccard") for name in lists]
    jobs.append(Run("unseen", "bn"))
    figures: dict[str, dict[str, Any]] = {}
    evaluations = {}
    with ProcessPoolExecutor() as workers:
        for job, (found, evaluations[job]) in zip(jobs, workers.map(partial(run, work=work), jobs), strict=True):
            for system, row in found.items():
                figures.setdefault(system, {})[job.list] = row
                print(system, job.list, row, flush=True)
    draw(evaluations)
    save("entities", figures)


if __name__ == "__main__":
    main()
