"""Exponential moments of a credit increment ξ, and the exponents that optimize them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import ceil, exp, fsum, inf, log, sqrt

from flint import arb

from rrla.errors import OutOfReach
from rrla.exact.credits.increments import (
    IncrementWeights,
    compute_credit_scale,
    compute_increments,
    compute_point_increment,
    step_law,
)
from rrla.exact.numerics.generating_functions import PRECISION, to_ball, to_interval
from rrla.exact.quantities import get_fastest_quantities
from rrla.runtime.interval import Interval, set_precision
from rrla.setting.problem import Problem

COUPLING_ERROR = Fraction(1, 10**14)  # the probability of the reversals that a method may ignore
MAX_BITS = 500_000
MAX_EXPONENT = 16  # of exponent × step; it binds if a walk is monotone
MIN_EXPONENT = 1e-5  # below this, floats cannot resolve the slope of a moment
INVERSE_GOLDEN_RATIO = (sqrt(5) - 1) / 2


def get_bounded_increments(problem: Problem, x: int) -> Sequence[IncrementWeights]:
    """Return each advisor's increment at `x`. Raises OutOfReach if they exceed MAX_BITS."""
    increments = compute_increments(problem, x)
    bit_count = sum(len(row) * (200 + max(row.values()).bit_length()) for row in increments)
    if bit_count > MAX_BITS:
        raise OutOfReach(
            f"the increment distributions at input {problem.inputs[x]!r} need {bit_count:,} bits "
            f"with V = {problem.V}; the limit is {MAX_BITS:,}"
        )
    return increments


@lru_cache(maxsize=4096)
def enclose_increment_mgf(problem: Problem, x: int, h: int, t: Fraction) -> Interval:
    """Enclose E exp(tξ)."""
    get_bounded_increments(problem, x)
    with set_precision(PRECISION):
        terms = (to_ball(q) * to_ball(t * d).exp() for d, q in step_law(problem, x, h).items())
        return to_interval(sum(terms, arb(0)))


def estimate_lundberg_exponent(problem: Problem, x: int, h: int) -> Fraction | None:
    """Approximate the largest s with E exp(−sξ) < 1. Confirm it with `enclose_increment_mgf`."""
    get_bounded_increments(problem, x)
    distribution = step_law(problem, x, h)
    unit = max(map(abs, distribution)) or 1
    scaled = [(float(d / unit), float(q)) for d, q in distribution.items()]
    low, high = 0.0, float(MAX_EXPONENT)
    for _ in range(26):
        s = (low + high) / 2
        low, high = (s, high) if fsum(q * exp(-s * d) for d, q in scaled) < 1 else (low, s)
    return Fraction(f"{low * (1 - 1e-4):.5g}") / unit if low > MIN_EXPONENT else None


def bound_drawdown(
    mixture: Sequence[tuple[Fraction | int, IncrementWeights]], V: int, probability: Fraction
) -> float:
    """Return d such that a walk ever goes more than d below its start with at most `probability`.

    A step draws a component of `mixture`, whose shares are upper bounds, and adds `V` independent
    points from it. By Lundberg's inequality the probability is at most exp(−θd) wherever
    E exp(−θ·step) ≤ 1. The result is an integer, or inf if no such θ is found.
    """
    max_loss = max(-min(point) for _, point in mixture)
    if max_loss <= 0:
        return 0

    def is_supermartingale(exponent: float) -> bool:
        mgf = arb(0)
        for share, point in mixture:
            terms = (w * (-arb(exponent) * value / max_loss).exp() for value, w in point.items())
            mgf += to_ball(Fraction(share)) * (sum(terms, arb(0)) / sum(point.values())) ** V
        return mgf < 1

    low, high = 2.0**-30, 64.0
    with set_precision(PRECISION):
        if not is_supermartingale(low):
            return inf
        for _ in range(14):
            middle = sqrt(low * high)
            low, high = (middle, high) if is_supermartingale(middle) else (low, middle)
    return ceil(Fraction((1 - log(probability)) / low) * max_loss)


def bound_answer_probabilities(problem: Problem, x: int) -> list[dict[int, Fraction]]:
    """Return each advisor's possible answers at `x`, with upper bounds on their probabilities."""
    labels = range(problem.J) if problem.model is None else {f[x] for f in problem.model}
    model = {
        u: Interval.from_value(get_fastest_quantities(problem).compute_marginal(x)[u]).high
        for u in labels
    }
    return [model, *({problem.answer(h, x): Fraction(1)} for h in range(1, problem.k + 1))]


def find_best_tilt(
    problem: Problem, x: int, weights: Sequence[int]
) -> tuple[Fraction, Fraction] | None:
    """Return t that nearly minimizes the largest E exp(t·weight·ξ), and a bound κ on that.

    Return None unless κ < 1.
    """
    scale = compute_credit_scale(problem, x)
    mixtures = {
        (
            weights[h],
            tuple(
                (share, tuple(compute_point_increment(problem, x, h, u).items()))
                for u, share in shares.items()
            ),
        )
        for h, shares in enumerate(bound_answer_probabilities(problem, x))
    }
    max_step = max(abs(a * v) for a, parts in mixtures for _, point in parts for v, _ in point)

    def bound_kappa(t: Fraction) -> arb:
        def compute_mgf(weight: int, point: tuple[tuple[int, int], ...]) -> arb:
            terms = (w * to_ball(t * weight * v / scale).exp() for v, w in point)
            return (sum(terms, arb(0)) / sum(w for _, w in point)) ** problem.V

        means = (
            sum((to_ball(q) * compute_mgf(a, point) for q, point in parts), arb(0))
            for a, parts in mixtures
        )
        return max(mean.upper() for mean in means)

    unit = Fraction(scale, max(max_step, 1) * problem.V)
    with set_precision(PRECISION):
        exponent = _minimize_convex(lambda t: bound_kappa(Fraction(t) * unit), MAX_EXPONENT)
        t = Fraction(f"{exponent:.5g}") * unit
        rate = to_interval(bound_kappa(t)).high
    return (t, rate) if rate < 1 else None


def _minimize_convex(function: Callable[[float], arb], high: float) -> float:
    """Minimize `function` on [0, `high`] by golden-section search."""
    low, left, right = 0.0, high * (1 - INVERSE_GOLDEN_RATIO), high * INVERSE_GOLDEN_RATIO
    at_left, at_right = function(left), function(right)
    while high - low > 1e-5 * high > 1e-20:
        if at_left <= at_right:
            high, right, at_right = right, left, at_left
            at_left = function(left := high - INVERSE_GOLDEN_RATIO * (high - low))
        else:
            low, left, at_left = left, right, at_right
            at_right = function(right := low + INVERSE_GOLDEN_RATIO * (high - low))
    return left
