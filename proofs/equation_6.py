"""Equation (6): once h(x) has had a share ε of the turns, late enough, it keeps the lead."""

from proofs.definitions.credits import FEW_CYCLES, SHARES
from proofs.definitions.examples import EXPERT_KNOWS, RARE_LABEL, SMALL_PROBLEMS
from proofs.definitions.realizations import (
    REALIZATION,
    state_probability,
)
from proofs.remark_3_3 import lam_h
from rrla import exact, example
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    STANDING,
    Claim,
    Limit,
    Statement,
    Step,
    load_statement_text,
)

lead_lost = Limit(
    "lead_lost(n, eps, x)",
    r"\mathrm{P}(B_{#1, #2}(#3))",
    r"the probability that (5) holds from cycle $n$ on and $\nu_n(h(x)) \ge \varepsilon$, and yet "
    "another advisor than $h(x)$ leads at $x$ at some cycle from $n$ on",
    inline=state_probability(
        "(forall k, (n <= k)%nat -> display_5 p x eps (history run k w) = true) /\\\n"
        "  eps <= nu p x (h_of p x) (history run n w) /\\\n"
        "  ~ (forall k, (n <= k)%nat -> advisor p (history run k w) x = h_of p x)"
    ),
)

statement = Statement(
    id="equation-6",
    title="A share ε of the turns locks h(x) in",
    location="Section 3, proof of Theorem 3.1, (6)",
    order=36,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={"n": FEW_CYCLES, "eps": SHARES},
    quantities=[lam_h, lead_lost],
    claims=[
        Claim(
            "h(x) gains credit",
            "lam_h(h, x) > 0",
            where="right(h, x) == 1",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="gains",
        ),
        Claim(
            "h(x) keeps the lead",
            "lead_lost(n, eps, x) == 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="keeps_the_lead",
        ),
    ],
    examples={"rare label": RARE_LABEL, "base": example("base"), "expert knows": EXPERT_KNOWS},
    sweep=SMALL_PROBLEMS,
    proof=[
        Step(
            "By (5) and (6), the credit of $h(x)$ is above that of any other advisor $g$. "
            r"Credits are divided by $n$, and $\mu$ stands for $\lambda \,\pi(x)$.",
            given=[
                "0 < a <= mu",
                "mu_g < 0",
                "0 < eps <= nu",
                "nu_g >= 0",
                "abs(c - mu*nu) < a*eps/2",
                "abs(c_g - mu_g*nu_g) < a*eps/2",
            ],
            then="c > c_g",
        ),
        Step(
            "So $h(x)$ takes the next turn, and (6) holds again one cycle later.",
            given=["n >= 1", "0 < eps < 1", "nu >= eps"],
            then="(n*nu + 1)/(n + 1) > eps",
        ),
    ],
    uses=["equation-5", "remark-3.3"],
    coq=["LongRun", REALIZATION],
    **load_statement_text(__file__),
)
