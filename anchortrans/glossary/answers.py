"""The rows of a build in one language, once each is looked up: overridden, kept as they were, and made to agree."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from anchortrans.glossary.cast import Cast
from anchortrans.glossary.earlier import Earlier
from anchortrans.glossary.families import Families
from anchortrans.glossary.lists import ListRow
from anchortrans.glossary.overrides import Overrides
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Entry, Result


def answers(
    rows: Sequence[ListRow], result_of: Callable[[Entry], Result], terms: Overrides, earlier: Earlier
) -> Iterator[ResultRow]:
    if earlier.rows:
        earlier.refuse_other_language({row.entry.name: result_of(row.entry) for row in rows})

    def answer(row: ListRow) -> ResultRow:
        result = replace(result_of(row.entry), fiction=row.entry.fiction)
        return earlier.kept(ResultRow(result, row.columns, row.sentences))

    characters = _characters([answer(row) for row in rows if row.entry.fiction and row.entry.type == "PER"], terms)
    # The user's own answers lead, and in one document so does what a source attests.
    may_lead = (row for row in rows if row.entry in terms or (row.entry.type == "PER" and row.entry.document))
    leaders = (one for one in map(answer, may_lead) if one.result.status == "found" and not one.result.is_character)
    families = Families(
        replace(one, result=replace(one.result, candidates=one.result.candidates[:1])) for one in leaders
    )
    groups = _groups(answer(row) for row in rows if "fullest name" in row.columns)
    for one in map(answer, rows):
        result = characters[one.result.name] if one.result.is_character else families.followed(one)
        yield replace(one, result=result).in_group(groups.get(one.fullest_name, one.fullest_name))


def _characters(rows: Sequence[ResultRow], terms: Overrides) -> dict[str, Result]:
    """A term for Darcy spells Mr Darcy, and the reverse, even where the text never has it so.

    One for Sakura-chan does not spell Sakura, as its translation has the ending too.
    """
    cast, listed = Cast(rows), {row.result.name for row in rows}
    unused = (
        replace(term.entry, type="PER")
        for term in terms.unused()
        if rows and term.entry.type in ("PER", None) and "-" not in term.entry.name
    )
    leading = (
        entry for entry in list(unused) if entry.name not in listed and cast.holds(ResultRow(terms.blank_result(entry)))
    )
    return Cast([*rows, *(ResultRow(result) for entry in leading if (result := terms.result_for(entry)))]).settled()


def _groups(rows: Iterator[ResultRow]) -> dict[str, str]:
    """Names that were found to be one entity, as the US and America are, take the longest of their fullest names."""
    entities: dict[str, set[str]] = {}
    for row in rows:
        if row.entity_id and row.result.status == "found" and row.result.name == row.fullest_name:
            entities.setdefault(row.entity_id, set()).add(row.fullest_name)
    return {name: max(sorted(own), key=len) for own in entities.values() for name in own}
