"""`anchortrans extract`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Group, Parameter

from anchortrans.cli.commands.export import counted
from anchortrans.cli.console import ProgressBar, note
from anchortrans.cli.options import TypesOption
from anchortrans.documents.readers.formats import read_as_lines
from anchortrans.files import check_writable, is_stdout, output_path
from anchortrans.pipeline import extraction

Files = Annotated[list[Path] | None, Parameter(name="FILE", allow_leading_hyphen=False)]
_FINDING = Parameter(group=Group("Finding names", sort_key=0))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class RecogniserOptions:
    """How to find the names.

    Parameters
    ----------
    recogniser
        `light`, `stanza`, or the name or folder of a transformers model. `auto` takes a pretrained one if the extra
        `ner` and its model are on this machine, and else the light one.
    fetch_model
        Download the pretrained model if it is not here yet.
    fiction
        Whether the text is a story, whose people are nobody's namesake. By default, the text itself tells.
    encoding
        Of the files that declare none, if they are not UTF-8 or UTF-16: cp1252, cp932, gb18030, ...
    """

    recogniser: Annotated[str, _FINDING] = "auto"
    fetch_model: Annotated[bool, _FINDING] = False
    fiction: Annotated[bool | None, _FINDING, Parameter(negative="--no-fiction")] = None
    encoding: Annotated[str | None, _FINDING] = None


def extract(
    files: Files = None,
    /,
    *,
    source_language: Annotated[str, Parameter(name="--from")] = "en",
    output: Annotated[Path, Parameter(name=["--output", "-o"], allow_leading_hyphen=True)] = Path("-"),
    types: TypesOption = "",
    lines: bool = False,
    index: list[Path] | None = None,
    finding: RecogniserOptions = RecogniserOptions(),
) -> None:
    """List the names in documents, for `build` or to edit first.

    Example: `anchortrans extract report.docx -o names.xlsx`

    Parameters
    ----------
    files
        Text, Markdown, HTML, DOCX, EPUB, PDF, subtitles, XLIFF, TMX or PO, or folders. The default is standard input.
    source_language
        The language of the documents.
    output
        The list to write: TSV, or CSV or XLSX by the extension. The default is standard output.
    lines
        Write one JSON list for each line of input instead, with the names as they stand there.
    index
        A folder that `anchortrans index` made, whose names help to find others. Repeat it to use several.
    """
    paths = extraction.document_paths(files or [Path("-")])
    check_writable(output, [*paths, *(index or ())], stdout=True)
    if lines:
        texts = [line for path in paths for line in read_as_lines(path, source_language, finding.encoding)]
        found = extraction.extract_lines(
            texts,
            source_language,
            types=types,
            index=index or (),
            recogniser=finding.recogniser,
            fetch_model=finding.fetch_model,
        )
        with output_path(output) as scratch:
            scratch.write_text("".join(f"{json.dumps(names, ensure_ascii=False)}\n" for names in found), "utf-8")
        return
    with ProgressBar("Reading") as progress:
        names = extraction.extract(
            paths,
            source_language,
            types=types,
            index=index or (),
            recogniser=finding.recogniser,
            fetch_model=finding.fetch_model,
            fiction=finding.fiction,
            encoding=finding.encoding,
            progress=progress,
        )
    extraction.write_names(names, output)
    note(f"{counted(len(names), 'name')} in {counted(len(paths), 'document')}.")
    if names and not is_stdout(output):
        note(f"Next: look through {output}, and translate it with `anchortrans build`.")
