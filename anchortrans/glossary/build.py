"""From a list of names to a dictionary, in a way that can be interrupted."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.answers import answers
from anchortrans.glossary.checkpoint import Checkpoint, open_checkpoint
from anchortrans.glossary.earlier import Earlier
from anchortrans.glossary.export import ExportReport, check_output, choose_format, output_paths, publish
from anchortrans.glossary.lists import ListRow, read_names
from anchortrans.glossary.overrides import read_overrides
from anchortrans.glossary.results import ResultRow
from anchortrans.progress import Progress, no_progress, watched
from anchortrans.records import Entry, Result, Status
from anchortrans.tables import is_error_value
from anchortrans.text.companions import fault_of, with_companions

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


Translators = NameTranslator | Sequence[NameTranslator]


@dataclass(frozen=True, slots=True)
class BuildReport:
    """With several languages, a row counts once for each."""

    statuses: Counter[Status]  # rows by status
    overridden: int  # rows that the user's own terms answered
    source_errors: Counter[str]  # names by message; the same build tries these again
    bad_lines: list[int]  # of the list, whose name cannot be looked up; their rows are `failed`
    export: ExportReport  # of the first file
    files: Mapping[Path, ExportReport] = field(default_factory=dict)
    languages: Mapping[str, Counter[Status]] = field(default_factory=dict)
    unused_overrides: Sequence[str] = ()
    new_names: Sequence[str] | None = None  # where the output held an earlier run on the same story
    fiction: bool = False


def build_glossary(
    names: StrPath,
    translator: Translators,
    output: StrPath,
    *,
    format: str | None = None,
    include: Collection[Status] = (),
    overrides: StrPath | None = None,
    column: str | None = None,
    encoding: str | None = None,
    overrides_encoding: str | None = None,
    inputs: Iterable[StrPath | None] = (),
    progress: Progress = no_progress,
) -> BuildReport:
    """Translate a list, and write a row for each of its rows. The same call resumes an unfinished build."""
    translators = _each(translator)
    languages = [translators[0].source_language, *(each.target_language for each in translators)]
    return build_rows(
        read_names(names, column, encoding, languages),
        translators,
        output,
        format=format,
        include=include,
        overrides=overrides,
        overrides_encoding=overrides_encoding,
        inputs=[names, *inputs],
        progress=progress,
    )


def build_rows(
    rows: Sequence[ListRow],
    translator: Translators,
    output: StrPath,
    *,
    format: str | None = None,
    include: Collection[Status] = (),
    overrides: StrPath | None = None,
    overrides_encoding: str | None = None,
    across_documents: bool = False,
    earlier: Mapping[str, Earlier] | None = None,
    inputs: Iterable[StrPath | None] = (),
    progress: Progress = no_progress,
) -> BuildReport:
    """`build_glossary` for rows in memory. `inputs` are files that no output may replace. `earlier` is by language.

    Several translators give a table a column for each language, and any other format a file for each.
    """
    translators = _each(translator)
    targets = [each.target_language for each in translators]
    format = choose_format(output, format)
    paths = output_paths(output, format, targets)
    protected = [overrides, *inputs]
    for path in paths:
        check_output(path, protected)
    entries = with_companions([row.entry for row in rows], across_documents=across_documents)
    rows = [replace(row, entry=entry) for row, entry in zip(rows, entries, strict=True)]
    distinct = dict.fromkeys(entries)
    terms = read_overrides(overrides, distinct, translators[0].source_language, targets, overrides_encoding)
    settled = [entry for entry in distinct if not entry.proposal]  # only the sources can test a proposal
    own = {tag: {entry: result for entry in settled if (result := terms[tag].result_for(entry))} for tag in targets}
    faults = {entry: fault for entry in distinct if (fault := _fault(entry))}
    statuses: dict[str, Counter[Status]] = {target: Counter() for target in targets}
    errors: Counter[str] = Counter()

    def answered(each: NameTranslator, checkpoint: Checkpoint) -> Iterator[ResultRow]:
        tag = each.target_language

        def result_of(entry: Entry) -> Result:
            if not (result := own[tag].get(entry)):
                result = _refusal(entry, each, faults[entry]) if entry in faults else checkpoint.get(entry)
                if same_entity := terms[tag].result_for(entry, result):
                    result = own[tag][entry] = same_entity
            return result

        found = answers(rows, result_of, terms[tag], (earlier or {}).get(tag) or Earlier())
        for row in watched("Writing", found, len(rows)):
            statuses[tag][row.result.status] += 1
            yield row

    with open_checkpoint(Path(output), translators[0].signature) as kept:
        results = {}
        for each in translators:
            checkpoint = kept.under(each.signature)
            wanted = [entry for entry in distinct if entry not in own[each.target_language] and entry not in faults]
            errors += _look_up(wanted, each, checkpoint, progress)
            results[each.target_language] = answered(each, checkpoint)
        files = {
            path: publish({tag: results[tag] for tag in tags}, path, format, include, staging=kept.staging)
            for path, tags in paths.items()
        }
        kept.finished = not errors
    overridden = sum(row.entry in users for users in own.values() for row in rows)
    bad_lines = [row.line for row in rows if row.entry in faults and any(row.entry not in own[tag] for tag in targets)]
    total = sum(statuses.values(), Counter[Status]())
    unused = list(dict.fromkeys(term.entry.name for tag in targets for term in terms[tag].unused()))
    return BuildReport(total, overridden, errors, bad_lines, next(iter(files.values())), files, statuses, unused)


def _each(translator: Translators) -> Sequence[NameTranslator]:
    translators = translator if isinstance(translator, Sequence) else [translator]
    if not translators or len({each.target_language for each in translators}) < len(translators):
        raise InputError("Name each language to translate into once, as in --to ja,zh,ko.")
    return translators


def _fault(entry: Entry) -> str | None:
    """What is wrong with the list's row, so that trying again would not help."""
    if is_error_value(entry.name):
        return f"The cell holds the spreadsheet's error {entry.name}. Correct its formula."
    return fault_of(entry)


def _refusal(entry: Entry, translator: NameTranslator, fault: str) -> Result:
    result = Result(entry.name, translator.source_language, translator.target_language, "failed", error=fault)
    return replace(result, type=entry.type, hint=entry.hint, context=entry.context, document=entry.document)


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
