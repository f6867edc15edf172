"""Remark 3.6: in the limit, only the credits of h(x) fluctuate."""

from proofs.definitions.examples import EXPERT_KNOWS, RARE_LABEL, SMALL_PROBLEMS
from proofs.definitions.realizations import (
    REALIZATION,
)
from proofs.theorem_3_1 import credit_limit
from rrla import exact
from rrla.ledger import NO_TIES, PAST_T0, STANDING, Claim, Limit, Statement, load_statement_text

M_centred = Limit(
    "M_centred(x, h, z, g)",
    r"\lim_n \mathrm{E}\{Z_n(#1, #2)\, Z_n(#3, #4)\}",
    r"the limit covariance, where $Z_n(x, h) = \sqrt{n}\,(c_n(x, h)/n - "
    r"\lambda_h(x)\,\pi(x)\,1\{h = h(x)\})$ is centred as in Theorem 3.2",
)
M_full = Limit(
    "M_full(x, h, z, g)",
    r"M(#1, #2; #3, #4)",
    r"the limit of the covariance of $c_n(x, h)/\sqrt{n}$ and $c_n(z, g)/\sqrt{n}$",
)

OFF_THE_RIGHT_ADVISORS = "right(h, x)*right(g, z) == 0"

statement = Statement(
    id="remark-3.6",
    title="Only the right advisors' credits fluctuate",
    location="Section 3, Remark 3.6",
    order=43,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    quantities=[credit_limit, M_centred, M_full],
    claims=[
        Claim(
            "no other term is relevant",
            "credit_limit(x, h) == 0",
            where="right(h, x) == 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="other_terms",
        ),
        Claim(
            "the other entries are 0",
            "M_centred(x, h, z, g) == 0",
            where=OFF_THE_RIGHT_ADVISORS,
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="other_entries",
        ),
        Claim(
            "and so are those about the means",
            "M_full(x, h, z, g) == 0",
            where=OFF_THE_RIGHT_ADVISORS,
            assumes=[exact.SIGN],
            ours=True,
            coq="about_the_means",
        ),
    ],
    examples={"rare label": RARE_LABEL, "expert knows": EXPERT_KNOWS},
    sweep=SMALL_PROBLEMS,
    uses=["theorem-3.1", "theorem-3.2"],
    coq=["LongRun", REALIZATION],
    **load_statement_text(__file__),
)
