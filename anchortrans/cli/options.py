"""The flags that make a `Translator`, shared by every command that looks names up."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Group, Parameter

from anchortrans.backends import Source
from anchortrans.cli.sources import SourceOptions
from anchortrans.files import check_writable, is_stdout

if TYPE_CHECKING:
    from anchortrans.pipeline.translator import Translator

_MODELS = Parameter(group=Group("Models", sort_key=3))

TypesOption = Annotated[
    str,
    Parameter(
        help="The kinds of name to find, of PER,LOC,ORG,WORK,PRODUCT,EVENT. The default is all.", show_default=False
    ),
]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class JudgeOptions:
    """The sources and the models.

    Parameters
    ----------
    form
        `usage` gives what people write for a mention of that shape, and `title` the entity's formal name.
    model
        A ranking model from `anchortrans train`, in place of the shipped one.
    features
        `full` (the default), or `paper` for exactly the method of Ling et al.
    threshold
        The confidence, from 0 to 1, from which an attested answer is `found`.
    no_sitelinks
        Leave out Wikipedia's language links and Wikidata's labels.
    name_model
        A model from `anchortrans names train`, in place of the shipped one for its language.
    no_shipped_names
        Do without the shipped name models, as for a language never seen.
    """

    sources: SourceOptions = field(default_factory=SourceOptions)
    form: Annotated[Literal["usage", "title"], _MODELS] = "usage"
    model: Annotated[Path | None, _MODELS] = None
    features: Annotated[Literal["paper", "full"] | None, _MODELS] = None
    threshold: Annotated[float | None, _MODELS] = None
    no_sitelinks: Annotated[bool, _MODELS] = False
    name_model: Annotated[list[Path] | None, _MODELS] = None
    no_shipped_names: Annotated[bool, _MODELS] = False

    def inputs(self) -> list[Path]:
        """The files and folders that no output may replace."""
        return [path for path in (*self.sources.inputs(), self.model, *(self.name_model or ())) if path]

    def check_files(self, output: Path | None, *inputs: Path | None) -> None:
        """Refuse to write the output or the recording over any other file of the command. `-` is left to the caller."""
        if output and not is_stdout(output):
            check_writable(output, [*inputs, *self.inputs()])
        if self.sources.record:
            check_writable(self.sources.record, [*inputs, self.model, *(self.name_model or ())])

    def check_sources(self) -> None:
        """Open each index, recording and model, for a command that would else meet a fault only much later."""
        from anchortrans.model.ranker import Ranker

        replace(self.sources.source().for_documents(), record=None).open().close()
        if self.model:
            Ranker.load(self.model)

    def for_passages(self, source_language: str, to: str) -> "Translator":
        return self._translator(self.sources.source().for_documents(), source_language, to, 1)

    def _translator(self, source: Source, source_language: str, to: str, workers: int) -> "Translator":
        from anchortrans.pipeline.translator import Translator

        return Translator(
            to,
            source,
            source_language=source_language,
            form=self.form,
            model=self.model,
            features=self.features,
            threshold=self.threshold,
            sitelinks=not self.no_sitelinks,
            name_models=self.name_model or (),
            shipped_name_models=not self.no_shipped_names,
            workers=workers,
        )


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TranslatorOptions(JudgeOptions):
    """The languages, the sources and the models.

    Parameters
    ----------
    to
        The language to translate into: pt, ja, zh, zh-TW, ...
    source_language
        The language of the names.
    workers
        Processes for a long list on a local index. The default is one for each core, up to 4.
    """

    to: str
    source_language: Annotated[str, Parameter(name="--from")] = "en"
    workers: Annotated[int | None, _MODELS] = None

    def languages(self) -> list[str]:
        """Those of `--to ja,zh,ko`."""
        return self.to.replace(",", " ").split() or [self.to]

    def translator(self, to: str | None = None, *, for_documents: bool = False) -> "Translator":
        """`to` chooses one language, where `--to` lists several. Each gets an equal part of the budget."""
        source = self.sources.source().for_documents() if for_documents else self.sources.source()
        source = replace(source, budget=source.budget // len(self.languages()))
        workers = min(os.cpu_count() or 1, 4) if self.workers is None else self.workers
        return self._translator(source, self.source_language, to or self.to, workers)
