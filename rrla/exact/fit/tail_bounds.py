"""Chernoff bounds on the probability that a competitor ties or beats f**, for every T at once.

If one training point adds D to a competitor's score minus that of f**, then for any s ≥ 0 that
probability is at most (E exp(sD))ᵀ. Floats only choose s; the bound is evaluated in balls.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import exp
from typing import NamedTuple

from flint import arb

from rrla.exact import costs
from rrla.exact.fit.distribution import Payoff
from rrla.exact.fit.scoring import build_scorings, compute_cell_weights
from rrla.exact.numerics.generating_functions import to_ball
from rrla.runtime.budget import check_budget
from rrla.setting.problem import Matrix, Predictor, Problem


class Competitor(NamedTuple):
    candidate: int
    answers: Mapping[int, int]  # its label at each input where it differs from f**
    rate: arb  # E exp(sD)


@lru_cache(maxsize=256)
def list_competitors(problem: Problem) -> Sequence[Competitor]:
    """Return the other predictors of an explicit class, or each other label at each input."""
    return _build_competitors(problem.resized(T=1, V=1), problem.best_predictor)


@lru_cache(maxsize=256)
def _build_competitors(problem: Problem, best: Predictor) -> Sequence[Competitor]:
    """The result depends on neither T nor V, so callers set both to 1 to share the cache."""
    total = compute_cell_weights(problem)[1]
    check_budget("the tail bound", costs.estimate_tail_bounds(build_scorings(problem)))
    competitors = []
    for x, scoring in enumerate(build_scorings(problem)):
        best_candidate = best[x] if problem.model is None else problem.model.index(best)
        for g in range(scoring.candidate_count):
            answers = [(x, g)] if problem.model is None else enumerate(problem.model[g])
            if wrong_answers := {z: u for z, u in answers if u != best[z]}:
                differences = Counter({0: total - scoring.total_weight})
                for weight, increment in zip(scoring.weights, scoring.increments, strict=True):
                    differences[increment[g] - increment[best_candidate]] += weight
                rate = compute_chernoff_rate(differences, total)
                competitors.append(Competitor(g, wrong_answers, rate))
    return tuple(competitors)


def compute_chernoff_rate(differences: Mapping[int, int], total: int) -> arb:
    """Return about the least E exp(sD), for D with the weights `differences` out of `total`."""
    scale = max(differences)
    if scale <= 0:  # the limit as s → ∞: every point must leave the scores tied
        return to_ball(Fraction(differences[0], total))
    points = [(max(d, -(10**100) * scale) / scale, w / total) for d, w in differences.items()]
    low, high = 0.0, 700.0
    for _ in range(60):
        s = (low + high) / 2
        low, high = (low, s) if sum(q * d * exp(s * d) for d, q in points) > 0 else (s, high)
    return sum((w * (arb(high) * d / scale).exp() for d, w in differences.items()), arb(0)) / total


def build_loss_bound_terms(problem: Problem, loss: Matrix | None) -> list[tuple[arb, arb]]:
    """Return pairs (c, ρ) with expected loss ≤ Σ c ρᵀ. A `loss` of None is 1 for every miss."""
    if loss is None:
        return [(arb(1), competitor.rate) for competitor in list_competitors(problem)]
    nonzero_losses = {x: row for x, row in enumerate(loss) if any(row)}
    losses = (
        (sum(nonzero_losses[x][u] for x, u in g.answers.items() if x in nonzero_losses), g)
        for g in list_competitors(problem)
    )
    return [(to_ball(Fraction(c)), competitor.rate) for c, competitor in losses if c > 0]


def evaluate_bound(terms: Sequence[tuple[arb, arb]], T: int) -> arb:
    return sum((c * rate**T for c, rate in terms), arb(0)).upper()


def find_negligible_competitors(
    problem: Problem, T: int, ratio: float
) -> tuple[list[tuple[Competitor, arb]], arb]:
    """Return the competitors whose bound at `T` is below `ratio` times the largest, and that.

    Dropping one changes each probability by at most its bound. Any maximizer of Γ serves as f**.
    """
    best = tuple(labels[0] for labels in problem.best_labels)
    if problem.model is not None and any(labels[1:] for labels in problem.best_labels):
        best = max(problem.model, key=problem.Gamma)
    competitors = _build_competitors(problem.resized(T=1, V=1), best)
    bounds = [(competitor, (competitor.rate**T).upper()) for competitor in competitors]
    largest = min(max((bound for _, bound in bounds), default=arb(0)), arb(1))
    return [(competitor, bound) for competitor, bound in bounds if bound < largest * ratio], largest


class TailBoundFit:
    """The distribution of f̂ enclosed by the tail bound alone, for a negligible `p_miss`."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.best = problem, problem.best_predictor
        self.miss = arb(0).union(evaluate_bound(build_loss_bound_terms(problem, None), problem.T))

    def compute_marginal(self, x: int) -> Sequence[arb]:
        return [1 - self.miss if u == self.best[x] else self.miss for u in range(self.problem.J)]

    def compute_product_expectation(self, first: Payoff, second: Payoff) -> arb:
        (x, at_x), (z, at_z) = first, second
        largest = max(map(abs, at_x)) * max(map(abs, at_z))
        return self._enclose_expectation(at_x[self.best[x]] * at_z[self.best[z]], largest)

    def compute_miss_probabilities(self) -> Sequence[arb]:
        return [self.miss]

    def compute_expected_losses(self, loss: Matrix) -> Sequence[arb]:
        at_best = sum(row[u] for row, u in zip(loss, self.best, strict=True))
        largest = sum(max(map(abs, row)) for row in loss)
        return [self._enclose_expectation(Fraction(at_best), Fraction(largest))]

    def restrict_to_size(self, T: int) -> TailBoundFit:
        return self

    def estimate_pair_cost(self) -> int:
        return costs.estimate_fractions(10, 0)

    def _enclose_expectation(self, at_best: Fraction, largest: Fraction) -> arb:
        return to_ball(at_best) + self.miss * to_ball(2 * largest) * arb(0, 1)
