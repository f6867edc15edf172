"""Equation (2): the empirical reward of a fixed predictor is unbiased."""

from fractions import Fraction

import sympy as sp

from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.losses import IN_CLASS
from rrla import Problem, example
from rrla.ledger import Claim, Interval, Quantity, Rival, Statement, Step, load_statement_text
from rrla.routes.enumeration.averages import enumerate_average_moment
from rrla.routes.point_functions import PointFunction
from rrla.routes.simulation import Trial
from rrla.routes.simulation.averages import simulate_average_moment
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.averages import derive_average_moment
from rrla.setting.problem import Predictor

mean_Gamma_T = Quantity(
    "mean_Gamma_T(f)", r"\mathrm{E}\,\Gamma_T(#1)", "the mean of $f$'s empirical reward"
)


@mean_Gamma_T.symbolic
def derive_empirical_reward(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    return derive_average_moment(s, lambda x, y: s.R(x, f[x], y, 0), s.symbol("T", s.problem.T))


@mean_Gamma_T.enumerated
def enumerate_empirical_reward(problem: Problem, f: Predictor) -> Fraction:
    return enumerate_average_moment(
        problem, lambda x, y: problem.R(x, f[x], y, 0), problem.T, problem.class_size
    )


@mean_Gamma_T.simulated
def simulate_empirical_reward(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    return simulate_average_moment(problem, trial, lambda x, y: problem.R(x, f[x], y, 0), problem.T)


mean_rho_T = Quantity(
    "mean_rho_T(x, y)",
    r"\mathrm{E}\,\rho_T(#1, #2)",
    "the mean share of training points equal to $(x, y)$",
)


def build_point_indicator(x: int, y: int) -> PointFunction[int]:
    return lambda *point: int(point == (x, y))


@mean_rho_T.symbolic
def derive_empirical_frequency(s: ProblemSymbols, x: int, y: int) -> sp.Expr:
    return derive_average_moment(s, build_point_indicator(x, y), s.symbol("T", s.problem.T))


@mean_rho_T.enumerated
def enumerate_empirical_frequency(problem: Problem, x: int, y: int) -> Fraction:
    return enumerate_average_moment(
        problem, build_point_indicator(x, y), problem.T, functions=problem.I * problem.J
    )


@mean_rho_T.simulated
def simulate_empirical_frequency(problem: Problem, trial: Trial, x: int, y: int) -> Interval:
    return simulate_average_moment(problem, trial, build_point_indicator(x, y), problem.T)


statement = Statement(
    id="equation-2",
    title="The empirical reward is unbiased",
    location="Section 3, equation (2)",
    order=28,
    indices={"f": IN_CLASS},
    quantities=[mean_Gamma_T, mean_rho_T],
    claims=[
        Claim(
            "the empirical law",
            "mean_rho_T(x, y) == rho(x, y)",
            rivals=[Rival("p for ρ", "mean_rho_T(x, y) == p(y, x)")],
            coq="empirical_law",
        ),
        Claim(
            "(2)",
            "mean_Gamma_T(f) == Gamma(f)",
            rivals=[Rival("a sum for the average", "mean_Gamma_T(f) == T*Gamma(f)")],
            coq="unbiased",
        ),
    ],
    examples={"two inputs": TWO_INPUTS, "base": example("base")},
    proof=[
        Step(
            r"Each point adds $\rho(x, y)$ to the mean count of $(x, y)$. By induction on $T$, "
            r"$\rho_T$ has mean $\rho$.",
            given=["T >= 0", "count == T*rho"],
            then="(count + rho)/(T + 1) == rho",
        ),
        Step(
            r"$\Gamma_T(f) - \Gamma(f)$ is a sum of terms $R\cdot(\rho_T - \rho)$. Add their "
            "means one at a time.",
            given=["total == 0", "share == rho"],
            then="total + R*(share - rho) == 0",
        ),
    ],
    coq=["Preliminaries"],
    **load_statement_text(__file__),
)
