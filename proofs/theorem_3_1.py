"""Theorem 3.1: RRLA locks onto h(x), and its credits grow at the rate λ π.

As printed: for a fixed T ≥ T₀, almost surely c_n(x, h)/n tends to λ_h(x) π(x) 1{h = h(x)}, and
h_n(x) tends to h(x).

Each route finds the drifts λ_h(x) π(x) independently, and `compute_credit_limits` turns them into
the limit of the credits. The claims come last.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy as sp

from proofs import equation_8
from proofs.definitions.credits import c0
from proofs.definitions.examples import RARE_LABEL, SHARED_WORK, SMALL_PROBLEMS
from proofs.definitions.realizations import (
    REALIZATION,
    state_almost_sure_limit,
    state_probability,
)
from proofs.definitions.residue_family import LARGE_WITNESS
from proofs.lemma_3_1 import gamma
from proofs.remark_3_3 import (
    PAST_T0_NON_INCREASING,
    derive_lambda,
    enumerate_lambda,
    lam_h,
    mu,
    simulate_lambda,
)
from rrla import Problem, exact, example, loads
from rrla.errors import OutOfReach, Undefined
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    PAST_T0_PROOF,
    STANDING,
    Argued,
    Claim,
    Defined,
    Hypothesis,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols


def compute_credit_limits(
    drifts: Sequence[Any], values: Sequence[Fraction] | None = None
) -> list[Any]:
    """lim c_n/n by advisor, from the drifts at one input. Every route shares this formula.

    If all drifts are negative, every credit falls at the rate 1/Σ(1/μ). Otherwise a positive
    drift is kept, and every other limit is 0. Drifts that are symbols come with their `values`.
    """
    intervals = [Interval.from_value(value) for value in values or drifts]
    if any(interval.low < interval.high and 0 in interval for interval in intervals):
        raise OutOfReach("the interval leaves the sign of a drift open")
    positive = [interval.low > 0 for interval in intervals]
    if sum(positive) > 1:
        raise Undefined("two advisors gain credit on average, so the limit is random")
    if all(interval.high < 0 for interval in intervals):
        return [1 / sum(1 / drift for drift in drifts)] * len(drifts)
    return [drift * int(is_positive) for drift, is_positive in zip(drifts, positive, strict=True)]


credit_limit = Quantity(
    "credit_limit(x, h)",
    r"\lim_n c_n(#1, #2)/n",
    "the almost sure limit of $c_n(x, h)/n$",
    shared_formula=r"the drifts $\lambda_h(x)\,\pi(x)$",
    inline=state_almost_sure_limit("credit p (history run n w) x h / INR n"),
)


@credit_limit.symbolic
def derive_credit_limit(s: ProblemSymbols, x: int, h: int) -> sp.Expr:
    drifts = [s.pi[x] * derive_lambda(s, g, x) for g in range(s.problem.k + 1)]
    return s.step(
        "A lone positive drift takes every turn. If all are negative, the credits fall together",
        compute_credit_limits(drifts, [*map(s.evaluate_expression, drifts)])[h],
    )


@credit_limit.enumerated
def enumerate_credit_limit(problem: Problem, x: int, h: int) -> Fraction:
    return compute_credit_limits(
        [problem.pi[x] * enumerate_lambda(problem, g, x) for g in range(problem.k + 1)]
    )[h]


@credit_limit.simulated
def simulate_credit_limit(problem: Problem, trial: Trial, x: int, h: int) -> Interval:
    drifts = [problem.pi[x] * simulate_lambda(problem, trial, g, x) for g in range(problem.k + 1)]
    return compute_credit_limits(drifts)[h]


@credit_limit.engine
def compute_credit_limit(problem: Problem, x: int, h: int) -> Fraction:
    return compute_credit_limits(
        [problem.pi[x] * exact.lam(problem, g, x) for g in range(problem.k + 1)]
    )[h]


# ---- The claims

lead_limit = Limit(
    "lead_limit(x, h)",
    r"\lim_n 1_{\{h_n(#1) = #2\}}",
    "the almost sure limit of the indicator that $h$ leads at $x$",
    inline=state_almost_sure_limit("ind (leads p x h (history run n w))"),
)
ever_locks = Limit(
    "ever_locks(x)",
    r"\mathrm{P}(\lim_n h_n(#1) = h(#1))",
    "the probability that $h(x)$ leads at $x$ from some cycle on",
    inline=state_probability(
        "exists n, forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x"
    ),
)
# The last term makes the model's lead over itself 1, so that it does not count.
head_start = Defined(
    "head_start(x)",
    r"d_0(#1)",
    "the model's least lead over an expert in the initial credits at $x$, capped at 1",
    "min(sum(is_model(h)*c0(x, h) for h) - c0(x, g) + is_model(g) for g)",
    using=[c0],
)

SOME_EXPERT = Hypothesis("there is an expert", lambda problem: problem.k > 0, coq="some_expert")

GAINS_AGREE = Hypothesis(
    "Λ₀ = D₀",
    lambda problem: all(
        (mean > 0) == (problem.r(0, x) > 0) for x, mean in enumerate(exact.gamma(problem))
    ),
    meaning=r"$\gamma(x) > 0$ at exactly those inputs $x$ at which $r_0(x) > 0$",
    coq="gains_agree",
    typeset_name=r"$\Lambda_0 = D_0$",
)

# γ(z) = 0 > r₀(z), so Λ₀ = D₀ holds and (S) does not.
NO_DRIFT = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "a"], ["b", "b"]]
joint = { x = [12, 0], z = [1, 3] }
experts = { expert = ["b", "b"] }
reward = [{ advisor = "model", input = "z", matrix = [[3, -2], [-1, "14/3"]] }]
""")
# Both drifts are negative, as in the witness, but so steep that the credits soon show their limit.
STEEP_FALL = loads("""
labels = ["a", "b", "c"]
T = 1
V = 1
model = [["a"], ["b"]]
joint = { x = [1, 0, 1] }
experts = { expert = ["b"] }
reward = [{ matrix = [[5, -5, -4], [-5, 5, -3], [-5, -5, 5]] }]
""")

