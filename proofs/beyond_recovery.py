"""After a change of distribution, the old advisor must first spend the credit that it has saved."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import sympy as sp

from proofs.beyond_lock_in import LOCKS_IN, SETTLES, handicap, satisfies_lock_in_hypotheses
from proofs.definitions import walks
from proofs.definitions.credits import c0
from proofs.definitions.walk_problems import FAR_AHEAD, Sweep, build_cycle_index
from proofs.remark_3_3 import mu
from rrla import Problem, exact, loads
from rrla.ledger import (
    Claim,
    Defined,
    Every,
    Given,
    Index,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    format_coq_list,
    load_statement_text,
)
from rrla.routes.enumeration import mean, most_credible
from rrla.routes.enumeration.walks import enumerate_credits_after_change
from rrla.routes.simulation import Trial
from rrla.routes.simulation.walks import simulate_runs_with_change
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.walks import derive_selection_after_change
from rrla.setting.problem import Matrix


def rotate_labels(problem: Problem) -> Matrix:
    """Return ρ with each row rotated cyclically by one label."""
    return tuple((row[-1], *row[:-1]) for row in problem.rho)


@lru_cache(maxsize=256)
def replace_distribution(problem: Problem, new: Matrix) -> Problem:
    return replace(problem, rho=new)


NEW_DISTRIBUTION = Index(
    lambda problem: {"labels moved round": rotate_labels(problem)},
    "distribution",
    Every(
        "nat -> nat -> R",
        "valid (with_rho p #)",
        lambda new: f"fun x y => nth y (nth x {format_coq_list(new)}%R []) 0%R",
    ),
)

mu_after = Given(
    "mu_after(new, h, x)",
    r"\mu^{#1}_{#2}(#3)",
    "the drift of $h$'s credit at $x$ under the new distribution",
    lambda problem, new, h, x: walks.compute_drift(replace_distribution(problem, new), x, h),
)
chosen_after = Quantity(
    "chosen_after(new, m, n, x, h)",
    r"\mathrm{P}^{#1}_{#2}(h_{#2 + #3}(#4) = #5)",
    "the probability that $h$ leads at $x$, $n$ cycles after a change to the new distribution at "
    "cycle $m$",
)
turns_after = Quantity(
    "turns_after(new, m, n, x, h)",
    r"\mathrm{E}^{#1}_{#2}\,N'_{#3}(#4, #5)",
    "$h$'s mean number of turns at $x$ in the $n$ cycles after such a change at cycle $m$",
)


@chosen_after.symbolic
def derive_selection_probability_after(
    s: ProblemSymbols, new: Matrix, m: int, n: int, x: int, h: int
) -> sp.Expr:
    selection_weights = derive_selection_after_change(
        s, replace_distribution(s.problem, new), m, n, x, h
    )
    return s.step("Add over the paths after which $h$ leads", selection_weights[n])


@turns_after.symbolic
def derive_selection_count_after(
    s: ProblemSymbols, new: Matrix, m: int, n: int, x: int, h: int
) -> sp.Expr:
    selection_weights = derive_selection_after_change(
        s, replace_distribution(s.problem, new), m, n, x, h
    )
    return s.step("Add the probabilities that $h$ leads, by cycle", sp.Add(*selection_weights[:n]))


@chosen_after.enumerated
def enumerate_selection_probability_after(
    problem: Problem, new: Matrix, m: int, n: int, x: int, h: int
) -> Fraction:
    return mean(
        enumerate_credits_after_change(problem, replace_distribution(problem, new), m, n),
        lambda c: most_credible(c[x]) == h,
    )


@turns_after.enumerated
def enumerate_selection_count_after(
    problem: Problem, new: Matrix, m: int, n: int, x: int, h: int
) -> Fraction:
    return sum(
        (
            enumerate_selection_probability_after(problem, new, m, j, x, h)
            for j in reversed(range(n))
        ),
        Fraction(0),
    )


@lru_cache(maxsize=64)
def _compute_selection_probabilities(
    problem: Problem, new: Matrix, m: int, n: int, x: int
) -> list[list[Fraction]]:
    cycles = [walks.compute_increment_weights(problem, x)] * m + [
        walks.compute_increment_weights(replace_distribution(problem, new), x)
    ] * n
    history = exact.compute_selection_weights(exact.scale_initial_credits(problem, x), cycles)
    return [
        [Fraction(weight, sum(selection_weights)) for weight in selection_weights]
        for selection_weights in history[m:]
    ]


@chosen_after.engine
def compute_selection_probability_after(
    problem: Problem, new: Matrix, m: int, n: int, x: int, h: int
) -> Fraction:
    return _compute_selection_probabilities(problem, new, m, n, x)[n][h]


@turns_after.engine
def compute_selection_count_after(
    problem: Problem, new: Matrix, m: int, n: int, x: int, h: int
) -> Fraction:
    return sum(
        (
            selection_weights[h]
            for selection_weights in _compute_selection_probabilities(problem, new, m, n, x)[:n]
        ),
        Fraction(0),
    )


@chosen_after.simulated
def simulate_selection_probability_after(
    problem: Problem, trial: Trial, new: Matrix, m: int, n: int, x: int, h: int
) -> Interval:
    return trial.chance(
        simulate_runs_with_change(problem, trial, replace_distribution(problem, new), m, n).chosen[
            :, x
        ]
        == h
    )


@turns_after.simulated
def simulate_selection_count_after(
    problem: Problem, trial: Trial, new: Matrix, m: int, n: int, x: int, h: int
) -> Interval:
    def estimate_selection_count(cycle_count: int) -> Interval:
        runs = simulate_runs_with_change(
            problem, trial, replace_distribution(problem, new), m, cycle_count
        )
        return trial.mean(runs.turns[:, x, h], 0, m + cycle_count)

    return estimate_selection_count(n) - estimate_selection_count(0)


def has_negative_drift_after_change(problem: Problem) -> bool:
    return any(
        walks.compute_drift(replace_distribution(problem, rotate_labels(problem)), x, problem.h(x))
        < 0
        for x in range(problem.I)
    )


runner_up = Given(
    "runner_up(x)",
    r"c_0^{(2)}(#1)",
    "the second-highest initial credit at $x$",
    lambda problem, x: sorted(problem.initial_credit[x])[-2] if problem.k else 0,
)
savings = Defined(
    "savings(new, m, n, l, x, h)",
    r"y^{#1}_{#2, #3, #4}(#5, #6)",
    "how far above the runner-up's start $h$'s drifts take it, if it leads from cycle $l$ to "
    "$m + n$",
    "c0(x, h) - runner_up(x) + (m - l)*mu(h, x) + n*mu_after(new, h, x)",
    [c0, runner_up, mu, mu_after],
)
turns_per_age = Limit(
    "turns_per_age(new, x, h)",
    r"\lim_m \mathrm{E}^{#1}_m\,N'_\infty(#2, #3)/m",
    "the limit in $m$ of $h$'s mean number of turns at $x$ after a change at cycle $m$, over $m$",
)

REPLACED = "min(right(h, x), -mu_after(new, h, x), mu_after(new, g, x)) > 0"
AT_MOST = (
    "abs(mu_after(new, h, x)) * turns_after(new, m, n, x, h)"
    " <= m*mu(h, x) + max(0, c0(x, h) - c0(x, g)) + largest_fall(g, x) + mean_stray(h, x)"
    " + largest_fall(h, x) + step_range(g, x)^2 / (8*mu_after(new, g, x))"
)
TURNED_BAD = f"min(right(h, x), -mu_after(new, h, x), {SETTLES}) > 0"
OUSTED = (
    "(handicap(t, x)*settling_rate(t, x)^l"
    " + exp(-2*max(0, savings(new, m, n, l, x, h))^2 / ((m + n)*step_range(h, x)^2)))"
)
STILL_LEADS = f"chosen_after(new, m, n, x, h) >= 1 - {OUSTED}"
SWAP = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["b"]]
joint = { x = [19, 1] }
experts = { expert = ["a"] }
""")
SLOW_TO_FORGET = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a"]]
joint = { x = [9, 1] }
experts = { expert = ["b"] }
reward = [{ advisor = "model", matrix = [[2, -1], [-1, 1]] }]
initial_credit = { x = [0, 1] }
""")
TWO_INPUTS = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "a"]]
joint = { x = [9, 1], z = [1, 4] }
experts = { expert = ["b", "b"] }
""")

