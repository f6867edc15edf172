"""Exact credits after a number of cycles. Each input's credits form a separate Markov chain."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from rrla.errors import Undefined
from rrla.exact import costs
from rrla.exact.credits import margins, passage_exact
from rrla.exact.credits.increments import (
    compute_credit_scale,
    compute_increment,
    compute_increments,
    scale_initial_credits,
    select_advisor,
)
from rrla.exact.credits.markov_chain import CreditChain
from rrla.exact.quantities import compute_marginal, lam
from rrla.exact.validation import validate_horizon, validate_indices
from rrla.runtime.budget import check_budget, run_fastest_method, split_budget
from rrla.runtime.interval import Interval
from rrla.setting.problem import Algorithm, Matrix, Problem

Row = tuple[Fraction, ...]


def credit_law(
    problem: Problem, x: int, cycles: int, algorithm: Algorithm = "rrla"
) -> dict[Row, Fraction]:
    """Return the distribution of the credit vector at `x`, indexed by advisor."""
    validate_indices(problem, x=x)
    validate_horizon(cycles, algorithm)
    return dict(_compute_credit_distribution(problem, x, cycles, algorithm))


@lru_cache(maxsize=256)
def _compute_credit_distribution(
    problem: Problem, x: int, cycles: int, algorithm: Algorithm
) -> Mapping[Row, Fraction]:
    chain = CreditChain(problem, x, algorithm, relative=False)
    chain.run_cycles(cycles, _describe_task(problem, x))
    distribution, scale = chain.compute_distribution(), compute_credit_scale(problem, x)
    cost = costs.estimate_fractions(len(distribution), chain.total.bit_length())
    check_budget(f"the distribution of the credits after {cycles} cycles", cost)
    return {
        tuple(Fraction(c, scale) for c in credits): Fraction(weight, chain.total)
        for credits, weight in distribution.items()
    }


def chosen(problem: Problem, cycles: int, algorithm: Algorithm = "rrla") -> Matrix:
    """Return [x][h]: P(h_n(x) = h)."""
    validate_horizon(cycles, algorithm)
    return tuple(selected for selected, _ in _compute_credit_summaries(problem, cycles, algorithm))


def mean_credit(problem: Problem, cycles: int, algorithm: Algorithm = "rrla") -> Matrix:
    """Return [x][h]: E c_n(x, h) / n."""
    validate_horizon(cycles, algorithm)
    summaries = _compute_credit_summaries(problem, cycles, algorithm)
    return tuple(
        compute_mean_credits(problem, x, cycles, gains) for x, (_, gains) in enumerate(summaries)
    )


def compute_mean_credits[Value: (Fraction, Interval)](
    problem: Problem, x: int, cycles: int, gains: Sequence[Value]
) -> tuple[Value, ...]:
    if not cycles:
        raise Undefined("c_n / n has no value at n = 0")
    pairs = zip(gains, problem.initial_credit[x], strict=True)
    return tuple((gain + start) / cycles for gain, start in pairs)


@lru_cache(maxsize=256)
def _compute_credit_summaries(
    problem: Problem, cycles: int, algorithm: Algorithm
) -> list[tuple[Row, Row]]:
    if algorithm == "rrla":
        compute_marginal(problem, 0)  # all inputs share one fit, so it is outside the split budget
    with split_budget(problem.I):
        return [compute_credit_summary(problem, x, cycles, algorithm) for x in range(problem.I)]


def compute_credit_summary(
    problem: Problem, x: int, cycles: int, algorithm: Algorithm
) -> tuple[Row, Row]:
    """Return, by advisor, its final selection probability and its expected credit gain."""
    if algorithm == "nrla":
        return _summarize_by_chain(problem, x, cycles, algorithm)
    increments = [compute_increment(problem, x, h) for h in range(problem.k + 1)]
    if not margins.is_applicable(increments):
        return _summarize_by_chain(problem, x, cycles, algorithm)
    bits = cycles * max(sum(increment.values()) for increment in increments).bit_length()
    task = f"the exact credits after {cycles} cycles"
    check_budget(task, costs.estimate_fractions(6 * len(increments), bits))
    if problem.k:
        start, scaled = scale_initial_credits(problem, x), compute_increments(problem, x)
        selected, counts = run_fastest_method(
            lambda: margins.compute_selection_statistics(start, scaled, cycles),
            lambda: passage_exact.compute_selection_statistics(start, increments, cycles),
        )
    else:
        selected, counts = [Fraction(1)], [Fraction(cycles)]
    return tuple(selected), tuple(
        count * problem.pi[x] * lam(problem, h, x) for h, count in enumerate(counts)
    )


def _summarize_by_chain(
    problem: Problem, x: int, cycles: int, algorithm: Algorithm
) -> tuple[Row, Row]:
    chain, selected = CreditChain(problem, x, algorithm, relative=True), [0] * (problem.k + 1)
    chain.run_cycles(cycles, _describe_task(problem, x))
    for credits, weight in chain.compute_distribution().items():
        selected[select_advisor(credits)] += weight
    total, scale = sum(selected), compute_credit_scale(problem, x)
    return (
        tuple(Fraction(weight, total) for weight in selected),
        tuple(Fraction(gain, total * scale) for gain in chain.gains),
    )


def _describe_task(problem: Problem, x: int) -> str:
    return f"credits at input {x + 1} of {problem.I}"
