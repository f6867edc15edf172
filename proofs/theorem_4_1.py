"""Theorem 4.1: the limit of NRLA's credits.

As printed: under NRLA, c_n(x, h)/n tends almost surely to λ_h(x) π(x) 1{h = h(x)}. The limit should
have r_h(x) for λ_h(x). Below, it is derived, enclosed by enumeration, and simulated.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

import numpy as np
import sympy as sp

from proofs.definitions.credits import simulate_runs
from proofs.definitions.examples import SHARED_WORK, SMALL_PROBLEMS
from proofs.definitions.realizations import REALIZATION, state_almost_sure_limit
from proofs.lemma_3_1 import enumerate_fit_probability, q, simulate_fit_probability
from proofs.remark_3_3 import enumerate_lambda, lam_h, simulate_lambda
from proofs.theorem_3_1 import compute_credit_limits
from rrla import Problem, exact, example
from rrla.errors import OutOfReach
from rrla.ledger import (
    NO_TIES,
    PAST_T0_PROOF,
    STANDING,
    Argued,
    Claim,
    Every,
    Index,
    Interval,
    Limit,
    Quantity,
    Range,
    Rival,
    Statement,
    Step,
    label_predictors,
    load_statement_text,
)
from rrla.routes.enumeration import Law, Sample, fit, law, mean
from rrla.routes.enumeration.averages import enumerate_unordered_samples
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.symbolic_size import (
    T,
    derive_fit_expectation_in_T,
    substitute_sample_size,
)
from rrla.setting.problem import Predictor

ENCLOSED_FROM = 10**6
SIMULATED_CYCLE = 200
MAX_POOLED_SCORES = 20_000


def build_best_predictor_problem(problem: Problem) -> Problem:
    """Return `problem` with the class F = {f**}."""
    return replace(problem, model=(problem.best_predictor,), T=1)


@lru_cache(maxsize=1024)
def bound_reward_error(problem: Problem, x: int, j: int) -> Fraction:
    """A bound on E|r̂₀(x) − r₀(x)| in cycle j and in every later one, by Cantelli's inequality."""
    bound = Fraction(0)
    for f in label_predictors(problem).values():
        if error := abs(problem.model_rewards[x][f[x]] - problem.r(0, x)):
            gap = problem.Gamma(problem.best_predictor) - problem.Gamma(f)
            variance = sum(
                problem.rho[z][y]
                * (problem.R(z, problem.answer(0, z), y, 0) - problem.R(z, f[z], y, 0) - gap) ** 2
                for z, y in product(range(problem.I), range(problem.J))
            )
            bound += error * variance / (variance + j * problem.T * gap**2)
    return bound


nrla_limit = Quantity(
    "nrla_limit(x, h)",
    r"\lim_n \hat c_n(#1, #2)/n",
    "the almost sure limit of $c_n(x, h)/n$ under NRLA",
    shared_formula="the drifts of late cycles",
    inline=state_almost_sure_limit("credit p (history run n w) x h / INR n", "nrla"),
)


@nrla_limit.symbolic
def derive_nrla_limit(s: ProblemSymbols, x: int, h: int) -> sp.Expr:
    problem, j = s.problem, sp.Symbol("j", positive=True)
    variance, gap = sp.symbols("sigma^2 Delta", positive=True)
    bound = s.step(
        "Cycle $j$ fits on $jT$ points. The probability that it picks any one $f$ other than "
        r"$f^{\ast\ast}$ is at most",
        variance / (variance + j * problem.T * gap**2),
    )
    miss = s.step("As $j$ grows, this tends to", sp.limit(bound, j, sp.oo))
    errors = [
        s.derive_expected_reward(x, f[x], 0) - s.r(0, x) for f in label_predictors(problem).values()
    ]
    model = s.step("So the model's mean reward tends to", s.r(0, x) + miss * sp.Add(*errors))
    drifts = [s.pi[x] * (s.r(g, x) if g else model) for g in range(problem.k + 1)]
    limits = compute_credit_limits(drifts, [*map(s.evaluate_expression, drifts)])
    return s.step("A lone positive drift takes every turn", limits[h])


