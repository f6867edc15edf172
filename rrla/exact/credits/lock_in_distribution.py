"""The times of the cycle from which RRLA always selects one advisor.

Let d be the depth below its start at which this advisor is deselected for the last time. Then it
first reaches depth d, every other advisor first goes below that, and it never goes down to their
credits. So the cycle is a sum of passage times, taken jointly with their overshoots.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from rrla.exact import costs
from rrla.exact.credits.walks import CreditWalk, RandomWalk
from rrla.exact.numerics.arrays import Array, restrict_blas_threads
from rrla.exact.numerics.pmf_bounds import (
    MIN_PROBABILITY,
    POINT_MASS_AT_ZERO,
    PmfLowerBound,
    add_pmfs,
    bound_relative_error,
    convolve_round_down,
    round_down,
    round_up,
    sum_round_down,
)
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import Interval
from rrla.runtime.progress import track_progress

NEGLIGIBLE_PROBABILITY = 1e-15


class PassageTimes(NamedTuple):
    """Lower bounds on the pmfs of a step count up to a horizon, with a row per overshoot."""

    low: PmfLowerBound
    missing: Array  # by row, an upper bound on the mass within the horizon that `low` lacks

    @property
    def upper_masses(self) -> Array:
        """By row, an upper bound on its mass within the horizon."""
        return (
            round_up(self.low.probabilities.sum(axis=1), self.low.probabilities.shape[1] + 2)
            + self.missing
        )

    def slice_rows(self, start: int, stop: int | None = None) -> PassageTimes:
        return PassageTimes(
            PmfLowerBound(self.low.offset, self.low.probabilities[start:stop]),
            self.missing[start:stop],
        )

    def convolve_with(self, other: PassageTimes, n: int, broadcast: bool = False) -> PassageTimes:
        """Convolve row by row or, if `broadcast`, the first row with each row of `other`."""
        rows = len(other.missing) if broadcast else min(len(self.missing), len(other.missing))
        a, b = self.slice_rows(0, 1 if broadcast else rows), other.slice_rows(0, rows)
        left = PmfLowerBound(a.low.offset, a.low.probabilities[0]) if broadcast else a.low
        low = left.convolve_with(b.low, n)
        width = a.low.probabilities.shape[1] + b.low.probabilities.shape[1]
        first, second = a.upper_masses, b.upper_masses
        error = first * second * (bound_relative_error(2 * width + 8)) + width * MIN_PROBABILITY
        return PassageTimes(low, round_up(a.missing * second + first * b.missing + error, 8))

    def add_disjoint(self, other: PassageTimes) -> PassageTimes:
        missing = np.zeros(max(len(self.missing), len(other.missing)))
        for part in (self, other):
            missing[: len(part.missing)] += part.missing + part.upper_masses * (
                bound_relative_error(8)
            )
        return PassageTimes(add_pmfs([self.low, other.low]), round_up(missing, 8))

    def combine_rows(self, weights: Array) -> PassageTimes:
        """Return the linear combinations `weights` of the rows."""
        probabilities = round_down(weights @ self.low.probabilities, len(self.missing))
        error = self.missing + self.upper_masses * (bound_relative_error(2 * len(self.missing) + 4))
        missing = (
            round_up(weights @ error, len(error) + 8) + probabilities.shape[1] * MIN_PROBABILITY
        )
        return PassageTimes(PmfLowerBound.from_array(self.low.offset, probabilities), missing)

    def accumulate_overshoots(self, rows: int) -> PassageTimes:
        """Return the first `rows` rows, each summed with those of larger overshoots."""
        terms = len(self.missing)
        probabilities = round_down(self.low.probabilities[::-1].cumsum(axis=0)[::-1][:rows], terms)
        error = self.missing + self.upper_masses * (bound_relative_error(2 * terms + 4))
        return PassageTimes(
            PmfLowerBound(self.low.offset, probabilities),
            round_up(error[::-1].cumsum()[::-1][:rows], terms + 8),
        )


def _build_zero_times(rows: int) -> PassageTimes:
    return PassageTimes(PmfLowerBound(0, np.ones((rows, 1))), np.zeros(rows))


NO_PASSAGE = _build_zero_times(0)


class LockInCdf(NamedTuple):
    """The probability of lock-in by each cycle, up to a horizon."""

    offset: int
    lows: Array  # by cycle from `offset` on; the last entry holds up to the horizon
    missing: float

    def evaluate_at(self, n: int) -> Interval:
        low = Fraction(
            self.lows[min(n - self.offset, len(self.lows) - 1)] if n >= self.offset else 0
        )
        return Interval(low, min(low + Fraction(self.missing), Fraction(1)))


def enclose_lock_in_cdf(walkers: Sequence[CreditWalk], advisor: int, n: int) -> LockInCdf:
    """Enclose the times up to cycle `n`. The walk of `advisor` must have a minimum."""
    index = [walker.advisor for walker in walkers].index(advisor)
    candidate, minimum_pmf = walkers[index], walkers[index].walk.minimum_pmf
    # The depth at which each other advisor is ranked below this one's start.
    gaps = (w.start - candidate.start + (i > index) for i, w in enumerate(walkers))
    others = [(w.walk, gap) for w, gap in zip(walkers, gaps, strict=True) if w is not candidate]
    rows = min(len(minimum_pmf), max(max(-walk.step.offset, 1 - gap, 1) for walk, gap in others))
    task = f"the probability of lock-in within {n} cycles"
    cost, depth = costs.estimate_lock_in(candidate.walk, others, rows, n)
    check_budget(task, *cost)
    unknown, times = 1 - sum_round_down(minimum_pmf), NO_PASSAGE
    with restrict_blas_threads():
        ladder = DescendingLadderProcess(candidate.walk, n)
        ladders = {other: DescendingLadderProcess(other[0], n) for other in others}
        passages = {
            other: process.iter_cumulative_passages(other[1], rows)
            for other, process in ladders.items()
        }
        first_passages = ladder.iter_first_passages()
        missing = unknown  # for the depths beyond those listed
        for d in track_progress(range(len(minimum_pmf)), "levels of credit", depth):
            check_budget(task, 0)
            arrivals = PassageTimes.add_disjoint(*next(first_passages))
            current = {other: next(passage) for other, passage in passages.items()}
            # By overshoot: all others overshoot that far, and any, or none, of them at this depth.
            zero_times = _build_zero_times(rows)
            any_new, none_new = (NO_PASSAGE, zero_times) if d else (zero_times, NO_PASSAGE)
            for earlier, new in (current[other] for other in others):
                any_new = any_new.convolve_with(earlier.add_disjoint(new), n)
                any_new = any_new.add_disjoint(none_new.convolve_with(new, n))
                none_new = none_new.convolve_with(earlier, n)
            extra_depths = np.subtract.outer(np.arange(rows), np.arange(len(arrivals.missing)))
            weights = np.append(minimum_pmf[:rows], 0)[np.maximum(extra_depths, -1)]
            joint = any_new.convolve_with(arrivals.combine_rows(weights), n)
            times = times.add_disjoint(joint.combine_rows(np.ones((1, len(joint.missing)))))
            arrival_mass = float(arrivals.upper_masses.sum())
            missing += unknown * arrival_mass * float(any_new.upper_masses.max(initial=0))
            if sum_round_down(arrivals.low.probabilities) < NEGLIGIBLE_PROBABILITY:
                missing += arrival_mass
                break
    missing += ladder.dropped_mass + sum(ladders[other].dropped_mass for other in others)
    offset, probabilities = times.low
    lows = round_down(np.append(0.0, probabilities.sum(axis=0).cumsum()), probabilities.size)
    rounding = bound_relative_error(2 * probabilities.size + 4)
    return LockInCdf(offset - 1, lows, (missing + times.missing.sum() + rounding) * (1 + 1e-6))


class DescendingLadderProcess:
    """The successive record minima of one random walk, with their times."""

    def __init__(self, walk: RandomWalk, n: int) -> None:
        low, self.epoch_dropped_mass = _bound_first_ladder_epoch(walk, n)
        self.n, self.epoch = n, PassageTimes(low, np.zeros(len(low.probabilities)))
        self.dropped_mass = 0.0  # bounds the probability that an epoch so far was dropped

    def iter_first_passages(self) -> Iterator[tuple[PassageTimes, PassageTimes]]:
        """Yield for depth 0, 1, … the first-passage time, by overshoot.

        It has two parts: the walk jumped over the previous depth, or it stopped there.
        """
        earlier, new = _build_zero_times(1), NO_PASSAGE
        while True:
            yield earlier, new
            arrivals = earlier.add_disjoint(new)
            self.dropped_mass += self.epoch_dropped_mass * float(arrivals.upper_masses[0])
            earlier = arrivals.slice_rows(1)
            new = arrivals.convolve_with(self.epoch, self.n, broadcast=True)

    def iter_cumulative_passages(
        self, gap: int, rows: int
    ) -> Iterator[tuple[PassageTimes, PassageTimes]]:
        """Yield the first passages from depth `gap` on, cumulated over the overshoots."""
        for depth in range(gap, 1):
            yield _build_zero_times(min(1 - depth, rows)), NO_PASSAGE
        for earlier, new in islice(self.iter_first_passages(), max(gap, 1), None):
            yield earlier.accumulate_overshoots(rows), new.accumulate_overshoots(rows)


def _bound_first_ladder_epoch(walk: RandomWalk, n: int) -> tuple[PmfLowerBound, float]:
    """Return the time of first going below the start, by overshoot, and the dropped mass."""
    max_drop = max(-walk.step.offset, 1)
    surviving, epochs, safe = POINT_MASS_AT_ZERO, [], 0.0
    # By height: the approximate probability of going below the start, unless that is 1.
    has_minimum = walk.has_positive_drift or not walk.can_decrease
    ruin = walk.minimum_pmf[:0:-1].cumsum()[::-1] if has_minimum else None
    for step_index in count():
        if step_index == n or surviving.is_empty:
            safe = sum_round_down(surviving.probabilities)
            break
        if ruin is not None and step_index % 8 == 0:
            at_risk = ruin[surviving.offset : surviving.stop]
            if at_risk @ surviving.probabilities[: len(at_risk)] < 100 * MIN_PROBABILITY:
                safe = walk.survival_probability
                break
        first = surviving.offset + walk.step.offset
        moved = convolve_round_down(surviving.probabilities, walk.step.probabilities)
        epochs.append(np.zeros(max_drop))
        if first < 0:
            below_start = moved[:-first]
            epochs[-1][-first - len(below_start) : -first] = below_start[::-1]
        surviving = PmfLowerBound.from_array(max(first, 0), moved[max(-first, 0) :])
    low = PmfLowerBound.from_array(1, np.array(epochs).reshape(-1, max_drop).T.copy())
    return low, 1 - round_down(sum_round_down(low.probabilities) + safe, 1)
