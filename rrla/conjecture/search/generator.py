"""The generator of problems: random ones from a seed, and degenerate ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import numpy as np

from rrla.conjecture.search.candidate import CandidateProblem, to_integer_array
from rrla.setting.problem import TIES

EXTREME_PROBABILITY = 0.25
CLASS_SIZES = (3, 2, 4, 5, 1)
# Joint counts with equal probabilities, deterministic labels, or both.
DEGENERATE_COUNTS = ([[3, 1]], [[1, 0]], [[3, 1], [3, 1]], [[1, 0], [0, 1]], [[2, 1]] * 3)


@dataclass(frozen=True)
class SizeChoices:
    shapes: Sequence[tuple[int, int]]  # (I, J)
    T: Sequence[int]
    V: Sequence[int]
    k: Sequence[int] = (1, 1, 1, 2)


@dataclass(frozen=True)
class ValueChoices:
    """One problem takes all its counts from one tuple of `counts`, and likewise `magnitudes`."""

    counts: Sequence[Sequence[int]] = (
        *((1, 2, 3, 4), (1, 2, 3, 5, 8, 13)),
        *((1, 0, 2, 3, 9), (1, 2, 5, 20, 100)),
    )
    magnitudes: Sequence[Sequence[int]] = ((1,), (1, 2, 3, 4), (1, 2, 3, 5, 10), (1, 2, 10, 50))
    input_weights: Sequence[int] = (1, 1, 1, 1, 1, 3, 10, 100)
    # A bias multiplies the model's positive rewards at an input, or if negative its negative ones.
    biases: Sequence[int] = (1, 1, 3, -3, 10, -10)
    reward_units: Sequence[Fraction] = tuple(Fraction(10) ** e for e in (0, 0, 0, 0, -1, 1, -4, 4))
    initial_credits: Sequence[int] = (0, 0, 1, -1, 2, -3, 5, 40, -40)


SEARCH_VALUES = ValueChoices()


def generate_candidate(
    sizes: SizeChoices, random: Random, values: ValueChoices = SEARCH_VALUES
) -> CandidateProblem:
    def draw_array(choices: Sequence[int], *shape: int) -> np.ndarray:
        return to_integer_array(random.choices(choices, k=prod(shape))).reshape(shape)

    def draw_labels(*shape: int) -> np.ndarray:
        return draw_array(range(J), *shape).astype(int)

    (I, J), k = random.choice(sizes.shapes), random.choice(sizes.k)
    counts = draw_array(random.choice(values.counts), I, J)
    counts[counts.sum(axis=1) == 0, 0] = 1
    # Bounds are often tight only where each input has one label, or every reward is ±1.
    if random.random() < EXTREME_PROBABILITY:
        counts = np.maximum(counts, 1) * np.eye(J, dtype=int)[draw_labels(I)]
    has_unit_rewards = random.random() < EXTREME_PROBABILITY
    magnitudes = draw_array([1], k + 1, I, J, J)
    magnitude_choices = [1] if has_unit_rewards else random.choice(values.magnitudes)
    magnitudes[0] = draw_array(magnitude_choices, random.choice((I, 1)), J, J)
    magnitudes[1:] = draw_array(magnitude_choices, k, I, 1, J)
    bias = draw_array([1] if has_unit_rewards else values.biases, I, 1, 1)
    magnitudes[0] *= np.maximum(np.where(np.eye(J, dtype=bool), bias, -bias), 1)
    match random.choice(("all", "disjoint", "disjoint", "any")):
        case "all":
            predictors = None
        case "disjoint":  # they differ at every input, so f** may be suboptimal at some
            predictors = (draw_labels(1, I) + np.arange(J)[:, None]) % J
        case _:
            predictors = draw_labels(random.choice(CLASS_SIZES), I)
    return CandidateProblem(
        counts * draw_array(values.input_weights, I, 1),
        magnitudes,
        draw_labels(k, I),
        draw_array(random.choice((values.initial_credits, [0])), I, k + 1),
        predictors,
        random.choice(sizes.T),
        random.choice(sizes.V),
        random.choice(TIES),
        random.choice(values.reward_units),
    )


def iter_degenerate_candidates(sizes: SizeChoices) -> Iterator[CandidateProblem]:
    """Yield problems with D₀ full or empty, one predictor, no expert, and equal probabilities."""
    extreme_sizes = dict.fromkeys((end(sizes.T), end(sizes.V)) for end in (min, max))
    for (T, V), rows in product(extreme_sizes, DEGENERATE_COUNTS):
        counts, I = to_integer_array(rows), len(rows)
        modes = np.array(rows).argmax(axis=1)[None]
        magnitudes, credit = to_integer_array(np.ones((2, I, 2, 2))), counts * 0
        full_D0 = CandidateProblem(counts, magnitudes, 1 - modes, credit, None, T, V, "first")
        yield full_D0.copy()
        yield replace(full_D0, answers=modes, predictors=1 - modes).copy()  # D₀ is empty
        yield replace(full_D0, predictors=modes).copy()
        yield CandidateProblem(
            counts, magnitudes[:1], modes[:0], credit[:, :1], None, T, V, "first"
        )
