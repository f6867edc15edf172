"""The distribution of an experiment's random variables: by enumerating draws, or by sampling."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice
from math import lcm
from typing import Any

from rrla.errors import InputError, OutOfReach
from rrla.experiment.cost import DRAW_COST, OPTION_COST, OUTCOME_COST, RUN_COST, CostMeter
from rrla.experiment.execution import (
    ExperimentFunction,
    Instance,
    NonterminationError,
    Outcome,
    guard_runs,
    run_once,
)
from rrla.experiment.floats import CheckedInt, reject_float_constants
from rrla.experiment.real import Number, Real
from rrla.experiment.sampler import MAX_WEIGHT_BITS, Options, RandomSampler, Sampler, list_options

MIN_UNBOUNDED_DEPTH = 100  # a run with so many more draws than the first may never end
REPLAY_COUNT = 200
SIMULATION_RUN_COUNT = 12_000
SIMULATION_BUDGET_NS = 15 * 10**7
NONDETERMINISM = (
    "it is not a function of its draws: the same draws gave {}. Take all randomness from the "
    "sampler, and keep no state between runs."
)


@dataclass(frozen=True)
class Distribution:
    """`outcomes[i]` has a probability proportional to `weights[i]`."""

    outcomes: Sequence[Outcome]
    weights: Sequence[Any]  # integers, unless a probability is a Real

    def map_outcomes(
        self, variable: Callable[[Outcome], Number]
    ) -> tuple[list[Number], list[Number]]:
        """Return the distinct values of `variable`, and the weight of each."""
        meter = CostMeter("evaluating the claim on each outcome")

        def evaluate_outcome(outcome: Outcome) -> Number:
            value = variable(outcome)
            bit_count = 0 if isinstance(value, Real) else value.denominator.bit_length()
            meter.add_cost(OUTCOME_COST + bit_count**2 // 300)  # Fraction's gcd is quadratic
            return value

        return _merge_equal(zip(map(evaluate_outcome, self.outcomes), self.weights, strict=True))

    def compute_expectation(self, variable: Callable[[Outcome], Number]) -> Number:
        values, weights = self.map_outcomes(variable)
        if len(values) == 1:
            return values[0]  # exact, even if the weights are enclosures
        total = sum(value * weight for value, weight in zip(values, weights, strict=True))
        return total * (Fraction(1) / sum(weights))


@dataclass(slots=True)
class _Draw:
    request: tuple[str, int, Any]
    options: Options
    prefix_weight: Number  # the product of the weights of the earlier draws
    denominator: int  # the product of the denominators up to this draw
    position: int = 0  # in `options`


class _EnumeratingSampler(Sampler):
    """Searches the tree of draws depth first. A run replays `path`, then takes first options."""

    def __init__(self, function: ExperimentFunction, arguments: Mapping[str, Number]) -> None:
        self._function, self._arguments, self._path = function, arguments, list[_Draw]()
        self._depth = self._first_run_depth = self._bit_count = 0
        self._meter = CostMeter("enumerating the draws")
        self._options: dict[tuple[str, int, Any], Options] = {}

    def iter_runs(self) -> Iterator[Outcome | None]:
        """Yield the outcome of each sequence of draws, which is the current path meanwhile."""
        path = self._path
        while True:
            yield self.replay_path()
            while path and path[-1].position + 1 == len(path[-1].options.indices):
                path.pop()
            if not path:
                return
            path[-1].position += 1

    def replay_path(self) -> Outcome | None:
        self._depth = 0
        outcome = run_once(self._function, self, self._arguments)
        if self._depth < len(self._path):
            raise InputError(NONDETERMINISM.format("runs of different lengths"))
        self._first_run_depth = self._first_run_depth or self._depth
        self._add_cost(RUN_COST + DRAW_COST * self._depth)
        return outcome

    def get_probability(self) -> tuple[Number, int]:
        """Return the weight and the denominator of the current path."""
        if not self._path:
            return 1, 1
        last = self._path[-1]
        return last.prefix_weight * last.options.weights[last.position], last.denominator

    def _draw_index(self, kind: str, size: int, probabilities: Any) -> int:
        is_rational = type(probabilities) is Fraction or probabilities is None
        request = kind, size, probabilities if is_rational else _get_fingerprint(probabilities)
        if self._depth == len(self._path):
            self._extend_path(request, probabilities, is_rational and type(size) is int)
        elif request != self._path[self._depth].request:
            raise InputError(NONDETERMINISM.format("different later draws"))
        draw = self._path[self._depth]
        self._depth += 1
        return draw.options.indices[draw.position]

    def _extend_path(
        self, request: tuple[str, int, Any], probabilities: Any, is_cacheable: bool
    ) -> None:
        kind, size, _ = request
        if not is_cacheable or (options := self._options.get(request)) is None:
            options = list_options(kind, size, probabilities)
            self._add_cost(OPTION_COST * (size if kind == "categorical" else 2) + 300 * size)
            if is_cacheable:
                self._options[request] = options
        weight, denominator = self.get_probability()
        self._path.append(_Draw(request, options, weight, denominator * options.denominator))
        bit_count = len(options.weights) * self._path[-1].denominator.bit_length()
        self._bit_count += bit_count
        self._add_cost(4 * DRAW_COST + bit_count // 2)

    def _add_cost(self, nanoseconds: int) -> None:
        try:
            self._meter.add_cost(nanoseconds)
            if self._bit_count > MAX_WEIGHT_BITS:
                raise OutOfReach(f"the probabilities need over {MAX_WEIGHT_BITS:,} bits")
        except OutOfReach:
            if (depth := len(self._path)) > self._first_run_depth + MIN_UNBOUNDED_DEPTH:
                raise NonterminationError(f"it did not end within {depth:,} draws") from None
            raise


class _CheckingSampler(_EnumeratingSampler):
    """Its integer arguments and counts of successes reject a division that gives a float."""

    def __init__(self, instance: Instance) -> None:
        arguments = {name: CheckedInt(v) if isinstance(v, int) else v for name, v in instance.items}
        super().__init__(instance.function, arguments)

    def _draw_index(self, kind: str, size: int, probabilities: Any) -> int:
        return CheckedInt(super()._draw_index(kind, size, probabilities))


def enumerate_runs(function: ExperimentFunction, arguments: Mapping[str, Number]) -> Distribution:
    """Run `function` on every sequence of draws that has positive probability."""
    sampler, names = _EnumeratingSampler(function, arguments), None
    # Integer weights are grouped by denominator, which avoids a gcd for each run.
    by_denominator: dict[int, list[tuple[Outcome, Number]]] = defaultdict(list)
    for outcome in filter(None, sampler.iter_runs()):
        if (names := names or list(outcome)) != list(outcome):
            raise InputError(f"each run must return the same names, got {names} and {[*outcome]}.")
        weight, denominator = sampler.get_probability()
        by_denominator[denominator].append((outcome, weight))
    if not by_denominator:
        raise InputError(
            "it conditions on an event of probability 0. Change the event, or exclude these "
            "parameters by their ranges or with where=."
        )
    common = lcm(*by_denominator)
    scaled = (
        (outcome, weight if denominator == common else weight * (common // denominator))
        for denominator, runs in by_denominator.items()
        for outcome, weight in runs
    )
    return Distribution(*_merge_equal(scaled))


@lru_cache(maxsize=4)
def enumerate_distribution(instance: Instance) -> Distribution:
    """Return the exact distribution. Raises OutOfReach if it exceeds the active budget."""
    with guard_runs(instance):
        return enumerate_runs(instance.function, instance.parameters)


def validate_runs(instance: Instance) -> None:
    """Raise InputError if the function uses floats, or if equal draws give different outcomes.

    Up to REPLAY_COUNT runs are replayed.
    """
    meter, random_state = CostMeter(), random.getstate()
    samplers = (_CheckingSampler(instance) for _ in count())
    runs = ((sampler, outcome) for sampler in samplers for outcome in sampler.iter_runs())
    with guard_runs(instance):
        for sampler, outcome in islice(runs, REPLAY_COUNT):
            if _get_fingerprint(sampler.replay_path()) != _get_fingerprint(outcome):
                raise InputError(NONDETERMINISM.format("different results"))
            if meter.elapsed_ns > SIMULATION_BUDGET_NS:
                break
        if random.getstate() != random_state:
            raise InputError(NONDETERMINISM.format("a run that used the module `random`"))
        reject_float_constants(getattr(instance.function, "__code__", None))


@lru_cache(maxsize=4)
def simulate_distribution(instance: Instance, seed: int) -> Distribution:
    """Return the empirical distribution of independent runs, with counts as weights."""
    sampler, arguments = RandomSampler(random.Random(f"{seed} {instance}")), instance.parameters
    with guard_runs(instance):
        # A discarded run sets the sample size, which must not depend on the sample.
        meter = CostMeter()
        run_once(instance.function, sampler, arguments)
        run_count = min(
            SIMULATION_RUN_COUNT, 1 + SIMULATION_BUDGET_NS // (RUN_COST + meter.elapsed_ns)
        )
        runs = [run_once(instance.function, sampler, arguments) for _ in range(run_count)]
    if len(accepted := [(outcome, 1) for outcome in runs if outcome]) < 3:
        raise OutOfReach(f"only {len(accepted)} of {run_count:,} simulated runs met the condition")
    return Distribution(*_merge_equal(accepted))


def _merge_equal[Item](pairs: Iterable[tuple[Item, Number]]) -> tuple[list[Item], list[Number]]:
    """Add up the weights of equal rational numbers, or of equal outcomes of rational numbers."""
    items: dict[Hashable, Item] = {}
    weights: dict[Hashable, Number] = {}
    for item, weight in pairs:
        values = item.values() if isinstance(item, dict) else (item,)
        key = tuple([(id(value),) if type(value) is Real else value for value in values])
        items.setdefault(key, item)
        weights[key] = weights[key] + weight if key in weights else weight
    return list(items.values()), list(weights.values())


def _get_fingerprint(value: Any) -> Any:
    """Return `value` with each Real replaced by a rational near it, for a quick equality test."""
    if type(value) is tuple:
        return tuple(map(_get_fingerprint, value))
    if type(value) is dict:
        return {name: _get_fingerprint(item) for name, item in value.items()}
    if type(value) is Real:
        return value.value if isinstance(value.value, Fraction) else value.value.mid().man_exp()
    return value
