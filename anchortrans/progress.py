"""How long work reports on itself. The library calls a function; only the command draws a bar."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[int, int | None], None]
"""Called with the units done so far, and the total if it is known."""

Watcher = Callable[[str], AbstractContextManager[Progress]]  # shows a step, which it is told the name of

_watcher = ContextVar[Watcher | None]("watcher", default=None)


def no_progress(done: int, total: int | None) -> None:
    """The default `Progress`."""


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def watching(step: str) -> AbstractContextManager[Progress]:
    """Where a step that may be long reports."""
    return watcher(step) if (watcher := _watcher.get()) else nullcontext(no_progress)


def watched(
    step: str, items: Iterable[T], total: int | None = None, done_with: Callable[[T], int] | None = None
) -> Iterator[T]:
    """The items of a step that may be long. `done_with` says how far it is after one; by default, their count."""
    if _watcher.get() is None:
        yield from items
        return
    total = len(items) if total is None and isinstance(items, Sized) else total
    with watching(step) as progress:
        progress(0, total)
        for count, item in enumerate(items, 1):
            yield item
            progress(done_with(item) if done_with else count, total)
