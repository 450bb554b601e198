"""How long work reports on itself. The library calls a function; only the command draws a bar."""

from collections.abc import Callable

Progress = Callable[[int, int | None], None]
"""Called with the units done so far, and the total if it is known."""


def no_progress(done: int, total: int | None) -> None:
    """The default `Progress`."""
