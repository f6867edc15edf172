"""The range of a parameter, and the values in it that a search visits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from numbers import Integral

from rrla.errors import InputError
from rrla.experiment.real import Real, require_exact
from rrla.formula.vocabulary import Range

type ParameterRange = IntegerRange | RealRange
type ParameterValue = int | Fraction

SMALL_INTEGER_COUNT = 6
LARGE_OFFSETS = (8, 10, 12, 14, 16, 23, 32, 64, 128, 256, 512, 1000, 2000, 4000, 10**4, 10**6)
SIMPLE_ODDS = tuple(map(Fraction, ("1", "1/2", "2", "1/3", "3", "1/9", "9")))
EXTREME_EXPONENTS = (1, 2, 3, 4, 6, 9)
MAX_ODDS = Fraction(10**9 - 1)


@dataclass(frozen=True)
class IntegerRange:
    """The integers from `min_value` to `max_value`, both included. None leaves an end unbounded."""

    min_value: int | None = None
    max_value: int | None = None

    def __post_init__(self) -> None:
        for end in (self.min_value, self.max_value):
            if end is not None and not isinstance(end, Integral):
                raise InputError(f"an end of IntegerRange must be an int or None, got {end!r}.")
        if self.origin not in self.bounds:
            raise InputError(f"IntegerRange({self.min_value}, {self.max_value}) is empty.")

    @property
    def bounds(self) -> Range:
        return Range("integer", self.min_value, self.max_value)

    @property
    def origin(self) -> int:
        """The value nearest to 0."""
        return self._clamp_value(0)

    def list_simple_values(self) -> list[int]:
        offsets = (sign * size for size in range(SMALL_INTEGER_COUNT) for sign in (1, -1))
        values = dict.fromkeys(self._clamp_value(self.origin + offset) for offset in offsets)
        return list(values)[:SMALL_INTEGER_COUNT]

    def list_extreme_values(self, sign: int) -> list[int]:
        """Return values that approach the upper end if `sign` is 1, and the lower if it is -1."""
        start = self.origin if abs(self.origin) >= SMALL_INTEGER_COUNT else 0
        values = (self._clamp_value(start + sign * offset) for offset in LARGE_OFFSETS)
        return list(dict.fromkeys(values))

    def scale_value(self, value: ParameterValue, factor: Fraction) -> int:
        """Multiply `value` by about `factor`, changing it by at least 1 where the range allows."""
        scaled = round(value * factor)
        return self._clamp_value(scaled if scaled != value else scaled + (1 if factor > 1 else -1))

    def iter_simpler_values(self, value: ParameterValue) -> Iterator[int]:
        offset = int(value) - self.origin
        for shift in range(abs(offset).bit_length()):
            yield int(value) - int(Fraction(offset, 2**shift))

    def _clamp_value(self, value: int) -> int:
        value = value if self.min_value is None else max(value, int(self.min_value))
        return value if self.max_value is None else min(value, int(self.max_value))


@dataclass(frozen=True)
class RealRange:
    """The reals strictly between `min_value` and `max_value`. None leaves an end unbounded.

    Values are generated from odds: the distance from the lower end over that from the upper end,
    with 1 for the distance from a missing end. With no end, the odds are the absolute value.
    """

    min_value: Fraction | int | None = None
    max_value: Fraction | int | None = None

    def __post_init__(self) -> None:
        ends = [end for end in (self.min_value, self.max_value) if end is not None]
        if any(isinstance(require_exact(end, "an end of RealRange"), Real) for end in ends):
            raise InputError("an end of RealRange must be rational. Restrict it with where=.")
        if ends[1:] and ends[0] >= ends[1]:
            raise InputError(f"RealRange({self.min_value}, {self.max_value}) is empty.")

    @property
    def bounds(self) -> Range:
        return Range("real", self.min_value, self.max_value, low_open=True, high_open=True)

    @property
    def is_whole_line(self) -> bool:
        return self.min_value is None and self.max_value is None

    def list_simple_values(self) -> list[Fraction]:
        values = list(map(self._from_odds, SIMPLE_ODDS))
        signed = [sign * value for value in values[:3] for sign in (1, -1)]
        # A range such as (-1, 3) also gets 0, where a formula is often degenerate.
        zero = [Fraction(0)] * (0 in self.bounds and 0 not in values)
        return [*(signed if self.is_whole_line else values), *zero]

    def list_extreme_values(self, sign: int) -> list[Fraction]:
        """Return values that approach the upper end if `sign` is 1, and the lower if it is -1."""
        if self.is_whole_line:
            return [sign * Fraction(10**exponent) for exponent in EXTREME_EXPONENTS]
        odds = (
            Fraction(10**e - (None not in (self.min_value, self.max_value)))
            for e in EXTREME_EXPONENTS
        )
        return [self._from_odds(value**sign) for value in odds]

    def scale_value(self, value: ParameterValue, factor: Fraction) -> Fraction:
        """Multiply the odds of `value` by about `factor`, keeping the denominator small."""
        odds = self._to_odds(value) * factor
        tolerance = odds * min(abs(factor - 1), abs(1 / factor - 1)) / 4
        rounded = next(near for near in _iter_convergents(odds) if abs(near - odds) <= tolerance)
        clamped = min(max(rounded, 1 / MAX_ODDS), MAX_ODDS)
        return self._from_odds(clamped) * (-1 if self.is_whole_line and value < 0 else 1)

    def iter_simpler_values(self, value: ParameterValue) -> Iterator[Fraction]:
        yield from self.list_simple_values()
        yield from (near for near in _iter_convergents(Fraction(value)) if near in self.bounds)
        for factor in (Fraction(10), Fraction(2), Fraction(10, 9)):
            yield from (self.scale_value(value, factor), self.scale_value(value, 1 / factor))

    def _from_odds(self, odds: Fraction) -> Fraction:
        if self.max_value is None:
            return (self.min_value or 0) + odds
        if self.min_value is None:
            return self.max_value - 1 / odds
        return (self.min_value + self.max_value * odds) / (1 + odds)

    def _to_odds(self, value: ParameterValue) -> Fraction:
        if self.is_whole_line:
            return abs(Fraction(value)) or Fraction(1, 10)
        above = 1 if self.min_value is None else value - self.min_value
        return Fraction(above) / (1 if self.max_value is None else self.max_value - value)


def iter_simple_points(ranges: Sequence[ParameterRange]) -> Iterator[tuple[ParameterValue, ...]]:
    """Yield tuples of simple values and then of extreme ones, by the sum of their ranks."""
    choices: list[list[ParameterValue]] = []
    for r in ranges:
        extremes = *r.list_extreme_values(1), *r.list_extreme_values(-1)
        choices.append(list(dict.fromkeys([*r.list_simple_values(), *extremes])))

    def iter_tuples(position: int, rank_sum: int) -> Iterator[tuple[ParameterValue, ...]]:
        if position == len(choices):
            yield from [()] * (rank_sum == 0)
            return
        for rank, value in enumerate(choices[position][: rank_sum + 1]):
            yield from ((value, *rest) for rest in iter_tuples(position + 1, rank_sum - rank))

    for rank_sum in range(sum(map(len, choices)) + 1):
        yield from iter_tuples(0, rank_sum)


def _iter_convergents(value: Fraction) -> Iterator[Fraction]:
    """Yield ever closer approximations of `value`, and last `value` itself."""
    for exponent in count():
        yield (near := value.limit_denominator(2**exponent))
        if near == value:
            return
