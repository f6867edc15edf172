"""RRLA's selection probabilities after n cycles, from first-passage times in floats.

Suppose that h is selected, and that m is its minimum credit so far. Then every other advisor was
selected until its credit first went below m, and n is the step count of h plus those passage times.
The terms are summed by level and rounded down. They sum to 1, so lower bounds give upper bounds.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain, count, islice, repeat
from math import fsum, inf, log, prod
from typing import NamedTuple

import numpy as np

from rrla.exact import costs
from rrla.exact.credits.walks import CreditWalk, RandomWalk
from rrla.exact.numerics.arrays import Array, restrict_blas_threads
from rrla.exact.numerics.pmf_bounds import (
    EMPTY_PMF,
    MAX_UNDERFLOW,
    MIN_PROBABILITY,
    POINT_MASS_AT_ZERO,
    PmfLowerBound,
    compute_round_down_factor,
    convolve_round_down,
    round_down,
    sum_round_down,
)
from rrla.runtime.budget import check_budget
from rrla.runtime.progress import track_progress

LEVELS_PER_BLOCK = 64  # levels that are read from a table at once


class LevelTimes(NamedTuple):
    """The times of one walk at one level, by its own step count."""

    reaches: PmfLowerBound  # the first time at or below this level
    passes: PmfLowerBound  # the first time below it
    minimum: PmfLowerBound  # this level is the running minimum
    final_probability: float  # the same, at every step from `final_step` on
    final_step: int


def bound_selection_statistics(
    walkers: Sequence[CreditWalk], n: int
) -> tuple[list[Fraction], list[Fraction]]:
    """Return lower bounds, by advisor, on P(selected after `n` cycles) and its selection count."""
    task, top = f"enclosing the credits after {n} cycles", max(walker.start for walker in walkers)
    cost, depth = costs.estimate_float_passages(walkers, n)
    check_budget(task, *cost)
    kinds = [(walker.walk, walker.start) for walker in walkers]
    # No advisor is selected much below the minimum of a walk with positive drift.
    max_depth = min(top - start + _bound_depth(walk) for walk, start in kinds)
    tables = {(w, start): _iter_levels(w, top - start, n, max_depth) for w, start in set(kinds)}
    selected: list[list[float]] = [[] for _ in walkers]
    counts: list[list[float]] = [[] for _ in walkers]
    with restrict_blas_threads():
        for _ in track_progress(count(), "levels of credit", depth):
            check_budget(task, 0)
            by_kind = {kind: next(table) for kind, table in tables.items()}
            levels = [by_kind[kind] for kind in kinds]
            terms = zip(walkers, _iter_level_contributions(levels, n), strict=True)
            for walker, (probability_term, count_term) in terms:
                selected[walker.advisor].append(probability_term)
                counts[walker.advisor].append(count_term)
            passes = [level.passes for level in levels]
            if any(pmf.is_empty for pmf in passes) or sum(pmf.offset for pmf in passes) > n:
                break
    return [*map(_sum_lower_bounds, selected)], [*map(_sum_lower_bounds, counts)]


def _bound_depth(walk: RandomWalk) -> float:
    """Return a depth that `walk` passes with negligible probability. It need not be proved."""
    if walk.mean <= 0:
        return inf
    pmf, steps = walk.step.probabilities, np.arange(walk.step.offset, walk.step.stop)
    exponents = 0.8 ** np.arange(100) * 50 / max(-walk.step.offset, 1)
    exponent = next((s for s in exponents if pmf @ np.exp(-s * steps) < 1 - 1e-11), None)
    return inf if exponent is None else -log(MIN_PROBABILITY) / exponent + 1


def _sum_lower_bounds(terms: Sequence[float]) -> Fraction:
    return Fraction(max(round_down(fsum(terms), 3) - MAX_UNDERFLOW, 0))


def _iter_level_contributions(
    levels: Sequence[LevelTimes], n: int
) -> Iterator[tuple[float, float]]:
    """Yield this level's terms of each P(selected at `n`) and selection count before `n`."""
    latest = sum(max(t.reaches.stop, t.passes.stop, t.minimum.stop) for t in levels)
    if latest <= n and not any(level.final_probability for level in levels):
        # All these times end before cycle n, so only their total probabilities matter.
        reached = [sum_round_down(level.reaches.probabilities) for level in levels]
        passed = [sum_round_down(level.passes.probabilities) for level in levels]
        for h, level in enumerate(levels):
            probability = prod(reached[:h]) * prod(passed[h + 1 :])
            count_term = probability * sum_round_down(level.minimum.probabilities)
            yield 0.0, round_down(count_term, len(levels) + 1)
        return
    convolve = partial(PmfLowerBound.convolve_with, max_value=n)
    accumulate_times = partial(accumulate, func=convolve, initial=POINT_MASS_AT_ZERO)
    earlier = accumulate_times(level.reaches for level in levels[:-1])
    later = [*accumulate_times(level.passes for level in levels[:0:-1])]
    for level, first, second in zip(levels, earlier, reversed(later), strict=True):
        if level.minimum.is_empty and not level.final_probability:
            yield 0.0, 0.0
            continue
        others = convolve(first, second)
        own_steps = n - np.arange(others.offset, others.stop)
        start, minimum = level.minimum
        padded = np.concatenate([[0.0], minimum, [0.0]])
        now = padded.take(own_steps - start + 1, mode="clip")
        now += level.final_probability * (own_steps >= level.final_step)
        before = padded.cumsum().take(own_steps - start, mode="clip")
        before += level.final_probability * np.maximum(own_steps - level.final_step, 0)
        factor = compute_round_down_factor(len(own_steps) + len(minimum) + 3)
        yield factor * (others.probabilities @ now), factor * (others.probabilities @ before)


