"""The distribution of f̂ among all functions, in floats, at a cost of about √T.

With a Poisson number of points the inputs are independent. Each retains only its likely counts and
its non-negligible labels. Every value is a lower bound, and 1 minus their sum is the width.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul

import numpy as np
from flint import arb

from rrla.exact import costs
from rrla.exact.fit import tail_bounds
from rrla.exact.fit.all_functions import select_argmax_method
from rrla.exact.fit.argmax import difference_walk, plurality, plurality_floats
from rrla.exact.fit.distribution import Payoff
from rrla.exact.fit.scoring import Scoring, build_scorings, compute_cell_weights
from rrla.exact.numerics.arrays import Array, restrict_blas_threads
from rrla.exact.numerics.generating_functions import (
    FLOAT_PRECISION,
    PRECISION,
    SeriesArithmetic,
    to_ball,
)
from rrla.exact.numerics.pmf_bounds import (
    EMPTY_PMF,
    POINT_MASS_AT_ZERO,
    PmfLowerBound,
    add_pmfs,
    bound_poisson_pmf,
    round_down,
    sum_round_down,
)
from rrla.runtime.budget import check_budget, split_budget
from rrla.runtime.interval import set_precision
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Matrix, Problem

NEGLIGIBLE_RATIO = 1e-16  # a label is dropped if its tail bound is below this times the largest


class PoissonizedFit:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.total, T = problem, compute_cell_weights(problem)[1], problem.T
        self.task = f"the enclosed distribution of f̂ at T = {problem.T}"
        check_budget(self.task, costs.estimate_poissonized(problem.I, problem.T)[0])
        retained, self.dropped_mass = [set(range(problem.J)) for _ in problem.inputs], arb(0)
        with restrict_blas_threads():
            negligible, _ = tail_bounds.find_negligible_competitors(problem, T, NEGLIGIBLE_RATIO)
            for competitor, bound in negligible:
                ((x, u),) = competitor.answers.items()
                retained[x].remove(u)
                self.dropped_mass += bound
            self.size_probability = arb(T) ** T * arb(-T).exp() / arb(T + 1).gamma()
            self.weights = [0] * problem.I  # of the cells that distinguish the retained labels
            # By label: the joint pmf of being the argmax and of the count in those cells.
            self.argmax_pmfs: list[Mapping[int, PmfLowerBound]] = [
                {min(labels): POINT_MASS_AT_ZERO} for labels in retained
            ]
            undecided = [x for x, labels in enumerate(retained) if len(labels) > 1]
            # The most expensive input comes first, to fail fast.
            undecided.sort(key=lambda x: (len(retained[x]), problem.pi[x]), reverse=True)
            with split_budget(len(undecided) // 2):
                for x in track_progress(undecided, "fitting", len(undecided)):
                    scoring = build_scorings(problem)[x].restrict_to(labels := sorted(retained[x]))
                    self.weights[x] = scoring.total_weight
                    pmfs = self._bound_argmax_pmfs(scoring)
                    self.argmax_pmfs[x] = dict(zip(labels, pmfs, strict=True))

    def compute_marginal(self, x: int) -> Sequence[arb]:
        labels, pmfs = range(self.problem.J), self.argmax_pmfs[x]
        lows = [
            self._bound_probability_at_T(pmfs.get(u, EMPTY_PMF), self.weights[x]) for u in labels
        ]
        indicators = ([(Fraction(u == v), lows[v]) for v in labels] for u in labels)
        return [*map(self._enclose_expectation, indicators)]

    def compute_product_expectation(self, first: Payoff, second: Payoff) -> arb:
        (x, at_x), (z, at_z) = first, second
        weight = self.weights[x] + self.weights[z]
        terms = [
            (at_x[u] * at_z[v], self._bound_probability_at_T(pmf_x.convolve_with(pmf_z), weight))
            for u, pmf_x in self.argmax_pmfs[x].items()
            for v, pmf_z in self.argmax_pmfs[z].items()
        ]
        extremes = [(a * b, 0.0) for a in (min(at_x), max(at_x)) for b in (min(at_z), max(at_z))]
        return self._enclose_expectation(terms + extremes)

    def compute_miss_probabilities(self) -> Sequence[arb]:
        check_budget(self.task, costs.estimate_poissonized(self.problem.I, self.problem.T)[1])
        hit, miss = POINT_MASS_AT_ZERO, EMPTY_PMF
        with restrict_blas_threads():
            for pmfs, best in zip(self.argmax_pmfs, self.problem.best_predictor, strict=True):
                wrong = add_pmfs([EMPTY_PMF, *(pmf for u, pmf in pmfs.items() if u != best)])
                earlier_miss = miss.convolve_with(add_pmfs([pmfs[best], wrong]))
                miss = add_pmfs([earlier_miss, hit.convolve_with(wrong)])
                hit = hit.convolve_with(pmfs[best])
        lows = (self._bound_probability_at_T(pmf, sum(self.weights)) for pmf in (hit, miss))
        return [self._enclose_expectation([(Fraction(i), low) for i, low in enumerate(lows)])]

    def compute_expected_losses(self, loss: Matrix) -> Sequence[arb]:
        with set_precision(PRECISION):
            pairs = (zip(self.compute_marginal(x), row, strict=True) for x, row in enumerate(loss))
            return [sum((q * to_ball(c) for row in pairs for q, c in row), arb(0))]

    def restrict_to_size(self, T: int) -> PoissonizedFit:
        return self

    def estimate_pair_cost(self) -> float:
        labels = sum(map(len, self.argmax_pmfs)) // self.problem.I + 1
        return costs.estimate_poissonized(self.problem.I, self.problem.T, labels)[2]

    def _bound_argmax_pmfs(self, scoring: Scoring) -> list[PmfLowerBound]:
        if plurality.is_applicable(scoring):
            rate = Fraction(self.problem.T, self.total)
            return plurality_floats.bound_argmax_pmfs(scoring, rate, self.task)
        offset, counts = self._bound_count_pmf(scoring.total_weight)
        lows, _ = bound_argmax_probabilities(scoring, offset + len(counts), FLOAT_PRECISION)
        return [
            PmfLowerBound.from_array(offset, round_down(q[offset:-1] * counts, 2)) for q in lows
        ]

    def _bound_count_pmf(self, weight: int) -> PmfLowerBound:
        return bound_poisson_pmf(Fraction(self.problem.T * weight, self.total))

    def _bound_probability_at_T(self, pmf: PmfLowerBound, weight: int) -> float:
        """Bound the probability of the event jointly with T points in all cells."""
        rest = self._bound_count_pmf(self.total - weight)
        remaining = self.problem.T - np.arange(pmf.offset, pmf.stop) - rest.offset
        in_range = (remaining >= 0) & (remaining < len(rest.probabilities))
        terms = pmf.probabilities[in_range] * rest.probabilities[remaining[in_range]]
        return round_down(sum_round_down(terms), 2)

    def _enclose_expectation(self, terms: Sequence[tuple[Fraction, float]]) -> arb:
        """Enclose an expectation from pairs (value, `_bound_probability_at_T` of its event)."""
        with set_precision(PRECISION):
            values = [to_ball(value) for value, _ in terms]
            probabilities = [(low / self.size_probability).lower() for _, low in terms]
            span = to_ball(min(terms)[0]).union(to_ball(max(terms)[0]))
            lower_sum = sum(map(mul, values, probabilities, strict=True), arb(0))
            unknown = 1 - sum(probabilities, arb(0))
            return lower_sum + span * unknown + (span - span) * self.dropped_mass


@lru_cache(maxsize=64)
def bound_argmax_probabilities(scoring: Scoring, max_size: int, precision: int) -> Array:
    """Return [low or high, candidate, n]: P(candidate is the argmax) for n ≤ `max_size`."""
    arithmetic = SeriesArithmetic(max_size, precision)
    method = select_argmax_method(scoring, arithmetic)
    task = f"the enclosed distribution of f̂ at {max_size} points of one input"
    if scoring.candidate_count == 2:
        cost = costs.estimate_difference_walk(scoring, max_size)
        if cost.nanoseconds < method.cost.nanoseconds:
            check_budget(task, *cost)
            return difference_walk.bound_argmax_probabilities(scoring, max_size).clip(0, 1)
    cost = costs.estimate_float_conversion(method.cost, scoring.candidate_count, max_size)
    check_budget(task, *cost)
    with arithmetic.set_precision():
        weights, unit = method.run()
        totals = arithmetic.compute_powers(scoring.total_weight)
        balls = [
            [arb(w) / (total * unit) for w, total in zip(row, totals, strict=True)]
            for row in weights
        ]
        endpoints = [[[float(f(b)) for b in row] for row in balls] for f in (arb.lower, arb.upper)]
    return np.array(endpoints).clip(0, 1)
