"""Remark 1: the risk of h_{i−1} is a random variable, fixed by the first i − 1 examples."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

import numpy as np
import sympy as sp

from proofs.definitions.learners import ANY_LEARNER, COPYCAT, LEARNERS
from rrla.ledger import (
    Claim,
    Given,
    InlinePredicate,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_sample_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import LearnerRuns, simulate_learner
from rrla.routes.symbolic.trees import LearnerSymbols
from rrla.setting.online import OnlineLearner
from rrla.setting.tree import History, Number


def define_change_probability(
    name: str,
    latex: str,
    get_value: Callable[[OnlineLearner, int, int], Number],
    select_array: Callable[[LearnerRuns], np.ndarray],
) -> Quantity:
    """Return the probability that a value of round i changes if examples k + 1 to m are resampled.

    `get_value(learner, h, z)` is that value, and `select_array` returns its simulated array.
    """
    changes = Quantity(
        f"{name}_changes(i, k)",
        rf"\mathrm{{P}}({latex} \text{{ changes}} \mid #2 \text{{ kept}})",
        f"the probability that round $i$'s {name} changes if all but the first $k$ examples are "
        "redrawn",
    )

    def build_change_indicator(
        learner: OnlineLearner, i: int, S: History
    ) -> Callable[[History], int]:
        def get_round_value(sample: History) -> Number:
            return get_value(learner, learner.list_hypotheses(sample)[i - 1], sample[i - 1])

        before = get_round_value(S)
        return lambda redrawn: int(get_round_value(redrawn) != before)

    @changes.symbolic
    def derive_change_probability(s: LearnerSymbols, i: int, k: int) -> sp.Expr:
        expectation = s.derive_iterated_expectation(
            lambda S: s.derive_iterated_expectation(build_change_indicator(s.learner, i, S), S[:k])
        )
        return s.step("Average over the redrawn examples, then over the sample", expectation)

    @changes.enumerated
    def enumerate_change_probability(learner: OnlineLearner, i: int, k: int) -> Fraction:
        return enumerate_sample_expectation(
            learner,
            lambda S: enumerate_sample_expectation(
                learner, build_change_indicator(learner, i, S), S[:k]
            ),
        )

    @changes.simulated
    def simulate_change_probability(
        learner: OnlineLearner, trial: Trial, i: int, k: int
    ) -> Interval:
        first = simulate_learner(learner, trial)
        second = LearnerRuns(learner, trial, first.examples[:k])
        return trial.chance(select_array(first)[i - 1] != select_array(second)[i - 1])

    return changes


def define_measurability(
    name: str, latex: str, get_value: Callable[[OnlineLearner, int, int], Number], predicate: str
) -> Given:
    """Return the indicator that a value of round i is measurable for the first k examples.

    `get_value(learner, h, z)` is that value, and `predicate` states its measurability in Coq.
    """

    def is_measurable(learner: OnlineLearner, i: int, k: int) -> bool:
        pairs = {
            (S[:k], get_value(learner, learner.list_hypotheses(S)[i - 1], S[i - 1]))
            for S in learner.list_histories(learner.m)
        }
        return len(pairs) == len(learner.list_histories(k))

    return Given(
        f"{name}_is_measurable(i, k)",
        rf"1\{{{latex} \text{{ is }} \mathcal{{F}}_{{#2}}\text{{-measurable}}\}}",
        f"1 if the {name} of round $i$ is measurable for the first $k$ examples, else 0",
        is_measurable,
        inline=InlinePredicate(predicate),
    )


def get_risk(learner: OnlineLearner, h: int, _: int) -> Number:
    return learner.compute_risk(h)


RISK_LATEX = r"l(h_{#1-1}; \mathcal{D})"
risk_is_measurable = define_measurability(
    "risk", RISK_LATEX, get_risk, "is_extended_measurable (F p k) (extended_risk p (i - 1))"
)
risk_changes = define_change_probability("risk", RISK_LATEX, get_risk, lambda runs: runs.risks)

statement = Statement(
    id="lecture-remark-1",
    title="The risk depends on the earlier examples",
    location="Section 4, Remark 1",
    order=41,
    domain=LEARNERS,
    quantities=[risk_is_measurable, risk_changes],
    claims=[
        Claim(
            "a random variable",
            "risk_is_measurable(i, k) == 1",
            where="k >= i - 1",
            rivals=[Rival("any number of examples", "risk_is_measurable(i, j) == 1")],
            coq="measurable",
            tier="measure",
        ),
        Claim(
            "fixed by i − 1 examples",
            "risk_changes(i, k) == 0",
            where="k >= i - 1",
            rivals=[
                Rival("one example fewer", "risk_changes(i, j) <= max(0, i - 2 - j)"),
                Rival("not random at all", "risk_changes(i, j) == 0"),
            ],
            coq="fixed",
            ours=True,
            tier="finite",
        ),
    ],
    examples={"copycat": COPYCAT},
    coq=[],
    generalization=replace(
        ANY_LEARNER, instances=replace(ANY_LEARNER.instances, definitions=["Measure.Risks"])
    ),
    **load_statement_text(__file__),
)
