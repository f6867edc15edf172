"""Section 2's credits and selected advisors after n cycles, under RRLA and under NRLA."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import sympy as sp

from rrla import Problem, exact
from rrla.ledger import Every, Given, Index, Interval, Quantity, Range
from rrla.routes.enumeration import mean, most_credible
from rrla.routes.enumeration.credits import enumerate_credit_distribution
from rrla.routes.simulation import Runs, Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.credits import derive_credit_expectation, select_advisor
from rrla.runtime.budget import set_time_limit
from rrla.setting.problem import Algorithm

# A statement asks for many of these values, so each route stops early.
ENGINE_SECONDS = 1.0
SIMULATED_CYCLES = 600_000  # over all the runs at one n and one input
MIN_RUN_COUNT, MAX_RUN_COUNT = 2000, 50_000

SHARES = Index(
    lambda problem: [Fraction(1, 2)],
    coq=Every.within(Range("real", 0, 1, low_open=True, high_open=True)),
)  # the ε of (5) and (6)
EVERY_CYCLE = Every.within(Range("integer", 1))
FEW_CYCLES = Index(lambda problem: (1, 2, 3), coq=EVERY_CYCLE)
# Every route reaches three cycles. The engine and the simulation go on, if that is cheap.
CYCLES = Index(
    lambda problem: (
        (1, 2, 3, 24) if problem.I == problem.k == problem.T == 1 and problem.V <= 2 else (1, 2, 3)
    ),
    coq=EVERY_CYCLE,
)

c0 = Given(
    "c0(x, h)",
    "c_0(#1, #2)",
    "the initial credit",
    lambda problem, x, h: problem.initial_credit[x][h],
)


# ---- The credits after n cycles


def simulate_runs(problem: Problem, trial: Trial, n: int, algorithm: Algorithm = "rrla") -> Runs:
    runs = min(max(SIMULATED_CYCLES // (max(n, 1) * problem.I), MIN_RUN_COUNT), MAX_RUN_COUNT)
    return trial.runs(problem, n, runs, algorithm)


class CreditQuantities(NamedTuple):
    mean_credit: Quantity
    chosen: Quantity
    turns: Quantity


def _define_credit_quantities(algorithm: Algorithm, prefix: str, accent: str) -> CreditQuantities:
    qualifier = f"under {algorithm.upper()}"
    mean_credit = Quantity(
        f"{prefix}mean_credit(n, x, h)",
        rf"\mathrm{{E}}\,{accent}c_{{#1}}(#2, #3)/#1",
        rf"$\mathrm{{E}}\,c_n(x, h)/n$ {qualifier}",
    )
    chosen = Quantity(
        f"{prefix}chosen(n, x, h)",
        rf"\mathrm{{P}}({accent}h_{{#1}}(#2) = #3)",
        f"the probability that $h$ leads at $x$ after $n$ cycles {qualifier}",
    )
    turns = Quantity(
        f"{prefix}turns(n, x, h)",
        rf"\mathrm{{E}}\,{accent}N_{{#1}}(#2, #3)",
        f"the mean number of the first $n$ cycles in which $h$ advises at $x$ {qualifier}",
    )

    @mean_credit.symbolic
    def derive_mean_credit(s: ProblemSymbols, n: int, x: int, h: int) -> sp.Expr:
        return s.step(
            r"Each cycle multiplies by the probability of a fit and by a term of $(\sum \rho)^V$, "
            r"and "
            "moves the leader's credit. Weigh each final credit, over $n$, by its probability",
            derive_credit_expectation(s, n, x, algorithm, lambda c: c[h] / n),
        )

    @mean_credit.enumerated
    def enumerate_mean_credit(problem: Problem, n: int, x: int, h: int) -> Fraction:
        return mean(enumerate_credit_distribution(problem, n, algorithm), lambda c: c[x][h] / n)

    @mean_credit.engine
    def compute_mean_credit(problem: Problem, n: int, x: int, h: int) -> Fraction:
        with set_time_limit(ENGINE_SECONDS):
            return exact.mean_credit(problem, n, algorithm)[x][h]

    @mean_credit.simulated
    def simulate_mean_credit(problem: Problem, trial: Trial, n: int, x: int, h: int) -> Interval:
        start, credit = (
            problem.initial_credit[x][h] / n,
            simulate_runs(problem, trial, n, algorithm).credit,
        )
        return trial.mean(
            credit[:, x, h] / n, start - problem.reward_bound, start + problem.reward_bound
        )

    def derive_selection(s: ProblemSymbols, n: int, x: int, h: int) -> sp.Expr:
        return derive_credit_expectation(s, n, x, algorithm, lambda c: select_advisor(c) == h)

    @chosen.symbolic
    def derive_selection_probability(s: ProblemSymbols, n: int, x: int, h: int) -> sp.Expr:
        return s.step(
            "Add the probabilities of the credits at which $h$ leads", derive_selection(s, n, x, h)
        )

    @chosen.enumerated
    def enumerate_selection_probability(problem: Problem, n: int, x: int, h: int) -> Fraction:
        return mean(
            enumerate_credit_distribution(problem, n, algorithm), lambda c: most_credible(c[x]) == h
        )

    @chosen.engine
    def compute_selection_probability(problem: Problem, n: int, x: int, h: int) -> Fraction:
        with set_time_limit(ENGINE_SECONDS):
            return exact.chosen(problem, n, algorithm)[x][h]

    @chosen.simulated
    def simulate_selection_probability(
        problem: Problem, trial: Trial, n: int, x: int, h: int
    ) -> Interval:
        return trial.chance(simulate_runs(problem, trial, n, algorithm).chosen[:, x] == h)

    # The latest cycle comes first in each sum, so that OutOfReach is raised before any work.

    @turns.symbolic
    def derive_selection_count(s: ProblemSymbols, n: int, x: int, h: int) -> sp.Expr:
        total = sp.Add(*(derive_selection(s, j, x, h) for j in reversed(range(n))))
        return s.step("Add the probabilities that $h$ leads after 0 to $n - 1$ cycles", total)

    @turns.enumerated
    def enumerate_selection_count(problem: Problem, n: int, x: int, h: int) -> Fraction:
        return sum(
            (enumerate_selection_probability(problem, j, x, h) for j in reversed(range(n))),
            Fraction(0),
        )

    @turns.engine
    def compute_selection_count(problem: Problem, n: int, x: int, h: int) -> Fraction:
        with set_time_limit(ENGINE_SECONDS / max(n / 2, 1)):
            by_cycle = [exact.chosen(problem, j, algorithm)[x][h] for j in reversed(range(n))]
        return sum(by_cycle, Fraction(0))

    @turns.simulated
    def simulate_selection_count(
        problem: Problem, trial: Trial, n: int, x: int, h: int
    ) -> Interval:
        return trial.mean(simulate_runs(problem, trial, n, algorithm).turns[:, x, h], 0, n)

    return CreditQuantities(mean_credit, chosen, turns)


mean_credit, chosen, turns = _define_credit_quantities("rrla", "", "")
nrla_mean_credit, nrla_chosen, nrla_turns = _define_credit_quantities("nrla", "nrla_", r"\hat ")


@lru_cache(maxsize=64)
def _compute_partial_expectations(problem: Problem, n: int, x: int) -> dict[int, list[Fraction]]:
    """Return E{1(h_n(x) = h) c_n(x, ·)} for each advisor h that can be selected."""
    with set_time_limit(ENGINE_SECONDS / (20 * problem.I)):
        distribution = exact.credit_law(problem, x, n)
    expectations: dict[int, list[Fraction]] = {}
    for credits, probability in distribution.items():
        totals = expectations.setdefault(select_advisor(credits), [Fraction(0)] * len(credits))
        for g, credit in enumerate(credits):
            if credit:
                totals[g] += probability * credit
    return expectations


def define_credit_expectation(quantity: Quantity, value: Callable[..., Any]) -> Quantity:
    """Register every route of `quantity`(n, x, ...) = E `value`(c_n(x, ·), h_n(x), n, ...).

    `value` must be linear in the credits, at most the largest |credit| in absolute value, and
    accept numpy arrays.
    """

    @quantity.symbolic
    def derive_expectation(s: ProblemSymbols, n: int, x: int, *at: int) -> sp.Expr:
        expectation = derive_credit_expectation(
            s, n, x, "rrla", lambda c: value(c, select_advisor(c), n, *at)
        )
        return s.step(
            "Weigh its value at each row of credits by the row's probability", expectation
        )

    @quantity.enumerated
    def enumerate_expectation(problem: Problem, n: int, x: int, *at: int) -> Fraction:
        return mean(
            enumerate_credit_distribution(problem, n),
            lambda c: value(c[x], most_credible(c[x]), n, *at),
        )

    @quantity.engine
    def compute_expectation(problem: Problem, n: int, x: int, *at: int) -> Fraction:
        by_advisor = _compute_partial_expectations(problem, n, x).items()
        return sum((value(credits, h, n, *at) for h, credits in by_advisor), Fraction(0))

    @quantity.simulated
    def simulate_expectation(problem: Problem, trial: Trial, n: int, x: int, *at: int) -> Interval:
        runs = simulate_runs(problem, trial, n)
        max_credit = max(map(abs, problem.initial_credit[x])) + n * problem.reward_bound
        return trial.mean(
            value(runs.credit[:, x].T, runs.chosen[:, x], n, *at), -max_credit, max_credit
        )

    return quantity
