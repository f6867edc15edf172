"""Section 1.2: under the 0–1 loss, the best answer is the most probable label."""

from fractions import Fraction

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import (
    ANY_FUNCTION,
    COSTLY_RARE_LABEL,
    generalize_losses,
    same_label,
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
from rrla.routes.simulation.averages import simulate_sample_counts
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_moment
from rrla.setting.problem import Predictor

error_rate = Quantity(
    "error_rate(f)", r"\mathrm{P}(#1(X) \ne Y)", r"$\tau_L(f)$ for the loss $1\{u \ne y\}$"
)


@error_rate.symbolic
def derive_error_rate(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    return derive_average_moment(s, lambda x, y: int(f[x] != y), 1)


@error_rate.enumerated
def enumerate_error_rate(problem: Problem, f: Predictor) -> Fraction:
    return enumerate_average_moment(problem, lambda x, y: f[x] != y, 1, functions=1)


@error_rate.simulated
def simulate_error_rate(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    return trial.chance(
        simulate_sample_counts(problem, trial, 1)[:, range(problem.I), f].sum(axis=1) == 0
    )


accuracy = Defined(
    "accuracy(f, x)",
    r"p(#1(#2) \mid #2)",
    "the probability that $f$ is right at $x$",
    "sum(says(f, x, u) * p(u, x) for u)",
    using=[says],
)
mode = Defined(
    "mode(x)", r"\max_u p(u \mid #1)", "the probability of the mode", "max(p(u, x) for u)"
)
zero_one_loss = Defined(
    "zero_one_loss(f)",
    r"\tau_{0\text{-}1}(#1)",
    "the expected loss of $f$, when a wrong answer costs 1",
    "sum(sum(sum(says(f, x, u) * (1 - same_label(u, y)) * rho(x, y) for u) for y) for x)",
    using=[says, same_label],
)
is_mode = Given(
    "is_mode(phi)",
    r"1\{#1 \text{ is a mode}\}",
    r"1 if the predictor answers with a most probable label at almost every $x$, else 0",
    lambda problem, f: all(row[u] == max(row) for row, u in zip(problem.rho, f, strict=True)),
    inline=InlinePredicate("is_mode p phi"),
)

statement = Statement(
    id="section-1.2-map",
    title="The mode minimises the error rate",
    location="Section 1.2, the MAP predictor",
    order=11,
    indices={"f": ANY_FUNCTION, "phi": ANY_FUNCTION},
    quantities=[error_rate, zero_one_loss, is_mode, accuracy, mode],
    scope=FINITE_VALUED,
    claims=[
        Claim(
            "the 0–1 loss gives the error rate",
            "zero_one_loss(f) == error_rate(f)",
            coq="zero_one",
            tier="measure",
        ),
        Claim(
            "a mode is optimal",
            "error_rate(phi) <= error_rate(f)",
            where="is_mode(phi) == 1",
            rivals=[Rival("strictly better than every f", "error_rate(phi) < error_rate(f)")],
            coq="optimal",
            tier="measure",
        ),
        Claim(
            "the error rate",
            "error_rate(f) == 1 - E(accuracy(f, x))",
            coq="by_input",
            ours=True,
            tier="finite",
        ),
        Claim(
            "a mode's error rate",
            "error_rate(f) == 1 - E(mode(x))",
            where="max(mode(x) - accuracy(f, x) for x) == 0",
            coq="at_modes",
            ours=True,
            tier="finite",
        ),
        Claim(
            "any other is larger",
            "error_rate(f) > 1 - E(mode(x))",
            where="max(mode(x) - accuracy(f, x) for x) > 0",
            rivals=[Rival("the mode of Y", "error_rate(f) >= 1 - max(E(p(u, x)) for u)")],
            coq="elsewhere",
            ours=True,
            tier="finite",
        ),
    ],
    examples={"two inputs": TWO_INPUTS, "three labels": COSTLY_RARE_LABEL},
    uses=["section-1.2-optimal-predictor"],
    coq=["Losses"],
    generalization=generalize_losses("prediction", "valid_classification"),
    **load_statement_text(__file__),
)
