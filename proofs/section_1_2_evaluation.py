"""Section 1.2: a fresh sample measures the fitted predictor without bias."""

from fractions import Fraction
from functools import partial

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import (
    IN_CLASS,
    IS_LOSS,
    compute_loss,
    generalize_losses,
    get_loss_symbol,
)
from proofs.section_1_2_optimism import training_error, true_error
from rrla import Problem, example
from rrla.ledger import (
    FINITE_VALUED,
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

evaluation_error = Quantity(
    "evaluation_error",
    r"\mathrm{E}\,\tau^V_{L,m}(\hat f)",
    r"the mean error of $\hat{f}$ on an evaluation sample that is independent of its training",
)


@evaluation_error.symbolic
def derive_evaluation_error(s: ProblemSymbols) -> sp.Expr:
    return derive_average_after_training(s, partial(get_loss_symbol, s), s.V)


@evaluation_error.enumerated
def enumerate_evaluation_error(problem: Problem) -> Fraction:
    return enumerate_average_after_training(problem, partial(compute_loss, problem), problem.V)


@evaluation_error.simulated
def simulate_evaluation_error(problem: Problem, trial: Trial) -> Interval:
    return simulate_average_after_training(
        problem, trial, partial(compute_loss, problem), problem.V
    )


statement = Statement(
    id="section-1.2-evaluation",
    title="An evaluation sample shows overfitting",
    location="Section 1.2, the evaluation sample",
    order=15,
    hypotheses=[IS_LOSS],
    indices={"f": IN_CLASS},
    quantities=[evaluation_error, true_error, training_error],
    scope=FINITE_VALUED,
    claims=[
        Claim(
            "unbiased",
            "evaluation_error == true_error",
            rivals=[Rival("f** for f̂", "evaluation_error == min(tau_L(f) for f)")],
            implied=True,
            coq="unbiased",
        ),
        Claim(
            "detects overfitting",
            "evaluation_error >= training_error",
            rivals=[Rival("the training sample would do", "evaluation_error == training_error")],
            implied=True,
            coq="detects",
        ),
    ],
    examples={"base": example("base"), "two inputs": TWO_INPUTS},
    uses=["section-1.2-optimism"],
    coq=["Losses"],
    generalization=generalize_losses("training", "valid_evaluation"),
    **load_statement_text(__file__),
)
