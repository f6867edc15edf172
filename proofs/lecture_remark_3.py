"""Remark 3: given the past, the mean loss of a round is the risk of the hypothesis held."""

from fractions import Fraction

import sympy as sp

from proofs.definitions.learners import ANY_INTEGRABLE_LEARNER, COPYCAT, LEARNERS
from rrla.ledger import (
    Claim,
    Defined,
    Given,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_sample_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_learner
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import History

next_loss = Quantity(
    "next_loss(past)",
    r"\mathrm{E}[l(h_{i-1}; z_i) \mid #1]",
    "the mean loss of the next round, given this history",
)


@next_loss.symbolic
def derive_next_loss(s: LearnerSymbols, past: History) -> sp.Expr:
    i = len(past)
    expectation = s.derive_iterated_expectation(
        lambda S: s.loss[s.learner.list_hypotheses(S)[i]][S[i]], past
    )
    return s.step("Average the round's loss over all the examples still to come", expectation)


@next_loss.enumerated
def enumerate_next_loss(learner: OnlineLearner, past: History) -> Fraction:
    i = len(past)
    return enumerate_sample_expectation(
        learner, lambda S: learner.loss[learner.list_hypotheses(S)[i]][S[i]], past
    )


@next_loss.simulated
def simulate_next_loss(learner: OnlineLearner, trial: Trial, past: History) -> Interval:
    runs = simulate_learner(learner, trial, past)
    losses = [loss for row in learner.loss for loss in row]
    return trial.mean(runs.losses[len(past)] * float(runs.unit), min(losses), max(losses))


loss_after_update = Given(
    "loss_after_update(past, z)",
    "l(h_{#1, #2}; #2)",
    "the loss on $z$ of the hypothesis that has already seen $z$",
    lambda learner, past, z: learner.loss[learner.list_hypotheses((*past, z))[-1]][z],
)

fresh_loss = Defined(
    "fresh_loss(past)",
    r"\mathrm{E}_{z_i}[l(h_{#1}; z_i)]",
    "the mean loss over the next example alone, with the hypothesis held fixed",
    "sum(D(z)*loss(past, z) for z)",
)

statement = Statement(
    id="lecture-remark-3",
    title="A round's mean loss is the risk",
    location="Section 4, Remark 3",
    order=43,
    domain=LEARNERS,
    quantities=[next_loss, fresh_loss, loss_after_update],
    claims=[
        Claim(
            "the mean over one example",
            "next_loss(past) == fresh_loss(past)",
            rivals=[
                Rival(
                    "h_i for h_{i−1}",
                    "next_loss(past) == sum(D(z)*loss_after_update(past, z) for z)",
                )
            ],
            coq="one_example",
        ),
        Claim("the risk", "fresh_loss(past) == risk(past)", coq="risk", tier="measure"),
    ],
    examples={"copycat": COPYCAT},
    coq=[],
    generalization=ANY_INTEGRABLE_LEARNER,
    **load_statement_text(__file__),
)
