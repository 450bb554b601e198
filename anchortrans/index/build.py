"""Building an index: read what has not been read yet, merge everything, then switch to the result."""

import hashlib
import json
import logging
import secrets
import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from anchortrans import __version__, limits, text
from anchortrans.corpus import Input, Part, ReadOptions, expand, split
from anchortrans.errors import InputError
from anchortrans.files import StrPath, write_text
from anchortrans.index import rounds
from anchortrans.index.folder import (
    MANIFEST,
    SOURCES,
    TABLES,
    TALLY,
    Manifest,
    StoredSource,
    claimed,
    damaged,
    is_index,
    published,
    remove_unused,
)
from anchortrans.index.fulltext import link_or_copy
from anchortrans.index.mapping import Tally, map_part
from anchortrans.index.schema import Role
from anchortrans.index.tables import Table
from anchortrans.index.workers import Workers, cluster_workers, cores, local_workers
from anchortrans.progress import Progress, no_progress

log = logging.getLogger(__name__)

PART_BYTES = 64_000_000  # stored; an interrupted run loses at most this much reading for each worker
SMALL_BYTES = 300_000  # a second process would take longer to start than to help
_READING_SHARE = 0.8
_PROGRESS_STEPS = 1000
_PLAN = "plan.json"

Source = TypeVar("Source", Input, StoredSource)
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


