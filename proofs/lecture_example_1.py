"""Example 1: the mean of X + Y, and its conditional mean given X."""

from dataclasses import replace
from fractions import Fraction

import sympy as sp

from proofs.definitions.martingales import INDEPENDENT, TREES, build_doob_martingale
from rrla.ledger import (
    Claim,
    Generalization,
    Hypothesis,
    Index,
    Instances,
    Interval,
    Listed,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_expectation, enumerate_paths
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import History, Tree


def build_pair(agreement_probability: Fraction) -> Tree:
    """Return the (X, Y) with the marginals in (1) and P(Y = 2X) = `agreement_probability`."""

    def get_transition(past: History) -> dict[int, Fraction | int]:
        return (
            {2 * past[0]: agreement_probability, 2 - 2 * past[0]: 1 - agreement_probability}
            if past
            else {0: 1, 1: 1}
        )

    rule = (
        "X is 0 or 1 with probability 1/2; "
        f"Y = 2X with probability {agreement_probability}, and otherwise Y = 2 − 2X"
    )
    return build_doob_martingale(2, get_transition, sum, rule)


def has_printed_distributions(tree: Tree) -> bool:
    X_is_1 = enumerate_expectation(tree, lambda xy: xy[0] == 1)
    Y_is_2 = enumerate_expectation(tree, lambda xy: xy[1] == 2)
    values = all(X in (0, 1) and Y in (0, 2) for X, Y in enumerate_paths(tree))
    return values and X_is_1 == Y_is_2 == Fraction(1, 2)


mean_sum = Quantity("mean_sum", r"\mathrm{E}[Z]", "the mean of $Z = X + Y$")
mean_sum.symbolic(
    lambda s: s.step(
        "Average $X + Y$ over $Y$ given $X$, then over $X$", s.derive_iterated_expectation(sum)
    )
)
mean_sum.enumerated(lambda tree: enumerate_expectation(tree, sum))
mean_sum.simulated(lambda tree, trial: simulate_paths(tree, trial).estimate_expectation(sum))

mean_Y = Quantity("mean_Y", r"\mathrm{E}[Y]", "the mean of $Y$")
mean_Y.symbolic(lambda s: s.derive_iterated_expectation(lambda xy: xy[1]))
mean_Y.enumerated(lambda tree: enumerate_expectation(tree, lambda xy: xy[1]))
mean_Y.simulated(
    lambda tree, trial: simulate_paths(tree, trial).estimate_expectation(lambda xy: xy[1])
)

chance_sum = Quantity(
    "chance_sum(z)", r"\mathrm{P}(Z = #1)", "the probability that $Z = X + Y$ is $z$"
)
chance_sum.symbolic(lambda s, z: s.derive_iterated_expectation(lambda xy: int(sum(xy) == z)))
chance_sum.enumerated(lambda tree, z: enumerate_expectation(tree, lambda xy: sum(xy) == z))
chance_sum.simulated(
    lambda tree, trial, z: simulate_paths(tree, trial).estimate_probability(lambda xy: sum(xy) == z)
)

chance_first = Quantity("chance_first(x)", r"\mathrm{P}(X = #1)", "the probability that $X$ is $x$")
chance_first.symbolic(lambda s, x: s.p[()][x])
chance_first.enumerated(lambda tree, x: enumerate_expectation(tree, lambda xy: xy[0] == x))
chance_first.simulated(
    lambda tree, trial, x: simulate_paths(tree, trial).estimate_probability(lambda xy: xy[0] == x)
)

sum_given = Quantity("sum_given(x)", r"\mathrm{E}[Z \mid X = #1]", "the mean of $Z$ given $X = x$")


@sum_given.symbolic
def derive_conditional_sum(s: TreeSymbols, x: int) -> sp.Expr:
    return s.step(
        "Average $x + Y$ over $Y$ given $X = x$", s.derive_iterated_expectation(sum, (x,))
    )


@sum_given.enumerated
def enumerate_conditional_sum(tree: Tree, x: int) -> Fraction:
    return enumerate_expectation(tree, sum, (x,))


@sum_given.simulated
def simulate_conditional_sum(tree: Tree, trial: Trial, x: int) -> Interval:
    return simulate_paths(tree, trial, (x,)).estimate_expectation(sum)


statement = Statement(
    id="lecture-example-1",
    title="The conditional mean of a sum",
    location="Section 1, Example 1, (1) and (2)",
    order=10,
    domain=replace(TREES, sweep=lambda: [build_pair(Fraction(n, 4)) for n in range(5)]),
    indices={
        "x": Index(lambda _: range(2), coq=Listed("seq 0 2")),
        "z": Index(lambda _: range(4), coq=Listed("seq 0 4")),
    },
    hypotheses=[
        Hypothesis(
            "X and Y have the laws in (1)",
            has_printed_distributions,
            coq="laws_of_example_1",
            typeset_name="$X$ and $Y$ have the laws in (1)",
        ),
        replace(INDEPENDENT, name="X and Y are independent"),
    ],
    quantities=[mean_sum, mean_Y, chance_sum, chance_first, sum_given],
    claims=[
        Claim("the weights 1/4", "chance_sum(z) == 1/4", coq="weights"),
        Claim("E[Z]", "mean_sum == 3/2", coq="mean"),
        Claim("(2)", "chance_first(x) == 1/2", coq="chances"),
        Claim(
            "E[Z | X] = E[Y] + X",
            "sum_given(x) == mean_Y + x",
            rivals=[Rival("E[Z] for E[Z | X]", "sum_given(x) == mean_sum")],
            coq="conditional_mean",
        ),
        Claim("E[Z | X] = 1 + X", "sum_given(x) == 1 + x", coq="conditional_value"),
    ],
    examples={"independent": build_pair(Fraction(1, 2))},
    coq=[],
    generalization=Generalization(Instances("variable_pair", "valid_pair", ["Measure.Pairs"])),
    **load_statement_text(__file__),
)
