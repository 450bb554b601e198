"""`anchortrans check`."""

import json as json_format
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from anchortrans.cli.commands.export import counted
from anchortrans.cli.console import note, printable
from anchortrans.cli.options import TranslatorOptions
from anchortrans.pipeline import checking


def check(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = Path("-"),
    translation: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    options: TranslatorOptions,
    glossary: Path | None = None,
    chapter: str | None = None,
    json: bool = False,
    encoding: str | None = None,
    translation_encoding: str | None = None,
    glossary_encoding: str | None = None,
) -> int:
    """Report where a translation lacks a name, leaves it untranslated or spells it another way.

    The names are a glossary's, or those that the sources find. None leaves this machine unless you name a live source.

    Example: `anchortrans check report.docx report.ja.docx --to ja --glossary names.jsonl`

    Parameters
    ----------
    file
        The source text in any format that `extract` reads, or one TMX, XLIFF or PO file with both languages.
    translation
        Its translation. The lines need not correspond.
    glossary
        Your own terms, which come first: results (.jsonl), a table, TBX or TMX. With no source, only these are checked.
    chapter
        The chapter of an EPUB that the translation is of: its title, or words that only its title has.
    json
        Print one JSON object for each problem.
    encoding
        Of the source text, if it is not UTF-8 or UTF-16.
    translation_encoding
        The same for the translation.
    glossary_encoding
        The same for the glossary.
    """
    to, source_language = options.to, options.source_language
    options.check_files(None, *(path for path in (file, translation, glossary) if path and path.is_file()))
    asks_sources = options.sources.source().is_named or not glossary
    with options.translator(for_documents=True) if asks_sources else nullcontext() as translator:
        report = checking.check(
            file,
            translation,
            glossary=glossary,
            translator=translator,
            to=to,
            source_language=source_language,
            chapter=chapter,
            encoding=encoding,
            translation_encoding=translation_encoding,
            glossary_encoding=glossary_encoding,
        )
    for problem in report.problems:
        if json:
            print(json_format.dumps(problem.to_dict(), ensure_ascii=False))
        else:
            instead = f", not {problem.found}" if problem.problem == "variant" else ""
            headline = f"{file}:{problem.line}: {problem.problem}: {problem.name} should be {problem.expected}{instead}"
            print(printable(f"{headline}\n  {source_language}: {problem.source}\n  {to}: {problem.translation}"))
    if not report.is_aligned:
        note("The lines do not correspond, so sentences were paired by their lengths and names.")
    if not report.checked:
        which = "that the sources are sure of" if asks_sources else "of the glossary"
        note(f"No name {which} stands in the source text. Check the order of the files, and --from.")
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in Counter(one.problem for one in report.problems).items())
    note(f"{counted(report.checked, 'mention')} checked: {kinds or 'no problems'}.")
    return 1 if report.problems else 0
