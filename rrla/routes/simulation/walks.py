"""The simulation route for the advisors' credit walks."""

from dataclasses import replace
from fractions import Fraction
from math import lcm

import numpy as np

from rrla.errors import OutOfReach
from rrla.routes.simulation import Runs, Trial
from rrla.runtime.interval import Interval
from rrla.setting.problem import Problem

MAX_SCALED_CREDIT = 10**11
TOTAL_STEPS = 96_000  # summed over the walks of one estimate
TOTAL_CYCLES = 240_000  # summed over the runs of one estimate


def compute_credit_denominator(p: Problem, x: int) -> int:
    """Return the common denominator of the credits at `x`. Rounding to it decides ties."""
    rewards = [r for by_input in p.reward for row in by_input[x] for r in row]
    denominator = p.V * lcm(*(value.denominator for value in (*rewards, *p.initial_credit[x])))
    if denominator * max(map(abs, (*rewards, *p.initial_credit[x]))) > MAX_SCALED_CREDIT:
        raise OutOfReach("the rewards have too many digits to detect ties in floats")
    return denominator


def simulate_highest_minimum_probability(
    p: Problem, trial: Trial, n: int, x: int, h: int
) -> Interval:
    denominator = compute_credit_denominator(p, x)
    runs = max(TOTAL_STEPS // max(n * p.I * p.k, 8), 100)

    def simulate_minimum(g: int) -> np.ndarray:
        selecting_g = (tuple(Fraction(g == other) for other in range(p.k + 1)),) * p.I
        steps = trial.runs(replace(p, initial_credit=selecting_g), 1, runs * n).credit[:, x, g] - 1
        paths = np.rint(steps * denominator).reshape(runs, n).cumsum(axis=1)
        return paths.min(axis=1, initial=0) + int(p.initial_credit[x][g] * denominator)

    reversed_minima = np.array([simulate_minimum(g) for g in reversed(range(p.k + 1))])
    return trial.chance(p.k - reversed_minima.argmax(axis=0) == h)


def simulate_runs_with_change(p: Problem, trial: Trial, changed: Problem, m: int, n: int) -> Runs:
    runs = min(max(TOTAL_CYCLES // ((m + n) * p.I), 2000), 50_000)
    return trial.runs(p, m + n, runs, change=(m, changed))
