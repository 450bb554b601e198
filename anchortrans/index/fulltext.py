"""Phrase search in the text of pages, by tantivy."""

import json
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from anchortrans.index.folding import searchable

_WRITER_BYTES = 200_000_000
_TITLE_BOOST = 3.0
_HINT_BOOST = 4.0
_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_unsigned_field("page", indexed=True, fast=True)
    .add_text_field("title", tokenizer_name="whitespace")
    .add_text_field("text", tokenizer_name="whitespace")
    .build()
)


def write_pages(folder: Path, pages: Iterable[tuple[int, str, str]]) -> None:
    """Index pages, given as key, title and text."""
    folder.mkdir()
    # Prepared first, so that a worker never keeps two cores busy.
    documents = []
    for key, title, text in pages:
        document = tantivy.Document()
        document.add_unsigned("page", key)
        document.add_text("title", searchable(title))
        document.add_text("text", searchable(text))
        documents.append(document)
    writer = tantivy.Index(_SCHEMA, str(folder)).writer(_WRITER_BYTES, 1)
    while documents:
        writer.add_document(documents.pop())
    writer.commit()
    writer.wait_merging_threads()


def link_or_copy(source: str | Path, copy: str | Path) -> None:
    """The files of an index never change, so two folders can share one."""
    try:
        os.link(source, copy)
    except OSError:  # another file system, or one without links
        shutil.copyfile(source, copy)


def join(folders: Sequence[Path], joined: Path, compact: bool) -> None:
    """Make one index of several. Tantivy's segments stand alone, so it is enough to list them together.

    With `compact`, tantivy then merges them.
    """
    tantivy.Index(_SCHEMA, str(joined))
    meta, names = json.loads((joined / "meta.json").read_bytes()), ["meta.json"]
    for folder in folders:
        for segment in json.loads((folder / "meta.json").read_bytes())["segments"]:
            meta["segments"].append(segment)
            for file in folder.glob(segment["segment_id"].replace("-", "") + ".*"):
                link_or_copy(file, joined / file.name)
                names.append(file.name)
    (joined / "meta.json").write_text(json.dumps(meta), encoding="utf-8")
    (joined / ".managed.json").write_text(json.dumps(names), encoding="utf-8")
    if compact:
        writer = tantivy.Index.open(str(joined)).writer(_WRITER_BYTES, 1)
        writer.commit()
        writer.wait_merging_threads()


class FullText:
    """Answers are the keys of pages. Equal scores go by key, so the order in which pages were read does not show."""

    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        index.config_reader("manual")
        self._searcher = index.searcher()

    def containing(self, name: str, hint: str, most: int) -> list[int]:
        """The pages with the name as a phrase, best first."""
        words = searchable(name).split()
        if not words:
            return []
        clauses = [(Occur.Must, _anywhere(words))]
        if hinted := _hinted(hint):
            clauses.append((Occur.Should, Query.boost_query(hinted, _HINT_BOOST)))
        return self._best(Query.boolean_query(clauses), most)

    def fitting(self, hint: str, pages: Sequence[int]) -> list[int]:
        """Those of the pages that hold a word of the hint, best first."""
        hinted = _hinted(hint)
        if not hinted or not pages:
            return []
        among = Query.const_score_query(Query.term_set_query(_SCHEMA, "page", pages), 0.0)
        return self._best(Query.boolean_query([(Occur.Must, among), (Occur.Must, hinted)]), len(pages))

    def _best(self, query: Query, most: int) -> list[int]:
        limit = 4 * most
        while True:
            hits = self._searcher.search(query, limit, count=False).hits
            keys = self._searcher.fast_field_values("page", [address for _, address in hits])
            ranked = sorted((-score, int(key or 0)) for (score, _), key in zip(hits, keys, strict=True))
            best: dict[int, float] = {}
            for score, key in ranked:
                if len(best) < most:
                    best.setdefault(key, score)
            if len(hits) < limit or (len(best) == most and max(best.values()) < ranked[-1][0]):
                return list(best)
            limit *= 16  # a tie reaches past the hits


def _anywhere(words: list[str]) -> Query:
    title, text = (
        Query.phrase_query(_SCHEMA, field, [*words])
        if words[1:]
        else Query.term_query(_SCHEMA, field, words[0], "freq")
        for field in ("title", "text")
    )
    return Query.boolean_query([(Occur.Should, Query.boost_query(title, _TITLE_BOOST)), (Occur.Should, text)])


def _hinted(hint: str) -> Query | None:
    phrases = [words for word in hint.split() if (words := searchable(word).split())]
    return Query.boolean_query([(Occur.Should, _anywhere(words)) for words in phrases]) if phrases else None
