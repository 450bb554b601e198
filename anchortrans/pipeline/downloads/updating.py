"""From a language to its index: ask the mirror, fetch what is new, and index it."""

import hashlib
import logging
import shutil
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import Path

from anchortrans.backends.service import checked_url
from anchortrans.errors import InputError, SourceError
from anchortrans.files import StrPath
from anchortrans.index.build.builder import Report, build_index
from anchortrans.index.build.choosing import check_choice, loss_error
from anchortrans.index.checks import check
from anchortrans.index.entities.store import count_entities
from anchortrans.index.folder import TABLES, Manifest, StoredSource, is_index
from anchortrans.net.contact import VARIABLE, contact_of
from anchortrans.net.remote import ForbiddenError
from anchortrans.net.transport import new_client, user_agent
from anchortrans.pipeline.downloads.fetching import fetch, has_rows
from anchortrans.pipeline.downloads.mirror import ARTICLES, OPTIONAL, WIKIMEDIA, Dump, Mirror
from anchortrans.pipeline.downloads.receipts import Download, described, held_in, index_folder, reserved, write_receipt
from anchortrans.progress import Progress, no_progress
from anchortrans.text.wikis import edition

log = logging.getLogger(__name__)

_LEAST_KEPT = 0.5  # of the entities; no Wikipedia loses half of its articles between two dumps


def download(
    language: str,
    folder: StrPath | None = None,
    *,
    source_language: str | None = None,
    articles: bool = False,
    add: bool = False,
    replace: bool = False,
    mirror: str | None = None,
    contact: str | None = None,
    workers: int | None = None,
    progress: Progress = no_progress,
    index_progress: Progress = no_progress,
) -> Download:
    """Fetch and index the dumps of a language's Wikipedia. Calling it again resumes, or updates.

    Without `folder`, the index goes where every command finds it. `articles` adds the anchors, and `source_language`
    the redirects of that language's Wikipedia; an update keeps both.

    What else the index holds is kept with `add` and dropped with `replace`; without either, the run is refused.
    The earlier index stays until the new one is whole. `progress` is told of bytes fetched.
    """
    wiki, url, contact = edition(language), checked_url(mirror or WIKIMEDIA, "--mirror"), contact_of(contact)
    place = index_folder(wiki, folder)
    check_choice(add, replace)
    others = {edition(source_language)} - {wiki} if source_language else set()
    if place.exists() and not is_index(place) and (not place.is_dir() or any(place.iterdir())):
        raise InputError(f"{place} exists and is not an index, so it was left alone. Choose a new or empty folder.")
    if not contact and mirror is None:
        log.info("Wikimedia asks who is downloading. Give your e-mail address with --contact or %s.", VARIABLE)
    with reserved(wiki) as waiting, new_client() as client:
        client.headers["User-Agent"] = user_agent(contact)
        server, earlier = Mirror(client, url, wiki), described(wiki, place)
        held = {} if replace else held_in(place, wiki)
        refuse_loss = partial(_refuse_loss, place, {} if add else held)
        refuse_loss({kind for kind in held.values() if kind})
        try:
            dumps = server.dumps(articles or ARTICLES in (*earlier.dumps, *held.values()))
            others |= {edition(kind.split()[0]) for kind in held.values() if " " in kind}
            dumps += (dump for other in sorted(others) for dump in Mirror(client, url, other).redirects())
            versions = _versions(dumps)
            if versions == earlier.dumps and all(versions.values()) and not replace and _is_whole(place):
                log.info("The index of %s is up to date.", wiki.tag)
                return earlier
            refuse_loss(versions)
            paths = _filled(dict(zip(dumps, fetch(server, dumps, waiting, progress), strict=True)))
        except ForbiddenError as error:
            raise SourceError(f"{error}{'' if contact else ' Say who you are with --contact.'}") from None
        refuse_loss(kinds := set(paths.values()))
        report = build_index(
            paths,
            place,
            wiki.tag,
            add=add,
            replace=replace,
            workers=workers,
            progress=index_progress,
            outdated=[source.identity for source, kind in held.items() if kind in kinds],
            approve=partial(_refuse_shrinking, _entities(place) if held else 0, "langlinks" in kinds),
        )
        for problem in report.problems:
            log.warning("%s", problem)
        log.info("Indexed. Entities: %s; links: %s.", f"{report.entities:,}", f"{report.links:,}")
        write_receipt(place, versions)
        shutil.rmtree(waiting)
    return described(wiki, place)


def _refuse_loss(folder: Path, held: Mapping[StoredSource, str], renewed: Collection[str]) -> None:
    if dropped := [Path(source.name).name for source, kind in held.items() if kind not in renewed]:
        raise loss_error(folder, dropped)


def _versions(dumps: Sequence[Dump]) -> dict[str, str]:
    """By kind. The articles may come in many files."""
    versions: dict[str, str] = {}
    for dump in dumps:
        earlier = versions.get(dump.kind)
        versions[dump.kind] = (
            hashlib.sha256(f"{earlier}{dump.identity}".encode()).hexdigest()[:32] if earlier else dump.identity
        )
    return versions


def _filled(paths: Mapping[Dump, Path]) -> dict[Path, str]:
    """With their kinds, and without the optional dumps that hold nothing."""
    filled = {}
    for dump, path in paths.items():
        if has_rows(dump, path):
            filled[path] = dump.kind
        elif dump.kind in OPTIONAL:
            log.warning("%s is empty, so it does not give %s.", dump.name, OPTIONAL[dump.kind])
        else:
            raise SourceError(f"{dump.name} is empty, so nothing was changed. Try later, or use another --mirror.")
    return filled


def _refuse_shrinking(before: int, has_language_links: bool, report: Report) -> None:
    if not (report.entities if has_language_links else report.links):
        raise SourceError("The dumps give no entity, so nothing was changed. Try later, or use another --mirror.")
    if report.entities < _LEAST_KEPT * before:
        raise SourceError(
            f"The new dumps give {report.entities:,} entities, and the index has {before:,}, so it was kept. "
            "Try later, or give --replace to take them all the same."
        )


def _entities(folder: Path) -> int:
    return count_entities(folder / TABLES / Manifest.read(folder).tables) if _is_whole(folder) else 0


def _is_whole(folder: Path) -> bool:
    try:
        check(folder, Manifest.read(folder), full=True)
    except InputError:
        return False
    return True
