"""Theorem 4: a Doob martingale is a martingale.

As printed: if E|f| < ∞ and W_i = E[f(U₁, …, U_m) | U₁, …, U_i], then E|W_i| < ∞ and
E[W_{i+1} | U₁, …, U_i] = W_i. Below, these expectations are derived, enumerated and simulated.
"""

from fractions import Fraction

import sympy as sp

from proofs.definitions.martingales import (
    ANY_PROCESS,
    DEPENDENT_PAIR,
    DOOB,
    TREES,
    build_doob_martingale,
    build_W_variable,
)
from proofs.lecture_lemma_1 import mean_X
from rrla.ledger import Claim, Interval, Quantity, Rival, Statement, Step, load_statement_text
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import History, Tree

next_W = Quantity(
    "next_W(past)",
    r"\mathrm{E}[W_{i+1} \mid #1]",
    r"the mean of $W_{i+1}$, given that $U_1, \dots, U_i$ have taken these values",
)


@next_W.symbolic
def derive_next_W(s: TreeSymbols, past: History) -> sp.Expr:
    return s.step(
        "Average $W$ over the next value", s.derive_iterated_expectation(s.W, past, len(past) + 1)
    )


@next_W.enumerated
def enumerate_next_W(tree: Tree, past: History) -> Fraction:
    return enumerate_expectation(tree, build_W_variable(tree, len(past) + 1), past)


@next_W.simulated
def simulate_next_W(tree: Tree, trial: Trial, past: History) -> Interval:
    return simulate_paths(tree, trial, past).estimate_expectation(
        build_W_variable(tree, len(past) + 1)
    )


size_W = Quantity("size_W(i)", r"\mathrm{E}|W_{#1}|", "the mean of $|W_i|$")


@size_W.symbolic
def derive_absolute_W(s: TreeSymbols, i: int) -> sp.Expr:
    return s.derive_iterated_expectation(lambda past: abs(s.W(past)), depth=i)


@size_W.enumerated
def enumerate_absolute_W(tree: Tree, i: int) -> Fraction:
    return enumerate_expectation(tree, lambda path: abs(tree.W[path[:i]]))


@size_W.simulated
def simulate_absolute_W(tree: Tree, trial: Trial, i: int) -> Interval:
    return simulate_paths(tree, trial).estimate_expectation(lambda path: abs(tree.W[path[:i]]))


size_X = Quantity("size_X", r"\mathrm{E}|X|", r"the mean of $|X|$, where $X = f(U_1, \dots, U_m)$")


@size_X.symbolic
def derive_absolute_X(s: TreeSymbols) -> sp.Expr:
    return s.derive_iterated_expectation(lambda path: abs(s.f(path)))


@size_X.enumerated
def enumerate_absolute_X(tree: Tree) -> Fraction:
    return enumerate_expectation(tree, lambda path: abs(tree.f(path)))


@size_X.simulated
def simulate_absolute_X(tree: Tree, trial: Trial) -> Interval:
    return simulate_paths(tree, trial).estimate_expectation(lambda path: abs(tree.f(path)))


URN = build_doob_martingale(
    3,
    lambda past: {1: 2 - past.count(1), -1: 2 - past.count(-1)},
    lambda u: u[0] + u[1] + 3 * u[2],
    "three draws without replacement from 1, 1, -1, -1, with f = U₁ + U₂ + 3U₃",
)

statement = Statement(
    id="lecture-theorem-4",
    title="A Doob martingale is a martingale",
    location="Section 3, Theorem 4",
    order=25,
    domain=TREES,
    hypotheses=[DOOB],
    quantities=[next_W, size_W, size_X, mean_X],
    claims=[
        Claim(
            "the martingale property",
            "next_W(past) == W(past)",
            rivals=[Rival("W₀ for W_i", "next_W(past) == mean_X")],
            coq="martingale",
        ),
        Claim(
            "a finite mean",
            "size_W(i) <= size_X",
            rivals=[Rival("|E f| for E|f|", "size_W(i) <= abs(mean_X)")],
            coq="finite_mean",
        ),
    ],
    examples={"a dependent pair": DEPENDENT_PAIR, "an urn": URN},
    proof=[
        Step(
            "The size of a mean is at most the mean of the sizes. Inductive step: one more value.",
            given=["probability >= 0", "abs(total) <= sizes"],
            then="abs(total + probability*f) <= sizes + probability*abs(f)",
        ),
        Step(
            r"The two conditional means merge. For a next value $u$, let $\mathrm{P}_u$ be the "
            "probability of the past followed by $u$, and $S_u$ the sum of probability times $f$ "
            "over the paths that begin so. Inductive step: one more $u$.",
            given=["P_past > 0", "P_u > 0", "W_u == S_u/P_u", "mean == S/P_past"],
            then="mean + P_u/P_past*W_u == (S + S_u)/P_past",
        ),
    ],
    coq=[],
    generalization=ANY_PROCESS,
    **load_statement_text(__file__),
)
