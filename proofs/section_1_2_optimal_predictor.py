"""Section 1.2: the answer that is best at each input makes the best predictor."""

from fractions import Fraction
from itertools import product

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import (
    ANY_FUNCTION,
    COSTLY_RARE_LABEL,
    IS_LOSS,
    L,
    build_loss_function,
    build_symbolic_loss_function,
    compute_loss,
    generalize_losses,
    says,
)
from rrla import Problem
from rrla.ledger import (
    FINITE_VALUED,
    Claim,
    Defined,
    Given,
    InlinePredicate,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.averages import enumerate_average_moment
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_average_moment
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_moment
from rrla.setting.problem import Predictor

tau_L = Quantity("tau_L(f)", r"\tau_L", r"$\mathrm{E}\,L(X, f(X), Y)$, the expected loss of $f$")


@tau_L.symbolic
def derive_expected_loss(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    return derive_average_moment(s, build_symbolic_loss_function(s, f), 1)


@tau_L.enumerated
def enumerate_expected_loss(problem: Problem, f: Predictor) -> Fraction:
    return enumerate_average_moment(problem, build_loss_function(problem, f), 1, functions=1)


@tau_L.simulated
def simulate_expected_loss(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    return simulate_average_moment(problem, trial, build_loss_function(problem, f), 1)


answer_loss = Defined(
    "answer_loss(x, u)",
    r"\mathrm{E}[L(#1, #2, Y) \mid #1]",
    "the mean loss of answering $u$ at $x$",
    "sum(L(x, u, y) * p(y, x) for y)",
    using=[L],
)
loss_at = Defined(
    "loss_at(f, x)",
    r"\mathrm{E}[L(#2, #1(#2), Y) \mid #2]",
    "the mean loss of $f$ at $x$",
    "sum(says(f, x, u) * answer_loss(x, u) for u)",
    using=[says, answer_loss],
)
least_loss_at = Defined(
    "least_loss_at(x)",
    r"\mathrm{E}[L(#1, f^*(#1), Y) \mid #1]",
    r"the least mean loss of an answer at $x$, which defines $f^{\ast}(x)$",
    "min(answer_loss(x, u) for u)",
    using=[answer_loss],
)
joint_loss = Defined(
    "joint_loss(f)",
    r"\int L(x, #1(x), y)\,\rho(dx, dy)",
    "the integral of the loss of $f$ under the joint law",
    "sum(sum(sum(says(f, x, u) * L(x, u, y) * rho(x, y) for u) for y) for x)",
    using=[says, L],
)
iterated_loss = Defined(
    "iterated_loss(f)",
    r"\iint L(x, #1(x), y)\,p(dy \mid x)\,\pi(dx)",
    "the mean over $x$ of the mean loss of $f$ at $x$",
    "E(loss_at(f, x))",
    using=[loss_at],
)


def is_pointwise_optimal(problem: Problem, f: Predictor) -> bool:
    def weigh_loss(x: int, u: int) -> Fraction:
        losses = (rho * compute_loss(problem, x, u, y) for y, rho in enumerate(problem.rho[x]))
        return sum(losses, Fraction(0))

    answers = product(range(problem.I), range(problem.J))
    return all(weigh_loss(x, f[x]) <= weigh_loss(x, u) for x, u in answers)


is_optimal = Given(
    "is_optimal(phi)",
    r"1\{#1 \text{ is } f^*\}",
    r"1 if the predictor's answer has the least mean loss at almost every $x$, else 0",
    is_pointwise_optimal,
    inline=InlinePredicate("is_pointwise_optimal p phi"),
)

statement = Statement(
    id="section-1.2-optimal-predictor",
    title="The optimal predictor f*",
    location="Section 1.2, the optimal predictor",
    order=10,
    hypotheses=[IS_LOSS],
    indices={"f": ANY_FUNCTION, "phi": ANY_FUNCTION},
    quantities=[tau_L, joint_loss, iterated_loss, is_optimal, least_loss_at],
    scope=FINITE_VALUED,
    claims=[
        Claim("the integral under ρ", "tau_L(f) == joint_loss(f)", coq="joint", tier="measure"),
        Claim(
            "conditioning on X",
            "tau_L(f) == iterated_loss(f)",
            rivals=[Rival("no π", "tau_L(f) == sum(loss_at(f, x) for x)")],
            coq="conditioning",
        ),
        Claim(
            "f* is optimal",
            "tau_L(phi) <= tau_L(f)",
            where="is_optimal(phi) == 1",
            rivals=[Rival("strictly better than every f", "tau_L(phi) < tau_L(f)")],
            coq="optimal",
            tier="measure",
        ),
        Claim(
            "the expected loss of f*",
            "tau_L(f) == E(least_loss_at(x))",
            where="max(loss_at(f, x) - least_loss_at(x) for x) == 0",
            coq="optimum",
            ours=True,
            tier="finite",
        ),
        Claim(
            "no predictor beats f*",
            "tau_L(f) >= E(least_loss_at(x))",
            rivals=[Rival("one answer for all x", "tau_L(f) >= min(E(answer_loss(x, u)) for u)")],
            coq="none_better",
            ours=True,
            tier="finite",
        ),
    ],
    examples={"a costly rare label": COSTLY_RARE_LABEL, "two inputs": TWO_INPUTS},
    coq=["Losses"],
    generalization=generalize_losses("prediction", "valid_prediction"),
    **load_statement_text(__file__),
)
