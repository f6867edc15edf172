"""Equation (1): the fitted predictor's mean reward is the mean of Γ under the law of f̂."""

from fractions import Fraction
from functools import partial

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.lemma_3_1 import gamma, q
from rrla import Problem, example
from rrla.ledger import (
    Algebra,
    Argued,
    Claim,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.averages import enumerate_average_after_training
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_average_after_training
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_after_training

fresh_reward = Quantity(
    "fresh_reward",
    r"\mathrm{E}\,r_0^j(X)",
    r"$\mathrm{E}\,R(X, \hat{f}(X), Y, 0)$, for a point independent of the training",
)


@fresh_reward.symbolic
def derive_fresh_reward(s: ProblemSymbols) -> sp.Expr:
    return derive_average_after_training(s, partial(s.R, h=0), 1)


@fresh_reward.enumerated
def enumerate_fresh_reward(problem: Problem) -> Fraction:
    return enumerate_average_after_training(problem, partial(problem.R, h=0), 1)


@fresh_reward.simulated
def simulate_fresh_reward(problem: Problem, trial: Trial) -> Interval:
    return simulate_average_after_training(problem, trial, partial(problem.R, h=0), 1)


def build_conditioning_identity() -> tuple[sp.Expr, sp.Expr]:
    R, rho, probability = sp.symbols("R rho q", positive=True)
    return R * (rho * probability) / probability, R * rho


statement = Statement(
    id="equation-1",
    title="The mean reward of the fitted predictor",
    location="Section 3, equation (1)",
    order=25,
    quantities=[fresh_reward, gamma, q],
    claims=[
        Claim(
            "(1)",
            "fresh_reward == sum(Gamma(f) * q(f) for f)",
            rivals=[Rival("f** for f̂", "fresh_reward == max(Gamma(f) for f)")],
            coq="over_inputs",
        ),
        Claim(
            "at one input",
            "gamma(x) == sum(r_f(f, x) * q(f) for f)",
            rivals=[Rival("ρ for p", "gamma(x) == pi(x) * sum(r_f(f, x) * q(f) for f)")],
            coq="at_one_input",
        ),
    ],
    examples={"base": example("base"), "two inputs": TWO_INPUTS},
    proof=[
        Argued(
            r"Split the mean by the value of $\hat{f}$. A function outside $F$ has probability 0.",
            proved_in="equation-1",
        ),
        Algebra(
            r"The point is independent of $\hat{f}$, so given $\hat{f} = f$ each term is the same "
            r"as in $\Gamma(f)$.",
            build_conditioning_identity,
        ),
    ],
    coq=["Preliminaries"],
    **load_statement_text(__file__),
)
