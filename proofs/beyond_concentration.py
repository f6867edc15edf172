"""The lecture meets the paper: the corrected Fact 6 bounds the tails of c_n(x, h)/n."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
import sympy as sp

from proofs.beyond_lock_in import LOCKS_IN, SETTLES, handicap
from proofs.definitions import walks
from proofs.definitions.credits import simulate_runs
from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.walk_problems import FAR_AHEAD, TIMID_EXPERT, Sweep, build_cycle_index
from proofs.remark_3_3 import mu
from rrla import Problem, exact, loads
from rrla.ledger import (
    Claim,
    Every,
    Index,
    Interval,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration import Law, law, mean
from rrla.routes.enumeration.credits import enumerate_credit_distribution
from rrla.routes.simulation import Trial
from rrla.routes.simulation.walks import compute_credit_denominator
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.credits import derive_credit_expectation
from rrla.runtime.budget import set_time_limit


def define_tail_probability(name: str, relation: str, relation_text: str, side: int) -> Quantity:
    probability = Quantity(
        f"{name}(n, a, x, h)",
        rf"\mathrm{{P}}(c_{{#1}}(#3, #4) - c_0 {relation} #1 #2)",
        f"the probability that $h$ gains {relation_text} $a$ per cycle at $x$, over $n$ cycles",
    )

    def is_in_tail(problem: Problem, n: int, a: Fraction, x: int, h: int, credit: Fraction) -> bool:
        return side * (credit - problem.initial_credit[x][h] - n * a) >= 0

    @probability.symbolic
    def derive_tail_probability(s: ProblemSymbols, n: int, a: Fraction, x: int, h: int) -> sp.Expr:
        total = derive_credit_expectation(
            s, n, x, "rrla", lambda c: is_in_tail(s.problem, n, a, x, h, c[h])
        )
        return s.step("Add the probabilities of the credits that lie in the tail", total)

    @probability.enumerated
    def enumerate_tail_probability(
        problem: Problem, n: int, a: Fraction, x: int, h: int
    ) -> Fraction:
        return mean(
            enumerate_credit_distribution(problem, n),
            lambda c: is_in_tail(problem, n, a, x, h, c[x][h]),
        )

    @probability.engine
    def compute_tail_probability(problem: Problem, n: int, a: Fraction, x: int, h: int) -> Fraction:
        distribution = compute_advisor_credit_distribution(problem, n, x, h)
        return sum(
            (q for c, q in distribution.items() if is_in_tail(problem, n, a, x, h, c)), Fraction(0)
        )

    @probability.simulated
    def simulate_tail_probability(
        problem: Problem, trial: Trial, n: int, a: Fraction, x: int, h: int
    ) -> Interval:
        denominator = compute_credit_denominator(problem, x)
        increments = np.rint(
            (simulate_runs(problem, trial, n).credit[:, x, h] - float(problem.initial_credit[x][h]))
            * denominator
        )
        return trial.chance(side * (increments - float(n * a * denominator)) >= 0)

    return probability


@lru_cache(maxsize=64)
def compute_advisor_credit_distribution(problem: Problem, n: int, x: int, h: int) -> Law[Fraction]:
    with set_time_limit(0.5):
        return law(
            (c[h], probability) for c, probability in exact.credit_law(problem, x, n).items()
        )


gains_at_least = define_tail_probability("gains_at_least", r"\ge", "at least", 1)
gains_at_most = define_tail_probability("gains_at_most", r"\le", "at most", -1)


def build_level_index(*fractions: Fraction | int) -> Index:
    return Index(
        lambda problem: [fraction * problem.reward_bound for fraction in fractions], coq=Every("R")
    )


EXCESS = "max(0, a - max(0, mu(h, x)))"
UPPER = f"gains_at_least(n, a, x, h) <= exp(-2*n*{EXCESS}^2 / step_range(h, x)^2)"
UPPER_BY_POINTS = UPPER.replace("2*n", "2*n*V")
LATE = "gains_at_most(n, d, x, h) <= handicap(t, x)*settling_rate(t, x)^l"
LOWER = f"{LATE} + exp(-2*max(0, (n - l)*mu(h, x) - n*d)^2 / (n*step_range(h, x)^2))"
SHARED_FIT = loads("""
labels = ["a", "b"]
T = 1
V = 40
joint = { x = [3, 1] }
experts = { expert = ["b"] }
initial_credit = { x = [1, 0] }
""")
GOOD_EXPERT = loads("""
labels = ["a", "b"]
T = 1
V = 2
model = [["b"]]
joint = { x = [9, 1] }
experts = { expert = ["a"] }
""")

statement = Statement(
    id="beyond-concentration",
    title="Concentration of the credits",
    location="This project",
    order=2,
    indices={
        "n": build_cycle_index([2], [20], min_value=1),
        "a": build_level_index(1, Fraction(3, 4), Fraction(1, 2), 0),
        "d": build_level_index(0, Fraction(1, 2), Fraction(-1, 24), -1),
        "l": Index(lambda problem: (6, 3, 0), coq=Every("nat")),
        "t": walks.TILT,
    },
    quantities=[gains_at_least, gains_at_most, mu, handicap, walks.settling_rate, walks.step_range],
    claims=[
        Claim(
            "upper tail",
            UPPER,
            where="step_range(h, x) > 0",
            rivals=[
                Rival("independent points", UPPER_BY_POINTS, witness=SHARED_FIT),
                Rival(
                    "centred at μ though it is negative",
                    UPPER.replace(EXCESS, "max(0, a - mu(h, x))"),
                ),
            ],
            ours=True,
            coq="upper_tail",
        ),
        Claim(
            "upper tail of an expert",
            UPPER_BY_POINTS,
            where="min(1 - is_model(h), step_range(h, x)) > 0",
            rivals=[Rival("half the range", UPPER.replace("2*n", "8*n*V"))],
            ours=True,
            coq="expert_upper_tail",
        ),
        Claim(
            "lower tail of h(x)",
            LOWER,
            where=f"min(right(h, x), step_range(h, x), {SETTLES}) > 0",
            assumes=LOCKS_IN,
            rivals=[
                Rival(
                    "locked in from the start",
                    "gains_at_most(n, d, x, h)"
                    " <= exp(-2*n*max(0, mu(h, x) - d)^2 / step_range(h, x)^2)",
                ),
                Rival("3 for 2", LOWER.replace("exp(-2*", "exp(-3*")),
            ],
            ours=True,
            coq="lower_tail",
        ),
        Claim(
            "lower tail of a wrong advisor",
            LATE,
            where=f"min(1 - right(h, x), -n*d - l*largest_fall(h, x), {SETTLES}) > 0",
            assumes=LOCKS_IN,
            rivals=[Rival("four times the rate", LATE.replace("^l", "^(4*l)"))],
            ours=True,
            coq="wrong_lower_tail",
        ),
    ],
    examples={
        "good expert": GOOD_EXPERT,
        "two inputs": TWO_INPUTS.resized(T=1, V=1),
        "shared fit": SHARED_FIT,
        "far ahead": FAR_AHEAD,
        "timid expert": TIMID_EXPERT,
    },
    sweep=Sweep("+- -+ +-- ++ --"),
    uses=["lecture-fact-6", "beyond-lock-in"],
    coq=["Walks"],
    **load_statement_text(__file__),
)
