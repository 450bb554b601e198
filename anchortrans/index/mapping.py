"""The map step: one part of one file becomes runs, which are sorted tables that the merge step reads by range."""

import json
from array import array
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from itertools import count
from operator import itemgetter
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from anchortrans import limits
from anchortrans.corpus import Part, ReadOptions, read
from anchortrans.corpus.records import Damage, Document, Redirect
from anchortrans.index import fulltext, schema, tables
from anchortrans.index.folder import TALLY, published
from anchortrans.index.folding import NO_NAME, name_hashes
from anchortrans.index.schema import Role
from anchortrans.index.tables import Array, Lists, hashes, strings
from anchortrans.progress import Progress
from anchortrans.text import clean
from anchortrans.text.urls import site, url_key

# A run is written when its records take about this much memory, so that a worker's memory does not grow with its part.
RUN_BYTES = 300_000_000
_BYTES_PER_LINK, _BYTES_PER_STRING, _BYTES_PER_CHARACTER = 60, 250, 2
_ANCHOR, _TARGET, _COUNT = map(itemgetter, range(3))


@dataclass
class Tally:
    """What one part held."""

    links: int = 0
    damaged: int = 0
    cut_off: bool = False
    problems: list[str] = field(default_factory=list)  # the first few, and where a file is cut off

    def note(self, damage: Damage) -> None:
        self.cut_off |= damage.cut_off
        self.damaged += not damage.cut_off
        if damage.cut_off or self.damaged <= limits.MAX_PROBLEMS_LISTED:
            self.problems.append(f"{damage.place}: {damage.reason}")


def map_part(part: Part, options: ReadOptions, folder: Path, scratch: Path, progress: Progress) -> None:
    """Read a part into `folder`, which appears whole or not at all. Running this twice does no harm."""
    with published(folder, scratch) as draft:
        tally, run, numbers = Tally(), _Run(), count()
        for record in read(part, options, progress):
            if isinstance(record, Document):
                run.add_document(record)
            elif isinstance(record, Redirect):
                run.add_redirect(record)
            else:
                tally.note(record)
            if run.size() > RUN_BYTES:
                tally.links += run.write(draft / str(next(numbers)))
                run = _Run()
        tally.links += run.write(draft / str(next(numbers)))
        (draft / TALLY).write_text(json.dumps(asdict(tally)), encoding="utf-8")


