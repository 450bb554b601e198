"""The user's approved terms, which are used in place of a lookup."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from anchortrans.files import StrPath
from anchortrans.glossary.headings import LanguageMissingError
from anchortrans.glossary.terms import Term, read_terms
from anchortrans.records import Candidate, Entry, Proposal, Result
from anchortrans.text import name_key
from anchortrans.text.keys import straightened

log = logging.getLogger(__name__)


class Overrides:
    def __init__(self, terms: Iterable[Term], source_language: str, target_language: str) -> None:
        self._languages = source_language, target_language
        self._terms: defaultdict[str, list[Term]] = defaultdict(list)
        for term in terms:
            self._terms[_key(term.entry.name)].append(term)
        self._used: set[str] = set()

    def __contains__(self, entry: Entry) -> bool:
        return _key(entry.name) in self._terms

    def unused(self) -> list[Term]:
        """The translations that have answered no row so far."""
        return [own[0] for key, own in self._terms.items() if key not in self._used and own[0].translations]

    def blank_result(self, entry: Entry) -> Result:
        return Result(entry.name, *self._languages, "not_found", type=entry.type)

    def result_for(self, entry: Entry, looked_up: Result | None = None) -> Result | None:
        """The user's answer, if there is one. Terms that fit equally well and disagree make it `ambiguous`.

        Once the entry is `looked_up`, a term for the same entity fits it too.
        """
        terms = self._best_fitting(entry, looked_up)
        if not terms:
            return None
        self._used.add(_key(entry.name))
        answers = list(dict.fromkeys(next(iter(term.translations)) for term in terms if term.translations))
        forms = dict.fromkeys([*answers, *(text for term in terms for text in term.translations)])
        confidence = 1 / len(answers) if answers else 0.0
        proposal = looked_up.proposal if looked_up else None
        if proposal and name_key(proposal.text) in map(name_key, forms):
            proposal = Proposal(proposal.text, "confirmed")
        notes = {0: "Rejected in review.", 1: "From your overrides."}
        return Result(
            entry.name,
            *self._languages,
            status="not_found" if not answers else "found" if len(answers) == 1 else "ambiguous",
            translation=answers[0] if answers else None,
            confidence=confidence,
            candidates=tuple(Candidate(text, 0.0, confidence if text in answers else 0.0) for text in forms),
            type=entry.type,
            hint=entry.hint,
            context=entry.context,
            document=entry.document,
            method="override",
            proposal=proposal,
            notes=(notes.get(len(answers), f"Your overrides disagree: {', '.join(answers)}."),),
        )

    def _best_fitting(self, entry: Entry, looked_up: Result | None) -> list[Term]:
        name = straightened(entry.name)
        by_fit = defaultdict(list)
        for term in self._terms.get(_key(name), ()):
            given = term.entry
            fits = (given.type == entry.type or not (given.type and entry.type)) and given.hint in ("", entry.hint)
            if fits or (looked_up and _means_the_same(term, looked_up)):
                same = straightened(given.name) == name, given.hint == entry.hint, given.type == entry.type
                by_fit[*same, given.context == entry.context, given.document == entry.document].append(term)
        return by_fit[max(by_fit)] if by_fit else []


def _key(name: str) -> str:
    """Mr Darcy is Mr. Darcy."""
    return straightened(name).casefold().replace(". ", " ")


def _means_the_same(term: Term, result: Result) -> bool:
    """Where neither has an entity, a type that we guessed from a sentence does not tell them apart."""
    if result.status == "failed" or term.entity != (result.entity.id if result.entity else ""):
        return False
    return bool(term.entity) or (bool(term.entry.context) and term.entry.hint == result.hint)


def read_overrides(
    path: StrPath | None, entries: Collection[Entry], source: str, targets: Sequence[str], encoding: str | None
) -> dict[str, Overrides]:
    """Those of each target language."""
    overrides = {target: Overrides((), source, target) for target in targets}
    if path is None:
        return overrides
    missing = []
    for target in targets:
        terms = read_terms(path, source, target, encoding, "--overrides-encoding", tagged=len(targets) > 1)
        try:
            overrides[target] = Overrides(terms, source, target)
        except LanguageMissingError:
            missing.append(target)
            if len(missing) == len(targets):
                raise
    if missing:
        log.warning("%s has no terms in %s.", path, " or ".join(missing))
    if not any(entry in own or entry.fiction for own in overrides.values() for entry in entries):
        log.warning("No name of the list is in %s. Check that its columns are not swapped.", path)
    return overrides
