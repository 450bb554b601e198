"""`anchortrans build`."""

import shlex
from pathlib import Path
from typing import Annotated, get_args

from cyclopts import Parameter

from anchortrans.cli.console import note, progress_bar
from anchortrans.cli.export import OutputOptions, counted, report_export
from anchortrans.cli.options import TranslatorOptions
from anchortrans.errors import InputError, SourceError
from anchortrans.glossary import BuildReport, build_glossary
from anchortrans.glossary.decisions import decisions_path
from anchortrans.records import Status

_ERRORS_SHOWN = 3
_LINES_SHOWN = 10


def build(
    names: Annotated[Path, Parameter(name="LIST", allow_leading_hyphen=True)] = Path("-"),
    /,
    *,
    out: OutputOptions,
    options: TranslatorOptions,
    column: str | None = None,
    overrides: Path | None = None,
    encoding: str | None = None,
) -> int:
    """Translate a list of names into a dictionary. If it is interrupted, the same command goes on from there.

    Example: `anchortrans build names.xlsx --to zh --sample -o names.jsonl`

    Parameters
    ----------
    names
        One name a line, or a table (CSV, TSV, XLSX, ODS) with a column `name` and, if wanted, `type` and `hint`.
    column
        The column that holds the names, if it is not called `name`.
    overrides
        Your own terms, which win: a table with `name` and `translation`, TBX, TMX or review decisions.
    encoding
        Of the list and the overrides, if they are not UTF-8 or UTF-16: cp1252, shift_jis, ...
    """
    with options.translator() as translator, progress_bar("Translating") as progress:
        report = build_glossary(
            names,
            translator,
            out.output,
            format=out.format,
            include=out.include,
            overrides=overrides,
            column=column,
            encoding=encoding,
            progress=progress,
        )
    _summarise(report)
    report_export(report.export, out.output)
    if report.export.format == "jsonl" and (decisions := decisions_path(out.output)).exists():
        note(f"Your decisions in {decisions} still apply.")
    note(f"Next: {_next_step(report, out.output)}")
    return SourceError.exit_status if report.source_errors else InputError.exit_status if report.bad_lines else 0


def _summarise(report: BuildReport) -> None:
    counts = ", ".join(
        f"{report.statuses[status]:,} {status}" for status in get_args(Status) if report.statuses[status]
    )
    yours = f" Your overrides answered {report.overridden:,}." if report.overridden else ""
    note(f"{counted(report.statuses.total(), 'row')}: {counts}.{yours}")
    for message, count in report.source_errors.most_common(_ERRORS_SHOWN):
        note(f"{counted(count, 'name')} failed: {message}")
    if report.bad_lines:
        lines = ", ".join(map(str, report.bad_lines[:_LINES_SHOWN])) + ", ..." * (len(report.bad_lines) > _LINES_SHOWN)
        note(f"The name is missing, or the name or hint too long, on line {lines} of the list.")


def _next_step(report: BuildReport, output: Path) -> str:
    if report.source_errors:
        return "run the same command again. It looks up only the names that failed."
    if report.bad_lines:
        return "correct the list, and build again."
    doubtful = report.statuses.total() - report.statuses["found"]
    if report.export.format != "jsonl":
        if doubtful:
            return f"to check {counted(doubtful, 'doubtful row')} beside the evidence, build a .jsonl and review it."
        return f"use {output}."
    path = shlex.quote(str(output))
    if doubtful:
        return f"check {counted(doubtful, 'doubtful row')} with: anchortrans review {path}"
    return f"anchortrans export {path} --format deepl -o glossary.tsv"
