"""The axes along which a candidate is scaled, far beyond the values that are generated."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import ceil, floor

import numpy as np

from rrla import exact
from rrla.conjecture.search.candidate import MAX_ENTRY, CandidateProblem, to_integer_array
from rrla.errors import OutOfReach, Undefined
from rrla.formula.arithmetic import build_arithmetic
from rrla.formula.evaluation import evaluate_term
from rrla.formula.syntax import Apply, Clause, Number, Term, get_children, iter_subterms
from rrla.runtime.budget import set_time_limit
from rrla.runtime.interval import Interval
from rrla.setting.problem import MAX_SAMPLE_SIZE, Problem

MAX_HINT_COUNT = 4
SCALES = (100, 10**4, 10**7, 10**12)
LARGE_SAMPLE_SIZES = (30, 120, 500, 2000)
LARGE_CYCLES = (6, 15, 40, 100)


@dataclass(frozen=True)
class ScalingAxis:
    size_name: str  # "T", "V" or "cycle" if it changes that size, else empty
    set_scale: Callable[[CandidateProblem, int], None]
    default_values: Sequence[int]
    max_value: int = MAX_ENTRY // 100

    def list_scale_values(self, hints: Sequence[int]) -> list[int]:
        """Return the defaults and, for each hint c, c + 1 and some multiples of c."""
        near = (size for c in hints for size in (c, c + 1, 3 * c, 10 * c))
        return sorted(
            {
                *self.default_values,
                *(n for n in near if self.default_values[0] // 30 < n <= self.max_value),
            }
        )

    def scale_candidate(self, candidate: CandidateProblem, size: int) -> CandidateProblem:
        self.set_scale(candidate := candidate.copy(), size)
        return candidate


def extract_size_hints(clauses: Iterable[Clause]) -> list[int]:
    """Return max(|c|, 1/|c|), rounded up, for the most extreme constants c in `clauses`."""

    def iter_constants(term: Term) -> Iterator[Fraction]:
        if all(isinstance(part, Number | Apply) for part in iter_subterms(term)):
            try:
                yield abs(
                    Interval.from_value(
                        evaluate_term(term, _EmptyScope(), {}, build_arithmetic())
                    ).low
                )
            except OutOfReach, Undefined:
                return
        else:
            for part in get_children(term):
                yield from iter_constants(part)

    formulas = (f for clause in clauses for f in (*clause.conditions, clause.formula))
    values = {
        c
        for formula in formulas
        for side in get_children(formula)
        for c in iter_constants(side)
        if c
    }
    # 0.999 is a hint of 1000, as 0.001 is.
    values |= {abs(1 - c) for c in values if Fraction(9, 10) < c < Fraction(11, 10) and c != 1}
    sizes = {ceil(max(c, 1 / c)) for c in values}
    return sorted(size for size in sizes if 2 < size < MAX_ENTRY)[-MAX_HINT_COUNT:]


class _EmptyScope:
    def get_value(self, name: str, at: tuple[object, ...]) -> None:
        raise Undefined(name)

    def get_range(self, index: str) -> tuple[()]:
        return ()


def _make_size_setter(size: str) -> Callable[[CandidateProblem, int], None]:
    return lambda candidate, value: setattr(candidate, size, value)


def _set_input_count(candidate: CandidateProblem, I: int) -> None:
    copies = np.arange(I) % len(candidate.counts)
    candidate.counts, candidate.initial_credit = (
        candidate.counts[copies],
        candidate.initial_credit[copies],
    )
    candidate.magnitudes, candidate.answers = (
        candidate.magnitudes[:, copies],
        candidate.answers[:, copies],
    )
    candidate.predictors = None if candidate.predictors is None else candidate.predictors[:, copies]


def _set_label_count(candidate: CandidateProblem, J: int) -> None:
    old_count = candidate.counts.shape[1]
    copies = np.arange(max(J, old_count)) % old_count
    candidate.counts = candidate.counts[:, copies]
    candidate.counts[:, :old_count] *= 2
    candidate.magnitudes = candidate.magnitudes[:, :, copies][..., copies]


def _set_expert_count(candidate: CandidateProblem, k: int) -> None:
    I, J = candidate.counts.shape
    added_count = max(k - len(candidate.answers), 0)
    candidate.magnitudes = np.concatenate(
        [candidate.magnitudes, to_integer_array(np.ones((added_count, I, J, J), int))]
    )
    candidate.answers = np.concatenate([candidate.answers, np.zeros((added_count, I), int)])
    candidate.initial_credit = np.hstack(
        [candidate.initial_credit, to_integer_array(np.zeros((I, added_count), int))]
    )


def _set_rare_input(candidate: CandidateProblem, odds: int) -> None:
    if len(candidate.counts) == 1:
        _set_input_count(candidate, 2)
    candidate.counts[:-1] *= odds


def _set_rare_label(candidate: CandidateProblem, odds: int) -> None:
    candidate.counts[np.arange(len(candidate.counts)), candidate.counts.argmax(axis=1)] *= odds


def _set_near_tie(candidate: CandidateProblem, resolution: int) -> None:
    """Give two labels nearly equal expected rewards, so p_miss stays large as T grows."""
    candidate.counts[:] = 0
    candidate.counts[:, :2] = 1  # small denominators keep a large T within the limits
    candidate.magnitudes[0] = resolution
    candidate.magnitudes[0, :, 0, 0], candidate.magnitudes[0, :, 1, 1] = (
        2 * resolution + 1,
        2 * resolution,
    )


def _set_two_input_near_tie(candidate: CandidateProblem, resolution: int) -> None:
    """Make each of two predictors correct at one input, so f̂ ≠ f** is likely and costly."""
    candidate.counts = to_integer_array([[1, 0], [0, 1]])
    candidate.magnitudes = to_integer_array(np.ones((2, 2, 2, 2)))
    candidate.magnitudes[0] = to_integer_array([[[2, 1], [1, 1]], [[1, 2], [1, 1]]]) * resolution
    candidate.magnitudes[0, 0, 0, 0] += 1
    candidate.answers, candidate.predictors = np.array([[1, 1]]), np.array([[0, 0], [1, 1]])
    candidate.initial_credit = to_integer_array(np.zeros((2, 2)))


def _set_locally_better_competitor(candidate: CandidateProblem, factor: int) -> None:
    """Give a competitor a far higher reward than f** on D₀, and a lower one elsewhere."""
    candidate.counts = to_integer_array([[1, 1], [1, 1]])
    candidate.magnitudes = to_integer_array(np.ones((2, 2, 2, 2)))
    candidate.magnitudes[0] = to_integer_array([[[2, 1], [1, factor]], [[1, 2], [2 * factor, 1]]])
    candidate.answers, candidate.predictors = np.array([[1, 1]]), np.array([[0, 0], [1, 1]])
    candidate.initial_credit = to_integer_array(np.zeros((2, 2)))


def set_rare_high_reward_label(candidate: CandidateProblem, odds: int) -> None:
    """Make f** answer a label of probability about 1/`odds`, which has reward `odds`²."""
    candidate.counts[:] = odds
    candidate.counts[:, 1:], candidate.predictors = 1, None
    candidate.magnitudes[0] = 1
    candidate.magnitudes[0, :, 1, 1] = odds**2


def _make_near_zero_setter(
    mean: Callable[[Problem], Fraction],
) -> Callable[[CandidateProblem, int], None]:
    """Return a setter that scales the model's rewards at the last input until `mean` ≈ 0."""

    def set_scale(candidate: CandidateProblem, resolution: int) -> None:
        is_correct, doubled = np.eye(candidate.counts.shape[1], dtype=bool), candidate.copy()
        doubled.magnitudes[0, -1][is_correct] *= 2
        with suppress(OutOfReach, Undefined), set_time_limit(0.05):
            net = mean(candidate.to_problem())
            if 0 < (positive_part := mean(doubled.to_problem()) - net) > net:
                break_even = resolution * (positive_part - net) / positive_part
                factor = floor(break_even) + 1 if net > 0 else ceil(break_even) - 1
                candidate.magnitudes[0, -1][is_correct] *= max(factor, 1)
                candidate.magnitudes[0, -1][~is_correct] *= resolution

    return set_scale


