"""The relative credits at one input, cycle by cycle, as a Markov chain with float lower bounds.

A credit is encoded as level·(k + 1) + tie rank, so the selected advisor is a strict maximum. A
state is (selected advisor, the others' credits, its own credit), which sorts states that differ
only in the margin together. An advisor whose margin passes its drawdown bound is absorbed: it is
selected in every later cycle, except with probability COUPLING_ERROR. An improbable state is
absorbed at a smaller margin, less the probability of a reversal.
"""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import NamedTuple

import numpy as np

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.credits.exponents import COUPLING_ERROR, bound_drawdown
from rrla.exact.credits.increments import (
    CreditSummary,
    bound_expected_reward,
    compute_point_increment,
    rank_advisors,
    scale_initial_credits,
)
from rrla.exact.credits.walks import bound_sum_pmf, compute_level_spacing
from rrla.exact.numerics.arrays import Array, rank_rows, select_integer_dtype
from rrla.exact.numerics.pmf_bounds import round_down
from rrla.exact.numerics.sparse_chain import (
    MAX_COORDINATE,
    MIN_STATE_PROBABILITY,
    MatrixPower,
    TransitionGroup,
    apply_transition,
    build_matrix,
)
from rrla.runtime.budget import CostForecast, check_budget
from rrla.runtime.interval import Interval, enclose_from_lower_bounds
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Problem

MAX_DENSE_STATES = 2500
MIN_DENSE_CYCLES = 1000  # fewer cycles are faster one at a time than by matrix powers


class Action(NamedTuple):
    """An advisor with one of its answers, and the pmf of its credit increment."""

    advisor: int
    label: int
    moves: Array  # in levels
    probabilities: Array


