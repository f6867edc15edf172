"""The evaluator on one instance: each name's value by each route, and formulas decided there."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from numbers import Rational
from typing import Any, Literal

import numpy as np
import sympy as sp

from rrla.errors import OutOfReach, Undefined
from rrla.formula.algebra import SYMPY
from rrla.formula.arithmetic import Value, build_arithmetic, decide_formula, enclose_term
from rrla.formula.evaluation import Binding, evaluate_term
from rrla.formula.syntax import Formula, Name, Term, find_free_variables
from rrla.ledger.arguments import OutsideRange, convert_argument, split_sizes
from rrla.ledger.construction import Construction
from rrla.ledger.quantity import Defined, Given, Quantity, Route
from rrla.ledger.statement import Statement
from rrla.runtime.interval import Interval, to_fraction
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.numbers import format_rounded
lazy from rrla.routes.simulation import Trial

# "exact" is the fastest exact route within its limits. "expression" is the symbolic route before
# the instance's numbers are substituted.
type View = Route | Literal["exact", "expression"]
type Key = tuple[str, tuple[Any, ...]]

EXACT_ROUTES: tuple[Route, ...] = ("engine", "enumerated", "symbolic")
MAX_BINDINGS = 2500
MAX_COMPARED = 36  # values of each quantity on which the routes are compared


class NoRoute(OutOfReach):
    """The quantity has no such route."""


class Valuation:
    """The names of `statement` on `instance`, with each value cached. `trial` runs simulations."""

    def __init__(self, statement: Statement, instance: Any, trial: Trial | None = None) -> None:
        self.statement, self.instance, self.trial = statement, instance, trial
        self.used: dict[Key, None] = {}  # the quantities that formulas have evaluated
        self.steps: dict[Key, list[tuple[str, Any]]] = {}
        self._values: dict[tuple[View, str, tuple[Any, ...]], Any] = {}
        self._by_instance: dict[Any, Valuation] = {}  # at other sample sizes
        self._decisions: dict[tuple[object, ...], tuple[bool | None, Formula]] = {}
        self._ranges: dict[str, Mapping[str, Any]] = {}
        self.causes: dict[Hypothesis, str | None] = {}  # the violation of each one checked

    @cached_property
    def symbols(self) -> Any:
        return self.statement.domain.symbols(self.instance)

    def find_violation(self, hypotheses: Iterable[Hypothesis] = ()) -> str | None:
        """Return how the instance violates the statement's hypotheses or `hypotheses`, or None."""
        violations = map(self.check_hypothesis, (*self.statement.hypotheses, *hypotheses))
        return next(filter(None, violations), None)

    def check_hypothesis(self, hypothesis: Hypothesis) -> str | None:
        """Return how the instance violates `hypothesis`, or None."""
        if hypothesis not in self.causes:
            effective = hypothesis
            if isinstance(self.instance, Construction):
                effective = replace(
                    hypothesis, test=lambda construction: construction.check_hypothesis(hypothesis)
                )
            self.causes[hypothesis] = effective.find_violation(self.instance)
        return self.causes[hypothesis]

    def get_range(self, index: str) -> Mapping[str, Any]:
        if isinstance(self.instance, Construction):
            return self.instance.get_range(index)
        if index not in self._ranges:
            self._ranges[index] = self.statement.all_indices[index].get_labelled_values(
                self.instance
            )
        return self._ranges[index]

    def get_label(self, index: str, value: Any) -> str:
        return next((label for label, v in self.get_range(index).items() if v == value), str(value))

    def format_name(self, name: str, at: tuple[Any, ...]) -> str:
        labels = map(self.get_label, self.statement.names[name].indices, at, strict=False)
        return str(Name(name, tuple(labels)))

    def iter_bindings(self, formula: Formula, where: Formula | None = None) -> Iterator[Binding]:
        """Yield each binding of the free variables at which `formula` is claimed."""
        parts = filter(None, (formula, where))
        free = {
            i: None for part in parts for i in find_free_variables(part, self.statement.vocabulary)
        }
        ranges = [self.get_range(index).values() for index in free]
        if prod(map(len, ranges)) > MAX_BINDINGS:
            raise OutOfReach(f"the indices take over {MAX_BINDINGS} values")
        for values in product(*ranges):
            binding = dict(zip(free, values, strict=True))
            if (where is None or self._is_met(where, binding)) and not (
                self.statement.has_term_arguments and self._is_outside_range(formula, binding)
            ):
                yield binding

    def _decide_exactly(self, formula: Formula, binding: Binding) -> bool | None:
        """Cache `decide`, since each form of a claim, and each rival, tests the same condition."""
        key = id(formula), *binding.items()
        if key not in self._decisions:
            # Storing `formula` keeps its id from being reused.
            self._decisions[key] = (
                decide_formula(formula, RouteScope(self, "exact"), binding),
                formula,
            )
        return self._decisions[key][0]

    def _is_outside_range(self, formula: Formula, binding: Binding) -> bool:
        """Return whether a term in `formula` is outside the range of its parameter."""
        try:
            self._decide_exactly(formula, binding)
        except (Undefined, OutOfReach) as error:
            return isinstance(error, OutsideRange)
        return False

    def _is_met(self, where: Formula, binding: Binding) -> bool:
        """Return whether `where` holds. It does not if undefined. Raise OutOfReach if undecided."""
        try:
            truth = self._decide_exactly(where, binding)
        except Undefined:
            return False
        if truth is None:
            raise OutOfReach("an enclosure leaves open where the claim applies")
        return truth

    def decide(self, formula: Formula, binding: Binding) -> bool | None:
        """Return whether `formula` holds, or None if it is undefined or no enclosure decides it."""
        with suppress(Undefined):
            return self._decide_exactly(formula, binding)
        return None

    def evaluate(self, term: Term, binding: Binding, view: View = "exact") -> Any:
        if view not in ("expression", "simulated"):
            return enclose_term(term, RouteScope(self, view), binding)
        arithmetic = SYMPY if view == "expression" else build_arithmetic()
        return evaluate_term(term, RouteScope(self, view), binding, arithmetic)

    def get_value(self, view: View, name: str, at: tuple[Any, ...]) -> Any:
        key = view, name, at
        if key not in self._values:
            try:
                self._values[key] = self._compute_value(view, name, at)
            except (OutOfReach, Undefined) as error:
                self._values[key] = copy(error)
        if isinstance(value := self._values[key], Exception):
            # Copies, as a traceback would keep this valuation and its simulated runs alive.
            raise copy(value)
        return value

    def get_expression(self, name: str, at: tuple[Any, ...]) -> Any:
        """Return the symbolic route's expression for `name` at `at`, or None if it has none."""
        with suppress(OutOfReach, Undefined):
            return self.get_value("expression", name, at)
        return None

    def _compute_value(self, view: View, name: str, at: tuple[Any, ...]) -> Any:
        if "@" in name:
            return self._compute_at_sizes(view, name, at)
        if name not in self.statement.names:
            return Fraction(getattr(self.instance, name)(*at))  # an index function, such as h(x)
        named = self.statement.names[name]
        if isinstance(named, Defined):
            binding = dict(zip(named.indices, at, strict=True))
            return self.evaluate(self.statement.definitions[name], binding, view)
        if isinstance(self.instance, Construction):
            if view != "exact":
                raise NoRoute("a construction is too large for any route")
            value = _require_exact(f"the construction's {name}", self.instance.get_value(name, at))
            self.used[name, at] = None
            return value
        if isinstance(named, Given):
            if view == "expression" and named.symbol:
                return named.symbol(self.symbols, *at)
            return _require_exact(f"the value of {name}", named.value(self.instance, *at))
        if not isinstance(named, Quantity):
            raise NoRoute(f"{name} is a limit, which no route finds")
        self.used[name, at] = None
        if view == "exact":
            for exact_route in EXACT_ROUTES:
                with suppress(OutOfReach):
                    return self.get_value(exact_route, name, at)
            raise OutOfReach(f"no exact route reaches {name} at this size")
        if view == "symbolic":
            expression = self.get_value("expression", name, at)
            return self.symbols.evaluate_expression(expression)
        route: Route = "symbolic" if view == "expression" else view
        if route not in named.routes:
            raise NoRoute(named.lacks.get(route, f"{name} has no {route} route"))
        function, source = named.routes[route], f"the {route} route of {name}"
        if route == "symbolic":
            self.steps[name, at] = self.symbols.steps = []
            return _require_type(
                source, function(self.symbols, *at), sp.Expr | Rational, "an expression"
            )
        if route != "simulated":
            return _require_exact(source, function(self.instance, *at))
        try:
            with np.errstate(over="raise"):
                estimate = function(self.instance, self.trial, *at)
                return _require_exact(source, estimate, "an interval from the trial")
        except OverflowError, FloatingPointError:
            raise OutOfReach("the numbers are too large for floats") from None

    def _compute_at_sizes(self, view: View, name: str, at: tuple[Any, ...]) -> Any:
        if view == "expression" or isinstance(self.instance, Construction):
            raise NoRoute("a quantity at another sample size has no expression in these symbols")
        resized, name, at = split_sizes(self.instance, name, at)
        if resized not in self._by_instance:
            self._by_instance[resized] = Valuation(self.statement, resized, self.trial)
        return self._by_instance[resized].get_value(view, name, at)

    def convert_arguments(self, name: str, at: tuple[Any, ...]) -> tuple[Any, ...]:
        """Return `at`, the values of the terms passed to `name`, as members of their ranges."""
        if (named := self.statement.names.get(name.partition("@")[0])) is None:
            return at
        indices = self.statement.all_indices
        converted = tuple(
            convert_argument(
                self.instance, f"{variable} in {named.signature}", indices[variable], value
            )
            for variable, value in zip(named.indices, at, strict=False)
        )
        return converted + at[len(converted) :]

    def iter_route_values(self, routes: Sequence[Route]) -> Iterator[RouteValues]:
        """Yield the values by `routes` of each quantity in `used`, up to MAX_COMPARED per name."""
        counts: Counter[str] = Counter()
        for name, at in list(self.used):
            counts[name] += 1
            if counts[name] > MAX_COMPARED:
                continue
            route_values = RouteValues(self.format_name(name, at), {}, {}, {})
            for route in routes:
                try:
                    route_values.values[route] = self.get_value(route, name, at)
                except NoRoute:
                    pass
                except OutOfReach as error:
                    route_values.unreached[route] = str(error)
                except Undefined as error:
                    route_values.undefined[route] = str(error)
            yield route_values


