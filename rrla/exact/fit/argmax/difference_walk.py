"""Two candidates, in floats: their score difference is a random walk on the integers."""

from math import isqrt

import numpy as np

from rrla.exact.fit.scoring import Scoring, break_tie
from rrla.exact.numerics.arrays import Array

# By Hoeffding's inequality, a step moves a mass below 2e⁻⁷² out of the tracked window.
MAX_TRUNCATED_MASS = 1e-30


def bound_argmax_probabilities(scoring: Scoring, T: int) -> Array:
    """Return [low or high, candidate, n]: P(candidate is the argmax) for n ≤ `T`."""
    differences = [second - first for first, second in scoring.increments]
    cell_probabilities = [weight / scoring.total_weight for weight in scoring.weights]
    min_difference, span = min(differences), max(differences) - min(differences)
    drift = sum(w * d for w, d in zip(scoring.weights, differences, strict=True))
    maximizers = break_tie((0, 1), scoring.ties)
    tie = np.array([(f in maximizers) / len(maximizers) for f in (0, 1)])
    pmf, offset, results, max_width = np.ones(1), 0, [tie], 1
    for n in range(1, T + 1):
        moved = np.zeros(len(pmf) + span)
        for difference, q in zip(differences, cell_probabilities, strict=True):
            moved[difference - min_difference :][: len(pmf)] += q * pmf
        offset += min_difference
        center, radius = n * drift // scoring.total_weight - offset, 6 * span * (isqrt(n) + 1) + 1
        pmf = moved[max(center - radius, 0) : center + radius + 1]
        offset = offset + max(center - radius, 0)
        behind, ahead = max(-offset, 0), max(1 - offset, 0)
        results.append(tie * pmf[behind:ahead].sum() + (pmf[:behind].sum(), pmf[ahead:].sum()))
        max_width = max(max_width, len(pmf))
    sign = np.array([-1, 1])[:, None, None]
    rounding_count = T * (len(differences) + 2) + max_width + 4
    return (
        np.array(results).T * (1 + sign * rounding_count * 2.0**-52) + sign * T * MAX_TRUNCATED_MASS
    )
