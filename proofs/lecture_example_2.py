"""Example 2: averaging over the later variables first, and then over the earlier ones."""

from fractions import Fraction
from itertools import product
from math import prod

import sympy as sp

from proofs.definitions.martingales import ANY_PROCESS, TREES, build_doob_martingale
from proofs.lecture_lemma_1 import mean_X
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
    load_statement_text,
)
from rrla.routes.enumeration.trees import (
    enumerate_conditional_expectation,
    enumerate_expectation,
    enumerate_paths,
)
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import History, Number, Tree

mean_Z = Quantity(
    "mean_Z(k)", r"\mathrm{E}[Z_{#1}]", r"the mean of $Z = \mathrm{E}[X \mid U_1, \dots, U_k]$"
)


@mean_Z.symbolic
def derive_mean_Z(s: TreeSymbols, k: int) -> sp.Expr:
    Z = s.derive_conditional_expectation(s.f, lambda path: path[:k])
    return s.step("Average $Z$, a ratio of sums over the joint law", s.derive_joint_expectation(Z))


@mean_Z.enumerated
def enumerate_mean_Z(tree: Tree, k: int) -> Fraction:
    return enumerate_expectation(
        tree, enumerate_conditional_expectation(tree, tree.f, lambda path: path[:k])
    )


@mean_Z.simulated
def simulate_mean_Z(tree: Tree, trial: Trial, k: int) -> Interval:
    return simulate_paths(tree, trial).estimate_iterated_expectation(tree.f, lambda path: path[:k])


nested = Quantity(
    "nested(k)",
    r"\mathrm{E}_{U_1, \dots, U_{#1}}[\mathrm{E}_{U_{#1+1}, \dots, U_m}[X]]",
    "$X$ averaged over the later variables given the first $k$, and then over the first $k$",
)


@nested.symbolic
def derive_nested_expectation(s: TreeSymbols, k: int) -> sp.Expr:
    expectation = s.derive_iterated_expectation(
        lambda prefix: s.derive_iterated_expectation(s.f, prefix), depth=k
    )
    return s.step("Average out the later variables one at a time, then the first $k$", expectation)


@nested.enumerated
def enumerate_nested_expectation(tree: Tree, k: int) -> Fraction:
    return enumerate_expectation(tree, lambda path: enumerate_expectation(tree, tree.f, path[:k]))


@nested.simulated
def simulate_nested_expectation(tree: Tree, trial: Trial, k: int) -> Interval:
    def estimate_prefix_term(prefix: History) -> Interval:
        prefix_probability = simulate_paths(tree, trial).estimate_probability(
            lambda path: path[:k] == prefix
        )
        return prefix_probability * simulate_paths(tree, trial, prefix).estimate_expectation(tree.f)

    return sum(map(estimate_prefix_term, tree.list_histories(k)), Interval.from_value(0))


def compute_spliced_expectation(tree: Tree, k: int) -> Number:
    pairs = product(enumerate_paths(tree).items(), repeat=2)
    return sum(
        p * q * tree.f(prefix[:k] + other_path[k:]) for (prefix, p), (other_path, q) in pairs
    )


spliced = Given(
    "spliced(k)",
    r"\mathrm{E}[f(U_1, \dots, U_{#1}, U'_{#1+1}, \dots, U'_m)]",
    "the mean of $f$ if the later variables come from an independent copy $U'$ of the sequence",
    compute_spliced_expectation,
)

# Two fair bits, equal with probability 3/4, and X = U₁U₂.
ECHO = build_doob_martingale(
    2, lambda past: {past[0]: 3, 1 - past[0]: 1} if past else {0: 1, 1: 1}, prod
)
THREE_BITS = build_doob_martingale(
    3, lambda past: {0: 1, 1: 1 + len(past)}, lambda u: u[0] * u[2] + u[1]
)

statement = Statement(
    id="lecture-example-2",
    title="Averaging in two stages",
    location="Section 1, Example 2",
    order=12,
    domain=TREES,
    indices={
        "k": Index(
            lambda tree: range(1, tree.m + 1),
            coq=Listed("seq 1 (m p)", bounds=Range("integer", 1, last="m")),
        )
    },
    quantities=[mean_X, mean_Z, nested, spliced],
    claims=[
        Claim(
            "the mean in two stages",
            "mean_X == nested(k)",
            rivals=[Rival("the inner mean not conditional", "mean_X == spliced(k)", ECHO)],
            coq="two_stages",
        ),
        Claim("the inner mean is Z", "nested(k) == mean_Z(k)", coq="inner_mean"),
        Claim("the conclusion", "mean_X == mean_Z(k)", coq="conclusion"),
    ],
    examples={"echo": ECHO, "three independent bits": THREE_BITS},
    proof=[Cited("The lecture notes that the chain follows from Lemma 1.", "Lemma 1")],
    uses=["lecture-lemma-1"],
    coq=[],
    generalization=ANY_PROCESS,
    **load_statement_text(__file__),
)
