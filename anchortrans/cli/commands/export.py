"""`anchortrans export`."""

import csv
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from anchortrans.cli.console import note
from anchortrans.errors import InputError
from anchortrans.files import atomic_path, is_stdout
from anchortrans.glossary import ExportReport, export_glossary
from anchortrans.glossary.export import listing_path
from anchortrans.tables.formulas import guard
from anchortrans.text import clean

_ROWS_SHOWN = 20


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class OutputOptions:
    """What to write.

    Parameters
    ----------
    output
        The file to write, or `-` for standard output.
    format
        jsonl, tsv, csv, xlsx, tbx, tmx, deepl, google, azure, amazon, omegat, news or prompt.
        The default is the extension.
    include
        Let rows of this status into a glossary unreviewed, besides the found and the approved ones. Can be repeated.
    """

    output: Annotated[Path, Parameter(name=["--output", "-o"], allow_leading_hyphen=True)]
    format: str | None = None
    include: list[Literal["ambiguous", "guessed"]] = field(default_factory=list)


def export(
    results: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    out: OutputOptions,
    approved_only: bool = False,
) -> int:
    """Write results as a glossary or spreadsheet, with your review decisions applied.

    Example: `anchortrans export names.jsonl --format deepl -o glossary.tsv`

    Parameters
    ----------
    results
        A .jsonl file from `anchortrans build`.
    approved_only
        Leave rejected and unreviewed rows out of a spreadsheet, JSON Lines or NEWS too, as out of a glossary.
    """
    report = export_glossary(results, out.output, format=out.format, include=out.include, approved_only=approved_only)
    report_export(report, out.output)
    return 0 if report.written else InputError.exit_status


def report_export(report: ExportReport, output: Path) -> None:
    """Say what was written, and account for every row that was not."""
    if report.written:
        place = "standard output" if is_stdout(output) else output
        note(f"Wrote {counted(report.written, 'row')} to {place} ({report.format}).")
    else:
        outcome = f"{output} stays as it was" if output.exists() else "nothing was written"
        note(f"There is no row to write, so {outcome}. Approve some in `review`, or let some in with --include.")
    is_long = len(report.left_out) > _ROWS_SHOWN
    where = ""
    if report.written and not is_stdout(output):
        listing = listing_path(output)
        if is_long:
            _write_listing(report, listing)
            where = f", which {listing} lists"
        else:
            listing.unlink(missing_ok=True)
    if report.left_out:
        note(f"Left out {counted(len(report.left_out), 'row')}{where}:")
    if is_long:
        for reason, count in Counter(row.reason for row in report.left_out).most_common():
            note(f"{count:>9,}  {reason}")
    else:
        for row, name, reason in report.left_out:
            note(f"  row {row}, {' '.join(name.split())[:80]}: {reason}")


def _write_listing(report: ExportReport, path: Path) -> None:
    with atomic_path(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        rows = ((row, guard(clean(name)), reason) for row, name, reason in report.left_out)
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([("row", "name", "reason"), *rows])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
