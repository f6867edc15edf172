"""T₀: the sizes at which Remark 3.3's inequality, or the sign condition, starts to hold.

Each condition says that an expected loss of f̂ is below a limit. A tail bound proves it from some
threshold on. Each smaller size is decided by a ball or, if every ball contains the limit, exactly.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from math import isqrt
from typing import Literal, NamedTuple

from flint import arb

from rrla.errors import InputError, OutOfReach, Undefined, suggest_name
from rrla.exact.fit import tail_bounds
from rrla.exact.fit.argmax import dp_sparse
from rrla.exact.fit.dispatch import compute_fit_distribution
from rrla.exact.fit.distribution import FitDistribution
from rrla.exact.fit.scoring import build_scorings
from rrla.exact.numerics.generating_functions import FLOAT_PRECISION, PRECISION, Series, to_ball
from rrla.exact.quantities import compute_squared_errors
from rrla.runtime.budget import split_budget
from rrla.runtime.interval import set_precision
from rrla.runtime.progress import track_progress
from rrla.setting.problem import MAX_SAMPLE_SIZE, Matrix, Problem
lazy from rrla.exact.threshold import all_functions_bounds, explicit_class_bounds

Kind = Literal["proof", "tight", "sign"]
KINDS: tuple[Kind, ...] = ("proof", "tight", "sign")

# One Poisson run covers the sizes whose square roots differ by at most this.
BAND_WIDTH = 6
# Among all functions, competitors are dropped below these fractions of the largest bound, in turn.
CUTOFF_RATIOS = 1, 1e-2, 1e-5, 1e-10
# In an explicit class, from this size on the dominant competitor is tried alone first.
MIN_PAIRWISE_SIZE = 400
# Per input, the least limit that float balls are narrow enough to separate from a loss.
MIN_FLOAT_LIMIT = Fraction(1, 10**9)


class LossCondition(NamedTuple):
    loss: Matrix | None  # [x][u], and 0 at f**; None is 1 for every miss
    limit: Fraction

    def compute_expected_losses(self, fit: FitDistribution) -> Series:
        if self.loss is None:
            return fit.compute_miss_probabilities()
        return fit.compute_expected_losses(self.loss)


def find_first_crossing(problem: Problem, kind: str) -> int:
    """Return the printed T₀: the least T ≥ 1 at which the inequality holds."""
    if small_crossing := _search_first_crossing(problem, kind, dp_sparse.SMALL_T):
        return small_crossing
    threshold = _find_tail_bound_threshold(problem, kind)
    return _search_first_crossing(problem, kind, threshold - 1) or threshold


def is_past_first_crossing(problem: Problem, kind: str) -> bool:
    """Return whether the printed T₀ is at most `problem.T`."""
    if _search_first_crossing(problem, kind, min(problem.T, dp_sparse.SMALL_T)):
        return True
    return problem.T > dp_sparse.SMALL_T and (
        is_proved_by_tail_bound(problem, kind, problem.T)
        or bool(_search_first_crossing(problem, kind, problem.T))
    )


@lru_cache(maxsize=1024)
def find_last_crossing(problem: Problem, kind: str) -> int:
    """Return the least T₀ ≥ 1 such that the inequality holds for all T ≥ T₀."""
    threshold = _find_tail_bound_threshold(problem, kind)
    bands = _split_into_bands(threshold - 1)[::-1]
    try:
        # The crossing is usually near the threshold, so most bands are never computed.
        with split_budget(len(bands) // 4):
            for sizes in track_progress(bands, "T0", len(bands)):
                for T, holds in _iter_verdicts(problem, kind, sizes, step=-1):
                    if not holds:
                        return T + 1
    except OutOfReach as cause:
        cause.args = (f"T0 ({kind}) is at most {threshold} by the tail bound, but {cause}",)
        raise
    return 1


@lru_cache(maxsize=1024)
def _search_first_crossing(problem: Problem, kind: str, max_size: int) -> int | None:
    bands = _split_into_bands(max_size)
    for done, sizes in enumerate(track_progress(bands, "printed T0", len(bands))):
        with split_budget(done // 4):
            for T, holds in _iter_verdicts(problem, kind, sizes, step=1):
                if holds:
                    return T
    return None


@lru_cache(maxsize=256)
def _build_conditions(problem: Problem, kind: str) -> list[LossCondition]:
    if kind not in KINDS:
        raise InputError(f"unknown kind of T0 {kind!r}. {suggest_name(kind, KINDS)}")
    r0 = [problem.r(0, x) for x in range(problem.I)]
    if 0 in r0:
        name = problem.inputs[r0.index(Fraction(0))]
        raise Undefined(f"r₀ is 0 at input {name!r}, so η = 0 and no T meets the condition")
    limit = min(map(abs, r0)) ** 2 * min(problem.pi)
    if kind == "proof":
        return [LossCondition(None, limit / (2 * problem.reward_bound) ** 2)]
    if kind == "tight":
        return [LossCondition(compute_squared_errors(problem), limit)]
    zero_loss = ((Fraction(0),) * problem.J,) * problem.I
    # γ/r₀ > 0 says that the mean of 1 − r/r₀ is below 1.
    losses = [tuple(1 - r / r0[x] for r in row) for x, row in enumerate(problem.model_rewards)]
    return [
        LossCondition((*zero_loss[:x], loss, *zero_loss[x + 1 :]), Fraction(1))
        for x, loss in enumerate(losses)
        if max(loss) >= 1
    ]


@lru_cache(maxsize=256)
def _build_tail_bounds(problem: Problem, kind: str) -> list[tuple[list[tuple[arb, arb]], arb]]:
    conditions = _build_conditions(problem, kind)
    with set_precision(PRECISION):
        return [
            (tail_bounds.build_loss_bound_terms(problem, loss), to_ball(limit))
            for loss, limit in conditions
        ]


def is_proved_by_tail_bound(problem: Problem, kind: str, T: int) -> bool:
    """Return whether the tail bound proves the conditions at every size ≥ `T`."""
    with set_precision(PRECISION):
        return all(
            all(rate < 1 for _, rate in terms) and tail_bounds.evaluate_bound(terms, T) < limit
            for terms, limit in _build_tail_bounds(problem, kind)
        )


@lru_cache(maxsize=256)
def _find_tail_bound_threshold(problem: Problem, kind: str) -> int:
    """Return the least size at which the tail bound proves the conditions."""
    if not is_proved_by_tail_bound(problem, kind, MAX_SAMPLE_SIZE):
        raise OutOfReach(f"T0 ({kind}) has no proved bound below {MAX_SAMPLE_SIZE:,}")
    fails, holds = 0, MAX_SAMPLE_SIZE
    while holds - fails > 1:
        T = min(2 * fails + 1, (fails + holds) // 2)
        fails, holds = (fails, T) if is_proved_by_tail_bound(problem, kind, T) else (T, holds)
    return holds


def _split_into_bands(max_size: int) -> list[range]:
    """Split the sizes from 1 to `max_size` into ranges that one fit can cover."""
    bands, done = [], 0
    while done < max_size:
        if done < dp_sparse.SMALL_T:
            band_end = done + dp_sparse.SMALL_T // 3
        else:
            band_end = ((isqrt(done) // BAND_WIDTH + 1) * BAND_WIDTH) ** 2
        bands.append(range(done + 1, min(band_end, max_size) + 1))
        done = band_end
    return bands


def _iter_verdicts(
    problem: Problem, kind: str, sizes: range, step: int
) -> Iterator[tuple[int, bool]]:
    conditions = _build_conditions(problem, kind)
    is_small = all(dp_sparse.is_small(scoring, sizes[-1]) for scoring in build_scorings(problem))
    with set_precision(PRECISION):
        limits = [to_ball(condition.limit) for condition in conditions]

    def compute_losses(i: int, sizes: range, precision: int | None) -> Series:
        fit = compute_fit_distribution(problem, sizes, precision)
        return conditions[i].compute_expected_losses(fit)

    @cache
    def compute_band(i: int, cutoff_ratio: float | None = None) -> Series:
        if cutoff_ratio is None:
            return compute_losses(i, sizes, None if is_small else PRECISION)
        loss, limit = conditions[i]
        use_floats = limit > problem.I * MIN_FLOAT_LIMIT * (max(map(max, loss)) if loss else 1)
        with split_budget(len(conditions)):
            return all_functions_bounds.enclose_expected_losses(
                problem, loss, sizes, cutoff_ratio, FLOAT_PRECISION if use_floats else PRECISION
            )

    @cache
    def bound_band_pairwise(i: int) -> Sequence[arb]:
        if sizes[0] < MIN_PAIRWISE_SIZE:
            return []
        with suppress(OutOfReach):
            threshold, loss = _find_tail_bound_threshold(problem, kind), conditions[i].loss
            max_size = min(1 << sizes[-1].bit_length(), max(threshold, sizes[-1]))
            return explicit_class_bounds.enclose_expected_losses(problem, loss, sizes, max_size)
        return []

    def iter_balls(i: int, T: int) -> Iterator[arb]:
        """Yield balls of decreasing radius and increasing cost."""
        if problem.model is None:
            yield from (compute_band(i, ratio)[T - sizes[0]] for ratio in CUTOFF_RATIOS)
        else:
            if bounds := bound_band_pairwise(i):
                yield bounds[T - sizes[0]]
            yield compute_band(i)[T - sizes[0]]
        yield compute_losses(i, range(T, T + 1), PRECISION)[0]

    def is_satisfied(i: int, T: int) -> bool:
        if is_small:
            return compute_band(i)[T - sizes[0]] < conditions[i].limit
        for ball in iter_balls(i, T):
            if ball < limits[i] or ball >= limits[i]:
                return ball < limits[i]
        return compute_losses(i, range(T, T + 1), None)[0] < conditions[i].limit

    for T in sizes[::step]:
        yield T, all(is_satisfied(i, T) for i in range(len(conditions)))
