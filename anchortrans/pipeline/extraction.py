"""`extract`: the names in users' documents."""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.backends.source import downloaded_indexes
from anchortrans.documents.grouping import ExtractedName, grouped
from anchortrans.documents.mentions import mentions_in, spans_in
from anchortrans.documents.readers import read_document
from anchortrans.documents.readers.opening import ADVICE, is_document
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.documents.sentences import sentence_spans
from anchortrans.errors import InputError
from anchortrans.files import StrPath, output_path
from anchortrans.pipeline.finding import Types, finder_of, is_wanted, parse_types
from anchortrans.progress import Progress, no_progress
from anchortrans.records import EntityType
from anchortrans.tables import input_name
from anchortrans.text import language
from anchortrans.text.scripts import script_share

log = logging.getLogger(__name__)

Paths = StrPath | Iterable[StrPath]

COLUMNS = ("name", "type", "count", "entity", "context", "document", "line")
_SAMPLE_CHARS = 5_000
_LEAST_IN_SCRIPT = 0.3
_MOST_NAMED = 5  # of the files that are left out of a folder


def extract(
    files: Paths,
    source_language: str = "en",
    *,
    types: Types = (),
    index: Paths = (),
    recogniser: str | Recogniser = "auto",
    fetch_model: bool = False,
    honorifics: bool = True,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> list[ExtractedName]:
    """The names in these files and folders: a row for each shape, with the shapes of one entity together.

    `recogniser` is `light`, `stanza`, the name or folder of a transformers model, or `auto` for the best one at hand.
    Without `honorifics`, `Ms Merkel's` counts as `Merkel`.
    """
    source, paths, wanted = language(source_language), document_paths(files), parse_types(types)
    finder = finder_of(source, indexes_in(index or downloaded_indexes([source.tag])), recogniser, fetch_model)
    return names_in(paths, finder, wanted, honorifics, encoding, progress)


def names_in(
    paths: Sequence[Path],
    finder: Finder,
    types: Collection[EntityType],
    honorifics: bool,
    encoding: str | None,
    progress: Progress = no_progress,
) -> list[ExtractedName]:
    source, mentions = finder.language, {}
    for done, path in enumerate(paths, 1):
        blocks = read_document(path, source.tag, encoding)
        sample = " ".join(block.text for block in blocks[:200])[:_SAMPLE_CHARS]
        if script_share(sample, source) < _LEAST_IN_SCRIPT:
            log.warning("%s does not look like %s. Name its language with --from.", input_name(path), source.tag)
        mentions[input_name(path)] = list(mentions_in(blocks, finder))
        progress(done, len(paths))
    return [one for one in grouped(mentions, source, honorifics) if is_wanted(one.entity, one.type, types)]


def extract_lines(
    lines: Iterable[str],
    source_language: str = "en",
    *,
    types: Types = (),
    index: Paths = (),
    recogniser: str | Recogniser = "auto",
    fetch_model: bool = False,
) -> list[list[str]]:
    """For each line of one text, the names as they stand there."""
    source, wanted = language(source_language), parse_types(types)
    cut = [[line[start:end] for start, end in sentence_spans(line, source)] for line in lines]
    finder = finder_of(source, indexes_in(index or downloaded_indexes([source.tag])), recogniser, fetch_model)
    spans = iter(list(spans_in([text for texts in cut for text in texts], finder)))
    found = ([(text[start:end], type) for text in texts for start, end, type in next(spans)] for texts in cut)
    return [[name for name, type in own if is_wanted(name, type, wanted)] for own in found]


def write_names(names: Sequence[ExtractedName], output: StrPath) -> None:
    """Write a list that `build` reads: XLSX or CSV by the extension, and otherwise TSV."""
    from anchortrans.glossary.formats.sheets import TABLES, Sheet

    rows = [[str(getattr(name, column) or "") for column in COLUMNS] for name in names]
    with output_path(output) as scratch:
        TABLES.get(Path(output).suffix.lower()[1:], TABLES["tsv"])(Sheet(list(COLUMNS), rows, []), scratch)


def document_paths(files: Paths) -> list[Path]:
    """A folder stands for the documents in it. Its other files are named in a warning."""
    paths = (one for path in _listed(files) for one in (_documents_in(path) if path.is_dir() else [path]))
    return list(dict.fromkeys(paths))


def _documents_in(folder: Path) -> list[Path]:
    documents, others = [], []
    for path in sorted(folder.rglob("*")):
        # Word keeps a lock file beside an open document.
        if path.is_file() and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts):
            if is_document(path):
                documents.append(path)
            else:
                others.append(str(path.relative_to(folder)))
    if not documents:
        raise InputError(f"The folder {folder} holds no documents that anchortrans reads. Name the files.")
    if others:
        more = f" and {len(others) - _MOST_NAMED:,} more" if len(others) > _MOST_NAMED else ""
        named = ", ".join(others[:_MOST_NAMED]) + more
        log.warning("Left out of %s, being of no known format: %s. Is one a document? %s", folder, named, ADVICE)
    return documents


def _listed(paths: Paths) -> list[Path]:
    return [Path(path) for path in (paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths])]


def indexes_in(index: Paths) -> list[LocalBridges]:
    return list(map(LocalBridges, _listed(index)))
