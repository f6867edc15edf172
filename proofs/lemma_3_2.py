"""Lemma 3.2: the strong law for bounded martingale differences.

As printed: if each Δ_i is F_{i+1}-measurable, E{Δ_i / F_i} = 0 and sup |Δ_i| ≤ K almost surely,
then M_n/n tends to 0 almost surely, where M_n = Σ_{i<n} Δ_i.

No route computes a limit. They find P(|M_n|/n ≥ ε), whose summability gives it.
"""

from collections.abc import Callable
from fractions import Fraction

import sympy as sp

from proofs.definitions.differences import (
    ANY_SEQUENCE,
    DIFFERENCES,
    FAIR_WALK,
    SEQUENCES,
    STATE_DEPENDENT_VARIANCE,
    Chain,
    ChainSymbols,
)
from proofs.definitions.martingales import EVERY_MARGIN, list_thresholds
from rrla.ledger import (
    Cited,
    Claim,
    Index,
    InlineEquation,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    load_statement_text,
)
from rrla.routes.enumeration.trees import enumerate_expectation
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.setting.tree import History

average_limit = Limit(
    "average_limit",
    r"\lim_n \frac{M_n}{n}",
    "the constant to which $M_n/n$ tends almost surely",
    inline=InlineEquation("for_almost_every w under P p, Un_cv (fun n => M_n p n w / INR n) #"),
)


def build_deviation_indicator(chain: Chain, n: int, eps: Fraction) -> Callable[[History], int]:
    return lambda path: int(abs(Fraction(sum(chain.steps[u][0] for u in path[:n]))) >= n * eps)


strays = Quantity(
    "strays(n, eps)",
    r"\mathrm{P}(|M_{#1}|/#1 \ge #2)",
    r"the probability that $|M_n|/n$ is at least $\varepsilon$",
)


@strays.symbolic
def derive_deviation_probability(s: ChainSymbols, n: int, eps: Fraction) -> sp.Expr:
    return s.step(
        "Average the event's indicator over one step at a time, from the last",
        s.derive_iterated_expectation(build_deviation_indicator(s.chain, n, eps), depth=n),
    )


@strays.enumerated
def enumerate_deviation_probability(chain: Chain, n: int, eps: Fraction) -> Fraction:
    return enumerate_expectation(chain.tree, build_deviation_indicator(chain, n, eps))


@strays.simulated
def simulate_deviation_probability(chain: Chain, trial: Trial, n: int, eps: Fraction) -> Interval:
    return simulate_paths(chain.tree, trial).estimate_expectation(
        build_deviation_indicator(chain, n, eps)
    )


statement = Statement(
    id="lemma-3.2",
    title="The strong law for martingales",
    location="Section 3, Lemma 3.2",
    order=33,
    domain=SEQUENCES,
    indices={"eps": Index(lambda chain: list_thresholds([chain.K / 2, chain.K]), coq=EVERY_MARGIN)},
    hypotheses=[DIFFERENCES],
    quantities=[average_limit, strays],
    claims=[
        Claim("the limit", "average_limit == 0", coq="strong_law", tier="measure"),
        Claim(
            "a summable bound",
            "strays(n, eps) <= 2*exp(-n*eps^2 / (2*step_bound^2))",
            where="step_bound > 0",
            rivals=[
                Rival("one tail only", "strays(n, eps) <= exp(-n*eps^2 / (2*step_bound^2))"),
                Rival("no 2 in the exponent", "strays(n, eps) <= 2*exp(-n*eps^2 / step_bound^2)"),
            ],
            ours=True,
            coq="tail",
        ),
    ],
    examples={"dependent steps": STATE_DEPENDENT_VARIANCE, "fair walk": FAIR_WALK},
    proof=[Cited("The paper gives no proof of its own.", "the strong law for martingales")],
    coq=[],
    generalization=ANY_SEQUENCE,
    **load_statement_text(__file__),
)
