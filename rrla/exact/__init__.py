"""The fast exact engine. Inputs and advisors are indices; values are Fractions."""

from rrla.exact.credits.enclosures import (
    enclose_reward_ratios,
    enclosed_chosen,
    enclosed_mean_credit,
)
from rrla.exact.credits.exponents import (
    enclose_increment_mgf,
    estimate_lundberg_exponent,
    find_best_tilt,
    get_bounded_increments,
)
from rrla.exact.credits.increments import (
    IncrementWeights,
    compute_increments,
    scale_initial_credits,
    step_law,
)
from rrla.exact.credits.limits import compute_credit_limits, long_run_ratio, long_run_reward
from rrla.exact.credits.lock_in import (
    enclose_eventual_lock_in,
    lock_in,
    lock_in_bound,
    lock_in_cycle,
)
from rrla.exact.credits.rational import chosen, credit_law, mean_credit
from rrla.exact.credits.recursions import (
    compute_highest_minimum_weight,
    compute_running_minimum_weights,
    compute_selection_weights,
)
from rrla.exact.fit.dispatch import compute_fit_distribution
from rrla.exact.fit.tail_bounds import list_competitors
from rrla.exact.numerics.generating_functions import to_ball, to_interval
from rrla.exact.quantities import (
    SIGN,
    C,
    M,
    a_proof,
    a_tight,
    compute_marginal,
    enclosed,
    gamma,
    get_fastest_quantities,
    lam,
    p_miss,
    pair_law,
    tau,
    theta,
)
from rrla.exact.threshold.crossings import (
    find_first_crossing,
    find_last_crossing,
    is_past_first_crossing,
)

__all__ = [
    "SIGN",
    "C",
    "IncrementWeights",
    "M",
    "a_proof",
    "a_tight",
    "chosen",
    "compute_credit_limits",
    "compute_fit_distribution",
    "compute_highest_minimum_weight",
    "compute_increments",
    "compute_marginal",
    "compute_running_minimum_weights",
    "compute_selection_weights",
    "credit_law",
    "enclose_eventual_lock_in",
    "enclose_increment_mgf",
    "enclose_reward_ratios",
    "enclosed",
    "enclosed_chosen",
    "enclosed_mean_credit",
    "estimate_lundberg_exponent",
    "find_best_tilt",
    "find_first_crossing",
    "find_last_crossing",
    "gamma",
    "get_bounded_increments",
    "get_fastest_quantities",
    "is_past_first_crossing",
    "lam",
    "list_competitors",
    "lock_in",
    "lock_in_bound",
    "lock_in_cycle",
    "long_run_ratio",
    "long_run_reward",
    "mean_credit",
    "p_miss",
    "pair_law",
    "scale_initial_credits",
    "step_law",
    "tau",
    "theta",
    "to_ball",
    "to_interval",
]
