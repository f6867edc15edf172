"""The search over the parameters of an experiment."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from math import log
from random import Random

from rrla.conjecture.search.local_search import CounterexampleSignal, LocalSearch, SearchCase
from rrla.conjecture.search.trial import TIE_FITNESS, Target, TrialResult
from rrla.errors import OutOfReach
from rrla.experiment.cost import CostMeter
from rrla.experiment.distribution import enumerate_distribution
from rrla.experiment.execution import Instance
from rrla.experiment.ranges import IntegerRange, ParameterRange, iter_simple_points
from rrla.formula.arithmetic import Value
from rrla.ledger.parameters import compute_shrink_key
from rrla.runtime.interval import Interval

NANOSECONDS_PER_OPERATION = 10_000
TRIAL_COST = 50
SIMPLE_POINT_COUNT = 500
SIMPLE_POINT_BUDGET = 40_000
# For each stage: the divisor of one second that limits a trial, and the budgets for one axis and
# for mutation.
STAGES = ((100, 3000, 150_000), (15, 15_000, 220_000), (2, 60_000, 80_000))
GAP_OFFSET = 0.3  # ranks a nearly tight tail above a bound that is tight because it is near 1
NEIGHBOR_FACTOR = Fraction(1001, 1000)
SEARCH_TIMEOUT = 8.0  # CPU seconds
SCALE_FACTORS = tuple(map(Fraction, ("1.03", "1.1", "1.1", "1.3", "1.3", "2", "2", "4", "10")))
# When one parameter is scaled, each other one is scaled by one of these powers of its factor.
JOINT_EXPONENTS = (0, 0, 0, 1, 0.5, -1, -0.5)


class ParameterSearch(LocalSearch[Instance]):
    def __init__(self, target: Target, ranges: Mapping[str, ParameterRange], seed: int) -> None:
        super().__init__(target, Random(seed), SEARCH_TIMEOUT)
        self.ranges = ranges
        self.sides: list[tuple[Value, Value]] = []  # of each trial that held
        self._excessive_sizes: list[tuple[int, ...]] = []  # at which a trial used up its time

    def find_counterexample(self, start: Instance) -> Instance | None:
        """Try simple values, then scale and mutate under increasing time limits."""
        enumerate_distribution.cache_clear()  # a cached result would not be charged
        points = islice(iter_simple_points(list(self.ranges.values())), SIMPLE_POINT_COUNT)
        simple = [start.replace_parameters(dict(zip(self.ranges, p, strict=True))) for p in points]
        try:
            self.time_divisor = STAGES[0][0]
            self.try_candidates(simple, SIMPLE_POINT_BUDGET)
            self.try_candidates(self._iter_neighbors(simple), SIMPLE_POINT_BUDGET // 2)
            for time_divisor, axis_budget, mutation_budget in STAGES if self.ranges else ():
                self.time_divisor = time_divisor
                self._excessive_sizes.clear()
                for case in self.coverage.unreached:
                    self._results.pop(case, None)  # the larger limit may suffice
                for parent in dict.fromkeys([start, *self.select_fittest(1)]):
                    self._scale_each_parameter(parent, axis_budget)
                self.maximize_fitness(mutation_budget)
        except CounterexampleSignal as signal:
            return self.shrink_counterexample(signal.candidate)
        return None

    def list_extreme_instances(self) -> list[Instance]:
        """Return, of the instances that held, the simplest at each end of each parameter."""
        held = sorted((case.instance for case in self.coverage.held), key=str)
        held.sort(key=self.compute_shrink_key)
        ends = product(self.ranges if held else (), (min, max))
        return [end(held, key=lambda instance: instance.parameters[name]) for name, end in ends]

    def build_case(self, candidate: Instance) -> SearchCase:
        self.operation_count += TRIAL_COST
        if any(map(candidate.is_at_least, self._excessive_sizes)):
            raise OutOfReach("smaller sizes exceeded the limit")
        return SearchCase(candidate)

    def run_case(self, case: SearchCase) -> TrialResult:
        meter, result = CostMeter(), super().run_case(case)
        self.operation_count += meter.elapsed_ns // NANOSECONDS_PER_OPERATION
        if result.outcome == "unreached" and meter.elapsed_ns * self.time_divisor > 9e8:
            self._excessive_sizes.append(case.instance.sizes)
        if result.outcome != "holds" or not result.sides:
            return result
        self.sides.append(result.sides)
        if result.fitness <= TIE_FITNESS:
            return result
        # In a tail bound both sides vanish, so their logarithms are compared relatively.
        a, b = (Interval.from_value(side).low for side in result.sides)
        if a and b and (a > 0) == (b > 0):
            log_a, log_b = _compute_log(a), _compute_log(b)
            gap = (abs(log_a - log_b) + GAP_OFFSET) / (1 - min(log_a, 0) - min(log_b, 0))
            return replace(result, fitness=-gap / (1 + gap))
        return replace(result, fitness=result.fitness - 1)

    def classify_case(self, case: SearchCase, result: TrialResult) -> Hashable:
        """Classify by the bit length of each size, and that of the logarithm of the left side."""
        left = Interval.from_value(result.sides[0]).low if result.sides else None
        magnitude = int(abs(_compute_log(left))).bit_length() if left else None
        return magnitude, *(size.bit_length() for size in case.instance.sizes)

    def mutate_candidate(self, candidate: Instance, random: Random) -> Instance:
        name = random.choice(list(self.ranges))
        if random.random() < 0.1:
            values = self.ranges[name].list_simple_values()
            return candidate.replace_parameters({name: values[random.randrange(len(values))]})
        exponents = {other: random.choice(JOINT_EXPONENTS) for other in self.ranges} | {name: 1}
        factor = random.choice(SCALE_FACTORS) ** random.choice((1, -1))
        return self._scale_parameters(candidate, factor, exponents)

    def iter_simplifications(self, candidate: Instance) -> Iterator[Instance]:
        for name, value in candidate.items:
            for simpler in self.ranges[name].iter_simpler_values(value):
                yield candidate.replace_parameters({name: simpler})
        # A threshold must often shrink with the size.
        for factor, name, other in product(SCALE_FACTORS[::-2], self.ranges, self.ranges):
            for exponent in (1, 0.5, -1, -0.5) if other != name else ():
                yield self._scale_parameters(candidate, 1 / factor, {name: 1, other: exponent})

    def compute_shrink_key(self, candidate: Instance) -> tuple[int, ...]:
        return compute_shrink_key(candidate.parameters)

    def add_route_cost(self, instance: Instance, cycle_count: int = 0) -> None:
        """`run_case` measures the cost."""

    def _iter_neighbors(self, instances: Iterable[Instance]) -> Iterator[Instance]:
        """Move each real parameter slightly, as an event often changes at a simple value."""
        for instance, name, sign in product(instances, self.ranges, (1, -1)):
            if not isinstance(self.ranges[name], IntegerRange):
                yield self._scale_parameters(instance, NEIGHBOR_FACTOR, {name: sign})

    def _scale_each_parameter(self, parent: Instance, budget: int) -> None:
        """The real parameters are scaled in the first stage only."""
        for (name, parameter_range), sign in product(self.ranges.items(), (1, -1)):
            if self.time_divisor == STAGES[0][0] or isinstance(parameter_range, IntegerRange):
                values = parameter_range.list_extreme_values(sign)
                self.scale_until_limit(
                    (parent.replace_parameters({name: v}) for v in values), budget
                )

    def _scale_parameters(
        self, instance: Instance, factor: Fraction, exponents: Mapping[str, float]
    ) -> Instance:
        changes = {
            name: self.ranges[name].scale_value(
                instance.parameters[name], Fraction(factor**exponent)
            )
            for name, exponent in exponents.items()
            if exponent
        }
        return instance.replace_parameters(changes)


def _compute_log(value: Fraction) -> float:
    return log(abs(value.numerator)) - log(value.denominator)
