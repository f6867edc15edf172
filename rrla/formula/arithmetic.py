"""Exact arithmetic: each value is a Fraction, or else an Interval that provably contains it."""

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from math import comb, factorial
from typing import Any

lazy from flint import arb, fmpq, fmpz

from rrla.errors import OutOfReach, Undefined
from rrla.formula.evaluation import RING, Arithmetic, Binding, Scope, evaluate_term
from rrla.formula.syntax import Apply, Formula, Number, Term, iter_subterms
from rrla.runtime.interval import Interval, set_precision, to_fraction
lazy from rrla.formula.algebra import is_zero_at

type Value = Fraction | Interval

PRECISIONS = (128, 8192)
DISPLAY_BITS = 70
MAX_BITS = 2_000_000


class Imprecise(OutOfReach):
    """An interval contains a boundary point of a function's domain."""

    def __init__(self, *_: object) -> None:
        super().__init__("no precision that was tried shows whether the formula is defined")


def decide_formula(formula: Formula, scope: Scope, binding: Binding) -> bool | None:
    """Return whether `formula` holds, or None if none of PRECISIONS decides it."""
    difference = Apply("-", (formula.left, formula.right))
    try:
        for value in _iter_enclosures(difference, scope, binding):
            if (truth := compare_with_zero(value, formula.relation)) is not None:
                return truth
    except Imprecise:
        return None
    # No precision separates equal irrationals, such as √2·√3 and √6.
    is_zero = _is_proved_zero(difference, scope, binding)
    return compare_with_zero(Fraction(0), formula.relation) if is_zero else None


def enclose_term(term: Term, scope: Scope, binding: Binding) -> Value:
    """Return the value of `term`, to a relative width of 2^-DISPLAY_BITS if PRECISIONS allow."""
    for value in _iter_enclosures(term, scope, binding):
        if not isinstance(value, Interval):
            break
        if (value.high - value.low) * 2**DISPLAY_BITS <= abs(value.low):
            break
    return value


def _iter_enclosures(term: Term, scope: Scope, binding: Binding) -> Iterator[Value]:
    """Yield at least one enclosure of `term`, at increasing precision."""
    *first, last = PRECISIONS
    for bits in first:
        try:
            yield evaluate_term(term, scope, binding, build_arithmetic(bits))
        except Imprecise:
            continue
    try:
        yield evaluate_term(term, scope, binding, build_arithmetic(last))
    except Imprecise:
        yield evaluate_term(
            _replace_exact_zeros(term, scope, binding), scope, binding, build_arithmetic(last)
        )


def _replace_exact_zeros(term: Term, scope: Scope, binding: Binding) -> Term:
    """Return `term` with 0 for each subterm that is proved to be 0, such as √2·√2 − 2."""
    if not isinstance(term, Apply):
        return term
    term = Apply(
        term.operation, tuple(_replace_exact_zeros(a, scope, binding) for a in term.operands)
    )
    if term.operation in ("+", "-", "log"):
        value = evaluate_term(term, scope, binding, build_arithmetic(PRECISIONS[-1]))
        if isinstance(value, Interval) and 0 in value and _is_proved_zero(term, scope, binding):
            return Number(Fraction(0))
    return term


def _is_proved_zero(term: Term, scope: Scope, binding: Binding) -> bool:
    operations = {part.operation for part in iter_subterms(term) if isinstance(part, Apply)}
    return operations.isdisjoint(COMPARISONS) and is_zero_at(term, scope, binding)


def compare_with_zero(difference: Value, relation: str) -> bool | None:
    """Return whether `difference relation 0` holds, or None if it does for only some values."""
    if not isinstance(difference, Interval):
        return COMPARISONS[relation](difference.numerator, 0)
    low, high = difference.low.numerator, difference.high.numerator
    signs = {-1: low < 0, 0: low <= 0 <= high, 1: high > 0}
    outcomes = {COMPARISONS[relation](sign, 0) for sign, possible in signs.items() if possible}
    return outcomes.pop() if len(outcomes) == 1 else None


COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    "<": operator.lt,
    ">=": operator.ge,
    ">": operator.gt,
}


@cache
def build_arithmetic(bits: int = PRECISIONS[0]) -> Arithmetic:
    return {
        **RING,
        "number": to_fraction,
        "*": lambda a, b: _check_size(a * b),
        "/": _compute_quotient,
        "**": partial(_compute_power, bits=bits),
        "sqrt": partial(_compute_power, exponent=Fraction(1, 2), bits=bits),
        "exp": partial(_compute_exp, bits=bits),
        "log": partial(_compute_log, bits=bits),
        "abs": abs,
        "factorial": _compute_factorial,
        "binomial": _compute_binomial,
        **{relation: partial(_evaluate_indicator, relation) for relation in COMPARISONS},
        "min": partial(_apply_to_endpoints, min),
        "max": partial(_apply_to_endpoints, max),
    }


