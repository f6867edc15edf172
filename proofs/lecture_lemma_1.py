"""Lemma 1: the law of total expectation.

As printed: E[X] = E[E[X | Y]] for all X and Y. Below, each side is derived, enumerated and
simulated.
"""

from fractions import Fraction
from operator import itemgetter

import sympy as sp

from proofs.definitions.martingales import ANY_PROCESS, DEPENDENT_PAIR, TREES
from rrla.ledger import (
    Cited,
    Claim,
    Given,
    Index,
    Interval,
    Listed,
    Quantity,
    Range,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_conditional_expectation, enumerate_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import Tree

# ---- Quantities that several statements use

mean_X = Quantity("mean_X", r"\mathrm{E}[X]", r"the mean of $X = f(U_1, \dots, U_m)$")


@mean_X.symbolic
def derive_mean_X(s: TreeSymbols) -> sp.Expr:
    return s.step("Weigh each value of $X$ by its probability", s.derive_joint_expectation(s.f))


@mean_X.enumerated
def enumerate_mean_X(tree: Tree) -> Fraction:
    return enumerate_expectation(tree, tree.f)


@mean_X.simulated
def simulate_mean_X(tree: Tree, trial: Trial) -> Interval:
    return simulate_paths(tree, trial).estimate_expectation(tree.f)


in_stages = Quantity(
    "in_stages(j)",
    r"\mathrm{E}[\mathrm{E}[X \mid U_{#1}]]",
    r"the mean of $\mathrm{E}[X \mid U_j]$",
)


@in_stages.symbolic
def derive_tower_expectation(s: TreeSymbols, j: int) -> sp.Expr:
    given_Y = s.derive_conditional_expectation(s.f, itemgetter(j - 1))
    return s.step(
        r"Average $\mathrm{E}[X \mid Y]$, a ratio of sums over the joint law",
        s.derive_joint_expectation(given_Y),
    )


@in_stages.enumerated
def enumerate_tower_expectation(tree: Tree, j: int) -> Fraction:
    return enumerate_expectation(
        tree, enumerate_conditional_expectation(tree, tree.f, itemgetter(j - 1))
    )


@in_stages.simulated
def simulate_tower_expectation(tree: Tree, trial: Trial, j: int) -> Interval:
    return simulate_paths(tree, trial).estimate_iterated_expectation(tree.f, itemgetter(j - 1))


def compute_unweighted_mean(tree: Tree, j: int) -> Fraction:
    given_Y = enumerate_conditional_expectation(tree, tree.f, itemgetter(j - 1))
    means = {path[j - 1]: given_Y(path) for path in tree.list_histories(tree.m)}
    return Fraction(sum(means.values()), len(means))


unweighted = Given(
    "unweighted(j)",
    r"\overline{\mathrm{E}[X \mid U_{#1}]}",
    r"the plain average of $\mathrm{E}[X \mid U_j = y]$ over the values $y$",
    compute_unweighted_mean,
)

statement = Statement(
    id="lecture-lemma-1",
    title="The law of total expectation",
    location="Section 1, Lemma 1 and (3)",
    order=11,
    domain=TREES,
    indices={
        "j": Index(
            lambda tree: range(1, tree.m + 1),
            coq=Listed("seq 1 (m p)", bounds=Range("integer", 1, last="m")),
        )
    },
    quantities=[mean_X, in_stages, unweighted],
    claims=[
        Claim(
            "total expectation",
            "mean_X == in_stages(j)",
            rivals=[Rival("the weights P(Y = y) left out", "mean_X == unweighted(j)")],
            coq="total_expectation",
        )
    ],
    examples={"a dependent pair": DEPENDENT_PAIR},
    proof=[
        Cited(
            r"$\mathrm{P}(X = x)$ is the sum over $y$ of $\mathrm{P}(X = x, Y = y)$.",
            "the law of total probability",
        ),
        Step(
            r"Each joint probability is a conditional probability times $\mathrm{P}(Y = y)$, where "
            r"that is "
            "positive.",
            given=["P_y > 0", "P_x_given_y == P_xy/P_y"],
            then="P_xy*x == P_x_given_y*P_y*x",
        ),
        Step(
            r"For one $y$, $\mathrm{P}(Y = y)$ comes out of the sum over $x$. Inductive step: one "
            "more value $x$.",
            given=["terms == P_y*mean_given_y"],
            then="terms + P_x_given_y*P_y*x == P_y*(mean_given_y + P_x_given_y*x)",
        ),
        Step(
            "The two sums are exchanged. Inductive step: one more value $y$ adds its terms to "
            r"the sum by $x$, and $\mathrm{P}(Y = y) \cdot \mathrm{E}[X \mid Y = y]$ to the sum "
            "by $y$.",
            given=["by_x == by_y", "terms == P_y*mean_given_y"],
            then="by_x + terms == by_y + P_y*mean_given_y",
        ),
    ],
    coq=[],
    generalization=ANY_PROCESS,
    **load_statement_text(__file__),
)
