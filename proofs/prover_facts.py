"""Facts for the prover of `rrla check`, in addition to the true forms of the ledger's claims.

A claim's name, up to its colon, is the reason that a proof gives for it.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import sympy as sp

from proofs.beyond_no_good_advisor import mean_credit_limit
from proofs.definitions.credits import (
    CYCLES,
    c0,
    chosen,
    define_credit_expectation,
    mean_credit,
    turns,
)
from proofs.definitions.examples import TWO_INPUTS
from proofs.lemma_3_1 import C, a_proof, a_tight, gamma, p_miss
from proofs.remark_3_3 import lam, lam_for_large_T, lam_h
from proofs.theorem_3_2 import M, theta
from rrla import Problem, exact, example
from rrla.ledger import Claim, Every, Given, Hypothesis, Index, Limit, Quantity, Statement
from rrla.ledger.formal import format_coq_list
from rrla.routes.enumeration import fitted_law, mean
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import STANDING

theta_h = Quantity(
    "theta_h(h, x)", r"\theta_{#1}(#2)", "the mean of h's squared reward, given X = x"
)
theta_h.engine(exact.theta)


def list_squared_rewards(p: Problem, h: int, x: int) -> Sequence[Sequence[Fraction]]:
    """Return R² by the fitted answer at `x`, which an expert ignores, and by the label."""
    answers = (p.answer(h, x) if h else u for u in range(p.J))
    return [[p.R(x, u, y, h) ** 2 for y in range(p.J)] for u in answers]


@theta_h.symbolic
def derive_second_moment(s: ProblemSymbols, h: int, x: int) -> sp.Expr:
    answers = (s.problem.answer(h, x) if h else f[x] for f in s.q)
    return s.derive_fit_expectation(
        s.derive_label_expectation(x, (s.R(x, u, y, h) ** 2 for y in s.labels)) for u in answers
    )


@theta_h.enumerated
def enumerate_second_moment(p: Problem, h: int, x: int) -> Fraction:
    squares, labels = list_squared_rewards(p, h, x), {y: p.p(y, x) for y in range(p.J)}
    return mean(fitted_law(p), lambda f: mean(labels, squares[f[x]].__getitem__))


@theta_h.simulated
def simulate_second_moment(p: Problem, trial: Trial, h: int, x: int) -> Interval:
    fits = trial.runs(p).fitted[:, x]
    labels = trial.rng.choice(p.J, len(fits), p=[float(p.p(y, x)) for y in range(p.J)])
    squares = np.array(list_squared_rewards(p, h, x), dtype=float)
    return trial.mean(squares[fits, labels], 0, p.reward_bound**2)


expected_credit = define_credit_expectation(
    Quantity("expected_credit(n, x, h)", r"\mathrm{E}\,c_{#1}(#2, #3)", "E c_n(x, h) under RRLA"),
    lambda credits, leader, n, h: credits[h],
)
expected_credit.engine(
    lambda p, n, x, h: n * mean_credit.routes["engine"](p, n, x, h) if n else p.initial_credit[x][h]
)
LIMITS = [
    Limit(
        f"{prefix}chosen_limit(x, h)",
        rf"\lim_n \mathrm{{P}}({mark}h_n(#1) = #2)",
        f"the limit of the probability that h leads at x under {algorithm}",
    )
    for algorithm, prefix, mark in (("RRLA", "", ""), ("NRLA", "nrla_", r"\hat "))
]
a_tight_limit = Limit("a_tight_limit", r"\lim_T a_{\mathrm{tight}}(T)", "the limit of a_tight")


def list_sample_weightings(p: Problem) -> dict[str, tuple[Fraction, ...]]:
    """Return a few of the functions from inputs to reals, for testing."""
    inputs = range(p.I)
    return {
        "equal": tuple(Fraction(1) for _ in inputs),
        "alternating": tuple(Fraction(-1) ** x for x in inputs),
        "rising": tuple(Fraction(x) for x in inputs),
        "1/π": tuple(1 / p.pi[x] for x in inputs),
        "±1/π": tuple((-1) ** x / p.pi[x] for x in inputs),
    }


def format_coq_weighting(w: Sequence[Fraction]) -> str:
    return f"fun x => nth x {format_coq_list(w)} 0"


WEIGHTS = Index(
    list_sample_weightings, "weighting", Every("nat -> R", literal=format_coq_weighting)
)
weight = Given("weight(w, x)", "#1_{#2}", "the weight that w gives to x", lambda p, w, x: w[x])


def format_quadratic_form(matrix: str) -> str:
    return f"sum(sum(weight(w, x)*{matrix}(x, z)*weight(w, z) for z) for x)"


def build_facts(reason: str, assumes: Sequence[Hypothesis] = (), **formulas: str) -> list[Claim]:
    """Return a claim for each of `formulas`, whose keys name the theorems in Coq."""
    return [
        Claim(f"{reason}: {n}", formula, assumes=assumes, ours=True, coq=name)
        for n, (name, formula) in enumerate(formulas.items(), 1)
    ]


# Those that do not assume (S) are also used at another T than the problem's own.
S = [exact.SIGN]

support = Statement(
    id="prover-facts",
    title="What the prover assumes",
    hypotheses=STANDING,
    indices={"n": CYCLES, "j": CYCLES, "w": WEIGHTS},
    quantities=[
        *(p_miss, a_proof, a_tight, gamma, C, M, lam, theta),
        *(lam_h, theta_h, chosen, turns, weight, c0, expected_credit),
        *(*LIMITS, a_tight_limit, lam_for_large_T, mean_credit_limit),
    ],
    claims=[
        *build_facts(
            "definition",
            least_r0="eta == min(abs(r0(x)) for x)",
            D0_indicator="D0(x)*(1 - D0(x)) == 0",
            delta_indicator="delta(x, z)*(1 - delta(x, z)) == 0",
            right_indicator="right(h, x)*(1 - right(h, x)) == 0",
            model_indicator="is_model(h)*(1 - is_model(h)) == 0",
            r_on_D0="D0(x)*(r(x) - r0(x)) == 0",
            r_of_right="right(h, x)*(r_h(h, x) - r(x)) == 0",
            r_of_model="is_model(h)*(r_h(h, x) - r0(x)) == 0",
            right_is_model="right(h, x)*(is_model(h) - D0(x)) == 0",
            model_is_right="is_model(h)*(right(h, x) - D0(x)) == 0",
            lam_by_advisor="lam_h(h, x) == is_model(h)*gamma(x) + (1 - is_model(h))*r_h(h, x)",
            theta_of_right="right(h, x)*(theta_h(h, x) - theta(x)) == 0",
            rho_by_input="rho(x, y) == pi(x)*p(y, x)",
        ),
        *build_facts(
            "a probability",
            pi_positive="0 < pi(x)",
            pi_at_most_1="pi(x) <= 1",
            p_nonneg="0 <= p(y, x)",
            p_total="sum(p(y, x) for y) == 1",
            miss_nonneg="0 <= p_miss",
            miss_at_most_1="p_miss <= 1",
            chosen_nonneg="0 <= chosen(n, x, h)",
            chosen_at_most_1="chosen(n, x, h) <= 1",
            chosen_total="sum(chosen(n, x, h) for h) == 1",
        ),
        *build_facts("a sample size", some_training="1 <= T", some_validation="1 <= V"),
        *build_facts(
            "a count",
            turns_nonneg="0 <= turns(n, x, h)",
            turns_total="sum(turns(n, x, h) for h) == n",
            turns_at_most_n="turns(n, x, h) <= n",
        ),
        Claim(
            "one more cycle",
            "turns(j, x, h) == turns(n, x, h) + chosen(n, x, h)",
            where="j == n + 1",
            ours=True,
            coq="turns_grow",
        ),
        *build_facts(
            "each selection adds the drift",
            credit_by_turns="expected_credit(n, x, h) == "
            "c0(x, h) + pi(x)*lam_h(h, x)*turns(n, x, h)",
        ),
        *build_facts(
            "the limit in n",
            S,
            chosen_in_the_end="chosen_limit(x, h) == right(h, x)",
            credit_in_the_end="mean_credit_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x)",
        ),
        *build_facts(
            "the limit in T",
            nrla_in_the_end="nrla_chosen_limit(x, h) == right(h, x)",
            least_a_in_the_end="a_tight_limit == 0",
            lam_in_the_end="lam_for_large_T(h, x) == r_h(h, x)",
        ),
        *build_facts(
            "(H1)",
            r_positive="0 < r(x)",
            r0_sign="0 < (2*D0(x) - 1)*r0(x)",
            r_h_sign="0 < (2*right(h, x) - 1)*r_h(h, x)",
            one_right="sum(right(h, x) for h) == 1",
        ),
        *build_facts(
            "(H1) and (S)", S, gamma_sign="0 < (2*D0(x) - 1)*gamma(x)", lam_positive="0 < lam(x)"
        ),
        *build_facts(
            "the best in the class",
            fit_below_best="E(gamma(x)) <= E(r0(x))",
            any_below_best="Gamma(f) <= E(r0(x))",
        ),
        *build_facts(
            "a covariance",
            C_symmetric="C(x, z) == C(z, x)",
            C_diagonal="0 <= C(x, x)",
            C_off_diagonal="C(x, z)^2 <= C(x, x)*C(z, z)",
            C_form=f"0 <= {format_quadratic_form('C')}",
        ),
        *build_facts(
            "a limit covariance",
            S,
            M_symmetric="M(x, z) == M(z, x)",
            M_diagonal="0 <= M(x, x)",
            M_off_diagonal="M(x, z)^2 <= M(x, x)*M(z, z)",
            M_form=f"0 <= {format_quadratic_form('M')}",
            M_form_at_most=f"{format_quadratic_form('M')} <= "
            "E(weight(w, x)^2*theta(x)) - E(weight(w, x)*lam(x))^2",
            M_diagonal_at_most="M(x, x) <= pi(x)*theta(x)",
        ),
        *build_facts("Jensen", S, theta_at_least="lam(x)^2 + D0(x)*C(x, x) <= theta(x)"),
        *build_facts("a square of a mean", theta_h_at_least="lam_h(h, x)^2 <= theta_h(h, x)"),
        *build_facts(
            "|R| ≤ R_max",
            r_bounded="r(x) <= R_max",
            r0_bounded="abs(r0(x)) <= R_max",
            r_h_bounded="abs(r_h(h, x)) <= R_max",
            fit_bounded="C(x, x) + gamma(x)^2 <= R_max^2",
            theta_h_bounded="theta_h(h, x) <= R_max^2",
        ),
        *build_facts("|R| ≤ R_max at h(x)", S, theta_bounded="theta(x) <= R_max^2"),
        *build_facts(
            "f̂ = f** gives the reward r₀",
            mean_on_miss="abs(gamma(x) - (1 - p_miss)*r0(x)) <= p_miss*R_max",
            square_on_miss="C(x, x) + (gamma(x) - r0(x))^2 <= a_proof",
            bias_on_miss="(gamma(x) - r0(x))^2 <= p_miss*(C(x, x) + (gamma(x) - r0(x))^2)",
        ),
        *build_facts(
            "a mean square",
            least_a_nonneg="0 <= a_tight",
            least_a_term="pi(x)*(C(x, x) + (gamma(x) - r0(x))^2) <= a_tight",
        ),
    ],
    examples={"base": example("base"), "two inputs": TWO_INPUTS.resized(T=2)},
    coq=["Fluctuations", "Crossings", "Walks", "Facts"],
)
