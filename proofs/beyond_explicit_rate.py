"""Bounds on the probability that training misses f**, and the T₀ that they give."""

from fractions import Fraction

from proofs.definitions.examples import TWO_INPUTS
from proofs.lemma_3_1 import a_hoeffding, gamma, gap, p_miss, q
from rrla import Problem, loads
from rrla.errors import Undefined
from rrla.ledger import (
    UNIQUE_BEST,
    Claim,
    Defined,
    Every,
    Given,
    Hypothesis,
    Index,
    Range,
    Rival,
    Statement,
    load_statement_text,
)

HAS_COMPETITOR = Hypothesis(
    "F has more than one member",
    lambda problem: problem.class_size > 1,
    coq="has_rival",
    typeset_name="$F$ has more than one member",
)
ALL_FUNCTIONS = Hypothesis(
    "F holds all functions",
    lambda problem: problem.class_size == problem.J**problem.I,
    coq="all_functions",
    typeset_name="$F$ holds all functions",
)
TILT = Index(
    lambda problem: (Fraction(1, 100), Fraction(1, 2), 2), coq=Every.within(Range("real", 0))
)


def compute_least_gap(problem: Problem) -> Fraction:
    """Return Γ(f**) − max Γ(f) over f ≠ f**. Among all functions, that f differs at one input."""
    if problem.class_size == 1:
        raise Undefined("least_gap needs a class F with at least two predictors")
    if problem.model is None:
        ranked = (sorted(row) for row in problem.model_rewards)
        return min(
            pi * (means[-1] - means[-2]) for pi, means in zip(problem.pi, ranked, strict=True)
        )
    *_, second, best = sorted(map(problem.Gamma, problem.model))
    return best - second


advantage = Given(
    "advantage(f, x, y)",
    "A_{#1}(#2, #3)",
    r"what $f$ earns from the point $(x, y)$, less what $f^{\ast\ast}$ does",
    lambda problem, f, x, y: problem.R(x, f[x], y, 0) - problem.R(x, problem.answer(0, x), y, 0),
)
advantage_range = Defined(
    "advantage_range(f)",
    "w_{#1}",
    "the length of the range of $A_f$",
    "max(max(advantage(f, x, y) for y) for x) - min(min(advantage(f, x, y) for y) for x)",
    [advantage],
)
advantage_mgf = Defined(
    "advantage_mgf(f, s)",
    r"\mathrm{E}\,e^{#2 A_{#1}}",
    "the moment generating function of $A_f(X, Y)$",
    "sum(sum(rho(x, y) * exp(s*advantage(f, x, y)) for y) for x)",
    [advantage],
)
rival_count = Given(
    "rival_count",
    r"(|\mathcal F| - 1)",
    r"the number of predictors in $F$ other than $f^{\ast\ast}$",
    lambda problem: problem.class_size - 1,
)
least_gap = Given(
    "least_gap",
    r"\Delta",
    r"by how much $f^{\ast\ast}$ is better than the second best",
    compute_least_gap,
)
is_other_answer = Given(
    "is_other_answer(x, u)",
    r"1_{\{#2 \ne f^{**}(#1)\}}",
    r"0 if $f^{\ast\ast}$ answers $u$ at $x$, else 1",
    lambda problem, x, u: u != problem.answer(0, x),
)
answer_gap = Given(
    "answer_gap(x, u)",
    r"\Delta_{#1, #2}",
    r"what $f^{\ast\ast}$ would lose in expected reward by answering $u$ at $x$",
    lambda problem, x, u: problem.pi[x] * (problem.r(0, x) - problem.model_rewards[x][u]),
)
T_explicit = Defined(
    "T_explicit",
    r"T_{\mathrm{explicit}}",
    "a size such that the inequality of Remark 3.3 holds for all larger $T$",
    "8*R_max^2 / least_gap^2 * log((2*R_max)^2 * rival_count / (eta^2 * min(pi(z) for z)))",
    [least_gap, rival_count],
)

SMALL_REWARDS = loads("""
labels = ["a", "b"]
T = 5
V = 1
ties = "last"
joint = { x = [3, 1] }
reward = [{ matrix = [[0.1, -0.1], [-0.1, 0.1]] }]
""")
LARGE_REWARDS = loads("""
labels = ["a", "b"]
T = 7
V = 1
joint = { x = [7, 1] }
reward = [{ matrix = [[100, -100], [-100, 100]] }]
""")

statement = Statement(
    id="beyond-explicit-rate",
    title="An explicit rate and T₀",
    location="This project",
    order=1,
    hypotheses=[UNIQUE_BEST],
    indices={"s": TILT},
    quantities=[
        *(q, p_miss, gamma, gap, a_hoeffding, advantage_range, advantage_mgf),
        *(is_other_answer, answer_gap, T_explicit),
    ],
    claims=[
        Claim(
            "Chernoff",
            "q(f) <= advantage_mgf(f, s)^T",
            where="gap(f) > 0",
            rivals=[Rival("twice the rate", "q(f) <= advantage_mgf(f, s)^(2*T)")],
            ours=True,
            coq="by_chernoff",
        ),
        Claim(
            "Hoeffding",
            "q(f) <= exp(-2*T*gap(f)^2 / advantage_range(f)^2)",
            where="advantage_range(f) > 0",
            rivals=[Rival("half the range", "q(f) <= exp(-8*T*gap(f)^2 / advantage_range(f)^2)")],
            ours=True,
            coq="by_hoeffding",
        ),
        Claim(
            "from the least gap alone",
            "p_miss <= rival_count * exp(-T*least_gap^2 / (8*R_max^2))",
            assumes=[HAS_COMPETITOR],
            rivals=[
                Rival("M for the range", "p_miss <= rival_count * exp(-2*T*least_gap^2 / R_max^2)")
            ],
            ours=True,
            coq="by_least_gap",
        ),
        Claim(
            "among all functions",
            "p_miss <= sum(sum(is_other_answer(x, u) * exp(-T*answer_gap(x, u)^2 / (8*R_max^2)) "
            "for u) for x)",
            assumes=[HAS_COMPETITOR, ALL_FUNCTIONS],
            ours=True,
            coq="by_single_answers",
        ),
        Claim(
            "past the explicit size",
            "a_hoeffding < eta^2 * pi(x)",
            where="T > T_explicit",
            assumes=[HAS_COMPETITOR],
            rivals=[Rival("η/2 for η", "a_hoeffding < (eta/2)^2 * pi(x)")],
            ours=True,
            coq="past_explicit_size",
        ),
        Claim(
            "the signs, past the explicit size",
            "gamma(x) / r0(x) > 0",
            where="T > T_explicit",
            assumes=[HAS_COMPETITOR],
            ours=True,
            coq="signs_past_explicit_size",
        ),
    ],
    examples={
        "large stakes": LARGE_REWARDS,
        "small stakes": SMALL_REWARDS,
        "just past the explicit size": SMALL_REWARDS.resized(T=23),
        "two inputs, T = 40": TWO_INPUTS.resized(T=40),
    },
    uses=["lemma-3.1"],
    coq=["Rates"],
    **load_statement_text(__file__),
)
