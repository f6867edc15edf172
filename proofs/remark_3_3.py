"""Remark 3.3: from T₀ on, γ is to have the sign of r₀.

As printed: let λ_h(x) be r_h(x) for an expert and γ(x) for the model, and let T₀ be the first T at
which (a(T)/π(x))^½ < η = min |r₀| for all x. Then {λ_h > 0} = {r_h > 0} for all h and all T ≥ T₀.
"""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np
import sympy as sp

from proofs.definitions import symbols as sym
from proofs.definitions.examples import RARE_LABEL, SMALL_PROBLEMS
from proofs.definitions.residue_family import LARGE_WITNESS
from proofs.definitions.symbols import define_function
from proofs.lemma_3_1 import GAMMA, a_hoeffding, enumerate_gamma, gamma, simulate_gamma
from rrla import Problem, exact, example
from rrla.errors import OutOfReach, Undefined
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    PAST_T0_PROOF,
    STANDING,
    Claim,
    Defined,
    Hypothesis,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    Step,
    Valuation,
    load_statement_text,
)
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.runtime.budget import set_time_limit

# ---- λ_h(x), and the mean step π(x) λ_h(x) that h's credit takes on its own turns

lam_h = Quantity(
    "lam_h(h, x)", r"\lambda_{#1}(#2)", r"$r_h(x)$ for an expert, and $\gamma(x)$ for the model"
)
lam_h.engine(exact.lam)
mu = Defined(
    "mu(h, x)",
    r"\mu_{#1}(#2)",
    r"$\lambda_h(x)\,\pi(x)$, the drift of $h$'s credit at $x$",
    "pi(x) * lam_h(h, x)",
    [lam_h],
)


@lam_h.symbolic
def derive_lambda(s: ProblemSymbols, h: int, x: int) -> sp.Expr:
    if h:
        return s.step("Average the expert's reward over $Y$ given $x$", s.r(h, x))
    return s.step(r"Write out Lemma 3.1's $\gamma(x)$", GAMMA.evaluate(s, x))


@lam_h.enumerated
def enumerate_lambda(problem: Problem, h: int, x: int) -> Fraction:
    return problem.r(h, x) if h else enumerate_gamma(problem, x)


@lam_h.simulated
def simulate_lambda(problem: Problem, trial: Trial, h: int, x: int) -> Interval:
    if not h and problem.class_size > 1:
        return simulate_gamma(problem, trial, x)
    rewards = problem.reward[h][x][problem.answer(h, x)]
    counts = trial.rng.multinomial(200_000, [float(problem.p(y, x)) for y in range(problem.J)])
    return trial.mean(np.array(rewards, dtype=float).repeat(counts), min(rewards), max(rewards))


lam = Defined(
    "lam(x)",
    r"\lambda",
    r"$\lambda_h(x)$ at $h = h(x)$: $\gamma(x)$ where the model advises, and the expert's $r_h(x)$ "
    r"elsewhere",
    "D0(x)*gamma(x) + (1 - D0(x))*r(x)",
    using=[gamma],
)
LAMBDA = define_function(
    "lam",
    r"\lambda(#1)",
    (sym.x,),
    sym.D0(sym.x) * GAMMA(sym.x) + (1 - sym.D0(sym.x)) * sym.r(sym.x),
)


# ---- (S), the sign condition


def require_signs(problem: Problem, gammas: Iterable[Fraction]) -> None:
    """Raise Undefined unless `gammas` satisfy (S). Each route passes its own γ."""
    if any(value * problem.r(0, x) <= 0 for x, value in enumerate(gammas)):
        raise Undefined("(S) fails: at some input γ does not have the strict sign of r₀")


def require_derived_signs(s: ProblemSymbols) -> None:
    require_signs(s.problem, (s.evaluate_expression(GAMMA.evaluate(s, x)) for x in s.inputs))


def require_enumerated_signs(problem: Problem) -> None:
    require_signs(problem, (enumerate_gamma(problem, x) for x in range(problem.I)))


# ---- T ≥ T₀ for a nonincreasing a(T), the hypothesis that repairs the remark

CROSSING_SECONDS = 0.2

_INEQUALITY = "a_hoeffding < eta^2 * min(pi(x) for x)"
_NOTATION = Statement(
    id="crossing", title="T₀", quantities=[a_hoeffding], claims=[Claim("T₀", _INEQUALITY)]
)


