"""One trial of a conjecture on one instance: its outcome, its fitness and its cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import inf, prod
from typing import Any, Literal

from rrla.conjecture.notation import CYCLE, Notation
from rrla.conjecture.values import InstanceValues
from rrla.errors import OutOfReach, Undefined
from rrla.formula.arithmetic import (
    Imprecise,
    Value,
    build_arithmetic,
    compare_with_zero,
    decide_formula,
    get_bit_length,
)
from rrla.formula.evaluation import Binding, evaluate_term
from rrla.formula.syntax import Clause, Formula, Proposition, find_free_variables
from rrla.ledger.arguments import OutsideRange
from rrla.runtime.interval import Interval

MAX_BINDINGS = 2500
ROOT_COST = 20
# Irrational sides that the first precision does not separate are evaluated again at a higher one.
TIE_COST = 1000
TIE_COST_FACTOR = 40
TIE_FITNESS = -2.0
UNMET_FITNESS = -4.0  # below the fitness of any formula, so the search meets the conditions first

type Outcome = Literal["fails", "unreached", "undefined", "holds", "unmet"]


@dataclass(frozen=True, eq=False)
class Target:
    """Clauses, all of which are claimed on every instance that meets the notation's hypotheses."""

    notation: Notation
    clauses: Sequence[Clause]
    fixed_instances: Sequence[Any] = ()  # for hypotheses that generated problems do not meet
    tree: Proposition | None = None  # as it was parsed, before lowering to `clauses`

    @cached_property
    def free_variables(self) -> list[tuple[str, ...]]:
        """The free index variables of each clause."""
        return [find_free_variables(clause, self.notation.vocabulary) for clause in self.clauses]

    @cached_property
    def has_cycles(self) -> bool:
        indices = self.notation.indices
        return any(indices[name] is CYCLE for names in self.free_variables for name in names)


@dataclass(frozen=True)
class TrialResult:
    """`fitness` is negative, and increases towards 0 as the formula comes closer to failing."""

    outcome: Outcome
    fitness: float = -inf
    reason: str = ""  # for "undefined" and "unreached"
    formula: Formula | None = None  # the comparison that determines the outcome, at `binding`
    binding: Binding = field(default_factory=dict)
    sides: tuple[Value, Value] | None = None


UNDECIDED = TrialResult("unreached", reason="no precision that was tried decides it")


