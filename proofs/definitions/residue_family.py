"""Problems in which one more training point makes a miss about T times as likely.

The large member refutes Remark 3.3, and what rests on it, with the a(T) of Lemma 3.1's own proof.
The remark's module proves these formulas in words. Coq has the same member in
Library/Witnesses/ThresholdCounterexample.v.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import comb
from typing import override

from rrla import Problem
from rrla.errors import InputError, OutOfReach
from rrla.exact import SIGN
from rrla.ledger import (
    H1,
    NO_TIES,
    PAST_T0_PROOF,
    REWARD_SIGNS,
    UNIQUE_BEST,
    Construction,
    Hypothesis,
    Interval,
)
from rrla.setting.reader import build_problem

DENOMINATOR = 10**30  # of the fractions that enclose a high power

type Label = str | int | tuple[int, ...]


@dataclass(frozen=True)
class ResidueProblem(Construction):
    """See `recipe`. The formulas are for T = n and T = n + 1."""

    n: int
    m: int
    N: int
    alpha: Fraction
    T: int

    def __post_init__(self) -> None:
        if self.T - self.n not in (0, 1) or self.N % self.m or self.list_mean.high >= self.r0:
            raise InputError("the formulas need T = n or n + 1, m dividing N, and f** = b.")

    def __str__(self) -> str:
        sizes = rf"n = {self.n:,}; m = {self.m:,}; N = {self.N // self.m:,} \cdot m"
        equations = rf"{sizes}; \alpha = {self.alpha}; T = {self.T:,}".replace(",", "{,}")
        return ", ".join(f"${equation}$" for equation in equations.split("; "))

    @property
    @override
    def recipe(self) -> str:
        return (
            r"There is one input. Its label is $b$ with probability $\alpha$, and otherwise "
            r"one of the numbers $0, \dots, N - 1$, all equally likely. Each ordered list of "
            "$n$ such numbers whose sum is a multiple of $m$ is a further label, of "
            "probability 0. The model may answer $b$ or any list. Let $w = 2n + 2$. The "
            "answer $b$ earns $w$ if right and $-3$ if wrong. A list earns $w$ if it is the "
            "label, $-1$ if it holds the label, and $-w$ otherwise. So that no scores tie, "
            "the $i$-th list also pays a toll of $i/((n + 1)(t + 1))$ on every point, where "
            "$t$ is the number of lists. One expert always answers $b$, and earns 1 if right "
            "and $-1$ if wrong. $V = 1$, and the initial credits are 0."
        )

    @property
    def M(self) -> int:
        return 2 * self.n + 2

    @property
    def r0(self) -> Fraction:
        return self.alpha * self.M - 3 * (1 - self.alpha)

    @property
    def expert_mean(self) -> Fraction:
        return 2 * self.alpha - 1

    @property
    def list_mean(self) -> Interval:
        """The mean reward of any list."""
        return Interval(Fraction(-1, self.n + 1), Fraction(self.M * self.n, self.N)) - self.M

    @property
    def R_max(self) -> Interval:
        return Interval(Fraction(self.M), Fraction(self.M + 1))

    @cached_property
    def p_miss(self) -> Interval:
        """A miss needs a sample with no b. There it comes if some n of the points add up to a
        multiple of m, and otherwise only if a number repeats."""
        subset_count, probability = comb(self.T, self.n), Fraction(1, self.m)
        lower_bound = subset_count * probability - comb(subset_count, 2) * probability**2
        upper_bound = subset_count * probability + Fraction(comb(self.T, 2), self.N)
        return _enclose_fraction((1 - self.alpha) ** self.T) * Interval(lower_bound, upper_bound)

    @property
    def gamma(self) -> Interval:
        return self.r0 + self.p_miss * (self.list_mean - self.r0)

    @override
    def get_range(self, index: str) -> Mapping[str, int]:
        if index in ("x", "z"):
            return {"x": 0}
        if index in ("h", "g"):
            return {"model": 0, "expert": 1}
        raise OutOfReach(f"the construction does not list the values of {index}")

    @override
    def get_value(self, name: str, at: tuple[int, ...]) -> Fraction | int | Interval:
        if name == "credit_limit":
            return self._compute_credit_limit(h=at[1])
        by_advisor: Mapping[str, tuple[Fraction | int | Interval, ...]] = {
            "r_h": (self.r0, self.expert_mean),
            "lam_h": (self.gamma, self.expert_mean),
            "right": (int(self.r0 > 0), int(self.expert_mean > 0)),
            "is_model": (1, 0),
        }
        values: Mapping[str, Fraction | int | Interval] = {
            "pi": 1,
            "R_max": self.R_max,
            "r0": self.r0,
            "eta": abs(self.r0),
            "p_miss": self.p_miss,
            "gamma": self.gamma,
        }
        if name in by_advisor:
            return by_advisor[name][at[0]]
        if name in values:
            return values[name]
        raise OutOfReach(f"the construction has no formula for {name}")

    @override
    def check_hypothesis(self, hypothesis: Hypothesis) -> bool:
        if hypothesis in (REWARD_SIGNS, UNIQUE_BEST, NO_TIES):
            return True
        if hypothesis == H1:
            return self.r0 * self.expert_mean < 0
        if hypothesis == SIGN and 0 not in self.gamma:
            return self.gamma.low * self.r0 > 0
        if hypothesis == PAST_T0_PROOF and self.a_at_n.high < self.r0**2:
            return True
        raise OutOfReach(f"the construction's formulas do not decide {hypothesis.name}")

    @cached_property
    def a_at_n(self) -> Interval:
        """The a(T) of Lemma 3.1's proof, at T = n."""
        return 4 * self.R_max * self.R_max * replace(self, T=self.n).p_miss

    @override
    def list_small_members(self) -> list[tuple[Construction, Problem]]:
        # At n = 1 the probability of a miss is at the low end of its enclosure, and only the last
        # member is past T₀. None is a counterexample.
        shapes = (1, 3, 6, Fraction(9, 20)), (2, 3, 6, Fraction(2, 5)), (2, 2, 4, Fraction(9, 10))
        members = [
            ResidueProblem(*shape, T=shape[0] + offset) for shape in shapes for offset in (0, 1)
        ]
        return [(member, member.build_explicit_problem()) for member in members]

    def build_explicit_problem(self) -> Problem:
        """The same problem, with every label and reward written out."""
        numbers = range(self.N)
        lists = [S for S in product(numbers, repeat=self.n) if sum(S) % self.m == 0]
        labels: list[Label] = [*numbers, "b", *lists]
        probabilities = (
            [(1 - self.alpha) / self.N] * self.N + [self.alpha] + [Fraction(0)] * len(lists)
        )
        penalties: dict[Label, Fraction] = {
            S: Fraction(i, (self.n + 1) * (len(lists) + 1)) for i, S in enumerate(lists, 1)
        }
        rewards = [
            [str(self._compute_reward(u, y) - penalties.get(u, 0)) for y in labels] for u in labels
        ]
        return build_problem(
            {
                "labels": [*map(str, labels)],
                "T": self.T,
                "V": 1,
                "model": [[str(u)] for u in ("b", *lists)],
                "joint": {"x": [*map(str, probabilities)]},
                "experts": {"expert": ["b"]},
                "reward": [{"advisor": "model", "matrix": rewards}],
            }
        )

    def _compute_credit_limit(self, h: int) -> Interval:
        """Return lim c_n/n for advisor `h`, where the expert's drift is negative."""
        if self.expert_mean >= 0 or 0 in self.gamma:
            raise OutOfReach(f"the formula for the credit limits does not cover {self}")
        if self.gamma.low > 0:
            return self.gamma * int(h == 0)
        return 1 / (1 / self.gamma + 1 / self.expert_mean)

    def _compute_reward(self, u: Label, y: Label) -> int:
        if u == y:
            return self.M
        if u == "b":
            return -3
        return -1 if isinstance(u, tuple) and y in u else -self.M


def _enclose_fraction(value: Fraction) -> Interval:
    """Enclose `value` in multiples of 1/DENOMINATOR, since exact arithmetic on it takes seconds."""
    floor, remainder = divmod(value.numerator * DENOMINATOR, value.denominator)
    return Interval(Fraction(floor), Fraction(floor + (remainder > 0))) / DENOMINATOR


LARGE_WITNESS = ResidueProblem(
    n=69_999, m=700_000, N=700_000 * 10**12, alpha=Fraction(1, 10_000), T=70_000
)
