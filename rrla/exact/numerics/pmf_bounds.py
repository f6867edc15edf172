"""Floating-point lower bounds on probability mass functions over the integers.

Only sums and products of nonnegative numbers occur, and each result is scaled down by more than
its rounding error. Every entry is therefore a proved lower bound, and may be replaced by 0.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from flint import arb
from numpy.lib.stride_tricks import sliding_window_view

from rrla.exact.numerics.arrays import Array
from rrla.exact.numerics.generating_functions import PRECISION, to_ball
from rrla.runtime.interval import set_precision

UNIT_ROUNDOFF = 2.0**-53
MIN_PROBABILITY = 2.0**-64  # smaller entries are dropped, so no product underflows
MAX_UNDERFLOW = 2.0**-900  # bounds the absolute error from underflow in a long product
MIN_BLOCKED_LENGTH = 1000  # from this length on, a convolution is faster in blocks
BLOCK_SIZE = 64


def compute_round_down_factor(rounding_count: int) -> float:
    """Return 1 − (`rounding_count` + 1)·2⁻⁵³.

    A nonnegative float computed with `rounding_count` roundings, multiplied by this factor, is a
    lower bound on the exact value. The extra 1 covers that multiplication.
    """
    return 1 - (rounding_count + 1) * UNIT_ROUNDOFF


def round_down[Value: (float, Array)](value: Value, rounding_count: int) -> Value:
    """Return a lower bound on the exact `value`, which took `rounding_count` roundings."""
    return value * compute_round_down_factor(rounding_count)


def round_up[Value: (float, Array)](value: Value, rounding_count: int) -> Value:
    return value / compute_round_down_factor(rounding_count)


def bound_relative_error(rounding_count: int) -> float:
    return 1 - compute_round_down_factor(rounding_count)


def to_float_below(value: Fraction) -> float:
    return round_down(float(value), 1) if value > MIN_PROBABILITY else 0.0


def sum_round_down(values: Array) -> float:
    return round_down(float(values.sum()), values.size)


class PmfLowerBound(NamedTuple):
    """`probabilities[..., i]` ≤ P(offset + i). A leading axis indexes disjoint events."""

    offset: int
    probabilities: Array

    @staticmethod
    def from_array(offset: int, probabilities: Array, max_value: float = np.inf) -> PmfLowerBound:
        """Drop negligible entries and those above `max_value`. Overwrites `probabilities`."""
        if offset + probabilities.shape[-1] > max_value:
            probabilities = probabilities[..., : max(int(max_value) - offset + 1, 0)]
        is_retained = probabilities >= MIN_PROBABILITY
        indices = (is_retained if probabilities.ndim == 1 else is_retained.any(axis=0)).nonzero()[0]
        if not len(indices):
            return PmfLowerBound(0, probabilities[..., :0])
        probabilities *= is_retained
        return PmfLowerBound(
            offset + int(indices[0]), probabilities[..., indices[0] : indices[-1] + 1]
        )

    @property
    def is_empty(self) -> bool:
        return not self.probabilities.size

    @property
    def stop(self) -> int:
        return self.offset + self.probabilities.shape[-1]

    def convolve_with(self, other: PmfLowerBound, max_value: float = np.inf) -> PmfLowerBound:
        """Return the distribution of the sum of two independent variables, row by row."""
        offset = self.offset + other.offset
        max_length = int(min(max(max_value - offset + 1, 0), 2**62))
        a, b = self.probabilities[..., :max_length], other.probabilities[..., :max_length]
        return PmfLowerBound.from_array(offset, convolve_round_down(a, b, max_length), max_value)


POINT_MASS_AT_ZERO = PmfLowerBound(0, np.ones(1))
EMPTY_PMF = PmfLowerBound(0, np.zeros(0))


@lru_cache(maxsize=256)
def bound_poisson_pmf(mean: Fraction) -> PmfLowerBound:
    """Compute outwards from the mode; each further entry takes three more roundings."""
    if not mean:
        return POINT_MASS_AT_ZERO
    mode, radius = int(mean), 10 * isqrt(int(mean)) + 40
    with set_precision(PRECISION):
        rate = to_ball(mean)
        mode_probability = float((rate**mode * (-rate).exp() / arb(mode + 1).gamma()).lower())
    later = np.cumprod(float(mean) / np.arange(mode + 1, mode + radius))
    earlier = np.cumprod(np.arange(mode, max(mode - radius, 0), -1) / float(mean))
    probabilities = np.concatenate([earlier[::-1], [1.0], later]) * mode_probability
    rounding_count = 3 * abs(np.arange(-len(earlier), len(later) + 1)) + 4
    return PmfLowerBound.from_array(
        mode - len(earlier), probabilities * (1 - rounding_count * UNIT_ROUNDOFF)
    )


def convolve_round_down(a: Array, b: Array, max_length: float = np.inf) -> Array:
    """Convolve the last axis, to at least `max_length` entries. If `a` is 2-D, so is `b`."""
    min_length, width = min(a.shape[-1], b.shape[-1]), a.shape[-1] + b.shape[-1] - 1
    if not (a.size and b.size):
        return np.zeros((*b.shape[:-1], 0))
    if b.ndim == 1 and min_length < MIN_BLOCKED_LENGTH:
        return round_down(np.convolve(a, b), min_length)
    if a.ndim == 1 and (min_length >= MIN_BLOCKED_LENGTH or len(b) > 8):
        sums = _convolve_in_blocks(a, np.atleast_2d(b), int(min(max_length, width)))
        return round_down(sums.reshape(*b.shape[:-1], -1), min_length)
    if min_length < len(b):
        a, b = sorted((np.atleast_2d(a), b), key=lambda side: side.shape[1])
        sums = np.zeros((max(len(a), len(b)), width))
        for i in range(min_length):
            sums[:, i : i + b.shape[1]] += a[:, i, None] * b
        return round_down(sums, min_length)
    return np.array(
        [convolve_round_down(a if a.ndim == 1 else a[i], b[i], max_length) for i in range(len(b))]
    )


def _convolve_in_blocks(a: Array, rows: Array, width: int) -> Array:
    """Multiply by square blocks of the Toeplitz matrix of `a`, which BLAS does much faster."""
    size = min(BLOCK_SIZE, max(rows.shape[1], 16))
    segments = np.pad(rows, ((0, 0), (0, -rows.shape[1] % size)))
    segments = segments.reshape(len(rows), -1, size).swapaxes(0, 1).reshape(-1, size)
    toeplitz = sliding_window_view(np.pad(a, (size - 1, 2 * size)), size)
    blocks = -(-width // size)
    sums = np.zeros((blocks * len(rows), size))
    for j in range(min(blocks, -(-(len(a) - 1) // size) + 1)):
        out = sums[j * len(rows) :][: len(segments)]
        out += segments[: len(out)] @ toeplitz[j * size : (j + 1) * size][::-1].copy()
    return sums.reshape(blocks, len(rows), size).swapaxes(0, 1).reshape(len(rows), -1)[:, :width]


def add_pmfs(parts: Sequence[PmfLowerBound]) -> PmfLowerBound:
    """Return the sum of the pmfs of disjoint events. Missing rows count as 0."""
    nonempty = [part for part in parts if not part.is_empty] or parts[:1]
    offset, stop = min(part.offset for part in nonempty), max(part.stop for part in nonempty)
    sums = np.zeros((*max(part.probabilities.shape[:-1] for part in parts), stop - offset))
    for part in nonempty:
        rows = [slice(size) for size in part.probabilities.shape[:-1]]
        sums[*rows, part.offset - offset : part.stop - offset] += part.probabilities
    return PmfLowerBound(offset, round_down(sums, len(nonempty)))
