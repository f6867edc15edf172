"""The recovery time after a change of distribution that `beyond-recovery` proves."""

from dataclasses import dataclass
from fractions import Fraction

from rrla.data.theory import apply_theorems, estimate_gamma
from rrla.errors import Undefined
from rrla.runtime.interval import Interval
from rrla.setting.problem import Algorithm, Problem


@dataclass(frozen=True)
class RecoveryTime:
    """At one input x, the old advisor h(x)'s expected turns after a change at cycle m.

    Their number divided by m tends to μ/|μ′|, the ratio of its drifts before and after. A value
    is a float if it depends on a simulated γ.
    """

    advisor: str | None  # h(x) before the change, if (H1) holds at x
    drift_before: Fraction | float | None = None  # μ
    drift_after: Fraction | float | None = None  # μ′
    asymptotic_turns: Fraction | float | None = None  # m·μ/|μ′|, if the theorem applies
    reason: str | None = None  # why it does not apply


def compute_recovery_times(
    before: Problem, after: Problem, change_cycle: int, algorithm: Algorithm, seed: int
) -> list[RecoveryTime]:
    """Return the recovery time at each input, where the theorem's hypotheses are verified."""
    theory = apply_theorems(before, algorithm, seed)
    predictions = list(theory.predictions.values())
    reason = next(filter(None, (prediction.cause for prediction in predictions)), None)
    if algorithm != "rrla":
        reason = "the theorem is about RRLA only"
    if reason:
        return [RecoveryTime(_find_advisor(before, x), reason=reason) for x in range(before.I)]
    times = []
    for x, (gamma, gamma_interval) in enumerate(estimate_gamma(after, seed)):
        h, rewards = before.h(x), [after.r(g, x) for g in range(1, after.k + 1)]
        intervals = [gamma_interval, *map(Interval.from_value, rewards)]
        reward, name = [gamma, *rewards][h], before.advisors[h]
        old_drift, turns = predictions[x].drift[name], None
        new_drift = None if reward is None else after.pi[x] * reward
        if not (reason := _find_obstacle(intervals, h)) and old_drift and new_drift:
            turns = change_cycle * old_drift / -new_drift
        times.append(RecoveryTime(name, old_drift, new_drift, turns, reason))
    return times


def _find_advisor(p: Problem, x: int) -> str | None:
    try:
        return p.advisors[p.h(x)]
    except Undefined:
        return None


def _find_obstacle(rewards: list[Interval], h: int) -> str | None:
    """Return why the new expected `rewards` are not negative for `h` and positive for another."""
    if rewards[h].low >= 0:
        return "its drift is not negative after the change"
    if all(reward.high <= 0 for reward in rewards):
        return "no advisor has a positive drift after the change"
    if rewards[h].high >= 0 or all(reward.low <= 0 for reward in rewards):
        return "the sign of the model's drift after the change is undecided"
    return None
