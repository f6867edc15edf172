"""Exact real numbers inside an experiment: irrationals, and terms in symbolic parameters."""

import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cached_property, partial
from math import isfinite, isqrt
from numbers import Rational
from typing import Any

import numpy as np
import sympy as sp
from flint import arb, fmpq

from rrla.errors import InputError, OutOfReach, Undefined
from rrla.experiment.cost import REAL_OPERATION_COST, SYMBOLIC_OPERATION_COST, CostMeter
from rrla.formula.algebra import SYMPY, is_zero
from rrla.formula.arithmetic import COMPARISONS, MAX_BITS, Value, build_arithmetic
from rrla.runtime.interval import Interval

type Number = int | Fraction | Real

PRECISION_BITS = 192
MAX_TIE_OPERATION_COUNT = 200  # sympy tests no larger expression for being 0
EXACT_FORMS = (
    "For a / b between integers use Fraction(a, b), and import sqrt, exp and log from "
    "rrla.experiment."
)

_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"/": operator.truediv, "**": operator.pow},
    **{name: operator.methodcaller(name) for name in ("sqrt", "exp", "log")},
}
_path_conditions = ContextVar[dict[sp.Basic, None]]("path_conditions")


def _define_operator(operation: str, is_reflected: bool = False) -> Callable[[Real, Any], Number]:
    def apply_operator(self: Real, other: Any) -> Number:
        return _apply_operation(operation, *((other, self) if is_reflected else (self, other)))

    return apply_operator


def _define_comparison(relation: str) -> Callable[[Real, Any], bool]:
    def compare_with(self: Real, other: Any) -> bool:
        if not isinstance(other, Real | Rational | float):
            return NotImplemented
        return _compare_numbers(self, relation, require_exact(other))

    return compare_with


class Real:
    """`operation` applied to `operands`. `value` is the result, or a ball that contains it.

    A parametric number depends on a real parameter that the symbolic route keeps as a symbol.
    Its `value` is that at the parameter's value, which decides comparisons.
    """

    def __init__(self, value: Fraction | arb, operation: str, *operands: Any) -> None:
        self.value, self.operation, self.operands = value, operation, operands
        self.is_parametric: bool = operation == "symbol" or any(map(_is_parametric, operands))
        self.cost = SYMBOLIC_OPERATION_COST if self.is_parametric else REAL_OPERATION_COST
        CostMeter.total_ns += self.cost
        if self.is_parametric:
            _ = self.expression  # built now, as a long sum would later exceed the recursion limit

    @cached_property
    def expression(self) -> sp.Expr:
        if self.operation == "symbol":
            return self.operands[0]
        return SYMPY[self.operation](*map(to_expression, self.operands))

    __add__, __radd__ = _define_operator("+"), _define_operator("+", is_reflected=True)
    __sub__, __rsub__ = _define_operator("-"), _define_operator("-", is_reflected=True)
    __mul__, __rmul__ = _define_operator("*"), _define_operator("*", is_reflected=True)
    __truediv__, __rtruediv__ = _define_operator("/"), _define_operator("/", is_reflected=True)
    __pow__, __rpow__ = _define_operator("**"), _define_operator("**", is_reflected=True)
    __lt__, __le__ = _define_comparison("<"), _define_comparison("<=")
    __gt__, __ge__ = _define_comparison(">"), _define_comparison(">=")
    __eq__, __ne__ = _define_comparison("=="), _define_comparison("!=")

    def __neg__(self) -> Number:
        return -1 * self

    def __abs__(self) -> Number:
        return self if self >= 0 else -self

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        return hash(self.value if isinstance(self.value, Fraction) else float(self.value))

    def __floor__(self) -> int:
        nearest = round(Interval.from_value(to_value(self)).low)
        # Both bounds are compared, so that both become path conditions.
        return next(floor for floor in (nearest, nearest - 1) if floor <= self < floor + 1)

    def __ceil__(self) -> int:
        return -(-self).__floor__()

    def __int__(self) -> int:
        return self.__floor__() if self >= 0 else self.__ceil__()

    def __repr__(self) -> str:
        return str(self.value) if isinstance(self.value, Fraction) else f"{float(self.value):.6g}…"


def sqrt(number: Number) -> Number:
    """Return the square root of `number`: a Fraction if it is rational, else an enclosure."""
    return _apply_operation("sqrt", number)


def exp(number: Number) -> Number:
    """Return e to the power `number`, as an enclosure."""
    return _apply_operation("exp", number)


def log(number: Number) -> Number:
    """Return the natural logarithm of `number`, as an enclosure."""
    return _apply_operation("log", number)