class CreditProcess:
    """`values[state, column]` has a column for each score state, or one if the model is fixed."""

    def __init__(self, problem: Problem, x: int, labels: Iterable[int], cycles: int) -> None:
        """`labels` are the answers that the model can give, and `cycles` is the last horizon."""
        self.problem, self.x, self.cycles, self.cycle = problem, x, cycles, 0
        self.task = f"enclosing the credits at input {problem.inputs[x]!r} after {cycles} cycles"
        self.advisor_count = count = problem.k + 1
        experts = [(h, problem.answer(h, x)) for h in range(1, count)]
        pairs = [*((0, u) for u in labels), *experts]
        self.points = {pair: compute_point_increment(problem, x, *pair) for pair in pairs}
        self.spacing = compute_level_spacing(self.points.values(), problem.V)
        self.actions = []
        for pair, point in self.points.items():
            offset, pmf = bound_sum_pmf(point, problem.V, self.spacing)
            if (abs(offset) + len(pmf)) * count * (cycles + 1) > MAX_COORDINATE:
                raise OutOfReach(f"{self.task} overflows 64-bit integers")
            self.actions.append(Action(*pair, np.flatnonzero(pmf) + offset, pmf[pmf > 0]))
        ranking = rank_advisors(scale_initial_credits(problem, x), self.spacing)
        credits = sorted((h, level * count + rank) for rank, (h, level) in enumerate(ranking))
        if max(abs(credit) for _, credit in credits) > MAX_COORDINATE:
            raise OutOfReach(f"{self.task} overflows 64-bit integers")
        self.states = self._encode_states(np.array(credits)[:, 1:]).T
        self.values = np.ones((1, 1))
        self.absorbed = np.zeros(count)  # by advisor
        self.counts = np.zeros(len(pairs))  # by action: the expected number of selections
        self.safe_margins = np.array([inf, *(self._bound_margin(h, {u: 1}) for h, u in experts)])
        self.fixed_answers = np.zeros((1, problem.J))
        self.memory = inf  # the previous cycle's estimate, in bytes
        self.powers: list[MatrixPower] = []  # for 1, 2, 4, … cycles

    def compute_margins(self, states: Array) -> Array:
        """Return the number of levels that the selected advisor can lose and stay selected."""
        return (states[:, -1] - states[:, 1:-1].max(axis=1)) // self.advisor_count

    def start_forecast(self, cycle_count: float) -> None:
        """Check the budget for about `cycle_count` more calls of `advance_cycle`."""
        cycle_count = int(min(cycle_count, self.cycles - self.cycle))
        drops = [
            -a.moves[(a.moves < 0) & (a.probabilities > 0.01)] for a in self.actions if a.advisor
        ]
        state_count = costs.estimate_credit_states([d.tolist() for d in drops], self.cycles)
        nanoseconds, memory = self._estimate_cycle(state_count)
        check_budget(self.task, cycle_count * nanoseconds, memory)
        self.forecast = CostForecast(self.task, cycle_count, max_exponent=1)

    def advance_cycle(self, answers: Array, training_nanoseconds: float = 0) -> None:
        """Run one validation, given lower bounds `answers[column, label]` on the model's answer."""
        nanoseconds, memory = self._estimate_cycle(len(self.states))
        # Extrapolating the memory by two cycles rejects a growing chain before its slowest steps.
        growth, self.memory = min(max(memory / self.memory, 1), 2), memory or inf
        memory *= growth ** min(self.cycles - self.cycle - 1, 2)
        self.forecast.add_step(nanoseconds + training_nanoseconds, memory)
        groups, counts = [], self._distribute_counts(self.absorbed)
        for i, (action, rows, successors) in enumerate(self._iter_successors(self.states)):
            values = self.values[rows]
            values = values if action.advisor else round_down(values * answers[:, action.label], 1)
            counts[i] += values.sum(axis=1).sum()
            if len(values):
                groups.append(TransitionGroup(values, successors, action.probabilities))
        self.counts = round_down(self.counts + round_down(counts, sum(self.values.shape) + 1), 1)
        self.states, self.values = apply_transition(groups)
        self.cycle += 1
        self._absorb_safe_states()

    def set_fixed_model(self, answers: Array, allow_powers: bool = True) -> None:
        """From now on the model's answers are independent, with lower bounds `answers[label]`."""
        self.fixed_answers[0] = answers
        shares = enclose_from_lower_bounds([*map(Fraction, answers)])
        upper_bounds = {u: shares[u].high for h, u in self.points if h == 0}
        self.safe_margins[0] = self._bound_margin(0, upper_bounds)
        self._absorb_safe_states()
        if not len(self.states):
            return
        moments = np.zeros((self.advisor_count, 2))
        weights = self._distribute_counts(np.ones(self.advisor_count))
        for (h, _, moves, probabilities), weight in zip(self.actions, weights, strict=True):
            moments[h] += weight * probabilities @ moves[:, None] ** np.array([1.0, 2.0])
        duration, max_margins = costs.estimate_absorption(moments.tolist())
        duration = min(duration, self.cycles - self.cycle)
        if allow_powers and duration > MIN_DENSE_CYCLES:
            self._build_first_power(np.array(max_margins), weights, duration)
        if not self.powers:
            self.start_forecast(duration)

    def run_fixed_model(self, horizon: int) -> None:
        """Advance to cycle `horizon`, after `set_fixed_model`."""
        cycles = range(self.cycle, self.cycle if self.powers else horizon)
        for _ in track_progress(cycles, "cycles", len(cycles)):
            if not len(self.states):
                break
            self.advance_cycle(self.fixed_answers)
        remaining, self.cycle = horizon - self.cycle, horizon
        total = MatrixPower(self.values.T, self.absorbed[None], np.zeros((1, self.advisor_count)))
        while remaining and total.transition.any():
            check_budget(self.task, 0)
            i = min(remaining.bit_length(), len(self.powers)) - 1
            total, remaining = total.compose_with(self.powers[i], 2**i), remaining - 2**i
        counts = round_down(total.counts[0] + remaining * total.absorbed[0], 2)
        self.values, self.absorbed = total.transition.T, total.absorbed[0]
        self.counts = round_down(self.counts + self._distribute_counts(counts), 3)

    def bound_selection(self) -> Array:
        """Return lower bounds on the probability that each advisor is selected in this chain."""
        masses = np.bincount(self.states[:, 0], self.values.sum(axis=1), self.advisor_count)
        return round_down(masses + self.absorbed, sum(self.values.shape) + 1)

    def enclose_summary(self) -> CreditSummary:
        """Enclose each advisor's selection probability and expected credit gain at this cycle."""
        error = 2 * COUPLING_ERROR  # for the credits and for the scores
        lows = [max(Fraction(low) - error, Fraction(0)) for low in self.bound_selection()]
        gains = [Fraction(0)] * self.advisor_count
        for (h, u, _, _), count in zip(self.actions, map(Fraction, self.counts), strict=True):
            gains[h] += count * self.problem.compute_expected_reward(self.x, u, h)
        # The uncounted selections, and those where the coupling fails, can be of any action.
        unknown = self.cycle * (1 + 2 * error) - sum(map(Fraction, self.counts))
        radius = unknown * bound_expected_reward(self.problem, self.x)
        pi = self.problem.pi[self.x]
        return enclose_from_lower_bounds(lows), [
            Interval.from_radius(g, radius) * pi for g in gains
        ]

    def _estimate_cycle(self, state_count: int) -> costs.Cost:
        move_count = 2 * max(len(action.moves) for action in self.actions)
        sizes = self.states.shape[1], move_count, self.values.shape[1]
        return costs.estimate_transition(state_count, *sizes)

    def _distribute_counts(self, by_advisor: Array) -> Array:
        """Convert to values by action, splitting the model's by `fixed_answers`."""
        answers = self.fixed_answers[0]
        return np.array([by_advisor[h] * (1 if h else answers[u]) for h, u in self.points])

    def _absorb_safe_states(self) -> None:
        """Absorb each state whose reversal is negligible, and drop the mass of that reversal."""
        advisors, masses = self.states[:, 0], self.values.sum(axis=1)
        # Lundberg's bound is exponential in the margin. Its spare factor covers these roundings.
        fractions = (self.compute_margins(self.states) + 1) / (self.safe_margins[advisors] + 1)
        risks = np.where(fractions < 1, float(COUPLING_ERROR) ** fractions, 0)
        is_safe = masses * risks < MIN_STATE_PROBABILITY
        gains = np.bincount(advisors, masses * (1 - risks) * is_safe, self.advisor_count)
        self.absorbed = round_down(self.absorbed + round_down(gains, sum(self.values.shape) + 2), 1)
        self.states, self.values = self.states[~is_safe], self.values[~is_safe]

    def _build_first_power(self, max_margins: Array, weights: Array, duration: float) -> None:
        """Switch to matrix powers if that is faster. States past `max_margins` are dropped."""
        max_move = max(abs(action.moves).max() for action in self.actions)
        max_margins += self.compute_margins(self.states).max() + 4 * max_move
        states, count = self.states, 0
        while count < len(states):  # breadth-first search for the transient states
            if (count := len(states)) > MAX_DENSE_STATES:
                return
            steps = list(self._iter_successors(states))
            reached = np.concatenate([states, *(s.reshape(len(s), -1).T for _, _, s in steps)])
            indices, examples = rank_rows(reached.T, len(reached))
            margins, advisors = self.compute_margins(reached[examples]), reached[examples, 0]
            is_safe = margins >= self.safe_margins[advisors]
            is_new = ~is_safe & (margins <= max_margins[advisors])
            is_new[indices[:count]] = False
            states = np.concatenate([states, reached[examples[is_new]]])
        cost, squaring_count = costs.estimate_matrix_powers(count, int(duration))
        if cost.nanoseconds > duration * self._estimate_cycle(count).nanoseconds:
            return
        check_budget(self.task, *cost)
        matrix, start = np.zeros((count, len(examples))), count
        for (action, rows, successors), weight in zip(steps, weights, strict=True):
            targets = indices[start : start + successors[0].size].reshape(successors.shape[1:])
            matrix[rows] += build_matrix(targets, action.probabilities * weight, len(examples))
            start += targets.size
        matrix, one_hot = round_down(matrix, len(self.actions)), np.eye(self.advisor_count)
        absorbed = round_down(matrix[:, is_safe] @ one_hot[advisors[is_safe]], int(is_safe.sum()))
        self.powers = [MatrixPower(matrix[:, indices[:count]], absorbed, one_hot[states[:, 0]])]
        for i in range(squaring_count):
            check_budget(self.task, 0)
            self.powers.append(self.powers[i].compose_with(self.powers[i], 2**i))
        self.states, self.values = (
            states,
            np.pad(self.values, ((0, count - len(self.states)), (0, 0))),
        )

    def _iter_successors(self, states: Array) -> Iterator[tuple[Action, Array, Array]]:
        """Yield each action, the mask of the `states` that select it, and their successors."""
        for action in self.actions:
            rows, moves = states[:, 0] == action.advisor, action.moves * self.advisor_count
            max_credit = states.max(initial=0) + abs(moves).max() + self.advisor_count
            sources = states[rows].T[1:, :, None].astype(select_integer_dtype(max_credit))
            credits = np.repeat(sources[:-1], len(moves), axis=2)
            credits[action.advisor] = sources[-1] + moves
            yield action, rows, self._encode_states(credits)

    def _encode_states(self, credits: Array) -> Array:
        """Convert `credits[advisor, ...]` to states [coordinate, ...]."""
        credits = credits - credits.min(axis=0) // self.advisor_count * self.advisor_count
        is_top = credits == (top := credits.max(axis=0))
        selected = sum(mask * credits.dtype.type(h) for h, mask in enumerate(is_top))
        return np.array([selected, *(credits * ~is_top), top])

    def _bound_margin(self, advisor: int, answers: Mapping[int, Fraction | int]) -> float:
        mixture = [(share, self.points[advisor, label]) for label, share in answers.items()]
        drawdown = bound_drawdown(mixture, self.problem.V, COUPLING_ERROR) if self.problem.k else 0
        return drawdown // self.spacing if drawdown < inf else inf
