"""Each E, P, Var and Cov of a claim as a quantity, with its three routes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np
import sympy as sp

from rrla.errors import InputError, OutOfReach, Undefined
from rrla.experiment import real
from rrla.experiment.distribution import (
    Distribution,
    enumerate_distribution,
    enumerate_runs,
    simulate_distribution,
)
from rrla.experiment.execution import Instance, Outcome, guard_runs
from rrla.experiment.real import Number, Real
from rrla.formula.arithmetic import COMPARISONS, Value
from rrla.formula.evaluation import evaluate_term
from rrla.formula.syntax import Apply, Moment, Name, Term, collect_free_symbols, map_children
from rrla.ledger import Quantity
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import Symbols
from rrla.runtime.budget import cap_time_limit
from rrla.runtime.interval import Interval, set_precision

SYMBOLIC_TIME_LIMIT = 0.15  # estimated seconds for one formula
MAX_FACTORED_OPERATION_COUNT = 1000
MEANINGS = {
    "E": "expected value",
    "P": "probability of this event",
    "Var": "variance",
    "Cov": "covariance",
}
SYMPY_OPERATIONS = {
    sp.Add: "+",
    sp.Mul: "*",
    sp.Pow: "**",
    sp.exp: "exp",
    sp.log: "log",
    sp.Abs: "abs",
}


class MomentQuantity(Quantity):
    """Its name is `text`. A moment inside the operands of `moment` is a name in `moments`."""

    def __init__(
        self, text: str, latex: str, moment: Moment, moments: Mapping[str, MomentQuantity]
    ) -> None:
        self.moment, self.moments, self.examples = moment, moments, list[Instance]()
        super().__init__(text, latex, f"the {MEANINGS[moment.operator]} in the experiment")
        self.symbolic(self.derive_formula)
        self.enumerated(self.enumerate_value)
        self.simulated(self.simulate_value)

    def __post_init__(self) -> None:
        self.name, self.indices = self.signature, ()

    def derive_formula(self, symbols: ExperimentSymbols) -> sp.Expr:
        """Return the formula in the real parameters. Steps show it at the other examples' sizes."""
        formula = self._derive_at_sizes(symbols, symbols.step)
        for example in self.examples[1:] if symbols.instance in self.examples[:1] else ():
            with suppress(OutOfReach, Undefined):
                self._derive_at_sizes(ExperimentSymbols(example), symbols.step)
        return formula

    def enumerate_value(self, instance: Instance) -> Value:
        scope = _MomentScope(self.moments, instance.parameters, enumerate_distribution(instance))
        with set_precision(real.PRECISION_BITS):
            return real.to_value(scope.get_value(self.name))

    def simulate_value(self, instance: Instance, trial: Trial) -> Interval:
        """The exact distribution gives the range that the interval needs, and nested moments."""
        exact = enumerate_distribution(instance)
        sample = simulate_distribution(instance, trial.seed)
        scope = _MomentScope(self.moments, instance.parameters, exact)
        with set_precision(real.PRECISION_BITS):
            variables = list(map(scope.compile_variable, self.moment.operands))
            support = [real.to_float(v) for f in variables for v in exact.map_outcomes(f)[0]]
            values = [[real.to_float(f(outcome)) for outcome in sample.outcomes] for f in variables]
        if not np.isfinite(max(support) - min(support)):
            raise OverflowError
        # Equal outcomes were merged, and `trial.covariance` needs the runs in random order.
        order = trial.rng.permutation(np.repeat(range(len(sample.outcomes)), sample.weights))
        first, last = np.array(values[0])[order], np.array(values[-1])[order]
        if self.moment.operator == "P":
            return trial.chance(first == 1)
        if self.moment.operator == "E":
            return trial.mean(first, min(support), max(support))
        return trial.covariance(first, last, min(support), max(support))

    def _derive_at_sizes(
        self, symbols: ExperimentSymbols, add_step: Callable[[str, sp.Expr], sp.Expr]
    ) -> sp.Expr:
        instance, arguments = symbols.instance, symbols.arguments
        with cap_time_limit(SYMBOLIC_TIME_LIMIT), real.record_path_conditions() as conditions:
            try:
                with guard_runs(instance):
                    distribution = enumerate_runs(instance.function, arguments)
            except OutOfReach:
                raise
            except InputError:  # the enumerated route reports any error that numbers also cause
                raise OutOfReach("the experiment does not accept a symbol as a parameter") from None
            with set_precision(real.PRECISION_BITS):
                scope = _MomentScope(self.moments, arguments, distribution)
                formula = real.to_expression(scope.get_value(self.name))
        is_small = sp.count_ops(formula) <= MAX_FACTORED_OPERATION_COUNT
        if is_small and formula.is_rational_function() and not formula.has(sp.Function):
            formula = sp.factor(formula)
        sizes = [f"{name} = {value}" for name, value in instance.items if isinstance(value, int)]
        scope_text = f", wherever each comparison comes out as at {instance}" * bool(conditions)
        add_step(f"Sum over all draws{' at ' * bool(sizes)}{', '.join(sizes)}{scope_text}", formula)
        return sp.Piecewise((formula, sp.And(*conditions))) if conditions else formula


