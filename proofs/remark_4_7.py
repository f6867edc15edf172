"""Remark 4.7: when τ is close to 1.

As printed: τ is close to 1 if T is large; and, for any T ≥ T₀, if π(D₀) is small or if A or B is
large. The last holds only relative to a(T)^½: scaling all rewards leaves τ unchanged.
"""

from dataclasses import replace
from fractions import Fraction

import sympy as sp

from proofs import corollary_4_1
from proofs.corollary_4_1 import (
    FOUR_EXPERTS_TWO_INPUTS,
    NEARLY_TIGHT,
    SECOND_BOUND,
    SPLIT,
    build_long_run_claim,
)
from proofs.definitions.examples import SHARED_WORK, SMALL_PROBLEMS, scale_rewards
from proofs.theorem_4_2 import derive_tau, enumerate_tau, simulate_tau, tau
from rrla import Problem, exact, example, loads
from rrla.ledger import (
    STANDING,
    Claim,
    Every,
    Given,
    Index,
    Interval,
    Limit,
    Quantity,
    Range,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols

# ---- τ and min(A, B) when every reward is multiplied by c

SCALE = Index(lambda problem: (10**6,), coq=Every.within(Range("real", 0, low_open=True)))
scaled_tau = Quantity(
    "scaled_tau(c)",
    r"\tau^{#1 R}",
    r"$\tau$ when every reward is multiplied by $c$",
    shared_formula=tau.shared_formula,
)


@scaled_tau.symbolic
def derive_scaled_tau(s: ProblemSymbols, c: Fraction) -> sp.Expr:
    ratio = derive_tau(s)
    rewards = (symbol for symbol in ratio.free_symbols if symbol.name.startswith("R_"))
    return s.step(
        r"A positive factor changes neither $\hat f$ nor $h(x)$. So substitute $cR$ for $R$",
        ratio.xreplace({R: sp.Rational(c) * R for R in rewards}),
    )


@scaled_tau.enumerated
def enumerate_scaled_tau(problem: Problem, c: Fraction) -> Fraction:
    return enumerate_tau(scale_rewards(problem, c))


@scaled_tau.simulated
def simulate_scaled_tau(problem: Problem, trial: Trial, c: Fraction) -> Interval:
    return simulate_tau(scale_rewards(problem, c), trial)


scaled_tau.engine(lambda problem, c: exact.tau(scale_rewards(problem, c)))


def compute_scaled_reward(problem: Problem, c: Fraction, x: int) -> Fraction:
    scaled = scale_rewards(problem, c)
    return scaled.r(scaled.h(x), x)


scaled_r = Given(
    "scaled_r(c, x)",
    "r^{#1 R}_{h(#2)}(#2)",
    "the mean reward of $h(x)$ at $x$ when every reward is multiplied by $c$; $A$ and $B$ are its "
    "minima on $D_0$ and outside it",
    compute_scaled_reward,
)

# ---- The claims

tau_limit = Limit("tau_limit", r"\lim_T \tau", r"the limit of $\tau$ as $T$ grows")
PARAPHRASED = replace(SECOND_BOUND, name="the bound of Corollary 4.1 (ii)", implied=True)


OTHER_UNITS = loads("""
labels = ["a", "b"]
T = 1
V = 2
joint = { x = [7, 1] }
experts = { expert = ["b"] }
reward = [{ matrix = [[1000, -1000], [-1000, 1000]] }]
""")
EVERY_FIT_IS_GOOD = loads("""
labels = ["a", "b"]
T = 1
V = 1
joint = { x = [3, 2] }
experts = { expert = ["b"] }
reward = [{ advisor = "model", matrix = [[170, -3], [-2, 252]] }]
""")

statement = Statement(
    id="remark-4.7",
    title="When RRLA nearly matches NRLA",
    location="Section 4, Remark 4.7",
    order=47,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={**corollary_4_1.statement.indices, "c": SCALE},
    quantities=[*corollary_4_1.statement.quantities, tau_limit, scaled_tau, scaled_r],
    claims=[
        Claim("T is large", "tau_limit == 1", implied=True, coq="large_T"),
        PARAPHRASED,
        build_long_run_claim(PARAPHRASED),
        Claim(
            "π(D₀) is small, or A or B is large",
            "abs(1 - tau) <= sqrt(a*pi_D0) / max(A*pi_D0, B*(1 - pi_D0))",
            where="a >= a_tight",
            assumes=[exact.SIGN, SPLIT],
            ours=True,
            coq="large_A_or_B",
        ),
        Claim(
            "a change of units scales A and B",
            "scaled_r(c, x) == c*r(x)",
            ours=True,
            coq="scales_rewards",
        ),
        Claim(
            "a change of units leaves τ unchanged",
            "scaled_tau(c) == tau",
            assumes=[exact.SIGN],
            rivals=[
                Rival(
                    "large rewards alone bring τ closer to 1",
                    "abs(1 - scaled_tau(c)) <= 1/c",
                    witness=example("base"),
                    coq="large_rewards",
                )
            ],
            ours=True,
            coq="scale_invariant",
        ),
        Claim(
            "on both sides, by a(T)",
            "abs(1 - tau) <= sqrt(a_tight*pi_D0) / E(r(x))",
            assumes=[exact.SIGN],
            rivals=[Rival("no square root", "abs(1 - tau) <= a_tight*pi_D0 / E(r(x))")],
            ours=True,
            coq="near_by_error",
        ),
        Claim(
            "on both sides, by π(D₀) alone",
            "abs(1 - tau) <= R_max*pi_D0 / E(r(x))",
            assumes=[exact.SIGN],
            rivals=[Rival("no R_max", "abs(1 - tau) <= pi_D0 / E(r(x))", witness=OTHER_UNITS)],
            ours=True,
            coq="near_by_share",
        ),
    ],
    examples={
        "four experts, two inputs": FOUR_EXPERTS_TWO_INPUTS,
        "every fit is good": EVERY_FIT_IS_GOOD,
        "base": example("base"),
    },
    sweep=[
        NEARLY_TIGHT,
        SHARED_WORK,
        *SMALL_PROBLEMS,
        *(EVERY_FIT_IS_GOOD.resized(T=T) for T in range(2, 6)),
    ],
    uses=["corollary-4.1"],
    coq=["Performance", "ScaledRewards"],
    **load_statement_text(__file__),
)
