"""On its own turns, an advisor's credit at x is a random walk. These are the walks' constants."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from proofs.definitions.credits import c0
from proofs.definitions.realizations import (
    state_probability,
)
from proofs.remark_3_3 import mu
from rrla import Problem, exact
from rrla.ledger import Defined, Every, Given, Index, Interval, Limit, Range
from rrla.runtime.budget import set_time_limit

ENGINE_SECONDS = 0.5


@lru_cache(maxsize=1024)
def compute_increment_weights(problem: Problem, x: int) -> Sequence[exact.IncrementWeights]:
    with set_time_limit(ENGINE_SECONDS):
        return exact.get_bounded_increments(problem, x)


def compute_drift(problem: Problem, x: int, h: int) -> Fraction:
    with set_time_limit(2 * ENGINE_SECONDS):
        return problem.pi[x] * exact.lam(problem, h, x)


def list_drifts(problem: Problem, x: int) -> list[Fraction]:
    return [compute_drift(problem, x, h) for h in range(problem.k + 1)]


def list_point_rewards(problem: Problem, x: int, h: int) -> list[Fraction]:
    """Return h's possible rewards at x from one point. An increment is the average of V of them."""
    fits = range(problem.J) if problem.model is None else {f[x] for f in problem.model}
    answers = [problem.answer(h, x)] if h else fits
    rewards = [problem.R(x, u, y, h) for u in answers for y in range(problem.J)]
    return rewards + [Fraction(0)] * (problem.I > 1)


def _compute_mean_negative_part(problem: Problem, h: int, x: int) -> Fraction:
    compute_increment_weights(problem, x)  # raises OutOfReach if the support is too large
    return sum((-d * q for d, q in exact.step_law(problem, x, h).items() if d < 0), Fraction(0))


# ---- A step, and the start

expert_count = Given(
    "expert_count", "k", "the number of experts", lambda problem: problem.k, natural=True
)
highest_step = Given(
    "highest_step(h, x)",
    r"\xi^{\max}_{#1}(#2)",
    "the most that one validation point can earn $h$ at $x$",
    lambda problem, h, x: max(list_point_rewards(problem, x, h)),
)
lowest_step = Given(
    "lowest_step(h, x)",
    r"\xi^{\min}_{#1}(#2)",
    "the least that one validation point can earn $h$ at $x$",
    lambda problem, h, x: min(list_point_rewards(problem, x, h)),
)
largest_fall = Defined(
    "largest_fall(h, x)",
    "b_{#1}(#2)",
    "the most that $h$'s credit at $x$ can fall in a cycle",
    "max(0, -lowest_step(h, x))",
    [lowest_step],
)
step_range = Defined(
    "step_range(h, x)",
    "w_{#1}(#2)",
    "the length of the range of $h$'s step at $x$",
    "highest_step(h, x) - lowest_step(h, x)",
    [highest_step, lowest_step],
)
mean_fall = Given(
    "mean_fall(h, x)",
    r"\mathrm{E}\,\xi^-_{#1}(#2)",
    r"the mean of $\max(0, -\xi)$, where $\xi$ is $h$'s step at $x$; it is positive just if that "
    "step can be negative",
    _compute_mean_negative_part,
)
mean_stray = Defined(
    "mean_stray(h, x)",
    "d_{#1}(#2)",
    "a bound on the mean of the farthest that $h$'s walk goes against its drift",
    "step_range(h, x)^2 / (8*abs(mu(h, x)))",
    [step_range, mu],
)
first_spread = Defined(
    "first_spread(x)",
    "B_0(#1)",
    "the highest initial credit at $x$ less the lowest",
    "max(c0(x, g) for g) - min(c0(x, g) for g)",
    [c0],
)
pack_width = Defined(
    "pack_width(x)",
    "B(#1)",
    "a bound on how far an advisor who does not lead at $x$ can be above any other",
    "max(first_spread(x), max(largest_fall(h, x) for h))",
    [first_spread, largest_fall],
)

keeps_lead = Limit(
    "keeps_lead(n, x, h)",
    r"\mathrm{P}(h_j(#2) = #3 \text{ for all } j \ge #1)",
    "the probability that $h$ leads at $x$ at every cycle from $n$ on",
    inline=state_probability("forall k, (n <= k)%nat -> advisor p (history run k w) x = h"),
)

# ---- Exponential moments of a step ξ


def _list_tilts(problem: Problem, x: int) -> list[int]:
    return [-problem.k if mean > 0 else 1 for mean in list_drifts(problem, x)]


def _enclose_mgf(problem: Problem, x: int, h: int, t: Fraction) -> Interval:
    with set_time_limit(ENGINE_SECONDS):
        return exact.enclose_increment_mgf(problem, x, h, t)


def _enclose_settling_rate(problem: Problem, t: Fraction, x: int) -> Interval:
    means = [
        _enclose_mgf(problem, x, h, t * weight) for h, weight in enumerate(_list_tilts(problem, x))
    ]
    return Interval(max(mean.low for mean in means), max(mean.high for mean in means))


tilt = Given(
    "tilt(h, x)",
    r"\alpha_{#1}(#2)",
    r"$-k$ if $\lambda_h(x) > 0$, else 1",
    lambda problem, h, x: _list_tilts(problem, x)[h],
)
settling_rate = Given(
    "settling_rate(t, x)",
    r"\kappa_{#1}(#2)",
    r"the largest of $\mathrm{E} \exp(-kt\xi)$ over the steps $\xi$ at $x$ with a positive mean, "
    r"and $\mathrm{E} \exp(t\xi)$ over the others",
    _enclose_settling_rate,
)
downward_mgf = Given(
    "downward_mgf(s, h, x)",
    r"\mathrm{E}\,e^{-#1 \xi_{#2}(#3)}",
    r"the mean of $\exp(-s\xi)$, where $\xi$ is $h$'s step at $x$",
    lambda problem, s, h, x: _enclose_mgf(problem, x, h, -s),
)


def compute_hoeffding_exponent(problem: Problem) -> Fraction:
    """An exponent that Hoeffding's lemma admits for every walk with a drift."""
    magnitudes = [abs(mean) for x in range(problem.I) for mean in list_drifts(problem, x) if mean]
    return (
        min(magnitudes) / (max(problem.k, 1) * problem.reward_bound**2)
        if magnitudes
        else Fraction(1)
    )


@lru_cache(maxsize=256)
def find_best_tilts(problem: Problem) -> Sequence[Fraction]:
    weights = [_list_tilts(problem, x) for x in range(problem.I)]
    with set_time_limit(ENGINE_SECONDS):
        optima = [
            exact.find_best_tilt(problem, x, input_weights)
            for x, input_weights in enumerate(weights)
        ]
    return [best[0] if best else compute_hoeffding_exponent(problem) for best in optima]


def iter_lundberg_exponents(problem: Problem) -> Iterator[Fraction]:
    for x in range(problem.I):
        for h in (h for h, mean in enumerate(list_drifts(problem, x)) if mean > 0):
            with set_time_limit(ENGINE_SECONDS):
                exponent = exact.estimate_lundberg_exponent(problem, x, h)
            yield exponent or compute_hoeffding_exponent(problem)


POSITIVE = Every.within(Range("real", 0, low_open=True))
TILT = Index(find_best_tilts, coq=POSITIVE)
TILT_AND_SAFE = Index(
    lambda problem: [*find_best_tilts(problem), compute_hoeffding_exponent(problem)], coq=POSITIVE
)
LUNDBERG_EXPONENT = Index(iter_lundberg_exponents, coq=POSITIVE)

# ---- Paragraphs that several proofs share
