"""Equation (3): Γ_T tends to Γ almost surely, at once for the whole class."""

from fractions import Fraction
from itertools import product, starmap

import numpy as np
import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import IN_CLASS, list_small_class
from proofs.definitions.realizations import (
    REALIZATION,
    state_almost_sure_limit,
)
from rrla import Problem, example
from rrla.ledger import (
    Cited,
    Claim,
    Given,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration import Gamma_T, mean
from rrla.routes.enumeration.averages import enumerate_average_moment, enumerate_unordered_samples
from rrla.routes.point_functions import PointFunction
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_average_moment, simulate_sample_averages
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import Points, derive_average_moment, derive_sample_expectation
from rrla.setting.problem import Predictor


def build_deviation(problem: Problem, f: Predictor) -> PointFunction[Fraction]:
    """Return R(x, f(x), y, 0) − Γ(f), whose training sample average is Γ_T(f) − Γ(f)."""
    Gamma = problem.Gamma(f)
    return lambda x, y: problem.R(x, f[x], y, 0) - Gamma


def build_symbolic_deviation(s: ProblemSymbols, f: Predictor) -> PointFunction[sp.Expr]:
    Gamma = sum(s.pi[x] * s.derive_expected_reward(x, f[x], 0) for x in s.inputs)
    return lambda x, y: s.R(x, f[x], y, 0) - Gamma


def compute_reward_variance(problem: Problem, f: Predictor) -> Fraction:
    g, cells = build_deviation(problem, f), product(range(problem.I), range(problem.J))
    return sum((problem.rho[x][y] * g(x, y) ** 2 for x, y in cells), Fraction(0))


rho_error_limit = Limit(
    "rho_error_limit",
    r"\lim_T \max_{x, y} |\rho_T(x, y) - \rho(x, y)|",
    "the almost sure limit of the largest error in the empirical law, along one growing sample",
    inline=state_almost_sure_limit("rho_error p (history run n w)", "growing_sample"),
)
Gamma_error_limit = Limit(
    "Gamma_error_limit",
    r"\lim_T \max_f |\Gamma_T(f) - \Gamma(f)|",
    "the almost sure limit of the largest error in the class, along one growing sample",
    inline=state_almost_sure_limit("Gamma_error p (history run n w)", "growing_sample"),
)
reward_variance = Given(
    "reward_variance(f)",
    r"\sigma^2(#1)",
    "the variance of $R(X, f(X), Y, 0)$",
    compute_reward_variance,
)
square_error = Quantity(
    "square_error(f)",
    r"\mathrm{E}(\Gamma_T(#1) - \Gamma(#1))^2",
    "the mean square of the error in $f$'s empirical reward",
)


@square_error.symbolic
def derive_square_error(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    return derive_average_moment(s, build_symbolic_deviation(s, f), s.problem.T, power=2)


@square_error.enumerated
def enumerate_square_error(problem: Problem, f: Predictor) -> Fraction:
    return enumerate_average_moment(
        problem, build_deviation(problem, f), problem.T, problem.class_size, power=2
    )


@square_error.simulated
def simulate_square_error(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    return simulate_average_moment(problem, trial, build_deviation(problem, f), problem.T, power=2)


worst_square_error = Quantity(
    "worst_square_error",
    r"\mathrm{E} \max_f (\Gamma_T(f) - \Gamma(f))^2",
    "the mean square of the largest error in the class",
)


@worst_square_error.symbolic
def derive_max_square_error(s: ProblemSymbols) -> sp.Expr:
    problem = s.problem

    def derive_max_square(sample: Points) -> sp.Expr:
        f = max(
            problem.iter_predictors(),
            key=lambda f: sum(starmap(build_deviation(problem, f), sample)) ** 2,
        )
        g = build_symbolic_deviation(s, f)
        return (sum(g(x, y) for x, y in sample) / problem.T) ** 2

    return derive_sample_expectation(s, derive_max_square)


@worst_square_error.enumerated
def enumerate_max_square_error(problem: Problem) -> Fraction:
    samples = enumerate_unordered_samples(problem, problem.T, problem.class_size)
    Gamma = {f: problem.Gamma(f) for f in problem.iter_predictors()}
    return mean(
        samples, lambda sample: max((Gamma_T(problem, f, sample) - Gamma[f]) ** 2 for f in Gamma)
    )


@worst_square_error.simulated
def simulate_max_square_error(problem: Problem, trial: Trial) -> Interval:
    deviations = [build_deviation(problem, f) for f in list_small_class(problem).values()]
    errors = np.abs([simulate_sample_averages(problem, trial, g, problem.T) for g in deviations])
    max_deviation = max(
        abs(g(x, y)) for g in deviations for x in range(problem.I) for y in range(problem.J)
    )
    return trial.mean(errors.max(axis=0) ** 2, 0, max_deviation**2)


statement = Statement(
    id="equation-3",
    title="Γ_T tends to Γ over the whole class",
    location="Section 3, equation (3)",
    order=29,
    indices={"f": IN_CLASS},
    quantities=[
        rho_error_limit,
        Gamma_error_limit,
        square_error,
        worst_square_error,
        reward_variance,
    ],
    claims=[
        Claim("the empirical law", "rho_error_limit == 0", coq="empirical_law"),
        Claim("(3)", "Gamma_error_limit == 0", coq="whole_class"),
        Claim(
            "the rate for one predictor",
            "square_error(f) == reward_variance(f)/T",
            rivals=[Rival("T² for T", "square_error(f) == reward_variance(f)/T^2")],
            ours=True,
            coq="rate_for_one",
        ),
        Claim(
            "the rate for the class",
            "worst_square_error <= sum(square_error(f) for f)",
            rivals=[
                Rival(
                    "the maximum taken outside", "worst_square_error <= max(square_error(f) for f)"
                )
            ],
            ours=True,
            coq="rate_for_all",
        ),
    ],
    examples={"base, T = 3": example("base").resized(T=3), "two inputs": TWO_INPUTS},
    proof=[
        Cited(r"Each of the finitely many $\rho_T(x, y)$ tends to $\rho(x, y)$.", "the strong law"),
        Step(
            r"If they are all within $\varepsilon$, each $\Gamma_T(f)$ is within "
            r"$IJ \cdot M\varepsilon$ of $\Gamma(f)$, where $M$ bounds $R$. Inductive step: add "
            r"one of the $IJ$ terms $R\cdot(\rho_T - \rho)$ to $n$ others.",
            given=["abs(total) <= n*M*eps", "abs(R) <= M", "abs(rho_T - rho) <= eps"],
            then="abs(total + R*(rho_T - rho)) <= (n + 1)*M*eps",
        ),
    ],
    coq=["Preliminaries", REALIZATION],
    **load_statement_text(__file__),
)
