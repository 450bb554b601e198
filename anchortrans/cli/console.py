"""Notes and progress on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from anchortrans.progress import Progress

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LINES = 10


def printable(text: str) -> str:
    """Strangers' text with nothing left that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on a terminal; elsewhere a line now and then, so that short runs stay silent."""
    if not sys.stderr.isatty():
        yield _progress_lines(description)
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _progress_lines(description: str) -> Progress:
    last = time.monotonic()

    def report(done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            note(f"{description}: {done / total:.0%}" if total else f"{description}: {done:,}")

    return report
