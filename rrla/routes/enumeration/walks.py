"""The enumeration route for the advisors' credit walks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod

from rrla.errors import OutOfReach
from rrla.routes.enumeration import Law, law, most_credible
from rrla.routes.enumeration.credits import MAX_ENUMERATED_CYCLES, enumerate_credit_distribution
from rrla.setting.problem import Matrix, Problem

MAX_PATHS = 3000
MAX_STATES = 40


def _enumerate_cycle(p: Problem, credit: Matrix) -> Law[Matrix]:
    return enumerate_credit_distribution(replace(p, initial_credit=credit), 1)


def _enumerate_product(
    distributions: Sequence[Law[Fraction]],
) -> list[tuple[Sequence[Fraction], Fraction]]:
    if prod(map(len, distributions)) > MAX_PATHS:
        raise OutOfReach("the walks have too many paths to enumerate")
    combinations = product(*(distribution.items() for distribution in distributions))
    choices = (zip(*pairs, strict=True) for pairs in combinations)
    return [(values, prod(probabilities, start=Fraction(1))) for values, probabilities in choices]


@lru_cache(maxsize=64)
def enumerate_highest_minimum_distribution(p: Problem, n: int, x: int) -> Law[int]:
    """Return the law of the advisor whose walk at `x` has the highest minimum in `n` steps."""

    def enumerate_minimum(g: int) -> Law[Fraction]:
        selecting_g = (tuple(Fraction(g == h) for h in range(p.k + 1)),) * p.I
        step = law((c[x][g] - 1, q) for c, q in _enumerate_cycle(p, selecting_g).items())
        paths = _enumerate_product([step] * n)
        return law((min(accumulate(path, initial=p.initial_credit[x][g])), q) for path, q in paths)

    minimum_distributions = [enumerate_minimum(g) for g in range(p.k + 1)]
    outcomes = _enumerate_product(minimum_distributions)
    return law((most_credible(minima), probability) for minima, probability in outcomes)


@lru_cache(maxsize=256)
def enumerate_credits_after_change(p: Problem, changed: Problem, m: int, n: int) -> Law[Matrix]:
    """Return the law of the credits after `m` cycles of `p` and `n` cycles of `changed`."""
    if n == 0:
        return enumerate_credit_distribution(p, m)
    previous = (
        enumerate_credits_after_change(p, changed, m, n - 1) if n <= MAX_ENUMERATED_CYCLES else None
    )
    if previous is None or len(previous) > MAX_STATES:
        raise OutOfReach(f"{m + n} cycles have too many samples to enumerate")
    return law(
        (successor, probability * weight)
        for credit, probability in previous.items()
        for successor, weight in _enumerate_cycle(changed, credit).items()
    )
