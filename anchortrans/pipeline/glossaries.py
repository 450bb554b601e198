"""`glossary`: from documents to a dictionary of their names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from anchortrans.compare import words
from anchortrans.documents.cast.stories import is_story
from anchortrans.documents.grouping import ExtractedName
from anchortrans.documents.recognition.given_names import is_given_name
from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.errors import InputError
from anchortrans.files import StrPath, check_writable
from anchortrans.glossary.build import BuildReport, Translators, build_rows
from anchortrans.glossary.earlier import Earlier, read_earlier
from anchortrans.glossary.export import choose_format, output_paths
from anchortrans.glossary.lists import ListRow
from anchortrans.glossary.results import OF_MENTIONS
from anchortrans.pipeline.extraction import Paths, Text, cell_of, document_paths, indexes_in
from anchortrans.pipeline.finding import Types, finder_of, is_wanted, parse_types
from anchortrans.pipeline.translator import Translator
from anchortrans.progress import Progress, no_progress
from anchortrans.records import EntityType, Status
from anchortrans.tables import input_name
from anchortrans.text import language
from anchortrans.text.mentions import bare_name

_SHARED = 0.3  # of the words of a new chapter's people


def make_glossary(
    files: Paths,
    translator: Translators,
    output: StrPath,
    *,
    format: str | None = None,
    include: Collection[Status] = (),
    overrides: StrPath | None = None,
    types: Types = (),
    fiction: bool | None = None,
    afresh: bool = False,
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
    A story keeps the names and spellings that an earlier run left in `output`, unless it is done `afresh`.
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
        text, targets = Text(paths, finder, encoding, no_progress), [one.target_language for one in translators]
        outputs = {} if afresh or fiction is False else output_paths(output, format, targets)
        earlier = _earlier(text, outputs, format, fiction)
        if not (rows := list(map(_row, text.names(wanted, False, True if earlier else fiction)))):
            where = input_name(paths[0]) if len(paths) == 1 else "these files"
            raise InputError(f"No names were found in {where}. Check --from, or give a list of names to `build`.")
        known = {name: one.row for own in earlier.values() for name, one in own.rows.items()}
        new = [row.entry.name for row in rows if row.entry.name not in known]
        report = build_rows(
            _with_earlier(rows, known, wanted) if known else rows,
            private,
            output,
            format=format,
            include=include,
            overrides=overrides,
            overrides_encoding=overrides_encoding,
            across_documents=True,
            earlier=earlier,
            inputs=[*paths, *inputs],
            progress=progress,
        )
        return replace(report, new_names=new if known else None, fiction=rows[0].entry.fiction)


def _earlier(
    text: Text, outputs: Mapping[Path, Sequence[str]], format: str, fiction: bool | None
) -> dict[str, Earlier]:
    """By language, what the outputs hold of the same story."""
    try:
        read = {
            tag: read_earlier(path, format, text.language.tag, tag, tags)
            for path, tags in outputs.items()
            for tag in tags
        }
    except InputError:
        if fiction or is_story(text.sentences, text.language.code):
            raise
        return {}
    found = {tag: own for tag, own in read.items() if _is_continued(own, text)}
    for own in found.values():
        own.refuse_loss()
    return found


def _is_continued(earlier: Earlier, text: Text) -> bool:
    """Whether the text has a sentence of that run, or enough of its people. Any two books may share a Mary."""
    entries, mentions = (
        [one.row.entry for one in earlier.rows.values()],
        [one for own in text.mentions.values() for one in own],
    )
    known = {
        word for one in entries if one.type == "PER" for word in words(bare_name(one.name, text.language, "PER").text)
    }
    people = {word for one in mentions if one.type in ("PER", None) for word in words(one.name)}
    is_shared = len(known & people) >= _SHARED * min(len(known), len(people)) and not all(
        is_given_name(word.lower()) for word in known & people
    )
    return is_shared or not {one.context for one in entries}.isdisjoint(one.sentence for one in mentions)


def _row(name: ExtractedName) -> ListRow:
    cells = {column: cell_of(name, "entity" if column == "fullest name" else column) for column in OF_MENTIONS}
    return ListRow(name.line, name.entry(), {column: cell for column, cell in cells.items() if cell}, name.sentences)


def _with_earlier(
    rows: Sequence[ListRow], known: Mapping[str, ListRow], types: Collection[EntityType]
) -> list[ListRow]:
    """New rows are marked, and the others keep the user's cells. Those of chapters that were not given again stay."""

    def added(name: str) -> Mapping[str, str]:
        own = known[name].columns if name in known else {"new": "yes"}
        return {column: cell for column, cell in own.items() if column not in OF_MENTIONS}

    marked = [replace(row, columns={**row.columns, **added(row.entry.name)}) for row in rows]
    present = {row.entry.name for row in rows}
    return [
        *marked,
        *(row for name, row in known.items() if name not in present and is_wanted(name, row.entry.type, types)),
    ]
