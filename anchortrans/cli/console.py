"""Notes and progress on standard error."""

import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SILENT_SECONDS, _SECONDS_BETWEEN_LINES, _SECONDS_BETWEEN_FRAMES = 2, 10, 0.1
_FIRST_STEP = 0.01  # of the total


def printable(text: str) -> str:
    """Strangers' text with nothing left that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


class ProgressBar(ExitStack):
    """A bar on a terminal; elsewhere a line now and then. A short step stays silent."""

    def __init__(self, step: str) -> None:
        super().__init__()
        self._step = step
        self._start: tuple[float, int] | None = None  # the time of the first report, and what was done by then
        self._due, self._is_going = 0.0, False
        self._draw: Callable[[int, int | None, str], None] | None = None

    def __call__(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        if total is not None and done >= total:  # the next report begins another run, as for the next language
            self.close()
            self._start = self._draw = None
        elif self._start is None:
            self._start, self._due, self._is_going = (now, done), now + _SILENT_SECONDS, False
        elif not self._is_going and total and 0 < done - self._start[1] < total * _FIRST_STEP:
            self._is_going = True  # the wait for the first answer is start-up, and says nothing of the rate
            self._start, self._due = (now, done), max(self._due, now + _SILENT_SECONDS)
        elif now >= self._due:
            gained = done - self._start[1]
            left = _time_left((now - self._start[0]) * (total - done) / gained) if total and gained > 0 else ""
            state = f"{done / total:.0%}{left}" if total else f"{done:,}"
            if sys.stderr.isatty():
                self._draw, self._due = self._draw or self._bar(), now + _SECONDS_BETWEEN_FRAMES
                self._draw(done, total, state)
            else:
                self._due = now + _SECONDS_BETWEEN_LINES
                note(f"{self._step}: {state}")

    def _bar(self) -> Callable[[int, int | None, str], None]:
        from rich.progress import BarColumn, Progress

        columns = "{task.description}", BarColumn(), "{task.fields[state]}"
        bar = self.enter_context(Progress(*columns, console=_console(), transient=True, redirect_stdout=False))
        task = bar.add_task(self._step, total=None, state="")
        return lambda done, total, state: bar.update(task, completed=done, total=total, state=state)


@cache
def _console() -> "Console":
    """One for all bars, so that a step's stands under that of its job."""
    from rich.console import Console

    return Console(stderr=True)


def _time_left(seconds: float) -> str:
    size, unit = (1, "s") if seconds < 90 else (60, "min") if seconds < 5400 else (3600, "h")
    return f", about {max(round(seconds / size), 1)} {unit} left"
