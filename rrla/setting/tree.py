"""Finite probability trees: the law of U₁, …, U_m, with a process W₀, …, W_m adapted to them."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Self

from rrla.errors import InputError, OutOfReach

type Number = Fraction | int
type History = tuple[int, ...]  # (U₁, …, U_i): a node, and for i = m a path
type TransitionWeights = Callable[[History], Mapping[int, Number]]  # weights of U_(i+1)'s values
type Variable = Callable[[History], Number]
type Conditioning = Callable[
    [History], Hashable
]  # what is conditioned on, as a function of the path

MAX_NODES = 20_000


def format_tuple(values: Iterable[Number]) -> str:
    return f"({', '.join(map(str, values))})"


@dataclass(frozen=True)
class Tree:
    """`nodes` has, for each history, the conditional probability of its last value, and W.

    A function f(U₁, …, U_m) is the last value of the process. `description`, if given, is printed
    instead of the list of paths.
    """

    nodes: tuple[tuple[History, Fraction, Fraction], ...]
    description: str = field(default="", compare=False)

    @classmethod
    def grow(cls, m: int, law: TransitionWeights, W: Variable, description: str = "") -> Self:
        """Build a tree of depth `m`, with transition weights `law(history)` and process `W`."""
        nodes: list[tuple[History, Fraction, Fraction]] = [((), Fraction(1), Fraction(W(())))]
        for history, _, _ in nodes:
            if len(history) == m:
                break
            weights = {u: weight for u, weight in law(history).items() if weight}
            if not weights or min(weights.values()) < 0:
                raise InputError(
                    f"after {format_tuple(history)}: the weights must be nonnegative and not all 0."
                )
            for u, weight in weights.items():
                probability, child = Fraction(weight, sum(weights.values())), (*history, u)
                nodes.append((child, probability, Fraction(W(child))))
            if len(nodes) > MAX_NODES:
                raise OutOfReach(f"a tree has at most {MAX_NODES:,} nodes. Use a smaller m.")
        return cls(tuple(nodes), description)

    @property
    def m(self) -> int:
        return len(self.nodes[-1][0])

    @cached_property
    def W(self) -> Mapping[History, Fraction]:
        return {history: value for history, _, value in self.nodes}

    @cached_property
    def after(self) -> Mapping[History, Mapping[int, Fraction]]:
        """The law of the next value, for each history shorter than m."""
        distributions: dict[History, dict[int, Fraction]] = {}
        for history, probability, _ in self.nodes[1:]:
            distributions.setdefault(history[:-1], {})[history[-1]] = probability
        return distributions

    def list_histories(self, i: int) -> list[History]:
        """Return the values that (U₁, …, U_i) can take."""
        return [history for history in self.W if len(history) == i]

    def f(self, path: History) -> Fraction:
        return self.W[path]

    def get_difference(self, history: History) -> Fraction:
        """Return W_i − W_(i−1), for a `history` of length i ≥ 1."""
        return self.W[history] - self.W[history[:-1]]

    def list_next_differences(self, history: History) -> list[Fraction]:
        """Return the values that the difference after `history` can take."""
        return [self.get_difference((*history, u)) for u in self.after[history]]

    @cached_property
    def _hash(self) -> int:
        return hash(self.nodes)

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        def format_path(path: History) -> str:
            probabilities = "·".join(str(self.after[path[:i]][u]) for i, u in enumerate(path))
            process = format_tuple(self.W[path[:i]] for i in range(self.m + 1))
            return f"U = {format_tuple(path)} with probability {probabilities}: W = {process}"

        return self.description or "; ".join(map(format_path, self.list_histories(self.m)))