THE_CREDITS = "credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x)"
THE_ADVISOR = "lead_limit(x, h) == right(h, x)"

statement = Statement(
    id="theorem-3.1",
    title="RRLA locks onto the right advisor",
    location="Section 3, Theorem 3.1",
    order=39,
    rank=2,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    quantities=[credit_limit, lead_limit, ever_locks, lam_h, mu, gamma, head_start],
    claims=[
        Claim(
            "the credits",
            THE_CREDITS,
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            rivals=[
                Rival("r₀ for γ", THE_CREDITS.replace("lam_h", "r_h")),
                Rival("π(x) dropped", THE_CREDITS.replace("*pi(x)", "")),
            ],
            witness=RARE_LABEL,
            coq="credits",
        ),
        Claim(
            "the advisor",
            THE_ADVISOR,
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="advisor",
        ),
        Claim(
            "the credits, with the proof's a(T)",
            THE_CREDITS,
            assumes=[PAST_T0_PROOF, NO_TIES],
            provided=[PAST_T0_NON_INCREASING],
            witness=LARGE_WITNESS,
            coq="credits_by_proof",
        ),
        Claim(
            "the advisor, with the proof's a(T)",
            THE_ADVISOR,
            assumes=[PAST_T0_PROOF, NO_TIES],
            provided=[PAST_T0_NON_INCREASING],
            witness=LARGE_WITNESS,
            coq="advisor_by_proof",
        ),
        Claim(
            "the credits when every drift is negative",
            "credit_limit(x, h) == 1/sum(1/mu(g, x) for g)",
            where="max(lam_h(g, x) for g) < 0",
            ours=True,
            coq="common_fall",
        ),
        Claim(
            "Λ₀ = D₀ is enough for the credits",
            THE_CREDITS,
            assumes=[GAINS_AGREE],
            ours=True,
            coq="sharp_credits",
        ),
        Claim(
            "Λ₀ = D₀ is enough for lock-in",
            "ever_locks(x) == 1",
            assumes=[GAINS_AGREE],
            ours=True,
            coq="sharp_lock_in",
        ),
        Claim(
            "no lock-in on D₀ outside Λ₀",
            "ever_locks(x) == 0",
            where="max(gamma(x), -r0(x)) <= 0",
            assumes=[SOME_EXPERT],
            ours=True,
            coq="never_locks",
        ),
        Claim(
            "on Λ₀ outside D₀, a model that starts ahead may stay there",
            "ever_locks(x) < 1",
            where="min(min(gamma(x), -r0(x)), head_start(x)) > 0",
            ours=True,
            coq="may_not_lock",
        ),
    ],
    examples={
        "rare label": RARE_LABEL,
        "base": example("base"),
        "shared work": SHARED_WORK,
        "residues": LARGE_WITNESS,
    },
    sweep=[*SMALL_PROBLEMS, NO_DRIFT, STEEP_FALL, equation_8.WRONG_MODEL_GAINS],
    proof=[
        Argued(
            r"By Lemma 3.2, each $c_n(x, h)/n - \lambda_h(x)\,\pi(x)\,\nu_n(h)$ tends to 0, which "
            "is (5).",
            proved_in="equation-5",
        ),
        Argued(
            "If (6) holds, then by induction $h(x)$ keeps the lead for ever.",
            proved_in="equation-6",
        ),
        *equation_8.statement.proof,
    ],
    uses=["remark-3.3", "lemma-3.2", "equation-5", "equation-6", "equation-7", "equation-8"],
    coq=["LongRun", "Crossings", REALIZATION],
    **load_statement_text(__file__),
)
