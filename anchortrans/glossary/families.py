"""The rows that name one person in full and in part, so that a settled row's spelling reaches the others."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from anchortrans.agree import agreed, is_part_of, name_in
from anchortrans.compare import words
from anchortrans.glossary.cast import Cast
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Result
from anchortrans.text import loose_key

_Words = tuple[str, ...]


class Families:
    def __init__(self, rows: Iterable[ResultRow]) -> None:
        """The rows are those that others may follow. They need no candidates."""
        self._wholes: defaultdict[_Words, list[ResultRow]] = defaultdict(list)  # by each part that they have
        self._named: defaultdict[_Words, list[ResultRow]] = defaultdict(list)
        rows = list(rows)
        self._cast = Cast(row for row in rows if row.result.is_character)
        for row in (row for row in rows if not row.result.is_character):
            self._named[own := _words_of(row.result)].append(row)
            for part in _parts(own):
                self._wholes[part].append(row)

    def relatives(self, row: ResultRow) -> Iterator[ResultRow]:
        if row.result.is_character:
            yield from self._cast.relatives(row)
        elif self._named:
            own = _words_of(row.result)
            yield from (whole for whole in self._wholes.get(own, ()) if _closeness(row, whole))
            yield from (part for key in _parts(own) for part in self._named.get(key, ()) if _closeness(part, row))

    def followed(self, row: ResultRow, settle: Callable[[Result], Result | None] = lambda result: result) -> Result:
        """The row's result as its closest relatives spell it, unless they disagree. `settle` gives a relative's say."""
        if row.result.is_character:
            return self._cast.followed(row, settle)
        says = ((one, say) for one in self.relatives(row) if (say := settle(one.result)) and say.translation)
        ranked = [
            ((say.is_users, _closeness(row, one) or _closeness(one, row)), agreed(row.result, say)) for one, say in says
        ]
        best = max((rank for rank, _ in ranked), default=None)
        closest = [result for rank, result in ranked if rank == best]
        # A full name takes each of its parts, and a part one spelling.
        if len({result.translation for result in closest}) > 1 and len(words(name_in(row.result))) == 1:
            return row.result
        return next((result for result in closest[::-1] if result != row.result), row.result)


def _words_of(result: Result) -> _Words:
    return tuple(map(loose_key, words(name_in(result))))


def _parts(own: _Words) -> set[_Words]:
    return {part for at in range(1, len(own)) for part in (own[:1], own[at:])}


def _closeness(part: ResultRow, whole: ResultRow) -> int:
    """How surely the two are one person: 2 where that is known, 1 where nothing says otherwise, else 0."""
    if not is_part_of(part.result, whole.result):
        return 0
    if part.fullest_name and whole.fullest_name:
        return 2 * (part.fullest_name == whole.fullest_name)
    if part.entity_id and part.entity_id == whole.entity_id:
        return 2
    is_someone_else = part.entity_id and part.result.status == "found" and not part.result.document
    return int(part.result.document == whole.result.document and not is_someone_else)
