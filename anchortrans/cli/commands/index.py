"""`anchortrans index`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from anchortrans.cli.console import ProgressBar, note

_PROBLEMS_SHOWN = 10


def index(
    *inputs: Annotated[str, Parameter(name="FILE_OR_FOLDER", required=True)],
    lang: str,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    add: bool = False,
    replace: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    page_language: tuple[str, ...] = (),
    domain: tuple[str, ...] = (),
    no_ruby: bool = False,
    encoding: str | None = None,
) -> None:
    """Index a corpus, for use with --index. Run it again to resume after an interruption.

    Example: anchortrans index ptwiki-latest-pages-articles.xml.bz2 --lang pt -o pt-index

    Parameters
    ----------
    inputs
        Crawls, wiki dumps, HTML, text and documents; tables of anchors, names or aliases; Wikidata's JSON; TMX, XLIFF,
        PO or aligned text. As files, folders, URLs or a paths.gz list. Another index is merged in.
    lang
        The language of the corpus, such as pt or zh.
    output
        The index's folder. An index that is already there answers until the new one is complete.
    add
        Keep what the index already holds. A changed file takes the place of its earlier self.
    replace
        Drop what the index holds beyond these inputs.
    workers
        How many processes to use. The default is one for each core.
    scheduler
        Run on the Dask cluster at this address. Its workers must see the inputs and the output under the same paths.
    page_language
        Keep only the crawled pages that declare this language. May be repeated.
    domain
        Keep only the crawled pages at or under this domain. May be repeated.
    no_ruby
        Leave the ruby text of HTML pages unread.
    encoding
        Of tables and plain text that are not UTF-8, such as cp1252 or gb18030.
    """
    from anchortrans.corpus import ReadOptions
    from anchortrans.index import build_index

    options = ReadOptions(ruby=not no_ruby, page_languages=page_language, domains=domain, encoding=encoding)
    with ProgressBar("Indexing") as progress:
        report = build_index(
            inputs,
            output,
            lang,
            add=add,
            replace=replace,
            workers=workers,
            scheduler=scheduler,
            options=options,
            progress=progress,
        )
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        note(problem)
    if report.damaged:
        note(f"Skipped {_counted(report.damaged, 'damaged record')}.")
    for name in report.cut_off:
        note(f"{name} is cut off. What comes before the cut is indexed.")
    counts = {"page": report.pages, "link": report.links, "redirect": report.redirects, "name": report.names}
    counts |= {noun: count for noun, count in (("entity", report.entities), ("segment", report.segments)) if count}
    summary = ", ".join(_counted(count, noun) for noun, count in counts.items())
    note(f"{output}: {summary}, from {_counted(report.files, 'file')}.")


def _counted(count: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"
