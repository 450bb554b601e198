"""`extract`: the names in users' documents."""

import logging
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.backends.source import downloaded_indexes
from anchortrans.documents.cast.stories import is_story
from anchortrans.documents.grouping import ExtractedName, grouped
from anchortrans.documents.mentions import Mention, mentions_in, spans_in
from anchortrans.documents.readers import Block, read_document
from anchortrans.documents.readers.opening import ADVICE, is_document
from anchortrans.documents.recognition.finder import Finder
from anchortrans.documents.recognition.spans import Recogniser
from anchortrans.documents.sentences import sentences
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
_WHERE_KNOWN = ("chapter", "gender", "forms", "reading", "fiction")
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
    fiction: bool | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> list[ExtractedName]:
    """The names in these files and folders: a row for each shape, with the shapes of one entity together.

    `recogniser` is `light`, `stanza`, the name or folder of a transformers model, or `auto` for the best one at hand.
    Without `honorifics`, `Ms Merkel's` counts as `Merkel`. `fiction` says whether they are a story.
    """
    paths, wanted = document_paths(files), parse_types(types)
    finder = _finder(source_language, index, recogniser, fetch_model)
    return Text(paths, finder, encoding, progress).names(wanted, honorifics, fiction)


class Text:
    """The mentions of some documents."""

    def __init__(self, paths: Sequence[Path], finder: Finder, encoding: str | None, progress: Progress) -> None:
        self.language, self.sentences = finder.language, list[str]()
        self.mentions: dict[str, list[Mention]] = {}
        for done, path in enumerate(paths, 1):
            blocks = read_document(path, self.language.tag, encoding)
            sample = " ".join(block.text for block in blocks[:200])[:_SAMPLE_CHARS]
            if script_share(sample, self.language) < _LEAST_IN_SCRIPT:
                log.warning(
                    "%s does not look like %s. Name its language with --from.", input_name(path), self.language.tag
                )
            cut = list(sentences(blocks, self.language, finder.is_name_across))
            self.mentions[input_name(path)] = list(mentions_in(cut, finder))
            self.sentences += (one.text for one in cut)
            progress(done, len(paths))

    def names(self, types: Collection[EntityType], honorifics: bool, fiction: bool | None) -> list[ExtractedName]:
        if fiction is None and (fiction := is_story(self.sentences, self.language.code)):
            log.info("This reads as a story, so its people are nobody's namesake. If it is none, give --no-fiction.")
        found = grouped(self.mentions, self.language, honorifics, bool(fiction))
        return [one for one in found if is_wanted(one.entity, one.type, types)]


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
    wanted, finder = parse_types(types), _finder(source_language, index, recogniser, fetch_model)
    cut = [[one.text for one in sentences([Block(1, line)], finder.language, finder.is_name_across)] for line in lines]
    spans = iter(list(spans_in([text for texts in cut for text in texts], finder)))
    found = ([(text[start:end], type) for text in texts for start, end, type in next(spans)] for texts in cut)
    return [[name for name, type in own if is_wanted(name, type, wanted)] for own in found]


def _finder(tag: str, index: Paths, recogniser: str | Recogniser, fetch_model: bool) -> Finder:
    source = language(tag)
    return finder_of(source, indexes_in(index or downloaded_indexes([source.tag])), recogniser, fetch_model)


def write_names(names: Sequence[ExtractedName], output: StrPath) -> None:
    """Write a list that `build` reads: XLSX or CSV by the extension, and otherwise TSV."""
    from anchortrans.glossary.formats.sheets import TABLES, Sheet

    columns = [*COLUMNS, *(column for column in _WHERE_KNOWN if any(getattr(name, column) for name in names))]
    rows = [[cell_of(name, column) for column in columns] for name in names]
    with output_path(output) as scratch:
        TABLES.get(Path(output).suffix.lower()[1:], TABLES["tsv"])(Sheet(columns, rows, []), scratch)


def cell_of(name: ExtractedName, column: str) -> str:
    value = getattr(name, column)
    return "yes" if value is True else "|".join(value) if isinstance(value, tuple) else str(value or "")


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
