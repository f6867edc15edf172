"""Bounds on an expected loss among all functions, at a band of sizes, from a few competitors.

At a large size most competitors are negligible. Dropping one can only favor f**, and by at most
its tail bound. A few labels at a few inputs remain, whose sample sizes are mixed in floats:
independent Poisson counts, given their sum, are multinomial.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, log, sqrt

import numpy as np
from flint import arb

from rrla.exact import costs
from rrla.exact.fit import tail_bounds
from rrla.exact.fit.poisson_inputs import bound_argmax_probabilities
from rrla.exact.fit.scoring import build_scorings, compute_cell_weights
from rrla.exact.numerics.arrays import Array
from rrla.exact.numerics.generating_functions import PRECISION, to_ball
from rrla.runtime.budget import check_budget, split_budget
from rrla.runtime.interval import set_precision
from rrla.setting.problem import Matrix, Problem

# By Bernstein's inequality a count leaves its window with probability < 2e⁻⁷². This allows for
# two windows, and for underflow.
MAX_TRUNCATED_MASS = 1e-30
SIZE_GROWTH_FACTOR = 1.25  # scorings are solved up to a power of this, so that many bands share one


def enclose_expected_losses(
    problem: Problem, loss: Matrix | None, sizes: range, cutoff_ratio: float, precision: int
) -> list[arb]:
    """Return a ball around the expected `loss` ≥ 0, by size. None is 1 for every miss.

    A competitor is retained if its bound is at least `cutoff_ratio` times the largest.
    """
    with set_precision(PRECISION):
        bounds = {
            (x, u): (to_ball(loss[x][u] if loss else Fraction(1)) * g.rate ** sizes[0]).upper()
            for g in tail_bounds.list_competitors(problem)
            for x, u in g.answers.items()
            if loss is None or any(loss[x])
        }
        cutoff = (max(bounds.values(), default=arb(0)) * cutoff_ratio).lower()
        retained: dict[int, list[int]] = defaultdict(list)
        for (x, u), bound in bounds.items():
            if bound >= cutoff:
                retained[x].append(u)
        scale = max(max(loss[x]) for x in retained) if loss and retained else Fraction(1)
        with split_budget(len(retained)):
            parts = [
                _bound_input_loss(problem, x, labels, loss, scale, sizes, precision)
                for x, labels in retained.items()
            ]
            groups = [parts] if loss is None else [[part] for part in parts]
            total = compute_cell_weights(problem)[1]
            mixed = (_mix_inputs(group, total, sizes) for group in groups)
            lows, highs = sum(mixed, np.zeros((2, len(sizes)))).tolist()
        dropped_loss = sum(bound for bound in bounds.values() if bound < cutoff)
        unit, rounding = to_ball(scale), arb(1, len(retained) * 2.0**-52)
        return [
            (unit * low).union(unit * high + dropped_loss) * rounding
            for low, high in zip(lows, highs, strict=True)
        ]


def _bound_input_loss(
    problem: Problem,
    x: int,
    competitors: list[int],
    loss: Matrix | None,
    scale: Fraction,
    sizes: range,
    precision: int,
) -> tuple[int, Array]:
    """Return the weight of the cells that distinguish these labels, and loss [low or high, n]."""
    best = problem.best_predictor[x]
    labels = sorted([best, *competitors])
    scoring = build_scorings(problem)[x].restrict_to(labels)
    window = _compute_count_window(scoring.total_weight / compute_cell_weights(problem)[1], sizes)
    max_count = ceil(SIZE_GROWTH_FACTOR ** ceil(log(window.stop, SIZE_GROWTH_FACTOR)))
    low, high = bound_argmax_probabilities(scoring, max_count, precision)
    losses = [float(loss[x][u] / scale) if loss else float(u != best) for u in range(problem.J)]
    # Where a retained competitor is the argmax, f̂ may be a dropped one with a smaller loss.
    min_dropped_loss = min((losses[u] for u in range(problem.J) if u not in labels), default=1.0)
    retained_losses = np.array(losses)[labels]
    bounds = np.array([retained_losses.clip(max=min_dropped_loss) @ low, retained_losses @ high])
    return scoring.total_weight, bounds.clip(0, 1)


def _mix_inputs(parts: Sequence[tuple[int, Array]], total: int, sizes: range) -> Array:
    """Return [low or high, size]: P(a miss in any part), from each part's by its count."""
    idle_weight = total - sum(weight for weight, _ in parts)
    # Rows: all samples so far, then those with a miss, by the lower and by the upper bounds.
    joint, start, used_weight, rounding_count = np.array([[1.0], [0.0], [0.0]]), 0, 0, 0
    for weight, bounds in [*parts, (idle_weight, None)]:
        counts, used_weight = _compute_count_window(weight / total, sizes), used_weight + weight
        cost = costs.estimate_array_passes(joint.size, len(counts))
        check_budget(f"the expected loss at T = {sizes[-1]}", 10**6 + cost.nanoseconds)
        mean = weight * (sizes[0] + sizes[-1]) / (2 * total)
        poisson = np.cumprod([1.0, *(mean / np.array(counts[1:]))])
        poisson /= poisson.sum()
        misses = np.zeros((2, 1)) if bounds is None else bounds[:, counts.start : counts.stop]
        rows = [np.convolve(joint[0], poisson)] + [
            np.convolve(missed, poisson * (1 - miss)) + np.convolve(joint[0], poisson * miss)
            for missed, miss in zip(joint[1:], misses, strict=True)
        ]
        start += counts.start
        window = sizes if bounds is None else _compute_count_window(used_weight / total, sizes)
        joint = np.array(rows)[:, max(window.start - start, 0) : window.stop - start]
        start, rounding_count = max(start, window.start), rounding_count + 4 * len(counts) + 200
    error, truncated_mass = np.array([[-1], [1]]), MAX_TRUNCATED_MASS * (len(parts) + 1)
    return joint[1:] / joint[0] * (1 + error * rounding_count * 2.0**-51) + error * truncated_mass


def _compute_count_window(share: float, sizes: range) -> range:
    """Return the likely counts of cells that have this `share` of the total weight."""
    radius = 12 * sqrt(share * sizes[-1]) + 51
    low, high = int(share * sizes[0] - radius), ceil(share * sizes[-1] + radius)
    return range(max(low, 0), min(high, sizes[-1]) + 1)
