"""One instance of the paper's setting (Section 2), and what Section 3 defines from it.

Inputs x, labels u and y, and advisors h are indices from 0. Advisor 0 is the model.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from numbers import Integral
from typing import Literal, get_args

from rrla.errors import InputError, Undefined, suggest_name
from rrla.runtime.notebook_display import Displayed

type Predictor = tuple[int, ...]
type Matrix = tuple[tuple[Fraction, ...], ...]
Ties = Literal["first", "last", "uniform"]
Algorithm = Literal["rrla", "nrla"]

TIES: tuple[Ties, ...] = get_args(Ties)
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
MODEL = "model"
MAX_SAMPLE_SIZE = 10**9


@dataclass(frozen=True)
class Problem(Displayed):
    """Build one with `rrla.load` or `rrla.loads`, which validate it."""

    inputs: tuple[str, ...]
    labels: tuple[str, ...]
    advisors: tuple[str, ...]  # "model", then the experts
    rho: Matrix  # [x][y]
    answers: tuple[Predictor, ...]  # [h - 1][x]: each expert's answer
    model: tuple[Predictor, ...] | None  # the class F; None stands for all functions
    reward: tuple[tuple[Matrix, ...], ...]  # [h][x][u][y]
    initial_credit: Matrix  # [x][h]
    T: int
    V: int
    ties: Ties = "first"
    integer_labels: bool = field(default=False, compare=False)  # written as [0, 1], not as text

    def __post_init__(self) -> None:
        for key, size in (("T", self.T), ("V", self.V)):
            is_integer = isinstance(size, Integral) and not isinstance(size, bool)
            if not is_integer or not 1 <= size <= MAX_SAMPLE_SIZE:
                raise InputError(f"{key}: must be an integer from 1 to {MAX_SAMPLE_SIZE:,}.")
            object.__setattr__(self, key, int(size))  # a NumPy integer could overflow

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Numbers only: their hashes survive pickling into another process.
        return hash((self.rho, self.answers, self.model or (), self.reward[0], self.T, self.V))

    def __str__(self) -> str:
        return f"I = {self.I}, J = {self.J}, k = {self.k}, T = {self.T}, V = {self.V}"

    def resized(self, T: int | None = None, V: int | None = None) -> Problem:
        return replace(self, T=self.T if T is None else T, V=self.V if V is None else V)

    @property
    def I(self) -> int:  # noqa: E743
        return len(self.inputs)

    @property
    def J(self) -> int:
        return len(self.labels)

    @property
    def k(self) -> int:
        return len(self.answers)

    @property
    def class_size(self) -> int:
        return self.J**self.I if self.model is None else len(self.model)

    def index_by_advisor[Value](self, values: Iterable[Value]) -> dict[str, Value]:
        return dict(zip(self.advisors, values, strict=True))

    def iter_predictors(self) -> Iterator[Predictor]:
        """Yield the class F in order. For brute force only: it can have J**I members."""
        return product(range(self.J), repeat=self.I) if self.model is None else iter(self.model)

    def R(self, x: int, u: int, y: int, h: int) -> Fraction:
        return self.reward[h][x][u][y]

    @cached_property
    def reward_bound(self) -> Fraction:
        """max |R| over all advisors: the M in the proof of Lemma 3.1."""
        matrices = {id(matrix): matrix for by_input in self.reward for matrix in by_input}
        return max(abs(value) for matrix in matrices.values() for row in matrix for value in row)

    @cached_property
    def pi(self) -> tuple[Fraction, ...]:
        return tuple(sum(row, Fraction(0)) for row in self.rho)

    def p(self, y: int, x: int) -> Fraction:
        return self.rho[x][y] / self.pi[x]

    def compute_expected_reward(self, x: int, u: int, h: int) -> Fraction:
        """Return E[R(x, u, Y, h) | X = x]."""
        if (x, u, h) not in self._expected_rewards:
            pairs = zip(self.reward[h][x][u], self.rho[x], strict=True)
            total = sum(reward * weight for reward, weight in pairs)
            self._expected_rewards[x, u, h] = total / self.pi[x]
        return self._expected_rewards[x, u, h]

    @cached_property
    def _expected_rewards(self) -> dict[tuple[int, int, int], Fraction]:
        return {}

    @cached_property
    def _good_advisors(self) -> dict[int, int]:
        return {}

    @cached_property
    def model_rewards(self) -> Matrix:
        """[x][u]: the model's mean reward at x when it answers u."""
        return tuple(
            tuple(self.compute_expected_reward(x, u, 0) for u in range(self.J))
            for x in range(self.I)
        )

    def Gamma(self, f: Predictor) -> Fraction:
        return sum((self.pi[x] * self.model_rewards[x][u] for x, u in enumerate(f)), Fraction(0))

    @cached_property
    def best_labels(self) -> tuple[tuple[int, ...], ...]:
        """By input, the labels of the maximizers of Γ: one each if f** is unique."""
        if self.model is None:
            maxima = [(row, max(row)) for row in self.model_rewards]
            return tuple(
                tuple(u for u, r in enumerate(row) if r == maximum) for row, maximum in maxima
            )
        scores = {f: self.Gamma(f) for f in self.model}
        maximum = max(scores.values())
        best = [f for f in self.model if scores[f] == maximum]
        return tuple(tuple(sorted(set(labels))) for labels in zip(*best, strict=True))

    def answer(self, h: int, x: int) -> int:
        """Return y_h(x) for an expert, and f**(x) for the model."""
        if h > 0:
            return self.answers[h - 1][x]
        if len(self.best_labels[x]) > 1:
            tied = " and ".join(repr(self.labels[u]) for u in self.best_labels[x])
            raise Undefined(f"f** is not unique: at input {self.inputs[x]!r}, {tied} tie")
        return self.best_labels[x][0]

    @cached_property
    def best_predictor(self) -> Predictor:
        """f**."""
        return tuple(self.answer(0, x) for x in range(self.I))

    def r(self, h: int, x: int) -> Fraction:
        """Return r_h(x); for h = 0, the expected reward of f**."""
        return self.compute_expected_reward(x, self.answer(h, x), h)

    def h(self, x: int) -> int:
        """Return the h(x) of (H1): r_h(x) > 0, and r_g(x) < 0 for every other advisor g."""
        if x in self._good_advisors:
            return self._good_advisors[x]
        means = [self.r(h, x) for h in range(self.k + 1)]
        nonnegative = [h for h, mean in enumerate(means) if mean >= 0]
        if len(nonnegative) == 1 and means[nonnegative[0]] > 0:
            return self._good_advisors.setdefault(x, nonnegative[0])
        description = ", ".join(f"{self.advisors[h]!r} has {means[h]}" for h in nonnegative)
        reason = "every advisor's mean reward is negative"
        if nonnegative:
            reason = f"in mean reward, {description}"
        raise Undefined(f"(H1) fails at input {self.inputs[x]!r}: {reason}")


def validate_algorithm(algorithm: object) -> None:
    if algorithm not in ALGORITHMS:
        hint = suggest_name(str(algorithm), ALGORITHMS)
        raise InputError(f"unknown algorithm {algorithm!r}. {hint}")


def build_default_reward(J: int) -> Matrix:
    """Return the J × J matrix with +1 for the correct label and −1 for the others."""
    correct, incorrect = Fraction(1), Fraction(-1)
    return tuple(tuple(correct if u == y else incorrect for y in range(J)) for u in range(J))
