"""`anchortrans download`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from anchortrans.cli.console import ProgressBar, note, printable
from anchortrans.errors import InputError


def download(
    *,
    lang: str | None = None,
    source: Annotated[str | None, Parameter(name="--from")] = None,
    articles: bool = False,
    add: bool = False,
    replace: bool = False,
    mirror: str | None = None,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    contact: str | None = None,
    workers: int | None = None,
    show: Annotated[bool, Parameter(name="--list")] = False,
    remove: bool = False,
) -> None:
    """Download a Wikipedia's names, for every command to use offline. Run it again to resume, or to update.

    Example: `anchortrans download --lang ja`

    Parameters
    ----------
    lang
        The language, such as ja or pt. Its index answers into that language and out of it.
    source
        Also fetch the redirects of this language's Wikipedia, such as en, which tell that WHO and Trump are names.
    articles
        Also fetch the articles, whose anchors show what people write. They are many times larger.
    add
        Keep the other files that the index holds.
    replace
        Drop the other files that the index holds.
    mirror
        A server with the layout of dumps.wikimedia.org, to use in its place.
    output
        Put the index in this folder, for use with --index, and not in your data folder.
    contact
        Your e-mail address or website, which Wikimedia asks for. Also read from ANCHORTRANS_CONTACT.
    workers
        How many processes to index with. The default is one for each core.
    show
        List what has been downloaded.
    remove
        Delete the download of --lang.
    """
    from anchortrans.pipeline import downloads
    from anchortrans.pipeline.downloads.fetching import size_text

    if show and remove:
        raise InputError("--list and --remove are two jobs. Give one of them.")
    if show:
        found = downloads.list_downloads()
        for one in found:
            held = ", ".join(one.dumps)
            print(
                printable(
                    "\t".join([one.language, one.date or "unfinished", size_text(one.size), held, str(one.folder)])
                )
            )
        if not found:
            note("Nothing is downloaded yet. Start with: anchortrans download --lang LANG")
    elif not lang:
        raise InputError("Name the language with --lang, such as --lang ja. --list shows what has been downloaded.")
    elif remove:
        removed = downloads.remove_download(lang, output)
        note(f"Removed {removed.language}, and freed {size_text(removed.size)}.")
    else:
        with ProgressBar("Downloading") as fetching, ProgressBar("Indexing") as indexing:
            done = downloads.download(
                lang,
                output,
                source_language=source,
                articles=articles,
                add=add,
                replace=replace,
                mirror=mirror,
                contact=contact,
                workers=workers,
                progress=fetching,
                index_progress=indexing,
            )
        use = f"Use it with --index {output}." if output else "Every command uses it when no source is named."
        note(f"{done.folder}: {size_text(done.size)}. {use}")
        if not any(kind.endswith(" redirect") for kind in done.dumps):
            note("For acronyms and short names such as WHO, add the language of your documents, as in --from en.")
