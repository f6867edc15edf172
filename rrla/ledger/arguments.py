"""Terms as the arguments of a name: `chosen(n + 1, x, h)`, or `tau(T=2*T)` at another size."""

from fractions import Fraction
from numbers import Rational
from typing import Any

from rrla.errors import OutOfReach, Undefined
from rrla.formula.syntax import NUMERIC
from rrla.ledger.formal import Every
from rrla.ledger.quantity import Index
from rrla.setting.problem import MAX_SAMPLE_SIZE


class OutsideRange(Undefined):
    """An argument is outside the discrete range of its parameter. Nothing is claimed there."""


def convert_argument(
    instance: Any, parameter: str, index: Index, value: Any, is_total: bool = False
) -> Any:
    """Return `value` as a member of the range `index` of `parameter`, which is a description.

    If `is_total`, the name also has a value at any real, or any count, outside that range.
    """
    if index.kind not in (NUMERIC, "advisor"):
        return value
    if not isinstance(value, Rational):
        raise OutOfReach(f"{parameter} must be rational, and its value is not known to be")
    value = Fraction(int(value.numerator), int(value.denominator))
    if not isinstance(index.coq, Every):
        for member in index.get_labelled_values(instance).values():
            if member == value:
                return member
        raise OutsideRange(f"{parameter} is outside its range")
    is_count = index.coq.type == "nat"
    if is_count and (value.denominator != 1 or value < 0):
        raise Undefined(f"{parameter} must be an integer, 0 or more")
    if index.bounds and value not in index.bounds and not is_total:
        raise (OutsideRange if is_count else Undefined)(
            f"{parameter} must be in the {index.bounds}"
        )
    if is_count and value > MAX_SAMPLE_SIZE:
        raise OutOfReach(f"{parameter} exceeds the limit of {MAX_SAMPLE_SIZE:,}")
    return int(value) if is_count else value


def split_sizes(instance: Any, name: str, at: tuple[Any, ...]) -> tuple[Any, str, tuple[Any, ...]]:
    """For a `name` such as "gamma@T", return the resized instance, the name and its arguments."""
    name, *size_names = name.split("@")
    sizes = dict(zip(size_names, at[-len(size_names) :], strict=True))
    for size, value in sizes.items():
        if not isinstance(value, Rational) or value.denominator != 1 or int(value.numerator) < 1:
            raise Undefined(f"{size} must be an integer, 1 or more")
        if int(value.numerator) > MAX_SAMPLE_SIZE:
            raise OutOfReach(f"{size} exceeds the limit of {MAX_SAMPLE_SIZE:,}")
    resized = instance.resized(**{size: int(value) for size, value in sizes.items()})
    return resized, name, at[: -len(size_names)]
