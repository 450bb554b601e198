"""`anchortrans annotate`."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from anchortrans.cli.console import note
from anchortrans.cli.lines import watched_lines
from anchortrans.cli.options import JudgeOptions, TypesOption
from anchortrans.errors import InputError, SourceError
from anchortrans.glossary.marks import Mark, Terms
from anchortrans.glossary.markup import Markup, marked_up, on_one_line
from anchortrans.tables import read_lines


def annotate(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = Path("-"),
    /,
    *,
    format: Markup,
    to: str | None = None,
    glossary: Path | None = None,
    source_language: Annotated[str | None, Parameter(name="--from")] = None,
    types: TypesOption = "",
    recogniser: str = "light",
    encoding: str | None = None,
    glossary_encoding: str | None = None,
    options: JudgeOptions = JudgeOptions(),  # noqa: B008
) -> int:
    """Mark the names of each line with their translations, for machine translation or a language model.

    No name leaves this machine unless you give --online or name a live source.

    Example: `anchortrans annotate news.en --to ja --format prompt`

    Parameters
    ----------
    file
        One sentence or passage a line, not yet escaped. The default is standard input.
    format
        XML for Moses, constraints for fairseq, a JSON list of the names, or a block for a model's prompt.
    to
        The language to translate into.
    glossary
        Your own terms, which come first: results (.jsonl), a table, TBX or TMX. With no source, only these are marked.
    source_language
        The language of the text. The default is English. With it, a glossary's names are marked where inflected too.
    recogniser
        As for `extract`. The light one is many times faster than the others.
    encoding
        Of the text, if it is not UTF-8 or UTF-16.
    glossary_encoding
        The same for the glossary.
    """
    options.check_files(None, file if file.is_file() else None, glossary)
    lines = map(on_one_line, watched_lines(read_lines(file, encoding, aligned=True), file))
    write = partial(_write, lines, format, is_live=not file.is_file())
    if glossary and not options.sources.source().is_named:
        return write(Terms.read(glossary, source_language, to, glossary_encoding).marks, to or "")
    if to is None:
        raise InputError("Name the language to translate into with --to, or give a --glossary and no source.")
    from anchortrans.pipeline.annotation import Annotator
    from anchortrans.pipeline.finding import parse_types

    with (
        options.for_passages(source_language or "en", to) as translator,
        Annotator(translator, glossary, recogniser=recogniser, glossary_encoding=glossary_encoding) as annotator,
    ):
        return write(partial(annotator.marks, types=parse_types(types)), translator.target_language)


def _write(
    lines: Iterable[str], format: Markup, marks_of: Callable[[str], Sequence[Mark]], to: str, is_live: bool
) -> int:
    """A decoder may be waiting for each line. A source that fails costs only its names."""
    errors = set[str]()
    for line in lines:
        marks = marks_of(line)
        sys.stdout.write(f"{marked_up(line, marks, format, to)}\n")
        if is_live:
            sys.stdout.flush()
        for error in {one.result.error for one in marks if one.result and one.result.error} - errors:
            note(f"Error: {error}")
            errors.add(error)
    return SourceError.exit_status if errors else 0
