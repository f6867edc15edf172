"""Theorem 4.2: the limit τ of the ratio of RRLA's expected reward to NRLA's.

As printed: if T ≥ T₀, then

    lim τ_j = E λ_h(X) / E r_h(X) = 1 − E{(r₀(X) − γ(X)) 1{X ∈ D₀}} / E r_h(X).

Below, τ is derived, enumerated and simulated. So are the long-run ratio, which exists on the
witness too, and the numerator of τ_j. The claims come last.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product
from operator import add

import numpy as np
import sympy as sp

from proofs.definitions import symbols as sym
from proofs.definitions.credits import ENGINE_SECONDS, chosen, simulate_runs
from proofs.definitions.examples import RARE_LABEL, SHARED_WORK, SMALL_PROBLEMS
from proofs.definitions.symbols import (
    Derivation,
    FitExpectation,
    InputExpectation,
    expand_expectations,
    fold_definitions,
)
from proofs.lemma_3_1 import GAMMA
from proofs.remark_3_3 import (
    LAMBDA,
    derive_lambda,
    enumerate_lambda,
    lam,
    lam_h,
    require_derived_signs,
    require_enumerated_signs,
    simulate_lambda,
)
from proofs.theorem_3_1 import compute_credit_limits
from proofs.theorem_3_2 import build_locked_in_problem
from proofs.theorem_4_1 import build_best_predictor_problem
from rrla import Problem, exact, example
from rrla.errors import OutOfReach, Undefined
from rrla.ledger import (
    NO_TIES,
    PAST_T0,
    STANDING,
    Cited,
    Claim,
    Every,
    Hypothesis,
    Index,
    Interval,
    Limit,
    Quantity,
    Rival,
    Statement,
    Step,
    load_statement_text,
)
from rrla.routes.enumeration import fitted_law, mean, most_credible
from rrla.routes.enumeration.credits import enumerate_credit_distribution
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.routes.symbolic.credits import derive_credit_expectation
from rrla.runtime.budget import set_time_limit
from rrla.setting.problem import Matrix

# ---- τ. Under (S), both algorithms lock onto h(x). Without (S), it is left undefined.

tau = Quantity(
    "tau",
    r"\tau",
    r"the limit of $\tau_j$, the ratio of RRLA's mean reward in cycle $j$ to NRLA's",
    shared_formula="one cycle's mean reward, with $h(x)$ in the lead at every $x$",
)


@cache
def derive_tau_formula() -> Derivation:
    """Derive τ for every problem, from the expected reward of a cycle in which h(x) advises."""
    derivation = Derivation()
    X, f = sym.X, sym.f
    given_fit = derivation.step(
        r"Under (S), both algorithms lock onto $h(x)$. Write $r_f(x)$ for the model's expected "
        r"reward at $x$ when the fit is $f$. Given $X$ and that fit, the expected reward is then",
        sym.derive_reward_given_fit(X),
    )
    rrla = fold_definitions(expand_expectations(FitExpectation(given_fit)), GAMMA(X))
    derivation.step(
        r"RRLA draws a new $\hat f$ in each cycle. Sum over $f$, with $\lambda(x)$ for "
        r"$\lambda_{h(x)}(x)$, and average over $X$. The numerator tends to",
        InputExpectation(LAMBDA(X) + sp.expand(rrla - LAMBDA(X).unfold())),
    )
    nrla = given_fit.xreplace({sym.r_f(f, X): sym.r0(X)})
    denominator = derivation.step(
        r"NRLA's fit tends to $f^{\ast\ast}$, and $r_0 = r_{h(x)}$ on $D_0$. The denominator "
        "tends to",
        InputExpectation(nrla.subs(sym.D0(X) * sym.r0(X), sym.D0(X) * sym.r(X))),
    )
    derivation.step(
        "Write the numerator as the denominator less their difference, and divide",
        1 - InputExpectation(sp.collect(nrla - rrla, sym.D0(X))) / denominator,
    )
    return derivation


@tau.symbolic
def derive_tau(s: ProblemSymbols) -> sp.Expr:
    require_derived_signs(s)
    return derive_tau_formula().instantiate(s)


@tau.enumerated
def enumerate_tau(problem: Problem) -> Fraction:
    """Compare one cycle after lock-in with the same cycle when the fit is always f**."""
    require_enumerated_signs(problem)
    rrla = build_locked_in_problem(problem)
    nrla = build_best_predictor_problem(rrla)
    return enumerate_rrla_reward(rrla, 0) / enumerate_rrla_reward(nrla, 0)


@tau.simulated
def simulate_tau(problem: Problem, trial: Trial) -> Interval:
    """Simulate the fit, and average its reward exactly over the new point to reduce variance."""
    fits = trial.runs(problem).fitted
    rewards, low, high = np.zeros(len(fits)), Fraction(0), Fraction(0)
    for x, pi in enumerate(problem.pi):
        h = problem.h(x)
        by_answer = [problem.r(h, x)] * problem.J if h else problem.model_rewards[x]
        rewards += float(pi) * np.array(by_answer, dtype=float)[fits[:, x]]
        low, high = low + pi * min(by_answer), high + pi * max(by_answer)
    return trial.mean(rewards, low, high) / compute_nrla_reward_limit(problem)


tau.engine(exact.tau)

# ---- The ratio over all cycles. The total reward is the sum of the credits, up to a constant, so
# RRLA's long-run reward is the sum of their limits. NRLA's is E r.

long_run_ratio = Quantity(
    "long_run_ratio",
    r"\bar\tau",
    "the long-run ratio: the limit of RRLA's total mean reward in $n$ cycles over NRLA's. If "
    r"$\tau_j$ has a limit, it is this",
    shared_formula="each advisor's mean reward at each input",
)
long_run_ratio.engine(exact.long_run_ratio)


def iter_drift_rows[Number: (Fraction, Interval)](
    problem: Problem, reward: Callable[[int, int], Number]
) -> Iterator[Sequence[Number]]:
    """Yield each input's drifts π(x) `reward`(h, x), by advisor."""
    return ([reward(h, x) * problem.pi[x] for h in range(problem.k + 1)] for x in range(problem.I))


