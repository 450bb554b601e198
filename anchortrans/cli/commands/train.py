"""`anchortrans train`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from anchortrans.cli.console import ProgressBar, note
from anchortrans.cli.options import TranslatorOptions
from anchortrans.files import check_writable


def train(
    gold: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    options: TranslatorOptions,
    scorer: Literal["classification", "jaccard"] = "classification",
    dev: Path | None = None,
    encoding: str | None = None,
) -> None:
    """Fit a ranking model to names whose translations you know.

    Example: `anchortrans train gold.tsv --to pt --index pt-index --features paper -o model.json`

    Parameters
    ----------
    gold
        A table with the columns name and references (alternatives joined by |), or a file of review decisions.
    output
        Where to write the model, as JSON.
    scorer
        What a candidate is worth in training: all or nothing, or its share of the reference's words.
    dev
        Other gold names, on which to set the threshold for `found`.
    encoding
        The encoding of the gold tables, if it is not UTF-8.
    """
    from anchortrans.glossary import read_gold
    from anchortrans.training import experiments

    check_writable(output)
    options.check_files(output, gold, dev)
    rows, dev_rows = read_gold(gold, encoding), read_gold(dev, encoding) if dev else []
    with options.translator() as translator, ProgressBar("Gathering evidence") as progress:
        ranker = experiments.train(translator, rows, scorer=scorer, dev=dev_rows, progress=progress)
    ranker.save(output)
    note(f"Fitted the {ranker.features} features to {len(rows):,} names. Use the model with --model {output}")