def _evaluate_indicator(relation: str, a: Value, b: Value) -> Value:
    if (holds := compare_with_zero(a - b, relation)) is None:
        raise Imprecise
    return Fraction(holds)


def _apply_to_endpoints(increasing: Callable[..., Fraction], *values: Value) -> Value:
    if Interval not in map(type, values):
        return increasing(*values)
    spans = [Interval.from_value(value) for value in values]
    return _make_value(increasing(*(s.low for s in spans)), increasing(*(s.high for s in spans)))


def _make_value(low: Fraction, high: Fraction) -> Value:
    return low if low == high else Interval(low, high)


def get_bit_length(value: Value) -> int:
    if isinstance(value, Interval):
        return max(get_bit_length(value.low), get_bit_length(value.high))
    return (abs(value.numerator) | value.denominator).bit_length()


def _check_size(value: Value, power: int = 1) -> Value:
    if (get_bit_length(value) - 1) * power > MAX_BITS:
        raise OutOfReach(f"a value has over {MAX_BITS:,} bits. Use smaller powers.")
    return value


def _compute_quotient(a: Value, b: Value) -> Value:
    if b == 0:
        raise Undefined("division by zero")
    if isinstance(b, Interval) and 0 in b:
        raise Imprecise
    return _check_size(a / b)


def _compute_power(base: Value, exponent: Value, bits: int) -> Value:
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        magnitude = abs(exponent.numerator)
        power = _check_size(base, magnitude) ** magnitude
        return _compute_quotient(Fraction(1), power) if exponent < 0 else power
    span, powers = Interval.from_value(base), Interval.from_value(exponent)
    if span.high < 0 and powers.high // 1 < powers.low:
        raise Undefined("a root of a negative number")
    if span.low < 0 or (base == 0 and 0 in powers):
        raise Imprecise
    if base == 0:
        return base if powers.low > 0 else _compute_quotient(Fraction(1), base)
    if isinstance(exponent, Interval) or exponent.denominator > 64:
        return _compute_exp(exponent * _compute_log(base, bits), bits)
    low, high = (_compute_root(end, exponent.denominator, bits) for end in (span.low, span.high))
    return _compute_power(_make_value(low.low, high.high), Fraction(exponent.numerator), bits)


def _compute_root(value: Fraction, degree: int, bits: int) -> Interval:
    scale = value.denominator << bits
    _check_size(Fraction(scale), degree)
    scaled = value.numerator * scale**degree // value.denominator
    floor = int(fmpz(scaled).root(degree))
    return Interval(Fraction(floor, scale), Fraction(floor + (floor**degree != scaled), scale))


def _require_natural(function: str, value: Value) -> int:
    if isinstance(value, Interval) and value.high // 1 >= value.low:
        raise Imprecise
    if isinstance(value, Interval) or value.denominator != 1 or value < 0:
        raise Undefined(f"{function} of a number that is not a nonnegative integer")
    return int(value)


def _compute_factorial(value: Value) -> Value:
    count = _require_natural("the factorial", value)
    _check_size(Fraction(count), count)
    return Fraction(factorial(count))


def _compute_binomial(total: Value, chosen: Value) -> Value:
    """Return the binomial coefficient, which is 0 if `chosen` exceeds `total`."""
    n, k = (_require_natural("a binomial coefficient", value) for value in (total, chosen))
    _check_size(Fraction(n), min(k, n - k))
    return Fraction(comb(n, k))


def _compute_exp(value: Value, bits: int) -> Value:
    if abs(Interval.from_value(value)).high > MAX_BITS // 2:
        raise OutOfReach(f"an exponential has over {MAX_BITS:,} bits. Use a smaller exponent.")
    return _apply_increasing("exp", value, bits + _count_leading_zeros(value))


def _compute_log(value: Value, bits: int) -> Value:
    if Interval.from_value(value).high <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    if Interval.from_value(value).low <= 0:
        raise Imprecise
    return _apply_increasing("log", value, bits + _count_leading_zeros(value - 1))


def _count_leading_zeros(small: Value) -> int:
    """Return the extra bits needed to separate exp(`small`), or 1 + `small`, from 1."""
    size = abs(Interval.from_value(small)).high
    zeros = size.denominator.bit_length() - size.numerator.bit_length()
    return min(max(zeros, 0), MAX_BITS // 8)


def _apply_increasing(function: str, value: Value, bits: int) -> Value:
    def compute_ball(at: Fraction) -> Any:
        return getattr(arb(fmpq(at.numerator, at.denominator)), function)()

    def to_fraction(end: Any) -> Fraction:
        mantissa, exponent = end.man_exp()
        return Fraction(int(mantissa) << max(int(exponent), 0), 1 << max(-int(exponent), 0))

    span = Interval.from_value(value)
    with set_precision(bits):
        return _make_value(
            to_fraction(compute_ball(span.low).lower()),
            to_fraction(compute_ball(span.high).upper()),
        )
