"""Questions to a finished index. Each is a few binary searches, so its time hardly depends on the index's size."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, wraps
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import numpy as np

from anchortrans import limits
from anchortrans.errors import AnchortransError
from anchortrans.files import StrPath
from anchortrans.index import checks, schema, textindex
from anchortrans.index.folder import TABLES, Manifest, consistently
from anchortrans.index.folding import has_other_script, name_hashes, searchable
from anchortrans.index.query.fulltext import FullText
from anchortrans.index.query.linkers import Linkers
from anchortrans.index.query.near import Neighbours
from anchortrans.index.query.older import older_texts
from anchortrans.index.query.varieties import as_shown, is_variety
from anchortrans.index.schema import KINDS, followed
from anchortrans.index.tables import Array, Table, groups, hashes, spans
from anchortrans.records import Anchor, Page, Relation, Usage
from anchortrans.text import clean, language, name_key
from anchortrans.text.urls import url_key, url_title, url_words

_CLOSEST, _ROWS_OF_CLOSEST = 5, 4  # the nearest few spellings show several senses; the others show one
_ROWS_OF_A_NAME = 500  # "here" may have millions
_ROWS_OF_A_TEXT = 20
_NAMED_PAGES = 100
_BATCH_ROWS = 10_000

P = ParamSpec("P")
T = TypeVar("T")


class Target(NamedTuple):
    """Something that a text names."""

    url: str
    title: str  # with its qualifier; from the URL where the target has no page
    page_id: int  # in a MediaWiki dump, or 0
    count: int  # type: ignore[assignment]  # links with this text
    is_title: bool  # the text is its title, or that of a redirect to it


def _checked_on_failure(question: Callable[Concatenate["Index", P], T]) -> Callable[Concatenate["Index", P], T]:
    """Opening checks only samples of a large table. After an error, a full check tells damage from a fault of ours."""

    @wraps(question)
    def ask(index: "Index", /, *arguments: P.args, **named: P.kwargs) -> T:
        try:
            return question(index, *arguments, **named)
        except (AnchortransError, KeyboardInterrupt):
            raise
        except BaseException:  # a panic in tantivy is no `Exception`
            index.check()
            raise

    return ask


class Index:
    """An index on disk. It may be used from several threads, and goes on answering while its folder is rebuilt."""

    _manifest: Manifest | None

    def __init__(self, folder: StrPath) -> None:
        self._folder = Path(folder)
        consistently(self._folder, self._load)

    def _load(self, manifest: Manifest) -> None:
        checks.check(self._folder, manifest, full=False)
        self.language, self.signature, self._manifest = manifest.language, manifest.signature, manifest
        self._open(self._folder / TABLES / manifest.tables)
        self._searches += older_texts(self._folder, manifest)

    @classmethod
    def at(cls, tables: Path, language: str) -> Self:
        """The tables of an index that is still being written."""
        index = cls.__new__(cls)
        index.language, index.signature, index._folder, index._manifest = language, "", tables, None
        index._open(tables)
        return index

    def _open(self, place: Path) -> None:
        self._urls, self._names, self._targets, self._glosses, self._spellings, grams = (
            Table(place / name) for name in schema.TABLE_NAMES
        )
        self._neighbours = Neighbours(self._spellings, grams, self._names)
        has_linkers = (place / schema.LINKERS).exists()
        self._linkers = Linkers(Table(place / schema.LINKERS), len(self._urls)) if has_linkers else None
        languages = self._names.packing.get("language", {}).get("palette", ())
        self._has_varieties = any(is_variety(schema.language_tag(number)) for number in languages)
        has_text = (place / textindex.FOLDER).is_dir()
        self._text = FullText(place / textindex.FOLDER, self._folder.absolute()) if has_text else None
        self._searches = [self._text] if self._text else []

    def check(self) -> None:
        """Read all of the index that the folder holds now, and raise `InputError` if any of it is damaged."""
        if self._manifest:
            consistently(self._folder, lambda manifest: checks.check(self._folder, manifest, full=True))

    @_checked_on_failure
    def search(self, name: str, hint: str = "") -> list[Page]:
        """The targets that are titled or linked with the name, then the pages whose text holds it as a phrase."""
        name, hint = clean(name), clean(hint)
        named = list(dict.fromkeys(self._names["target"][self._rows_of(name)].tolist()))[:_NAMED_PAGES]
        containing = _best_first(text.containing(name, hint, limits.SEARCH_PAGES) for text in self._searches)
        if hint:
            named = self._by_hint(named, hint)
        places = limits.SEARCH_PAGES - min(len(containing), limits.SEARCH_PAGES // 2)
        keys = list(dict.fromkeys([*named[:places], *containing, *named[places:]]))[: limits.SEARCH_PAGES]
        return self._pages(np.array(keys, np.uint64))

    @_checked_on_failure
    def anchors(self, urls: Sequence[str]) -> list[Anchor]:
        """For each URL its titles, then its most used anchors in each language. `target` is the URL as given."""
        both = schema.target_keys(self._final_keys(urls)[:, None], np.array([False, True])).ravel()
        listed, sizes = self._targets.rows(both, len(self._targets))
        rows, asked = self._targets["row"][listed].astype(int), np.arange(len(sizes)).repeat(sizes)
        # Other targets may have the same half of a key.
        is_own = (
            schema.target_keys(self._names["target"][rows], self._names["kind"][rows] == schema.ANCHOR) == both[asked]
        )
        targets = [urls[number] for number in (asked[is_own] // 2).tolist()]
        found: dict[str, list[Anchor]] = {}
        for anchor in self._anchors(self._names, rows[is_own], targets):
            found.setdefault(anchor.target, []).append(anchor)
        for url, anchors in found.items():
            if not url_title(url) and 0 < len(words := url_words(url)) <= limits.MAX_ANCHOR_CHARS:
                anchors.append(Anchor(words, url, kind="url"))
        return [anchor for anchors in found.values() for anchor in dict.fromkeys(anchors)]

    @_checked_on_failure
    def relatedness(self, urls: Sequence[str], others: Sequence[str]) -> list[tuple[Relation, ...]]:
        """For each URL, what links say of it and each of the others."""
        return self._linkers.relations(self._final_keys(urls), self._final_keys(others)) if self._linkers else []

    @_checked_on_failure
    def near(self, spellings: Sequence[str], by_sound: bool = True) -> list[Anchor]:
        """The anchors and titles at or near these spellings, nearest first; see `Neighbours.nearest`."""
        nearest = self._neighbours.nearest([clean(text)[: limits.MAX_NAME_CHARS] for text in spellings], by_sound)
        rows, sizes = self._names.rows(self._spellings.keys[nearest], _ROWS_OF_A_NAME)
        ranks = np.arange(len(sizes)).repeat(sizes)
        _, lengths = groups(ranks * 2 + (self._names["kind"][rows] == schema.ANCHOR))
        places = spans(np.zeros(len(lengths), int), lengths)
        return self._anchors(self._names, rows[places < np.where(ranks < _CLOSEST, _ROWS_OF_CLOSEST, 1)])

    @_checked_on_failure
    def exact(self, texts: Sequence[str]) -> list[Anchor]:
        """The titles, redirects and anchors with the key of one of these texts: titles first, then the most used."""
        keys = np.unique(name_hashes([clean(text) for text in texts]))
        return self._anchors(self._names, self._names.rows(keys, _ROWS_OF_A_TEXT)[0])

    @_checked_on_failure
    def link_shares(self, texts: Sequence[str]) -> list[float | None]:
        """Of the pages that hold each text, the share on which it is a link. None without such a link, or text."""
        rows, sizes = self._names.rows(name_hashes([clean(text) for text in texts]), _ROWS_OF_A_TEXT)
        pages = self._names["pages"][rows] * (self._names["kind"][rows] == schema.ANCHOR)
        linking = np.bincount(np.arange(len(sizes)).repeat(sizes), pages, len(sizes)).tolist()
        return [
            round(count / (max(count, self._text.count(text)) + 1), 4) if count and self._text else None
            for text, count in zip(texts, linking, strict=True)
        ]

    @_checked_on_failure
    def glosses(self, name: str) -> list[Anchor]:
        """What authors wrote beside a foreign name, most used first."""
        rows, _ = self._glosses.rows(name_hashes([clean(name)]), limits.MAX_GLOSSES)
        return self._anchors(self._glosses, rows)

    @_checked_on_failure
    def gloss_pairs(self) -> list[tuple[str, str]]:
        """The distinct (local text, foreign name) pairs of the exact glosses; of too many, the most used."""
        rows = np.flatnonzero(self._glosses["kind"][:] == schema.GLOSS)
        rows = rows[np.argsort(~self._glosses["pages"][rows], kind="stable")[: limits.MAX_GLOSS_PAIRS]]
        return sorted(set(zip(self._glosses.texts("text", rows), self._glosses.texts("foreign", rows), strict=True)))

    @_checked_on_failure
    def targets(self, text: str) -> list[Target]:
        """What an anchor text, title or redirect with this `name_key` points at, most used first."""
        rows, key = self._rows_of(clean(text)), name_key(text)
        rows = rows[np.array([name_key(found) == key for found in self._names.texts("text", rows)], bool)]
        counts: Counter[int] = Counter()
        titled = set()
        for target, kind, count in zip(
            *(self._names[c][rows].tolist() for c in ("target", "kind", "count")), strict=True
        ):
            counts[target] += count if kind == schema.ANCHOR else 0
            if kind != schema.ANCHOR:
                titled.add(target)
        ranked = counts.most_common()
        keys = np.array([target for target, _ in ranked], np.uint64)
        details = zip(ranked, self._pages(keys), self._urls["page_id"][self._urls.find(keys)].tolist(), strict=True)
        return [Target(page.url, page.title, page_id, n, target in titled) for (target, n), page, page_id in details]

    @_checked_on_failure
    def usages(self, phrases: Sequence[str], name: str = "") -> list[Usage]:
        """The phrases that the text of pages holds, each with a few sentences. Those that hold `name` come first."""
        try:
            return self._text.usages(phrases, clean(name)) if self._text else []
        except FileNotFoundError:
            # The pages' text is in too many files to keep open, so after a replacement the new index answers.
            if Manifest.read(self._folder) == self._manifest:
                raise
            return self._successor.usages(phrases, name)

    @cached_property
    def _successor(self) -> "Index":
        return Index(self._folder)

    def in_variety(self, anchors: list[Anchor], tag: str) -> list[Anchor]:
        """The anchors as readers of this variety see them, where a wiki's markup tells varieties apart."""
        if not self._has_varieties or language(tag).code != language(self.language).code:
            return anchors
        return as_shown(anchors, self.anchors(list(dict.fromkeys(anchor.target for anchor in anchors))), language(tag))

    def all_glosses(self) -> Iterator[tuple[str, Anchor]]:
        """Each foreign name with each text that stands beside it. Those of one name follow each other."""
        for start in range(0, len(self._glosses), _BATCH_ROWS):
            rows = np.arange(start, min(start + _BATCH_ROWS, len(self._glosses)))
            yield from zip(self._glosses.texts("foreign", rows), self._anchors(self._glosses, rows), strict=True)

    def shared_targets(self) -> Iterator[list[Anchor]]:
        """The answer of `anchors` for each URL whose anchors are in several languages or scripts."""
        keys, start = self._targets.keys, 0
        while start < len(keys):
            end = int(keys.searchsorted(keys[min(start + _BATCH_ROWS, len(keys)) - 1], "right"))
            rows = self._targets["row"][start:end].astype(int)
            rows, start = rows[self._names["kind"][rows] == schema.ANCHOR], end
            scripts = map(has_other_script, self._names.texts("text", rows))
            seen = set(
                zip(self._names["target"][rows].tolist(), self._languages(self._names, rows), scripts, strict=True)
            )
            shared = sorted(target for target, count in Counter(target for target, _, _ in seen).items() if count > 1)
            for _, anchors in groupby(self.anchors(self._addresses(np.array(shared, np.uint64))), attrgetter("target")):
                yield list(anchors)

    def _final_keys(self, urls: Sequence[str]) -> Array:
        """Of the pages where their redirects end."""
        ends = followed(self._urls, hashes(url_key(clean(url)) for url in urls))
        keys = np.full(len(ends), schema.NOWHERE, np.uint64)
        keys[ends >= 0] = self._urls.keys[ends[ends >= 0]]
        return keys

    def _rows_of(self, name: str) -> Array:
        return self._names.rows(name_hashes([name]), _ROWS_OF_A_NAME)[0]

    def _by_hint(self, keys: list[int], hint: str) -> list[int]:
        """First the targets with a word of the hint in their title or URL, then those with one in their text."""
        words = set(searchable(hint).split())
        pages = self._pages(np.array(keys, np.uint64))
        shared = [len(words.intersection(searchable(f"{page.title} {url_words(page.url)}").split())) for page in pages]
        by_title = [key for count, key in sorted(zip(shared, keys, strict=True), key=lambda pair: -pair[0]) if count]
        by_text = _best_first(text.fitting(hint, keys) for text in self._searches)
        return list(dict.fromkeys([*by_title, *by_text, *keys]))

    def _pages(self, keys: Array) -> list[Page]:
        rows = self._urls.find(keys)
        urls, titles = self._urls.texts("url", rows), self._urls.texts("title", rows)
        return [Page(url, title or url_title(url)) for url, title in zip(urls, titles, strict=True)]

    def _addresses(self, keys: Array) -> list[str]:
        rows = self._urls.find(keys)
        found = iter(self._urls.texts("url", rows[rows >= 0]))
        return [next(found) if row >= 0 else "" for row in rows.tolist()]

    def _anchors(self, table: Table, rows: Array, targets: list[str] | None = None) -> list[Anchor]:
        return list(
            map(
                Anchor,
                table.texts("text", rows),
                targets or self._addresses(table["target"][rows]),
                *(table[name][rows].tolist() for name in ("count", "pages", "sites")),
                self._addresses(table["source"][rows]),
                [KINDS[kind] for kind in table["kind"][rows].tolist()],
                self._languages(table, rows),
            )
        )

    @staticmethod
    def _languages(table: Table, rows: Array) -> list[str]:
        if "language" not in table.arrays:
            return [""] * len(rows)
        return list(map(schema.language_tag, table["language"][rows].tolist()))


def _best_first(answers: Iterable[dict[int, float]]) -> list[int]:
    """The keys of several searches' pages, by score."""
    scored = sorted((-score, key) for answer in answers for key, score in answer.items())
    return list(dict.fromkeys(key for _, key in scored))
