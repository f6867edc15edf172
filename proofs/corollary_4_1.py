"""Corollary 4.1: two lower bounds on τ.

As printed, for T ≥ T₀, with A = min r₀ on D₀ and B = min r_h(x) outside D₀:
  (i)  τ ≥ 1 − (a(T) π(D₀))^½ / E r_h(X).
  (ii) τ ≥ 1 − (a(T) π(D₀))^½ / (A π(D₀) + B (1 − π(D₀))).

It has no quantity of its own: the three routes to τ are in Theorem 4.2, and those to a(T) in
Lemma 3.1.
"""

from dataclasses import replace
from fractions import Fraction

from proofs.definitions.examples import EXPERT_KNOWS, SHARED_WORK, SMALL_PROBLEMS
from proofs.lemma_3_1 import a_tight
from proofs.theorem_4_2 import long_run_ratio, tau
from rrla import Problem, exact, loads
from rrla.errors import Undefined
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    STANDING,
    Cited,
    Claim,
    Defined,
    Every,
    Given,
    Hypothesis,
    Index,
    Rival,
    Statement,
    Step,
    load_statement_text,
)


def compute_min_reward(problem: Problem, on_D0: bool) -> Fraction:
    rewards = [problem.r(problem.h(x), x) for x in range(problem.I) if (problem.h(x) == 0) == on_D0]
    if not rewards:
        raise Undefined("D₀ is empty" if on_D0 else "D₀ holds every input")
    return min(rewards)


A = Given(
    "A",
    "A",
    "the least $r_0(x)$ on $D_0$",
    lambda problem: compute_min_reward(problem, True),
    coq="least_on_D0",
)
B = Given(
    "B",
    "B",
    "the least mean reward of $h(x)$ outside $D_0$",
    lambda problem: compute_min_reward(problem, False),
    coq="least_off_D0",
)
pi_D0 = Defined(
    "pi_D0", r"\pi(D_0)", "the probability of an input where the model is $h(x)$", "E(D0(x))"
)
SPLIT = Hypothesis(
    "A and B are defined",
    lambda problem: len({problem.h(x) == 0 for x in range(problem.I)}) == 2,
    meaning="some input is in $D_0$, and some input is not",
    coq="D0_splits",
    typeset_name="$A$ and $B$ are defined",
)
# The value of a(T). Lemma 3.1 (ii) admits any that is at least the least.
BOUNDS = Index(lambda problem: (exact.a_tight(problem), exact.a_proof(problem)), coq=Every("R"))

