"""Equation (4): a(T) bounds the mean square of γ − r₀, and so each of its terms."""

from proofs.definitions.examples import TWO_INPUTS
from proofs.lemma_3_1 import C, a_tight, gamma
from rrla import example
from rrla.ledger import UNIQUE_BEST, Argued, Claim, Rival, Statement, Step, load_statement_text

BIAS = "sum((gamma(x) - r0(x))^2 * pi(x) for x)"

statement = Statement(
    id="equation-4",
    title="From the mean square to one input",
    location="Section 3, equation (4)",
    order=30,
    hypotheses=[UNIQUE_BEST],
    quantities=[a_tight, gamma, C],
    claims=[
        Claim(
            "the first inequality",
            f"a_tight >= {BIAS}",
            rivals=[Rival("an equality", f"a_tight == {BIAS}")],
            coq="mean_square",
        ),
        Claim(
            "the second",
            f"{BIAS} >= (gamma(z) - r0(z))^2 * pi(z)",
            rivals=[Rival("no π(x₀)", f"{BIAS} >= (gamma(z) - r0(z))^2")],
            coq="one_term",
        ),
        Claim("the slack", f"a_tight == {BIAS} + E(C(x, x))", ours=True, coq="slack"),
    ],
    examples={"two inputs": TWO_INPUTS, "base": example("base")},
    proof=[
        Argued(
            "The first inequality is the first half of Lemma 3.1 (iv), proved just before.",
            proved_in="lemma-3.1",
        ),
        Step(
            "Add the other inputs one at a time: none lowers the sum.",
            given=["total >= term", "pi > 0"],
            then="total + (gamma - r0)^2*pi >= term",
        ),
    ],
    coq=[],
    **load_statement_text(__file__),
)