@nrla_limit.enumerated
def enumerate_nrla_limit(problem: Problem, x: int, h: int) -> Interval:
    mean_rewards = [
        Interval.from_value(enumerate_lambda(build_best_predictor_problem(problem), g, x))
        for g in range(problem.k + 1)
    ]
    mean_rewards[0] = Interval.from_radius(
        mean_rewards[0], bound_reward_error(problem, x, ENCLOSED_FROM)
    )
    return compute_credit_limits([problem.pi[x] * reward for reward in mean_rewards])[h]


@nrla_limit.engine
def compute_nrla_limit(problem: Problem, x: int, h: int) -> Fraction:
    return compute_credit_limits(
        [
            problem.pi[x] * exact.lam(build_best_predictor_problem(problem), g, x)
            for g in range(problem.k + 1)
        ]
    )[h]


@nrla_limit.simulated
def simulate_nrla_limit(problem: Problem, trial: Trial, x: int, h: int) -> Interval:
    error_bound, rewards = bound_reward_error(problem, x, SIMULATED_CYCLE), problem.model_rewards[x]
    answers = simulate_runs(problem, trial, SIMULATED_CYCLE, "nrla").fitted[:, x]
    model = trial.mean(np.array(rewards, dtype=float)[answers], min(rewards), max(rewards))
    experts = [simulate_lambda(problem, trial, g, x) for g in range(1, problem.k + 1)]
    mean_rewards = [Interval.from_radius(model, error_bound), *experts]
    return compute_credit_limits([problem.pi[x] * reward for reward in mean_rewards])[h]


# ---- The distribution of NRLA's fit in cycle n, and that of RRLA's with nT training points

# Enumeration takes (I J)^(nT) samples, so larger problems are tried in the first cycle only.
CYCLE = Index(
    lambda problem: (2,) if (problem.I * problem.J) ** min(problem.T, 3) <= 4 else (1,),
    coq=Every.within(Range("integer", 1)),
)
nrla_q = Quantity(
    "nrla_q(n, f)",
    r"\mathrm{P}(\hat g^{#1} = #2)",
    "the probability that NRLA's fit in its $n$-th cycle is $f$",
)


@nrla_q.symbolic
def derive_nrla_fit_probability(s: ProblemSymbols, n: int, f: Predictor) -> sp.Expr:
    G, j = sp.symbols("G j", positive=True)
    pooled = s.step(
        "Let $G$ be the generating function of one point's counts. That of $j$ independent samples "
        "of $T$ points is the product of theirs",
        (G**T) ** j,
    )
    size = int(pooled.exp.subs({T: s.problem.T, j: n}))
    polynomials = ProblemSymbols(s.problem.resized(T=size)).fitted_polynomials
    return s.step(f"At $j = {n}$, add the terms whose counts make $f$ the fit", polynomials[f])


@nrla_q.enumerated
def enumerate_nrla_fit_probability(problem: Problem, n: int, f: Predictor) -> Fraction:
    samples = enumerate_unordered_samples(problem, problem.T, problem.class_size)
    pooled: Law[Sample] = {(): Fraction(1)}
    for _ in range(n):
        if len(pooled) * len(samples) * problem.class_size > MAX_POOLED_SCORES:
            raise OutOfReach(f"the samples of n={n} cycles need over {MAX_POOLED_SCORES} scores")
        pooled = law(
            (tuple(sorted(earlier + sample)), weight * probability)
            for earlier, weight in pooled.items()
            for sample, probability in samples.items()
        )
    return mean(pooled, lambda training: fit(problem, training).get(f, 0))


@nrla_q.simulated
def simulate_nrla_fit_probability(problem: Problem, trial: Trial, n: int, f: Predictor) -> Interval:
    return trial.chance((simulate_runs(problem, trial, n, "nrla").fitted == f).all(axis=1))


