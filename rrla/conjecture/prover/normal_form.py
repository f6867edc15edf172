"""Terms on an instance of any size, as rational functions of unknowns.

The unknowns are quantities at given indices, and summations of products. A summation is expanded
and its constant factors are moved outside, so equal summations have one form. A summation over
the inputs is weighted by π, which makes it an expectation.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from math import comb, prod

import sympy as sp

from rrla.conjecture.notation import SIZES, get_integer_minimum
from rrla.errors import Undefined
from rrla.formula.evaluation import RING, Arithmetic
from rrla.formula.syntax import FUNCTIONS, NUMERIC, RELATIONS
from rrla.formula.vocabulary import Range
from rrla.ledger import Index
from rrla.ledger.problems import PROBLEMS

MAX_DEGREE = 24
MAX_TERMS = 3000
MAX_BITS = 100_000

INPUT, ADVISOR = PROBLEMS.indices["x"], PROBLEMS.indices["h"]
NONEMPTY_RANGES = tuple(PROBLEMS.indices[name] for name in "xyhf")
# Uninterpreted functions, which sympy does not simplify.
OPAQUE = {name: sp.Function(name) for name in (*FUNCTIONS, "**", *RELATIONS)}
# Those that the SMT encoding defines exactly, so that they are not unknowns.
_INTERPRETED = {OPAQUE[name] for name in ("sqrt", "abs", "min", "max", *RELATIONS)}
_PARTIAL = [OPAQUE[name] for name in (*FUNCTIONS, "**") if name not in ("abs", "min", "max", "exp")]
ZERO, ONE = sp.Integer(0), sp.Integer(1)

pi, D0, right_advisor = sp.Function("pi"), sp.Function("D0"), sp.Function("h")
Summation = sp.Function("Summation")  # Summation(summand, bound variable)
Maximum = sp.Function("Maximum")  # likewise, for a maximum that depends on a bound variable


class UnsupportedTermError(Exception):
    """The formula has a subterm that the normal form cannot represent."""


_memoize = lru_cache(maxsize=20_000)
_ranges: list[Index] = [*NONEMPTY_RANGES]


def get_canonical_range(index: Index) -> Index:
    """Return one Index for each range. Two of them may differ only in the values that are tried."""
    for known in _ranges:
        if known == index or (index.coq and known.coq == index.coq and index.kind == known.kind):
            return known
    _ranges.append(index)
    return index


def create_variable(name: str, index: Index) -> sp.Symbol:
    """Return a symbol whose name encodes its range, and starts with its role.

    The roles are `free`, `distinct` (free inputs that differ from each other), `generic` (in a side
    condition), `argmax`, `summed` (while a summand is translated) and `bound`.
    """
    return sp.Symbol(f"{name}:{_ranges.index(get_canonical_range(index))}")


def get_range(term: sp.Expr) -> Index | None:
    is_variable = term.is_Symbol and ":" in term.name
    return _ranges[int(term.name.partition(":")[2])] if is_variable else None


def has_role(term: sp.Expr, *roles: str) -> bool:
    return bool(term.is_Symbol and ":" in term.name and term.name.startswith(roles))


def depends_on_role(term: sp.Expr, *roles: str) -> bool:
    return any(has_role(symbol, *roles) for symbol in term.free_symbols)


def list_free_variables(term: sp.Expr) -> list[sp.Symbol]:
    variables = (s for s in term.free_symbols if get_range(s) and not has_role(s, "bound"))
    return sorted(variables, key=str)


def is_in_range(point: sp.Expr, index: Index) -> bool:
    """Return whether `point` is in the range of `index` at every value of its variables."""
    point_range = get_range(point)
    if point_range == get_canonical_range(index):
        return True
    is_advisor = point.func == right_advisor
    if (bounds := index.bounds) is None or bounds.last:
        return index == ADVISOR and (point == 0 or is_advisor)
    if point.is_Rational:
        return Fraction(int(point.p), int(point.q)) in bounds
    if bounds == Range("real"):
        return point_range.kind == NUMERIC if point_range else not is_advisor
    minimum = _compute_lower_bound(point)
    return minimum >= 0 and minimum in bounds and bounds.high is None


def _compute_lower_bound(point: sp.Expr) -> int:
    """Return the minimum of a polynomial in natural numbers, or -1 if `point` may be none."""
    if point.is_Integer:
        return max(int(point), -1)
    if point.is_Symbol:
        minimum = get_integer_minimum(index) if (index := get_range(point)) else 1
        return -1 if minimum is None else minimum
    bounds = list(map(_compute_lower_bound, point.args)) if point.is_Add or point.is_Mul else [-1]
    return -1 if -1 in bounds else int(point.func(*bounds))


class delta(sp.Function):
    @classmethod
    def eval(cls, a: sp.Symbol, b: sp.Symbol) -> sp.Expr | None:
        if a == b or (has_role(a, "distinct") and has_role(b, "distinct")):
            return sp.Integer(a == b)
        return None if a.name <= b.name else cls(b, a)


class right(sp.Function):
    @classmethod
    def eval(cls, h: sp.Expr, x: sp.Symbol) -> sp.Expr | None:
        return ONE if h == right_advisor(x) else D0(x) if h == 0 else None


class is_model(sp.Function):
    @classmethod
    def eval(cls, h: sp.Expr) -> sp.Expr | None:
        if h.func == right_advisor:
            return D0(*h.args)
        return sp.Integer(h == 0) if h.is_Integer else None


class Guarded(sp.Function):
    """`body` where the indicator `guard` is 1. Elsewhere it is 0, even if `body` is undefined."""

    @classmethod
    def eval(cls, guard: sp.Expr, body: sp.Expr) -> sp.Expr | None:
        return ZERO if guard == 0 else body if guard == 1 else None


def create_symmetric_function(name: str) -> sp.FunctionClass:
    """Return a function that sorts its first two arguments."""

    def sort_arguments(cls: type, a: sp.Symbol, b: sp.Symbol, *sizes: sp.Expr) -> sp.Expr | None:
        return None if a.name <= b.name else cls(b, a, *sizes)

    return type(name, (sp.Function,), {"eval": classmethod(sort_arguments)})


# The domain's own names, on whose meaning the inference rules rely.
BUILT_IN = {"pi": pi, "D0": D0, "delta": delta, "right": right, "is_model": is_model}
INDICATORS = (D0, delta, right, is_model)


@_memoize
def build_summation(summand: sp.Expr, variable: sp.Symbol) -> sp.Expr:
    """Return the sum of `summand` over `variable`; for an input, its expectation under π."""
    index, terms = get_range(variable), []
    for term in sp.Add.make_args(expand_products(summand)):
        constant, varying = term.as_independent(variable, as_Add=False)
        if index not in NONEMPTY_RANGES and can_be_undefined(constant):
            constant, varying = ONE, term  # an empty sum is defined in any case
        varying = sp.Mul(*map(_reduce_indicator_power, sp.Mul.make_args(varying)))
        if (selected := _find_selected_value(varying, variable)) is not None:
            varying = varying.xreplace({variable: selected})
            varying *= pi(selected) if index == INPUT else 1
        elif varying != 1 or index != INPUT:
            varying = bind_variable(Summation, varying, variable)
        terms.append(constant * varying)
    return sp.Add(*terms)


def bind_variable(binder: sp.FunctionClass, body: sp.Expr, variable: sp.Symbol) -> sp.Expr:
    """Apply `binder`, naming the variable by its nesting depth so that it is never captured."""
    inner = (symbol.name for symbol in body.free_symbols if has_role(symbol, "bound"))
    depth = max((int(name.removeprefix("bound").partition(":")[0]) for name in inner), default=0)
    bound = sp.Symbol(f"bound{depth + 1}:{variable.name.partition(':')[2]}")
    return binder(body.xreplace({variable: bound}), bound)


def _find_selected_value(product: sp.Expr, variable: sp.Symbol) -> sp.Expr | None:
    """Return the one value of `variable` at which an indicator in `product` is not 0."""
    index = get_range(variable)
    for factor in sp.Mul.make_args(product):
        if factor.func == delta and variable in factor.args and index == INPUT:
            return factor.args[factor.args[0] == variable]
        if factor.func in (right, is_model) and factor.args[0] == variable and index == ADVISOR:
            return right_advisor(factor.args[1]) if factor.func == right else ZERO
    return None


def _reduce_indicator_power(factor: sp.Expr) -> sp.Expr:
    base, exponent = factor.as_base_exp()
    return base if base.func in INDICATORS and exponent > 0 else factor


def can_be_undefined(term: sp.Expr) -> bool:
    divisors = {power.base for power in term.atoms(sp.Pow) if power.exp < 0}
    return term.has(*_PARTIAL) or any(d.func != pi for d in divisors - {*map(sp.Symbol, SIZES)})


def build_indicator(left: sp.Expr, relation: str, right: sp.Expr) -> sp.Expr:
    """Return the term that is 1 where the comparison holds, else 0."""
    if (
        relation == "=="
        and right in (ZERO, ONE)
        and (left.func in INDICATORS or left in (ZERO, ONE))
    ):
        return left if right == ONE else 1 - left
    return OPAQUE[relation](left, right)


def apply_guard(guard: sp.Expr, term: sp.Expr) -> sp.Expr:
    """Return `term` where the indicator `guard` is 1, else 0, even if `term` is undefined there."""
    factors = sp.Mul.make_args(term)
    partial = [factor for factor in factors if can_be_undefined(factor)]
    total = [factor for factor in factors if factor not in partial]
    return sp.Mul(*total) * (Guarded(guard, sp.Mul(*partial)) if partial else guard)


def get_summand(summation: sp.Expr, point: sp.Expr) -> sp.Expr:
    """Return the body of a Summation or Maximum, with `point` for its variable."""
    body, variable = summation.args
    return body.xreplace({variable: point})


@_memoize
def list_unknowns(term: sp.Expr) -> list[sp.Expr]:
    """Return the unknowns of `term` in a fixed order, without those inside a summation."""
    is_operation = term.func == Guarded or term.func in OPAQUE.values()
    if term.is_Symbol or (term.is_Function and not is_operation):
        return [term]
    inner = [unknown for argument in term.args for unknown in list_unknowns(argument)]
    is_unknown = is_operation and term.func != Guarded and term.func not in _INTERPRETED
    return list(dict.fromkeys([term] * is_unknown + inner))


def expand_products(term: sp.Expr) -> sp.Expr:
    """Multiply out `term`, except inside a divisor or a function."""
    _count_expanded_terms(term)
    if term.is_Add:
        return sp.Add(*map(expand_products, term.args))
    base, exponent = term.as_base_exp()
    if not term.is_Mul and not (base.is_Add and exponent > 1):
        return term

    def multiply_sums(a: sp.Expr, b: sp.Expr) -> sp.Expr:
        return sp.Add(*(s * t for s in sp.Add.make_args(a) for t in sp.Add.make_args(b)))

    factors = term.args if term.is_Mul else [base] * exponent
    return reduce(multiply_sums, map(expand_products, factors))


def _count_expanded_terms(term: sp.Expr) -> int:
    """Return an upper bound. Raises UnsupportedTermError past MAX_TERMS or MAX_DEGREE."""
    if term.is_Pow:
        exponent = abs(int(term.exp))
        if exponent > MAX_DEGREE:
            raise UnsupportedTermError
        count = comb(_count_expanded_terms(term.base) + exponent - 1, exponent)
    else:
        counts = list(map(_count_expanded_terms, term.args))
        count = sum(counts) if term.is_Add else prod(counts) if term.is_Mul else 1
    if count > MAX_TERMS:
        raise UnsupportedTermError
    return count


@_memoize
def estimate_degree(term: sp.Expr) -> int:
    """Estimate the degree of the polynomials in the SMT encoding. A square root doubles it."""
    degrees = list(map(estimate_degree, term.args))
    if term.is_Pow:
        return degrees[0] * abs(int(term.exp))
    if term.is_Mul:
        return sum(degrees)
    if term.func == OPAQUE["sqrt"]:
        return 2 * max(degrees[0], 1)
    if term.is_Add or term.func == Guarded or term.func in OPAQUE.values():
        return max(degrees)
    return int(not term.is_Rational)


def _build_quotient(dividend: sp.Expr, divisor: sp.Expr) -> sp.Expr:
    if divisor == 0:
        raise Undefined("division by zero")
    return dividend / divisor


def _build_power(base: sp.Expr, exponent: sp.Expr) -> sp.Expr:
    if not (2 * exponent).is_Integer or (abs(exponent) > MAX_DEGREE and not base.is_Rational):
        return OPAQUE["**"](base, exponent)
    if not exponent.is_Integer:
        base, exponent = OPAQUE["sqrt"](base), 2 * exponent
    numbers = base.atoms(sp.Rational)
    if any(max(abs(n.p), n.q).bit_length() * abs(exponent) > MAX_BITS for n in numbers):
        raise UnsupportedTermError
    power = base ** abs(exponent)
    _count_expanded_terms(power)
    return _build_quotient(ONE, power) if exponent < 0 else power


ARITHMETIC: Arithmetic = {
    **RING,
    **OPAQUE,
    "number": lambda value: sp.Rational(value.numerator, value.denominator),
    "/": _build_quotient,
    "**": _build_power,
}
