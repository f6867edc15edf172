"""The exact workloads solved with existing tools, for rewards ±1 and ties to the first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Any

import icepool

from rrla.setting.problem import Problem

FitSummary = tuple[tuple[Fraction, ...], Fraction]  # gamma and p_miss


def _compute_weights(problem: Problem) -> dict[tuple[int, int], int]:
    total = lcm(*(weight.denominator for row in problem.rho for weight in row))
    return {
        (x, y): int(problem.rho[x][y] * total) for x in range(problem.I) for y in range(problem.J)
    }


def _fold_pool(
    weights: Mapping[Any, int],
    T: int,
    start: Hashable,
    step: Callable[..., Hashable],
    finish: Callable[[Any], Hashable],
) -> Any:
    """Fold step(state, order, outcome, count) over a pool of T dice, outcomes ascending."""

    class Evaluator(icepool.MultisetEvaluator):
        next_state = staticmethod(step)

        def initial_state(self, order: Any, *_: Any) -> Hashable:
            if order != icepool.Order.Ascending:
                raise icepool.UnsupportedOrder
            return start

        def final_outcome(self, state: Any, *_: Any) -> Hashable:
            return finish(state)

    return Evaluator().evaluate(icepool.Die(weights).pool(T))


def _summarize_fit(problem: Problem, winner: Any) -> FitSummary:
    distribution = {
        f: winner.probability(position) for position, f in enumerate(problem.iter_predictors())
    }
    gamma = tuple(
        sum(q * problem.model_rewards[x][f[x]] for f, q in distribution.items())
        for x in range(problem.I)
    )
    return gamma, 1 - distribution[problem.best_predictor]


def solve_thresholds_with_icepool(problem: Problem) -> FitSummary:
    """Predictor i answers the second label at the last i inputs, so a running best suffices."""
    inputs = problem.I

    def step(state: Any, _: Any, cell: tuple[int, int], count: int) -> tuple[int, int]:
        deficit, best = state
        if cell[1] == 0:
            return deficit - count, best
        return (deficit + count, best) if deficit + count > 0 else (0, inputs - 1 - cell[0])

    return _summarize_fit(
        problem,
        _fold_pool(_compute_weights(problem), problem.T, (0, inputs), step, lambda state: state[1]),
    )


def solve_scores_with_icepool(problem: Problem) -> FitSummary:
    """Any listed class, carrying every predictor's lead over the first."""
    model, weights = list(problem.iter_predictors()), _compute_weights(problem)
    gains = {(x, y): [(f[x] == y) - (model[0][x] == y) for f in model] for x, y in weights}

    def step(scores: Any, _: Any, cell: tuple[int, int], count: int) -> tuple[int, ...]:
        return tuple([s + g * count for s, g in zip(scores, gains[cell])])  # noqa: B905

    return _summarize_fit(
        problem, _fold_pool(weights, problem.T, (0,) * len(model), step, lambda s: s.index(max(s)))
    )


def solve_majority_with_icepool(problem: Problem) -> FitSummary:
    """All functions: a vote at each input, and one pass that discards every miss."""
    weights, J, best = _compute_weights(problem), problem.J, problem.best_predictor
    total = sum(weights.values())

    def count_vote(state: Any, _: Any, y: int, count: int) -> tuple[int, int]:
        if y < J and count > state[0]:
            state = count, y
        return (0, state[1]) if y >= J - 1 else state

    def gamma(x: int) -> Fraction:
        row = [weights[x, y] for y in range(J)]
        distribution = _fold_pool(
            dict(enumerate([*row, total - sum(row)])), problem.T, (0, 0), count_vote, lambda s: s[1]
        )
        return sum(
            distribution.probability(u) * reward
            for u, reward in enumerate(problem.model_rewards[x])
        )

    def discard_misses(state: Any, _: Any, cell: tuple[int, int], count: int) -> Any:
        x, y = cell
        if count > state[0]:
            state = count, y
        if y < J - 1:
            return state
        return (0, 0) if state[1] == best[x] else icepool.Reroll

    hits = _fold_pool(weights, problem.T, (0, 0), discard_misses, lambda _: True).denominator()
    return tuple(map(gamma, range(problem.I))), 1 - Fraction(hits, total**problem.T)


def compute_chosen_with_dict(problem: Problem, x: int, cycles: int) -> tuple[Fraction, ...]:
    """P(h_n(x) = h) for a class of one predictor: whole weights by credits relative to h = 0."""
    answers = [problem.answer(h, x) for h in range(problem.k + 1)]
    point = Counter[int | None]()
    for (z, y), weight in _compute_weights(problem).items():
        point[y if z == x else None] += weight
    steps = [Counter[int]() for _ in answers]
    for sample in product(+point, repeat=problem.V):
        for step, u in zip(steps, answers, strict=True):
            gain = sum(1 if y == u else -1 for y in sample if y is not None)
            step[gain] += prod(point[y] for y in sample)

    def select_advisor(credits: tuple[int, ...]) -> int:
        return max(range(len(credits)), key=lambda h: (credits[h], h))

    def move_credits(credits: tuple[int, ...], gain: int) -> tuple[int, ...]:
        new = list(credits)
        new[select_advisor(credits)] += gain
        return tuple(c - new[0] for c in new)

    distribution, moves = {(0,) * len(answers): 1}, {}
    for _ in range(cycles):
        after: dict[tuple[int, ...], int] = defaultdict(int)
        for state, weight in distribution.items():
            if state not in moves:
                moves[state] = [
                    (move_credits(state, d), w) for d, w in steps[select_advisor(state)].items()
                ]
            for successor, w in moves[state]:
                after[successor] += weight * w
        distribution = after
    selected = [
        sum(w for state, w in distribution.items() if select_advisor(state) == h)
        for h in range(len(answers))
    ]
    return tuple(Fraction(weight, sum(selected)) for weight in selected)
