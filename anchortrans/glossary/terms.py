"""Names with their translations, from any file that holds them: a table, TBX, TMX, decisions or results."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.glossary.decisions import read_decisions, reviewed_rows
from anchortrans.glossary.formulas import unguard
from anchortrans.glossary.lists import HINT, TYPE, entry_of
from anchortrans.glossary.results import entry_behind, read_objects
from anchortrans.records import Entry, Result
from anchortrans.tables import Column, open_table
from anchortrans.text import clean, language, name_key

_LANGUAGE_CODES = re.compile(r"[a-z]{2}(-\w+)* [a-z]{2}(-\w+)*")  # the header of an Amazon terminology


@dataclass(frozen=True, slots=True)
class Term:
    entry: Entry
    translations: dict[str, float]  # best first, with weights; empty for a name that the reviewer rejected


def kind_of(path: StrPath) -> Literal["table", "termbase", "decisions", "results"]:
    suffix = Path(str(path).lower().removesuffix(".gz")).suffix
    if suffix in (".tbx", ".tmx", ".xml"):
        return "termbase"
    if suffix != ".jsonl":
        return "table"
    _, is_result = next(read_objects(path, lambda data: "status" in data, may_be_torn=True), (0, False))
    return "results" if is_result else "decisions"


def read_terms(path: StrPath, source: str | None, target: str | None, encoding: str | None = None) -> Iterator[Term]:
    """The terms from `source` to `target`. Of results, only the found and the approved count."""
    match kind_of(path):
        case "termbase":
            from anchortrans.glossary.termbases import read_termbase

            for name, translations in read_termbase(path, source, target):
                yield Term(Entry(name), dict.fromkeys(translations, 1.0))
        case "decisions":
            for (entry, *languages), decision in read_decisions(path).items():
                _check_languages(path, languages, [source, target])
                yield Term(entry, {decision.translation: 1.0} if decision.action == "approve" else {})
        case "results":
            for result in (row.result for row in reviewed_rows(path)):
                _check_languages(path, [result.source_language, result.target_language], [source, target])
                if result.status == "found" and result.translation:
                    yield Term(entry_behind(result), weighted_forms(result))
        case "table":
            yield from _read_table(path, source, target, encoding)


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
            raise InputError(f"{path} translates {' to '.join(found)}, which is not {asked}. Check --from and --to.")


def _read_table(path: StrPath, source: str | None, target: str | None, encoding: str | None) -> Iterator[Term]:
    columns = (
        Column("name", ("source", "term", *_headings(source))),
        TYPE,
        HINT,
        Column("translation", ("target", *_headings(target))),
        Column("probability", ("prob", "weight"), required=False),
    )
    with open_table(path, columns, encoding=encoding, header_optional=True) as table:
        for line, (name, kind, hint, translation, probability), _ in table:
            if not (weight := _weight(probability)):
                raise table.error(line, f"the probability {probability!r} is not a number above 0. Correct it.")
            if line == 1 and _LANGUAGE_CODES.fullmatch(f"{name} {translation}"):
                continue
            if name and clean(translation):
                yield Term(entry_of(name, kind, hint), {clean(unguard(translation)): weight})


def _headings(tag: str | None) -> tuple[str, ...]:
    return (language(tag).tag, language(tag).code) if tag else ()


def _weight(cell: str) -> float | None:
    try:
        weight = float(cell.replace(",", ".") or 1)
    except ValueError:
        return None
    return weight if 0 < weight < math.inf else None
