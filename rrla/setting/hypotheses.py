"""The paper's standing hypotheses, each as a check that reports its violation."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any

from rrla.errors import Undefined
from rrla.setting.problem import Problem


@dataclass(frozen=True)
class Hypothesis:
    """`test` returns True if the hypothesis holds, and otherwise False or the reason."""

    name: str
    test: Callable[[Any], bool | str]
    meaning: str = ""  # a description, where `name` is only a label
    coq: str = ""  # the name of the Coq predicate
    typeset_name: str = ""  # `name` with its mathematics in $…$, for documents

    def find_violation(self, instance: Any) -> str | None:
        """Return the reason why `instance` violates this hypothesis, or None."""
        try:
            outcome = self.test(instance)
        except Undefined as reason:
            return str(reason)
        if isinstance(outcome, str):
            return outcome
        return None if outcome else f"it does not meet: {self.name}"


def _check_reward_signs(problem: Problem) -> bool | str:
    for h, x in product(range(problem.k + 1), range(problem.I)):
        for u, y in product(range(problem.J), repeat=2):
            reward = problem.R(x, u, y, h)
            if not (reward > 0 if u == y else reward < 0):
                return (
                    f"the sign convention fails at input {problem.inputs[x]!r}: "
                    f"{problem.advisors[h]!r} gets {reward} for answering "
                    f"{problem.labels[u]!r} when the label is {problem.labels[y]!r}"
                )
    return True


REWARD_SIGNS = Hypothesis(
    "R > 0 for a right answer and R < 0 for a wrong one",
    _check_reward_signs,
    coq="reward_signs",
    typeset_name="$R > 0$ for a right answer and $R < 0$ for a wrong one",
)
UNIQUE_BEST = Hypothesis(
    "f** is unique",
    lambda problem: bool(problem.best_predictor),
    coq="unique_best",
    typeset_name=r"$f^{\ast\ast}$ is unique",
)
H1 = Hypothesis(
    "(H1)",
    lambda problem: bool([problem.h(x) for x in range(problem.I)]),
    meaning="at each input $x$ one advisor $h(x)$ has $r_h(x) > 0$, and all others have "
    "$r_h(x) < 0$",
    coq="hypothesis_H1",
)

STANDING = (REWARD_SIGNS, UNIQUE_BEST, H1)
