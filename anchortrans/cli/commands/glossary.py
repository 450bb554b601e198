"""`anchortrans glossary`."""

from pathlib import Path

from anchortrans.backends.source import downloaded_indexes
from anchortrans.cli.commands.build import report_build, translators
from anchortrans.cli.commands.export import OutputOptions, counted
from anchortrans.cli.commands.extract import Files, RecogniserOptions
from anchortrans.cli.console import ProgressBar
from anchortrans.cli.options import TranslatorOptions, TypesOption
from anchortrans.errors import InputError
from anchortrans.glossary import BuildReport
from anchortrans.pipeline.glossaries import make_glossary


def glossary(
    files: Files = None,
    /,
    *,
    out: OutputOptions,
    options: TranslatorOptions,
    types: TypesOption = "",
    finding: RecogniserOptions = RecogniserOptions(),  # noqa: B008
    afresh: bool = False,
    overrides: Path | None = None,
    overrides_encoding: str | None = None,
) -> int:
    """Find the names in documents and translate them. If it is interrupted, the same command goes on from there.

    No name leaves this machine unless you give --online or name a live source.

    Example: `anchortrans glossary report.docx --to ja -o names.xlsx`

    Parameters
    ----------
    files
        Text, Markdown, HTML, DOCX, EPUB, PDF, subtitles, XLIFF, TMX or PO, or folders. The default is standard input.
    afresh
        Do not keep the names and spellings that an earlier run on this story left in the output.
    overrides
        Your own terms, which win: a table with `name` and `translation`, TBX, TMX or review decisions.
    overrides_encoding
        Of the overrides, if they are not UTF-8 or UTF-16.
    """
    if finding.fetch_model and options.sources.offline:
        raise InputError("--offline never touches the network, and --fetch-model needs it. Leave out one of them.")
    options.check_files(out.output, *filter(Path.is_file, files or ()), overrides)
    with translators(options, for_documents=True) as each, ProgressBar("Translating") as progress:
        report = make_glossary(
            files or [Path("-")],
            each,
            out.output,
            format=out.format,
            include=out.include,
            overrides=overrides,
            types=types,
            fiction=finding.fiction,
            afresh=afresh,
            recogniser=finding.recogniser,
            fetch_model=finding.fetch_model,
            encoding=finding.encoding,
            overrides_encoding=overrides_encoding,
            inputs=options.inputs(),
            progress=progress,
        )
    return report_build(report, _what_might_help(report) if options.sources.source().for_documents().is_offline else "")


def _what_might_help(report: BuildReport) -> str:
    lines = []
    for tag, statuses in report.languages.items():
        if doubtful := statuses["ambiguous"] + statuses["guessed"] + statuses["not_found"]:
            into = f" into {tag}" if len(report.languages) > 1 else ""
            download = "" if downloaded_indexes([tag]) else f"`anchortrans download --lang {tag}`, or "
            which = "The real names among them" if report.fiction else counted(doubtful, "name")
            lines.append(f"{which}{into} might be settled by {download}--online, which asks Wikipedia.")
    return "\n".join(lines)
