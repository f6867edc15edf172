"""Moments of an average, from simulated samples."""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from rrla.routes.point_functions import AnswerFunction, PointFunction
from rrla.routes.simulation import Trial
from rrla.runtime.interval import Interval
from rrla.setting.problem import Problem

MAX_COUNTS = 160_000  # simulated runs, times the cells of ρ
MAX_RUN_COUNT = 20_000


@lru_cache(maxsize=2)
def simulate_sample_counts(p: Problem, trial: Trial, size: int) -> np.ndarray:
    """Return counts indexed [run, x, y]. The quantities of one instance share them."""
    runs = max(2, min(MAX_RUN_COUNT, MAX_COUNTS // (p.I * p.J)))
    return trial.samples(p, size, runs).astype(float)


def simulate_sample_averages(
    p: Problem, trial: Trial, g: PointFunction[Fraction | int], size: int
) -> np.ndarray:
    table = np.array([[g(x, y) for y in range(p.J)] for x in range(p.I)], dtype=float)
    return np.einsum("rxy,xy->r", simulate_sample_counts(p, trial, size), table) / size


def simulate_average_moment(
    p: Problem, trial: Trial, g: PointFunction[Fraction | int], size: int, power: int = 1
) -> Interval:
    values = [Fraction(g(x, y)) for x in range(p.I) for y in range(p.J)]
    support = Interval(min(values), max(values)) ** power
    averages = simulate_sample_averages(p, trial, g, size)
    return trial.mean(averages**power, support.low, support.high)


def simulate_average_after_training(
    p: Problem, trial: Trial, g: AnswerFunction[Fraction], size: int
) -> Interval:
    counts, labels = simulate_sample_counts(p, trial, size), range(p.J)
    table = np.array([[[g(x, u, y) for y in labels] for u in labels] for x in range(p.I)])
    by_run = table.astype(float)[range(p.I), trial.runs(p, runs=len(counts)).fitted]
    return trial.mean((by_run * counts).sum(axis=(1, 2)) / size, table.min(), table.max())
