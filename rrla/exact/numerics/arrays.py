"""Index arithmetic shared by the array methods."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from rrla.exact.numerics.generating_functions import PRECISION
from rrla.runtime.interval import set_precision

type Array = np.ndarray[Any, Any]

_THREAD_CONTROLLER = ThreadpoolController()


@contextmanager
def restrict_blas_threads() -> Iterator[None]:
    """Limit BLAS to one thread: the products are small, so more threads would mostly wait.

    The setting is process-wide, so it is changed under the lock on flint's precision.
    """
    with set_precision(PRECISION), _THREAD_CONTROLLER.limit(limits=1, user_api="blas"):
        yield


def select_integer_dtype(max_value: int) -> type[Any]:
    """Return the narrowest dtype that holds ±`max_value`."""
    return next((t for t in (np.int16, np.int32, np.int64) if max_value < np.iinfo(t).max), object)


def build_segment_indices(lengths: Array) -> Array:
    """Return 0, 1, …, length − 1 for each of `lengths`, concatenated."""
    return np.arange(lengths.sum()) - np.repeat(compute_segment_offsets(lengths), lengths)


def compute_segment_offsets(lengths: Array) -> Array:
    return np.cumsum(lengths) - lengths


def rank_rows(columns: Iterable[Array], row_count: int) -> tuple[Array, Array]:
    """Return each row's rank among the sorted distinct rows, and one row index for each rank."""
    key, span = np.zeros(row_count, np.int64), 1
    for column in columns:
        low = int(column.min())
        width = int(column.max()) - low + 1
        if width == 1:
            continue
        if column.dtype == object or width >= 2**31:
            column, low, width = np.unique(column, return_inverse=True)[1], 0, row_count
        if span * width >= 2**62:
            key, span = _rank_keys(key, span)
        key *= width
        key += column
        key -= low
        span *= width
    key, span = _rank_keys(key, span)
    representatives = np.empty(span, np.intp)
    representatives[key] = np.arange(row_count)
    return key, representatives


def _rank_keys(key: Array, span: int) -> tuple[Array, int]:
    if span > 16 * len(key):
        distinct, ranks = np.unique(key, return_inverse=True)
        return ranks, len(distinct)
    is_present = np.zeros(span, bool)
    is_present[key] = True
    used = np.flatnonzero(is_present)
    rank = np.empty(span, np.int32)
    rank[used] = np.arange(len(used))
    return rank[key].astype(np.int64), len(used)
