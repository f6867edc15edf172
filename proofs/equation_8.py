"""Equation (8): the bound that is to show that h(x) gets a share of the turns."""

from proofs.definitions.credits import FEW_CYCLES, turns
from proofs.definitions.examples import SHARED_WORK, SMALL_PROBLEMS, THREE_LABELS
from proofs.definitions.realizations import (
    ON_RRLA,
    state_probability,
)
from proofs.remark_3_3 import lam_h
from rrla import exact, loads
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    STANDING,
    Claim,
    Defined,
    InlineTerm,
    Limit,
    Rival,
    Statement,
    Step,
    load_statement_text,
)


def state_limsup_mean(term: str) -> InlineTerm:
    """Return lim sup E U_n, where Definitions/Measure/Equation_8.v defines U_n as `term`."""
    arguments = f"(Pr run) ({term} p run x)"
    return InlineTerm(f"limsup_mean {arguments}", [f"has_limsup_mean {arguments}"], ON_RRLA)


leader_limsup = Limit(
    "leader_limsup(x)",
    r"\limsup_n \mathrm{E}\{1_A \lambda_{h_n(#1)}(#1) \pi(#1) \nu_n(h_n(#1))\}",
    "the left side of the inequality that leads to (8)",
    inline=state_limsup_mean("leader_term"),
)
wrong_leader_limsup = Limit(
    "wrong_leader_limsup(x)",
    r"\limsup_n \mathrm{E}\{1_A a(#1) \pi(#1) 1_{\{h_n(#1) \ne h(#1)\}}\}",
    "the expression (8)",
    inline=state_limsup_mean("wrong_leader_term"),
)
starved = Limit(
    "starved(x)",
    r"\mathrm{P}(\lim_n \nu_n(h(#1)) = 0)",
    r"$\mathrm{P}(A)$, the probability that $h(x)$'s share of the turns at $x$ tends to 0",
    inline=state_probability("share_vanishes p run x w"),
)
# Taking 2·R_max from h(x) keeps it out of each maximum.
best_wrong_r = Defined(
    "best_wrong_r(x)",
    r"\max_{g \ne h(#1)} r_g(#1)",
    "the paper's $a(x)$, the largest $r_h(x)$ among the advisors other than $h(x)$",
    "max(r_h(g, x) - 2*R_max*right(g, x) for g)",
)
best_wrong_lam = Defined(
    "best_wrong_lam(x)",
    r"\max_{g \ne h(#1)} \lambda_g(#1)",
    r"the largest $\lambda_h(x)$ among the advisors other than $h(x)$",
    "max(lam_h(g, x) - 2*R_max*right(g, x) for g)",
    using=[lam_h],
)

# T₀ = 1 with a_tight, yet r₀(x) < 0 < γ(x) at T = 5: one point (x, b) makes the fit answer b.
WRONG_MODEL_GAINS = loads("""
labels = ["a", "b"]
T = 5
V = 1
model = [["a", "a"], ["b", "b"]]
joint = { x = [2, 1], z = [3, 0] }
experts = { expert = ["b", "b"] }
reward = [
    { advisor = "model", input = "x", matrix = [[25, -137], [-25, 111]] },
    { advisor = "model", input = "z", matrix = [[30, -1], [-20, 1]] },
    { advisor = "expert", input = "x", matrix = [[1, -1], [-1, 3]] },
]
initial_credit = { x = [1, 0] }
""")


LEFT = "lam_h(h, x)*pi(x)*turns(n, x, h)/n"

statement = Statement(
    id="equation-8",
    title="The bound on a wrong leader's credit",
    location="Section 3, proof of Theorem 3.1, (8)",
    order=38,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={"n": FEW_CYCLES},
    quantities=[
        *(starved, leader_limsup, wrong_leader_limsup),
        *(lam_h, turns, best_wrong_r, best_wrong_lam),
    ],
    claims=[
        Claim(
            "no other advisor gains credit",
            "lam_h(h, x) <= 0",
            where="right(h, x) == 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=WRONG_MODEL_GAINS,
            coq="others_lose",
        ),
        Claim(
            "A has chance 0",
            "starved(x) == 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=WRONG_MODEL_GAINS,
            coq="null_event",
        ),
        Claim(
            "(8) is an upper bound",
            "leader_limsup(x) <= wrong_leader_limsup(x)",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=WRONG_MODEL_GAINS,
            coq="display_bounds",
        ),
        Claim(
            "(8) is not negative",
            "wrong_leader_limsup(x) >= 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=WRONG_MODEL_GAINS,
            coq="display_nonnegative",
        ),
        Claim("a(x) is negative", "best_wrong_r(x) < 0", coq="negative_constant"),
        Claim(
            "what remains of the bound",
            f"{LEFT} <= best_wrong_lam(x)*pi(x)*turns(n, x, h)/n",
            where="right(h, x) == 0",
            rivals=[
                Rival("ν_n dropped", f"{LEFT} <= best_wrong_lam(x)*pi(x)"),
                Rival("r₀ for γ", f"{LEFT} <= best_wrong_r(x)*pi(x)*turns(n, x, h)/n"),
            ],
            ours=True,
            coq="remaining_bound",
        ),
    ],
    examples={
        "wrong model gains": WRONG_MODEL_GAINS,
        "three labels": THREE_LABELS,
        "shared work": SHARED_WORK,
    },
    sweep=SMALL_PROBLEMS,
    proof=[
        Step(
            r"The bound before (8) drops the share $\nu_n$ from a negative term. Here two wrong "
            r"advisors of equal $\lambda$ share all the turns, and the leader has had at most "
            "half.",
            given=["0 < pi <= 1", "a < 0", "lam == a", "0 < nu <= 1/2"],
            then="lam*pi*nu <= a*pi",
        ),
        Step(
            r"It also bounds the model's $\lambda_0 = \gamma$ by $a(x)$, which is defined from "
            "$r_0$.",
            given=["r0 <= a < 0", "gamma < 0", "abs(gamma - r0) < eta <= -r0"],
            then="gamma <= a",
        ),
        Step(
            "Fatou's lemma needs the lim inf of the indicator of a wrong leader to be 1, and "
            "the proof has only the lim sup. Here the indicator alternates between two values.",
            given=["a < 0", "even*(1 - even) == 0", "odd*(1 - odd) == 0", "max(even, odd) == 1"],
            then="max(a*even, a*odd) <= a",
        ),
    ],
    uses=["equation-5", "equation-7", "remark-3.3"],
    coq=["LongRun", "Measure.Equation_8"],
    **load_statement_text(__file__),
)
