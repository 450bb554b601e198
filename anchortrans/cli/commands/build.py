"""`anchortrans build`."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated, get_args

from cyclopts import Parameter

from anchortrans.cli.commands.export import OutputOptions, counted, report_export
from anchortrans.cli.console import ProgressBar, note, printable
from anchortrans.cli.options import TranslatorOptions
from anchortrans.errors import InputError, SourceError
from anchortrans.files import is_stdout
from anchortrans.glossary import BuildReport, build_glossary
from anchortrans.glossary.build import NameTranslator
from anchortrans.glossary.decisions import report_decisions
from anchortrans.records import Status

_ERRORS_SHOWN = 3
_LINES_SHOWN = 10
_NAMES_SHOWN = 20


def build(
    names: Annotated[Path, Parameter(name="LIST", allow_leading_hyphen=True)] = Path("-"),
    /,
    *,
    out: OutputOptions,
    options: TranslatorOptions,
    column: str | None = None,
    overrides: Path | None = None,
    encoding: str | None = None,
    overrides_encoding: str | None = None,
) -> int:
    """Translate a list of names into a dictionary. If it is interrupted, the same command goes on from there.

    Example: `anchortrans build names.xlsx --to zh --sample -o names.jsonl`

    Parameters
    ----------
    names
        One name a line, or a table (CSV, TSV, XLSX, ODS) with a column `name` and, if wanted, `type`, `hint`,
        `context` and `document`.
    column
        The column that holds the names, if it is not called `name`.
    overrides
        Your own terms, which win: a table with `name` and `translation`, TBX, TMX or review decisions.
    encoding
        Of the list, if it is not UTF-8 or UTF-16: cp1252, cp932, gb18030, ...
    overrides_encoding
        The same for the overrides.
    """
    options.check_files(out.output, names, overrides)
    with translators(options) as each, ProgressBar("Translating") as progress:
        report = build_glossary(
            names,
            each,
            out.output,
            format=out.format,
            include=out.include,
            overrides=overrides,
            column=column,
            encoding=encoding,
            overrides_encoding=overrides_encoding,
            inputs=options.inputs(),
            progress=progress,
        )
    return report_build(report)


@contextmanager
def translators(options: TranslatorOptions, *, for_documents: bool = False) -> Iterator[list[NameTranslator]]:
    """One for each language of `--to ja,zh,ko`."""
    with ExitStack() as stack:
        yield [stack.enter_context(options.translator(tag, for_documents=for_documents)) for tag in options.languages()]


def report_build(report: BuildReport, remark: str = "") -> int:
    """Say what was found and written, and what to do next. Gives the exit status."""
    _summarise(report)
    if remark:
        note(remark)
    for path, export in report.files.items():
        report_export(export, path)
        if export.format == "jsonl":
            report_decisions(path)
    output = next(iter(report.files))
    is_written = all(export.written for export in report.files.values())
    if report.source_errors or report.bad_lines or (is_written and not is_stdout(output)):
        note(f"Next: {_next_step(report, output)}")
    if report.source_errors:
        return SourceError.exit_status
    return 0 if is_written and not report.bad_lines else InputError.exit_status


def _summarise(report: BuildReport) -> None:
    lines = []
    for tag, statuses in report.languages.items():
        counts = ", ".join(f"{statuses[status]:,} {status}" for status in get_args(Status) if statuses[status])
        into = f" into {tag}" if len(report.languages) > 1 else ""
        lines.append(f"{counted(statuses.total(), 'row')}{into}: {counts}.")
    yours = f" Your overrides answered {report.overridden:,}." if report.overridden else ""
    note("\n".join(lines) + yours)
    if unused := report.unused_overrides:
        note(f"{counted(len(unused), 'override')} not used, for want of a row that fits: {_some(unused)}.")
    if (new := report.new_names) is not None:
        news = f"{counted(len(new), 'new name')}: {_some(new)}" if new else "No name is new"
        note(f"The earlier spellings are kept. {news}.")
    for message, count in report.source_errors.most_common(_ERRORS_SHOWN):
        note(f"{counted(count, 'name')} failed: {message}")
    if report.bad_lines:
        places = ", ".join(map(str, report.bad_lines[:_LINES_SHOWN])) + ", ..." * (len(report.bad_lines) > _LINES_SHOWN)
        note(f"The name is missing or an error value, or a cell too long, on line {places} of the list.")


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" * (len(names) > _NAMES_SHOWN)
    return printable(", ".join(names[:_NAMES_SHOWN])) + more


def _next_step(report: BuildReport, output: Path) -> str:
    if report.source_errors:
        return "run the same command again. It looks up only the names that failed."
    if report.bad_lines:
        return "correct the list, and build again."
    statuses = report.statuses if len(report.files) == 1 else next(iter(report.languages.values()))
    doubtful = statuses.total() - statuses["found"]
    if report.export.format != "jsonl":
        if doubtful:
            return f"to check {counted(doubtful, 'doubtful row')} beside the evidence, build a .jsonl and review it."
        return f"use {', '.join(map(str, report.files))}."
    path = shlex.quote(str(output))
    if doubtful:
        return f"check {counted(doubtful, 'doubtful row')} with: anchortrans review {path}"
    return f"anchortrans export {path} --format deepl -o glossary.tsv"