def compute_long_run_reward[Number](
    row: Sequence[Number], values: Sequence[Fraction] | None = None
) -> Number:
    """Sum the credit limits at one input. Raise OutOfReach if two drifts in `row` are positive."""
    try:
        return reduce(add, compute_credit_limits(row, values))
    except Undefined as error:
        raise OutOfReach(str(error)) from None


def compute_nrla_reward_limit(problem: Problem) -> Fraction:
    return sum((problem.pi[x] * problem.r(problem.h(x), x) for x in range(problem.I)), Fraction(0))


@long_run_ratio.symbolic
def derive_long_run_ratio(s: ProblemSymbols) -> sp.Expr:
    problem = s.problem
    rows = ([s.pi[x] * derive_lambda(s, h, x) for h in range(problem.k + 1)] for x in s.inputs)
    total = s.step(
        "Add the limits of all RRLA's credits. A lone positive drift takes every turn; if all are "
        "negative, the credits fall together",
        sum(compute_long_run_reward(row, [*map(s.evaluate_expression, row)]) for row in rows),
    )
    return total / s.step(
        r"Divide by NRLA's reward, as its fit settles on $f^{\ast\ast}$ and its advisor on $h(x)$",
        sum(s.pi[x] * s.r(problem.h(x), x) for x in s.inputs),
    )


@long_run_ratio.enumerated
def enumerate_long_run_ratio(problem: Problem) -> Fraction:
    rows = iter_drift_rows(problem, partial(enumerate_lambda, problem))
    return sum(map(compute_long_run_reward, rows)) / compute_nrla_reward_limit(problem)


