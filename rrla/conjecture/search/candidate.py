"""A problem as integer arrays, and the repairs that make it meet the hypotheses."""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import ArrayLike

from rrla import exact
from rrla.conjecture.values import FIRST_CYCLES
from rrla.setting.hypotheses import H1, UNIQUE_BEST, Hypothesis
from rrla.setting.problem import MODEL, Matrix, Problem, Ties

MAX_REPAIR_COUNT = 6
MAX_ENTRY = 10**40


def to_integer_array(values: ArrayLike) -> np.ndarray:
    """Return an object array of Python integers, which do not overflow."""
    return np.vectorize(int, otypes=[object])(np.array(values, dtype=object))


@dataclass(eq=False)
class CandidateProblem:
    """A mutable problem. Any positive `magnitudes` give rewards with the sign convention."""

    counts: np.ndarray  # [x, y]
    magnitudes: np.ndarray  # [h, x, u, y]
    answers: np.ndarray  # [h - 1, x]
    initial_credit: np.ndarray  # [x, h]
    predictors: np.ndarray | None  # [f, x]; None stands for all functions
    T: int
    V: int
    ties: Ties
    reward_unit: Fraction = Fraction(1)  # the reward for a magnitude of 1
    cycle: int = FIRST_CYCLES[-1]  # the largest that is tried

    @staticmethod
    def create_minimal(T: int, V: int) -> CandidateProblem:
        """Return one input, rewards of ±1, and an expert that answers the rarer of two labels."""
        counts, initial_credit = to_integer_array([[3, 1]]), to_integer_array([[0, 0]])
        magnitudes = to_integer_array(np.ones((2, 1, 2, 2)))
        return CandidateProblem(
            counts, magnitudes, np.array([[1]]), initial_credit, None, T, V, "first"
        )

    @staticmethod
    def from_problem(problem: Problem) -> CandidateProblem:
        """Convert `problem`, rounding its rewards to integers with the sign convention."""
        total = lcm(*(weight.denominator for row in problem.rho for weight in row))
        counts = np.array(problem.rho) * min(total, MAX_ENTRY)
        return CandidateProblem(
            to_integer_array(counts),
            to_integer_array(np.clip(abs(np.array(problem.reward)), 1, MAX_ENTRY)),
            np.array(problem.answers, dtype=int).reshape(problem.k, problem.I),
            to_integer_array(np.array(problem.initial_credit)),
            None if problem.model is None else np.array(problem.model),
            problem.T,
            problem.V,
            problem.ties,
        )

    def copy(self) -> CandidateProblem:
        return CandidateProblem(**{name: copy(value) for name, value in vars(self).items()})

    def to_problem(self) -> Problem:
        (I, J), total = self.counts.shape, int(self.counts.sum())
        k, rewards = len(self.answers), self.compute_rewards().tolist()
        predictors = self.predictors
        return Problem(
            inputs=tuple(f"x{x + 1}" for x in range(I)),
            labels=tuple("abcdefgh"[:J] if J <= 8 else (f"y{y + 1}" for y in range(J))),
            advisors=(MODEL, *(f"e{h + 1}" for h in range(k))),
            rho=tuple(tuple(Fraction(n, total) for n in row) for row in self.counts.tolist()),
            answers=tuple(map(tuple, self.answers.tolist())),
            model=None
            if predictors is None
            else tuple(dict.fromkeys(map(tuple, predictors.tolist()))),
            reward=tuple(
                tuple(_scale_matrix(self.reward_unit, *map(tuple, m)) for m in by_input)
                for by_input in rewards
            ),
            initial_credit=_scale_matrix(
                self.reward_unit, *map(tuple, self.initial_credit.tolist())
            ),
            T=self.T,
            V=self.V,
            ties=self.ties,
        )

    def compute_rewards(self) -> np.ndarray:
        return self.magnitudes * (2 * np.eye(self.counts.shape[1], dtype=int) - 1)

    def compute_expected_rewards(self) -> np.ndarray:
        """Return, by [h, x, u], π(x) times h's expected reward for u, in units of counts."""
        return (self.compute_rewards() * self.counts[:, None, :]).sum(axis=-1)

    def find_best_predictors(self) -> list[np.ndarray]:
        """Return f**, followed by a second maximizer of Γ if there is one."""
        expected_rewards = self.compute_expected_rewards()[0]
        if self.predictors is None:
            first, last = (
                expected_rewards.argmax(axis=1),
                expected_rewards.shape[1] - 1 - expected_rewards[:, ::-1].argmax(axis=1),
            )
        else:
            totals = expected_rewards[np.arange(len(expected_rewards)), self.predictors].sum(axis=1)
            best = self.predictors[totals == totals.max()]
            first, last = best[0], best[(best != best[0]).any(axis=1).argmax()]
        return [first, last] if (first != last).any() else [first]


