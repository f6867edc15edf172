"""Select the method that computes the distribution of f̂."""

from contextlib import suppress
from functools import lru_cache

from flint import arb

from rrla.errors import OutOfReach, Undefined
from rrla.exact.fit.all_functions import AllFunctionsFit
from rrla.exact.fit.distribution import FitDistribution
from rrla.exact.fit.explicit_class import ExplicitClassFit
from rrla.exact.fit.tail_bounds import TailBoundFit
from rrla.exact.numerics.generating_functions import MAX_PRECISION, PRECISION, get_arithmetic
from rrla.runtime.budget import cap_time_limit
from rrla.runtime.interval import set_precision
from rrla.setting.problem import Problem
lazy from rrla.exact.fit.poisson_inputs import PoissonizedFit

# Thresholds on `p_miss`: floats would resolve few of its digits; the tail bound is sufficient.
SMALL_MISS_PROBABILITY, NEGLIGIBLE_MISS_PROBABILITY = 1e-6, 1e-12
SMALL_MISS_TIMEOUT, DEFAULT_TIMEOUT = 5, 0.1  # seconds


@lru_cache(maxsize=32)
def compute_fit_distribution(
    problem: Problem, sizes: range, precision: int | None = None
) -> FitDistribution:
    """Return the exact distribution at `sizes`, or balls if `precision` is given."""
    method = AllFunctionsFit if problem.model is None else ExplicitClassFit
    return method(problem, sizes, get_arithmetic(sizes[-1], precision))


def enclose_fit_distribution(problem: Problem) -> FitDistribution:
    """Return balls at `problem.T`, with a small relative error in `p_miss` if that is fast."""
    sizes, tail, miss_bound = range(problem.T, problem.T + 1), None, arb(1)
    with suppress(Undefined), set_precision(PRECISION):
        tail = TailBoundFit(problem)
        miss_bound = tail.miss.upper()
    if tail and miss_bound < arb(2) ** (PRECISION - MAX_PRECISION):
        return tail
    precision = PRECISION + max(0, int(-float(miss_bound.log_base(2))))
    if problem.model is not None and not miss_bound < NEGLIGIBLE_MISS_PROBABILITY:
        return compute_fit_distribution(problem, sizes, precision)
    with (
        suppress(OutOfReach),
        cap_time_limit(
            SMALL_MISS_TIMEOUT if miss_bound < SMALL_MISS_PROBABILITY else DEFAULT_TIMEOUT
        ),
    ):
        return compute_fit_distribution(problem, sizes, precision)
    return tail if tail and miss_bound < NEGLIGIBLE_MISS_PROBABILITY else PoissonizedFit(problem)
