"""The one way from a mention to its result: gather, propose, compare, score, verdict, agree."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from anchortrans.agree import agreed, is_part_of
from anchortrans.backends import Backends
from anchortrans.errors import SourceError
from anchortrans.gather import analogies, bridges, memories, pages, proposals
from anchortrans.gather.evidence import Evidence
from anchortrans.gather.mention import Mention
from anchortrans.gather.name_models import NameModels, PairModel
from anchortrans.model.ranker import Ranker
from anchortrans.model.report import result_of
from anchortrans.model.scoring import Scored, identify, is_in_doubt, rank
from anchortrans.propose.links import Links
from anchortrans.propose.option import Option
from anchortrans.propose.pool import Pool, propose
from anchortrans.records import Result

# The cheap questions come first.
ROUNDS = (
    (bridges.gather_namesakes, bridges.gather_relatedness, memories.gather_segments, proposals.gather_sightings),
    (bridges.gather_sitelinks, bridges.gather_words, analogies.gather_analogies, pages.gather_pages),
)


class Judge:
    def __init__(self, backends: Backends, ranker: Ranker, models: NameModels, guesses: bool = True) -> None:
        """`guesses` is False where another source will be asked next."""
        self.backends, self._ranker, self._models, self._guesses = backends, ranker, models, guesses
        self._pair: PairModel | None = None
        self._lock = threading.Lock()

    def with_ranker(self, ranker: Ranker) -> "Judge":
        return Judge(self.backends, ranker, self._models, self._guesses)

    def rounds(self, evidence: Evidence) -> Iterator[tuple[list[Scored], Pool]]:
        """The candidates after each round of questions, best first."""
        for questions in ROUNDS:
            for gather in questions:
                gather(evidence, self.backends)
            senses, links = identify(evidence, self._ranker), Links(evidence)
            options = propose(evidence, senses, links)
            self._gather_about(options, evidence)
            pool = Pool(evidence, senses, links, options)
            yield rank(pool, self._ranker), pool

    def last_round(self, evidence: Evidence) -> tuple[list[Scored], Pool]:
        for ranking, pool in self.rounds(evidence):
            if not is_in_doubt(ranking, pool) or not (self._guesses or self.backends.has_pages):
                break
        return ranking, pool

    def answer(self, evidence: Evidence) -> Result:
        result = result_of(*self.last_round(evidence), self._ranker)
        if evidence.whole and is_part_of(result, whole := self.answer(evidence.whole)):
            return agreed(result, whole)
        return result

    def begin(self, mentions: Sequence[Mention]) -> Sequence[Callable[[], Result] | SourceError]:
        """For each mention, the rest of its work, or why it has failed."""
        return [
            partial(self.answer, one) if isinstance(one, Evidence) else one for one in self.first_evidence(mentions)
        ]

    def first_evidence(self, mentions: Sequence[Mention]) -> list[Evidence | SourceError]:
        """What is asked for a whole batch at once: the entities of each name, and of its document's fuller name."""
        batch = [Evidence(mention, self._name_model) for mention in mentions]
        errors = bridges.gather_entities(batch, self.backends)
        for evidence in batch:
            if fuller := evidence.untranslated_fuller_name():
                query = replace(evidence.mention.query, name=fuller, hint="")
                evidence.whole = Evidence(Mention(query, evidence.mention.type), self._name_model)
                evidence.whole.entities = {evidence.whole.mention.bare: evidence.antecedents[fuller]}
        return [error or evidence for evidence, error in zip(batch, errors, strict=True)]

    def _gather_about(self, options: Sequence[Option], evidence: Evidence) -> None:
        """How often the sources have the candidates themselves, and whose names they are."""
        places = ((one.text, one.stretch.first, one.stretch.last) for one in options if one.stretch)
        memories.gather_counts((text for place in places for text in place), evidence, self.backends)
        pages.gather_usages((one.text for one in options if not one.names), evidence, self.backends)
        bridges.gather_owners([one.text for one in options if one.whole and not one.names], evidence, self.backends)

    def _name_model(self) -> PairModel:
        with self._lock:
            self._pair = self._pair or self._models.of_pair(self.backends.gloss_pairs)
            return self._pair
