"""Confidence intervals that hold at every sample size, rounded outwards."""

from fractions import Fraction
from math import ceil, floor, log, log1p, sqrt

import numpy as np
from numpy.typing import ArrayLike

from rrla.runtime.interval import Interval

# Far above the rounding error of the floats that come in, and of the sums taken here.
_SLACK = Fraction(1, 2**36)
_TINY = Fraction(1, 2**1000)  # floats lose their precision just below this
_GRID = 10**12
_UNIT_INTERVAL = Interval(Fraction(0), Fraction(1))


def bound_mean(values: ArrayLike, support: Interval, alpha: float) -> Interval:
    """Apply Maurer and Pontil's empirical Bernstein bound, with `alpha`/2 on each side."""
    rescaled = _rescale_to_unit(values, support)
    n, level = len(rescaled), log(4 / alpha)
    if n < 2:
        return support
    sample_mean = rescaled.mean()
    rescaled -= sample_mean
    # einsum, unlike a matrix product, adds in the same order on any number of cores.
    variance = np.einsum("r,r->", rescaled, rescaled) / (n - 1)
    radius = sqrt(2 * variance * level / n) + 7 * level / (3 * (n - 1))
    interval = _round_outwards(sample_mean - radius, sample_mean + radius)
    estimate = support.low + interval * (support.high - support.low)
    return _clip_interval(_pad_interval(estimate, support), support)


def bound_probability(events: ArrayLike, alpha: float) -> Interval:
    """Return the p that Chernoff's bound exp(−n·KL(frequency ‖ p)) accepts at level `alpha`."""
    indicators = np.asarray(events)
    if indicators.dtype != bool or indicators.ndim != 1 or not len(indicators):
        raise ValueError("`events` must be a nonempty one-dimensional Boolean array")
    frequency = np.count_nonzero(indicators) / len(indicators)
    level = log(2 / alpha) / len(indicators)
    low = 1 - _solve_kl_upper_bound(1 - frequency, level)
    interval = _round_outwards(low, _solve_kl_upper_bound(frequency, level))
    return _clip_interval(Interval.from_radius(interval, _SLACK), _UNIT_INTERVAL)


def bound_covariance(a: ArrayLike, b: ArrayLike, support: Interval, alpha: float) -> Interval:
    """Use Cov(A, B) = E(A − s)(B − t) − E(A − s) E(B − t), for any constants s and t.

    s and t are the means of a pilot sample, which is then discarded. The second term is nearly
    zero, so most of `alpha` is allocated to the first.
    """
    first, second = _rescale_to_unit(a, support), _rescale_to_unit(b, support)
    if len(first) != len(second):
        raise ValueError(f"`a` has {len(first)} values and `b` has {len(second)}")
    pilot = 1 + len(first) // 100
    s, t = first[:pilot].mean(), second[:pilot].mean()
    first, second = first[pilot:] - s, second[pilot:] - t
    range_a, range_b = _UNIT_INTERVAL - Fraction(s), _UNIT_INTERVAL - Fraction(t)
    products = bound_mean(first * second, range_a * range_b, 0.98 * alpha)
    shifts = bound_mean(first, range_a, 0.01 * alpha) * bound_mean(second, range_b, 0.01 * alpha)
    width = support.high - support.low
    rounding_error = 4 * _bound_rounding_error(support) * width
    return Interval.from_radius((products - shifts) * width**2, rounding_error)


def _rescale_to_unit(values: ArrayLike, support: Interval) -> np.ndarray:
    """Map `values` from `support` to [0, 1]. Raises ValueError if one lies outside it."""
    sample = np.asarray(values, dtype=float)
    if sample.ndim != 1:
        raise ValueError(f"`values` must be one-dimensional, got shape {sample.shape}")
    if not len(sample):
        return sample
    allowed, extremes = _pad_interval(support, support), np.array([sample.min(), sample.max()])
    if not float(allowed.low) <= extremes[0] <= extremes[1] <= float(allowed.high):
        raise ValueError(f"a value lies outside [{support.low}, {support.high}]")
    low, width = float(support.low), float(support.high - support.low) or 1
    rescaled = sample - low
    rescaled /= width
    if extremes[0] < low or extremes[1] - low > width:  # by rounding
        rescaled.clip(0, 1, out=rescaled)
    return rescaled


def _solve_kl_upper_bound(frequency: float, level: float) -> float:
    """Return an upper bound on the largest p with KL(`frequency` ‖ p) ≤ `level`."""
    low, high = frequency, 1.0
    while low < (p := (low + high) / 2) < high:
        success_term = frequency * log(frequency / p) if frequency else 0
        failure_term = (1 - frequency) * (log1p(-frequency) - log1p(-p))
        low, high = (p, high) if success_term + failure_term <= level else (low, p)
    return high


def _bound_rounding_error(support: Interval) -> Fraction:
    return _SLACK * max(abs(support).high, _TINY)


def _pad_interval(interval: Interval, support: Interval) -> Interval:
    return Interval.from_radius(interval, _bound_rounding_error(support))


def _round_outwards(low: float, high: float) -> Interval:
    return Interval(Fraction(floor(low * _GRID), _GRID), Fraction(ceil(high * _GRID), _GRID))


def _clip_interval(interval: Interval, support: Interval) -> Interval:
    return Interval(max(interval.low, support.low), min(interval.high, support.high))
