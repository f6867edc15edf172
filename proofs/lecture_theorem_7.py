"""Theorem 7: with high probability, the average risk is little above the average loss.

As printed: f(S) ≤ c √(log(1/δ)/2m) with probability at least 1 − δ, where f(S) is an online
learner's average risk less its average loss over m i.i.d. examples, and the loss lies in [0, c].
"""

from fractions import Fraction
from math import floor

import sympy as sp

from proofs.definitions.learners import (
    ANY_LEARNER,
    BOUNDED_LOSS,
    COPYCAT,
    LEARNERS,
    ONE_GUESS,
    PRINTED_MARGIN,
)
from rrla.ledger import Claim, Interval, Quantity, Rival, Statement, Step, load_statement_text
from rrla.routes.enumeration.trees import build_sample_tree, enumerate_sample_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_learner
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner

f_at_most = Quantity(
    "f_at_most(eps)", r"\mathrm{P}(f(S) \le #1)", r"the probability that $f(S) \le \varepsilon$"
)


@f_at_most.symbolic
def derive_cdf_of_f(s: LearnerSymbols, eps: Fraction) -> sp.Expr:
    expectation = s.derive_iterated_expectation(lambda S: int(s.evaluate_expression(s.f(S)) <= eps))
    return s.step("Average the event's indicator over each example, from the last", expectation)


@f_at_most.enumerated
def enumerate_cdf_of_f(learner: OnlineLearner, eps: Fraction) -> Fraction:
    f = build_sample_tree(learner).f
    return enumerate_sample_expectation(learner, lambda S: f(S) <= eps)


@f_at_most.simulated
def simulate_cdf_of_f(learner: OnlineLearner, trial: Trial, eps: Fraction) -> Interval:
    runs = simulate_learner(learner, trial)
    return trial.chance(runs.excess <= floor(learner.m * eps / runs.unit))


mean_f = Quantity("mean_f", r"\mathrm{E}[f(S)]", "the mean of $f(S)$, which is $W_0$")


@mean_f.symbolic
def derive_mean_f(s: LearnerSymbols) -> sp.Expr:
    return s.step(
        "Average $f(S)$ over each example, from the last", s.derive_iterated_expectation(s.f)
    )


@mean_f.enumerated
def enumerate_mean_f(learner: OnlineLearner) -> Fraction:
    return enumerate_sample_expectation(learner, build_sample_tree(learner).f)


@mean_f.simulated
def simulate_mean_f(learner: OnlineLearner, trial: Trial) -> Interval:
    return simulate_learner(learner, trial).estimate_expected_f()


statement = Statement(
    id="lecture-theorem-7",
    title="Average risk is close to average loss",
    location="Section 4, Theorem 7, (8) and (9)",
    order=45,
    domain=LEARNERS,
    hypotheses=[BOUNDED_LOSS],
    quantities=[f_at_most, mean_f],
    claims=[
        Claim(
            "(8)",
            "f_at_most(eps) >= 1 - delta",
            where=PRINTED_MARGIN,
            rivals=[Rival("δ² for δ", "f_at_most(eps) >= 1 - delta^2", ONE_GUESS)],
            coq="confidence",
        ),
        Claim("the mean in (9)", "mean_f == 0", coq="mean"),
    ],
    examples={"one guess": ONE_GUESS, "copycat": COPYCAT},
    proof=[
        Step(
            "Fact 6 is taken to turn $c/m$-bounded differences into (9). Try $m = 1$ and "
            r"$\delta = 1/e$, and a difference of mean 0 that is $c$ with probability $p$, and "
            r"otherwise $-c$. The probability that it exceeds the margin $c \cdot \sqrt{1/2}$ is "
            r"$p$, and should be at most $\delta$.",
            given=["c > 0", "p*c + (1 - p)*(-c) == 0", "c > c*sqrt(1/2)", "0.36 < delta < 0.37"],
            then="p <= delta",
        ),
        Step(
            r"$\mathrm{E}\,f(S) = 0$: by Remark 3 and Lemma 1, each round's mean loss is its mean "
            "risk. Inductive step: one more round.",
            given=["m >= 1", "earlier/m == 0", "mean_loss == mean_risk"],
            then="(earlier + mean_risk - mean_loss)/m == 0",
        ),
        Step(
            r"$W_m = f(S)$ and $W_0 = \mathrm{E}\,f(S) = 0$, so (9) is (8).",
            given=["W_m == f", "W_0 == mean_f", "mean_f == 0", "W_m - W_0 <= eps"],
            then="f <= eps",
        ),
    ],
    coq=[],
    uses=["lecture-fact-6", "lecture-remark-3", "lecture-remark-4"],
    generalization=ANY_LEARNER,
    **load_statement_text(__file__),
)