def require_exact(number: Any, description: str = "an operand") -> Number:
    """Return `number` as an int, a Fraction or a Real. Raises InputError for any other type."""
    if type(number) in (int, Fraction, Real):
        return number
    if isinstance(number, int | np.integer | np.bool_):
        return int(number)
    if isinstance(number, float | np.floating) and isfinite(number):
        exact = Fraction(float(number)).limit_denominator(10**6)
        is_simple = float(exact) == number and exact.denominator > 1
        form = f" Write Fraction({exact.numerator}, {exact.denominator})." * is_simple
        raise InputError(
            f"{description} is the float {number}, which is inexact.{form} {EXACT_FORMS}"
        )
    raise InputError(f"{description} must be an int or a Fraction, got {number!r:.60}.")


def to_expression(number: Number) -> sp.Expr:
    return (
        number.expression if isinstance(number, Real) else sp.Rational(*number.as_integer_ratio())
    )


def to_float(number: Number) -> float:
    return float(number.value if isinstance(number, Real) else number)


def to_value(number: Number) -> Value:
    """Return `number` as a Fraction, or as an Interval that contains it."""
    if isinstance(value := _get_value(number), arb):
        return Interval(_to_fraction(value.lower()), _to_fraction(value.upper()))
    return value


@contextmanager
def record_path_conditions() -> Iterator[dict[sp.Basic, None]]:
    """Collect each comparison of a parametric number that is made in the block, as it came out."""
    with _path_conditions.set({}):
        yield _path_conditions.get()


def _is_parametric(number: Any) -> bool:
    return type(number) is Real and number.is_parametric


def _get_value(number: Number) -> Any:
    return number.value if isinstance(number, Real) else Fraction(number)


def _to_ball(value: Fraction | arb) -> arb:
    return value if isinstance(value, arb) else arb(fmpq(value.numerator, value.denominator))


def _to_fraction(point: arb) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    if abs(exponent) > MAX_BITS:
        raise OutOfReach(f"a value has over {MAX_BITS:,} bits")
    return mantissa * Fraction(2) ** exponent


def _apply_operation(operation: str, *arguments: Any) -> Number:
    operands = list(map(require_exact, arguments))
    values = list(map(_get_value, operands))
    value = _compute_rational(operation, *values)
    if value is None:
        ball = _OPERATIONS[operation](*map(_to_ball, values))
        if not ball.is_finite():
            raise Undefined(f"{operation} is undefined at {', '.join(map(str, operands))}")
        value = _to_fraction(ball) if ball.is_exact() else ball
    if isinstance(value, Fraction) and not any(map(_is_parametric, operands)):
        return value
    return Real(value, operation, *operands)


def _compute_rational(operation: str, *values: Any) -> Fraction | None:
    """Return the result if `values` are rational and make it so, else None."""
    first, last = values[0], values[-1]
    if isinstance(first, arb) or isinstance(last, arb) or operation in ("exp", "log"):
        return None
    if operation == "sqrt":
        root = Fraction(isqrt(abs(first.numerator)), isqrt(first.denominator))
        return root if root * root == first else None
    if operation == "**":
        bit_count = (abs(first.numerator) | first.denominator).bit_length() - 1
        if last.denominator > 1 or bit_count * abs(last) > MAX_BITS:
            return None
    try:
        return _OPERATIONS[operation](first, last)
    except ZeroDivisionError:
        raise Undefined("division by zero") from None


def _compare_numbers(left: Real, relation: str, right: Number) -> bool:
    difference = 0 if left is right else left - right
    value = _get_value(difference)
    sign = (value > 0) - (value < 0)
    if sign == 0 and isinstance(value, arb) and not _is_exact_zero(difference):
        raise OutOfReach(f"{PRECISION_BITS} bits do not decide whether {left} {relation} {right}")
    holds = COMPARISONS[relation](sign, 0)
    if _is_parametric(difference):
        condition = sp.Rel(to_expression(difference), 0, relation)
        _path_conditions.get({})[condition if holds else ~condition] = None
    return holds


def _is_exact_zero(number: Number) -> bool:
    CostMeter.total_ns += 10 * SYMBOLIC_OPERATION_COST
    try:
        expression = to_expression(number)
    except RecursionError:
        return False
    if expression == 0 or expression.free_symbols:
        return bool(expression == 0)
    return sp.count_ops(expression) <= MAX_TIE_OPERATION_COUNT and bool(is_zero(expression))


def _apply_integer_function(name: str, *operands: Any) -> Number:
    if any(isinstance(operand, Real) for operand in operands):
        raise OutOfReach(f"{name} is computed only for rational numbers")
    return build_arithmetic()[name](*map(Fraction, operands))


# For `evaluate`, inside E, P, Var and Cov.
ARITHMETIC: dict[str, Callable[..., Any]] = {
    **{name: _OPERATIONS[name] for name in "+-*"},
    **{name: partial(_apply_operation, name) for name in ("/", "**", "sqrt", "exp", "log")},
    **{name: partial(_apply_integer_function, name) for name in ("binomial", "factorial")},
    **{"abs": abs, "min": min, "max": max, "neg": operator.neg},
    **COMPARISONS,
    "number": lambda value: value.numerator if value.denominator == 1 else value,
}
