"""Compiling the inner loops."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]
Array = NDArray[Any]
# Widens an index, so that a kernel is not compiled again for each width of its arguments.
wide = cast(Callable[[Any], int], np.int64)
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _QuickCache(FunctionCache):
    """Numba sets up its whole compiler, SciPy included, before it loads any code. Our kernels need only its runtime."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        base: Any = super()
        try:
            cast(Any, rtsys).initialize(target_context)
            return base._load_overload(sig, target_context)
        except (AttributeError, OSError):  # another release of numba, or an unreadable cache
            return base.load_overload(sig, target_context)


def kernel(function: _Function) -> _Function:
    """Compile on first use. The code is kept beside the package or, where that is read-only, in the user's cache."""
    compiled: Any = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written, so every process compiles
        compiled.enable_caching()
        compiled._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
    return cast(_Function, compiled)


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le"), np.int32)
