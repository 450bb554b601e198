"""Which sources a run's index is made of. Nothing that the index holds is dropped unless the user says so."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from anchortrans import text
from anchortrans.corpus import Input, ReadOptions, expand
from anchortrans.errors import InputError
from anchortrans.index.build.sources import Origin, SourceFolder, origin_of, stored
from anchortrans.index.checks import check_sources
from anchortrans.index.folder import MANIFEST, Manifest, StoredSource

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    folder: Path
    files: Sequence[Input]
    indexes: Sequence[Path]  # to merge in
    options: ReadOptions
    add: bool
    replace: bool
    outdated: Collection[str]  # identities of sources that the files renew, though under other paths


def choose_sources(request: Request, scratch: Path) -> tuple[tuple[StoredSource, ...], dict[Input, SourceFolder]]:
    """The new index's sources, each once, and the files among them that may have to be read."""
    folder, earlier = request.folder, _earlier(request)
    brought = {other: _of_language(other, request.options.language) for other in request.indexes}
    if request.add and earlier:
        brought = {folder: _of_language(folder, request.options.language)} | brought
    held = {one.identity: SourceFolder(other, one) for other in reversed(brought) for one in brought[other].sources}
    # A URL is known by its address, and is fetched again only for a new index.
    files = [file for file in request.files if file.size or not _is_held(file, request.options, held)]
    origins = {file: origin_of(file, request.options) for file in files}
    origins |= _left_in_batches(held.values(), origins, request.options)
    named = {file: stored(file, request.options, earlier.tables if earlier else "") for file in origins}
    sources = {source.identity: source for source in named.values()}

    own = [SourceFolder(folder, source) for source in earlier.sources] if earlier else []
    renewed, changed = _renewed([*own, *held.values()], origins.values(), sources)
    renewed.update(request.outdated)
    kept = {identity: one for identity, one in held.items() if identity not in sources and identity not in renewed}
    if earlier and not request.replace:
        safe = {*sources, *kept, *renewed}
        _refuse_loss(request, earlier, [source for source in earlier.sources if source.identity not in safe])
    for other, manifest in brought.items():
        check_sources(other, manifest, [one.source for one in kept.values() if one.index == other])
    for identity, place in kept.items():
        SourceFolder(folder, place.source).copy_from(place.index, scratch)
        sources[identity] = place.source
    _report([one for one in named.values() if one.identity in held], changed)
    places = {file: SourceFolder(folder.absolute(), source) for file, source in named.items()}
    for file, place in places.items():
        place.prepare(origins[file])
    return tuple(sources[identity] for identity in sorted(sources)), places


def _earlier(request: Request) -> Manifest | None:
    try:
        return Manifest.read(request.folder) if (request.folder / MANIFEST).exists() else None
    except InputError:
        if request.replace:
            return None
        raise


def _of_language(folder: Path, tag: str) -> Manifest:
    manifest = Manifest.read(folder)
    if text.language(manifest.language).code != text.language(tag).code:
        raise InputError(f"{folder} is an index of {manifest.language}, not {tag}. Keep one index for each language.")
    return manifest


def _is_held(file: Input, options: ReadOptions, held: Mapping[str, SourceFolder]) -> bool:
    return stored(file, options, "").identity in held


def _left_in_batches(
    held: Collection[SourceFolder], origins: Mapping[Input, Origin], options: ReadOptions
) -> dict[Input, Origin]:
    """Small files are stored together. Where one of them has changed, the others are read again with it."""
    now = {path: digest for origin in origins.values() for path, digest in origin.files.items()}
    present, left = set(now.values()), []
    for files in (place.origin().files for place in held):
        others = [path for path, digest in files.items() if path not in now and digest not in present]
        if changed := [path for path, digest in files.items() if path in now and digest not in present]:
            if gone := [path for path in others if not Path(path).is_file()]:
                raise InputError(
                    f"{changed[0]} has changed, and was stored together with {gone[0]}, which is gone. "
                    "Put that file back, or name all that the index should hold, with --replace."
                )
            left += others
    return {file: origin_of(file, options) for file in (expand(left, options) if left else ())}


def _renewed(
    held: Sequence[SourceFolder], origins: Collection[Origin], sources: Collection[str]
) -> tuple[set[str], list[str]]:
    """The sources whose files are all named again, with no narrower filter; and those of the files that changed."""
    paths = {(path, origin.filters) for origin in origins for path in origin.files}
    digests = {(digest, origin.filters) for origin in origins for digest in origin.files.values()}
    renewed, changed = set(), {}
    for place in (place for place in held if place.source.identity not in sources):
        origin = place.origin()
        filters = {"", origin.filters} if origin.filters is not None else {each for _, each in paths}
        differing = [path for path, digest in origin.files.items() if all((digest, f) not in digests for f in filters)]
        if all(any((path, each) in paths for each in filters) for path in differing):
            renewed.add(place.source.identity)
            changed.update(dict.fromkeys(differing))
    return renewed, list(changed)


def _refuse_loss(request: Request, earlier: Manifest, dropped: Sequence[StoredSource]) -> None:
    if text.language(earlier.language).code != text.language(request.options.language).code:
        raise InputError(
            f"{request.folder} is an index of {earlier.language}, and --add cannot mix languages. "
            "Choose another folder, or give --replace."
        )
    if dropped:
        raise loss_error(request.folder, [source.name for source in dropped])


def check_choice(add: bool, replace: bool) -> None:
    if add and replace:
        raise InputError("--add keeps what the index holds, and --replace drops it. Give one of them.")


def loss_error(folder: Path, names: Sequence[str]) -> InputError:
    return InputError(
        f"The index {folder} holds {_listed(names)}, which this run would drop. "
        "Give --add to keep what it holds, or --replace to drop it."
    )


def _report(repeated: Sequence[StoredSource], changed: Sequence[str]) -> None:
    if repeated:
        log.info("Already in the index, so not counted again: %s.", _listed([source.name for source in repeated]))
    if changed:
        log.info("Changed since it was indexed, so it replaces its earlier self: %s.", _listed(changed))


def _listed(names: Sequence[str]) -> str:
    return names[0] + (f" and {len(names) - 1:,} more" if names[1:] else "")
