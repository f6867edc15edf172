"""Changes to a candidate: random mutations for search, and simplifications for shrinking."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from random import Random
from typing import Any

import numpy as np

from rrla.conjecture.search.candidate import CandidateProblem
from rrla.conjecture.search.generator import SEARCH_VALUES, SizeChoices
from rrla.conjecture.values import FIRST_CYCLES
from rrla.setting.problem import TIES

SCALE_FACTORS = ((1, 5), (1, 2), (1, 2), (3, 4), (13, 10), (2, 1), (2, 1), (5, 1))


def mutate_candidate(
    candidate: CandidateProblem, sizes: SizeChoices, random: Random
) -> CandidateProblem:
    candidate = candidate.copy()
    for _ in range(random.choice((1, 1, 2, 3))):
        _apply_mutation(candidate, sizes, random)
    return candidate


def _apply_mutation(candidate: CandidateProblem, sizes: SizeChoices, random: Random) -> None:
    (I, J), k, draw_index = candidate.counts.shape, len(candidate.answers), random.randrange
    x, u, y, h = draw_index(I), draw_index(J), draw_index(J), random.choice((0, draw_index(k + 1)))
    is_correct = np.eye(J, dtype=bool)

    def scale_entries(array: np.ndarray, index: Any, minimum: int) -> None:
        numerator, denominator = random.choice(SCALE_FACTORS)
        array[index] = array[index] * numerator // denominator + (numerator > denominator)
        array[array < minimum] = minimum

    match random.choice(("count", "count", "input", "reward", "reward", "rewards", "choice")):
        case "count":
            scale_entries(candidate.counts, (x, y), 0)
        case "input":
            scale_entries(candidate.counts, random.choice((x, np.arange(I) != x)), 1)
        case "reward":
            scale_entries(candidate.magnitudes, (0, x, u, y), 1)
        case "rewards":
            scale_entries(
                candidate.magnitudes,
                random.choice(((h, x), (h, x, u), (h, x, is_correct), (h, x, ~is_correct))),
                1,
            )
        case _:
            if random.random() < 0.4:
                candidate.T = random.choice(sizes.T)
            elif random.random() < 0.2:
                candidate.initial_credit[random.choice((x, (x, h)))] += random.choice(
                    SEARCH_VALUES.initial_credits
                )
            elif random.random() < 0.25:
                candidate.reward_unit = random.choice(SEARCH_VALUES.reward_units)
            elif random.random() < 0.4:
                candidate.V, candidate.ties = random.choice(sizes.V), random.choice(TIES)
            elif candidate.predictors is not None and random.random() < 0.7:
                candidate.predictors[draw_index(len(candidate.predictors)), x] = u
            elif k:
                candidate.answers[draw_index(k), x] = u


def compute_shrink_key(candidate: CandidateProblem) -> tuple[int, ...]:
    """Return a key that orders candidates by the effort of checking them by hand."""
    I, J = candidate.counts.shape
    matrices = {
        tuple(matrix.flat) for matrix in candidate.magnitudes.reshape(-1, J, J) if matrix.max() > 1
    }
    numbers = int(
        candidate.counts.sum()
        + (candidate.magnitudes - 1).sum()
        + abs(candidate.initial_credit).sum()
    )
    class_size = 0 if candidate.predictors is None else len(candidate.predictors)
    sizes = 6 * candidate.T + 2 * candidate.V + 4 * len(candidate.answers) + 6 * candidate.cycle
    weight = numbers + 3 * len(matrices) + sizes
    digits = (candidate.reward_unit.numerator * candidate.reward_unit.denominator - 1).bit_length()
    return I, J, weight + class_size + 4 * digits, TIES.index(candidate.ties)


def iter_simplifications(
    candidate: CandidateProblem, sizes: SizeChoices
) -> Iterator[CandidateProblem]:
    """Yield simpler candidates, largest change first. A size with one choice is not changed."""
    for simpler in _iter_smaller_shapes(candidate):
        yield simpler.copy()
    for T in list_smaller_integers(candidate.T, 1) if sizes.T[1:] else ():
        yield replace(candidate, T=T).copy()
    for V in list_smaller_integers(candidate.V, 1) if sizes.V[1:] else ():
        yield replace(candidate, V=V).copy()
    for cycle in list_smaller_integers(candidate.cycle, FIRST_CYCLES[-1]):
        yield replace(candidate, cycle=cycle).copy()
    for scale in (1, 2, *(10**n for n in range(1, 13))):
        yield replace(
            candidate, reward_unit=Fraction(scale) ** (1 if candidate.reward_unit > 1 else -1)
        ).copy()
    yield from _iter_smaller_entries(candidate)


def _iter_smaller_shapes(candidate: CandidateProblem) -> Iterator[CandidateProblem]:
    counts, magnitudes, answers, predictors = (
        candidate.counts,
        candidate.magnitudes,
        candidate.answers,
        candidate.predictors,
    )
    I, J = counts.shape
    halves = [np.arange(I) < size for size in (1, 2, I // 2) if 0 < size < I - 1]
    for is_retained in (*halves, *(np.arange(I) != x for x in range(I if I > 1 else 0))):
        members = None if predictors is None else predictors[:, is_retained]
        yield replace(
            candidate,
            counts=counts[is_retained],
            magnitudes=magnitudes[:, is_retained],
            answers=answers[:, is_retained],
            initial_credit=candidate.initial_credit[is_retained],
            predictors=members,
        )
    for removed, merged_into in permutations(range(J if J > 2 else 0), 2):
        is_retained = np.arange(J) != removed
        renamed = is_retained.cumsum() - 1
        renamed[removed] = renamed[merged_into]
        yield replace(
            candidate,
            counts=counts @ np.eye(J - 1, dtype=int)[renamed],
            magnitudes=magnitudes[:, :, is_retained][..., is_retained],
            answers=renamed[answers],
            predictors=None if predictors is None else renamed[predictors],
        )
    for h in range(len(answers) if len(answers) > 1 else 0):
        yield replace(
            candidate,
            magnitudes=np.delete(magnitudes, h + 1, 0),
            answers=np.delete(answers, h, 0),
            initial_credit=np.delete(candidate.initial_credit, h + 1, 1),
        )
    if predictors is not None:
        yield replace(candidate, predictors=None)
        for f in range(len(predictors) if len(predictors) > 1 else 0):
            yield replace(candidate, predictors=np.delete(predictors, f, 0))
    yield replace(candidate, ties=TIES[0])


def _iter_smaller_entries(candidate: CandidateProblem) -> Iterator[CandidateProblem]:
    def with_entries(name: str, index: Any, value: Any) -> CandidateProblem:
        simplified = candidate.copy()
        getattr(simplified, name)[index] = value
        return simplified

    advisors, I, J, _ = candidate.magnitudes.shape
    yield with_entries("initial_credit", ..., 0)
    yield with_entries("initial_credit", ..., candidate.initial_credit // 100)
    yield with_entries("initial_credit", ..., candidate.initial_credit // 2)
    for x in range(I):
        yield with_entries("magnitudes", ..., candidate.magnitudes[0, x])
    for h, x, u in product(range(1, advisors), range(I), range(J)):
        simplified = with_entries("magnitudes", (h, x), 1)
        simplified.answers[h - 1, x] = u
        yield simplified
    for name, minimum in (("counts", 0), ("magnitudes", 1)):
        array = getattr(candidate, name)
        for depth in range(array.ndim):
            for index in np.ndindex(array.shape[:depth]):
                if (part := array[index]).max() > 1:
                    for divisor in (4 * part.max(), 4000, 40, 8, 5):  # in quarters
                        rounded = (8 * part + divisor) // (2 * divisor)
                        yield with_entries(name, index, np.maximum(rounded, np.minimum(part, 1)))
        for index in np.ndindex(array.shape):
            for smaller in list_smaller_integers(int(array[index]), minimum):
                yield with_entries(name, index, smaller)


def list_smaller_integers(number: int, minimum: int) -> list[int]:
    fractions = (number - number // part for part in (2, 4, 10, 50))
    smaller = {minimum, 1, 2, number // 10, number // 2, *fractions, number - 1}
    return sorted(n for n in smaller if minimum <= n < number)
