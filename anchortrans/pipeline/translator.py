"""The public `Translator`, which takes names in batches through the sources, and gives one result for each."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, Self, get_args

from anchortrans import limits
from anchortrans.agree import dressed
from anchortrans.backends import Backends, Source
from anchortrans.errors import InputError, QuotaError, SourceError
from anchortrans.files import StrPath
from anchortrans.gather.mention import mention_of
from anchortrans.gather.name_models import NameModels
from anchortrans.model.ranker import FeatureSet, Ranker
from anchortrans.paper.method import PaperMethod
from anchortrans.pipeline import batches
from anchortrans.pipeline.judge import Judge
from anchortrans.records import Entry, FormChoice, Result, parse_type
from anchortrans.text import language, sudachi
from anchortrans.text.companions import with_companions
from anchortrans.version import __version__

# Starting a process costs about as much as this many lookups.
_NAMES_BEFORE_PROCESSES = 100

_Job = Callable[[], Result] | Result | Exception  # the rest of one name's work, or how it has ended already


class Translator:
    """Translates names into one language. Use it in a `with` block, or call `close`, which also writes a recording.

    Args:
        to: the target language, as a BCP 47 tag.
        source: where to look for evidence. The default is the offline sources, then live Wikipedia; for the names
            of a document, it is the offline sources alone.
        source_language: the language of the names.
        form: `usage` for what people write for a mention of that shape, or `title` for the entity's formal name.
        model: a ranking model, or the path of one. The default is the shipped model for `features`.
        features: `full`, or `paper` for exactly the method of Ling et al. The default is the model's own, or `full`.
        threshold: the confidence from which an attested answer is `found`. The default is the model's own.
        sitelinks: whether bridges, such as language links and name tables, count as evidence.
        name_models: paths of name models, which take the place of the shipped ones for their languages.
        shipped_name_models: False treats both languages as never seen.
        workers: processes for `lookup_many` on a local index. Above 1, guard your script with `__name__ == "__main__"`.
    """

    def __init__(
        self,
        to: str,
        source: Source | None = None,
        *,
        source_language: str = "en",
        form: FormChoice = "usage",
        model: Ranker | StrPath | None = None,
        features: FeatureSet | None = None,
        threshold: float | None = None,
        sitelinks: bool = True,
        name_models: Sequence[StrPath] = (),
        shipped_name_models: bool = True,
        workers: int = 1,
    ) -> None:
        self._target, origin = language(to), language(source_language)
        self.target_language, self.source_language = self._target.tag, origin.tag
        if self.target_language == self.source_language:
            raise InputError(f"The names are in {origin.tag} already. Name their language with --from.")
        if workers < 1:
            raise InputError("--workers is a number of processes. Give 1 or more.")
        ranker = model if model is None or isinstance(model, Ranker) else Ranker.load(model)
        features = _feature_set(features, ranker)
        if form not in get_args(FormChoice):
            raise InputError(f"Unknown form {form!r}. Use usage or title.")
        self._models = NameModels(name_models, shipped_name_models, origin, self._target)
        ranker = ranker or Ranker.shipped(features)
        self.ranker = ranker if threshold is None else replace(ranker, threshold=_probability(threshold))
        self.mention = partial(mention_of, source=origin.tag, target=self.target_language, form=form)
        self._source, self._workers = source or Source(), workers
        # All that a worker process needs besides the language and the source, and all that results depend on.
        self._settings: dict[str, Any] = {
            "source_language": origin.tag,
            "form": form,
            "model": self.ranker,
            "sitelinks": sitelinks,
            "name_models": tuple(name_models),
            "shipped_name_models": shipped_name_models,
        }
        self.backends = self._opened(self._source)
        self.method = (
            Judge(self.backends, self.ranker, self._models)
            if features == "full"
            else PaperMethod(self.backends, self.ranker)
        )
        first = self._source.first if sitelinks and features == "full" else None
        self._first = Judge(self._opened(first), self.ranker, self._models, guesses=False) if first else None

    def _opened(self, source: Source) -> Backends:
        return source.open(self.target_language, self.source_language, bridges=self._settings["sitelinks"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.backends.close()
        if self._first:
            self._first.backends.close()

    def for_documents(self) -> AbstractContextManager["Translator"]:
        """This translator or, if no source was named for it, one like it that keeps the names on this machine."""
        source = self._source.for_documents()
        if source == self._source:
            return nullcontext(self)
        return Translator(self.target_language, source, workers=self._workers, **self._settings)

    @property
    def signature(self) -> str:
        """The version, languages, sources, models and settings behind the results, in one line."""
        settings = self._settings | {"model": self.ranker.to_dict(), "name_models": self._models.digests()}
        settings |= {"words": sudachi.is_installed()} if language(self.source_language).code == "ja" else {}
        digest = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:12]
        pair = f"{self.source_language}>{self.target_language}"
        return f"anchortrans {__version__}|{pair}|{self.backends.signature}|{self.ranker.features}:{digest}"

    def paid_calls(self, names: int) -> int:
        """The most paid calls that so many names can take."""
        return self.backends.paid_calls(names)

    def lookup(
        self, name: str, type: str | None = None, hint: str = "", context: str = "", proposal: str = ""
    ) -> Result:
        """Translate one name. A source that cannot be read gives a `failed` result; a bad name raises `InputError`."""
        entry = Entry(_text(name, "The name"), parse_type(type), hint, context, proposal=proposal)
        self.mention(entry)
        return self._look_up([entry])[0]

    def lookup_many(self, entries: Iterable[Entry | str]) -> Iterator[Result]:
        """One result for each name, lazily and in order. An empty or overlong name gives a `failed` result too.

        In a list or tuple, entries with one `document` help to identify each other.
        """
        rest = _as_entries(entries)
        if isinstance(entries, Sequence):
            rest = iter(with_companions(list(rest)))
        if self._workers > 1 and self.backends.is_local:
            if not isinstance(entries, Sequence) or len(entries) < 2 * _NAMES_BEFORE_PROCESSES:
                yield from self._look_up(list(islice(rest, _NAMES_BEFORE_PROCESSES)))
            if more := list(islice(rest, 1)):
                start = partial(_worker, self.target_language, self._source, self._settings)
                yield from batches.in_processes(start, chain(more, rest), self._workers)
        else:
            yield from self._results(rest)

    def _look_up(self, entries: Sequence[Entry]) -> list[Result]:
        return list(self._results(entries))

    def _results(self, entries: Iterable[Entry]) -> Iterator[Result]:
        spent: list[QuotaError] = []
        size = limits.BRIDGE_BATCH if self._source.is_local else limits.LIVE_BATCH
        jobs = (job for batch in batches.chunks(entries, size) for job in self._begin(batch, spent))
        return batches.in_threads(partial(self._finish, spent=spent), jobs, self.backends.concurrency)

    def _begin(self, entries: Sequence[Entry], spent: list[QuotaError]) -> Iterable[tuple[Entry, _Job]]:
        """What is done for a batch at once: all that the offline sources settle, then the question to the bridges."""
        jobs: dict[int, _Job] = {}
        waiting = {}
        for place, entry in enumerate(entries):
            try:
                waiting[place] = self.mention(entry)
            except InputError as error:
                jobs[place] = error
        if self._first:
            for place, job in zip(list(waiting), self._first.begin(list(waiting.values())), strict=True):
                if callable(job) and (result := job()).status == "found":
                    jobs[place], _ = result, waiting.pop(place)
        try:
            begun = [spent[0]] * len(waiting) if spent else self.method.begin(list(waiting.values()))
            jobs.update(zip(waiting, begun, strict=True))
        except (InputError, QuotaError) as error:
            jobs.update(dict.fromkeys(waiting, error))
        return [(entry, jobs[place]) for place, entry in enumerate(entries)]

    def _finish(self, begun: tuple[Entry, _Job], spent: list[QuotaError]) -> Result:
        """After a spent quota, the names that follow fail without asking."""
        entry, job = begun
        try:
            outcome = job if not callable(job) else spent[0] if spent else job()
        except SourceError as error:
            outcome = error
        if isinstance(outcome, QuotaError):
            spent.append(outcome)
        if isinstance(outcome, Exception):
            outcome = Result("", self.source_language, self.target_language, "failed", error=str(outcome))
        given = {field: getattr(entry, field) for field in ("name", "type", "hint", "document", "fiction")}
        return dressed(replace(outcome, **given, context=entry.context[: limits.MAX_CONTEXT_CHARS]))


def _as_entries(entries: Iterable[Entry | str]) -> Iterator[Entry]:
    for place, entry in enumerate(entries, 1):
        name = _text(entry.name if isinstance(entry, Entry) else entry, f"Name {place}")
        yield entry if isinstance(entry, Entry) else Entry(name)


def _text(name: object, what: str) -> str:
    if not isinstance(name, str):
        raise InputError(f"{what} is {name!r}, not text. Leave it out, or turn it into text.")
    return name


def _worker(to: str, source: Source, settings: dict[str, Any]) -> batches.Lookup:
    from anchortrans.names.kernels import expect_some_names

    expect_some_names()
    return Translator(to, source, **settings)._look_up


def _feature_set(asked: FeatureSet | None, ranker: Ranker | None) -> FeatureSet:
    if asked is not None and asked not in get_args(FeatureSet):
        raise InputError(f"Unknown features {asked!r}. Use paper or full.")
    if ranker and asked and asked != ranker.features:
        raise InputError(f"The model has the {ranker.features} features, not the {asked} ones. Leave out --features.")
    return ranker.features if ranker else asked or "full"


def _probability(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold is a probability, and {threshold} is none. Give a number from 0 to 1.")
    return threshold
