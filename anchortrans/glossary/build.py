"""From a list of names to a dictionary, in a way that can be interrupted."""

import logging
import shutil
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from anchortrans.files import StrPath, atomic_path, check_writable
from anchortrans.glossary.checkpoint import Checkpoint, open_checkpoint
from anchortrans.glossary.export import ExportReport, choose_format, write_rows
from anchortrans.glossary.lists import read_names
from anchortrans.glossary.overrides import Overrides
from anchortrans.glossary.results import ResultRow
from anchortrans.glossary.terms import read_terms
from anchortrans.limits import MAX_HINT_CHARS, MAX_NAME_CHARS
from anchortrans.progress import Progress, no_progress
from anchortrans.records import Entry, Result, Status
from anchortrans.text import clean

log = logging.getLogger(__name__)


class NameTranslator(Protocol):
    """What a build needs of a `Translator`."""

    @property
    def source_language(self) -> str: ...
    @property
    def target_language(self) -> str: ...
    @property
    def signature(self) -> str: ...
    def paid_calls(self, names: int) -> int: ...
    def lookup_many(self, entries: Iterable[Entry]) -> Iterator[Result]: ...


@dataclass(frozen=True, slots=True)
class BuildReport:
    statuses: Counter[Status]  # rows by status
    overridden: int  # rows that the user's own terms answered
    source_errors: Counter[str]  # names by message; the same build tries these again
    bad_lines: list[int]  # of the list, whose name cannot be looked up; their rows are `failed`
    export: ExportReport


def build_glossary(
    names: StrPath,
    translator: NameTranslator,
    output: StrPath,
    *,
    format: str | None = None,
    include: Collection[Status] = (),
    overrides: StrPath | None = None,
    column: str | None = None,
    encoding: str | None = None,
    progress: Progress = no_progress,
) -> BuildReport:
    """Translate a list, and write a row for each of its rows. The same call resumes an unfinished build."""
    format = choose_format(output, format)
    check_writable(output, [names, overrides])
    rows = read_names(names, column, encoding)
    entries = dict.fromkeys(row.entry for row in rows)
    own = _overridden(entries, translator, overrides, encoding)
    unusable = [entry for entry in entries if entry not in own and not _is_usable(entry)]
    refused = dict(zip(unusable, translator.lookup_many(unusable), strict=True))
    settled = own | refused
    statuses: Counter[Status] = Counter()

    def answered(checkpoint: Checkpoint) -> Iterator[ResultRow]:
        for row in rows:
            result = settled.get(row.entry) or checkpoint.get(row.entry)
            statuses[result.status] += 1
            yield ResultRow(result, row.columns)

    with open_checkpoint(Path(output), translator.signature) as checkpoint:
        errors = _look_up([entry for entry in entries if entry not in settled], translator, checkpoint, progress)
        staged = checkpoint.staging / Path(output).name
        export = write_rows(answered(checkpoint), staged, format, include)
        with atomic_path(output) as scratch:
            shutil.move(staged, scratch)
        checkpoint.finished = not errors
    bad_lines = [row.line for row in rows if row.entry in refused]
    return BuildReport(statuses, sum(row.entry in own for row in rows), errors, bad_lines, export)


def _overridden(
    entries: Iterable[Entry], translator: NameTranslator, path: StrPath | None, encoding: str | None
) -> dict[Entry, Result]:
    if path is None:
        return {}
    languages = translator.source_language, translator.target_language
    overrides = Overrides(read_terms(path, *languages, encoding), *languages)
    results = {entry: result for entry in entries if (result := overrides.result_for(entry))}
    if not results:
        log.warning("No name of the list is in %s. Check that its names and translations are not swapped.", path)
    return results


def _is_usable(entry: Entry) -> bool:
    """False where the fault is the list's, so that trying again would not help."""
    return bool(clean(entry.name)) and len(entry.name) <= MAX_NAME_CHARS and len(entry.hint) <= MAX_HINT_CHARS


def _look_up(entries: list[Entry], translator: NameTranslator, kept: Checkpoint, progress: Progress) -> Counter[str]:
    """Put a result for every entry in the checkpoint, and count the errors."""
    missing = [entry for entry in entries if not kept.has_answer(entry)]
    finished = len(entries) - len(missing)
    if finished:
        log.info("Resuming: %s of %s names are finished already.", f"{finished:,}", f"{len(entries):,}")
    errors: Counter[str] = Counter()
    if not missing:
        return errors
    if calls := translator.paid_calls(len(missing)):
        log.info("Looking up %s names takes at most %s paid calls.", f"{len(missing):,}", f"{calls:,}")
    progress(finished, len(entries))
    for done, (entry, result) in enumerate(zip(missing, translator.lookup_many(missing), strict=True), finished + 1):
        kept.put(entry, result)
        if result.status == "failed":
            errors[result.error or "A source failed."] += 1
        progress(done, len(entries))
    return errors
