"""Many names at once, with the results in the order of the names."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from anchortrans.errors import AnchortransError
from anchortrans.limits import LOOKUP_GC_THRESHOLD
from anchortrans.pipeline import worker_notes
from anchortrans.records import Entry, Result

T = TypeVar("T")
U = TypeVar("U")
Lookup = Callable[[list[Entry]], list[Result]]

_CHUNK = 32
_worker: list[Lookup] = []


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def in_threads(function: Callable[[T], U], items: Iterable[T], threads: int) -> Iterator[U]:
    """For live sources, where a lookup mostly waits."""
    if threads == 1:
        return map(function, items)
    return _in_order(ThreadPoolExecutor(threads), function, items, window=4 * threads)


def in_processes(start: Callable[[], Lookup], entries: Iterator[Entry], processes: int) -> Iterator[Result]:
    """For a local index, where a lookup computes. Each process calls `start` once."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor  # slow to import
    from multiprocessing import get_context

    context = get_context("spawn")
    try:
        with worker_notes.passed_on(context) as notes:
            executor = ProcessPoolExecutor(processes, context, _start_worker, (start, notes))
            for results in _in_order(executor, _look_up_chunk, chunks(entries, _CHUNK), window=3 * processes):
                yield from results
    except BrokenProcessPool as error:
        raise AnchortransError("A worker process died, perhaps for want of memory. Try --workers 1.") from error


def _in_order(executor: Executor, function: Callable[[T], U], items: Iterable[T], window: int) -> Iterator[U]:
    """Like `Executor.map`, which would read the whole input first."""
    pending: deque[Future[U]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        executor.shutdown(wait=not pending, cancel_futures=True)


def _start_worker(start: Callable[[], Lookup], notes: worker_notes.Send) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()
    _worker.append(start())
    gc.freeze()
    gc.set_threshold(LOOKUP_GC_THRESHOLD)
    gc.enable()
    worker_notes.send_to(notes)  # only now, as the parent has said what there is to say of opening the sources


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _look_up_chunk(entries: list[Entry]) -> list[Result]:
    return _worker[0](entries)
