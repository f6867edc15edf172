"""NRLA's cumulative training scores at one input, as a Markov chain with float lower bounds.

A state holds the lead of f** over each candidate. A competitor is eliminated once that lead passes
its drawdown bound, so the chain reaches one absorbing state geometrically fast.
"""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import inf, log

import numpy as np

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.credits.exponents import COUPLING_ERROR, bound_drawdown
from rrla.exact.fit.scoring import build_scorings, compute_cell_weights
from rrla.exact.fit.tail_bounds import compute_chernoff_rate
from rrla.exact.numerics.arrays import Array
from rrla.exact.numerics.generating_functions import PRECISION, to_interval
from rrla.exact.numerics.pmf_bounds import round_down, to_float_below
from rrla.exact.numerics.sparse_chain import (
    MAX_COORDINATE,
    MIN_STATE_PROBABILITY,
    TransitionGroup,
    apply_transition,
)
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import set_precision
from rrla.setting.problem import Problem

type Moves = tuple[Array, Array]  # [move, candidate], and lower bounds on their probabilities


class MissBounds:
    """Chernoff bounds on the probability that a candidate ties or beats `best` in a late cycle."""

    def __init__(self, problem: Problem, x: int) -> None:
        scoring = build_scorings(problem)[x if problem.model is None else 0]
        candidates, total = range(scoring.candidate_count), compute_cell_weights(problem)[1]
        cells = [*zip(scoring.increments, scoring.weights, strict=True)]
        cells.append(((0,) * len(candidates), total - scoring.total_weight))
        best = max(candidates, key=lambda f: sum(row[f] * weight for row, weight in cells))
        self.labels = [*candidates] if problem.model is None else [f[x] for f in problem.model]
        self.best_label = self.labels[best]
        # By cell: what one point adds to the lead of `best` over each candidate, and its weight.
        self.cells = [([row[best] - score for score in row], w) for row, w in cells if w]
        self.leads = [Counter[int]() for _ in candidates]
        for row, weight in self.cells:
            for weights, lead in zip(self.leads, row, strict=True):
                weights[lead] += weight
        with set_precision(PRECISION):
            deficits = (Counter({-lead: w for lead, w in row.items()}) for row in self.leads)
            self.rates = [compute_chernoff_rate(row, total) ** problem.T for row in deficits]
        pairs = zip(self.rates, self.leads, strict=True)
        self.max_rate = max((float(rate) for rate, row in pairs if any(row)), default=0.0)

    def bound_tail(self, candidate: int, first_cycle: int = 1) -> Fraction:
        """Bound the probability that `candidate` ties or beats `best` from `first_cycle` on."""
        with set_precision(PRECISION):
            rate = self.rates[candidate]
            return to_interval(rate**first_cycle / (1 - rate)).high if rate < 1 else Fraction(1)

    def bound_wrong_answer(self, first_cycle: int) -> Fraction:
        """Bound the probability of any answer other than `best_label` from `first_cycle` on."""
        wrong = (f for f, label in enumerate(self.labels) if label != self.best_label)
        return sum((self.bound_tail(f, first_cycle) for f in wrong), Fraction(0))


class ScoreProcess:
    """Gives NRLA's answer in every cycle, except with probability COUPLING_ERROR."""

    def __init__(self, problem: Problem, bounds: MissBounds, cycles: int) -> None:
        self.problem, self.task = problem, f"the distribution of NRLA's fit over {cycles} cycles"
        error = COUPLING_ERROR / len(bounds.labels)
        retained = [f for f in range(len(bounds.labels)) if bounds.bound_tail(f) > error]
        self.labels = [bounds.labels[f] for f in retained]
        self.cells = [([row[f] for f in retained], weight) for row, weight in bounds.cells]
        if max(max(map(abs, row)) for row, _ in self.cells) * problem.T * cycles > MAX_COORDINATE:
            raise OutOfReach(f"{self.task} has scores that overflow 64-bit integers")
        drawdowns = (bound_drawdown([(1, bounds.leads[f])], 1, error) for f in retained)
        self.max_leads = np.array([min(drawdown, MAX_COORDINATE) for drawdown in drawdowns])
        self.is_constant = np.array([list(bounds.leads[f]) == [0] for f in retained])
        self.states = np.zeros((1, len(retained)), np.int64)
        rate = max(MIN_STATE_PROBABILITY, bounds.max_rate)
        self.absorption_time = log(MIN_STATE_PROBABILITY, rate) if rate < 1 else inf  # in cycles

    @property
    def is_absorbed(self) -> bool:
        return len(self.states) == 1 and all((self.states[0] > self.max_leads) | self.is_constant)

    @cached_property
    def moves(self) -> Moves:
        """What T points add to the leads, by repeated squaring."""
        rows, weights = zip(*self.cells, strict=True)
        probabilities = [to_float_below(Fraction(weight, sum(weights))) for weight in weights]
        moves = point = np.array(rows), np.array(probabilities)
        for bit in f"{self.problem.T:b}"[1:]:
            moves = self._convolve_moves(moves, moves)
            moves = self._convolve_moves(moves, point) if bit == "1" else moves
        return moves

    def estimate_cycle(self, column_count: int) -> costs.Cost:
        return costs.estimate_transition(*self.states.shape, len(self.moves[0]), column_count)

    def advance_cycle(self, values: Array) -> Array:
        """Add T training points. `values` and the result are indexed [score state, column]."""
        check_budget(self.task, *self.estimate_cycle(values.shape[1]))
        (moves, probabilities), states = self.moves, self.states[:, None]
        successors = np.minimum(states + moves * (states <= self.max_leads), self.max_leads + 1)
        group = TransitionGroup(values, np.moveaxis(successors, 2, 0), probabilities)
        self.states, values = apply_transition([group])
        return values

    def bound_answer_probabilities(self) -> Array:
        """Return lower bounds [score state, label] on the probability of the model's answer."""
        maximizers = self.states == self.states.min(axis=1, keepdims=True)
        if self.problem.ties != "uniform":
            ranks = maximizers.cumsum(axis=1)
            maximizers &= ranks == (1 if self.problem.ties == "first" else ranks[:, -1:])
        counts = maximizers @ np.eye(self.problem.J)[self.labels]
        return round_down(counts / counts.sum(axis=1, keepdims=True), 1)

    def _convolve_moves(self, first: Moves, second: Moves) -> Moves:
        cost = costs.estimate_transition(len(first[0]), len(self.labels), len(second[0]), 1)
        check_budget(self.task, *cost)
        successors = first[0].T[:, :, None] + second[0].T[:, None]
        group = TransitionGroup(first[1][:, None], successors, second[1])
        moves, probabilities = apply_transition([group])
        return moves, probabilities[:, 0]
