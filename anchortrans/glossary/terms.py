"""Names with their translations, from any file that holds them: a table, TBX, TMX, decisions or results."""

import logging
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from anchortrans.files import StrPath
from anchortrans.glossary.decisions import read_decisions, reviewed_rows
from anchortrans.glossary.headings import LanguageMissingError, UntaggedError, term_columns
from anchortrans.glossary.lists import CONTEXT, DOCUMENT, HINT, TYPE, entry_of
from anchortrans.glossary.results import read_objects
from anchortrans.records import Entry, Result
from anchortrans.tables import Column, Table, encoding_advice, is_error_value, open_table
from anchortrans.tables.formulas import unguard
from anchortrans.tables.statuses import is_approved, is_placeholder
from anchortrans.text import clean, language, name_key

log = logging.getLogger(__name__)

_COLUMNS = (
    Column("name", ("source", "term")),
    Column("translation", ("target",)),
    Column("probability", ("prob", "weight"), required=False),
    *(Column(name, required=False) for name in ("status", "method", "confidence")),
    *(TYPE, HINT, CONTEXT, DOCUMENT),
)
_HOW_TO_APPROVE = "Approve them in `review`, or set their status to `approved` in a table."


@dataclass(frozen=True, slots=True)
class Term:
    entry: Entry
    translations: dict[str, float]  # best first, with weights; empty for a name that the reviewer rejected
    entity: str | None = None  # the id of the one that was meant; empty if none was known, and None if not recorded


def kind_of(path: StrPath) -> Literal["table", "termbase", "decisions", "results"]:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix in (".tbx", ".tmx", ".xml"):
        return "termbase"
    if suffix != ".jsonl":
        return "table"
    _, is_result = next(read_objects(path, lambda data: "status" in data, may_be_torn=True), (0, False))
    return "results" if is_result else "decisions"


def read_terms(
    path: StrPath,
    source: str | None,
    target: str | None,
    encoding: str | None = None,
    flag: str = "--encoding",
    *,
    tagged: bool = False,
) -> Iterator[Term]:
    """The terms from `source` to `target`. Of results and our own tables, only the found and the approved count.

    `flag` is the option that gives `encoding`. With `tagged`, a file that does not state its languages is refused.
    """
    unapproved: Counter[str] = Counter()
    match kind_of(path):
        case "termbase":
            from anchortrans.glossary.termbases import read_termbase

            for name, translations in read_termbase(path, source, target):
                yield Term(Entry(name), dict.fromkeys(translations, 1.0))
        case "decisions":
            for (entry, *languages), decision in read_decisions(path).items():
                _check_languages(path, languages, [source, target])
                yield Term(entry, {decision.translation: 1.0} if decision.action == "approve" else {}, decision.entity)
        case "results":
            for result, entity in ((row.result, row.entity_id) for row in reviewed_rows(path, with_ignored=True)):
                _check_languages(path, [result.source_language, result.target_language], [source, target])
                entry = Entry(result.name, result.type, result.hint, result.context, result.document)
                if result.status == "found" and result.translation:
                    yield Term(entry, weighted_forms(result), entity)
                elif result.status == "not_found" and result.is_users:
                    yield Term(entry, {}, entity)
                elif result.translation:
                    unapproved[result.status] += 1
        case "table":
            advice = encoding_advice([source, target], flag)
            find = partial(term_columns, source=source, target=target)
            with open_table(path, _COLUMNS, encoding=encoding, advice=advice, header_optional=True, find=find) as table:
                if tagged and name_key(table.header[table.positions["translation"]]) in ("", "translation", "target"):
                    raise UntaggedError(f"{path} does not say its language. Head each column with its tag: name,ja,zh.")
                yield from _table_terms(table, unapproved)
    if unapproved:
        kinds = ", ".join(f"{count:,} {status}" for status, count in unapproved.most_common(5))
        log.warning("%s: left out the rows that nobody approved (%s). %s", path, kinds, _HOW_TO_APPROVE)


def weighted_forms(result: Result) -> dict[str, float]:
    """The translation and its variants, weighted by how often each is attested. No variant outweighs the answer."""
    answer = result.translation or ""
    evidence = [anchor for candidate in result.candidates if candidate.text == answer for anchor in candidate.evidence]
    untranslated = ("", name_key(result.name))
    variants = {
        clean(form.text): float(max(form.count, 1))
        for form in result.variants
        if name_key(form.text) not in untranslated
    }
    count = max([1.0, sum(anchor.count for anchor in evidence if anchor.text == answer), *variants.values()])
    return {clean(answer): count} | {text: weight for text, weight in variants.items() if text != clean(answer)}


def _check_languages(path: StrPath, found: list[str], wanted: list[str | None]) -> None:
    for has, asked in zip(found, wanted, strict=True):
        if asked and (language(has).code, language(has).script) != (language(asked).code, language(asked).script):
            raise LanguageMissingError(
                f"{path} translates {' to '.join(found)}, which is not {asked}. Check --from and --to."
            )


def _table_terms(table: Table, unapproved: Counter[str]) -> Iterator[Term]:
    is_ours = "confidence" in table.positions or name_key(table.header[table.positions.get("status", 0)]) != "status"
    for line, (name, translation, probability, status, method, _, *rest), _ in table:
        if not (weight := _weight(probability)):
            raise table.error(line, f"the probability {probability!r} is not a number above 0. Correct it.")
        if not name:
            continue
        text = clean(unguard(translation))
        text = "" if is_placeholder(text) and text != unguard(name) else text
        if is_error_value(name) or is_error_value(text):
            log.warning("%s", table.error(line, "a cell holds a spreadsheet's error value, so the row is left out."))
        elif not text and name_key(status) == "notfound" and method in ("review", "override"):
            yield Term(entry_of(name, *rest), {})
        elif text and not is_approved(status, is_ours=is_ours):
            unapproved[status] += 1
        elif text:
            yield Term(entry_of(name, *rest), {text: weight})


def _weight(cell: str) -> float | None:
    try:
        weight = float(cell.replace(",", ".") or 1)
    except ValueError:
        return None
    return weight if 0 < weight < math.inf else None
