"""The distribution of f̂ in an explicit class, whose predictors are the candidates."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from fractions import Fraction
from functools import partial
from itertools import chain
from operator import mul

from flint import arb

from rrla.exact import costs
from rrla.exact.fit import tail_bounds
from rrla.exact.fit.argmax import dp_sparse
from rrla.exact.fit.distribution import Payoff
from rrla.exact.fit.scoring import Scoring, build_scorings, clear_denominators
from rrla.exact.numerics.generating_functions import Scalar, Series, SeriesArithmetic
from rrla.runtime.budget import run_fastest_method
from rrla.setting.problem import Matrix, Predictor, Problem
lazy from rrla.exact.fit.argmax import count_vectors, dp_float, dp_modular


class ExplicitClassFit:
    def __init__(self, problem: Problem, sizes: range, arithmetic: SeriesArithmetic) -> None:
        self.problem, self.arithmetic = problem, arithmetic
        self.model = list(problem.iter_predictors())
        self.sizes, (scoring,) = sizes, build_scorings(problem)
        if dp_sparse.is_small(scoring, arithmetic.T):
            every_size, unit = dp_sparse.compute_argmax_weights(scoring, arithmetic.T)
            weights: Sequence[Series] = [row[sizes[0] :] for row in every_size]
        elif arithmetic.precision is None:
            weights, unit = dp_modular.compute_argmax_weights(scoring, sizes)
        else:
            with arithmetic.set_precision():
                self.pmfs = [(pmf, 1) for pmf in _enclose_pmfs(problem, sizes)]
            return
        totals = (unit * scoring.total_weight**n for n in sizes)
        self.pmfs = list(zip(map(list, zip(*weights, strict=True)), totals, strict=True))

    def compute_marginal(self, x: int) -> Series:
        return [self._compute_expectation(lambda f, u=u: f[x] == u) for u in range(self.problem.J)]  # type: ignore[misc]

    def compute_product_expectation(self, first: Payoff, second: Payoff) -> Scalar:
        (x, at_x), (z, at_z) = first, second
        return self._compute_expectation(lambda f: at_x[f[x]] * at_z[f[z]])

    def compute_miss_probabilities(self) -> Series:
        return self._compute_expectations(lambda f: f != self.problem.best_predictor, self.pmfs)

    def compute_expected_losses(self, loss: Matrix) -> Series:
        flat, unit = clear_denominators(chain(*loss))
        J = self.problem.J
        return self._compute_expectations(
            lambda f: Fraction(sum(flat[x * J + u] for x, u in enumerate(f)), unit), self.pmfs
        )

    def restrict_to_size(self, T: int) -> ExplicitClassFit:
        fit = copy(self)
        fit.sizes, fit.pmfs = range(T, T + 1), [self.pmfs[self.sizes.index(T)]]
        return fit

    def estimate_pair_cost(self) -> int:
        return costs.estimate_fractions(2 * len(self.model), 0)

    def _compute_expectation(self, value: Callable[[Predictor], Scalar]) -> Scalar:
        return self._compute_expectations(value, self.pmfs[-1:])[0]

    def _compute_expectations(
        self, value: Callable[[Predictor], Fraction | int], pmfs: Iterable[tuple[list[Scalar], int]]
    ) -> list[Scalar]:
        values, scale = clear_denominators(map(value, self.model))
        with self.arithmetic.set_precision():
            return [
                self.arithmetic.compute_ratio(sum(map(mul, values, w, strict=False)), scale * n)
                for w, n in pmfs
            ]


def _enclose_argmax_probabilities(scoring: Scoring, sizes: range, cutoff: float) -> list[list[arb]]:
    by_states = partial(dp_float.enclose_argmax_probabilities, scoring, sizes, cutoff)
    if len(sizes) > 1:
        return by_states()
    return run_fastest_method(
        by_states, lambda: count_vectors.enclose_argmax_probabilities(scoring, sizes[0])
    )


def _enclose_pmfs(problem: Problem, sizes: range) -> list[list[arb]]:
    (scoring,) = build_scorings(problem)
    ratio = 1e-14 if len(sizes) == 1 else 1e-6
    bounds, largest = tail_bounds.find_negligible_competitors(problem, sizes[0], ratio)
    negligible = {competitor.candidate: bound for competitor, bound in bounds}
    cutoff = float(largest) * 2.0**-72 if len(sizes) == 1 else 2.0**-90
    retained = [f for f in range(scoring.candidate_count) if f not in negligible]
    increments = ([row[f] for f in retained] for row in scoring.increments)
    reduced = Scoring.from_cells(zip(scoring.weights, increments, strict=True), problem.ties)
    dropped_mass, pmfs = arb(0, 1) * sum(negligible.values()), []
    for probabilities in zip(*_enclose_argmax_probabilities(reduced, sizes, cutoff), strict=True):
        by_candidate = {f: q + dropped_mass for f, q in zip(retained, probabilities, strict=True)}
        by_candidate |= {f: arb(0).union(bound) for f, bound in negligible.items()}
        pmf = [by_candidate[f] for f in range(scoring.candidate_count)]
        # The mode's probability has a smaller radius as the complement of the others.
        mode = max(retained, key=lambda f: pmf[f].mid())
        pmf[mode] = arb(1) - sum(pmf[:mode] + pmf[mode + 1 :])
        pmfs.append(pmf)
    return pmfs