# In both witnesses T₀ = 1 and γ(x) < 0 < r₀(x), so each expert's credit falls with the model's.
FOUR_EXPERTS = loads("""
labels = ["a", "b"]
T = 4
V = 1
joint = { x = [4, 1] }
experts = { e1 = ["b"], e2 = ["b"], e3 = ["b"], e4 = ["b"] }
reward = [{ advisor = "model", matrix = [[1, -3], [-2, 7]] }]
""")
FOUR_EXPERTS_TWO_INPUTS = loads("""
labels = ["a", "b"]
T = 3
V = 1
model = [["a", "a"], ["b", "b"]]
joint = { x = [1, 0], z = [4, 2] }
experts = { e1 = ["b", "a"], e2 = ["b", "b"], e3 = ["b", "b"], e4 = ["b", "b"] }
reward = [
    { matrix = [[9, -9], [-9, 9]] },
    { advisor = "model", input = "x", matrix = [[5, -4], [-4, 7]] },
    { advisor = "model", input = "z", matrix = [[1, -17], [-9, 4]] },
]
""")
# The fit nearly always errs, and always by the same amount on D₀: Cauchy–Schwarz is nearly tight.
NEARLY_TIGHT = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "b"], ["b", "b"]]
joint = { x = [1, 19], z = [10, 0] }
experts = { expert = ["b", "a"] }
ties = "last"
reward = [
    { advisor = "model", input = "x", matrix = [[60, -1], [-1, 2]] },
    { advisor = "expert", input = "x", matrix = [[1, -1], [-40, 1]] },
]
""")

FIRST_BOUND = Claim(
    "(i)",
    "tau >= 1 - sqrt(a*pi_D0) / E(r(x))",
    where="a >= a_tight",
    assumes=[PAST_T0, NO_TIES],
    provided=[exact.SIGN],
    rivals=[Rival("π(D₀) outside the root", "tau >= 1 - sqrt(a)*pi_D0 / E(r(x))")],
    witness=FOUR_EXPERTS,
    coq="first_bound",
)
SECOND_BOUND = Claim(
    "(ii)",
    "tau >= 1 - sqrt(a*pi_D0) / (A*pi_D0 + B*(1 - pi_D0))",
    where="a >= a_tight",
    assumes=[PAST_T0, NO_TIES, SPLIT],
    provided=[exact.SIGN, SPLIT],
    rivals=[Rival("the larger of A and B", "tau >= 1 - sqrt(a*pi_D0) / max(A, B)")],
    witness=FOUR_EXPERTS_TWO_INPUTS,
    coq="second_bound",
)


def build_long_run_claim(claim: Claim) -> Claim:
    """Return the bound that `claim` implies for the long-run ratio, which a witness can refute."""
    return replace(
        claim,
        name=f"what {claim.name} implies for the long-run ratio",
        printed=claim.printed.replace("tau", "long_run_ratio"),
        rivals=[],
        implied=True,
        coq=f"long_run_{claim.coq}",
    )


statement = Statement(
    id="corollary-4.1",
    title="Lower bounds on the ratio τ",
    location="Section 4, Corollary 4.1",
    order=46,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={"a": BOUNDS},
    quantities=[tau, long_run_ratio, a_tight, pi_D0, A, B],
    claims=[
        FIRST_BOUND,
        SECOND_BOUND,
        build_long_run_claim(FIRST_BOUND),
        build_long_run_claim(SECOND_BOUND),
        Claim(
            "(ii), with B undefined",
            "tau >= 1 - sqrt(a_tight) / A",
            where="pi_D0 == 1",
            assumes=[exact.SIGN],
            ours=True,
            coq="without_B",
        ),
        Claim(
            "(ii), with A undefined",
            "tau == 1",
            where="pi_D0 == 0",
            assumes=[exact.SIGN],
            ours=True,
            coq="without_A",
        ),
    ],
    examples={
        "four experts": FOUR_EXPERTS,
        "four experts, two inputs": FOUR_EXPERTS_TWO_INPUTS,
        "nearly tight": NEARLY_TIGHT,
        "expert knows": EXPERT_KNOWS,
    },
    sweep=[SHARED_WORK, *SMALL_PROBLEMS],
    proof=[
        Cited(
            r"$\tau = 1 - S/\mathrm{E}\,r$, where $S$ is the mean of $r_0 - \gamma$ over $D_0$.",
            "Theorem 4.2, which needs (S)",
        ),
        Step(
            "(i) Cauchy–Schwarz, for any number of inputs. Inductive step: add an input of "
            r"probability $w$ and error $d = r_0 - \gamma$ to the sums $\mathrm{P}$, $S$ and $Q$ "
            r"of $w$, $w \cdot d$ and $w \cdot d^2$ over $D_0$.",
            given=["P >= 0", "Q >= 0", "w >= 0", "S^2 <= P*Q"],
            then="(S + w*d)^2 <= (P + w)*(Q + w*d^2)",
        ),
        Step(
            "$Q$ is at most $a(T)$ by Lemma 3.1 (iv).",
            given=["P >= 0", "S^2 <= P*Q", "Q <= a", "Er > 0"],
            then="1 - S/Er >= 1 - sqrt(a*P)/Er",
        ),
        Step(
            r"(ii) $\mathrm{E}\,r \ge A\,\pi(D_0) + B\,(1 - \pi(D_0))$. Inductive step: add an "
            r"input to the sum of $w \cdot r$, and to the probabilities $\mathrm{P}$ of $D_0$ and "
            r"$N$ "
            "of the rest.",
            given=[
                "total >= A*P + B*N",
                "w >= 0",
                "D0*(1 - D0) == 0",
                "r >= D0*A + (1 - D0)*B",
            ],
            then="total + w*r >= A*(P + w*D0) + B*(N + w*(1 - D0))",
        ),
        Step(
            "A smaller positive denominator only lowers the bound.",
            given=["root >= 0", "0 < least <= Er"],
            then="1 - root/Er >= 1 - root/least",
        ),
    ],
    uses=["theorem-4.2", "lemma-3.1"],
    coq=["Performance"],
    **load_statement_text(__file__),
)
