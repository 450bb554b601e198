"""`anchortrans mine`."""

import shlex
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from anchortrans.cli.commands.export import OutputOptions, counted, report_export
from anchortrans.cli.console import ProgressBar, note
from anchortrans.errors import InputError
from anchortrans.files import is_stdout


def mine(
    *,
    index: Path,
    out: OutputOptions,
    source_language: Annotated[str, Parameter(name="--from")] = "en",
    no_kept: bool = False,
) -> int:
    """Write every pair of names that an index supports, best first. It needs no list.

    Example: `anchortrans mine --index ja-index -o pairs.jsonl`

    Parameters
    ----------
    index
        A folder that `anchortrans index` made. The pairs translate into its language.
    source_language
        The language of the names.
    no_kept
        Leave out the names that the language writes as they are.
    """
    from anchortrans.pipeline.mining import miner

    with ProgressBar("Mining") as progress:
        report = miner.mine(
            index,
            out.output,
            source_language=source_language,
            format=out.format,
            include=out.include,
            kept=not no_kept,
            progress=progress,
        )
    found, doubtful = report.statuses["found"], report.statuses["ambiguous"]
    of_them = f"{found:,} found ({report.kept:,} kept as they are), {doubtful:,} ambiguous"
    note(f"{counted(found + doubtful, 'pair')}: {of_them}.")
    report_export(report.export, out.output)
    if doubtful and report.export.format == "jsonl" and not is_stdout(out.output):
        note(f"Next: check the doubtful rows with: anchortrans review {shlex.quote(str(out.output))}")
    return 0 if report.export.written else InputError.exit_status
