"""The user's choice of sources, and opening it."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from anchortrans.backends import registry
from anchortrans.backends.joined import Backends
from anchortrans.backends.protocols import AnchorBackend, BridgeBackend, Closable, SearchBackend
from anchortrans.errors import InputError
from anchortrans.files import StrPath, check_writable, downloaded_index
from anchortrans.net.settings import ServiceSettings
from anchortrans.text.wikis import edition

if TYPE_CHECKING:
    from anchortrans.net.session import Session

T = TypeVar("T")

INDEX = "index"  # the name of the local indexes, for keeping them to one role


@dataclass(frozen=True, kw_only=True)
class Source(ServiceSettings):
    """Where to look for evidence. Several choices add up.

    With no choice made it is `online`, except for the names of a document, which stay on this machine.
    """

    index: StrPath | Sequence[StrPath] | None = None
    search: str | SearchBackend | Sequence[str | SearchBackend] | None = None
    anchors: str | AnchorBackend | Sequence[str | AnchorBackend] | None = None
    sample: bool = False
    replay: StrPath | None = None
    record: StrPath | None = None
    offline: bool = False
    online: bool = False
    builtin: bool = True

    def __post_init__(self) -> None:
        if self.replay and (self.index or self.search or self.anchors or self.sample or self.online):
            raise InputError("--replay answers from the recording alone. Leave out the other sources.")
        live = ["--online"] * self.online + [one for one in self._services if isinstance(one, str)]
        if self.offline and live:
            raise InputError(f"--offline never touches the network, and {live[0]} needs it. Leave out one of them.")
        if self.record:
            check_writable(self.record, [self.replay, *_listed(self.index)])
        super().__post_init__()

    @property
    def _services(self) -> list[object]:
        return [choice for choice in _choices(self.search) + _choices(self.anchors) if choice != INDEX]

    @property
    def is_named(self) -> bool:
        """Whether any choice was made."""
        chosen = self.index, self.search, self.anchors, self.sample, self.replay, self.offline, self.online
        return any(chosen)

    @property
    def _is_online(self) -> bool:
        return self.online or not self.is_named

    @property
    def is_offline(self) -> bool:
        """Whether only this machine answers."""
        return not (self._is_online or self._services or self.replay)

    def for_documents(self) -> "Source":
        """A document may be confidential, so its names go only to a source that the user has named."""
        return self if self.is_named else replace(self, offline=True)

    @property
    def is_local(self) -> bool:
        """Whether only this machine answers, and nothing is recorded."""
        return self.is_offline and not self.record

    @property
    def first(self) -> "Source | None":
        """What to try before this source, so that only the names that it leaves in doubt reach the network."""
        if not self._is_online or self.record:
            return None
        return Source(offline=True, index=self.index, sample=self.sample, builtin=self.builtin)

    def open(self, language: str | None = None, source_language: str | None = None, bridges: bool = True) -> Backends:
        """The chosen backends as one. The languages choose the downloaded indexes and the sample's edition."""
        with ExitStack() as resources:
            indexes = self._open_indexes(language, source_language, resources)
            searchers, linkers = self._choose([one for one in indexes if isinstance(one, SearchBackend)], resources)
            others = [*(one for one in indexes if not isinstance(one, SearchBackend)), *self._open_builtin()]
            if self.record:
                from anchortrans.backends.recording import Recorder

                recorder = Recorder(Backends(searchers, linkers, self, ExitStack(), others=others), Path(self.record))
                searchers, linkers, others = [_closed_with(resources, recorder)], [recorder], []
            return Backends(searchers, linkers, self, resources.pop_all(), self.is_local, others, bridges)

    def _choose(
        self, indexes: Sequence[object], resources: ExitStack
    ) -> tuple[list[SearchBackend], list[AnchorBackend]]:
        if self.replay:
            from anchortrans.backends.recording import Replay

            replay = Replay(Path(self.replay))
            return [replay], [replay]
        opened = {INDEX: list(indexes)}

        @cache
        def session() -> "Session":
            from anchortrans.net.session import Session  # a local index needs neither httpx nor diskcache

            return Session(self, resources)

        def resolve(choice: object) -> list[object]:
            if not isinstance(choice, str):
                return [choice]
            if choice not in opened:
                opened[choice] = [_closed_with(resources, registry.create(choice, session))]
            if not opened[choice]:
                raise InputError("The backend 'index' needs an index. Add --index DIR.")
            return opened[choice]

        search, anchors = _choices(self.search), _choices(self.anchors)
        if self._is_online:
            search.append("wikipedia")
            anchors.append("wikipedia")
        if opened[INDEX] and INDEX not in search + anchors:
            search.append(INDEX)
            anchors.append(INDEX)
        searchers = [backend for choice in search for backend in resolve(choice)]
        linkers = [backend for choice in anchors for backend in resolve(choice)]
        searchers = searchers or [one for one in linkers if isinstance(one, SearchBackend)]
        linkers = linkers or [one for one in searchers if isinstance(one, AnchorBackend)]
        if not self.is_offline:
            searchers, linkers = searchers or resolve("wikipedia"), linkers or resolve("pages")
        return registry.in_role(searchers, "search"), registry.in_role(linkers, "anchors")

    def _open_builtin(self) -> list[BridgeBackend]:
        if self.replay or not self.builtin:
            return []
        from anchortrans.backends.builtin import Builtin

        return [Builtin()]

    def _open_indexes(self, language: str | None, source_language: str | None, resources: ExitStack) -> list[object]:
        tags, folders = [tag for tag in (language, source_language) if tag], list(map(Path, _listed(self.index)))
        if (self.offline or self._is_online) and not self.replay:
            folders += downloaded_indexes(tags)
        indexes: list[object] = []
        if folders:
            from anchortrans.backends.local import open_indexes

            indexes += open_indexes(list(dict.fromkeys(folders)), tags)
        if self.sample:
            from anchortrans.backends.sample import Sample

            indexes.append(_closed_with(resources, Sample(language)))
        return indexes


def downloaded_indexes(languages: Iterable[str]) -> list[Path]:
    """The indexes that `download` has made for these languages. An interrupted first download leaves none."""
    folders = (downloaded_index(edition(tag).host) for tag in languages)
    return [folder for folder in dict.fromkeys(folders) if (folder / "index.json").exists()]


def _listed(choice: object) -> list[Any]:
    if isinstance(choice, list | tuple):
        return list(choice)
    return [] if choice is None else [choice]


def _choices(choice: object) -> list[object]:
    """Backend objects as they are, and names in lower case; `a,b` is two names."""
    choices: list[object] = []
    for item in _listed(choice):
        choices += item.lower().replace(",", " ").split() if isinstance(item, str) else [item]
    return choices


def _closed_with(resources: ExitStack, backend: T) -> T:
    if isinstance(backend, Closable):
        resources.callback(backend.close)
    return backend
