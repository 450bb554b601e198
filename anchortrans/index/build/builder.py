"""Building an index: read what has not been read yet, merge everything, then switch to the result."""

import dataclasses
import logging
import secrets
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from anchortrans import limits, text
from anchortrans.corpus import Input, ReadOptions, expand
from anchortrans.errors import InputError
from anchortrans.files import StrPath
from anchortrans.index.build import databases, rounds
from anchortrans.index.build.choosing import Request, check_choice, choose_sources
from anchortrans.index.build.mapping import Tally, map_part
from anchortrans.index.build.sources import SourceFolder, digest
from anchortrans.index.build.workers import Workers, cluster_workers, cores, local_workers
from anchortrans.index.checks import write_checksums
from anchortrans.index.entities.glosses import write_glosses
from anchortrans.index.folder import MANIFEST, TABLES, Manifest, claimed, is_index, published, remove_unused
from anchortrans.index.query.reader import Index
from anchortrans.index.schema import Role
from anchortrans.index.tables import Array, Table
from anchortrans.progress import Progress, no_progress

log = logging.getLogger(__name__)

PART_BYTES = 64_000_000  # stored; an interrupted run loses at most this much reading for each worker
SMALL_BYTES = 300_000  # a second process would take longer to start than to help
_READING_SHARE = 0.55
_PROGRESS_STEPS = 1000
_BATCH_ROWS = 1_000_000

Share = Callable[[float], None]  # told which share of a step is done


@dataclass(frozen=True, slots=True)
class Report:
    """What the index holds now, and what could not be read into it."""

    files: int
    pages: int
    redirects: int
    links: int
    names: int  # distinct anchors and titles, by key
    glosses: int
    damaged: int  # records that were skipped
    cut_off: tuple[str, ...]  # files
    problems: tuple[str, ...]  # the first few of each file
    entities: int = 0
    segments: int = 0  # of translation memories


def build_index(
    inputs: Iterable[StrPath],
    folder: StrPath,
    language: str,
    *,
    add: bool = False,
    replace: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
    outdated: Collection[str] = (),
    approve: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Make `folder` an index of the inputs: files, folders, URLs and other indexes.

    What else it holds is kept with `add` and dropped with `replace`; without either, such a run is refused. A changed
    file takes the place of its earlier self. Until the new index is complete the earlier one stays, and what has been
    read is not read again, so calling this again resumes. `scheduler` is the address of a Dask cluster.

    `outdated` has the identities of sources that the inputs renew. `approve` may raise to keep the earlier index.
    """
    check_choice(add, replace)
    folder, tag = Path(folder), text.language(language).tag
    options = dataclasses.replace(options or ReadOptions(), language=tag)
    if workers is not None and not 1 <= workers <= limits.MAX_WORKERS:
        raise InputError(f"Cannot run {workers} workers. Choose from 1 to {limits.MAX_WORKERS}.")
    for declared in options.page_languages:
        text.language(declared)
    inputs = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    others = [Path(location) for location in inputs if is_index(Path(location))]
    files = expand((location for location in inputs if Path(location) not in others), options)
    is_adding = add and (folder / MANIFEST).exists()
    if not (files or others or is_adding):
        raise InputError("There is nothing to index. Name at least one file, folder or URL.")
    is_small = not (others or is_adding) and sum(file.size or PART_BYTES for file in files) < SMALL_BYTES
    count = workers or (1 if is_small else cores())

    with claimed(folder) as scratch:
        sources, unread = choose_sources(Request(folder, files, others, options, add, replace, outdated), scratch)
        manifest = Manifest(tag, digest(tag, *(source.folder for source in sources)), secrets.token_hex(8), sources)
        with cluster_workers(scheduler, scratch) if scheduler else local_workers(count, scratch) as pool:
            _read(unread, options, pool, partial(_report, progress, 0, _READING_SHARE))
            report = _merge(manifest, folder.absolute(), pool, partial(_report, progress, _READING_SHARE, 1))
        approve(report)
        manifest.write(folder)
        remove_unused(folder, manifest)
    return report


def _read(files: dict[Input, SourceFolder], options: ReadOptions, pool: Workers, report: Share) -> None:
    """The map step, for every part that an earlier run has not finished."""
    if any(place.is_started() for place in files.values()):
        log.info("What an earlier run has read is not read again.")
    files = {file: place for file, place in files.items() if not place.is_complete()}
    share = min(PART_BYTES, max(1, sum(file.size for file in files) // pool.count))
    parts = [part for file, place in files.items() for part in place.unread(file, round(file.size / share))]
    parts.sort(key=lambda part: -part.size)
    sizes = [part.size or PART_BYTES for part in parts]
    tasks = [partial(map_part, part, options, files[part.source].part(part.number), pool.scratch) for part in parts]
    pool.run(tasks, lambda shares: report(float(np.average(shares, weights=sizes))))


def _merge(manifest: Manifest, folder: Path, pool: Workers, report: Share) -> Report:
    parts = {part: source for source in manifest.sources for part in SourceFolder(folder, source).parts()}
    tallies = [(source, Tally.read(part)) for part, source in parts.items()]
    problems = tuple(dict.fromkeys(problem for _, tally in tallies for problem in tally.problems))
    out = folder / TABLES / manifest.tables
    with published(out, pool.scratch) as draft:
        finish_databases = databases.start(list(parts), draft, manifest.language, pool)
        rounds.merge(list(parts), folder, draft, pool, report)
        entities, segments = finish_databases()
        if not (len(Table(draft / "urls")) or entities or segments):
            cause = f"The first problem: {problems[0]}." if problems else "Check the files and any filters."
            raise InputError(f"The inputs hold no page, link, entity or segment, so no index was written. {cause}")
        write_glosses(Index.at(draft, manifest.language).all_glosses(), draft)
        write_checksums(draft)
    roles = _roles(Table(out / "urls"))
    return Report(
        files=len(manifest.sources),
        pages=int(roles[Role.PAGE]),
        redirects=int(roles[Role.REDIRECT]),
        links=sum(tally.links for _, tally in tallies),
        names=len(Table(out / "spellings")),
        glosses=len(Table(out / "glosses")),
        damaged=sum(tally.damaged for _, tally in tallies),
        cut_off=tuple(dict.fromkeys(source.name for source, tally in tallies if tally.cut_off)),
        problems=problems,
        entities=entities,
        segments=segments,
    )


def _roles(urls: Table) -> Array:
    """How many URLs have each role. Unpacking a whole Wikipedia's at once would take gigabytes."""
    counts = np.zeros(len(Role), int)
    for start in range(0, len(urls), _BATCH_ROWS):
        counts += np.bincount(urls["role"][start : start + _BATCH_ROWS], minlength=len(Role))
    return counts


def _report(progress: Progress, start: float, end: float, share: float) -> None:
    progress(round(_PROGRESS_STEPS * (start + (end - start) * share)), _PROGRESS_STEPS)
