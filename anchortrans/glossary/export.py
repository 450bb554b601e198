"""Writing results in the format that their next reader wants."""

import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from anchortrans.errors import InputError
from anchortrans.files import StrPath, atomic_path, check_writable
from anchortrans.glossary.decisions import decisions_path, reviewed_rows
from anchortrans.glossary.formats.consumers import CONSUMERS
from anchortrans.glossary.formats.selection import LeftOut
from anchortrans.glossary.formats.sheets import SHEETS
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Status

log = logging.getLogger(__name__)

FORMATS = (*SHEETS, *CONSUMERS)


@dataclass(frozen=True, slots=True)
class ExportReport:
    format: str
    written: int
    left_out: list[LeftOut]


def export_glossary(
    results: StrPath, output: StrPath, *, format: str | None = None, include: Collection[Status] = ()
) -> ExportReport:
    """Write a results file in another format, with its review decisions applied.

    A glossary for a tool holds the found and the approved rows, and those whose status is in `include`.
    """
    format = choose_format(output, format)
    check_writable(output, [results, decisions_path(results)])
    rows = reviewed_rows(results)
    if (first := next(rows, None)) is None:
        raise InputError(f"{results} holds no results. Write some with `anchortrans build`.")
    with atomic_path(output) as scratch:
        return write_rows(chain([first], rows), scratch, format, include)


def write_rows(rows: Iterable[ResultRow], path: Path, format: str, include: Collection[Status]) -> ExportReport:
    if format in SHEETS:
        return ExportReport(format, SHEETS[format](rows, path), [])
    return ExportReport(format, *CONSUMERS[format].write(rows, path, include))


def usual_suffix(format: str) -> str:
    return CONSUMERS[format].suffix if format in CONSUMERS else f".{format}"


def choose_format(output: StrPath, format: str | None) -> str:
    """The format that is named, or else the one that the extension implies."""
    if str(output) == "-":
        raise InputError("Cannot write a dictionary to standard output. Name a file with -o.")
    suffix = Path(output).suffix.lower()
    chosen = format.lower() if format else {".utf8": "omegat"}.get(suffix, suffix[1:])
    if chosen not in FORMATS:
        problem = f"Unknown format {format!r}." if format else f"The name {output} does not tell the format."
        raise InputError(f"{problem} Give --format, one of: {', '.join(FORMATS)}.")
    usual = CONSUMERS[chosen].layouts if chosen in CONSUMERS else [usual_suffix(chosen)]
    if suffix and suffix not in usual:
        log.warning("Tools go by the extension: a file in the format %s should end in %s.", chosen, " or ".join(usual))
    return chosen
