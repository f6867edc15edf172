"""A plurality vote with Poisson counts, in floats that are rounded down.

As in `plurality`, the other counts are bounded independently given the maximum score. Here each
count retains only its likely values.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate

from flint import arb

from rrla.exact import costs
from rrla.exact.fit.scoring import Scoring
from rrla.exact.numerics.pmf_bounds import (
    EMPTY_PMF,
    POINT_MASS_AT_ZERO,
    PmfLowerBound,
    add_pmfs,
    bound_poisson_pmf,
    round_down,
)
from rrla.runtime.budget import check_budget
from rrla.setting.problem import Ties


def bound_argmax_pmfs(
    scoring: Scoring, rate_per_weight: Fraction, task: str
) -> list[PmfLowerBound]:
    """Return, by candidate, the joint pmf of being the argmax and of the total count."""
    candidates = range(scoring.candidate_count)
    rates, counts = [1] * len(candidates), [POINT_MASS_AT_ZERO] * len(candidates)
    for weight, increment in zip(scoring.weights, scoring.increments, strict=True):
        f = increment.index(max(increment))
        rates[f], counts[f] = increment[f], bound_poisson_pmf(rate_per_weight * weight)
    scores = [
        range(rate * pmf.offset, rate * pmf.stop, rate)
        for rate, pmf in zip(rates, counts, strict=True)
    ]
    min_score = max(values[0] for values in scores)
    maximum_scores = sorted({score for values in scores for score in values if score >= min_score})
    ties = list(_iter_tie_weights(scoring.ties, len(candidates)))
    width = max(len(pmf.probabilities) for pmf in counts)
    term_count = len(maximum_scores) * len(ties)
    check_budget(task, costs.estimate_plurality_floats(term_count, len(candidates), width))

    def truncate_count(f: int, score: int, tie: float) -> PmfLowerBound:
        """Restrict the count of `f` to lower scores, and to `score` itself with weight `tie`."""
        offset, probabilities = counts[f]
        probabilities = probabilities[: score // rates[f] - offset + 1].copy()
        if score in scores[f]:
            probabilities[-1] *= round_down(tie, 2)
        return PmfLowerBound.from_array(offset, probabilities)

    argmax_pmfs = [EMPTY_PMF] * len(candidates)
    for score in maximum_scores:
        check_budget(task, 0)
        for earlier, later, share in ties:
            before = _convolve_prefixes(truncate_count(f, score, earlier) for f in candidates[:-1])
            after = _convolve_prefixes(truncate_count(f, score, later) for f in candidates[:0:-1])
            for f in (f for f in candidates if score in scores[f]):
                offset, others = before[f].convolve_with(after[-1 - f])
                count = score // rates[f]
                weight = round_down(counts[f].probabilities[count - counts[f].offset] * share, 3)
                term = PmfLowerBound.from_array(offset + count, others * weight)
                argmax_pmfs[f] = add_pmfs([argmax_pmfs[f], term])
    return argmax_pmfs


def _convolve_prefixes(counts: Iterable[PmfLowerBound]) -> list[PmfLowerBound]:
    return list(accumulate(counts, PmfLowerBound.convolve_with, initial=POINT_MASS_AT_ZERO))


def _iter_tie_weights(ties: Ties, candidates: int) -> Iterator[tuple[float, float, float]]:
    """Yield terms (factor for an earlier tied competitor, for a later one, coefficient).

    A uniform tie is ∫₀¹ sᵏ ds, which Gauss quadrature gives exactly, with positive weights.
    """
    if ties != "uniform":
        yield float(ties == "last"), float(ties == "first"), 1.0
        return
    nodes = (candidates + 1) // 2
    for i in range(nodes):
        root, weight = arb.legendre_p_root(nodes, i, weight=True)
        s, share = (round_down(float(end.lower()), 2) for end in ((root + 1) / 2, weight / 2))
        yield s, s, share
