"""Just-in-time compilation of inner loops, with numba."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compile_kernel(function: Callable[..., Any]) -> Any:
    try:
        return njit(nogil=True, cache=True)(function)
    except RuntimeError:  # neither the package directory nor the user's cache is writable
        return njit(nogil=True)(function)