pooled_q = Quantity(
    "pooled_q(n, f)",
    r"\mathrm{P}_{#1 T}(\hat f = #2)",
    "the probability that RRLA's fit is $f$ when it trains on $nT$ points",
)


@pooled_q.symbolic
def derive_pooled_fit_probability(s: ProblemSymbols, n: int, f: Predictor) -> sp.Expr:
    probability = s.step(
        r"For every $T$, $\mathrm{P}(\hat f = f)$ is a sum over the training sample's counts",
        derive_fit_expectation_in_T(s, lambda fitted: int(fitted == f)),
    )
    return s.step("Substitute $nT$ for $T$", substitute_sample_size(probability, n * s.problem.T))


@pooled_q.enumerated
def enumerate_pooled_fit_probability(problem: Problem, n: int, f: Predictor) -> Fraction:
    return enumerate_fit_probability(problem.resized(T=n * problem.T), f)


@pooled_q.simulated
def simulate_pooled_fit_probability(
    problem: Problem, trial: Trial, n: int, f: Predictor
) -> Interval:
    return simulate_fit_probability(problem.resized(T=n * problem.T), trial, f)


nrla_square_error_limit = Limit(
    "nrla_square_error_limit(x)",
    r"\lim_j \mathrm{E}(\hat r_0^j(#1) - r_0(#1))^2",
    r"the limit of the mean square error in the mean reward at $x$ of NRLA's fit",
)


# ---- The claims

statement = Statement(
    id="theorem-4.1",
    title="The limit of NRLA's credits",
    location="Section 4, Theorem 4.1",
    order=44,
    kind="slip",
    hypotheses=STANDING,
    indices={"n": CYCLE},
    quantities=[nrla_limit, lam_h, nrla_q, pooled_q, q, nrla_square_error_limit],
    claims=[
        Claim(
            "the limit",
            "nrla_limit(x, h) == lam_h(h, x)*pi(x)*right(h, x)",
            assumes=[PAST_T0_PROOF, NO_TIES],
            corrected="nrla_limit(x, h) == r_h(h, x)*pi(x)*right(h, x)",
            provided=[],
            rivals=[Rival("π(x) dropped", "nrla_limit(x, h) == r_h(h, x)*right(h, x)")],
            witness=example("base"),
            coq="credits",
        ),
        Claim(
            "the law of the fit, in its proof",
            "nrla_q(n, f) == pooled_q(n, f)",
            reading_of=r"the statement that the vector $\hat r_0^j$, a function of the fit, has "
            "RRLA's law at the size $jT$",
            rivals=[Rival("T for jT", "nrla_q(n, f) == q(f)")],
            coq="fit_law",
        ),
        Claim(
            "convergence in L², in its proof",
            "nrla_square_error_limit(x) == 0",
            coq="in_mean_square",
        ),
    ],
    examples={"base": example("base"), "shared work": SHARED_WORK},
    sweep=SMALL_PROBLEMS,
    proof=[
        Argued(
            r"Cycle $j$ fits on $jT$ points, so by Lemma 3.1 (ii) $\hat{r}_0^j(x)$ tends to "
            "$r_0(x)$ in $L^2$.",
            proved_in="theorem-4.1",
        ),
        Step(
            "The rest is left to the reader, as in Theorem 3.1. That needs the average error to "
            "vanish almost surely. But let the error be 1 throughout cycles $2^m$ to "
            "$2^{m+1} - 1$ with probability $1/m$, independently for each $m$, and otherwise 0. It "
            "tends to 0 in $L^2$, yet infinitely many blocks are bad, and one of $n$ cycles ends "
            "with an average of 1/2 or more.",
            given=["n >= 1", "0 <= earlier <= n", "average == (earlier + n)/(2*n)"],
            then="average < 1/2",
        ),
    ],
    uses=["lemma-3.1", "theorem-3.1"],
    coq=["NrlaFit", REALIZATION],
    **load_statement_text(__file__),
)
