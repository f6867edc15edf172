"""Example 3: the random walk with steps ±1 is a martingale."""

from dataclasses import replace
from fractions import Fraction

from proofs.definitions.martingales import ANY_PROCESS, INDEPENDENT, TREES, build_random_walk
from proofs.lecture_theorem_4 import next_W, size_W
from rrla.ledger import (
    Claim,
    Given,
    Hypothesis,
    Instances,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.setting.tree import Tree


def list_fair_walks() -> list[Tree]:
    return [build_random_walk(m, {1: 1, -1: 1}) for m in (1, 2, 4, 5)]


def has_fair_steps(tree: Tree) -> bool:
    def enumerate_step_probability(i: int, u: int) -> Fraction:
        return enumerate_expectation(tree, lambda path: path[i] == u)

    fair = all(
        enumerate_step_probability(i, u) == Fraction(1, 2) for i in range(tree.m) for u in (1, -1)
    )
    return fair and all(tree.W[history] == sum(history) for history in tree.W)


misprinted_sum = Given(
    "misprinted_sum(past)",
    r"\sum_{j=1}^i U_i",
    r"$i \cdot U_i$, the sum as the last line prints it",
    lambda _, past: sum(past[-1] for _ in past),
)

statement = Statement(
    id="lecture-example-3",
    title="The random walk is a martingale",
    location="Section 2, Example 3, (5) and (6)",
    order=20,
    domain=replace(TREES, sweep=list_fair_walks),
    hypotheses=[
        Hypothesis(
            "W sums steps that each have the law in (6)",
            has_fair_steps,
            coq="is_fair_walk",
            typeset_name="$W$ sums steps that each have the law in (6)",
        ),
        INDEPENDENT,
    ],
    quantities=[next_W, size_W, misprinted_sum],
    claims=[
        Claim(
            "the martingale property",
            "next_W(past) == W(past)",
            rivals=[Rival("U_i for U_j in the sum", "next_W(past) == misprinted_sum(past)")],
            coq="martingale",
        ),
        Claim("a finite mean", "size_W(i) <= i", ours=True, coq="finite_mean"),
    ],
    examples={"three steps": build_random_walk(3, {1: 1, -1: 1})},
    proof=[
        Step(
            "The past fixes $W_i$, and by independence the next step is $+1$ with probability 1/2.",
            given=["up == 1/2", "next_W == up*(W + 1) + (1 - up)*(W - 1)"],
            then="next_W == W",
        )
    ],
    coq=[],
    generalization=replace(
        ANY_PROCESS, instances=Instances("walk", "valid_walk", ["Measure.Walks"])
    ),
    **load_statement_text(__file__),
)
