"""Theorem 3.2: the central limit theorem for the credits, and its covariance M.

As printed: √n (c_n(x, h)/n − λ_h(x) π(x) 1{h = h(x)}) tends in law to N(0, M). M is 0 unless
h = h(x) and h* = h(x*). There, with z for x*,

    M(x, z) = (V − 1)/V · λ(x) λ(z) π(x) π(z) − 1/V · θ(x) π(x) 1{x = z}.

That formula is wrong. Below, M is derived, enumerated and simulated, and then θ. The printed and
corrected claims come last.
"""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import sympy as sp

from proofs.definitions import symbols as sym
from proofs.definitions.examples import RARE_LABEL, TWO_INPUTS
from proofs.definitions.realizations import (
    ON_RRLA,
    state_almost_sure_limit,
)
from proofs.definitions.symbols import (
    Derivation,
    FitExpectation,
    InputExpectation,
    LabelExpectation,
    define_function,
    expand_expectations,
    fold_definitions,
)
from proofs.lemma_3_1 import FIT_COVARIANCE, GAMMA, C
from proofs.remark_3_3 import LAMBDA, lam, require_derived_signs, require_enumerated_signs
from rrla import Problem, exact, example, loads
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    PAST_T0_PROOF,
    STANDING,
    Cited,
    Claim,
    Defined,
    InlineEquation,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration import covariance, fitted_law, mean, next_credit_law
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.setting.problem import Predictor


@cache
def build_locked_in_problem(problem: Problem) -> Problem:
    """Return `problem` with initial credits that select h(x), as after lock-in."""
    credits = [
        [Fraction(h == problem.h(x)) for h in range(problem.k + 1)] for x in range(problem.I)
    ]
    return replace(problem, initial_credit=tuple(map(tuple, credits)))


# ---- M. After lock-in the cycles add i.i.d. increments, and M is their covariance.

M = Quantity(
    "M(x, z)",
    "M",
    r"the limit covariance of $c_n(x, h(x))/\sqrt{n}$ and $c_n(z, h(z))/\sqrt{n}$",
    shared_formula="the covariance of one cycle's steps, with $h(x)$ in the lead at every $x$",
)
THETA = define_function(
    "theta",
    r"\theta(#1)",
    (sym.x,),
    FitExpectation(LabelExpectation(sym.reward(sym.f, sym.x, sym.y) ** 2, sym.x)),
)


@cache
def derive_covariance_formula() -> Derivation:
    """Derive M(x, z) for every problem and every V, from one cycle's generating function."""
    derivation = Derivation()
    x, z, X, y, f, V = sym.x, sym.z, sym.X, sym.y, sym.f, sym.V
    s, t = sp.symbols("s t")
    exponent = (s * sym.delta(X, x) + t * sym.delta(X, z)) * sym.reward(f, X, y) / V
    mgf = derivation.step(
        r"After lock-in, the cycles add independent increments of one law, and $M$ is their "
        r"covariance. Let $R_f(x, y)$ be the reward of $h(x)$ at $(x, y)$ when $\hat f = f$. Given "
        r"$\hat f$, the $V$ validation points are independent. So the increments at $x$ and $z$ "
        "have the moment generating function",
        FitExpectation(InputExpectation(LabelExpectation(sp.exp(exponent), X)) ** V),
    )

    def compute_moment(*variables: sp.Symbol) -> sp.Expr:
        return expand_expectations(mgf.diff(*variables).xreplace({s: 0, t: 0}))

    mean_x = derivation.step(
        "Its derivative in $s$ at 0 is the expected increment at $x$", compute_moment(s)
    )
    mean_product = derivation.step(
        r"Its mixed derivative at 0 is the expected product. Here $\theta(x)$ is the expectation "
        r"of $R_{\hat f}(x, Y)^2$ given $X = x$",
        split_pair_terms(fold_definitions(compute_moment(s, t), THETA(x))),
    )
    given_fit = {}
    for w in (x, z):
        deviation = sp.expand(sym.derive_reward_given_fit(w) - LAMBDA(w).unfold())
        expectation = LabelExpectation(sym.reward(f, w, y), w)
        given_fit[expectation] = LAMBDA(w) + sp.collect(deviation, sym.D0(w))
    derivation.step(
        r"The reward depends on $f$ only where the model advises. With $\lambda(x)$ for "
        r"$\lambda_{h(x)}(x)$, and $r_f(x)$ for the value of $r_0^j(x)$ when $\hat f = f$",
        sp.Eq(*next(iter(given_fit.items())), evaluate=False),
    )
    difference = (mean_product - mean_x * compute_moment(t)).replace(sym.Coefficient, sp.Id)
    difference = expand_expectations(difference.xreplace(given_fit))
    derivation.step(
        r"Substitute this, subtract the product of the expected increments, and sum over $f$. The "
        "term in $(V - 1)/V$ comes from pairs of points, and the other from each point with itself",
        split_pair_terms(fold_definitions(difference, GAMMA(x), GAMMA(z), FIT_COVARIANCE(x, z))),
    )
    return derivation