def _iter_levels(walk: RandomWalk, deficit: int, n: int, max_depth: float) -> Iterator[LevelTimes]:
    """Yield the levels downwards from the top credit, `deficit` levels above the walk's start."""
    for _ in range(deficit):
        yield LevelTimes(POINT_MASS_AT_ZERO, POINT_MASS_AT_ZERO, EMPTY_PMF, 0.0, 0)
    drops = PmfLowerBound(1 - walk.step.stop, walk.step.probabilities[::-1])
    tail = np.pad(drops.probabilities, (max(drops.offset, 0), 0))[max(-drops.offset, 0) :][:0:-1]
    first_row = PmfLowerBound.from_array(1, round_down(tail.cumsum()[::-1], len(tail)))
    # Each table has a row per step, by depth. Conditioning on the first step gives the next row.
    passage: Iterator[PmfLowerBound]
    passage = chain([EMPTY_PMF], islice(_iter_rows(first_row, drops, _restrict_depths), n))
    final_step, final_pmf = n + 1, []
    if walk.has_positive_drift or not walk.can_decrease:
        passage = iter(rows := list(passage))
        if len(rows) <= n:
            final_step, final_pmf = len(rows), _bound_final_minimum(walk, drops, len(rows)).tolist()
    rows_of_minima = islice(_iter_rows(POINT_MASS_AT_ZERO, drops, _clamp_at_zero), final_step)
    minima = _iter_columns(rows_of_minima, max_depth)
    reaches, passages = POINT_MASS_AT_ZERO, islice(_iter_columns(passage, max_depth), 1, None)
    for passes, low, final in zip(passages, minima, chain(final_pmf, repeat(0.0)), strict=False):
        yield LevelTimes(reaches, passes, low, final, final_step)
        reaches = passes


def _bound_final_minimum(walk: RandomWalk, drops: PmfLowerBound, step_count: int) -> Array:
    """Return [d]: the walk reaches its overall minimum, at depth d, within `step_count` steps.

    Reversed in time, a path to a record minimum is one that stays below its start.
    """
    rows = list(islice(_iter_rows(POINT_MASS_AT_ZERO, drops, _restrict_depths), step_count))
    records = np.zeros(max(row.stop for row in rows))
    for row in rows:
        records[row.offset : row.stop] += row.probabilities
    return round_down(records * walk.survival_probability, step_count + 1)


def _iter_rows(
    row: PmfLowerBound, drops: PmfLowerBound, boundary: Callable[[int, Array], PmfLowerBound]
) -> Iterator[PmfLowerBound]:
    while not row.is_empty:
        yield row
        moved = convolve_round_down(row.probabilities, drops.probabilities)
        row = boundary(row.offset + drops.offset, moved)


def _restrict_depths(first: int, probabilities: Array) -> PmfLowerBound:
    """Keep only the depths ≥ 1."""
    return PmfLowerBound.from_array(max(first, 1), probabilities[max(1 - first, 0) :])


def _clamp_at_zero(first: int, probabilities: Array) -> PmfLowerBound:
    """Count negative depths as 0: Lindley's recursion for the maximum depth."""
    if first < 0:
        cut = min(-first, len(probabilities) - 1)
        probabilities[cut] = sum_round_down(probabilities[: cut + 1])
        first, probabilities = 0, probabilities[cut:]
    return PmfLowerBound.from_array(first, probabilities)


def _iter_columns(rows: Iterator[PmfLowerBound], max_depth: float) -> Iterator[PmfLowerBound]:
    """Yield for depth 0, 1, … its entries by step, which are 0 beyond `max_depth`.

    Rows are computed only when needed, and stored only up to `max_depth`.
    """
    window: deque[PmfLowerBound] = deque()
    first_step = 0  # of the first row in `window`
    for start in count(0, LEVELS_PER_BLOCK):
        stop = start + LEVELS_PER_BLOCK
        while (not window or window[-1].offset < stop) and (row := next(rows, None)) is not None:
            if row.stop > max_depth + 1:
                length = max(int(max_depth) + 1 - row.offset, 0)
                row = PmfLowerBound(row.offset, row.probabilities[:length].copy())
            window.append(row)
        while window and window[0].stop <= start:
            window.popleft()
            first_step += 1
        block = np.zeros((LEVELS_PER_BLOCK, len(window)))
        for t, (first, probabilities) in enumerate(window):
            part = probabilities[max(start - first, 0) : max(stop - first, 0)]
            block[max(first - start, 0) :][: len(part), t] = part
        for column in block:
            yield PmfLowerBound.from_array(first_step, column)