@long_run_ratio.simulated
def simulate_long_run_ratio(problem: Problem, trial: Trial) -> Interval:
    rows = iter_drift_rows(problem, partial(simulate_lambda, problem, trial))
    total = Interval.from_value(sum(map(compute_long_run_reward, rows)))
    return total / compute_nrla_reward_limit(problem)


# ---- The numerator of τ_j

rrla_reward = Quantity(
    "rrla_reward(n)",
    r"\mathrm{E}\,R(X, f_{#1}(X), Y, h_{#1}(X))",
    "RRLA's mean reward on a new point, after $n$ cycles",
)


@rrla_reward.symbolic
def derive_rrla_reward(s: ProblemSymbols, n: int) -> sp.Expr:
    after, before = (
        sum(derive_credit_expectation(s, cycles, x, "rrla", sum) for x in s.inputs)
        for cycles in (n + 1, n)
    )
    return s.step("The mean gain of all credits in the next cycle", after - before)


@rrla_reward.enumerated
def enumerate_rrla_reward(problem: Problem, n: int) -> Fraction:
    points = list(product(range(problem.I), range(problem.J)))

    def enumerate_point_reward(credit: Matrix) -> Fraction:
        total = Fraction(0)
        for (f, probability), (x, y) in product(fitted_law(problem).items(), points):
            h = most_credible(credit[x])
            answer = problem.answer(h, x) if h else f[x]
            total += probability * problem.rho[x][y] * problem.R(x, answer, y, h)
        return total

    return mean(enumerate_credit_distribution(problem, n), enumerate_point_reward)


@rrla_reward.simulated
def simulate_rrla_reward(problem: Problem, trial: Trial, n: int) -> Interval:
    selected_advisors = simulate_runs(problem, trial, n).chosen
    run = np.arange(len(selected_advisors))
    rho = np.array(problem.rho, dtype=float).ravel()
    x, y = np.divmod(trial.rng.choice(len(rho), len(run), p=rho), problem.J)
    h, fresh_fit = selected_advisors[run, x], trial.runs(problem).fitted[run, x]
    u = np.where(h == 0, fresh_fit, np.array([(0,) * problem.I, *problem.answers])[h, x])
    rewards = np.array(problem.reward, dtype=float)[h, x, u, y]
    return trial.mean(rewards, -problem.reward_bound, problem.reward_bound)


@rrla_reward.engine
def compute_rrla_reward(problem: Problem, n: int) -> Fraction:
    def compute_total_credit(m: int) -> Fraction:
        rows = exact.mean_credit(problem, m) if m else problem.initial_credit
        return max(m, 1) * Fraction(sum(map(sum, rows)))

    with set_time_limit(ENGINE_SECONDS):
        return compute_total_credit(n + 1) - compute_total_credit(n)


# ---- The claims


def is_known_to_converge(problem: Problem) -> bool:
    if exact.SIGN.find_violation(problem):
        raise OutOfReach("without (S), it is left open whether τ_j has a limit")
    return True


def list_cycle_counts(problem: Problem) -> tuple[int, ...]:
    """Return the values of n for which the Coq cross-check can enumerate n + 1 cycles."""
    samples = (problem.I * problem.J) ** min(problem.T + problem.V, 5)
    return (1, 2) if samples <= 8 else (1,) if samples <= 16 else (0,)


CONVERGES = Hypothesis(
    "τ_j has a limit", is_known_to_converge, coq="tau_exists", typeset_name=r"$\tau_j$ has a limit"
)
nrla_reward_limit = Limit(
    "nrla_reward_limit",
    r"\lim_j \mathrm{E}\,R(X, g_j(X), Y, \hat h_j(X))",
    r"the limit of NRLA's mean reward, the denominator of $\tau_j$",
)

