"""The random walk that each advisor's credit at one input follows while it is selected.

The walks are independent, since the selection precedes the cycle's samples.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import gcd, isqrt

import numpy as np
from flint import fmpz_poly

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.credits.increments import (
    compute_point_increment,
    rank_advisors,
    scale_initial_credits,
)
from rrla.exact.numerics.arrays import Array
from rrla.exact.numerics.pmf_bounds import (
    MIN_PROBABILITY,
    UNIT_ROUNDOFF,
    PmfLowerBound,
    add_pmfs,
    compute_round_down_factor,
    convolve_round_down,
    round_down,
    round_up,
    sum_round_down,
    to_float_below,
)
from rrla.exact.quantities import get_fastest_quantities
from rrla.runtime.budget import check_budget, split_budget
from rrla.runtime.interval import Interval, Number
from rrla.setting.problem import Problem

type PointIncrement = tuple[tuple[int, int], ...]  # one validation point's increments, with weights
type Mixture = Sequence[tuple[PointIncrement, Interval]]

FRACTION_BITS = 128  # of the fixed-point numbers in which a step's pmf is computed
MAX_SPAN = 10**6
MAX_RARE_PROBABILITY = 1e-8  # below this, a cycle is taken to have at most one point at an input
MINIMUM_TASK = "the distribution of the minimum credit"


@dataclass(frozen=True, eq=False)
class RandomWalk:
    """Credits are measured in levels, of which every step is an integer multiple."""

    step: PmfLowerBound
    drift: Interval
    max_step: int  # the largest step that can occur
    can_decrease: bool
    # At a very rare input: the walk over the cycles that have the input, with the same minimum.
    embedded: RandomWalk | None = None

    @property
    def has_positive_drift(self) -> bool:
        return self.drift.low > 0

    @cached_property
    def mean(self) -> float:
        return float(self.drift.low)

    @cached_property
    def variance(self) -> float:
        return float(
            self.step.probabilities @ (np.arange(self.step.offset, self.step.stop) - self.mean) ** 2
        )

    @cached_property
    def survival_probability(self) -> float:
        """A lower bound on the probability that the walk never goes below its start."""
        if not self.can_decrease:
            return 1.0
        if not self.has_positive_drift:
            return 0.0
        if self.embedded:
            return self.embedded.survival_probability
        # The drift is this probability times the mean weak ascending ladder height.
        _, heights = self._ladder_heights
        partial_mean = sum_round_down(heights * np.arange(len(heights)))
        height = (
            round_up(partial_mean, 2 * len(heights) + 4)
            + (1 - sum_round_down(heights)) * self.max_step
        )
        return round_down(to_float_below(self.drift.low) / height, 4)

    @cached_property
    def minimum_pmf(self) -> Array:
        """[d]: a lower bound on the probability that the minimum is d levels below the start."""
        if not self.can_decrease:
            return np.ones(1)
        if self.embedded:
            return self.embedded.minimum_pmf
        descending, _ = self._ladder_heights
        check_budget(MINIMUM_TASK, *costs.estimate_minimum_pmf(self, len(descending)))
        # The probability of a record minimum at each depth, after a padding of zeros.
        reached, shrink = np.append(0 * descending, 1.0), compute_round_down_factor(len(descending))
        while reached[-len(descending) :].any():
            done, reached = len(reached), np.pad(reached, (0, len(reached) // 4 + 8))
            for d in range(done, len(reached)):
                probability = descending @ reached[d - len(descending) : d] * shrink
                reached[d] = probability if probability >= MIN_PROBABILITY else 0
        minimum = PmfLowerBound.from_array(
            0, round_down(reached[len(descending) :] * self.survival_probability, 1)
        )
        return np.pad(minimum.probabilities, (minimum.offset, 0))

    @cached_property
    def _ladder_heights(self) -> tuple[Array, Array]:
        """Lower bounds on ℓ and a, the strict descending and weak ascending ladder heights.

        By the Wiener–Hopf factorization, ℓ + a = step + ℓ ∗ a. If the drift is positive, any pair
        ≥ 0 for which ≤ holds, and whose ℓ sums to less than 1, is below the true pair. Newton's
        method only proposes one.
        """
        drop = max(-self.step.offset, 1)
        step = np.pad(
            self.step.probabilities, (self.step.offset + drop, max(1 - self.step.stop, 0))
        )
        size = len(step)

        def apply_map(pair: Array) -> Array:
            return round_down(step + np.append(convolve_round_down(pair[:drop], pair[drop:]), 0), 1)

        # Shrink the fixed point slightly, so that the inequality survives rounding.
        pair, shrink_factor = np.zeros(size), compute_round_down_factor(6)
        has_weak_drift = self.variance > 4 * self.mean**2
        check_budget(MINIMUM_TASK, *costs.estimate_ladder_heights(size, has_weak_drift))
        for _ in range(60 * has_weak_drift):
            jacobian = np.eye(size)
            for i in range(size):
                other = pair[drop:] if i < drop else pair[:drop]
                start = i if i < drop else i - drop
                jacobian[start : start + len(other), i] -= other
            change = np.linalg.solve(jacobian, apply_map(pair) * shrink_factor - pair)
            pair = (pair + change).clip(0, 1)
            if abs(change).sum() < 1e-9 * (1 - pair[:drop].sum()):
                break
        for _ in range(2000):
            pair, before = apply_map(pair) * shrink_factor, pair
            pair[pair < MIN_PROBABILITY] = 0
            has_converged = (abs(pair - before) <= 16 * UNIT_ROUNDOFF * pair).all()
            if has_converged and (pair <= apply_map(pair)).all():
                break
        if (pair > apply_map(pair)).any() or pair[:drop].sum() >= compute_round_down_factor(drop):
            raise OutOfReach(
                f"cannot enclose {MINIMUM_TASK}: the drift {self.mean:.3g} is too small"
            )
        return pair[:drop], pair[drop:]


@dataclass(frozen=True)
class CreditWalk:
    advisor: int
    start: int  # its initial credit, in levels
    walk: RandomWalk


@lru_cache(maxsize=256)
def build_credit_walks(problem: Problem, x: int) -> Sequence[CreditWalk]:
    """Return the advisors' walks in tie order: equal levels go to the later one."""
    shares = [enclose_model_answers(problem, x)]
    shares += [{problem.answer(h, x): Interval.from_value(1)} for h in range(1, problem.k + 1)]
    mixtures = [
        tuple(
            (tuple(compute_point_increment(problem, x, h, u).items()), share)
            for u, share in advisor_shares.items()
        )
        for h, advisor_shares in enumerate(shares)
    ]
    points = {point for mixture in mixtures for point, _ in mixture}
    spacing = compute_level_spacing(map(dict, points), problem.V)
    with split_budget(len(points)):
        sums = {point: bound_sum_pmf(dict(point), problem.V, spacing) for point in points}
    walks = {m: _build_random_walk(m, sums, problem.V, spacing) for m in set(mixtures)}
    if problem.V * problem.pi[x] < MAX_RARE_PROBABILITY:
        for m, walk in walks.items():
            walks[m] = replace(
                walk, embedded=_embed_walk(walk, m, problem.pi[x], problem.V, spacing)
            )
    return [
        CreditWalk(h, start, walks[mixtures[h]])
        for h, start in rank_advisors(scale_initial_credits(problem, x), spacing)
    ]


