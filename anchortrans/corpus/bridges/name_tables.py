"""Name tables, alias tables, and tables of aligned sentences."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, groupby

from anchortrans import text
from anchortrans.corpus.bridges.headers import Header, header_of
from anchortrans.corpus.bridges.rows import EntityRow, NameRow, SegmentRow, batched, packed
from anchortrans.corpus.contents import Damage, Record
from anchortrans.corpus.io.parts import Part
from anchortrans.corpus.io.starts import start_of
from anchortrans.corpus.io.streams import local_copy
from anchortrans.corpus.options import ReadOptions
from anchortrans.errors import InputError
from anchortrans.limits import MAX_NAME_CHARS, MAX_UNREADABLE_ROWS
from anchortrans.progress import Progress
from anchortrans.records import parse_type
from anchortrans.tables import Column, Row, encoding_advice, is_error_value, open_table
from anchortrans.tables.formulas import unguard
from anchortrans.tables.statuses import is_approved, is_placeholder

_BROKEN = (EOFError, gzip.BadGzipFile, zlib.error)
_ITEM = re.compile(r"Q\d+")
_FAME = re.compile(r"(\d{1,6})([.,]0+)?")
_USUAL_RATIO = 3


def read_part(part: Part, options: ReadOptions, progress: Progress) -> Iterator[Record]:
    source = part.source
    header = header_of(source, start_of(source), options.language)
    if header is None:
        raise InputError(f"{source.name} has changed while it was read. Run the command again.")
    problems: list[Damage] = []  # that every stripe meets
    rows = _rows(part, header, options, progress, problems)
    if header.has_aliases:
        yield from batched(_aliases(rows, header, part), "aliases", part)
    elif header.has_sentences:
        yield from batched(_segments(rows, header), "segments", part)
    else:
        yield from batched(_entities(rows, header, source.name), "entities", part)
    yield from problems if part.reports else ()


def _rows(
    part: Part, header: Header, options: ReadOptions, progress: Progress, problems: list[Damage]
) -> Iterator[Row]:
    """The values are the names by language, then `language` and `alias`, or else `type`, `languages` and the id."""
    name = part.source.name

    def note(error: InputError) -> None:
        place, _, reason = str(error).removeprefix(str(path)).partition(": ")
        if len(problems) >= MAX_UNREADABLE_ROWS:
            raise InputError(f"Most rows of {name} cannot be read, such as{place[1:]}: {reason}")
        problems.append(Damage(name + place, reason))

    others = ("language", "alias") if header.has_aliases else ("type", "languages", header.identifier or "wikidata")
    first, *rest = header.languages
    statuses = [*(f"{heading} status" for heading in header.languages), "status"]
    columns = [Column(first), *(Column(each, required=False) for each in (*rest, *others, *statuses))]
    advice = encoding_advice(header.languages.values())
    ratio, done = 1 if part.source.compression == "plain" else _USUAL_RATIO, 0
    with local_copy(part.source, ("plain", "gzip")) as path:
        try:
            with open_table(
                path, columns, encoding=options.encoding, advice=advice, verbatim=True, on_bad_row=note
            ) as table:
                # One subject's aliases stay in one stripe, so every stripe must see them all.
                own, stripes = (table, part.of) if header.has_aliases else (table.rows(part.holds), 1)
                for count, (line, values, cells) in enumerate(own, 1):
                    yield Row(line, _approved(values[: -len(statuses)], values[-len(statuses) :], header), cells)
                    if count % 1000 == 0:
                        done += 1000 * len("\t".join(cells).encode()) // ratio
                        progress(min(done // stripes, part.size), part.size)
        except InputError as error:
            if not isinstance(error.__cause__, _BROKEN):
                raise
            problems.append(Damage(name, "the file is cut off or damaged", cut_off=True))


def _approved(values: list[str], statuses: list[str], header: Header) -> list[str]:
    """Without the names that their own status rules out. That of the whole row, which comes last, rules out all."""
    if not any(statuses):
        return values
    *own, whole = (is_approved(status, is_ours=header.is_ours) for status in statuses)
    return [value if whole and counts else "" for value, counts in zip(values, own, strict=False)] + values[len(own) :]


def _titles(values: list[str], header: Header) -> list[NameRow]:
    titles = compress(zip(header.languages.values(), values, strict=False), values)
    return [(tag, "title", title) for tag, cell in titles if (title := _name(cell))]


@lru_cache(maxsize=64)  # many languages of a row have one title
def _name(cell: str) -> str:
    cell = unguard(cell)
    return "" if len(cell) > MAX_NAME_CHARS or is_error_value(cell) or is_placeholder(cell) else text.clean(cell)


def _entities(rows: Iterable[Row], header: Header, name: str) -> Iterator[tuple[int, EntityRow] | Damage]:
    for line, values, _ in rows:
        written_type, written_fame, identifier = values[-3:]
        try:
            entity_type = parse_type(written_type) if written_type else None
        except InputError:
            entity_type = None  # tables have types of their own, such as MISC or "river"
        fame = _FAME.fullmatch(written_fame or "0")
        if not fame:
            yield Damage(f"{name}, line {line}", f"languages is {written_fame[:20]!r}, not a whole number")
        elif titles := _titles(values, header):
            yield line, (identifier if _ITEM.fullmatch(identifier) else "", entity_type, int(fame[1]), packed(titles))


def _aliases(rows: Iterable[Row], header: Header, part: Part) -> Iterator[tuple[int, EntityRow] | Damage]:
    for subject, group in groupby(rows, lambda row: row.values[:-2]):
        first = next(group)
        if not part.holds(first.line):
            continue
        aliases: list[NameRow] = []
        for line, (*_, tag, cell), _ in chain([first], group):
            try:
                if alias := _name(cell):
                    aliases.append((text.language(tag).tag, "alias", alias))
            except InputError:
                yield Damage(f"{part.source.name}, line {line}", f"{tag[:20]!r} is not a language tag")
        if aliases and (titles := _titles(subject, header)):
            yield first.line, ("", None, 0, packed(titles + aliases))


def _segments(rows: Iterable[Row], header: Header) -> Iterator[tuple[int, SegmentRow]]:
    for line, values, _ in rows:
        cells = zip(header.languages.values(), values, strict=False)
        yield (
            line,
            (str(line), {tag: text.clean(unguard(cell)) for tag, cell in cells if cell and not is_placeholder(cell)}),
        )
