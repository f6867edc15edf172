"""Batches of independent runs of the algorithm, in integers so that ties are exact.

Pickles of release 0.1.0 refer to `Rules` and `Batch` by this module's name.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from math import gcd, lcm

import numpy as np

from rrla.errors import OutOfReach
from rrla.setting.problem import TIES, Algorithm, Problem, validate_algorithm
lazy from rrla.routes.simulation import kernels

Ratios = tuple[tuple[int, int], ...]

_MAX_MAGNITUDE = 2**62 - 1  # so that the difference of two credits fits in 64 bits too
_MAX_FLOAT = Fraction(10**100)
_MAX_DENOMINATOR_BITS = 20_000
_PYTHON_SLOWDOWN = 1000
_NO_ROWS = np.zeros((0, 0), np.int64)


class Rules:
    """A problem's rewards as integer arrays, scaled separately at each input.

    `training_rewards[x, u, y]` scores the model's answer u. `validation_rewards[x, y, column]` is
    the credit increment in multiples of `units[x]`. Its columns are the model's J answers, followed
    by the k experts.
    """

    def __init__(self, problem: Problem, algorithm: Algorithm) -> None:
        validate_algorithm(algorithm)
        p = self.problem = problem
        self.is_cumulative = algorithm == "nrla"
        self.tie_rule = TIES.index(p.ties)
        # Over all functions each input is fitted separately: J constant predictors, group size 1.
        constants = [(u,) * p.I for u in range(p.J)]
        self.predictors, self.group_size = np.array(p.model or constants), p.I if p.model else 1
        # Most inputs share their rewards, so each distinct list is scaled once.
        scale = cache(_clear_denominators)
        groups = (p.reward[0][x : x + self.group_size] for x in range(0, p.I, self.group_size))
        scores = [scale(_to_ratios(chain.from_iterable(group)))[1] for group in groups]
        training = np.array(scores, object).reshape(p.I, p.J, p.J)

        units, rows = zip(
            *(scale(self._list_credit_terms(x), p.V) for x in range(p.I)), strict=True
        )
        self.units = np.array(units, object)
        self.initial_credit, increments = np.split(np.array(rows, object), [p.k + 1], axis=1)
        validation = np.ascontiguousarray(increments.reshape(p.I, -1, p.J).transpose(0, 2, 1))

        # Find the number of cycles within which no sample can overflow int64.
        max_score, max_increment = abs(training).max() * p.T, abs(validation).max() * p.V
        headroom = _MAX_MAGNITUDE - abs(self.initial_credit).max()
        max_cycles = headroom // max(max_increment, 1) if max_score <= _MAX_MAGNITUDE else -1
        if self.is_cumulative:
            max_cycles = min(max_cycles, _MAX_MAGNITUDE // max(max_score, 1))
        self.max_int64_cycles = max_cycles
        self.training_rewards = training.astype(np.int64 if max_cycles > 0 else object)
        self.validation_rewards = validation.astype(self.training_rewards.dtype)

    def _list_credit_terms(self, x: int) -> Ratios:
        p = self.problem
        expert_rewards = [p.reward[h][x][p.answer(h, x)] for h in range(1, p.k + 1)]
        initial = [credit and credit * p.V for credit in p.initial_credit[x]]
        return _to_ratios([initial, *p.reward[0][x], *expert_rewards])

    def estimate_cycle_steps(self, cycles: int, input_count: int) -> int:
        """Estimate the operations per cycle, in `cycles` cycles on `input_count` inputs each."""
        p, predictor_count = self.problem, len(self.predictors)
        input_steps = p.J * (p.J + 2) + 2 * (p.k + 1) + predictor_count
        step_count = input_count * input_steps + 2 * predictor_count
        return step_count if cycles <= self.max_int64_cycles else step_count * _PYTHON_SLOWDOWN

    @cached_property
    def column_labels(self) -> np.ndarray:
        """[x, column of `validation_rewards`]: the label that the column answers."""
        p = self.problem
        return np.array([*((u,) * p.I for u in range(p.J)), *p.answers]).T

    def check_float_range(self) -> None:
        """Raise OutOfReach if the credits, or their squares, could leave the range of a float."""
        increments = abs(self.validation_rewards).max((1, 2)).astype(object) * self.problem.V
        magnitudes = np.maximum(increments, abs(self.initial_credit).max(1)) * self.units
        if not all(1 / _MAX_FLOAT < value < _MAX_FLOAT for value in magnitudes if value):
            raise OutOfReach("results are floats: rescale rewards and credits to within 1e±100.")

    def to_float_credit(self, credit: np.ndarray) -> np.ndarray:
        """Convert the integer `credit`, indexed [x, ...], to floats."""
        units = self.units.reshape(-1, *[1] * (credit.ndim - 1))
        if credit.dtype == object:
            return (credit * units).astype(float)
        # Dividing last gives the nearest float to 1/3 or 1/10, so that 3 × 1/10 equals 0.3.
        return credit / (1 / units).astype(float)


class Batch:
    """The state of `runs` learners. `key` seeds their uniform tie-breaks."""

    def __init__(self, rules: Rules, runs: int, key: int) -> None:
        self.rules, self.key, self.cycles = rules, key, 0
        p, dtype = rules.problem, rules.validation_rewards.dtype
        self.credit = np.repeat(rules.initial_credit.astype(dtype)[:, :, None], runs, axis=2)
        self.turns = np.zeros(self.credit.shape, np.int64)
        self.fitted = np.zeros((p.I, runs), np.int64)
        self.answer_columns = np.zeros((p.I, runs), np.int64)
        score_shape = p.I // rules.group_size, len(rules.predictors)
        self.totals = np.zeros((*(score_shape if rules.is_cumulative else (1, 1)), runs), dtype)

    def advance_cycles(
        self, training: np.ndarray, validation: np.ndarray, rows: np.ndarray = _NO_ROWS
    ) -> np.ndarray:
        """Fit on `training` and credit on `validation`, which are counts [x, y, cycle, run].

        Either may have no cycle. A single run first consumes `rows`, [cycle, T + V], in time
        independent of I. For their validation rows, return [2, cycle, V]: the column of
        `rules.validation_rewards` that answered, and the label of the fitted model.
        """
        rules, p, runs = self.rules, self.rules.problem, self.credit.shape[2]
        advance_single_run, advance_runs = kernels.advance_single_run, kernels.advance_runs
        rewards = [rules.training_rewards, rules.validation_rewards]
        cycle_count = len(rows) + max(training.shape[2], validation.shape[2])
        if self.cycles + cycle_count > rules.max_int64_cycles:
            # Fall back to the uncompiled kernels, on arbitrary-precision integers.
            advance_single_run, advance_runs = kernels.advance_rows, kernels.advance_cycles
            training, validation, self.totals, self.credit, *rewards = (
                array.astype(object, copy=False)
                for array in (training, validation, self.totals, self.credit, *rewards)
            )
        dtype, inputs = self.credit.dtype, np.arange(p.I)
        fit_rule = self.key, rules.tie_rule, rules.is_cumulative, rules.predictors, rules.group_size
        scratch = np.empty((p.I, p.J, runs), dtype), *(np.zeros((2, runs), t) for t in (dtype, int))
        counters = self.totals, self.credit, self.turns, np.full(p.I, self.cycles)
        state = *fit_rule, *rewards, *scratch, *counters, self.fitted, self.answer_columns
        answers = np.empty((2, len(rows), p.V), np.int64)
        if runs == 1:
            advance_single_run(rows, p.T, inputs, training, validation, self.cycles, state, answers)
        else:
            advance_runs(runs, inputs, training, validation, self.cycles, *state)
        self.cycles += len(rows) + validation.shape[2]
        return answers


def select_advisors(credit: np.ndarray) -> np.ndarray:
    """Return h_n as [..., run], given `credit` as [..., h, run]. Ties go to the highest index."""
    # Loop over the advisors, because argmax is slow along a short axis.
    max_credit, *other_credits = np.moveaxis(credit, -2, 0)
    selected = np.zeros(max_credit.shape, np.int16)
    for h, other in enumerate(other_credits, 1):
        selected = np.maximum(selected, np.int16(h) * (other >= max_credit))
        max_credit = np.maximum(max_credit, other)
    return selected.astype(np.int64)


def _to_ratios(rows: Iterable[Iterable[Fraction]]) -> Ratios:
    return tuple([value.as_integer_ratio() for row in rows for value in row])


def _clear_denominators(ratios: Ratios, divisor: int = 1) -> tuple[Fraction, list[int]]:
    """Return the gcd of `ratios` divided by `divisor`, and each ratio divided by that gcd."""
    common_denominator = 1
    for denominator in {denominator for _, denominator in ratios}:
        if (
            common_denominator := lcm(common_denominator, denominator)
        ).bit_length() > _MAX_DENOMINATOR_BITS:
            raise OutOfReach(
                f"the common denominator of the rewards exceeds {_MAX_DENOMINATOR_BITS:,} bits. "
                "Round the rewards."
            )
    scaled = [numerator * (common_denominator // denominator) for numerator, denominator in ratios]
    factor = gcd(*scaled) or 1
    return Fraction(factor, common_denominator * divisor), [value // factor for value in scaled]
