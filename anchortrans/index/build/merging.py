"""The merge step, in three rounds: by URL, by name, then by target and n-gram.

Each function merges one range of keys from all runs. None depends on the order of the runs or on how the corpus was
cut, so the tables come out the same, byte for byte, on any number of workers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from anchortrans import limits
from anchortrans.index import schema, tables
from anchortrans.index.build.counting import counted
from anchortrans.index.folding import (
    NO_NAME,
    has_other_script,
    loose_words,
    name_hashes,
    roman_words,
    skeletons,
    without_spaces,
)
from anchortrans.index.grams import all_grams, gram_lists
from anchortrans.index.schema import HALF, NOWHERE, Role
from anchortrans.index.tables import Array, Columns, Lists, Table, groups, hashes, mixed, ordering, select, strings
from anchortrans.text import strip_qualifier
from anchortrans.text.urls import url_title


@dataclass(frozen=True)
class Partition:
    """One of `of` equal ranges of keys in the runs."""

    runs: Sequence[Path]
    number: int
    of: int

    def batches(self) -> list[Columns]:
        return [Table(run).partition(self.number, self.of) for run in self.runs]

    def rows(self) -> Columns:
        return tables.stack(self.batches())


def merge_urls(partition: Partition, out: Path) -> None:
    """Keep one row for each URL, spelled as its page does or else as most links do, and list the titles as names."""
    rows = partition.rows()
    spelling = hashes(rows["url"])
    _, same_spelling = np.unique(spelling, return_inverse=True)
    popularity = np.bincount(same_spelling, rows["links"])[same_spelling]
    tie_break = mixed(spelling, hashes(rows["title"]), rows["leads_to"], rows["page_id"])
    rows["leads_to"][rows["leads_to"] == rows["key"]] = NOWHERE  # as from http to https
    order = ordering(rows["key"], ~rows["role"], rows["leads_to"] == NOWHERE, -popularity, tie_break)
    rows = select(rows, order)
    starts, _ = groups(rows["key"])
    urls = select(rows, starts) | {"links": np.add.reduceat(rows["links"], starts)}
    tables.write(out / "urls", urls)

    titled, untitled = select(rows, np.flatnonzero(rows["title"] != "")), np.flatnonzero(urls["title"] == "")
    titles = [*titled["title"], *map(url_title, urls["url"][untitled])]
    texts = [strip_qualifier(title) if title.endswith((")", "）")) else title for title in titles]
    kinds = np.where(titled["role"] == Role.PAGE, schema.TITLE, schema.REDIRECT)
    names: Columns = {
        "key": name_hashes(texts),
        "text": strings(texts),
        "kind": np.concatenate([kinds, np.full(len(untitled), schema.URL)]).astype(np.uint8),
        "target": np.concatenate([titled["key"], urls["key"][untitled]]),
    }
    is_name = (names["key"] != NO_NAME) & (np.fromiter(map(len, texts), int) <= limits.MAX_ANCHOR_CHARS)
    names = select(names, np.flatnonzero(is_name))
    ones = np.ones(len(names["key"]), int)
    names["mark"] = np.full(len(ones), schema.UNMARKED)
    names["uses"] = Lists(ones, schema.uses(names["target"], np.zeros(len(ones), np.uint64), ones))
    tables.write_sorted(out / "names.run", names)


def merge_names(partition: Partition, out: Path, urls: Path) -> None:
    """Count the uses of each text for each target, and list the rows by target and the spellings by n-gram."""
    # Titles have no language, and nor has what format 1 read.
    batches = [{"language": np.zeros(len(batch["key"]), np.uint64)} | batch for batch in partition.batches()]
    rows = tables.stack(batches)
    del batches
    _write_linkers(rows, Table(urls), out)
    names = counted(rows, Table(urls))
    tables.write(out / "names", {name: names[name] for name in sorted(names)})
    is_other_script = np.fromiter(map(has_other_script, names["text"]), bool)
    by_target = {
        "key": schema.target_keys(names["target"], names["kind"] == schema.ANCHOR),
        "row": np.arange(len(names["key"]), dtype=np.uint32),
        "group": mixed(names["language"], is_other_script).astype(np.uint32),
    }
    tables.write_sorted(out / "targets.run", by_target | {name: names[name] for name in ("kind", "pages", "count")})
    starts, _ = groups(names["key"])
    _write_spellings(names["key"][starts], names["text"][starts].tolist(), names["kind"][starts] < schema.ANCHOR, out)


def _write_linkers(rows: Columns, urls: Table, out: Path) -> None:
    targets, same_target = np.unique(rows["target"], return_inverse=True)
    ends = schema.followed(urls, targets)
    targets[ends >= 0] = urls.keys[ends[ends >= 0]]
    uses: Lists = rows["uses"]
    links = (targets & ~schema.LOWER_HALF)[same_target].repeat(uses.sizes) | uses.values[:, 0] >> HALF
    tables.write(
        out / "linkers.run", {"key": tables.distinct(links[(rows["kind"] == schema.ANCHOR).repeat(uses.sizes)])}
    )


def merge_linkers(partition: Partition, out: Path) -> None:
    """List the pages that link to each target."""
    tables.write(out / schema.LINKERS, {"key": tables.distinct(partition.rows()["key"])})


def merge_glosses(partition: Partition, out: Path, urls: Path) -> None:
    rows = partition.rows()
    rows = select(rows, np.argsort(rows["mark"]))  # of two writings of a foreign name, the first is kept
    tables.write(out / "glosses", counted(rows, Table(urls)))


def merge_targets(partition: Partition, out: Path, first_rows: Sequence[int]) -> None:
    """Keep each target's most used rows of `names`, in each language and script, so that none crowds out another.

    Each run numbers its rows from zero, hence `first_rows`.
    """
    batches = partition.batches()
    for batch, first in zip(batches, first_rows, strict=True):
        batch["row"] += np.uint32(first)
    rows = tables.stack(batches)
    order = ordering(rows["key"], rows["kind"], ~rows["pages"], ~rows["count"], rows["row"])
    ranks = _ranks(mixed(rows["key"][order], rows["group"][order]))
    order, ranks = order[ranks < limits.MAX_ANCHORS_PER_PAGE], ranks[ranks < limits.MAX_ANCHORS_PER_PAGE]
    by_rank = np.argsort(ranks, kind="stable")
    kept = order[np.sort(by_rank[_ranks(rows["key"][order[by_rank]]) < limits.MAX_ANCHORS_IN_ALL_LANGUAGES])]
    tables.write(out / "targets", {"key": (rows["key"][kept] >> HALF).astype(np.uint32), "row": rows["row"][kept]})


def _ranks(values: Array) -> Array:
    """How many equal values come before each."""
    order = np.argsort(values, kind="stable")
    starts, sizes = groups(values[order])
    ranks = np.empty(len(values), np.intp)
    ranks[order] = np.arange(len(values)) - starts.repeat(sizes)
    return ranks


def merge_grams(partition: Partition, out: Path, first_rows: Sequence[int]) -> None:
    """List the spellings that hold each n-gram."""
    batches = zip(partition.batches(), first_rows, strict=True)
    postings = np.concatenate([batch["key"] + np.uint64(first) for batch, first in batches])
    postings.sort(kind="stable")  # which merges the sorted batches, ten times as fast as sorting afresh
    tables.write(out / "grams", gram_lists(postings))


def _write_spellings(keys: Array, texts: list[str], is_title: Array, out: Path) -> None:
    words = loose_words(texts)
    roman = roman_words([text if has_other_script(text) else "" for text in words])
    letters, sounds = without_spaces(words), skeletons(roman)
    lengths = {
        name: np.fromiter(map(len, column), int).clip(max=255).astype(np.uint8)
        for name, column in (("letters", letters), ("sounds", sounds))
    }
    columns = {"key": keys, "is_title": is_title, "roman": strings(roman)}
    tables.write(out / "spellings", columns | lengths)
    tables.write(out / "grams.run", {"key": all_grams(letters, sounds)})
