"""One cycle's credit increment at one input, with integer values and weights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, gcd, lcm

from flint import fmpz_mpoly_ctx

from rrla.exact import costs
from rrla.exact.fit.scoring import clear_denominators, compute_cell_weights
from rrla.exact.quantities import compute_marginal
from rrla.exact.validation import validate_indices
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import Interval
from rrla.setting.problem import Problem

Credits = tuple[int, ...]
IncrementWeights = Mapping[int, int]  # weights by increment
# By advisor: the probability of being selected, and the expected gain of its credit.
type CreditSummary = tuple[Sequence[Interval], Sequence[Interval]]


def select_advisor(credits: Credits) -> int:
    """Return the advisor with the highest credit; ties go to the highest index."""
    return len(credits) - 1 - credits[::-1].index(max(credits))


def sum_weighted_increments(increment: IncrementWeights) -> int:
    return sum(d * w for d, w in increment.items())


@lru_cache(maxsize=1024)
def compute_credit_scale(problem: Problem, x: int) -> int:
    """Return the least integer s such that s times any credit at `x` is an integer."""
    rewards = (r.denominator for by_input in problem.reward for row in by_input[x] for r in row)
    return lcm(problem.V * lcm(*rewards), *(c.denominator for c in problem.initial_credit[x]))


def bound_expected_reward(problem: Problem, x: int) -> Fraction:
    """Return the largest |E[R | X = x]| over the advisors and their possible answers."""
    experts = (problem.r(h, x) for h in range(1, problem.k + 1))
    return max(map(abs, [*problem.model_rewards[x], *experts]))


def scale_initial_credits(problem: Problem, x: int) -> Credits:
    validate_indices(problem, x=x)
    return tuple(
        int(credit * compute_credit_scale(problem, x)) for credit in problem.initial_credit[x]
    )


def compute_common_spacing(increments: Sequence[IncrementWeights]) -> int:
    return gcd(*(gcd(*increment) for increment in increments)) or 1


def rank_advisors(credits: Credits, spacing: int) -> list[tuple[int, int]]:
    """Return pairs (advisor, credit // `spacing`). Equal levels go to the later pair."""
    order = sorted(range(len(credits)), key=lambda h: credits[h] % spacing)
    return [(h, credits[h] // spacing) for h in order]


def compute_point_increment(problem: Problem, x: int, h: int, u: int) -> IncrementWeights:
    """Return one validation point's increment when `h` answers `u`. Total weights are equal."""
    weights, total = compute_cell_weights(problem)
    divisor, scale = gcd(total, *weights[x]), compute_credit_scale(problem, x) // problem.V
    point = Counter({0: (total - sum(weights[x])) // divisor})
    for reward, weight in zip(problem.reward[h][x][u], weights[x], strict=True):
        point[int(reward * scale)] += weight // divisor
    return +point


@lru_cache(maxsize=1024)
def _compute_answer_increment(problem: Problem, x: int, h: int, u: int) -> IncrementWeights:
    """Return a cycle's increment when `h` answers `u`."""
    point = compute_point_increment(problem, x, h, u)
    min_value = min(point)
    spacing = gcd(*(value - min_value for value in point)) or 1
    term_count = min(
        comb(problem.V + len(point) - 1, problem.V),
        problem.V * (max(point) - min_value) // spacing + 1,
    )
    bits = problem.V * (sum(point.values()) - 1).bit_length()
    task = f"the distribution of a credit increment at V = {problem.V}"
    check_budget(task, *costs.estimate_increment(term_count, len(point), bits))
    polynomial = fmpz_mpoly_ctx.get("z").from_dict({(v - min_value,): w for v, w in point.items()})
    return {int(e) + problem.V * min_value: int(w) for (e,), w in (polynomial**problem.V).terms()}


@lru_cache(maxsize=1024)
def compute_increment(problem: Problem, x: int, h: int) -> IncrementWeights:
    """Return RRLA's increment when `h` is selected: for the model, a mixture over its answers."""
    shares = (
        {problem.answer(h, x): 1}
        if h
        else dict(enumerate(clear_denominators(compute_marginal(problem, x))[0]))
    )
    return compute_mixed_increment(problem, x, h, shares)


def compute_mixed_increment(
    problem: Problem, x: int, h: int, shares: Mapping[int, int]
) -> IncrementWeights:
    """Return a cycle's increment when `h` draws its answer with the weights `shares`."""
    mixture: Counter[int] = Counter()
    for u, share in shares.items():
        if share:
            mixture.update(
                {d: share * w for d, w in _compute_answer_increment(problem, x, h, u).items()}
            )
    return mixture


def compute_increments(problem: Problem, x: int) -> Sequence[IncrementWeights]:
    """Return the increments by advisor, scaled to the same total weight."""
    validate_indices(problem, x=x)
    distributions = [compute_increment(problem, x, h) for h in range(problem.k + 1)]
    totals = [sum(distribution.values()) for distribution in distributions]
    total = lcm(*totals)
    return [
        {d: w * (total // own_total) for d, w in distribution.items()}
        for distribution, own_total in zip(distributions, totals, strict=True)
    ]


def step_law(problem: Problem, x: int, h: int) -> Mapping[Fraction, Fraction]:
    """Return the distribution of one cycle's credit increment at `x` when `h` is selected."""
    validate_indices(problem, x=x, h=h)
    distribution, scale = compute_increment(problem, x, h), compute_credit_scale(problem, x)
    total = sum(distribution.values())
    return {Fraction(d, scale): Fraction(w, total) for d, w in distribution.items()}