def build_index(
    inputs: Iterable[StrPath],
    folder: StrPath,
    language: str,
    *,
    add: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    options: ReadOptions | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Make `folder` an index of the inputs: files, folders, URLs and other indexes.

    With `add` it also keeps what it holds. Until the new index is complete the earlier one stays, and what has been
    read is not read again, so calling this again resumes. `scheduler` is the address of a Dask cluster.
    """
    folder, tag = Path(folder), text.language(language).tag
    options = replace(options or ReadOptions(), language=tag)
    if workers is not None and not 1 <= workers <= limits.MAX_WORKERS:
        raise InputError(f"Cannot run {workers} workers. Choose from 1 to {limits.MAX_WORKERS}.")
    for declared in options.page_languages:
        text.language(declared)
    inputs = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    others = {Path(location): _manifest(Path(location), tag) for location in inputs if is_index(Path(location))}
    files = expand(location for location in inputs if Path(location) not in others)

    with claimed(folder) as scratch:
        earlier = Manifest.read(folder) if (folder / MANIFEST).exists() else None
        sources = {source.identity: source for source in _manifest(folder, tag).sources} if add and earlier else {}
        for other, manifest in others.items():
            for source in _new(manifest.sources, sources):
                sources[source.identity] = _copied(source, other, folder, scratch)
        unread = {file: _stored(file, options) for file in _new(files, sources)}
        sources |= {source.identity: source for source in unread.values()}
        if not sources:
            raise InputError("There is nothing to index. Name at least one file, folder or URL.")

        is_small = (
            not others and not add and all(file.size for file in files) and sum(f.size for f in files) < SMALL_BYTES
        )
        count = workers or (1 if is_small else cores())
        with cluster_workers(scheduler, scratch) if scheduler else local_workers(count, scratch) as pool:
            _read(unread, options, folder.absolute(), pool, partial(_report, progress, 0, _READING_SHARE))
            ordered = tuple(sorted(sources.values(), key=lambda source: source.identity))
            manifest = Manifest(tag, _digest(tag, *(s.folder for s in ordered)), secrets.token_hex(8), ordered)
            report = _merge(manifest, folder.absolute(), pool, partial(_report, progress, _READING_SHARE, 1))
        manifest.write(folder)
        remove_unused(folder, manifest)
    if earlier and (dropped := sum(source.identity not in sources for source in earlier.sources)):
        log.info("%d of the files that %s held are no longer in it. Next time, --add keeps them.", dropped, folder)
    return report


def _manifest(folder: Path, tag: str) -> Manifest:
    manifest = Manifest.read(folder)
    if text.language(manifest.language).code != text.language(tag).code:
        raise InputError(f"{folder} is an index of {manifest.language}, not {tag}. Keep one index for each language.")
    return manifest


def _new(found: Sequence[Source], known: dict[str, StoredSource]) -> list[Source]:
    for source in found:
        if source.identity in known:
            log.info("%s is already in the index, so it is counted once.", source.name)
    return [source for source in found if source.identity not in known]


def _stored(file: Input, options: ReadOptions) -> StoredSource:
    return StoredSource(file.identity, file.name, _digest(file.identity, repr(options), __version__))


def _copied(source: StoredSource, origin: Path, folder: Path, scratch: Path) -> StoredSource:
    original, copy = origin / SOURCES / source.folder, folder / SOURCES / source.folder
    _parts(origin, source)
    if not (copy.exists() and _is_complete(copy)):
        shutil.rmtree(copy, ignore_errors=True)
        with published(copy, scratch, durable=False) as draft:
            shutil.copytree(original, draft, copy_function=link_or_copy, dirs_exist_ok=True)
    return source


def _read(files: dict[Input, StoredSource], options: ReadOptions, folder: Path, pool: Workers, report: Share) -> None:
    """The map step, for every part that an earlier run has not finished."""
    places = {file: folder / SOURCES / source.folder for file, source in files.items()}
    places = {file: place for file, place in places.items() if not _is_complete(place)}
    share = min(PART_BYTES, max(1, sum(file.size for file in places) // pool.count))
    parts = [part for file, place in places.items() for part in _planned(file, place, round(file.size / share))]
    pending = [part for part in parts if not (places[part.source] / str(part.number)).exists()]
    if len(pending) < len(parts) or len(places) < len(files):
        log.info("Resuming: what an earlier run has read is not read again.")
    pending.sort(key=lambda part: -part.size)
    sizes = [part.size or PART_BYTES for part in pending]
    tasks = [partial(map_part, part, options, places[part.source] / str(part.number), pool.scratch) for part in pending]
    pool.run(tasks, lambda shares: report(float(np.average(shares, weights=sizes))))


def _planned(file: Input, place: Path, pieces: int) -> list[Part]:
    """The parts of a file. A run that resumes must cut it as before, however many workers it has."""
    plan = _plan(place)
    parts = split(file, plan.get("pieces", max(1, pieces)))
    if not plan:
        place.mkdir(parents=True, exist_ok=True)
        write_text(place / _PLAN, json.dumps({"pieces": max(1, pieces), "parts": len(parts)}))
    return parts


def _plan(place: Path) -> dict[str, int]:
    return dict(json.loads((place / _PLAN).read_bytes())) if (place / _PLAN).exists() else {}


def _is_complete(place: Path) -> bool:
    return all((place / str(number)).is_dir() for number in range(_plan(place).get("parts", 1)))


def _parts(folder: Path, source: StoredSource) -> list[Path]:
    place = folder / SOURCES / source.folder
    if not _is_complete(place):
        raise damaged(folder, f"what was read from {source.name} is missing")
    return [place / str(number) for number in range(_plan(place)["parts"])]


def _merge(manifest: Manifest, folder: Path, pool: Workers, report: Share) -> Report:
    parts = {part: source for source in manifest.sources for part in _parts(folder, source)}
    tallies = [(source, Tally(**json.loads((part / TALLY).read_bytes()))) for part, source in parts.items()]
    problems = tuple(dict.fromkeys(problem for _, tally in tallies for problem in tally.problems))
    out = folder / TABLES / manifest.tables
    with published(out, pool.scratch) as draft:
        rounds.merge(list(parts), draft, pool, report)
        if not len(Table(draft / "urls")):
            cause = f"The first problem: {problems[0]}." if problems else "Check the files and any filters."
            raise InputError(f"The inputs hold no page and no link, so no index was written. {cause}")
    roles = Table(out / "urls")["role"]
    return Report(
        files=len(manifest.sources),
        pages=int(np.count_nonzero(roles == Role.PAGE)),
        redirects=int(np.count_nonzero(roles == Role.REDIRECT)),
        links=sum(tally.links for _, tally in tallies),
        names=len(Table(out / "spellings")),
        glosses=len(Table(out / "glosses")),
        damaged=sum(tally.damaged for _, tally in tallies),
        cut_off=tuple(dict.fromkeys(source.name for source, tally in tallies if tally.cut_off)),
        problems=problems,
    )


def _report(progress: Progress, start: float, end: float, share: float) -> None:
    progress(round(_PROGRESS_STEPS * (start + (end - start) * share)), _PROGRESS_STEPS)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]
