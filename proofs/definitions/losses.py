"""Section 1.2 speaks of losses, and a problem has rewards. Its loss is the reward forgone.

L(x, u, y) = R(x, y, y, 0) − R(x, u, y, 0). Every loss is of this form, with R = −L.
The sample sizes n and m of that section are T and V.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product

import sympy as sp

from rrla import Problem, loads
from rrla.errors import OutOfReach
from rrla.ledger import (
    Every,
    Generalization,
    Given,
    Hypothesis,
    Index,
    Instances,
    Listed,
    label_predictors,
)
from rrla.routes.point_functions import PointFunction
from rrla.routes.symbolic import ProblemSymbols
from rrla.setting.problem import Predictor

MAX_SCORED = 4000  # predictors, times the cells of ρ


def compute_loss(problem: Problem, x: int, u: int, y: int) -> Fraction:
    return problem.R(x, y, y, 0) - problem.R(x, u, y, 0)


def get_loss_symbol(s: ProblemSymbols, x: int, u: int, y: int) -> sp.Expr:
    if u == y:
        return sp.Integer(0)
    return s.symbol(f"L_{x + 1},{u + 1},{y + 1}", compute_loss(s.problem, x, u, y))


def build_loss_function(problem: Problem, f: Predictor) -> PointFunction[Fraction]:
    return lambda x, y: compute_loss(problem, x, f[x], y)


def build_symbolic_loss_function(s: ProblemSymbols, f: Predictor) -> PointFunction[sp.Expr]:
    return lambda x, y: get_loss_symbol(s, x, f[x], y)


def compute_max_loss(problem: Problem) -> Fraction:
    return max(
        compute_loss(problem, *at)
        for at in product(range(problem.I), range(problem.J), range(problem.J))
    )


def list_small_class(problem: Problem) -> dict[str, Predictor]:
    if problem.class_size * problem.I * problem.J > MAX_SCORED:
        raise OutOfReach("there are too many predictors to score one by one")
    return label_predictors(problem)


def _is_loss(problem: Problem) -> bool:
    return all(
        compute_loss(problem, x, u, y) > 0
        for x in range(problem.I)
        for u, y in permutations(range(problem.J), 2)
    )


IS_LOSS = Hypothesis(
    "L is a loss",
    _is_loss,
    meaning="$L(x, u, y)$ is never negative, and is 0 just when $u = y$",
    coq="is_loss",
    typeset_name="$L$ is a loss",
)
IN_CLASS = Index(list_small_class, "predictor", Listed("class p", "predictor"))
ANY_FUNCTION = Index(
    lambda problem: list_small_class(replace(problem, model=None)),
    "predictor",
    Every("predictor", "is_function p #"),
)

COSTLY_RARE_LABEL = loads("""
labels = ["a", "b", "c"]
T = 1
V = 1
joint = { x = [5, 2, 1], z = [1, 2, 1] }
experts = { expert = ["b", "a"] }
reward = [{ advisor = "model", input = "x", matrix = [[1, -1, -9], [-2, 1, -9], [-1, -1, 2]] }]
""")

L = Given(
    "L(x, u, y)",
    "L",
    "the loss: the model's reward for $y$, less that for $u$",
    compute_loss,
    get_loss_symbol,
)
says = Given(
    "says(f, x, u)",
    r"1_{\{#1(#2) = #3\}}",
    "1 if $f(x) = u$, else 0",
    lambda problem, f, x, u: f[x] == u,
)
same_label = Given(
    "same_label(u, y)", r"1_{\{#1 = #2\}}", "1 if $u = y$, else 0", lambda problem, u, y: u == y
)


def generalize_losses(type: str, valid: str) -> Generalization:
    """Return the generalization to `type` and `valid`, which Measure/Losses.v defines."""
    predictors = Every("predictor p", "is_function p #")
    return Generalization(
        Instances(type, valid, ["Measure.Losses"]), {"f": predictors, "phi": predictors}
    )