def split_pair_terms(moment: sp.Expr) -> sp.Expr:
    """Rewrite `moment`, which is affine in 1/V, as a/V + (V − 1)/V · b."""
    V = sym.V
    constant, remainder = sp.expand(moment).as_independent(V, as_Add=True)
    slope = sp.expand(V * remainder)
    return (constant + slope) / V + sym.Coefficient((V - 1) / V) * constant


@M.symbolic
def derive_covariance(s: ProblemSymbols, x: int, z: int) -> sp.Expr:
    require_derived_signs(s)
    return derive_covariance_formula().instantiate(s, x=x, z=z)


@M.enumerated
def enumerate_covariance(problem: Problem, x: int, z: int) -> Fraction:
    """Run one cycle after lock-in on every training and validation sample."""
    require_enumerated_signs(problem)
    after_one_cycle = next_credit_law(problem, build_locked_in_problem(problem).initial_credit)
    h_x, h_z = problem.h(x), problem.h(z)
    return covariance(after_one_cycle, lambda c: c[x][h_x], lambda c: c[z][h_z])


@M.simulated
def simulate_covariance(problem: Problem, trial: Trial, x: int, z: int) -> Interval:
    """Run one cycle after lock-in on random samples. Each h(x) starts with a credit of 1."""
    increments = trial.runs(build_locked_in_problem(problem)).credit - 1
    at_x, at_z = increments[:, x, problem.h(x)], increments[:, z, problem.h(z)]
    return trial.covariance(at_x, at_z, -problem.reward_bound, problem.reward_bound)


M.engine(lambda problem, x, z: exact.M(problem)[x][z])

# ---- θ, the mean square of h(x)'s reward. Both readings average over the labels seen at some z.

mean_square = Quantity(
    "mean_square(x, z)",
    r"\mathrm{E}[R(#1, \cdot, Y)^2 \mid X = #2]",
    "the mean square of $h(x)$'s reward at $x$, with $Y$ drawn as at $z$",
)
theta = Defined(
    "theta(x)",
    r"\theta",
    "the mean of $h(x)$'s squared reward, given $X = x$",
    "mean_square(x, x)",
    [mean_square],
)
theta_unconditional = Defined(
    "theta_unconditional(x)",
    r"\bar\theta",
    r"the printed $\theta_{h(x)}(x)$: the mean squared reward, with $Y$ not conditioned on $X$",
    "sum(pi(z) * mean_square(x, z) for z)",
    using=[mean_square],
)


def compute_mean_square_given_answer(problem: Problem, u: int, x: int, z: int) -> Fraction:
    squares = (problem.R(x, u, y, problem.h(x)) ** 2 for y in range(problem.J))
    return sum((problem.p(y, z) * square for y, square in enumerate(squares)), Fraction(0))


@mean_square.symbolic
def derive_mean_square(s: ProblemSymbols, x: int, z: int) -> sp.Expr:
    square = FitExpectation(LabelExpectation(sym.reward(sym.f, sym.x, sym.y) ** 2, sym.z))
    return s.step(
        r"Average the squared reward over $Y$ given $X = z$, then over $\hat f$",
        sym.instantiate(s, square, {sym.x: x, sym.z: z}),
    )


@mean_square.enumerated
def enumerate_mean_square(problem: Problem, x: int, z: int) -> Fraction:
    def compute_given_fit(f: Predictor) -> Fraction:
        h = problem.h(x)
        return compute_mean_square_given_answer(problem, problem.answer(h, x) if h else f[x], x, z)

    return mean(fitted_law(problem), compute_given_fit)


