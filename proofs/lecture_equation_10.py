"""(10): the risk of a hypothesis drawn from those that the learner held."""

from collections.abc import Collection
from fractions import Fraction
from math import floor

import numpy as np
import sympy as sp

from proofs.definitions.learners import (
    ANY_LEARNER,
    BOUNDED_LOSS,
    COPYCAT,
    HALVES,
    LEARNERS,
    ONE_GUESS,
    PRINTED_MARGIN,
)
from rrla.ledger import Claim, Interval, Quantity, Rival, Statement, Step, load_statement_text
from rrla.routes.enumeration.trees import enumerate_sample_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_learner
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import History


def define_coverage_probability(name: str, Q_latex: str, meaning: str, as_set: bool) -> Quantity:
    """Return the probability of (10)'s event. With `as_set`, Q counts each hypothesis once."""
    probability = Quantity(
        f"{name}(eps)", rf"\mathrm{{P}}(l({Q_latex}; \mathcal{{D}}) \le \bar l + #1)", meaning
    )

    def list_support(learner: OnlineLearner, S: History) -> Collection[int]:
        hypotheses = learner.list_hypotheses(S)[:-1]
        return set(hypotheses) if as_set else hypotheses

    @probability.symbolic
    def derive_coverage(s: LearnerSymbols, eps: Fraction) -> sp.Expr:
        def is_covered(S: History) -> int:
            learner, Q = s.learner, list_support(s.learner, S)
            risk_of_Q = s.derive_example_expectation(
                lambda z: sp.Add(*(s.loss[h][z] for h in Q)) / len(Q)
            )
            average_loss = sp.Add(*(s.loss[h][z] for h, z in learner.iter_rounds(S))) / learner.m
            return int(s.evaluate_expression(risk_of_Q - average_loss) <= eps)

        return s.step(
            "Average the event's indicator over each example",
            s.derive_iterated_expectation(is_covered),
        )

    @probability.enumerated
    def enumerate_coverage(learner: OnlineLearner, eps: Fraction) -> Fraction:
        def is_covered(S: History) -> bool:
            Q = list_support(learner, S)
            risk_of_Q = Fraction(sum(learner.compute_risk(h) for h in Q), len(Q))
            return (
                risk_of_Q
                <= Fraction(sum(learner.loss[h][z] for h, z in learner.iter_rounds(S)), learner.m)
                + eps
            )

        return enumerate_sample_expectation(learner, is_covered)

    @probability.simulated
    def simulate_coverage(learner: OnlineLearner, trial: Trial, eps: Fraction) -> Interval:
        runs = simulate_learner(learner, trial)
        repeated = np.array([(runs.held[:i] == runs.held[i]).any(axis=0) for i in range(learner.m)])
        in_Q = ~(repeated & as_set)
        size = in_Q.sum(axis=0)
        # Both sides are multiplied by m and by the size of Q, so that they are integers.
        margin = np.array([floor(n * learner.m * eps / runs.unit) for n in range(learner.m + 1)])[
            size
        ]
        risks = (runs.risks * in_Q).sum(axis=0)
        return trial.chance(learner.m * risks <= size * runs.losses.sum(axis=0) + margin)

    return probability


covered = define_coverage_probability(
    "covered",
    r"\mathcal{Q}",
    r"the probability that $l(Q;\,D)$ is at most the average loss plus $\varepsilon$",
    as_set=False,
)
covered_as_a_set = define_coverage_probability(
    "covered_as_a_set",
    r"\mathcal{Q}_{\mathrm{set}}",
    "the same probability, if $Q$ counts a hypothesis once however long it was held",
    as_set=True,
)

# It leaves a hypothesis that is always wrong after one round, for one that is nearly always right.
BAD_START = OnlineLearner(m=4, c=8, D=HALVES, loss=((8, 8), (0, 1)), update=((1, 1), (1, 1)))

statement = Statement(
    id="lecture-equation-10",
    title="From online losses to a batch risk",
    location="Section 4, closing remark and (10)",
    order=46,
    domain=LEARNERS,
    hypotheses=[BOUNDED_LOSS],
    quantities=[covered, covered_as_a_set],
    claims=[
        Claim(
            "(10)",
            "covered(eps) >= 1 - delta",
            where=PRINTED_MARGIN,
            rivals=[
                Rival("δ² for δ", "covered(eps) >= 1 - delta^2", ONE_GUESS),
                Rival("Q uniform on a set", "covered_as_a_set(eps) >= 1 - delta", BAD_START),
            ],
            coq="confidence",
        )
    ],
    examples={"one guess": ONE_GUESS, "copycat": COPYCAT, "bad start": BAD_START},
    proof=[
        Step(
            "The risk of $Q$ is the average risk, so (10) is (8) with the losses moved across.",
            given=["m >= 1", "risk_of_Q == risks/m", "f == (risks - losses)/m", "f <= eps"],
            then="risk_of_Q <= losses/m + eps",
        )
    ],
    uses=["lecture-theorem-7"],
    coq=[],
    generalization=ANY_LEARNER,
    **load_statement_text(__file__),
)
