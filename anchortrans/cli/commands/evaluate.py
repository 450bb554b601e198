"""`anchortrans evaluate`."""

import json as json_module
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from anchortrans.cli.console import ProgressBar, note, printable
from anchortrans.cli.options import TranslatorOptions
from anchortrans.errors import MissingExtraError, SourceError

if TYPE_CHECKING:
    from anchortrans.training.evaluation import Evaluation


def evaluate(
    gold: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    options: TranslatorOptions,
    json: bool = False,
    plot: Path | None = None,
    encoding: str | None = None,
) -> int:
    """Measure the answers against names whose translations you know.

    Example: `anchortrans evaluate gold.tsv --to pt --index pt-index --plot curves.png`

    Parameters
    ----------
    gold
        A table with the columns name and references (alternatives joined by |), or a file of review decisions.
    json
        Print the figures as one JSON object.
    plot
        Draw the top-n, reliability and precision–coverage curves into this .png, .svg or .pdf.
    encoding
        The encoding of the gold table, if it is not UTF-8.
    """
    from anchortrans.glossary import read_gold
    from anchortrans.training import experiments

    if plot:
        if find_spec("matplotlib") is None:
            raise MissingExtraError.of("plot", "--plot")
        from anchortrans.training import plots

        plots.plot_format(plot)
    options.check_files(plot, gold)
    rows = read_gold(gold, encoding)
    with options.translator() as translator, ProgressBar("Evaluating") as progress:
        evaluation = experiments.evaluate(translator, rows, progress=progress)
    print(json_module.dumps(evaluation.to_dict()) if json else printable("\n".join(_report(evaluation))))
    if plot:
        plots.save_figure(plots.evaluation_figure(evaluation), plot)
    if errors := evaluation.errors:
        note(f"Error: {len(errors):,} of {len(rows):,} names failed and count as wrong. The first: {errors[0]}")
        return SourceError.exit_status
    return 0


def _report(evaluation: "Evaluation") -> Iterator[str]:
    from anchortrans.paper.baselines import BASELINES

    top = evaluation.top_n()
    figures = {
        "correct": evaluation.correct,
        "exists": evaluation.exists,
        "accuracy given coverage": evaluation.accuracy_given_coverage,
        **{f"right in the top {n}": top[n - 1] for n in (5, 20)},
        "precision of found": evaluation.found_precision,
        "calibration error": "–" if evaluation.calibration_error is None else evaluation.calibration_error,
        **{f"correct, {group}": evaluation.group(group).correct for group in evaluation.groups},
        **{f"baseline: {name}": evaluation.top_n(name)[0] for name in BASELINES},
    }
    yield f"{len(evaluation.judgements):,} names; 95% intervals in brackets"
    yield from (f"{label:<34}{figure}" for label, figure in figures.items())
    yield evaluation.signature