class ExperimentSymbols(Symbols):
    """A symbol for each real parameter. Integer parameters keep their values."""

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        self.arguments: dict[str, Number] = {
            name: value
            if isinstance(value, int)
            else Real(value, "symbol", self.symbol(name, value))
            for name, value in instance.items
        }

    def evaluate_expression(self, expression: sp.Expr | int) -> Any:
        """Return a Fraction, or an Interval if the value is irrational."""
        with set_precision(real.PRECISION_BITS):
            return real.to_value(self._evaluate_term(sp.sympify(expression, strict=True)))

    def _evaluate_term(self, term: sp.Expr) -> Number:
        if term.is_Symbol or term.is_Rational:
            number = self.values.get(term, term)
            return Fraction(int(number.p), int(number.q))
        if term is sp.E:
            return real.exp(1)
        if term.is_Piecewise:
            return self._evaluate_term(term.args[0].expr)
        operation = real.ARITHMETIC[SYMPY_OPERATIONS[term.func]]
        operands = map(self._evaluate_term, term.args)
        return reduce(operation, operands) if term.args[1:] else operation(*operands)


@dataclass
class _MomentScope:
    """The values of the parameters and of the moments, under one distribution."""

    moments: Mapping[str, MomentQuantity]
    arguments: Mapping[str, Number]
    distribution: Distribution
    _values: dict[str, Number] = field(default_factory=dict)

    def get_range(self, index: str) -> Sequence[Any]:
        return ()

    def get_value(self, name: str, at: tuple[Any, ...] = ()) -> Number:
        if name not in self._values:
            is_parameter = name in self.arguments
            self._values[name] = (
                self.arguments[name] if is_parameter else self._compute_moment(name)
            )
        return self._values[name]

    def compile_variable(self, operand: Term) -> Callable[[Outcome], Number]:
        """Return `operand` as a function of the outcome. Its constant parts are evaluated once."""
        variable_names = self.distribution.outcomes[0].keys()

        def evaluate_constants(term: Term) -> Term:
            if not variable_names.isdisjoint(collect_free_symbols(term)):
                return map_children(term, evaluate_constants)
            value = evaluate_term(term, self, {}, real.ARITHMETIC)
            self._values[name := f"constant {len(self._values)}"] = value
            return Name(name)

        folded = evaluate_constants(operand)
        return partial(self._evaluate_variable, folded)

    def _evaluate_variable(self, term: Term, outcome: Outcome) -> Number:
        """A product with the indicator of a false event is 0, so E(1/S | S > 0) is defined."""
        try:
            return evaluate_term(term, self, outcome, real.ARITHMETIC)
        except Undefined:
            for indicator in _iter_indicator_factors(term):
                with suppress(Undefined):
                    if not evaluate_term(indicator, self, outcome, real.ARITHMETIC):
                        return 0
            raise

    def _compute_moment(self, name: str) -> Number:
        moment, expect = self.moments[name].moment, self.distribution.compute_expectation
        variables = list(map(self.compile_variable, moment.operands))
        means = list(map(expect, variables))
        if moment.operator in ("E", "P"):
            return means[0]
        first, last = variables[0], variables[-1]
        return expect(lambda outcome: first(outcome) * last(outcome)) - means[0] * means[-1]


def _iter_indicator_factors(term: Term) -> Iterator[Term]:
    if isinstance(term, Apply) and term.operation in COMPARISONS:
        yield term
    elif isinstance(term, Apply) and term.operation == "*":
        for operand in term.operands:
            yield from _iter_indicator_factors(operand)