def _scale_model_rewards(candidate: CandidateProblem, factor: int) -> None:
    candidate.magnitudes[0] *= factor


def _scale_expert_rewards(candidate: CandidateProblem, factor: int) -> None:
    candidate.magnitudes[1:] *= factor


def _set_large_reward_unit(candidate: CandidateProblem, factor: int) -> None:
    candidate.reward_unit = Fraction(factor)


def _set_small_reward_unit(candidate: CandidateProblem, factor: int) -> None:
    candidate.reward_unit = Fraction(1, factor * candidate.magnitudes.max())


def _scale_positive_rewards(candidate: CandidateProblem, factor: int) -> None:
    candidate.magnitudes[0, -1][np.eye(candidate.counts.shape[1], dtype=bool)] *= factor


def _scale_negative_rewards(candidate: CandidateProblem, factor: int) -> None:
    candidate.magnitudes[0, -1][~np.eye(candidate.counts.shape[1], dtype=bool)] *= factor


def _scale_miss_penalty(candidate: CandidateProblem, factor: int) -> None:
    candidate.magnitudes[0, -1, candidate.counts[-1].argmin()] *= factor
    np.fill_diagonal(candidate.magnitudes[0, -1], candidate.magnitudes[0, -1].min())


def _set_positive_initial_credit(candidate: CandidateProblem, credit: int) -> None:
    candidate.initial_credit[:, 0] = credit


