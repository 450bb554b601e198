"""Who runs the tasks: this process, local processes or a Dask cluster. Tasks pass their data through files."""

import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

from anchortrans.errors import InputError, MissingExtraError, SourceError
from anchortrans.limits import GC_THRESHOLD
from anchortrans.progress import Progress, watched, watched_by
from anchortrans.version import __version__

T = TypeVar("T")
Task = Callable[[Progress], None]
"""A piece of work that can be pickled, and that may be run again after a crash."""

_POLL_SECONDS = 0.5
_CLUSTER_SECONDS = 15
_RESUME = "Run the same command again to resume"


def quiet(function: Callable[..., None], *arguments: object) -> Task:
    """A task that is too short to report its progress."""
    return partial(_quietly, function, arguments)


def _quietly(function: Callable[..., None], arguments: tuple[object, ...], progress: Progress) -> None:
    function(*arguments)


@dataclass(frozen=True)
class Workers:
    count: int
    scratch: Path
    executor: Executor | None = None

    def start(self, task: Callable[[], T]) -> Callable[[], T]:
        """Begin a task beside the others, if there is a worker to spare. Calling the result finishes it."""
        if self.executor is None:
            return task
        file = _ProgressFile(self.scratch / f"progress-{time.time_ns()}")
        return partial(_awaited, self.executor.submit(_watched, task, file), file)

    def run(self, tasks: Sequence[Task], report: Callable[[list[float]], None]) -> None:
        """Run the tasks to their end, and report now and then which share of each is done."""
        shares = [0.0] * len(tasks)
        if self.executor is None:
            for number, task in enumerate(tasks):

                def progress(done: int, total: int | None, number: int = number) -> None:
                    shares[number] = done / total if total else 0.0
                    report(shares)

                task(progress)
                progress(1, 1)
            return
        files = [_ProgressFile(self.scratch / f"progress-{time.time_ns()}-{n}") for n in range(len(tasks))]
        pending = {self.executor.submit(task, files[number]): number for number, task in enumerate(tasks)}
        while pending:
            for future in wait(pending, _POLL_SECONDS, FIRST_EXCEPTION).done:
                future.result()
                shares[pending.pop(future)] = 1.0
            for number in list(pending.values())[: 2 * self.count]:
                shares[number] = max(shares[number], files[number].read()[0])
            report(shares)


@dataclass
class _ProgressFile:
    """Progress goes through a file, which works alike for a local process and for another machine."""

    path: Path
    step: str = ""
    written: float = 0.0

    def __call__(self, done: int, total: int | None) -> None:
        if total and time.monotonic() - self.written > _POLL_SECONDS:
            self.written = time.monotonic()
            self.path.write_text(f"{done / total:f}\t{self.step}\n", encoding="ascii")

    def read(self) -> tuple[float, str]:
        """The share that is done, and of which step."""
        with suppress(OSError, ValueError):  # not started, or being written
            share, step = self.path.read_text(encoding="ascii").split("\t")
            return float(share), step.strip()
        return 0.0, ""


def _watched(task: Callable[[], T], file: _ProgressFile) -> T:
    with watched_by(lambda step: nullcontext(_ProgressFile(file.path, step))):
        return task()


def _awaited(future: Future[T], file: _ProgressFile) -> T:
    """Meanwhile the worker's steps are shown as this process's."""
    reports = iter(lambda: None if wait([future], _POLL_SECONDS).done else file.read(), None)
    for step, own in groupby(filter(itemgetter(1), reports), itemgetter(1)):
        deque(watched(step, own, 1000, lambda report: int(999 * report[0])), maxlen=0)
    return future.result()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(count: int, scratch: Path) -> Iterator[Workers]:
    if count == 1:
        yield Workers(1, scratch)
        return
    # A fork starts at once, but is safe only on Linux and without other threads.
    context = multiprocessing.get_context(
        "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"
    )
    stop_signal, stop = context.Pipe(duplex=False)
    with stop_signal, stop, ProcessPoolExecutor(count, context, _serve_until, (stop_signal,)) as executor:
        try:
            yield Workers(count, scratch, executor)
        except BrokenProcessPool as error:
            raise SourceError(f"A worker died, perhaps for lack of memory. {_RESUME}, with fewer --workers.") from error
        except BaseException:
            stop.send_bytes(b"stop")
            raise


def _serve_until(stop_signal: Any) -> None:
    """End this worker as soon as its parent gives up or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(GC_THRESHOLD)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        multiprocessing.connection.wait([stop_signal, parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster_workers(address: str, scratch: Path) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise MissingExtraError.of("dask", "--scheduler") from None
    dask: Any = distributed  # it has few annotations
    try:
        client = dask.Client(address, timeout=_CLUSTER_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address!r} is no scheduler address ({error}). Write it as tcp://HOST:PORT.") from error
    except OSError as error:
        raise SourceError(f"No Dask scheduler answers at {address}. Start one, or check the address.") from error
    with client:
        _check_cluster(client, scratch)
        client.run(gc.set_threshold, GC_THRESHOLD)
        try:
            yield Workers(sum(client.nthreads().values()) or 1, scratch, client.get_executor(pure=False))
        except (dask.KilledWorker, dask.CancelledError, dask.comm.CommClosedError) as error:
            raise SourceError(f"The cluster lost a task: see its workers' logs and memory. {_RESUME}.") from error


def _check_cluster(client: Any, scratch: Path) -> None:
    try:
        client.wait_for_workers(1, timeout=_CLUSTER_SECONDS)
    except TimeoutError:
        raise SourceError("The Dask scheduler has no workers. Start some with: dask worker ADDRESS") from None
    for worker, answer in client.run(_version_if_shared, scratch, on_error="return").items():
        if answer is None:
            raise InputError(
                f"The worker {worker} cannot see {scratch.parents[1]}. Use a folder that all workers share."
            )
        if answer != __version__:
            raise InputError(f"The worker {worker} does not run anchortrans {__version__}. Install it there.")


def _version_if_shared(scratch: Path) -> str | None:
    from anchortrans.version import __version__

    return __version__ if scratch.is_dir() else None