class OperationBudget:
    """Exact arithmetic that raises OutOfReach after `operation_count` small-number operations."""

    def __init__(self, operation_count: int) -> None:
        self.remaining = operation_count
        self.arithmetic = {
            name: operation if name == "number" else self._wrap_operation(name, operation)
            for name, operation in build_arithmetic().items()
        }

    def consume_budget(self, cost: int) -> None:
        self.remaining -= cost
        if self.remaining < 0:
            raise OutOfReach("it takes too much arithmetic. Use smaller powers, or fewer sums")

    def _wrap_operation(self, name: str, operation: Callable[..., Value]) -> Callable[..., Value]:
        base_cost = ROOT_COST if name in ("sqrt", "exp", "log") else 1

        def apply_and_charge(*operands: Value) -> Value:
            self.consume_budget(base_cost + max(map(get_bit_length, operands)) ** 2 // 2_000_000)
            value = operation(*operands)
            if name in ("**", "exp"):
                root_cost = ROOT_COST * isinstance(value, Interval)
                self.consume_budget(get_bit_length(value) // 100 + root_cost)
            return value

        return apply_and_charge


def run_trial(target: Target, values: InstanceValues, budget: OperationBudget) -> TrialResult:
    """Evaluate `target` at every binding. One false binding refutes; one undefined bars "holds"."""
    fittest: dict[Outcome, TrialResult] = {}
    for clause, variables in zip(target.clauses, target.free_variables, strict=True):
        try:
            for binding in _iter_bindings(variables, values):
                result = _evaluate_clause(clause, binding, values, budget)
                if result.outcome == "fails":
                    return result
                if result.fitness > fittest.setdefault(result.outcome, result).fitness:
                    fittest[result.outcome] = result
        except OutOfReach as error:
            fittest["unreached"] = TrialResult("unreached", reason=str(error))
        except Undefined as error:
            fittest["undefined"] = TrialResult("undefined", reason=str(error))
    precedence: tuple[Outcome, ...] = ("unreached", "undefined", "holds", "unmet")
    results = [fittest[key] for key in precedence if key in fittest] or [TrialResult("unmet")]
    return replace(results[0], fitness=max(result.fitness for result in results))


def _iter_bindings(variables: Sequence[str], values: InstanceValues) -> Iterator[Binding]:
    # Cycles vary slowest, so that large ones, which may exceed the budget, come last.
    variables = sorted(variables, key=lambda name: values.notation.indices[name] is not CYCLE)
    ranges = [list(values.get_range(name)) for name in variables]
    if prod(map(len, ranges)) > MAX_BINDINGS:
        raise OutOfReach(f"the indices take over {MAX_BINDINGS} values")
    return (dict(zip(variables, chosen, strict=True)) for chosen in product(*ranges))


def _evaluate_clause(
    clause: Clause, binding: Binding, values: InstanceValues, budget: OperationBudget
) -> TrialResult:
    for position, condition in enumerate(clause.conditions, 1):
        try:
            is_met, sides = _decide_comparison(condition, binding, values, budget)
        except Undefined:
            return TrialResult("unmet")
        except Imprecise:
            return UNDECIDED
        if not is_met:
            penalty = 2 * (len(clause.conditions) - position) + (_compute_relative_gap(sides) or 0)
            return TrialResult("unmet", UNMET_FITNESS - penalty)
    formula = clause.formula
    try:
        holds, sides = _decide_comparison(formula, binding, values, budget)
    except OutsideRange:
        return TrialResult("unmet")
    except Undefined as error:
        return TrialResult("undefined", -inf, str(error), formula, binding)
    except Imprecise:
        return UNDECIDED
    # Equal sides get a low fitness, as they mostly indicate a degenerate case; 0 = 0 the lowest.
    gap = _compute_relative_gap(sides)
    fitness = -gap if gap and formula.relation != "==" else TIE_FITNESS - (gap is None) / 2
    return TrialResult("holds" if holds else "fails", fitness, "", formula, binding, sides)


def _decide_comparison(
    formula: Formula, binding: Binding, values: InstanceValues, budget: OperationBudget
) -> tuple[bool, tuple[Value, Value] | None]:
    """Return whether `formula` holds, and its sides if the first precision gives them."""
    remaining_before = budget.remaining
    holds, sides = None, None
    try:
        left = evaluate_term(formula.left, values, binding, budget.arithmetic)
        sides = left, evaluate_term(formula.right, values, binding, budget.arithmetic)
        holds = compare_with_zero(budget.arithmetic["-"](*sides), formula.relation)
    except Imprecise:
        pass
    if holds is None:
        budget.consume_budget(TIE_COST + TIE_COST_FACTOR * (remaining_before - budget.remaining))
        holds = decide_formula(formula, values, binding)
    if holds is None:
        budget.consume_budget(TIE_COST)
        raise Imprecise
    return holds, sides


def _compute_relative_gap(sides: tuple[Value, Value] | None) -> float | None:
    """Return a distance in [0, 1] between `sides`, or None if both are 0 or unknown."""
    if sides is None:
        return None
    a, b = (side.low if isinstance(side, Interval) else side for side in sides)
    if a == b:
        return 0.0 if a else None
    # For opposite signs the relative gap is always 1, so the absolute gap is used.
    is_same_sign = (a > 0 and b > 0) or (a < 0 and b < 0)
    return float(abs(a - b) / (abs(a + b) if is_same_sign else abs(a - b) + Fraction(1, 100)))
