"""Training and evaluating a translator on the user's own gold names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

from anchortrans.errors import InputError, MissingExtraError, SourceError
from anchortrans.glossary import GoldRow
from anchortrans.model.ranker import Ranker, Scorer
from anchortrans.paper.candidates import Phrases, anchor_set
from anchortrans.pipeline import batches
from anchortrans.pipeline.judge import Judge
from anchortrans.pipeline.translator import Translator
from anchortrans.progress import Progress, no_progress
from anchortrans.records import Result
from anchortrans.text.companions import with_companions
from anchortrans.training.evaluation import Evaluation, judge

if TYPE_CHECKING:
    from anchortrans.training.examples import Example

T = TypeVar("T")

_PULLS = (8.0, 2.0, 0.5, 0.12, 0.03)  # to the weights that training starts from


def evaluate(translator: Translator, gold: Sequence[GoldRow], *, progress: Progress = no_progress) -> Evaluation:
    """Look up every gold name and judge the answers. A name whose sources failed counts as wrong."""
    judged = []
    for row, result in zip(gold, translator.lookup_many([row.entry for row in gold]), strict=True):
        judged.append(judge(result, _baseline_candidates(translator, row, result), row.references, row.group))
        progress(len(judged), len(gold))
    return Evaluation(judged, translator.signature)


def train(
    translator: Translator,
    gold: Sequence[GoldRow],
    *,
    scorer: Scorer = "classification",
    dev: Sequence[GoldRow] = (),
    progress: Progress = no_progress,
) -> Ranker:
    """Fit the translator's model to its sources and these names. With `dev`, the threshold is set on those."""
    if not all(map(find_spec, ("scipy", "sklearn"))):
        raise MissingExtraError.of("train", "Fitting a ranking model")
    from anchortrans.training import examples, paper, thresholds

    method, prior = translator.method, translator.ranker
    if not isinstance(method, Judge):
        names = list(
            _each(
                lambda row: (paper.paper_candidates(translator, row), row.references),
                translator,
                [*gold, *dev],
                progress,
            )
        )
        return replace(paper.fit_paper(names[: len(gold)], scorer, names[len(gold) :]), floor=prior.floor)
    found = _each(
        lambda row: [*examples.examples_of(method, translator.mention(row.entry), row.references, scorer)],
        translator,
        gold,
        progress,
    )
    ranker = replace(_moved(prior, [one for own in found for one in own]), scorer=scorer, credit="")
    if not dev:
        return ranker
    fitted = method.with_ranker(ranker)
    results = _each(
        lambda row: fitted.answer(examples.first_evidence(fitted, translator.mention(row.entry))),
        translator,
        dev,
        progress,
    )
    attested = ((one, row) for one, row in zip(results, dev, strict=True) if one.status in ("found", "ambiguous"))
    answers = [(one.confidence, examples.worth(one.translation or "", row.references) == 1) for one, row in attested]
    return replace(ranker, threshold=thresholds.lowest_threshold(answers))


def _moved(prior: Ranker, own: Sequence["Example"]) -> Ranker:
    """The weights move only as far as it takes to get nearly as many of these names right as any weights would."""
    from anchortrans.training.choices import Choices
    from anchortrans.training.examples import NAMES, NOTHING_TO_LEARN, tables_of, with_tables

    if not any(1 in one.choice.worths for one in own):
        raise NOTHING_TO_LEARN
    # A wording that no source offers says nothing of which candidate to prefer, and should not make all less likely.
    choices = Choices((one.choice._replace(weight=1.0 if 1 in one.choice.worths else 0.2) for one in own), NAMES)
    fits = [choices.fit(pull, pull, tables_of(prior)) for pull in _PULLS]
    rights = [
        sum(one.worths[int(own.argmax())] == 1 for one, own in zip(choices.examples, choices.chances(fit), strict=True))
        for fit in fits
    ]
    return with_tables(prior, next(fit for fit, right in zip(fits, rights, strict=True) if right >= 0.97 * max(rights)))


def _each(
    work: Callable[[GoldRow], T], translator: Translator, gold: Sequence[GoldRow], progress: Progress
) -> Iterator[T]:
    def attempt(row: GoldRow) -> T:
        try:
            return work(row)
        except (InputError, SourceError) as error:
            raise SourceError(f"Training stopped at {row.entry.name[:60]!r}, which failed: {error}") from error

    rows = (
        replace(row, entry=entry) for row, entry in zip(gold, with_companions([row.entry for row in gold]), strict=True)
    )
    for done, outcome in enumerate(batches.in_threads(attempt, rows, translator.backends.concurrency), 1):
        progress(done, len(gold))
        yield outcome


def _baseline_candidates(translator: Translator, row: GoldRow, result: Result) -> Phrases | None:
    """The baselines read the pages also where a bridge has spared us the search."""
    try:
        query = None if result.status == "failed" else translator.mention(row.entry).query
        return Phrases(query, anchor_set(translator.backends, query)) if query else None
    except SourceError:
        return None
