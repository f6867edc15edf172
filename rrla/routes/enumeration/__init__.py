"""The enumeration route: Sections 2 and 4 run on every possible sample, in rationals.

Nothing here uses a derived formula. A `Law` maps outcomes to probabilities.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import lcm, prod

from rrla.errors import OutOfReach
from rrla.setting.problem import Algorithm, Matrix, Predictor, Problem

type Law[Outcome: Hashable] = Mapping[Outcome, Fraction]
type Sample = tuple[tuple[int, int], ...]

MAX_STEPS = 600_000
MAX_TIE_STEPS = 10_000


def _sum_fractions(terms: Iterable[Fraction]) -> Fraction:
    """Return `sum(terms)`, reducing to lowest terms once rather than after each addition."""
    ratios = [term.as_integer_ratio() for term in terms]
    common = lcm(*[denominator for _, denominator in ratios])
    return Fraction(sum([numerator * (common // d) for numerator, d in ratios]), common)


def Gamma_T(problem: Problem, f: Predictor, sample: Sample) -> Fraction:
    """Return the empirical reward of `f` on `sample`."""
    return _sum_fractions(problem.R(x, f[x], y, 0) for x, y in sample) / len(sample)


def maximisers(problem: Problem, training: Sample) -> list[Predictor]:
    """Return the predictors of maximal empirical reward on `training`, in the class's order."""
    scores = {f: Gamma_T(problem, f, training) for f in problem.iter_predictors()}
    max_score = max(scores.values())
    return [f for f, score in scores.items() if score == max_score]


def first_tie(problem: Problem) -> Sample | None:
    """Return a shortest sample of at most T points with several maximizers, or None."""
    steps = 0
    for size in range(1, problem.T + 1):
        for sample in combinations_with_replacement(_list_support(problem), size):
            if (steps := steps + size * problem.class_size) > MAX_TIE_STEPS:
                raise OutOfReach(f"the search for a tie exceeds {MAX_TIE_STEPS:,} steps")
            if len(maximisers(problem, sample)) > 1:
                return sample
    return None


def _list_support(problem: Problem) -> list[tuple[int, int]]:
    return [(x, y) for x in range(problem.I) for y in range(problem.J) if problem.rho[x][y]]


def fit(problem: Problem, training: Sample) -> Law[Predictor]:
    """Return the law of f̂ given `training`: a point mass unless ties are uniform."""
    best = maximisers(problem, training)
    selected = {"first": best[:1], "last": best[-1:], "uniform": best}[problem.ties]
    return dict.fromkeys(selected, Fraction(1, len(selected)))


def most_credible(credits: Sequence[Fraction]) -> int:
    """Return h_j(x), given the `credits` at x. Ties go to the highest index."""
    return max(range(len(credits)), key=lambda h: (credits[h], h))


def update(problem: Problem, credit: Matrix, fitted: Predictor, validation: Sample) -> Matrix:
    """Return c_{j+1}, given c_j = `credit`, the `fitted` predictor and the validation sample."""
    updated = [list(row) for row in credit]
    for x, y in validation:
        h = most_credible(credit[x])
        answer = fitted[x] if h == 0 else problem.answer(h, x)
        updated[x][h] += problem.R(x, answer, y, h) / problem.V
    return tuple(map(tuple, updated))


def every_sample(problem: Problem, size: int, work: int = 1) -> Iterator[tuple[Sample, Fraction]]:
    """Yield each ordered sample of `size` points that can occur, with its probability.

    `work` is the caller's step count per point. Raises OutOfReach if the total exceeds MAX_STEPS.
    """
    cells = _list_support(problem)
    if size * work * len(cells) ** min(size, MAX_STEPS.bit_length()) > MAX_STEPS:
        raise OutOfReach(f"{len(cells)}^{size} samples are too many to enumerate")
    return (
        (sample, prod((problem.rho[x][y] for x, y in sample), start=Fraction(1)))
        for sample in product(cells, repeat=size)
    )


@lru_cache(maxsize=1024)
def fitted_law(problem: Problem) -> Law[Predictor]:
    """Return the law of f̂, by enumerating the training samples."""
    return law(
        (f, probability * fit_probability)
        for training, probability in every_sample(problem, problem.T, work=problem.class_size)
        for f, fit_probability in fit(problem, training).items()
    )


@lru_cache(maxsize=1024)
def next_credit_law(problem: Problem, credit: Matrix) -> Law[Matrix]:
    """Return the law of RRLA's credits one cycle after `credit`."""
    fits = fitted_law(problem)
    return law(
        (update(problem, credit, f, validation), probability * fit_probability)
        for validation, probability in every_sample(problem, problem.V, work=2 * len(fits))
        for f, fit_probability in fits.items()
    )


@lru_cache(maxsize=256)
def credit_law(problem: Problem, cycles: int, algorithm: Algorithm = "rrla") -> Law[Matrix]:
    """Return the law of c_n for n = `cycles`, by enumerating every cycle's samples."""
    states: Law[tuple[Sample, Matrix]] = {((), problem.initial_credit): Fraction(1)}
    for _ in range(cycles):
        states = law(_enumerate_cycle(problem, states, is_cumulative=algorithm == "nrla"))
    return law((credit, probability) for (_, credit), probability in states.items())


def _enumerate_cycle(
    problem: Problem, states: Law[tuple[Sample, Matrix]], is_cumulative: bool
) -> Iterator[tuple[tuple[Sample, Matrix], Fraction]]:
    """Yield the weighted successors of `states`. NRLA retains its training points, sorted."""
    steps_per_point = len(states) * problem.class_size
    for sample, probability in every_sample(problem, problem.T + problem.V, steps_per_point):
        for (memory, credit), weight in states.items():
            training, validation = memory + sample[: problem.T], sample[problem.T :]
            retained = tuple(sorted(training)) if is_cumulative else ()
            for f, fit_probability in fit(problem, training).items():
                successor = retained, update(problem, credit, f, validation)
                yield successor, weight * probability * fit_probability


def law[Outcome: Hashable](weighted: Iterable[tuple[Outcome, Fraction]]) -> Law[Outcome]:
    """Sum the probabilities of equal outcomes in `weighted`."""
    total: dict[Outcome, Fraction] = defaultdict(Fraction)
    for outcome, probability in weighted:
        total[outcome] += probability
    return dict(total)


def mean[Outcome: Hashable](
    of: Law[Outcome], value: Callable[[Outcome], Fraction | int]
) -> Fraction:
    """Return the expectation of `value` under the law `of`."""
    return sum((p * v for outcome, p in of.items() if (v := value(outcome))), Fraction(0))


def covariance[Outcome: Hashable](
    of: Law[Outcome], first: Callable[[Outcome], Fraction], second: Callable[[Outcome], Fraction]
) -> Fraction:
    """Return the covariance of `first` and `second` under the law `of`."""
    return mean(of, lambda w: first(w) * second(w)) - mean(of, first) * mean(of, second)