@mean_square.simulated
def simulate_mean_square(problem: Problem, trial: Trial, x: int, z: int) -> Interval:
    fits, h = trial.runs(build_locked_in_problem(problem)).fitted[:, x], problem.h(x)
    answers = problem.answer(h, x) if h else fits
    label_probabilities = [float(problem.p(y, z)) for y in range(problem.J)]
    labels = trial.rng.choice(problem.J, len(fits), p=label_probabilities)
    rewards = np.array(problem.reward[h][x], dtype=float)[answers, labels]
    return trial.mean(rewards**2, 0, problem.reward_bound**2)


@mean_square.engine
def compute_mean_square(problem: Problem, x: int, z: int) -> Fraction:
    answers = (
        enumerate(exact.compute_marginal(problem, x))
        if problem.h(x) == 0
        else [(problem.answer(problem.h(x), x), 1)]
    )
    return sum(
        (
            probability * compute_mean_square_given_answer(problem, u, x, z)
            for u, probability in answers
        ),
        Fraction(0),
    )


# ---- The claims

normal_covariance = Limit(
    "normal_covariance(x, h, z, g)",
    r"\operatorname{Cov}(Z(#1, #2), Z(#3, #4))",
    "the covariance of the centred normal matrix $Z$ to which the theorem's matrix "
    r"$\sqrt{n}\,(c_n(x, h)/n - \lambda_h(x)\,\pi(x)\,1\{h = h(x)\})$ tends in law",
    inline=InlineEquation(
        "matrix_converges_to_normal p run\n"
        "  (fun n w i a => fluctuation p n i a (history run n w))\n"
        "  #",
        ON_RRLA,
        binds_indices=True,
    ),
)
conditional_covariance_limit = Limit(
    "conditional_covariance_limit(x, h, z, g)",
    r"\lim_n \frac{1}{n} \sum_{j<n} "
    r"\mathrm{E}\{\Delta_j(#1, #2) \Delta_j(#3, #4) \mid \mathcal{F}_j\}",
    "the limit in probability of the average conditional covariance in fact a)",
    inline=InlineEquation(
        "(exists C, are_conditional_covariances p run x h z g C) /\\\n"
        "forall C, are_conditional_covariances p run x h z g C ->\n"
        "converges_in_probability (Pr run) (fun n w => sum_below n (fun j => C j w) / INR n)\n"
        "  #",
        ON_RRLA,
    ),
)
scaled_share_limit = Limit(
    "scaled_share_limit(x, h)",
    r"\lim_n \sqrt{n} (\nu_n(#2) - 1_{\{#2 = h(#1)\}})",
    r"the almost sure limit in fact b), where $\nu_n(h)$ is $h$'s share of the turns at $x$",
    inline=state_almost_sure_limit("sqrt (INR n) * (nu p x h (history run n w) - is_right p h x)"),
)