@lru_cache(maxsize=4096)
def _scale_matrix(reward_unit: Fraction, *rows: tuple[int, ...]) -> Matrix:
    return tuple(tuple(reward_unit * reward for reward in row) for row in rows)


def repair_candidate(
    candidate: CandidateProblem,
    hypotheses: Collection[Hypothesis],
    charge_fit: Callable[[Problem], None] = lambda problem: None,
) -> Problem | None:
    """Modify `candidate` in place until f** is unique and (H1) and (S) hold, if in `hypotheses`."""
    for repair_count in range(1, MAX_REPAIR_COUNT + 1):
        if (
            0 in candidate.counts.sum(axis=1)
            or max(candidate.magnitudes.max(), candidate.counts.max()) > MAX_ENTRY
        ):
            return None
        if any(
            required in hypotheses for required in (UNIQUE_BEST, H1, exact.SIGN)
        ) and _perturb_ties(candidate):
            continue
        if H1 in hypotheses and len(candidate.answers):
            _enforce_h1(candidate)
        problem = candidate.to_problem()
        if exact.SIGN not in hypotheses:
            return problem
        charge_fit(problem)
        if not _enforce_gamma_sign(candidate, problem, 2**2 ** (repair_count - 1)):
            return problem
    return None


def _perturb_ties(candidate: CandidateProblem) -> bool:
    """Add a count for one f** where maximizers of Γ differ or r₀ = 0. Return False if none do."""
    best, *competitors = candidate.find_best_predictors()
    is_tied = candidate.compute_expected_rewards()[0, np.arange(len(best)), best] == 0
    for competitor in competitors:
        is_tied |= best != competitor
    candidate.counts[is_tied, best[is_tied]] += 1
    return bool(is_tied.any())


def _enforce_h1(candidate: CandidateProblem) -> None:
    """Give one advisor a positive expected reward at each input, and the others negative ones."""
    expected_rewards = candidate.compute_expected_rewards()
    for x, u in enumerate(candidate.find_best_predictors()[0]):
        means = [
            expected_rewards[h, x, answer] for h, answer in enumerate([u, *candidate.answers[:, x]])
        ]
        positive_advisor = 0 if means[0] > 0 else 1 + int(np.argmax(means[1:]))
        for h in range(1, len(means)):
            sign, counts = 1 if h == positive_advisor else -1, candidate.counts[x]
            if counts[candidate.answers[h - 1, x]] == (
                0 if h == positive_advisor else counts.sum()
            ):
                candidate.answers[h - 1, x] = (sign * counts).argmax()
            _enforce_reward_sign(candidate, h, x, candidate.answers[h - 1, x], sign)


def _enforce_reward_sign(candidate: CandidateProblem, h: int, x: int, u: int, sign: int) -> None:
    """Scale h's positive or negative rewards at `x` so that E R of answer `u` has `sign`."""
    amounts = candidate.magnitudes[h, x, u] * candidate.counts[x]
    positive_part, negative_part = amounts[u], amounts.sum() - amounts[u]
    is_correct = np.eye(len(amounts), dtype=bool)
    if sign * (positive_part - negative_part) <= 0:
        ratio = negative_part // positive_part if sign > 0 else positive_part // negative_part
        candidate.magnitudes[h, x][is_correct == (sign > 0)] *= ratio + 1


def _enforce_gamma_sign(candidate: CandidateProblem, problem: Problem, factor: int) -> bool:
    """Scale the model's rewards of r₀'s sign where (S) fails. Return False if (S) holds."""
    is_correct, is_changed = np.eye(problem.J, dtype=bool), False
    for x, gamma in enumerate(exact.gamma(problem)):
        if gamma * (r0 := problem.r(0, x)) <= 0:
            candidate.magnitudes[0, x][is_correct == (r0 > 0)] *= factor
            is_changed = True
    return is_changed
