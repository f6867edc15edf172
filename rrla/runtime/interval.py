"""Closed intervals with rational ends, for simulated estimates and for proved enclosures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from threading import RLock

lazy from flint import ctx

from rrla.errors import Undefined

type Operand = Interval | Fraction | int
type Number = Interval | Fraction

_PRECISION_LOCK = RLock()


@contextmanager
def set_precision(bits: int) -> Iterator[None]:
    """Set flint's precision to `bits`, under a lock, since the setting is process-wide."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


def to_fraction(value: Fraction | int) -> Fraction:
    """Return `Fraction(value)`, without the cost of copying a Fraction."""
    return value if type(value) is Fraction else Fraction(value)


@dataclass(frozen=True)
class Interval:
    low: Fraction
    high: Fraction

    def __repr__(self) -> str:
        # Through Decimal, as Python refuses to print an integer of over 4300 digits.
        low, high = (
            f"Fraction({Decimal(endpoint.numerator)}, {Decimal(endpoint.denominator)})"
            for endpoint in (self.low, self.high)
        )
        return f"Interval(low={low}, high={high})"

    @staticmethod
    def from_value(value: Operand) -> Interval:
        if isinstance(value, Interval):
            return value
        value = to_fraction(value)
        return Interval(value, value)

    @staticmethod
    def from_radius(center: Operand, radius: Fraction) -> Interval:
        return Interval(-radius, radius) + center

    def __contains__(self, value: Fraction | int) -> bool:
        return self.low <= value <= self.high

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __abs__(self) -> Interval:
        if self.low.numerator >= 0:
            return self
        return Interval(max(-self.high, Fraction(0)), max(-self.low, self.high))

    def __add__(self, other: Operand) -> Interval:
        other = Interval.from_value(other)
        return Interval(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Operand) -> Interval:
        return self + -other

    def __rsub__(self, other: Operand) -> Interval:
        return -self + other

    def __mul__(self, other: Operand) -> Interval:
        if not isinstance(other, Interval):
            low, high = self.low * other, self.high * other
            return Interval(low, high) if other >= 0 else Interval(high, low)
        if self.low.numerator >= 0 and other.low.numerator >= 0:
            return Interval(self.low * other.low, self.high * other.high)
        products = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Interval(min(products), max(products))

    def __truediv__(self, other: Operand) -> Interval:
        other = Interval.from_value(other)
        if 0 in other:
            raise Undefined("division by an interval that contains zero")
        return self * Interval(1 / other.high, 1 / other.low)

    def __rtruediv__(self, other: Operand) -> Interval:
        return Interval.from_value(other) / self

    def __pow__(self, power: int) -> Interval:
        if power < 0:
            return 1 / self**-power
        base = self if power % 2 else abs(self)
        return Interval(base.low**power, base.high**power)

    __radd__ = __add__
    __rmul__ = __mul__


def enclose_from_lower_bounds(
    lows: Sequence[Fraction], total: Fraction = Fraction(1)
) -> list[Interval]:
    """Enclose numbers that sum to `total`, given a lower bound on each."""
    deficit = total - sum(lows)
    assert deficit >= 0, "the lower bounds sum to more than the total"
    return [Interval(low, low + deficit) for low in lows]
