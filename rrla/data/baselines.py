"""The standard alternatives to RRLA, scored on the same validation rows with the same rewards.

Each works separately at each input, on the same k + 1 advisors. The three online methods observe
every advisor's reward after every validation row, whereas RRLA credits only the selected advisor,
once per cycle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, log, sqrt

import numpy as np
from numpy import ndarray

from rrla.routes.simulation.batch import Rules
from rrla.runtime.jit import compile_kernel


@dataclass(frozen=True)
class Score:
    """A method's results, None without validation rows. Floats are a mixture's expectations."""

    accuracy: Fraction | float | None
    mean_reward: Fraction | float | None
    cumulative_reward: list[float]  # at each checkpoint


class Comparison:
    """Scores methods on the validation rows `cells`, encoded as x·J + y, in their order.

    `checkpoints` are the row counts at which the cumulative reward is recorded.
    """

    def __init__(self, rules: Rules, cells: ndarray, checkpoints: Sequence[int]) -> None:
        p = rules.problem
        rules.check_float_range()
        self.rules, self.checkpoints = rules, checkpoints
        self.inputs, self.labels = np.divmod(cells, p.J)
        # Three tables indexed [x, y, column], as `rules.validation_rewards` is.
        may_overflow = len(cells) // p.V > rules.max_int64_cycles
        self.rewards = rules.validation_rewards.astype(object if may_overflow else np.int64)
        self.float_rewards = rules.to_float_credit(self.rewards * p.V)
        self.is_correct = rules.column_labels[:, None, :] == np.arange(p.J)[:, None]

    def score_baselines(self, model_labels: ndarray) -> dict[str, Score]:
        """Score the five baselines, given the refitted model's label for each row."""
        p = self.rules.problem
        totals = np.zeros((p.I, p.k + 1), self.rewards.dtype)
        leaders = np.empty_like(self.inputs)
        follow = _follow_leader.py_func if totals.dtype == object else _follow_leader
        follow(self.inputs, self.labels, model_labels, self.rewards, totals, leaders)
        best_advisors = (p.k - totals[:, ::-1].argmax(1))[self.inputs]

        def score_advisors(advisors: ndarray) -> Score:
            return self.score_columns(np.where(advisors, p.J - 1 + advisors, model_labels))

        exponential_weights, fixed_share = self._score_mixtures(model_labels)
        return {
            "refitted_model": self.score_columns(model_labels),
            "best_advisor": score_advisors(best_advisors),
            "follow_the_leader": score_advisors(leaders),
            "exponential_weights": exponential_weights,
            "fixed_share": fixed_share,
        }

    def score_columns(self, columns: ndarray) -> Score:
        """Score exactly the method that answers row i with the column `columns[i]`."""
        p, index = self.rules.problem, (self.inputs, self.labels, columns)
        totals = np.zeros(p.I, self.rewards.dtype)
        np.add.at(totals, self.inputs, self.rewards[index])
        total_reward = p.V * (totals.astype(object) * self.rules.units).sum()
        correct_count = Fraction(int(self.is_correct[index].sum()))
        return self._build_score(correct_count, total_reward, self.float_rewards[index])

    def _score_mixtures(self, model_labels: ndarray) -> list[Score]:
        p = self.rules.problem
        # The learning rates assume rewards in [0, 1].
        shifted = self.rewards - self.rewards.min((1, 2), keepdims=True)
        scaled = (shifted / np.maximum(shifted.max((1, 2), keepdims=True), 1)).astype(float)
        row_counts = np.bincount(self.inputs, minlength=p.I).tolist()
        rates, shares = np.array([tune_fixed_share(p.k + 1, n) for n in row_counts]).T.copy()
        expectations = np.zeros((2, 2, len(self.inputs)))
        tables = scaled, np.exp(rates[:, None, None] * scaled), self.is_correct, self.float_rewards
        _mix_advisors(self.inputs, self.labels, model_labels, *tables, shares, expectations)
        return [
            self._build_score(float(correct.sum()), float(rewards.sum()), rewards)
            for correct, rewards in expectations
        ]

    def _build_score(
        self, correct_count: Fraction | float, total_reward: Fraction | float, rewards: ndarray
    ) -> Score:
        path = np.cumulative_sum(rewards, include_initial=True)[self.checkpoints].tolist()
        if not len(rewards):
            return Score(None, None, path)
        return Score(correct_count / len(rewards), total_reward / len(rewards), path)


def tune_fixed_share(advisor_count: int, row_count: int) -> tuple[float, float]:
    """Return the (η, α) that minimize fixed share's regret bound for one switch in n rows.

    With N = `advisor_count` and n = `row_count`, at least 3: α = 1/(n − 1) and
    η = √(8(2 ln N + (n − 1)H(α))/n), where H is the binary entropy in nats.
    """
    n = max(row_count, 3)
    share = 1 / (n - 1)
    entropy = -share * log(share) - (1 - share) * log(1 - share)
    return sqrt(8 * (2 * log(advisor_count) + (n - 1) * entropy) / n), share


@compile_kernel
def _follow_leader(
    inputs: ndarray,
    labels: ndarray,
    model_labels: ndarray,
    rewards: ndarray,
    totals: ndarray,  # [x, h]: output, each advisor's total reward
    leaders: ndarray,  # [row]: output, the leader before the row; ties go to the highest index
) -> None:
    J = rewards.shape[1]
    for row in range(len(inputs)):
        x, y, leader = inputs[row], labels[row], 0
        for h in range(1, totals.shape[1]):
            leader = h if totals[x, h] >= totals[x, leader] else leader
        leaders[row] = leader
        for h in range(totals.shape[1]):
            totals[x, h] += rewards[x, y, J - 1 + h if h else model_labels[row]]


@compile_kernel
def _mix_advisors(
    inputs: ndarray,
    labels: ndarray,
    model_labels: ndarray,
    scaled: ndarray,  # the rewards, mapped to [0, 1] at each input
    factors: ndarray,  # exp(η·scaled), with fixed share's η
    is_correct: ndarray,
    rewards: ndarray,
    shares: ndarray,  # [x]: fixed share's α
    expectations: ndarray,  # [exponential weights or fixed share, accuracy or reward, row]: output
) -> None:
    """Run exponential weights, with η = √(8 ln N / t) at an input's t-th row, and fixed share."""
    I, J, column_count = rewards.shape
    N = column_count - J + 1
    totals, share_weights = np.zeros((I, N)), np.full((I, N), 1 / N)
    visit_counts, max_totals, weights = np.zeros(I), np.zeros(I), np.empty(N)
    for row in range(len(inputs)):
        x, y = inputs[row], labels[row]
        visit_counts[x] += 1
        rate, weight_sum, share_sum = sqrt(8 * log(N) / visit_counts[x]), 0.0, 0.0
        for h in range(N):
            weights[h] = exp(rate * (totals[x, h] - max_totals[x]))
            weight_sum += weights[h]
        for h in range(N):
            column = J - 1 + h if h else model_labels[row]
            for method in range(2):
                probability = share_weights[x, h] if method else weights[h] / weight_sum
                expectations[method, 0, row] += probability * is_correct[x, y, column]
                expectations[method, 1, row] += probability * rewards[x, y, column]
            totals[x, h] += scaled[x, y, column]
            max_totals[x] = max(max_totals[x], totals[x, h])
            share_weights[x, h] *= factors[x, y, column]
            share_sum += share_weights[x, h]
        for h in range(N):
            share_weights[x, h] = shares[x] / N + (1 - shares[x]) * share_weights[x, h] / share_sum
