"""Compiling the inner loops with numba, which is imported only when it is worth the wait.

Loading numba takes a second, and its first compilation ten. A short job is over sooner if its kernels run as the
plain Python that they are written in, so they do until the work adds up to about either wait. Both give the same bits.
"""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

logger = logging.getLogger(__name__)

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
Hashes = NDArray[np.int64]
Array = NDArray[Any]
# Widens an index, so that a kernel is not compiled again for each width of its arguments.
wide = cast(Callable[[Any], int], np.int64)
_Function = TypeVar("_Function", bound=Callable[..., Any])

_lock = threading.Lock()
_WORTH_LOADING, _WORTH_COMPILING = 2e6, 3e7  # steps, of which each takes about a third of a microsecond
_steps = 0.0
_unregistered: list[Callable[..., Any]] = []


def inner(function: _Function) -> _Function:
    """A function that kernels call. It is compiled with them, and stays plain Python for other callers."""
    _unregistered.append(function)
    return function


def kernel(steps: Callable[..., float] = lambda *_: math.inf) -> Callable[[_Function], _Function]:
    """`steps` estimates the work of a call from its arguments. A kernel without it is always compiled.

    The code is kept beside the package or, where that is read-only, in the user's cache.
    """

    def decorate(function: _Function) -> _Function:
        compiled: Callable[..., Any] | None = None
        worth = _WORTH_LOADING

        @wraps(function)
        def call(*arguments: Any) -> Any:
            nonlocal compiled, worth
            if compiled is None and _add_steps(steps(*arguments)) >= worth:
                with _lock:
                    compiled, worth = compiled or _compiled(function, arguments), _WORTH_COMPILING
            if compiled:
                return compiled(*arguments)
            with np.errstate(all="ignore"):
                return function(*arguments)

        return cast(_Function, call)

    return decorate


def _add_steps(steps: float) -> float:
    global _steps
    _steps += steps
    return _steps


def expect_some_names() -> None:
    """Use the code that an earlier run has compiled from the first call on."""
    _add_steps(_WORTH_LOADING)


def expect_many_names() -> None:
    """Compile from the first call on."""
    _add_steps(math.inf)


class _TooSoonError(Exception):
    pass


def _compiled(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any] | None:
    """None if no earlier run has left its code, and the work is not yet worth compiling it."""
    import numba
    from numba.core import event
    from numba.extending import overload, register_jitable

    class Announcer(event.Listener):
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"] is compiled:
                if _steps < _WORTH_COMPILING:
                    raise _TooSoonError
                _announce()

        def on_end(self, ended: Any) -> None:
            pass

    while _unregistered:
        helper = _unregistered.pop()
        if helper is items:
            overload(items)(lambda array: lambda array: array)
        else:
            register_jitable(error_model="numpy")(helper)
    try:
        compiled = numba.njit(nogil=True, error_model="numpy", cache=True)(function)
    except RuntimeError:  # no folder can be written, so every process compiles
        compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(_TooSoonError), event.install_listener("numba:compile", Announcer()):
        compiled.compile(tuple(map(numba.typeof, arguments)))
        return cast(Callable[..., Any], compiled)
    return None


@cache
def _announce() -> None:
    logger.info("Compiling the name model's inner loops. This takes about 10 seconds, and is kept for later runs.")


@inner
def items(array: Array) -> Any:
    """The array, for reading and writing single items. Python does that three times as fast through a memoryview."""
    return array.data


@inner
def log_or_least(value: float) -> float:
    """The log of 0 is minus infinity in compiled code, and an error in Python."""
    return math.log(value) if value > 0.0 else -math.inf


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)