class _Run:
    """Records in memory. Strings are numbered as they come, so that each is keyed once however often it is used."""

    def __init__(self) -> None:
        self._urls: defaultdict[str, int] = defaultdict(count().__next__)
        self._anchors: defaultdict[str, int] = defaultdict(count().__next__)
        self._link_anchors, self._link_targets, self._link_counts = array("q"), array("q"), array("q")
        self._sources, self._source_sizes = array("q"), array("q")
        self._described: list[tuple[int, Role, str, int, int]] = []  # URL, role, title, page id, where it leads
        self._glosses: list[tuple[int, str, str, int, int]] = []  # page, foreign name, text, kind, target
        self._texts: list[tuple[int, str, str]] = []
        self._characters = 0

    def size(self) -> int:
        held = len(self._urls) + len(self._anchors) + len(self._glosses) + len(self._described)
        links = len(self._link_counts)
        return held * _BYTES_PER_STRING + links * _BYTES_PER_LINK + self._characters * _BYTES_PER_CHARACTER

    def add_document(self, document: Document) -> None:
        page, links = self._urls[document.url], document.links
        self._sources.append(page)
        self._source_sizes.append(len(links))
        self._link_anchors.extend(map(self._anchors.__getitem__, map(_ANCHOR, links)))
        self._link_targets.extend(map(self._urls.__getitem__, map(_TARGET, links)))
        self._link_counts.extend(map(_COUNT, links))
        for foreign, text, kind, target in document.glosses:
            self._glosses.append((page, foreign, text, schema.KINDS.index(kind), self._urls[target] if target else -1))
        if document.title or document.text:
            self._described.append((page, Role.PAGE, clean(document.title), document.page_id, -1))
            self._texts.append((page, document.title, document.text))
            self._characters += len(document.text)

    def add_redirect(self, redirect: Redirect) -> None:
        # A redirect to a section names a part of its target, so it stays a target of its own.
        leads_to = -1 if redirect.target.partition("#")[2] else self._urls[redirect.target]
        self._described.append((self._urls[redirect.url], Role.REDIRECT, clean(redirect.title), 0, leads_to))

    def write(self, stem: Path) -> int:
        """Write the run's tables, and return the number of its links."""
        urls = [url.partition("#")[0] if url.isprintable() else _escaped(url) for url in self._urls]
        keys = np.append(hashes(map(url_key, urls)), schema.NOWHERE)  # so that the number -1 means no URL
        sources = np.unique(self._sources)
        sites = np.zeros(len(urls), np.uint64)
        sites[sources] = hashes(site(urls[source]) for source in sources.tolist())
        tables.write_sorted(stem.with_suffix(".urls"), self._url_columns(strings(urls), keys))
        tables.write(stem.with_suffix(".names"), self._name_columns(keys, sites))
        tables.write_sorted(stem.with_suffix(".glosses"), self._gloss_columns(keys, sites))
        if self._texts:
            pages = (self._texts.pop() for _ in range(len(self._texts)))
            fulltext.write_pages(stem.with_suffix(".text"), ((int(keys[n]), title, text) for n, title, text in pages))
        return sum(self._link_counts)

    def _url_columns(self, urls: Array, keys: Array) -> tables.Columns:
        """A row for each spelling of a URL, and one more for each page or redirect."""
        described, roles, titles, page_ids, leads_to = _transposed(self._described, 5)
        rows = np.concatenate([np.arange(len(urls)), np.array(described, int)])
        links = np.bincount(self._link_targets, self._link_counts, minlength=len(rows))

        def column(values: Array, empty: object) -> Array:
            return np.concatenate([np.full(len(urls), empty, values.dtype), values])

        return {
            "key": keys[rows],
            "url": urls[rows],
            "links": links.astype(np.int64),
            "role": column(np.array(roles, np.uint8), Role.MENTIONED),
            "title": column(strings(titles), ""),
            "page_id": column(np.array(page_ids, np.int64), 0),
            "leads_to": column(keys[np.array(leads_to, int)], schema.NOWHERE),
        }

    def _name_columns(self, keys: Array, sites: Array) -> tables.Columns:
        """A row for each anchor and target, with the pages that use it."""
        texts = list(self._anchors)
        name_keys = name_hashes(texts)
        by_key = np.argsort(name_keys)
        ranks = np.empty_like(by_key)
        ranks[by_key] = np.arange(len(texts))
        anchors, targets, counts = map(np.asarray, (self._link_anchors, self._link_targets, self._link_counts))
        pairs = ranks[anchors] << 32 | targets
        order = np.argsort(pairs)
        order = order[name_keys[anchors[order]] != NO_NAME]
        starts, sizes = tables.groups(pairs[order])
        firsts, pages = order[starts], np.repeat(self._sources, self._source_sizes)[order]
        return {
            "key": name_keys[anchors[firsts]],
            "text": strings(texts)[anchors[firsts]],
            "kind": np.full(len(firsts), schema.ANCHOR, np.uint8),
            "target": keys[targets[firsts]],
            "uses": Lists(sizes, schema.uses(keys[pages], sites[pages], counts[order])),
        }

    def _gloss_columns(self, keys: Array, sites: Array) -> tables.Columns:
        sources, foreign, texts, kinds, targets = _transposed(self._glosses, 5)
        pages, ones = np.array(sources, int), np.ones(len(sources), int)
        return {
            "key": name_hashes(foreign),
            "text": strings(texts),
            "foreign": strings(foreign),
            "kind": np.array(kinds, np.uint8),
            "target": keys[np.array(targets, int)],
            "uses": Lists(ones, schema.uses(keys[pages], sites[pages], ones)),
        }


def _transposed(rows: list[Any], width: int) -> list[list[Any]]:
    return [list(map(itemgetter(column), rows)) for column in range(width)]


def _escaped(url: str) -> str:
    address = url.partition("#")[0]
    return "".join(letter if letter.isprintable() else quote(letter, errors="replace") for letter in address)
