"""`anchortrans export`."""

import csv
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from anchortrans.cli.console import note
from anchortrans.files import atomic_path
from anchortrans.glossary import ExportReport, export_glossary
from anchortrans.glossary.formulas import guard

_ROWS_SHOWN = 20


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class OutputOptions:
    """What to write.

    Parameters
    ----------
    output
        The file to write.
    format
        jsonl, tsv, csv, xlsx, tbx, tmx, deepl, google, azure, amazon, omegat or news. The default is the extension.
    include
        Let rows of this status into a glossary unreviewed, besides the found and the approved ones. Can be repeated.
    """

    output: Annotated[Path, Parameter(name=["--output", "-o"], allow_leading_hyphen=True)]
    format: str | None = None
    include: list[Literal["ambiguous", "guessed"]] = field(default_factory=list)


def export(results: Annotated[Path, Parameter(allow_leading_hyphen=True)], /, *, out: OutputOptions) -> None:
    """Write results as a glossary or spreadsheet, with your review decisions applied.

    Example: `anchortrans export names.jsonl --format deepl -o glossary.tsv`

    Parameters
    ----------
    results
        A .jsonl file from `anchortrans build`.
    """
    report_export(export_glossary(results, out.output, format=out.format, include=out.include), out.output)


def report_export(report: ExportReport, output: Path) -> None:
    """Say what was written, and account for every row that was not."""
    note(f"Wrote {counted(report.written, 'row')} to {output} ({report.format}).")
    listing = output.with_name(f"{output.name}.left-out.csv")
    listing.unlink(missing_ok=True)
    if len(report.left_out) > _ROWS_SHOWN:
        with atomic_path(listing) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
            rows = ((row, guard(name), reason) for row, name, reason in report.left_out)
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows([("row", "name", "reason"), *rows])
        note(f"Left out {counted(len(report.left_out), 'row')}, which {listing} lists:")
        for reason, count in Counter(row.reason for row in report.left_out).most_common():
            note(f"{count:>9,}  {reason}")
    elif report.left_out:
        note(f"Left out {counted(len(report.left_out), 'row')}:")
        for row, name, reason in report.left_out:
            note(f"  row {row}, {' '.join(name.split())[:80]}: {reason}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
