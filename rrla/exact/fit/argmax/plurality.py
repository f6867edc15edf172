"""The argmax weights when each candidate scores from one cell of its own: a plurality vote.

Given the maximum score, the other counts are bounded independently: a product of truncated
exponential series. The share 1/(k + 1) of a tie with k others is ∫₀¹ sᵏ ds, so uniform ties need
no enumeration of the tied sets.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from math import factorial, lcm, prod

from flint import fmpq, fmpq_poly, fmpz

from rrla.exact.fit.scoring import ArgmaxWeights, Scoring
from rrla.setting.problem import Ties


def is_applicable(scoring: Scoring) -> bool:
    by_cell = (sum(map(bool, increment)) == 1 for increment in scoring.increments)
    by_candidate = (
        sum(map(bool, increment)) <= 1 for increment in zip(*scoring.increments, strict=True)
    )
    return all(by_cell) and all(by_candidate)


def compute_argmax_weights(scoring: Scoring, T: int) -> ArgmaxWeights:
    """Return the weights at every size from 0 to `T`."""
    candidates = range(scoring.candidate_count)
    # A candidate without a cell has weight 0, which keeps its count at 0.
    rates, series = [1] * len(candidates), [fmpq_poly([1])] * len(candidates)
    for weight, increment in zip(scoring.weights, scoring.increments, strict=True):
        f = increment.index(max(increment))
        rates[f] = increment[f]
        series[f] = fmpq_poly([fmpq(weight**c, factorial(c)) for c in range(T + 1)])

    argmax_series = [fmpq_poly() for _ in candidates]
    for score in {rate * count for rate in rates for count in range(T + 1)}:
        counts = [-(-score // rate) for rate in rates]
        tied = [f for f in candidates if score % rates[f] == 0 and series[f][min(counts[f], T + 1)]]
        if not tied:
            continue
        min_count = min(counts[f] for f in tied)
        length = T + 1 - min_count
        below = [series[f].truncate(min(counts[f], length)) for f in candidates]
        at = {f: fmpq_poly([series[f][counts[f]]]).left_shift(counts[f]) for f in tied}
        tie_count = min(len(at) - 1, (length - 1) // min_count if min_count else len(at))
        for earlier, later, share in _iter_tie_weights(scoring.ties, tie_count):
            before = _compute_prefix_products(
                [below[f] + earlier * at.get(f, 0) for f in candidates], length
            )
            after = _compute_prefix_products(
                [below[f] + later * at.get(f, 0) for f in candidates][::-1], length
            )
            for f in at:
                others = before[f].mul_low(after[-1 - f], T + 1 - counts[f])
                argmax_series[f] += (others * (share * series[f][counts[f]])).left_shift(counts[f])

    unit = lcm(*range(1, len(candidates) + 1)) if scoring.ties == "uniform" else 1
    scales = [*accumulate(range(1, T + 1), lambda a, n: a * n, initial=fmpz(unit))]
    return ArgmaxWeights(
        [[(row[n] * scale).numerator for n, scale in enumerate(scales)] for row in argmax_series],
        unit,
    )


def _compute_prefix_products(factors: list[fmpq_poly], length: int) -> list[fmpq_poly]:
    """Return, for each factor, the product of those before it."""
    return [*accumulate(factors[:-1], lambda a, b: a.mul_low(b, length), initial=fmpq_poly([1]))]


def _iter_tie_weights(ties: Ties, tie_count: int) -> Iterator[tuple[int, int, fmpq]]:
    """Yield terms (factor for an earlier tied competitor, for a later one, coefficient)."""
    if ties == "uniform":
        yield from (
            (s, s, weight) for s, weight in enumerate(_compute_quadrature_weights(tie_count))
        )
    else:
        yield ties == "last", ties == "first", fmpq(1)


@cache
def _compute_quadrature_weights(degree: int) -> list[fmpq]:
    """Return weights at s = 0, …, `degree` that integrate such polynomials exactly on [0, 1]."""
    nodes, one = range(degree + 1), fmpq_poly([1])
    bases = (
        prod((fmpq_poly([-r, 1]) / (s - r) for r in nodes if r != s), start=one) for s in nodes
    )
    return [basis.integral()(1) for basis in bases]
