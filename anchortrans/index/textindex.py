"""The full-text index, which tantivy keeps. Its words are those of `searchable`, and the text stays in the archives."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import tantivy
from xxhash import xxh3_64_intdigest

from anchortrans import limits
from anchortrans.errors import InputError
from anchortrans.index import archive
from anchortrans.index.folding import searchable
from anchortrans.index.schema import address
from anchortrans.text.urls import url_key

FOLDER = "text"
_ARCHIVES = "archives.json"
_AT_ONCE = 50  # titles; one costs nearly as much to fold
_HEAP_BYTES = 300_000_000  # for each thread


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("title", "text"):
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in ("key", "archive", "place"):
        builder.add_unsigned_field(name, fast=True, indexed=name == "key")
    return builder.build()


SCHEMA = _schema()


class SearchedPage(NamedTuple):
    key: int
    title: str  # as words between spaces
    text: str
    archive: int = 0
    place: int = 0


def write(archives: Sequence[Path], root: Path, out: Path, threads: int) -> None:
    """Index the text of the archives, which lie under the index's folder `root`."""
    (out / _ARCHIVES).write_text(json.dumps([path.relative_to(root).as_posix() for path in archives]), "utf-8")
    write_pages((page for number, path in enumerate(archives) for page in _searched(path, number)), out, threads)


def _searched(path: Path, number: int) -> Iterator[SearchedPage]:
    pages = archive.texts(path)
    while some := list(islice(pages, _AT_ONCE)):
        titles = searchable("\n".join(page.title.replace("\n", " ") for _, page in some)).split("\n")
        for (place, page), title in zip(some, titles, strict=True):
            key = xxh3_64_intdigest(url_key(address(page.url)).encode())
            yield SearchedPage(key, title, searchable(page.text[: limits.MAX_SEARCHED_CHARS]), number, place)


def write_pages(pages: Iterable[SearchedPage], out: Path, threads: int) -> None:
    writer = tantivy.Index(SCHEMA, str(out)).writer(_HEAP_BYTES * threads, threads)
    try:
        for page in pages:
            document = tantivy.Document()
            for name, value in page._asdict().items():
                document.add_text(name, value) if isinstance(value, str) else document.add_unsigned(name, value)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
    except ValueError as error:  # which is how tantivy reports a full disk
        raise OSError(f"Cannot write {out}: {error}") from error


def archives(folder: Path, root: Path) -> list[Path]:
    return [root / name for name in json.loads((folder / _ARCHIVES).read_bytes())]


def searcher(folder: Path) -> tantivy.Searcher:
    """It has its files open, and so goes on answering when they are deleted."""
    try:
        return _opened(folder)
    except ValueError as error:
        root = folder.parents[2]
        raise InputError(
            f"tantivy cannot open the text of {root} ({error}). "
            f"Renew it with: anchortrans index {root} --lang LANG -o {root}"
        ) from error


def _opened(folder: Path) -> tantivy.Searcher:
    if all(os.access(path, os.W_OK) for path in (folder, *folder.glob(".*.lock"))):
        return tantivy.Index.open(str(folder)).searcher()
    # tantivy takes a lock beside its files even to read them.
    with tempfile.TemporaryDirectory() as scratch:
        (links := Path(scratch, "open")).mkdir()
        for file in folder.absolute().glob("[!.]*"):
            (links / file.name).symlink_to(file)
        opened = tantivy.Index.open(str(links)).searcher()
        # A thread of tantivy's might take the lock again while the folder is emptied.
        links.rename(links.with_name("closed"))
        return opened
