"""The distribution of f̂ among all functions: inputs are coupled only through their counts."""

from collections.abc import Callable
from copy import copy
from fractions import Fraction
from functools import cached_property, partial
from math import prod
from operator import mul
from typing import NamedTuple

from rrla.exact import costs
from rrla.exact.fit.argmax import dp_sparse, plurality
from rrla.exact.fit.distribution import Payoff
from rrla.exact.fit.scoring import (
    ArgmaxWeights,
    Scoring,
    build_scorings,
    clear_denominators,
    compute_cell_weights,
)
from rrla.exact.numerics.generating_functions import (
    Scalar,
    Series,
    SeriesArithmetic,
    get_arithmetic,
)
from rrla.runtime.budget import check_budget, split_budget
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Matrix, Problem
lazy from rrla.exact.fit.argmax import boundary, dp_modular


class AllFunctionsFit:
    def __init__(self, problem: Problem, sizes: range, arithmetic: SeriesArithmetic) -> None:
        self.problem, self.sizes, self.arithmetic = problem, sizes, arithmetic
        self.is_single_size = len(sizes) == 1
        self.scorings, self.total = build_scorings(problem), compute_cell_weights(problem)[1]
        kind = "enclosed" if arithmetic.precision else "exact"
        self.task = f"the {kind} distribution of f̂ at T = {arithmetic.T}"
        self.padded: dict[tuple[Payoff, int], tuple[Series, int]] = {}
        methods = {s: select_argmax_method(s, arithmetic) for s in dict.fromkeys(self.scorings)}
        method_costs = [method.cost for method in methods.values()]
        cost = costs.estimate_all_functions(problem, arithmetic, self.total, method_costs)
        check_budget(self.task, *cost)
        with arithmetic.set_precision(), split_budget(len(methods)):
            progress = track_progress(methods.items(), "fitting", len(methods))
            results = {scoring: method.run() for scoring, method in progress}
        self.argmax_weights = [results[scoring] for scoring in self.scorings]

    def compute_marginal(self, x: int) -> Series:
        arithmetic, (weights, unit) = self.arithmetic, self.argmax_weights[x]
        with arithmetic.set_precision():
            other_cells = arithmetic.compute_powers(self.total - self.scorings[x].total_weight)
            totals = (arithmetic.convolve_at_T(row, other_cells) for row in weights)
            return [self._normalize_at_T(total, unit) for total in totals]

    def compute_product_expectation(self, first: Payoff, second: Payoff) -> Scalar:
        # Each input is padded to a fixed weight, so that a pair costs one sum.
        smaller, larger = sorted((first, second), key=lambda p: self.scorings[p[0]].total_weight)
        with self.arithmetic.set_precision():
            a, a_unit = self._get_padded_series(smaller, self._second_largest_weight)
            b, b_unit = self._get_padded_series(larger, self.total - self._second_largest_weight)
            return self._normalize_at_T(self.arithmetic.convolve_at_T(a, b), a_unit * b_unit)

    def compute_miss_probabilities(self) -> Series:
        arithmetic, best = self.arithmetic, self.problem.best_predictor
        *others, last = (w.weights[u] for w, u in zip(self.argmax_weights, best, strict=True))
        unit = prod(table.unit for table in self.argmax_weights)
        self._check_convolution_budget(max(len(others) - self.is_single_size, 0))
        with arithmetic.set_precision():
            final = others.pop() if self.is_single_size and others else None
            for series in track_progress(others, "joining inputs", len(others)):
                last = arithmetic.convolve_series(last, series, self.total)
            if final is not None:
                return [1 - self._normalize_at_T(arithmetic.convolve_at_T(last, final), unit)]
            return [1 - hit for hit in self._normalize_by_size(last, unit)]

    def compute_expected_losses(self, loss: Matrix) -> Series:
        payoffs = [(x, row) for x, row in enumerate(loss) if any(row)]
        self._check_convolution_budget(len(payoffs))
        with self.arithmetic.set_precision():
            parts = [
                self._normalize_by_size(*self._pad_series(payoff, self.total)) for payoff in payoffs
            ]
            zeros = [self.arithmetic.compute_ratio(0, 1)] * len(self.sizes)
            return [sum(terms) for terms in zip(zeros, *parts, strict=True)]

    def restrict_to_size(self, T: int) -> AllFunctionsFit:
        distribution = copy(self)
        distribution.sizes = range(T, T + 1)
        distribution.is_single_size = True
        distribution.padded = {}
        distribution.arithmetic = get_arithmetic(T, self.arithmetic.precision)
        distribution.argmax_weights = [
            ArgmaxWeights([row[: T + 1] for row in weights], unit)
            for weights, unit in self.argmax_weights
        ]
        return distribution

    def estimate_pair_cost(self) -> float:
        padding = costs.estimate_series_convolutions(self.arithmetic, self.total, 4).nanoseconds
        return padding // self.problem.I + 2 * costs.estimate_series_pass(
            self.arithmetic, self.total
        )

    @cached_property
    def _second_largest_weight(self) -> int:
        return sorted(scoring.total_weight for scoring in self.scorings)[-2]

    def _get_padded_series(self, payoff: Payoff, weight: int) -> tuple[Series, int]:
        if (payoff, weight) not in self.padded:
            self._check_convolution_budget(1)
            self.padded[payoff, weight] = self._pad_series(payoff, weight)
        return self.padded[payoff, weight]

    def _pad_series(self, payoff: Payoff, weight: int) -> tuple[Series, int]:
        """Return the payoff's series over its input's cells, padded with idle cells to `weight`."""
        x, (values, scale) = payoff[0], clear_denominators(payoff[1])
        weights, unit = self.argmax_weights[x]
        series: Series = [
            sum(map(mul, values, row, strict=False)) for row in zip(*weights, strict=True)
        ]
        if idle_weight := weight - self.scorings[x].total_weight:
            series = self.arithmetic.convolve_series(
                series, self.arithmetic.compute_powers(idle_weight), self.total
            )
        return series, unit * scale

    def _normalize_at_T(self, weight: Scalar, unit: int) -> Scalar:
        return self.arithmetic.compute_ratio(
            weight, self.arithmetic.convert_number(self.total) ** self.arithmetic.T * unit
        )

    def _normalize_by_size(self, series: Series, unit: int) -> list[Fraction]:
        totals = self.arithmetic.compute_powers(self.total)
        return [self.arithmetic.compute_ratio(series[n], totals[n] * unit) for n in self.sizes]

    def _check_convolution_budget(self, count: int) -> None:
        cost = costs.estimate_series_convolutions(self.arithmetic, self.total, count)
        check_budget(self.task, *cost)


class ArgmaxMethod(NamedTuple):
    run: Callable[[], ArgmaxWeights]
    cost: costs.Cost


def select_argmax_method(scoring: Scoring, arithmetic: SeriesArithmetic) -> ArgmaxMethod:
    """Return the method with the least estimated cost for one input."""
    T, cell_count = arithmetic.T, len(scoring.increments)
    if dp_sparse.is_small(scoring, T):
        run, cost = partial(dp_sparse.compute_argmax_weights, scoring, T), costs.Cost(100_000)
    elif plurality.is_applicable(scoring) and (
        cell_count > 3 or not boundary.is_applicable(scoring)
    ):
        run = partial(plurality.compute_argmax_weights, scoring, T)
        cost = costs.estimate_plurality(scoring, T)
    elif boundary.is_applicable(scoring):
        run = partial(boundary.compute_argmax_weights, scoring, arithmetic)
        cost = costs.estimate_boundary(scoring, arithmetic)
    else:  # this method checks the budget itself
        run, cost = partial(dp_modular.compute_argmax_weights, scoring, range(T + 1)), costs.Cost(0)
    return ArgmaxMethod(run, cost)
