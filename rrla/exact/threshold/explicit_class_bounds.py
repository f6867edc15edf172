"""Bounds on an expected loss in an explicit class at a large size, from one competitor.

The dominant competitor is fitted only if it beats f**, and then it is fitted unless a third
predictor ties or beats f**. The tail bounds cover the third predictors.
"""

from fractions import Fraction
from functools import lru_cache

from flint import arb

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.fit import tail_bounds
from rrla.exact.fit.argmax import difference_walk
from rrla.exact.fit.scoring import Scoring, build_scorings
from rrla.exact.numerics.arrays import Array
from rrla.exact.numerics.generating_functions import PRECISION, to_ball
from rrla.runtime.budget import check_budget
from rrla.runtime.interval import set_precision
from rrla.setting.problem import Matrix, Problem


def enclose_expected_losses(
    problem: Problem, loss: Matrix | None, sizes: range, max_size: int
) -> list[arb]:
    """Return a ball around the expected loss, by size. The walk is run once, to `max_size`."""

    def compute_loss(competitor: tail_bounds.Competitor) -> arb:
        answers = competitor.answers.items()
        return to_ball(Fraction(sum(loss[x][u] for x, u in answers))) if loss else arb(1)

    with set_precision(PRECISION):
        *others, dominant = sorted(
            tail_bounds.list_competitors(problem), key=lambda g: g.rate.mid()
        )
        tails = [(g, arb(0).union(g.rate ** sizes[0])) for g in others]
        interference = sum((tail for _, tail in tails), arb(0))
        other_loss = sum((compute_loss(g) * tail for g, tail in tails), arb(0))
        walks = _get_walk_cache(problem, dominant.candidate)
        bounds = next((walk for walk in walks if walk.shape[1] >= sizes.stop), None)
        if bounds is None:
            bounds = _bound_pairwise_probabilities(problem, dominant.candidate, max_size)
            walks.append(bounds)
        lows, highs = bounds[:, sizes.start : sizes.stop].tolist()
        dominant_loss = compute_loss(dominant)
        return [
            dominant_loss * (arb(low).union(arb(high)) - interference) + other_loss
            for low, high in zip(lows, highs, strict=True)
        ]


@lru_cache(maxsize=32)
def _get_walk_cache(problem: Problem, competitor: int) -> list[Array]:
    """Return the pairwise bounds computed so far. Each covers all smaller sizes and kinds."""
    return []


def _bound_pairwise_probabilities(problem: Problem, competitor: int, max_size: int) -> Array:
    """Return [low or high, n]: P(f̂ = `competitor`) if the class is it and f** alone."""
    assert problem.model is not None
    (scoring,) = build_scorings(problem)
    pair = sorted([problem.model.index(problem.best_predictor), competitor])
    increments = ([row[f] for f in pair] for row in scoring.increments)
    scoring = Scoring.from_cells(zip(scoring.weights, increments, strict=True), problem.ties)
    nanoseconds, memory = costs.estimate_difference_walk(scoring, max_size)
    if nanoseconds > 300 * max_size**2:
        raise OutOfReach("the score differences span too many values for the pairwise bound")
    check_budget(f"the pairwise bound up to T = {max_size}", nanoseconds, memory)
    return difference_walk.bound_argmax_probabilities(scoring, max_size)[:, pair.index(competitor)]