@dataclass(frozen=True)
class RouteValues:
    quantity: str
    values: dict[str, Value]
    unreached: dict[str, str]
    undefined: dict[str, str]

    def __str__(self) -> str:
        spans = {route: Interval.from_value(value) for route, value in self.values.items()}
        ends = {route: dict.fromkeys((span.low, span.high)) for route, span in spans.items()}
        texts = {route: " to ".join(map(format_rounded, pair)) for route, pair in ends.items()}
        return ", ".join(f"{route} {text}" for route, text in (texts | self.undefined).items())

    @property
    def agree(self) -> bool:
        """Whether some number lies in every value, and the exact routes agree that one exists."""
        spans = [Interval.from_value(value) for value in self.values.values()]
        if set(self.undefined) - {"simulated"} and set(self.values) - {"simulated"}:
            return False
        return not spans or max(s.low for s in spans) <= min(s.high for s in spans)


@dataclass(frozen=True)
class RouteScope:
    valuation: Valuation
    view: View

    def get_value(self, name: str, at: tuple[Any, ...]) -> Any:
        if self.valuation.statement.has_term_arguments:
            at = self.valuation.convert_arguments(name, at)
        return self.valuation.get_value(self.view, name, at)

    def get_range(self, index: str) -> Iterable[Any]:
        return self.valuation.get_range(index).values()


def _require_type(source: str, value: Any, expected_type: Any, expected: str) -> Any:
    if not isinstance(value, expected_type):
        raise TypeError(f"{source} came out as a {type(value).__name__}. Return {expected}.")
    return value


def _require_exact(source: str, value: Any, expected: str = "a Fraction") -> Value:
    _require_type(source, value, Interval | int | Fraction, expected)
    return value if isinstance(value, Interval) else to_fraction(value)
