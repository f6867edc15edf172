"""Remark 2.2: a credit moves only if its input is seen and its advisor is the most credible."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from rrla import Problem, example
from rrla.errors import OutOfReach
from rrla.ledger import (
    Claim,
    Every,
    Given,
    Index,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration import Law, fitted_law, law, mean, update
from rrla.routes.enumeration.averages import enumerate_unordered_samples
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import MAX_RUN_COUNT
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_after_training
from rrla.setting.problem import Matrix

type History = tuple[()]

# The routes try the first cycle, from initial credits that vary with the problem.
PAST = Index(lambda problem: {"no cycles": ()}, "history", Every("list cycle"))


def select_initial_advisor(problem: Problem, x: int) -> int:
    """h_j(x) in the first cycle."""
    return max((credit, h) for h, credit in enumerate(problem.initial_credit[x]))[1]


most_credible = Given(
    "most_credible(past, x, h)",
    r"1_{\{#3 = h_j(#2)\}}",
    "1 if $h$ is the most credible advisor at $x$ after the past cycles, else 0",
    lambda problem, past, x, h: select_initial_advisor(problem, x) == h,
)


@lru_cache(maxsize=64)
def enumerate_first_cycle(problem: Problem) -> Law[tuple[frozenset[int], Matrix]]:
    """Return the joint distribution of the set of validation inputs and the credits c₁."""
    validations = enumerate_unordered_samples(
        problem, problem.V, functions=problem.class_size * problem.I
    )
    return law(
        (
            (frozenset(x for x, _ in sample), update(problem, problem.initial_credit, f, sample)),
            probability * fit_probability,
        )
        for f, fit_probability in fitted_law(problem).items()
        for sample, probability in validations.items()
    )


# ---- The change in one credit. Its mean square is 0 only if the credit surely stays.

move = Quantity(
    "move(past, x, h)",
    r"\mathrm{E}[(c_{j+1}(#2, #3) - c_j(#2, #3))^2 \mid #1]",
    "the mean square of the next change in $c(x, h)$, given the past cycles",
)


@move.symbolic
def derive_square_increment(s: ProblemSymbols, past: History, x: int, h: int) -> sp.Expr:
    problem = s.problem

    def derive_point_increment(w: int, fitted: int, y: int) -> sp.Expr:
        return int(select_initial_advisor(problem, w) == h and w == x) * s.R(
            w, problem.answer(h, w) if h else fitted, y, h
        )

    return derive_average_after_training(s, derive_point_increment, s.V, power=2)


@move.enumerated
def enumerate_square_increment(problem: Problem, past: History, x: int, h: int) -> Fraction:
    return mean(
        enumerate_first_cycle(problem),
        lambda outcome: (outcome[1][x][h] - problem.initial_credit[x][h]) ** 2,
    )


@move.simulated
def simulate_square_increment(
    problem: Problem, trial: Trial, past: History, x: int, h: int
) -> Interval:
    change = trial.runs(problem, runs=MAX_RUN_COUNT).credit[:, x, h] - float(
        problem.initial_credit[x][h]
    )
    return trial.mean(change**2, 0, problem.reward_bound**2)


move_if_unseen = Quantity(
    "move_if_unseen(past, x, h)",
    r"\mathrm{E}[(c_{j+1}(#2, #3) - c_j(#2, #3))^2;\ #2 \text{ unseen} \mid #1]",
    "the mean square of the next change in $c(x, h)$, counted only if no validation input is $x$",
)


@move_if_unseen.symbolic
def derive_square_increment_if_unseen(s: ProblemSymbols, past: History, x: int, h: int) -> sp.Expr:
    if s.problem.I == 1:
        return s.step("The only input is never unseen", sp.Integer(0))
    others = {s.pi[w]: int(w != x) * s.pi[w] / (1 - s.pi[x]) for w in s.inputs}
    return s.step(
        r"Given that $x$ is unseen, the points are independent, with $\pi(x) = 0$. Weigh by that "
        "probability",
        (1 - s.pi[x]) ** s.problem.V * derive_square_increment(s, past, x, h).xreplace(others),
    )


@move_if_unseen.enumerated
def enumerate_square_increment_if_unseen(
    problem: Problem, past: History, x: int, h: int
) -> Fraction:
    start = problem.initial_credit[x][h]
    return mean(
        enumerate_first_cycle(problem),
        lambda outcome: (x not in outcome[0]) * (outcome[1][x][h] - start) ** 2,
    )


@move_if_unseen.simulated
def simulate_square_increment_if_unseen(
    problem: Problem, trial: Trial, past: History, x: int, h: int
) -> Interval:
    """Sample from ρ given X ≠ x. That can change f̂, but not whether a credit changes."""
    if problem.I == 1:
        raise OutOfReach("no sample lacks the only input")
    rows = (
        tuple((w != x) * r / (1 - problem.pi[x]) for r in row) for w, row in enumerate(problem.rho)
    )
    runs = trial.runs(problem, runs=MAX_RUN_COUNT, change=(0, replace(problem, rho=tuple(rows))))
    change = runs.credit[:, x, h] - float(problem.initial_credit[x][h])
    return trial.mean(float(1 - problem.pi[x]) ** problem.V * change**2, 0, problem.reward_bound**2)


MODEL_LEADS_AT_X = replace(
    TWO_INPUTS, initial_credit=((Fraction(1), Fraction(0)), (Fraction(-1), Fraction(2)))
)

statement = Statement(
    id="remark-2.2",
    title="Which credits a cycle can change",
    location="Section 2, Remark 2.2",
    order=20,
    indices={"past": PAST},
    quantities=[move, move_if_unseen, most_credible],
    claims=[
        Claim(
            "an input that is not seen",
            "move_if_unseen(past, x, h) == 0",
            rivals=[Rival("seen or not", "move(past, x, h) == 0")],
            coq="not_seen",
        ),
        Claim(
            "an advisor who does not lead",
            "move(past, x, h) == 0",
            where="most_credible(past, x, h) == 0",
            rivals=[Rival("every advisor is scored", "move(past, x, h) > 0")],
            coq="not_leading",
        ),
    ],
    examples={
        "the model leads at x": MODEL_LEADS_AT_X,
        "three advisors": example("three-advisors"),
    },
    coq=["Preliminaries"],
    **load_statement_text(__file__),
)
