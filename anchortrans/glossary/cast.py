"""One spelling for each word of a story's names: a family shares its surname, and no two characters share a name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from anchortrans.agree import dressed_text, name_in, respelled
from anchortrans.compare import cut, likeness, words
from anchortrans.glossary.results import ResultRow
from anchortrans.records import Result
from anchortrans.text import language, loose_key, name_key
from anchortrans.text.address import addressed
from anchortrans.text.native import romanisations

_BY_SOUND = 0.6  # the likeness from which a text is the name alone, with no form of address that we do not know


class _Spelling(NamedTuple):
    text: str
    leader: Result


class Cast:
    def __init__(self, rows: Iterable[ResultRow]) -> None:
        self._rows = sorted(rows, key=_authority, reverse=True)
        self._bearers: defaultdict[str, list[ResultRow]] = defaultdict(list)
        for row in self._rows:
            for word in _words(row):
                self._bearers[word].append(row)

    def relatives(self, row: ResultRow) -> Iterator[ResultRow]:
        return (
            one for word in _words(row) for one in self._bearers.get(word, ()) if one.result.name != row.result.name
        )

    def holds(self, row: ResultRow) -> bool:
        """Whether each word of the name is a character's."""
        return self._bearers.keys() >= _words(row).keys()

    def followed(self, row: ResultRow, settle: Callable[[Result], Result | None]) -> Result:
        """The row's result with the words that its relatives have settled. `settle` gives a relative's say."""
        spellings: dict[str, _Spelling] = {}
        for one in self.relatives(row):
            if (say := settle(one.result)) and say.translation:
                spellings = {
                    word: _Spelling(text, say) for word, text in _pieces(one, say.translation).items()
                } | spellings
        return _following(row, spellings)

    def settled(self) -> dict[str, Result]:
        """Each row's result by its name. The row with the most authority spells a word for all."""
        spellings: dict[str, _Spelling] = {}
        alone = {word for row in self._rows if len(own := _words(row)) == 1 for word in own}
        taken: dict[str, ResultRow] = {}  # by the spelling of a word that stands alone somewhere
        for row in self._rows:
            for word, text in _pieces(row, row.result.translation or "").items():
                if word in spellings:
                    continue
                spellings[word] = _Spelling(text, row.result)
                rival = taken.get(name_key(text)) if word in alone else None
                if rival and rival.fullest_name != row.fullest_name and not any(_authority(row)[:3]):
                    spellings[word] = _apart(word, self._bearers[word], rival, taken) or spellings[word]
                if word in alone:
                    taken.setdefault(name_key(spellings[word].text), row)
        return {row.result.name: _following(row, spellings) for row in self._rows}


def _authority(row: ResultRow) -> tuple[int, ...]:
    """The first three are never overruled for the sake of another name: the user, an earlier run, and a source."""
    result, is_found = row.result, row.result.status == "found"
    is_known = is_found and (result.entity is not None or result.method == "memory")
    return result.is_users, row.is_kept, is_known, bool(row.columns.get("reading")), is_found, row.count


def _words(row: ResultRow) -> dict[str, str]:
    """By its key, each word as an alignment can read it."""
    name, code = name_in(row.result), language(row.result.source_language).code
    native = romanisations(name, code, row.columns.get("reading", ""))
    parts = native[0].parts if native and native[0].is_full else [(word, word) for word in words(name)]
    return {loose_key(word): shown for word, shown in parts if len(loose_key(word)) > word.isascii()}


def _pieces(row: ResultRow, translation: str) -> dict[str, str]:
    """What stands for each word in a translation of the row's name."""
    own, result = _words(row), row.result
    if addressed(result.name, language(result.source_language).code)[0]:
        undressed = (addressed(translation, code) for code in (language(result.target_language).code, "en"))
        bare = next((text for address, text in undressed if address), "")
        translation = bare or translation * (likeness(name_in(result), translation) >= _BY_SOUND)
    if len(own) == 1 == len(words(name_in(result))):
        return dict.fromkeys(own, translation) if translation else {}
    whole = " ".join(own.values()) if len(words(name_in(result))) == 1 else name_in(result)
    return {word: piece for word, shown in own.items() if (piece := cut(shown, whole, translation))}


def _apart(
    word: str, bearers: Sequence[ResultRow], rival: ResultRow, taken: Mapping[str, ResultRow]
) -> _Spelling | None:
    """The likeliest spelling that nobody has yet. A romanisation has no other."""
    for row in sorted(
        (one for one in bearers if one.result.method != "romanisation"), key=lambda one: len(_words(one))
    ):
        for candidate in (one for one in row.result.candidates if one.tied):
            if (text := _pieces(row, candidate.text).get(word)) and name_key(text) not in taken:
                note = f"Spelled apart from {rival.result.name}, who would have had the same name."
                return _Spelling(
                    text,
                    replace(row.result, status="guessed", confidence=candidate.confidence, notes=(note,), method=None),
                )
    return None


def _following(row: ResultRow, spellings: Mapping[str, _Spelling]) -> Result:
    result, own = row.result, _words(row)
    leading = {word: one for word in own if (one := spellings.get(word)) and one.leader is not result}
    if row.is_kept or (result.entity and result.status == "found"):  # it is in use, or the sources know this person
        leading = {word: one for word, one in leading.items() if one.leader.is_users}
    if not leading or result.is_users or result.status == "failed":
        return result
    text, pieces = result.translation or "", _pieces(row, result.translation or "")
    if pieces.keys() >= leading.keys():
        for word, one in leading.items():
            head, _, tail = text.rpartition(pieces[word])
            text = head + one.text + tail
    elif spellings.keys() >= own.keys():
        separator = language(result.target_language).separator or " "
        text = dressed_text(separator.join(spellings[word].text for word in own), result)
    leader = max((one.leader for one in leading.values()), key=lambda one: (one.method is None, one.is_users))
    if text == (result.translation or "") and not (leader.is_users and len(own) == 1):
        return result
    # A word alone is as sure as its leader. Nobody has seen a longer name in this new spelling.
    status, confidence = (
        (leader.status, leader.confidence) if len(own) == 1 else ("guessed", min(result.confidence, leader.confidence))
    )
    followed = respelled(replace(result, status=status, confidence=confidence, senses=()), text, leader)
    return replace(followed, notes=leader.notes) if leader.method is None else followed
