"""Which decision stands on which row. A new build may give a name another sentence, type or answer."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from anchortrans.glossary.families import Families
from anchortrans.glossary.results import ResultRow
from anchortrans.glossary.rulings import Action, Decision, Subject
from anchortrans.records import Entry, Result
from anchortrans.text import fold
from anchortrans.text.keys import straightened

_Name = tuple[str, str, str]


class Ledger:
    """The decisions of a log on the rows of one build."""

    def __init__(self, last: Mapping[Subject, Decision], rows: Iterable[ResultRow]) -> None:
        """`last` is from `read_log`. The rows need no candidates."""
        self._lines: defaultdict[_Name, dict[Subject, Decision]] = defaultdict(dict)
        self._rows: defaultdict[_Name, dict[Subject, ResultRow]] = defaultdict(dict)
        self._settled: dict[_Name, _Namesakes] = {}
        for row in rows:
            key = Subject.of(row.result).key
            self._rows[key.namesakes].setdefault(key, row)
        self.add(last.values())

    @cached_property
    def _families(self) -> Families:
        return Families(row for own in self._rows.values() for row in own.values())

    def on(self, result: Result) -> Decision | None:
        key = Subject.of(result).key
        decision = namesakes.on(key) if (namesakes := self._namesakes(key)) else None
        return decision if decision and decision.governs(result) else None

    def apply(self, result: Result) -> Result:
        """The result as its decision leaves it, and without the forms that were turned down for its name."""
        namesakes = self._namesakes(Subject.of(result).key)
        result = self._decided(result) or self.followed(result)
        refused = namesakes.refused if namesakes else ()
        return replace(result, variants=tuple(form for form in result.variants if form.text not in refused))

    def followed(self, result: Result) -> Result:
        """The result as the approved names of the same person spell it."""
        row = self._row(result) if self._lines and not self.on(result) else None
        return self._families.followed(replace(row, result=result), self._decided) if row else result

    def left_behind(self, result: Result) -> Decision | None:
        """A decision on the name that no row has taken, until the reviewer has seen to this row."""
        key = Subject.of(result).key
        namesakes = self._namesakes(key)
        return namesakes.left_behind(key) if namesakes and result.method != "override" else None

    def lines_for(self, row: ResultRow, action: Action, translation: str) -> list[Decision]:
        """What to log for a step on a row. It covers the lines that it changes too, or they would come back."""
        decision = Decision.on(row, action, translation)
        key = decision.subject.key
        changed = namesakes.changed_by(key, action) if (namesakes := self._namesakes(key)) else []
        step = (replace(old, action=action, translation=translation, entity=decision.entity) for old in changed)
        return [*step, decision]

    def add(self, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            key = decision.subject.key
            self._lines[key.namesakes].pop(key, None)  # the order is that of the last lines
            self._lines[key.namesakes][key] = decision
            self._settled.pop(key.namesakes, None)

    def rows_named_as(self, result: Result) -> Iterable[Subject]:
        """The keys of the rows that a decision on this one may reach."""
        relatives = self._families.relatives(row) if (row := self._row(result)) else ()
        return [*self._rows[Subject.of(result).namesakes], *(Subject.of(one.result).key for one in relatives)]

    def _row(self, result: Result) -> ResultRow | None:
        key = Subject.of(result).key
        return self._rows.get(key.namesakes, {}).get(key)

    def _decided(self, result: Result) -> Result | None:
        return decision.apply(result) if (decision := self.on(result)) else None

    def _namesakes(self, key: Subject) -> "_Namesakes | None":
        if not self._lines or (name := key.namesakes) not in self._lines or key not in self._rows[name]:
            return None
        if name not in self._settled:
            self._settled[name] = _Namesakes(self._lines[name], self._rows[name])
        return self._settled[name]


class _Namesakes:
    """The rows of one name. Each takes its own decision, else one whose row is gone (an orphan), else a shared one."""

    def __init__(self, lines: Mapping[Subject, Decision], rows: Mapping[Subject, ResultRow]) -> None:
        self._lines, self._rows = lines, rows
        self._order = {decision: place for place, decision in enumerate(lines.values())}
        orphans = [decision for key, decision in lines.items() if key not in rows]
        self._inherited: defaultdict[Subject, list[Decision]] = defaultdict(list)
        for orphan in orphans:
            for key in _heirs(orphan, rows):
                self._inherited[key].append(orphan)
        last_words = {key: decision for key in rows if (decision := self._last_word(key))}
        self._direct = {key: decision for key, decision in last_words.items() if decision.action != "clear"}
        self._shared: defaultdict[Hashable, list[Decision]] = defaultdict(list)
        self.refused: set[str] = set()
        for key, decision in sorted(self._direct.items(), key=lambda item: self._order[item[1]]):
            if decision.governs(rows[key].result):
                self.refused |= decision.turned_down(rows[key].result)
                for mark in _reach(decision, rows[key]):
                    self._shared[mark].append(decision)
        settled = {
            orphan
            for key, word in last_words.items()
            for orphan in self._inherited[key]
            if word.action == "clear" or word.agrees_with(orphan) or key in lines
        }
        self._unplaced = [orphan for orphan in orphans if orphan.action != "clear" and orphan not in settled]

    def on(self, key: Subject) -> Decision | None:
        return self._direct.get(key) or max(self._shared_with(key), key=self._order.__getitem__, default=None)

    def left_behind(self, key: Subject) -> Decision | None:
        if key in self._lines:
            return None
        unplaced = [orphan for orphan in self._unplaced if not self.on(key) or orphan in self._inherited[key]]
        return unplaced[-1] if unplaced else None

    def changed_by(self, key: Subject, action: Action) -> list[Decision]:
        """The other lines that say what stands on the row. Twins may come to differ, but they reopen together."""
        if (standing := self.on(key)) is None:
            return []
        lines = [orphan for orphan in self._inherited[key] if orphan.entity == standing.entity]
        lines += self._shared_with(key) if action == "clear" else []
        return [line for line in dict.fromkeys(lines) if line.agrees_with(standing) and line.subject.key != key]

    def _last_word(self, key: Subject) -> Decision | None:
        own = self._lines.get(key)
        if own and own.action != "clear":
            return own
        later = [orphan for orphan in self._inherited[key] if not own or self._order[orphan] > self._order[own]]

        def weight(orphan: Decision) -> tuple[object, ...]:
            fits = orphan.action == "clear" or orphan.has_answer(self._rows[key].result)
            return *_sameness(orphan, self._rows[key]), fits, self._order[orphan]

        return max(later, key=weight, default=own)

    def _shared_with(self, key: Subject) -> list[Decision]:
        row = self._rows[key]
        marks = _meaning(row), _pair(row, row.result.translation or "")
        return [decision for mark in marks for decision in self._shared.get(mark, ())]


def _heirs(orphan: Decision, rows: Mapping[Subject, ResultRow]) -> list[Subject]:
    """The rows that are most like the one that was decided."""
    was = orphan.subject.key.entry

    def likeness(key: Subject) -> tuple[bool, ...]:
        row, now = rows[key], key.entry
        details = now.name == was.name, now.context == was.context, now.type == was.type
        return *_sameness(orphan, row), orphan.has_answer(row.result), *details

    likely = {key: likeness(key) for key, row in rows.items() if _may_be(orphan, row)}
    best = max(likely.values(), default=None)
    # A line without an entity has only its answer to tell which rows it is about.
    return [key for key in likely if likely[key] == best or (orphan.entity is None and _is_plainly(orphan, rows[key]))]


def _sameness(decision: Decision, row: ResultRow) -> tuple[bool, bool, bool]:
    return (
        bool(decision.entity) and decision.entity == row.entity_id,
        decision.fullest_name == row.fullest_name,
        decision.subject.entry.hint == row.result.hint,
    )


def _is_plainly(orphan: Decision, row: ResultRow) -> bool:
    """Whether the row has the same answer, or only gained a sentence."""
    bare = replace(Subject.of(row.result).key.entry, context="", document="")
    return orphan.has_answer(row.result) or orphan.subject.key.entry == bare


def _may_be(orphan: Decision, row: ResultRow) -> bool:
    """Whether the row can be the one that was decided. What the user gave tells against it; our guesses seldom do."""
    was, now = orphan.subject.key.entry, Subject.of(row.result).key.entry
    if _is_plainly(orphan, row) or (orphan.entity and orphan.entity == row.entity_id):
        return True
    if was.hint != now.hint or (not now.context and was.type != now.type):
        return False
    if _has_grown(orphan, row):
        return True
    is_another = orphan.entity and row.entity_id and was.context != now.context
    return was.name == now.name and not is_another


def _has_grown(orphan: Decision, row: ResultRow) -> bool:
    """Whether the row gathers the mentions that were decided, behind another first sentence."""
    words = set(fold(orphan.fullest_name).split()) - set(fold(row.result.name).split())
    return row.has_more_mentions and words <= set(fold(row.fullest_name).split())


def _reach(decision: Decision, row: ResultRow) -> list[Hashable]:
    """The marks of the other rows that share a row's decision. A rejected pair is rejected wherever it stands."""
    refused = decision.turned_down(row.result) if decision.action != "approve" else ()
    pairs = [_pair(row, text) for text in refused]
    if decision.entity is None:
        return pairs
    is_corrected = any(sense.id == decision.entity for sense in row.result.senses)
    return [_meaning(row, decision.entity if is_corrected else ""), *pairs]


def _meaning(row: ResultRow, entity: str = "") -> Hashable:
    """Equal for the rows of one name and one entity. Without an entity, nothing but their sentences may differ."""
    result = row.result
    given = Entry(row.fullest_name, None if result.context else result.type, result.hint)
    return "meaning", straightened(result.name), entity or row.entity_id or (given, result.translation)


def _pair(row: ResultRow, text: str) -> Hashable:
    return "pair", straightened(row.result.name), text