def _set_negative_initial_credit(candidate: CandidateProblem, credit: int) -> None:
    candidate.initial_credit[:, 0] = -credit


def _combine_with_size(
    size: str, set_difficulty: Callable[[CandidateProblem, int], None], ratio: int = 4
) -> Callable[[CandidateProblem, int], None]:
    """Return a setter of `size`, which also applies `set_difficulty` at `ratio` that value."""

    def set_scale(candidate: CandidateProblem, value: int) -> None:
        set_difficulty(candidate, ratio * value)
        setattr(candidate, size, value)

    return set_scale


SCALING_AXES = [
    ScalingAxis("T", _make_size_setter("T"), (*LARGE_SAMPLE_SIZES, 5000), MAX_SAMPLE_SIZE),
    ScalingAxis("V", _make_size_setter("V"), (30, 1000, 10**6), MAX_SAMPLE_SIZE),
    ScalingAxis("cycle", _make_size_setter("cycle"), LARGE_CYCLES, 10**6),
    ScalingAxis("", _set_input_count, (6, 12, 24, 48), 2000),
    ScalingAxis("", _set_label_count, (5, 10), 40),
    ScalingAxis("", _set_expert_count, (4, 12), 200),
    *(
        ScalingAxis("", scale, SCALES)
        for scale in (
            _set_rare_input,
            _set_rare_label,
            _set_near_tie,
            _scale_positive_rewards,
            _scale_negative_rewards,
            _scale_miss_penalty,
        )
    ),
    ScalingAxis("", set_rare_high_reward_label, SCALES),
    ScalingAxis("", _set_locally_better_competitor, SCALES),
    ScalingAxis("", _make_near_zero_setter(lambda p: exact.gamma(p)[-1]), SCALES),
    ScalingAxis("", _make_near_zero_setter(lambda p: p.r(0, p.I - 1)), SCALES),
    *(
        ScalingAxis("", scale, SCALES[1::2])
        for scale in (_set_large_reward_unit, _set_small_reward_unit)
    ),
    *(
        ScalingAxis("", scale, SCALES[::2])
        for scale in (_scale_model_rewards, _scale_expert_rewards)
    ),
    *(
        ScalingAxis("", scale, SCALES[::3])
        for scale in (_set_positive_initial_credit, _set_negative_initial_credit)
    ),
    *(
        ScalingAxis(size, _combine_with_size(size, set_difficulty), default_values, 10**6)
        for (size, default_values), set_difficulty in product(
            (("T", LARGE_SAMPLE_SIZES), ("cycle", LARGE_CYCLES)),
            (_set_near_tie, _set_two_input_near_tie, _set_rare_input, _set_rare_label),
        )
    ),
    ScalingAxis(
        "T", _combine_with_size("T", set_rare_high_reward_label, 1), LARGE_SAMPLE_SIZES, 10**6
    ),
    ScalingAxis(
        "T", _combine_with_size("T", set_rare_high_reward_label, 1000), LARGE_SAMPLE_SIZES, 10**6
    ),
]
