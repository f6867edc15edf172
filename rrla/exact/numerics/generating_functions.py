"""Sequences indexed by sample size, in integers or in balls.

If a[n] and b[n] are the weights of samples of n points from two disjoint sets of cells, samples
from their union have weight Σ C(n, i) a[i] b[n − i]: a product of exponential generating functions.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

from flint import arb, arb_poly, fmpq, fmpz, fmpz_poly

from rrla.errors import OutOfReach
from rrla.runtime.interval import Interval, set_precision

MAX_BINARY_EXPONENT = 2_000_000

# An int, fmpz or Fraction in exact arithmetic, and an arb otherwise. No union supports these
# operators, since the two kinds never mix.
type Scalar = Any
type Series = Sequence[Scalar]

FLOAT_PRECISION = 64  # at this precision a method may use floats, with an error bound
PRECISION = 128
MAX_PRECISION = 4096


@dataclass(frozen=True)
class SeriesArithmetic:
    """Series up to size `T`. `precision` is the number of bits of a ball, or None for integers."""

    T: int
    precision: int | None

    @property
    def uses_floats(self) -> bool:
        return self.precision == FLOAT_PRECISION

    def set_precision(self) -> AbstractContextManager[None]:
        return set_precision(self.precision or PRECISION)

    def convert_number(self, value: Scalar) -> Scalar:
        return arb(value) if self.precision else fmpz(value)

    def compute_ratio(self, numerator: Scalar, denominator: Scalar) -> Scalar:
        if self.precision:
            return arb(numerator) / denominator
        return Fraction(int(numerator), int(denominator))

    def compute_powers(self, base: int) -> Series:
        """Return the total sample weight at each size, for cells whose weights sum to `base`."""
        return [
            *accumulate([self.convert_number(base)] * self.T, mul, initial=self.convert_number(1))
        ]

    @cached_property
    def factorials(self) -> Series:
        return [*accumulate(range(1, self.T + 1), mul, initial=self.convert_number(1))]

    @cached_property
    def _scales(self) -> Series:
        """T!/n!, which keeps the coefficients of the generating functions integers."""
        return [*accumulate(range(self.T, 0, -1), mul, initial=self.convert_number(1))][::-1]

    @cached_property
    def _binomials(self) -> Series:
        counts, T = range(1, self.T + 1), self.T
        return [
            *accumulate(counts, lambda c, n: c * (T + 1 - n) / n, initial=self.convert_number(1))
        ]

    def convolve_series(self, a: Series, b: Series, total: int) -> Series:
        """Return the series of the union of two sets of cells. `total` is the weight of all cells.

        Balls retain only the terms at sizes that are likely in a sample of T. The others change a
        coefficient by at most `max_dropped_term` times the other factor's `mass`.
        """
        if not self.precision:
            first, second = (
                fmpz_poly([*map(mul, series, self._scales, strict=False)]) for series in (a, b)
            )
            scaled = first.mul_low(second, self.T + 1)
            return [scaled[n] / (scale * self._scales[0]) for n, scale in enumerate(self._scales)]
        tilts = _compute_tilts(self, total)
        left, right = (
            _TruncatedSeries.from_terms([*map(mul, series, tilts, strict=False)], self.precision)
            for series in (a, b)
        )
        error = arb(0, 1) * (
            left.max_dropped_term * right.mass + right.max_dropped_term * left.mass
        )
        product = (left.terms * right.terms).left_shift(left.start + right.start)
        return [(product[n] + error) / tilt for n, tilt in enumerate(tilts)]

    def convolve_at_T(self, a: Series, b: Series) -> Scalar:
        return sum(map(mul, map(mul, a, reversed(b), strict=False), self._binomials, strict=False))

    def count_bits(self, total: int) -> int:
        return self.precision or self.T * total.bit_length()


get_arithmetic = lru_cache(maxsize=16)(SeriesArithmetic)


class _TruncatedSeries(NamedTuple):
    start: int
    terms: arb_poly
    max_dropped_term: arb
    mass: arb

    @staticmethod
    def from_terms(terms: list[arb], precision: int) -> _TruncatedSeries:
        magnitudes = [term.abs_upper() for term in terms]
        cutoff = max(magnitudes) / 2**precision
        retained = [n for n, term in enumerate(terms) if term.abs_lower() > cutoff] or [0]
        start, stop = retained[0], retained[-1] + 1
        max_dropped_term = max(magnitudes[:start] + magnitudes[stop:], default=arb(0))
        return _TruncatedSeries(
            start, arb_poly(terms[start:stop]), max_dropped_term, sum(magnitudes, arb(0))
        )


@lru_cache(maxsize=2)
def _compute_tilts(numbers: SeriesArithmetic, total: int) -> Series:
    """Return (T/total)ⁿ/n!, which turns weights into multiples of Poisson probabilities."""
    T = numbers.T
    return [*accumulate(range(1, T + 1), lambda tilt, n: tilt * T / (total * n), initial=arb(1))]


def to_ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def to_interval(value: arb) -> Interval:
    """Convert `value` to rational endpoints. A part below 2⁻⁸¹⁹² is added to the radius.

    Raises OutOfReach if its binary exponent exceeds MAX_BINARY_EXPONENT.
    """
    epsilon = arb(2) ** (-2 * MAX_PRECISION)

    def to_fraction(exact: arb) -> Fraction:
        mantissa, exponent = exact.man_exp()
        if exponent > MAX_BINARY_EXPONENT:
            raise OutOfReach(f"a value exceeds the limit of 2^{MAX_BINARY_EXPONENT:,}")
        return int(mantissa) * Fraction(2) ** int(exponent)

    if value.is_exact() and (value == 0 or abs(value) > epsilon):
        return Interval.from_value(to_fraction(value))
    centre = to_fraction(value.mid()) if abs(value.mid()) > epsilon else Fraction(0)
    radius = to_fraction(value.rad()) if value.rad() > epsilon else to_fraction(epsilon)
    return Interval.from_radius(centre, radius + to_fraction(epsilon) * (centre == 0))
