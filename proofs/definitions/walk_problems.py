"""Small problems, and numbers of cycles, on which to check statements about the credits' walks."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import overload

from proofs.definitions.walks import list_drifts
from rrla import Problem, loads
from rrla.ledger import Every, Index, Range
from rrla.setting.problem import TIES
from rrla.setting.reader import build_problem

TIMID_EXPERT = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [4, 1] }
experts = { timid = ["b"] }
reward = [{ advisor = "timid", matrix = [[1, -1], ["-1/4", "1/4"]] }]
""")
# Lock-in is all but sure here, so that the other terms of a later bound are tested alone.
FAR_AHEAD = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [3, 1] }
experts = { expert = ["b"] }
initial_credit = { x = [12, 0] }
""")


def build_cycle_index(
    small_counts: Sequence[int], large_counts: Sequence[int], min_value: int = 0
) -> Index:
    """Return an index over `small_counts`, and `large_counts` too where the engine is fast."""

    def is_simple(problem: Problem) -> bool:
        magnitudes = {abs(r) for by_input in problem.reward for row in by_input[0] for r in row}
        is_coarse = len(magnitudes) <= 2 and max(magnitudes) in (
            min(magnitudes) * ratio for ratio in (1, 2, 3, 4)
        )
        return problem.I == 1 and problem.k * problem.V <= 2 and is_coarse

    every = Every.within(Range("integer", min_value))
    return Index(
        lambda problem: [*large_counts, *small_counts] if is_simple(problem) else small_counts,
        coq=every,
    )


class Sweep(Sequence[Problem]):
    """A problem for each pattern, such as "+--": the sign of each advisor's λ, the model's first.

    They vary in inputs, V, rewards, scale, initial credits and ties, and are made when first used.
    A pattern that begins with "±" has V = 1, rewards of ±1 and no initial credits.
    """

    def __init__(
        self, patterns: str, predicate: Callable[[Problem], bool] = lambda problem: True
    ) -> None:
        self.patterns, self.keep = patterns.split(), predicate

    @cached_property
    def problems(self) -> list[Problem]:
        return [
            self._generate_accepted_problem(Random(seed), pattern)
            for seed, pattern in enumerate(self.patterns)
        ]

    def __len__(self) -> int:
        return len(self.patterns)

    @overload
    def __getitem__(self, index: int) -> Problem: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Problem]: ...
    def __getitem__(self, index: int | slice) -> Problem | Sequence[Problem]:
        return self.problems[index]

    def _generate_accepted_problem(self, random: Random, pattern: str) -> Problem:
        signs = ["-0+".index(symbol) - 1 for symbol in pattern.lstrip("±")]
        while True:
            table = _generate_problem_table(random, signs)
            if "±" in pattern:
                table |= {"V": 1, "reward": [], "initial_credit": {}}
            problem = build_problem(table)
            rows = (list_drifts(problem, x) for x in range(problem.I))
            if all([(d > 0) - (d < 0) for d in row] == signs for row in rows) and self.keep(
                problem
            ):
                return problem


def _generate_problem_table(random: Random, signs: Sequence[int]) -> dict[str, object]:
    inputs = random.choice(("x", "x", "xz"))
    names = ["model", "e1", "e2"][: len(signs)]
    answers = [["a" if sign > 0 else "b"] * len(inputs) for sign in signs]
    unit = random.choice((Fraction(1, 16), Fraction(1), Fraction(16)))
    odds = {x: random.randint(3, 9) for x in inputs}

    def scale_values(values: Sequence[int]) -> list[str]:
        return [str(unit * value) for value in values]

    def draw_reward_matrix(sign: int, x: str) -> list[list[str]]:
        right, wrong = (random.choice((1, 3)), random.choice((1, 3))) if sign else (1, odds[x])
        return [scale_values([right, -wrong]), scale_values([-right, wrong])]

    return {
        "labels": ["a", "b"],
        "T": 1,
        "V": random.randint(1, 2) if inputs == "x" else 1,
        "ties": random.choice(TIES),
        "model": random.choice(("all", answers[:1])),
        "joint": {x: [odds[x], 1] for x in inputs},
        "experts": dict(zip(names[1:], answers[1:], strict=True)),
        "reward": [
            {"advisor": h, "input": x, "matrix": draw_reward_matrix(sign, x)}
            for h, sign in zip(names, signs, strict=True)
            for x in inputs
        ],
        "initial_credit": {
            x: scale_values(random.choices((-4, 0, 0, 1, 2), k=len(names))) for x in inputs
        },
    }
