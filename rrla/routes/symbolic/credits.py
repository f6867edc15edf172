"""The symbolic route's law of the credits at one input, as polynomials in ρ and the law of f̂."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul

import sympy as sp
from sympy.polys.rings import PolyElement, PolyRing

from rrla.errors import OutOfReach
from rrla.routes.symbolic import ProblemSymbols, expand_multinomial
from rrla.setting.problem import Algorithm

# Low limits, because a statement requests many of these distributions.
MAX_EXPANDED_CYCLES = 6
MAX_EXPANDED_TERMS = 6000

type Credits = tuple[Fraction, ...]
type Counts = tuple[int, ...]


@lru_cache(maxsize=64)
def _build_ring(s: ProblemSymbols, algorithm: Algorithm) -> PolyRing:
    fits = s.q.values() if algorithm == "rrla" else ()
    parts = sp.Tuple(s.V, *fits, *(s.rho(x, y) for x in s.inputs for y in s.labels))
    return sp.ring(sorted(parts.free_symbols, key=str), sp.QQ)[0]


def _expand_power(
    probabilities: Sequence[PolyElement], power: int
) -> Iterator[tuple[Counts, PolyElement]]:
    return expand_multinomial(probabilities, power, MAX_EXPANDED_TERMS // (10 * power))


@lru_cache(maxsize=1024)
def _derive_training_step(
    s: ProblemSymbols, x: int, previous_counts: Counts, algorithm: Algorithm
) -> Mapping[tuple[Counts, int], PolyElement]:
    """Return the joint law of the retained counts and f̂(`x`) after one more training sample."""
    p, ring = s.problem, _build_ring(s, algorithm)
    distribution: dict[tuple[Counts, int], PolyElement] = defaultdict(int)
    if algorithm == "rrla":
        for f, q in s.q.items():
            distribution[previous_counts, f[x]] += ring(q)
        return distribution
    if p.class_size > 16:
        raise OutOfReach("the class has over 16 predictors")
    cells = [(z, y) for z in s.inputs for y in s.labels]
    for new_counts, term in _expand_power([ring(s.rho(z, y)) for z, y in cells], p.T):
        counts = tuple(map(sum, zip(previous_counts, new_counts, strict=True)))
        scores = {
            f: sum(count * p.R(z, f[z], y, 0) for count, (z, y) in zip(counts, cells, strict=True))
            for f in p.iter_predictors()
        }
        tied = [f for f in scores if scores[f] == max(scores.values())]
        selected = {"first": tied[:1], "last": tied[-1:], "uniform": tied}[p.ties]
        for f in selected:
            distribution[counts, f[x]] += term / len(selected)
    return distribution


@lru_cache(maxsize=256)
def _derive_state_distribution(
    s: ProblemSymbols, n: int, x: int, algorithm: Algorithm
) -> Mapping[tuple[Counts, Credits], PolyElement]:
    p, ring = s.problem, _build_ring(s, algorithm)
    if n == 0:
        return {((0,) * (p.I * p.J), p.initial_credit[x]): ring(1)}
    if n > MAX_EXPANDED_CYCLES:
        raise OutOfReach(f"over {MAX_EXPANDED_CYCLES} cycles are too many to expand")
    elsewhere = [ring(1 - s.pi[x])] if p.I > 1 else []
    validations = list(_expand_power([*(ring(s.rho(x, y)) for y in s.labels), *elsewhere], p.V))
    previous = _derive_state_distribution(s, n - 1, x, algorithm)
    fits = _derive_training_step(s, x, next(iter(previous))[0], algorithm).values()
    growth = sum(map(len, fits)) * sum(len(term) for _, term in validations)
    if sum(map(len, previous.values())) * growth > MAX_EXPANDED_TERMS:
        raise OutOfReach(f"the law of the credits after {n} cycles has too many terms")
    distribution: dict[tuple[Counts, Credits], PolyElement] = defaultdict(int)
    for (previous_counts, c), probability in previous.items():
        h = select_advisor(c)
        for (retained_counts, u), fit in _derive_training_step(
            s, x, previous_counts, algorithm
        ).items():
            rewards = p.reward[h][x][p.answer(h, x) if h else u]
            for counts, term in validations:
                step = Fraction(sum(map(mul, counts, rewards, strict=False)), p.V)
                successor = retained_counts, (*c[:h], c[h] + step, *c[h + 1 :])
                distribution[successor] += probability * fit * term
    return distribution


def select_advisor(c: Credits) -> int:
    """Return the index of the highest credit in `c`. `max` keeps the first, so start at the end."""
    return max(reversed(range(len(c))), key=c.__getitem__)


def derive_credit_expectation(
    s: ProblemSymbols,
    n: int,
    x: int,
    algorithm: Algorithm,
    value: Callable[[Credits], Fraction | int],
) -> sp.Expr:
    """Return the expectation of `value`, a function of the credits at `x` after `n` cycles."""
    states = _derive_state_distribution(s, n, x, algorithm).items()
    weights = ((probability, Fraction(value(c))) for (_, c), probability in states)
    terms = (q * sp.QQ(weight.numerator, weight.denominator) for q, weight in weights if weight)
    return _build_ring(s, algorithm)(sum(terms)).as_expr()
