"""Lemma 3.1: the fitted predictor tends to f**, and γ is close to r₀.

As printed, with γ(x) = Σ_f Σ_y R(x, f(x), y, 0) p(y|x) P(f̂ = f):
  (i)   f̂_j(X) tends to f**(X) in law as T grows.
  (ii)  E(r₀ʲ(X) − r₀(X))² ≤ a(T), for some a(T) that tends to 0.
  (iii) For fixed T, (1/n) Σ_j r₀ʲ(x) tends to γ(x) almost surely.
  (iv)  E(γ(X) − r₀(X))² ≤ a(T), and |γ(x) − r₀(x)| ≤ (a(T)/π(x))^½.

Below, γ and a(T) are each derived, enumerated and simulated. So are the distribution of f̂ and the
covariance of r₀ʲ, which they are written with. The claims come last.
"""

from fractions import Fraction
from functools import cache

import numpy as np
import sympy as sp

from proofs.definitions import symbols as sym
from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.realizations import (
    REALIZATION,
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
from rrla import Problem, exact, example
from rrla.ledger import (
    REWARD_SIGNS,
    UNIQUE_BEST,
    Argued,
    Cited,
    Claim,
    Defined,
    Every,
    Given,
    Index,
    Interval,
    Limit,
    Quantity,
    Range,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration import covariance, fitted_law, mean
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.symbolic_size import (
    T,
    derive_fit_expectation_in_T,
    substitute_sample_size,
)
from rrla.setting.problem import Predictor

# ---- The distribution of f̂

q = Quantity("q(f)", r"\mathrm{P}(\hat f = #1)", "the probability that training picks $f$")


@q.symbolic
def derive_fit_probability(s: ProblemSymbols, f: Predictor) -> sp.Expr:
    s.step(
        r"The terms of $(\sum \rho)^T$ whose exponents, as counts, make $f$ win",
        s.fitted_polynomials[f],
    )
    return s.step("It is written", s.q[f])


@q.enumerated
def enumerate_fit_probability(problem: Problem, f: Predictor) -> Fraction:
    return mean(fitted_law(problem), lambda fitted: fitted == f)


@q.simulated
def simulate_fit_probability(problem: Problem, trial: Trial, f: Predictor) -> Interval:
    return trial.chance((trial.runs(problem).fitted == f).all(axis=1))


p_miss = Quantity(
    "p_miss",
    r"\mathrm{P}(\hat f \ne f^{**})",
    r"the probability that training misses $f^{\ast\ast}$",
)


@p_miss.symbolic
def derive_miss_probability(s: ProblemSymbols) -> sp.Expr:
    return s.derive_fit_expectation(int(f != s.problem.best_predictor) for f in s.q)


@p_miss.enumerated
def enumerate_miss_probability(problem: Problem) -> Fraction:
    return mean(fitted_law(problem), lambda f: f != problem.best_predictor)


@p_miss.simulated
def simulate_miss_probability(problem: Problem, trial: Trial) -> Interval:
    return trial.chance((trial.runs(problem).fitted != problem.best_predictor).any(axis=1))


p_miss.engine(exact.p_miss)


# ---- γ(x), the expectation of r₀ʲ(x)


def simulate_fit_rewards(problem: Problem, trial: Trial, x: int) -> np.ndarray:
    return np.array(problem.model_rewards[x], dtype=float)[trial.runs(problem).fitted[:, x]]


gamma = Quantity(
    "gamma(x)", r"\gamma", r"$\mathrm{E}\,r_0^j(x)$, the fitted predictor's mean reward at $x$"
)


GAMMA = define_function("gamma", r"\gamma(#1)", (sym.x,), FitExpectation(sym.r_f(sym.f, sym.x)))


@cache
def derive_gamma_formula() -> Derivation:
    """Derive γ(x) for every problem, as the model's expected reward given X = x."""
    derivation = Derivation()
    at_x = sym.delta(sym.X, sym.x)
    reward = LabelExpectation(sym.model_reward(sym.f, sym.X, sym.y), sym.X)
    conditional = derivation.step(
        r"The point $(X, Y)$ is independent of $\hat f$. So the expectation of "
        r"$R(X, \hat f(X), Y, 0)$ given $X = x$ is",
        FitExpectation(InputExpectation(at_x * reward)) / InputExpectation(at_x),
    )
    derivation.step(
        r"Only $X = x$ contributes, and $\pi(x)$ cancels. This is the paper's $\gamma(x)$",
        expand_expectations(conditional),
    )
    return derivation


@gamma.symbolic
def derive_gamma(s: ProblemSymbols, x: int) -> sp.Expr:
    return derive_gamma_formula().instantiate(s, x=x)


@gamma.enumerated
def enumerate_gamma(problem: Problem, x: int) -> Fraction:
    return mean(fitted_law(problem), lambda f: problem.model_rewards[x][f[x]])


@gamma.simulated
def simulate_gamma(problem: Problem, trial: Trial, x: int) -> Interval:
    return trial.mean(
        simulate_fit_rewards(problem, trial, x),
        min(problem.model_rewards[x]),
        max(problem.model_rewards[x]),
    )


gamma.engine(lambda problem, x: exact.gamma(problem)[x])


# ---- The covariance of r₀ʲ at two inputs

C = Quantity(
    "C(x, z)",
    r"\mathrm{Cov}(r_0^j(#1), r_0^j(#2))",
    r"the covariance over $\hat{f}$ of its mean rewards at $x$ and $z$",
    coq="fit_covariance",
)


FIT_COVARIANCE = define_function(
    "C",
    C.latex,
    (sym.x, sym.z),
    FitExpectation(sym.r_f(sym.f, sym.x) * sym.r_f(sym.f, sym.z)) - GAMMA(sym.x) * GAMMA(sym.z),
)


@C.symbolic
def derive_fit_covariance(s: ProblemSymbols, x: int, z: int) -> sp.Expr:
    return s.step(
        r"Over $\hat f$, take the expected product less the product of the expectations",
        FIT_COVARIANCE.evaluate(s, x, z),
    )


@C.enumerated
def enumerate_fit_covariance(problem: Problem, x: int, z: int) -> Fraction:
    r = problem.model_rewards
    return covariance(fitted_law(problem), lambda f: r[x][f[x]], lambda f: r[z][f[z]])


@C.simulated
def simulate_fit_covariance(problem: Problem, trial: Trial, x: int, z: int) -> Interval:
    rewards = problem.model_rewards[x] + problem.model_rewards[z]
    at_x, at_z = simulate_fit_rewards(problem, trial, x), simulate_fit_rewards(problem, trial, z)
    return trial.covariance(at_x, at_z, min(rewards), max(rewards))


C.engine(exact.C)


# ---- The least a(T), and the a(T) of the paper's proof

a_tight = Quantity(
    "a_tight", r"a_{\min}(T)", r"$\mathrm{E}(r_0^j(X) - r_0(X))^2$, the least $a(T)$"
)


@cache
def derive_mean_square_error_formula() -> Derivation:
    """Derive the least a(T) for every problem, as a squared bias plus a variance."""
    derivation = Derivation()
    X, f = sym.X, sym.f
    compute_square_error = derivation.step(
        r"Write $r_f(x)$ for the value of $r_0^j(x)$ when $\hat f = f$. As $X$ is independent of "
        r"$\hat f$, the mean square error given $X$ is",
        FitExpectation((sym.r_f(f, X) - sym.r0(X)) ** 2),
    )
    compute_square_error = derivation.step(
        "Expand the square", expand_expectations(compute_square_error)
    )
    compute_square_error = derivation.step(
        r"Substitute the definitions of $\gamma$ and of the covariance",
        fold_definitions(compute_square_error, GAMMA(X), FIT_COVARIANCE(X, X)),
    )
    square_bias, variance = compute_square_error.as_independent(FIT_COVARIANCE, as_Add=True)
    derivation.step(
        "Factor, and average over $X$. The first term is the left side of (iv), and the second is "
        "nonnegative",
        InputExpectation(sp.factor(square_bias)) + InputExpectation(variance),
    )
    return derivation


@a_tight.symbolic
def derive_mean_square_error(s: ProblemSymbols) -> sp.Expr:
    return derive_mean_square_error_formula().instantiate(s)


@a_tight.enumerated
def enumerate_mean_square_error(problem: Problem) -> Fraction:
    def compute_square_error(f: Predictor) -> Fraction:
        errors = (
            problem.pi[x] * (problem.model_rewards[x][f[x]] - problem.r(0, x)) ** 2
            for x in range(problem.I)
        )
        return sum(errors, Fraction(0))

    return mean(fitted_law(problem), compute_square_error)


@a_tight.simulated
def simulate_mean_square_error(problem: Problem, trial: Trial) -> Interval:
    best = [problem.r(0, x) for x in range(problem.I)]
    errors = sum(
        float(problem.pi[x]) * (simulate_fit_rewards(problem, trial, x) - float(best[x])) ** 2
        for x in range(problem.I)
    )
    max_error = sum(
        problem.pi[x] * max((r - best[x]) ** 2 for r in problem.model_rewards[x])
        for x in range(problem.I)
    )
    return trial.mean(errors, 0, max_error)


a_tight.engine(exact.a_tight)


a_proof = Defined(
    "a_proof",
    r"a_{\mathrm{proof}}(T)",
    "the $a(T)$ of the proof of Lemma 3.1",
    "(2*R_max)^2 * p_miss",
    [p_miss],
)


# ---- A nonincreasing a(T)

is_rival = Given(
    "is_rival(f)",
    r"1_{\{#1 \ne f^{**}\}}",
    r"0 if $f$ is $f^{\ast\ast}$, else 1",
    lambda problem, f: f != problem.best_predictor,
)
gap = Given(
    "gap(f)",
    r"\Delta_{#1}",
    r"$\Gamma(f^{\ast\ast}) - \Gamma(f)$, by how much $f^{\ast\ast}$ is better than $f$",
    lambda problem, f: problem.Gamma(problem.best_predictor) - problem.Gamma(f),
)
a_hoeffding = Defined(
    "a_hoeffding",
    r"a_{\mathrm{Hoeffding}}(T)",
    r"the $a(T)$ of the proof, with Hoeffding's bound on the probability that training misses "
    r"$f^{\ast\ast}$",
    "(2*R_max)^2 * sum(is_rival(f) * exp(-T*gap(f)^2 / (8*R_max^2)) for f)",
    [is_rival, gap],
)


# ---- γ and P(f̂ ≠ f**) at any training size: the symbolic route leaves T free

# Counting takes (I J)^t samples, so larger problems are tried at smaller sizes.
SIZES = Index(
    lambda problem: (3, 1, 4) if problem.I * problem.J == 2 else (2, 1),
    coq=Every.within(Range("integer", 1)),
)
MEAN, RANGE = sp.symbols("mean range")
OVER_COUNTS = (
    "Let $n_{x,y}$ of the $T$ training points be $(x, y)$. These counts are multinomial, and "
    r"decide $\hat{f}$. "
)


def add_resized_routes(quantity: Quantity, original: Quantity) -> Quantity:
    """Register on `quantity` the non-symbolic routes of `original`, evaluated at T = t."""
    routes = original.routes
    quantity.enumerated(lambda problem, t, *at: routes["enumerated"](problem.resized(T=t), *at))
    quantity.engine(lambda problem, t, *at: routes["engine"](problem.resized(T=t), *at))
    quantity.simulated(
        lambda problem, trial, t, *at: routes["simulated"](problem.resized(T=t), trial, *at)
    )
    return quantity


gamma_at = add_resized_routes(
    Quantity("gamma_at(t, x)", r"\gamma_{#1}(#2)", r"$\gamma(x)$ when $T = t$"), gamma
)
p_miss_at = add_resized_routes(
    Quantity(
        "p_miss_at(t)",
        r"\mathrm{P}_{#1}(\hat f \ne f^{**})",
        r"$\mathrm{P}(\hat{f} \ne f^{\ast\ast})$ when $T = t$",
    ),
    p_miss,
)


def derive_gamma_in_T(s: ProblemSymbols, x: int) -> sp.Expr:
    return derive_fit_expectation_in_T(s, lambda f: s.derive_expected_reward(x, f[x], 0))


def derive_miss_probability_in_T(s: ProblemSymbols) -> sp.Expr:
    return derive_fit_expectation_in_T(s, lambda f: int(f != s.problem.best_predictor))


@cache
def derive_min_chernoff_exponent() -> sp.Expr:
    """Minimize Chernoff's exponent for T terms of mean MEAN and range RANGE (Hoeffding's lemma)."""
    tilt = sp.Dummy()
    exponent = T * (tilt * MEAN + tilt**2 * RANGE**2 / 8)
    (best_tilt,) = sp.solve(exponent.diff(tilt), tilt)
    return exponent.subs(tilt, best_tilt)


def derive_hoeffding_sum_in_T(s: ProblemSymbols) -> sp.Expr:
    """Sum Hoeffding's bound over f ≠ f**. One point's score difference has range at most 4M."""
    min_exponent = derive_min_chernoff_exponent().subs(RANGE, 4 * get_max_reward_symbol(s))
    best = s.problem.best_predictor

    def derive_mean_score_difference(f: Predictor) -> sp.Expr:
        differing = (x for x in s.inputs if f[x] != best[x])
        return sum(s.pi[x] * (s.derive_expected_reward(x, f[x], 0) - s.r(0, x)) for x in differing)

    competitors = (f for f in s.problem.iter_predictors() if f != best)
    return sp.Add(
        *(
            sp.exp(min_exponent.xreplace({MEAN: derive_mean_score_difference(f)}))
            for f in competitors
        )
    )


def get_max_reward_symbol(s: ProblemSymbols) -> sp.Symbol:
    return s.symbol("R_max", s.problem.reward_bound)


@gamma_at.symbolic
def derive_gamma_at_size(s: ProblemSymbols, t: int, x: int) -> sp.Expr:
    return substitute_sample_size(
        s.step(OVER_COUNTS + r"So for every $T$, $\gamma(x)$ is", derive_gamma_in_T(s, x)), t
    )


@p_miss_at.symbolic
def derive_miss_probability_at_size(s: ProblemSymbols, t: int) -> sp.Expr:
    probability = s.step(
        OVER_COUNTS + r"So for every $T$, $\mathrm{P}(\hat{f} \ne f^{\ast\ast})$ is",
        derive_miss_probability_in_T(s),
    )
    factor = (2 * get_max_reward_symbol(s)) ** 2
    s.step("The $a(T)$ of the proof is therefore", factor * probability)
    s.step(
        "Bound each competitor's probability by Hoeffding's lemma, at the best exponent. That "
        "gives a nonincreasing $a(T)$",
        factor * derive_hoeffding_sum_in_T(s),
    )
    return s.step(
        rf"At $T = {t}$, the sum for $\mathrm{{P}}(\hat{{f}} \ne f^{{\ast\ast}})$ is",
        substitute_sample_size(probability, t),
    )


hoeffding_sum = Defined(
    "hoeffding_sum(t)",
    r"H(#1)",
    r"Hoeffding's bound on $\mathrm{P}(\hat{f} \ne f^{\ast\ast})$ when $T = t$",
    "sum(is_rival(f) * exp(-t*gap(f)^2 / (8*R_max^2)) for f)",
    [is_rival, gap],
)


# ---- The claims


def compute_best_answer_probability(problem: Problem, u: int) -> Fraction:
    return sum(
        (problem.pi[x] for x in range(problem.I) if problem.best_predictor[x] == u), Fraction(0)
    )


best_answers = Given(
    "best_answers(u)",
    r"\mathrm{P}(f^{**}(X) = #1)",
    r"the law of $f^{\ast\ast}(X)$",
    compute_best_answer_probability,
)
LIMITS = [
    Limit(
        "fit_answers_limit(u)",
        r"\lim_T \mathrm{P}(\hat f(X) = #1)",
        r"the limit of the law of $\hat{f}(X)$ as $T$ grows",
    ),
    Limit(
        "p_miss_limit",
        r"\lim_T \mathrm{P}(\hat f \ne f^{**})",
        r"the limit, as $T$ grows, of the probability that training misses $f^{\ast\ast}$",
    ),
    Limit("a_proof_limit", rf"\lim_T {a_proof.latex}", "the limit of the proof's $a(T)$"),
    Limit("a_hoeffding_limit", rf"\lim_T {a_hoeffding.latex}", "the limit of Hoeffding's $a(T)$"),
    Limit(
        "average_r0j_limit(x)",
        r"\lim_n \frac{1}{n} \sum_{j=1}^n r_0^j(#1)",
        "the almost sure limit of the average of $r_0^j(x)$ over RRLA's cycles",
        inline=state_almost_sure_limit("sum (history run n w) (fun o => r_f p (fit o) x) / INR n"),
    ),
]

statement = Statement(
    id="lemma-3.1",
    title="The fitted predictor approaches f**",
    location="Section 3, Lemma 3.1",
    order=31,
    hypotheses=[UNIQUE_BEST],
    indices={"t": SIZES},
    quantities=[
        *(q, p_miss, gamma, a_tight, a_proof, a_hoeffding),
        *(best_answers, gamma_at, p_miss_at, hoeffding_sum, *LIMITS),
    ],
    claims=[
        Claim(
            "the definition of γ",
            "gamma(x) == sum(r_f(f, x) * q(f) for f)",
            rivals=[Rival("r₀ for γ", "gamma(x) == r0(x)")],
            coq="gamma_as_printed",
        ),
        Claim("(i)", "fit_answers_limit(u) == best_answers(u)", coq="in_law"),
        Claim("(i), as its proof has it", "p_miss_limit == 0", coq="misses_vanish"),
        Claim(
            "(ii), the bound",
            "a_tight <= a_proof",
            rivals=[Rival("M for 2M", "a_tight <= R_max^2 * p_miss")],
            coq="error_bounded",
        ),
        Claim("(ii), the limit", "a_proof_limit == 0", coq="bound_vanishes"),
        Claim("(iii)", "average_r0j_limit(x) == gamma(x)", coq="average"),
        Claim("(iv), in mean square", "E((gamma(x) - r0(x))^2) <= a_tight", coq="in_mean_square"),
        Claim(
            "(iv), at each input",
            "abs(gamma(x) - r0(x)) <= sqrt(a_tight / pi(x))",
            rivals=[Rival("no square root", "abs(gamma(x) - r0(x)) <= a_tight / pi(x)")],
            coq="at_each_input",
        ),
        Claim(
            "Hoeffding's a(T) is a bound",
            "a_proof <= a_hoeffding",
            assumes=[REWARD_SIGNS],
            ours=True,
            coq="hoeffding_bounds",
        ),
        Claim(
            "Hoeffding's a(T) never rises",
            "(2*R_max)^2 * hoeffding_sum(t) <= a_hoeffding",
            where="t >= T",
            assumes=[REWARD_SIGNS],
            rivals=[Rival("the proof's is nonincreasing", "(2*R_max)^2 * p_miss_at(t) <= a_proof")],
            ours=True,
            coq="hoeffding_never_rises",
        ),
        Claim(
            "Hoeffding's a(T) tends to 0",
            "a_hoeffding_limit == 0",
            ours=True,
            coq="hoeffding_vanishes",
        ),
        Claim(
            "the chance of a miss, at every size",
            "p_miss_at(t) <= hoeffding_sum(t)",
            assumes=[REWARD_SIGNS],
            ours=True,
            coq="miss_at_every_size",
        ),
        Claim(
            "γ, at every size",
            "abs(gamma_at(t, x) - r0(x)) <= 2*R_max * p_miss_at(t)",
            rivals=[Rival("M for 2M", "abs(gamma_at(t, x) - r0(x)) <= R_max * p_miss_at(t)")],
            ours=True,
            coq="gamma_at_every_size",
        ),
    ],
    examples={"base": example("base"), "two inputs": TWO_INPUTS},
    proof=[
        Cited(
            r"(i) $\Gamma_T(f)$ tends to $\Gamma(f)$ at once for all $f$ in the finite class.",
            "the strong law",
        ),
        Step(
            r"The argmax is stable: once each $\Gamma_T$ is within $\delta$ of $\Gamma$, "
            r"$f^{\ast\ast}$ beats every other $f$.",
            given=[
                "Gamma(f) <= C < Gamma(best)",
                "delta == (Gamma(best) - C)/2",
                "abs(Gamma_T(f) - Gamma(f)) < delta",
                "abs(Gamma_T(best) - Gamma(best)) < delta",
            ],
            then="Gamma_T(f) < Gamma_T(best)",
        ),
        Step(
            "(ii) The squared error is at most $(2M)^2$ on a miss, and 0 otherwise.",
            given=[
                "abs(r_fit) <= M",
                "abs(r0) <= M",
                "miss*(1 - miss) == 0",
                "(1 - miss)*(r_fit - r0) == 0",
            ],
            then="(r_fit - r0)^2 <= (2*M)^2 * miss",
        ),
        Argued(
            r"Take means. $\mathrm{P}(\hat{f} \ne f^{\ast\ast})$ tends to 0 by (i), and $a(T)$ "
            "with it.",
            proved_in="lemma-3.1",
        ),
        Cited(
            r"(iii) The $r_0^j(x)$ are independent, bounded, and have mean $\gamma(x)$.",
            "the strong law",
        ),
        Step(
            "(iv) The square of a mean is at most the mean of the squares, for any number of "
            "terms. The paper gets this from the triangle inequality in $L^2$. Inductive step: "
            "add a value $d$ of weight $w$ to sums $W$, $S$ and $Q$ of the weights, values and "
            "squares.",
            given=["W > 0", "w >= 0", "S^2 <= W*Q"],
            then="(S + w*d)^2 <= (W + w)*(Q + w*d^2)",
        ),
        Step(
            "One term of a sum of non-negative terms is at most the sum; divide and take roots.",
            given=["pi > 0", "rest >= 0", "pi*(gamma - r0)^2 + rest <= a"],
            then="abs(gamma - r0) <= sqrt(a/pi)",
        ),
    ],
    uses=["equation-2", "equation-3", "equation-4"],
    coq=["Fit", REALIZATION],
    **load_statement_text(__file__),
)