def enclose_model_answers(problem: Problem, x: int) -> dict[int, Interval]:
    """Enclose P(f̂(x) = u), for each label u at which it may be positive."""
    marginal: Sequence[Number] = get_fastest_quantities(problem).compute_marginal(x)
    return {u: q for u, q in enumerate(map(Interval.from_value, marginal)) if q.high > 0}


def compute_level_spacing(points: Iterable[Mapping[int, int]], V: int) -> int:
    """Return the greatest common divisor of all sums of `V` values of one of `points`."""
    return gcd(*(gcd(V * v, *(w - v for w in others)) for v, *others in points)) or 1


def _build_random_walk(
    mixture: Mixture, sums: Mapping[PointIncrement, PmfLowerBound], V: int, spacing: int
) -> RandomWalk:
    extremes = [V * extreme(point)[0] // spacing for point, _ in mixture for extreme in (min, max)]
    parts, drift = [], Interval.from_value(0)
    for point, share in mixture:
        offset, probabilities = sums[point]
        parts.append(
            PmfLowerBound(offset, round_down(probabilities * to_float_below(share.low), 1))
        )
        mean = Fraction(sum(v * w for v, w in point), sum(w for _, w in point))
        drift += share * (V * mean / spacing)
    if max(0, *(part.stop for part in parts)) - min(0, *(part.offset for part in parts)) > MAX_SPAN:
        raise OutOfReach(f"a credit increment at V = {V} spans more than {MAX_SPAN:,} levels")
    return RandomWalk(
        PmfLowerBound.from_array(*add_pmfs(parts)), drift, max(extremes), min(extremes) < 0
    )


def _embed_walk(
    walk: RandomWalk, mixture: Mixture, pi: Fraction, V: int, spacing: int
) -> RandomWalk:
    """Condition on a point at the input. It is the only one with probability at least 1 − Vπ."""
    masses: dict[int, Fraction] = defaultdict(Fraction)
    for point, share in mixture:
        total = sum(weight for _, weight in point)
        for value, weight in point:
            conditional = (Fraction(weight, total) - (1 - pi) * (value == 0)) / pi
            masses[value // spacing] += share.low * conditional * (1 - V * pi)
    pmf = np.array([to_float_below(masses[v]) for v in range(min(masses), max(masses) + 1)])
    drift = walk.drift / Interval(V * pi * (1 - V * pi), V * pi)
    return replace(walk, step=PmfLowerBound.from_array(min(masses), pmf), drift=drift)


def bound_sum_pmf(point: Mapping[int, int], V: int, spacing: int) -> PmfLowerBound:
    """Bound the pmf of the sum of `V` points, by repeated squaring in fixed point."""
    min_value, weight = min(point), sum(point.values())
    span = (max(point) - min_value) // spacing
    width = span * min(V, 14 * isqrt(V)) + 1
    if width > MAX_SPAN:
        raise OutOfReach(f"a credit increment at V = {V} spans more than {MAX_SPAN:,} levels")
    task = f"the distribution of a credit increment at V = {V}"
    check_budget(task, *costs.estimate_array_passes(width, 6000))
    base = fmpz_poly()
    for value, share in point.items():
        base[(value - min_value) // spacing] = (share << FRACTION_BITS) // weight
    power, offset = base, 0
    for bit in f"{V:b}"[1:]:
        power = power * power * (base if bit == "1" else 1 << FRACTION_BITS)
        power //= 1 << 2 * FRACTION_BITS
        zero_count = next(i for i in range(len(power)) if power[i])
        power, offset = power.right_shift(zero_count), 2 * offset + zero_count
    pmf = np.array([float(int(c)) for c in power.coeffs()]) * 2.0**-FRACTION_BITS
    return PmfLowerBound.from_array(V * min_value // spacing + offset, round_down(pmf, 1))
