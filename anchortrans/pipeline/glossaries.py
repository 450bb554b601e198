"""`glossary`: from documents to a dictionary of their names."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack

from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.errors import InputError
from anchortrans.files import StrPath, check_writable
from anchortrans.glossary.build import BuildReport, Translators, build_rows
from anchortrans.glossary.export import choose_format
from anchortrans.glossary.lists import ListRow
from anchortrans.pipeline.extraction import Paths, document_paths, indexes_in, names_in
from anchortrans.pipeline.finding import Types, finder_of, parse_types
from anchortrans.pipeline.translator import Translator
from anchortrans.progress import Progress, no_progress
from anchortrans.records import Status
from anchortrans.tables import input_name
from anchortrans.text import language


def make_glossary(
    files: Paths,
    translator: Translators,
    output: StrPath,
    *,
    format: str | None = None,
    include: Collection[Status] = (),
    overrides: StrPath | None = None,
    types: Types = (),
    index: Paths = (),
    recogniser: str | Recogniser = "auto",
    fetch_model: bool = False,
    encoding: str | None = None,
    overrides_encoding: str | None = None,
    inputs: Iterable[StrPath | None] = (),
    progress: Progress = no_progress,
) -> BuildReport:
    """Extract the names of documents and translate them. The same call resumes an unfinished one.

    The translator's local sources help to find the names, and so does `index`. With no source named, it works offline.
    """
    translators = list(translator) if isinstance(translator, Sequence) else [translator]
    paths = document_paths(files)
    format = choose_format(output, format)
    check_writable(output, paths, stdout=True)
    source, wanted = language(translators[0].source_language), parse_types(types)
    with ExitStack() as stack:
        private = [
            stack.enter_context(one.for_documents()) if isinstance(one, Translator) else one for one in translators
        ]
        own = (one.backends for one in private if isinstance(one, Translator))
        finder = finder_of(source, [*indexes_in(index), *own], recogniser, fetch_model)
        names = names_in(paths, finder, wanted, False, encoding)
        if not names:
            where = input_name(paths[0]) if len(paths) == 1 else "these files"
            raise InputError(f"No names were found in {where}. Check --from, or give a list of names to `build`.")
        rows = [ListRow(one.line, one.entry(), {"count": str(one.count), "fullest name": one.entity}) for one in names]
        return build_rows(
            rows,
            private,
            output,
            format=format,
            include=include,
            overrides=overrides,
            overrides_encoding=overrides_encoding,
            across_documents=True,
            inputs=[*paths, *inputs],
            progress=progress,
        )