PRINTED = "(V - 1)/V * lam(x)*lam(z)*pi(x)*pi(z) - theta_unconditional(x)*pi(x)*delta(x, z) / V"
TRUE_COVARIANCE = (
    "(delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V"
    " + (V - 1)/V * pi(x)*pi(z)*D0(x)*D0(z)*C(x, z)"
)
CORRECTED = f"M(x, z) == {TRUE_COVARIANCE}"
RIGHT_ADVISORS = "right(h, x)*right(g, z)"
CONSTANT_LABEL = loads("""
labels = ["a", "b"]
T = 1
V = 1
joint = { x = [1, 0] }
experts = { expert = ["b"] }
""")
SURE_EXPERT = loads("""
labels = ["a", "b"]
T = 1
V = 2
model = [["b"]]
joint = { x = [3, 1] }
experts = { expert = ["a"] }
""")
LABEL_FOLLOWS_INPUT = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "b"]]
joint = { x = [1, 0], z = [0, 1] }
experts = { expert = ["b", "a"] }
reward = [{ matrix = [[1, -2], [-2, 1]] }]
""")

statement = Statement(
    id="theorem-3.2",
    title="The limit covariance M",
    location="Section 3, Theorem 3.2",
    order=42,
    rank=1,
    kind="error",
    hypotheses=STANDING,
    quantities=[
        *(M, lam, theta, theta_unconditional, C),
        *(normal_covariance, conditional_covariance_limit, scaled_share_limit),
    ],
    claims=[
        Claim(
            "M",
            f"M(x, z) == {PRINTED}",
            assumes=[PAST_T0, NO_TIES],
            corrected=CORRECTED,
            provided=[exact.SIGN],
            rivals=[
                Rival(
                    "fault 1: the sign of θ",
                    CORRECTED.replace("(delta", "(-delta"),
                    witness=CONSTANT_LABEL,
                ),
                Rival(
                    "fault 2: the means dropped",
                    CORRECTED + " + pi(x)*pi(z)*lam(x)*lam(z)",
                    witness=SURE_EXPERT,
                ),
                Rival(
                    "fault 3: independent points (the tempting repair)",
                    "M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V",
                    witness=example("base"),
                    coq="slips_mended",
                ),
                Rival(
                    "fault 4: θ not conditional",
                    CORRECTED.replace("theta", "theta_unconditional"),
                    witness=LABEL_FOLLOWS_INPUT,
                    coq="theta_unconditioned",
                ),
                Rival(
                    "read with a plus before θ",
                    f"M(x, z) == {PRINTED.replace('- theta', '+ theta')}",
                    witness=example("base"),
                    coq="with_plus",
                ),
            ],
            witness=example("base"),
            coq="covariance",
        ),
        Claim(
            "the normal limit",
            f"normal_covariance(x, h, z, g) == {RIGHT_ADVISORS}*({PRINTED})",
            assumes=[PAST_T0_PROOF, NO_TIES],
            corrected=f"normal_covariance(x, h, z, g) == {RIGHT_ADVISORS}*({TRUE_COVARIANCE})",
            provided=[exact.SIGN],
            witness=example("base"),
            coq="normal_limit",
        ),
        Claim(
            "fact a)",
            f"conditional_covariance_limit(x, h, z, g) == {RIGHT_ADVISORS}*({PRINTED})",
            assumes=[PAST_T0_PROOF, NO_TIES],
            corrected="conditional_covariance_limit(x, h, z, g) == "
            f"{RIGHT_ADVISORS}*({TRUE_COVARIANCE})",
            provided=[exact.SIGN],
            witness=example("base"),
            coq="conditional_covariances",
        ),
        Claim(
            "fact b)",
            "scaled_share_limit(x, h) == 0",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            coq="shares",
        ),
    ],
    examples={
        "base": example("base"),
        "constant label": CONSTANT_LABEL,
        "sure expert": SURE_EXPERT,
        "label follows input": LABEL_FOLLOWS_INPUT,
        "two inputs": TWO_INPUTS,
    },
    proof=[
        Cited("It is enough to show a) and b).", "Remark 3.5, without its stray 1/n"),
        Step(
            "b) After lock-in at cycle $N$, the scaled frequency of wrong turns is at most "
            r"$N/\sqrt{n}$.",
            given=["n >= 1", "0 <= wrong <= N"],
            then="abs(sqrt(n) * wrong/n) <= N/sqrt(n)",
        ),
        Step(
            r"a) The mean of a product of two $\Delta$ given $F_j$ is equated with its plain "
            "mean. But $F_j$ tells who leads, so the first has an indicator where the second has "
            r"its probability $\mathrm{P}$. By Theorem 3.1 the two have one limit, so this adds no "
            "fault to $M$.",
            given=["0 < P < 1", "leads*(1 - leads) == 0", "variance > 0"],
            then="leads*variance == P*variance",
        ),
        Step(
            r"For $s \ne t$, the mean product of two points' rewards is taken to be the product "
            r"of their means. Here $\hat{f}$ is one of two predictors, of mean rewards $a$ and "
            "$b$ (fault 3).",
            given=["0 < q < 1", "lam == q*a + (1 - q)*b"],
            then="q*a^2 + (1 - q)*b^2 == lam^2",
        ),
        Step(
            r"For $s = t$, the mean square given $x$ is taken to be the printed $\theta$ (fault "
            "4).",
            given=[
                "0 < pi < 1",
                "given_x > 0",
                "given_z > 0",
                "theta == pi*given_x + (1 - pi)*given_z",
            ],
            then="pi*given_x == pi*theta",
        ),
        Step(
            r"The $V(V - 1)$ terms with $s \ne t$ and the $V$ terms with $s = t$ are added up "
            "(fault 1).",
            given=["V >= 1", "theta > 0"],
            then="(V*(V - 1)*lam^2 + V*theta)/V^2 == (V - 1)/V*lam^2 - theta/V",
            integers=["V"],
        ),
        Step(
            "The covariance is taken to be this mean product (fault 2).",
            given=["lam > 0", "M == moment - lam^2"],
            then="M == moment",
        ),
    ],
    uses=["theorem-3.1", "lemma-3.3", "remark-3.5"],
    coq=["Fluctuations", "Measure.Fluctuations"],
    **load_statement_text(__file__),
)
