"""The one traversal that evaluates a core term, in the arithmetic that the caller passes."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, Protocol

from rrla.errors import Undefined
from rrla.formula.syntax import MEAN_WEIGHT, Apply, Formula, Name, Number, Reduce, Shifted, Term

Binding = Mapping[str, Any]
# By operation: + - * / ** neg, the functions, the relations as indicators, and "number", which
# converts a Fraction. An arithmetic that cannot enumerate a variable's values also has "reduce".
Arithmetic = Mapping[str, Callable[..., Any]]
RING: Arithmetic = {"+": operator.add, "-": operator.sub, "*": operator.mul, "neg": operator.neg}


class Scope(Protocol):
    def get_value(self, name: str, at: tuple[Any, ...]) -> Any:
        """Return the quantity `name` at the arguments `at`.

        A name such as "gamma@T" requests it at another T, whose value is last in `at`.
        """

    def get_range(self, index: str) -> Iterable[Any]:
        """Return the values of the variable `index`."""


def _convert_number(value: Any, arithmetic: Arithmetic) -> Any:
    if type(value) is Fraction:
        return arithmetic["number"](value)
    return arithmetic["number"](Fraction(value)) if isinstance(value, int) else value


def evaluate_term(term: Term, scope: Scope, binding: Binding, arithmetic: Arithmetic) -> Any:
    """Return the value of `term`, with its free variables taken from `binding`."""
    # The frequent cases come first, without `match`, whose class patterns are slow.
    if isinstance(term, Apply):
        values = [evaluate_term(operand, scope, binding, arithmetic) for operand in term.operands]
        function = arithmetic[term.operation]
        return reduce(function, values) if len(values) > 2 else function(*values)
    if isinstance(term, Name):
        if not term.indices and term.name in binding:
            value = binding[term.name]
        else:
            value = scope.get_value(term.name, tuple([binding[index] for index in term.indices]))
        return _convert_number(value, arithmetic)
    if isinstance(term, Number):
        return arithmetic["number"](term.value)
    match term:
        case Shifted(name, arguments, sizes):
            at = [
                binding[part]
                if isinstance(part, str)
                else evaluate_term(part, scope, binding, arithmetic)
                for part in (*arguments, *dict(sizes).values())
            ]
            value = scope.get_value("@".join([name, *dict(sizes)]), tuple(at))
            return _convert_number(value, arithmetic)
        case Reduce() if "reduce" in arithmetic:
            return arithmetic["reduce"](term, binding)
        case Reduce():
            return _evaluate_reduction(term, scope, binding, arithmetic)
    raise TypeError(f"a {type(term).__name__} must be lowered before it is evaluated")


def _evaluate_reduction(
    term: Reduce, scope: Scope, binding: Binding, arithmetic: Arithmetic
) -> Any:
    body, values = term.body, []
    if term.reducer == "E":
        body = Apply("*", (Name(MEAN_WEIGHT, (term.index,)), body))
    filters = [
        Apply(c.relation, (c.left, c.right)) for c in term.conditions if isinstance(c, Formula)
    ]
    assert len(filters) == len(term.conditions), "the conditions must be lowered"
    for value in scope.get_range(term.index):
        inner = {**binding, term.index: value}
        if not filters or all(
            evaluate_term(test, scope, inner, arithmetic) == 1 for test in filters
        ):
            values.append(evaluate_term(body, scope, inner, arithmetic))
    if term.reducer in ("E", "sum"):
        return reduce(arithmetic["+"], values, arithmetic["number"](Fraction(0)))
    if not values:
        raise Undefined(f"{term.reducer} over no value of {term.index}")
    return reduce(arithmetic[term.reducer], values)