def _is_past_hoeffding_crossing(problem: Problem) -> bool:
    """Decide T ≥ T₀ by the inequality at T itself, since Hoeffding's a(T) is nonincreasing."""
    holds = Valuation(_NOTATION, problem).decide(_NOTATION.parse_formula(_INEQUALITY), {})
    if holds is None:
        raise OutOfReach(f"the enclosure of Hoeffding's a(T) at T={problem.T} contains η² min π")
    return holds


def _is_past_nonincreasing_crossing(problem: Problem) -> bool:
    """Decide T ≥ T₀ for the least nonincreasing a(T), the supremum of a_tight(t) over t ≥ T."""
    with set_time_limit(CROSSING_SECONDS):
        return (
            exact.is_past_first_crossing(problem, "tight")
            and exact.find_last_crossing(problem, "tight") <= problem.T
        )


PAST_T0_HOEFFDING = Hypothesis(
    "T ≥ T₀, with Hoeffding's a(T)",
    _is_past_hoeffding_crossing,
    meaning=r"$T_0$ is as printed, for $a(T) = 4M^2\,\sum \exp(-T\,(\Gamma(f^{\ast\ast}) - "
    r"\Gamma(f))^2/8M^2)$, summed over the $f$ in $F$ other than $f^{\ast\ast}$, where "
    "$M$ is the largest $|R|$",
    coq="past_T0 a_hoeffding",
    typeset_name=r"$T \ge T_0$, with Hoeffding's $a(T)$",
)
PAST_T0_NON_INCREASING = Hypothesis(
    "T ≥ T₀, with a nonincreasing a(T)",
    _is_past_nonincreasing_crossing,
    meaning="$T_0$ is as printed, for some non-increasing $a(T)$ that satisfies Lemma 3.1 (ii)",
    coq="past_T0_non_increasing",
    typeset_name=r"$T \ge T_0$, with a nonincreasing $a(T)$",
)


# ---- The claims

SAME_SIGN = "lam_h(h, x) / r_h(h, x) > 0"
SETS_AGREE = r"the remark's argument for $\Lambda_h = D_h$"

lam_for_large_T = Limit(
    "lam_for_large_T(h, x)", r"\lim_T \lambda_{#1}(#2)", r"the limit of $\lambda_h(x)$ as $T$ grows"
)

statement = Statement(
    id="remark-3.3",
    title="From T₀ on, γ has the sign of r₀",
    location="Section 3, Remark 3.3",
    order=34,
    rank=4,
    kind="error",
    hypotheses=STANDING,
    quantities=[lam_h, lam_for_large_T],
    claims=[
        Claim(
            "the signs, with the least a(T)",
            SAME_SIGN,
            assumes=[PAST_T0, NO_TIES],
            provided=[PAST_T0_NON_INCREASING],
            rivals=[Rival("γ equals r₀", "lam_h(h, x) / r_h(h, x) == 1")],
            witness=RARE_LABEL,
            reading_of=SETS_AGREE,
            coq="signs",
        ),
        Claim(
            "the signs, with the proof's a(T)",
            SAME_SIGN,
            assumes=[PAST_T0_PROOF, NO_TIES],
            provided=[PAST_T0_HOEFFDING],
            reading_of=SETS_AGREE,
            coq="explicit_signs",
        ),
        Claim(
            "the experts, at every T",
            "lam_h(h, x) == r_h(h, x)",
            where="is_model(h) == 0",
            coq="experts",
        ),
        Claim(
            "the signs, for T big enough",
            "lam_for_large_T(h, x) / r_h(h, x) > 0",
            coq="signs_in_the_end",
        ),
    ],
    examples={
        "rare label": RARE_LABEL,
        "sums of residues": LARGE_WITNESS,
        "base, T = 7": example("base").resized(T=7, V=1),
    },
    sweep=[
        *SMALL_PROBLEMS,
        *(problem.resized(T=40) for problem in SMALL_PROBLEMS),
        *(problem.resized(T=200) for problem in SMALL_PROBLEMS if problem.I == 1),
    ],
    proof=[
        Step(
            r"The inequality that holds at $T_0$ is used at every $T \ge T_0$. Of $a(T)$, Lemma "
            "3.1 says only that it is not negative and tends to 0.",
            given=["0 < pi <= 1", "eta > 0", "0 <= a_T0 < eta^2*pi", "a_T >= 0"],
            then="a_T < eta^2*pi",
        ),
    ],
    uses=["lemma-3.1"],
    coq=["Crossings"],
    **load_statement_text(__file__),
)
