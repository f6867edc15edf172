"""The probability that RRLA selects h(x) in every cycle from n on, and the bound 1 − Kκⁿ."""

from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rrla.errors import OutOfReach, Undefined
from rrla.exact.credits.exponents import bound_answer_probabilities, find_best_tilt
from rrla.exact.credits.limits import compute_credit_limits
from rrla.exact.numerics.generating_functions import PRECISION, to_ball, to_interval
from rrla.exact.quantities import get_fastest_quantities
from rrla.exact.validation import validate_horizon, validate_indices
from rrla.runtime.budget import run_fastest_method
from rrla.runtime.interval import Interval, set_precision
from rrla.setting.problem import MAX_SAMPLE_SIZE, Problem
lazy from rrla.exact.credits import lock_in_distribution, stepwise, walks


def lock_in(problem: Problem, x: int, cycles: int) -> Interval:
    """Enclose P(h_j(x) = h(x) for every j ≥ `cycles`). Raises Undefined unless (H1) holds at x."""
    validate_horizon(cycles, "rrla")
    eventual = enclose_eventual_lock_in(problem, x)
    if not problem.k or not eventual.high:
        return eventual
    return _enclose_cdf(problem, x, cycles).evaluate_at(cycles)


def enclose_eventual_lock_in(problem: Problem, x: int) -> Interval:
    """Enclose the probability that h(x) ever locks in, which is 1 if (S) holds at `x`."""
    validate_indices(problem, x=x)
    h, chosen = problem.h(x), compute_credit_limits(get_fastest_quantities(problem), x).chosen
    return Interval.from_value(chosen[h] if chosen else 0)


def lock_in_cycle(problem: Problem, x: int, confidence: Fraction) -> int | Interval:
    """Return the least n ≥ 0 at which `lock_in` reaches `confidence`.

    If an enclosure contains `confidence`, return the Interval of the undecided cycles.
    """
    eventual = enclose_eventual_lock_in(problem, x)
    if eventual.high < confidence:
        raise Undefined(
            f"at input {problem.inputs[x]!r}, {problem.advisors[problem.h(x)]!r} locks in with "
            f"probability {float(eventual.high):.6g} < confidence"
        )
    if not problem.k:
        return 0
    horizon = 16
    while True:
        cdf = _enclose_cdf(problem, x, horizon)
        if cdf.evaluate_at(horizon).low >= confidence:
            break
        if eventual.high - confidence < cdf.missing or horizon > MAX_SAMPLE_SIZE:
            raise OutOfReach(
                f"confidence {confidence} is within the enclosure of the limit of lock_in"
            )
        # A weak drift dominates the noise after about this time. Starting there fails fast.
        walk = _get_best_walk(problem, x)
        drift_time = (
            int(walk.variance / walk.mean**2 * float(confidence) ** 2) if walk.mean > 1e-100 else 0
        )
        horizon = max(drift_time, horizon * (2 if horizon > 1000 else 4))
    earliest = bisect_left(range(horizon), confidence, key=lambda n: cdf.evaluate_at(n).high)
    latest = bisect_left(range(horizon), confidence, key=lambda n: cdf.evaluate_at(n).low)
    return latest if earliest == latest else Interval(Fraction(earliest), Fraction(latest))


def _get_best_walk(problem: Problem, x: int) -> walks.RandomWalk:
    return next(w.walk for w in walks.build_credit_walks(problem, x) if w.advisor == problem.h(x))


def _enclose_cdf(problem: Problem, x: int, horizon: int) -> lock_in_distribution.LockInCdf:
    walkers = walks.build_credit_walks(problem, x)
    methods = (
        lambda: lock_in_distribution.enclose_lock_in_cdf(walkers, problem.h(x), horizon),
        lambda: stepwise.enclose_lock_in_cdf(problem, x, _get_best_walk(problem, x), horizon),
    )
    # At a very rare input the passage times are too long to have a narrow enclosure.
    return run_fastest_method(*methods[1:] if walkers[0].walk.embedded else methods)


class LockInBound(NamedTuple):
    """An advisor other than h(x) is selected in some cycle ≥ n with probability ≤ Kκⁿ."""

    t: Fraction
    kappa: Fraction
    log_K: Fraction

    def evaluate_at(self, n: int) -> Interval:
        """Return the enclosure of `lock_in` at `n` that the bound implies."""
        with set_precision(PRECISION):
            exponent = (to_ball(self.log_K) + n * to_ball(self.kappa).log()).upper()
            miss = to_interval(exponent.exp()).high if exponent < 0 else Fraction(1)
        return Interval(max(1 - miss, Fraction(0)), Fraction(1))

    def find_cycle(self, confidence: Fraction) -> int:
        """Return the least n at which the bound reaches `confidence`."""
        with set_precision(PRECISION):
            n = (to_ball(1 - confidence).log() - to_ball(self.log_K)) / to_ball(self.kappa).log()
            return max(0, -int(-to_interval(n).high // 1))


@lru_cache(maxsize=256, typed=True)
def lock_in_bound(problem: Problem, x: int) -> LockInBound:
    """Return the constants of `beyond-lock-in`. Raises Undefined unless (H1) and (S) hold at x.

    κ bounds E exp(tξ) for the increment ξ of each other advisor, and E exp(−ktξ) for that of h(x).
    """
    validate_indices(problem, x=x)
    best_advisor, values = problem.h(x), get_fastest_quantities(problem)
    if not problem.k:
        raise Undefined("the bound needs at least one expert, and k = 0")
    if values.compute_gamma_sign(x) * problem.r(0, x) <= 0:
        raise Undefined(f"the bound needs (S), which does not hold at input {problem.inputs[x]!r}")
    tilt = find_best_tilt(
        problem, x, [-problem.k if h == best_advisor else 1 for h in range(problem.k + 1)]
    )
    if tilt is None:
        raise OutOfReach(f"cannot prove κ < 1: a drift at {problem.inputs[x]!r} is too close to 0")
    t, rate = tilt
    initial = problem.initial_credit[x]
    losses = (
        -r
        for h, labels in enumerate(bound_answer_probabilities(problem, x))
        for u in labels
        for r in problem.reward[h][x][u]
    )
    slack = max(max(initial) - min(initial), *losses)
    return LockInBound(
        t, rate, t * (sum(c - initial[best_advisor] for c in initial) + (problem.k - 1) * slack)
    )
