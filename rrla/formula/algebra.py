"""Formulas as sympy expressions, and the test for zero that every identity goes through."""

import operator
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from math import prod
from typing import Any

import sympy as sp
from flint import fmpq_mpoly, fmpq_mpoly_ctx

from rrla.errors import OutOfReach
from rrla.formula.evaluation import RING, Arithmetic, Binding, Scope, evaluate_term
from rrla.formula.syntax import RELATIONS, Term
from rrla.runtime.interval import Interval

# Above these limits, a value is not tested for being exactly 0.
MAX_DEGREE = 16
MAX_BITS = 4000
MAX_TERMS = 500
MAX_OPERATIONS = 60


def _evaluate_indicator(relation: str, left: sp.Expr, right: sp.Expr) -> sp.Expr:
    if not (left - right).is_Rational:
        raise OutOfReach(f"the comparison {relation} depends on the values of the symbols")
    return sp.Integer(bool(sp.Rel(left, right, relation)))


SYMPY: Arithmetic = {
    **RING,
    "number": lambda value: sp.Rational(value.numerator, value.denominator),
    "/": operator.truediv,
    "**": operator.pow,
    "sqrt": sp.sqrt,
    "exp": sp.exp,
    "log": sp.log,
    "abs": sp.Abs,
    "min": sp.Min,
    "max": sp.Max,
    "factorial": sp.factorial,
    "binomial": sp.binomial,
    **{relation: partial(_evaluate_indicator, relation) for relation in RELATIONS},
}


def is_zero(expression: sp.Expr) -> bool | None:
    """Return whether `expression` is identically 0, or None if that is not decided."""
    symbols = sorted(expression.free_symbols, key=str)
    if not expression.is_commutative or not all(symbol.is_commutative for symbol in symbols):
        return (
            True if sp.expand(expression) == 0 else None
        )  # the other methods assume commutativity
    if not symbols or not expression.is_rational_function(*symbols) or _has_irrational(expression):
        simplified = sp.simplify(expression)
        return bool(simplified == 0) if simplified.is_Rational else None
    with suppress(_NoExactTest):
        return not _compute_numerator(expression, symbols)
    return None


def _compute_numerator(expression: sp.Expr, symbols: Sequence[sp.Symbol]) -> fmpq_mpoly:
    """Return the numerator of a rational function, by FLINT, which is far faster than sympy."""
    ring = fmpq_mpoly_ctx.get(("s", len(symbols)))
    generators, one = dict(zip(symbols, ring.gens(), strict=True)), ring.constant(1)

    @cache
    def to_quotient(part: sp.Expr) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if part in generators:
            return generators[part], one
        if part.is_Rational:
            return one * part.p / part.q, one
        if part.is_Pow:
            top, bottom = to_quotient(part.base)[:: 1 if part.exp > 0 else -1]
            if not bottom:
                raise _NoExactTest
            return top ** abs(int(part.exp)), bottom ** abs(int(part.exp))
        if not (part.is_Add or part.is_Mul):
            raise _NoExactTest
        (top, bottom), *others = map(to_quotient, part.args)
        for above, below in others:
            if part.is_Mul:
                top, bottom = top * above, bottom * below
            else:
                common = bottom.gcd(below)
                top = top * (below / common) + above * (bottom / common)
                bottom *= below / common
        return top, bottom

    return to_quotient(expression)[0]


def _has_irrational(expression: sp.Expr) -> bool:
    roots = any(not power.exp.is_Integer for power in expression.atoms(sp.Pow))
    others = sp.Function, sp.NumberSymbol, sp.Sum, sp.Product, sp.Integral, sp.Derivative
    return roots or expression.has(sp.I) or bool(expression.atoms(*others))


def are_equal(left: sp.Expr, right: sp.Expr) -> bool | None:
    """Return whether `left` equals `right` away from poles, or None if that is not decided."""
    left, right = left.doit(), right.doit()
    powers = left.atoms(sp.Pow) | right.atoms(sp.Pow)
    if any(power.exp.is_negative and is_zero(power.base) for power in powers):
        return None  # nowhere defined
    return is_zero(left - right)


def is_zero_at(term: Term, scope: Scope, binding: Binding) -> bool:
    """Return whether `term`, which may be irrational, is proved to be 0 at `binding`."""
    try:
        number = evaluate_term(term, _RationalScope(scope), binding, _BOUNDED_ARITHMETIC)
        if number == 0:
            return True
        if number.is_algebraic:
            return _bound_algebraic_degree(number) <= MAX_DEGREE and bool(
                sp.minimal_polynomial(number).is_Symbol
            )
        return bool(sp.count_ops(number) <= MAX_OPERATIONS and is_zero(number))
    except _NoExactTest, OutOfReach:
        return False


class _NoExactTest(Exception):
    """A value is an interval, has an unsupported form, or exceeds a size limit."""


def _compute_bounded_power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    """Return `base` ** `exponent` within the limits, as sympy factorizes a radicand."""
    if base.is_Rational and exponent.is_Integer:
        return base**exponent
    if exponent.is_Integer and 0 < exponent <= MAX_DEGREE:
        return reduce(_compute_bounded_product, [base] * exponent)
    numbers = base.atoms(sp.Rational) | exponent.atoms(sp.Rational)
    bits = max(((abs(n.p) | n.q).bit_length() for n in numbers), default=0)
    degree = _bound_algebraic_degree(base) * (exponent.q if exponent.is_Rational else 1)
    if max(abs(exponent), degree) > MAX_DEGREE or bits * degree > MAX_BITS:
        raise _NoExactTest
    return base**exponent


def _bound_algebraic_degree(number: sp.Expr) -> int:
    """Return an upper bound on the degree over the rationals of the algebraic `number`."""
    return prod(power.exp.q for power in number.atoms(sp.Pow) if power.exp.is_Rational)


def _compute_bounded_product(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    if len(sp.Add.make_args(a)) * len(sp.Add.make_args(b)) > MAX_TERMS:
        raise _NoExactTest
    return sp.Add(*(s * t for s in sp.Add.make_args(a) for t in sp.Add.make_args(b)))


_BOUNDED_ARITHMETIC: Arithmetic = {
    **SYMPY,
    "*": _compute_bounded_product,
    "**": _compute_bounded_power,
    "sqrt": lambda value: _compute_bounded_power(value, sp.Rational(1, 2)),
}


class _RationalScope:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.get_range = scope, scope.get_range

    def get_value(self, name: str, at: tuple[Any, ...]) -> Any:
        if isinstance(value := self.scope.get_value(name, at), Interval):
            raise _NoExactTest
        return value
