"""Remark 1.1: rewards and losses are equivalent, since C − L is a reward."""

from fractions import Fraction
from itertools import permutations, product

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import (
    ANY_FUNCTION,
    COSTLY_RARE_LABEL,
    IS_LOSS,
    L,
    compute_loss,
    generalize_losses,
    get_loss_symbol,
    same_label,
)
from proofs.section_1_2_optimal_predictor import tau_L
from rrla import Problem
from rrla.ledger import (
    FINITE_VALUED,
    REWARD_SIGNS,
    Claim,
    Given,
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


def compute_loss_offset(problem: Problem) -> Fraction:
    wrong_answers = product(range(problem.I), permutations(range(problem.J), 2))
    return (
        min((compute_loss(problem, x, u, y) for x, (u, y) in wrong_answers), default=Fraction(1))
        / 2
    )


def get_loss_offset_symbol(s: ProblemSymbols) -> sp.Symbol:
    return s.symbol("C", compute_loss_offset(s.problem))


loss_offset = Given(
    "loss_offset",
    "C",
    "half the least loss of a wrong answer",
    compute_loss_offset,
    get_loss_offset_symbol,
)
right_reward = Given(
    "right_reward",
    r"\mathrm{E}\,R(X, Y, Y)",
    "the expected reward of the right answer",
    lambda problem: sum(
        problem.rho[x][y] * problem.R(x, y, y, 0)
        for x, y in product(range(problem.I), range(problem.J))
    ),
)
offset_reward = Quantity(
    "offset_reward(f)",
    r"\Gamma_{C - L}(#1)",
    "the expected reward of $f$, when the reward is $C - L$",
)


@offset_reward.symbolic
def derive_offset_reward(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    constant = get_loss_offset_symbol(s)
    return derive_average_moment(s, lambda x, y: constant - get_loss_symbol(s, x, f[x], y), 1)


@offset_reward.enumerated
def enumerate_offset_reward(problem: Problem, f: Predictor) -> Fraction:
    constant = compute_loss_offset(problem)
    return enumerate_average_moment(
        problem, lambda x, y: constant - compute_loss(problem, x, f[x], y), 1, functions=1
    )


@offset_reward.simulated
def simulate_offset_reward(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    constant = compute_loss_offset(problem)
    return simulate_average_moment(
        problem, trial, lambda x, y: constant - compute_loss(problem, x, f[x], y), 1
    )


statement = Statement(
    id="remark-1.1",
    title="Rewards and losses are equivalent",
    location="Section 1.2, Remark 1.1",
    order=13,
    indices={"f": ANY_FUNCTION},
    quantities=[offset_reward, tau_L, L, loss_offset, same_label, right_reward],
    scope=FINITE_VALUED,
    claims=[
        Claim(
            "C − L has the signs of Section 2",
            "(2*same_label(u, y) - 1) * (loss_offset - L(x, u, y)) > 0",
            assumes=[IS_LOSS],
            rivals=[
                Rival(
                    "C the least loss",
                    "(2*same_label(u, y) - 1) * (2*loss_offset - L(x, u, y)) > 0",
                )
            ],
            coq="to_reward",
            ours=True,
            tier="finite",
        ),
        Claim(
            "it ranks predictors as L does",
            "offset_reward(f) == loss_offset - tau_L(f)",
            assumes=[IS_LOSS],
            rivals=[Rival("C + L", "offset_reward(f) == loss_offset + tau_L(f)")],
            coq="ranks_as_loss",
        ),
        Claim(
            "the reward forgone is a loss",
            "L(x, u, y) > 0",
            where="same_label(u, y) == 0",
            assumes=[REWARD_SIGNS],
            coq="to_loss",
            ours=True,
            tier="finite",
        ),
        Claim(
            "it ranks predictors as R does",
            "tau_L(f) == E(sum(p(y, x) * R(x, y, y, h) for y)) - Gamma(f)",
            where="is_model(h) == 1",
            assumes=[REWARD_SIGNS],
            coq="ranks_as_reward",
            ours=True,
            tier="finite",
        ),
        Claim(
            "each reward ranks predictors as a loss does",
            "Gamma(f) == right_reward - tau_L(f)",
            assumes=[REWARD_SIGNS],
            rivals=[Rival("no constant", "Gamma(f) == -tau_L(f)")],
            implied=True,
            coq="converse",
            tier="measure",
        ),
    ],
    examples={"two inputs": TWO_INPUTS, "a costly rare label": COSTLY_RARE_LABEL},
    coq=["Losses"],
    generalization=generalize_losses("rewarded_prediction", "valid_rewarded"),
    **load_statement_text(__file__),
)
