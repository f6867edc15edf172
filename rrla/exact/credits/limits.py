"""The limits of the credits, with or without (H1).

An advisor whose random walk has a finite minimum keeps its credit above it. Among these, the one
with the highest minimum locks in. If there is none, all credits decrease together.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

lazy import numpy as np

from rrla.errors import OutOfReach, Undefined
from rrla.exact import costs
from rrla.exact.credits.increments import compute_point_increment
from rrla.exact.quantities import AnyQuantities, get_exact_quantities
from rrla.exact.validation import validate_indices
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import Interval, Number, enclose_from_lower_bounds
from rrla.setting.problem import Algorithm, Problem
lazy from rrla.exact.credits.walks import CreditWalk, build_credit_walks
lazy from rrla.exact.numerics.pmf_bounds import MAX_UNDERFLOW, round_down, sum_round_down


class CreditLimits(NamedTuple):
    """The limits at one input, by advisor."""

    chosen: Sequence[Number] | None  # None if no advisor locks in
    mean_credit: Sequence[Number]
    reward: Number  # the sum of the mean credits


def compute_credit_limits(
    values: AnyQuantities, x: int, algorithm: Algorithm = "rrla"
) -> CreditLimits:
    validate_indices(values.problem, x=x)
    problem, advisors = values.problem, range(values.problem.k + 1)
    means = [problem.r(h, x) if h or algorithm == "nrla" else values.gamma[x] for h in advisors]
    if isinstance(means[0], Interval) and 0 in means[0] and problem.k:
        values.compute_gamma_sign(x)  # raises OutOfReach if it is undecided
        return compute_credit_limits(get_exact_quantities(problem), x)
    drifts = [problem.pi[x] * mean for mean in means]
    if not problem.k:
        return CreditLimits([Fraction(1)], drifts, drifts[0])
    signs = [(d.low > 0) - (d.high < 0) for d in map(Interval.from_value, drifts)]
    if algorithm == "nrla" and (signs[0] == 0 or signs[0] > 0 <= max(signs[1:])):
        raise OutOfReach(
            f"NRLA's limit at input {problem.inputs[x]!r} depends on all its early fits, "
            "since r₀ ≥ 0 and (H1) fails"
        )
    if max(signs) < 0:
        rate = 1 / sum((1 / drift for drift in drifts), Fraction(0))
        return CreditLimits(None, [rate] * len(drifts), rate * len(drifts))
    bounded = [
        h for h in advisors if signs[h] > 0 or (signs[h] == 0 and _is_credit_constant(values, x, h))
    ]
    if not bounded:
        return CreditLimits(None, [Fraction(0)] * len(drifts), Fraction(0))
    chosen: list[Number] = [Fraction(h in bounded) for h in advisors]
    if len(bounded) > 1:
        walkers = [walker for walker in build_credit_walks(problem, x) if walker.advisor in bounded]
        for h, probability in _enclose_highest_minimum(walkers).items():
            chosen[h] = probability
    credits = [chosen[h] * drifts[h] if h in bounded else Fraction(0) for h in advisors]
    if len({drifts[h] for h in bounded}) == 1:
        return CreditLimits(chosen, credits, drifts[bounded[0]])
    return CreditLimits(chosen, credits, sum(credits, Fraction(0)))


def long_run_reward(
    problem: Problem, algorithm: Algorithm = "rrla", values: AnyQuantities | None = None
) -> Number:
    """Return the limit of the mean reward per cycle; an Interval if it depends on `chosen`."""
    values = values or get_exact_quantities(problem)
    rewards = (compute_credit_limits(values, x, algorithm).reward for x in range(problem.I))
    return sum(rewards, Fraction(0))


def long_run_ratio(problem: Problem, values: AnyQuantities | None = None) -> Number:
    """Return RRLA's long-run reward over NRLA's, which is τ where Theorem 4.2 applies."""
    nrla_reward = long_run_reward(problem, "nrla")
    if 0 in Interval.from_value(nrla_reward):
        raise Undefined("NRLA's long-run reward is 0")
    return long_run_reward(problem, "rrla", values) / nrla_reward


def _is_credit_constant(values: AnyQuantities, x: int, h: int) -> bool:
    problem = values.problem
    model_answers = (u for u in range(problem.J) if values.compute_marginal(x)[u])
    answers = [problem.answer(h, x)] if h else model_answers
    return all(list(compute_point_increment(problem, x, h, u)) == [0] for u in answers)


def _enclose_highest_minimum(walkers: Sequence[CreditWalk]) -> dict[int, Interval]:
    """Enclose, by advisor, the probability that its minimum credit is the highest."""
    pmfs = [walker.walk.minimum_pmf for walker in walkers]
    top = max(walker.start for walker in walkers)
    depth = min(top - walker.start + len(pmf) for walker, pmf in zip(walkers, pmfs, strict=True))
    check_budget("the limit of chosen", *costs.estimate_array_passes(depth * len(walkers), 100))
    # [walker, depth below the top]; the last column holds all greater depths.
    minima = np.zeros((len(walkers), depth + 1))
    for row, walker, pmf in zip(minima, walkers, pmfs, strict=True):
        deficit = min(top - walker.start, depth)
        row[deficit:depth] = pmf[: depth - deficit]
        row[depth] = sum_round_down(pmf[depth - deficit :])
    tails = minima[:, ::-1].cumsum(axis=1)[:, ::-1]
    ones = np.ones(depth)
    earlier = accumulate(tails[:-1, :-1], np.multiply, initial=ones)
    later = [*accumulate(tails[:0:-1, 1:], np.multiply, initial=ones)][::-1]
    sums = (sum_round_down(m[:-1] * a * b) for m, a, b in zip(minima, earlier, later, strict=True))
    lows = (round_down(total, (depth + 2) * len(walkers)) - MAX_UNDERFLOW for total in sums)
    enclosures = enclose_from_lower_bounds([Fraction(max(low, 0)) for low in lows])
    return {walker.advisor: q for walker, q in zip(walkers, enclosures, strict=True)}