statement = Statement(
    id="theorem-4.2",
    title="RRLA's reward against NRLA's",
    location="Section 4, Theorem 4.2",
    order=45,
    kind="inherited",
    root="remark-3.3",
    hypotheses=STANDING,
    indices={"n": Index(list_cycle_counts, coq=Every("nat"))},
    quantities=[tau, long_run_ratio, lam, rrla_reward, nrla_reward_limit, lam_h, chosen],
    claims=[
        Claim(
            "as a ratio",
            "tau == E(lam(x)) / E(r(x))",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            rivals=[
                Rival("τ is at most 1", "tau <= 1", witness=example("ratio-above-one")),
                Rival("the mean of the ratios", "tau == E(lam(x) / r(x))"),
            ],
            witness=RARE_LABEL,
            coq="as_ratio",
        ),
        Claim(
            "as a loss",
            "tau == 1 - E((r0(x) - gamma(x))*D0(x)) / E(r(x))",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            rivals=[Rival("a loss at every input", "tau == 1 - E(r0(x) - gamma(x)) / E(r(x))")],
            witness=RARE_LABEL,
            coq="as_loss",
        ),
        Claim(
            "what it implies for the long-run ratio",
            "long_run_ratio == E(lam(x)) / E(r(x))",
            assumes=[PAST_T0, NO_TIES],
            provided=[exact.SIGN],
            witness=RARE_LABEL,
            implied=True,
            coq="in_the_long_run",
        ),
        Claim(
            "the numerator, in its proof",
            "rrla_reward(n) == E(sum(lam_h(h, x)*chosen(n, x, h) for h))",
            rivals=[Rival("r₀ for γ", "rrla_reward(n) == E(sum(r_h(h, x)*chosen(n, x, h) for h))")],
            coq="numerator",
        ),
        Claim("the denominator, in its proof", "nrla_reward_limit == E(r(x))", coq="denominator"),
        Claim(
            "τ, if it exists, is the long-run ratio",
            "tau == long_run_ratio",
            assumes=[CONVERGES],
            ours=True,
            coq="tau_if_any",
        ),
        Claim(
            "the long-run ratio, where every advisor loses",
            "long_run_ratio == E(sum(1 for h) / sum(1/lam_h(h, x) for h)) / E(r(x))",
            where="max(max(lam_h(h, x) for h) for x) < 0",
            ours=True,
            coq="all_losing",
        ),
    ],
    examples={
        "rare label": RARE_LABEL,
        "base": example("base"),
        "ratio above one": example("ratio-above-one"),
    },
    sweep=[SHARED_WORK, *SMALL_PROBLEMS],
    proof=[
        Cited(
            r"$\mathrm{P}(h_j(x) = h)$ tends to 1 for $h(x)$, and else to 0. So RRLA's mean "
            r"reward tends to $\mathrm{E}\,\lambda$.",
            "Theorem 3.1, which needs (S) and whose printed proof has gaps",
        ),
        Cited(
            r"In the same way NRLA's tends to $\mathrm{E}\,r$. This needs its fit to settle on "
            r"$f^{\ast\ast}$ and its leader on $h(x)$, as our proof of that theorem shows.",
            "Theorem 4.1, as corrected",
        ),
        Step(
            r"$\lambda$ differs from $r$ only on $D_0$. Inductive step: add an input to the sums "
            r"of $\lambda$, $r$ and the loss.",
            given=[
                "S_lam == S_r - S_loss",
                "D0*(1 - D0) == 0",
                "D0*(r - r0) == 0",
                "lam == D0*gamma + (1 - D0)*r",
            ],
            then="S_lam + pi*lam == (S_r + pi*r) - (S_loss + pi*(r0 - gamma)*D0)",
        ),
        Step(
            r"$\mathrm{E}\,r$ is positive by (H1), so divide by it.",
            given=["S_r > 0", "S_lam == S_r - S_loss"],
            then="S_lam/S_r == 1 - S_loss/S_r",
        ),
    ],
    uses=["theorem-3.1", "theorem-4.1"],
    coq=["Performance"],
    **load_statement_text(__file__),
)
