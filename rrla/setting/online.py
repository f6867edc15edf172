"""The lecture's online learner, with finitely many examples and hypotheses."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from operator import mul

from rrla.setting.tree import History, Number, format_tuple


@dataclass(frozen=True)
class OnlineLearner:
    """Examples z = (x, y) and hypotheses h are numbered from 0, and h₀ is hypothesis 0."""

    m: int
    c: Number
    D: tuple[Fraction, ...]  # [z]
    loss: tuple[tuple[Number, ...], ...]  # [h][z]: l(h; z)
    update: tuple[tuple[int, ...], ...]  # [h][z]: A(h; z)

    @property
    def examples(self) -> range:
        return range(len(self.D))

    def compute_risk(self, h: int) -> Fraction:
        """Return l(h; D)."""
        return self._risks[h]

    @cached_property
    def _risks(self) -> list[Fraction]:
        return [sum(map(mul, self.D, losses, strict=True), Fraction(0)) for losses in self.loss]

    def list_hypotheses(self, S: History) -> list[int]:
        """Return h₀, h₁, …, one more than there are examples in `S`."""
        hypotheses = [0]
        for z in S:
            hypotheses.append(self.update[hypotheses[-1]][z])
        return hypotheses

    def iter_rounds(self, S: History) -> Iterator[tuple[int, int]]:
        """Yield (h_(i−1), z_i): each hypothesis with the example on which its loss is measured."""
        return zip(self.list_hypotheses(S), S, strict=False)

    def list_histories(self, length: int) -> list[History]:
        return list(product(self.examples, repeat=length))

    def __str__(self) -> str:
        rows = (
            f"hypothesis {h} loses {format_tuple(losses)} on them "
            f"and moves to {format_tuple(updates)}"
            for h, (losses, updates) in enumerate(zip(self.loss, self.update, strict=True))
        )
        distribution = (
            f"the examples {format_tuple(self.examples)} have probabilities {format_tuple(self.D)}"
        )
        return f"m = {self.m}, c = {self.c}, h₀ = 0; {distribution}; {'; '.join(rows)}"