statement = Statement(
    id="beyond-recovery",
    title="Recovery from a change",
    location="This project",
    order=6,
    hypotheses=LOCKS_IN,
    indices={
        "new": NEW_DISTRIBUTION,
        "m": build_cycle_index([1], [20], min_value=1),
        "n": build_cycle_index([2], [10, 50]),
        "l": Index(lambda problem: (0, 8), coq=Every("nat")),
        "t": walks.TILT,
    },
    quantities=[
        *(turns_after, chosen_after, turns_per_age, savings, handicap),
        *(walks.settling_rate, walks.mean_stray),
    ],
    claims=[
        Claim(
            "turns for each cycle of age",
            "turns_per_age(new, x, h) == mu(h, x) / abs(mu_after(new, h, x))",
            where=REPLACED,
            ours=True,
            coq="turns_per_age",
        ),
        Claim(
            "at most this many turns",
            AT_MOST,
            where=REPLACED,
            rivals=[
                Rival("whatever its age", AT_MOST.replace("m*mu(h, x) + ", "")),
                Rival("at the old speed", AT_MOST.replace("abs(mu_after(new, h, x))", "mu(h, x)")),
            ],
            ours=True,
            coq="at_most",
        ),
        Claim(
            "still in the lead",
            STILL_LEADS,
            where=TURNED_BAD,
            rivals=[Rival("half the range", STILL_LEADS.replace("-2*", "-8*"))],
            ours=True,
            coq="still_in_the_lead",
        ),
        Claim(
            "at least this many turns",
            f"turns_after(new, m, n, x, h) >= n * (1 - {OUSTED})",
            where=TURNED_BAD,
            rivals=[Rival("every turn", "turns_after(new, m, n, x, h) >= n", witness=TWO_INPUTS)],
            ours=True,
            coq="at_least",
        ),
    ],
    examples={
        "swap": SWAP,
        "slow to forget": SLOW_TO_FORGET,
        "two inputs": TWO_INPUTS,
        "far ahead": FAR_AHEAD,
    },
    sweep=Sweep(
        "+- -+ +-- -+ -+-",
        lambda problem: (
            satisfies_lock_in_hypotheses(problem) and has_negative_drift_after_change(problem)
        ),
    ),
    uses=["beyond-lock-in"],
    coq=["Change"],
    **load_statement_text(__file__),
)
