"""Enclosures of the credits after a number of cycles, at horizons too long for rationals."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial, reduce
from math import inf
from operator import add, mul

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.credits.increments import CreditSummary, bound_expected_reward
from rrla.exact.credits.rational import compute_credit_summary, compute_mean_credits
from rrla.exact.quantities import get_fastest_quantities
from rrla.exact.validation import validate_horizon
from rrla.runtime.budget import cap_time_limit, run_fastest_method, split_budget
from rrla.runtime.interval import Interval, enclose_from_lower_bounds
from rrla.setting.problem import ALGORITHMS, MAX_SAMPLE_SIZE, Algorithm, Problem
lazy from rrla.exact.credits import passage_floats, score_process, stepwise, walks

type IntervalTable = tuple[tuple[Interval, ...], ...]
type Horizons = tuple[int, ...]  # increasing
type Method = Callable[[Problem, int, Horizons], list[CreditSummary]]

MAX_WIDTH = 1e-5  # a method whose probabilities are wider than this has failed
NEGLIGIBLE_ERROR = 1e-11
MAX_EXACT_NRLA_CYCLES = 10  # beyond this the exact chain is never the faster method
REFINEMENT_TIMEOUT = 2  # seconds per input, to narrow an enclosure that is already usable


def enclosed_chosen(problem: Problem, cycles: int, algorithm: Algorithm = "rrla") -> IntervalTable:
    """Enclose [x][h]: P(h_n(x) = h)."""
    validate_horizon(cycles, algorithm)
    return tuple(
        tuple(selected) for ((selected, _),) in _enclose_inputs(problem, (cycles,), algorithm)
    )


def enclosed_mean_credit(
    problem: Problem, cycles: int, algorithm: Algorithm = "rrla"
) -> IntervalTable:
    """Enclose [x][h]: E c_n(x, h) / n."""
    validate_horizon(cycles, algorithm)
    summaries = enumerate(_enclose_inputs(problem, (cycles,), algorithm))
    return tuple(compute_mean_credits(problem, x, cycles, gains) for x, ((_, gains),) in summaries)


def enclose_reward_ratios(problem: Problem, cycles: Sequence[int]) -> dict[int, Interval | None]:
    """Enclose Theorem 4.2's τ_j for each j in `cycles`; None where its denominator may be 0.

    The rewards are those of cycle j + 1, whose advisor is selected from the credits after j cycles.
    """
    for j in cycles:
        validate_horizon(j, "nrla")
    horizons = tuple(sorted({*cycles, *(j + 1 for j in cycles)}))
    totals: dict[str, dict[int, Interval]] = {}
    for algorithm in reversed(ALGORITHMS):  # NRLA first, to fail fast
        by_horizon = zip(horizons, *_enclose_inputs(problem, horizons, algorithm), strict=True)
        totals[algorithm] = {
            n: reduce(add, (g for _, gains in row for g in gains)) for n, *row in by_horizon
        }
    rrla, nrla = ({j: totals[a][j + 1] - totals[a][j] for j in cycles} for a in ("rrla", "nrla"))
    return {j: None if 0 in nrla[j] else rrla[j] / nrla[j] for j in cycles}


@lru_cache(maxsize=256)
def _enclose_inputs(
    problem: Problem, horizons: Horizons, algorithm: Algorithm
) -> list[list[CreditSummary]]:
    """Return the summaries by input, then by horizon."""

    def estimate_cost(x: int) -> float:
        if algorithm == "nrla":
            return score_process.MissBounds(problem, x).max_rate
        with suppress(OutOfReach):
            walkers = walks.build_credit_walks(problem, x)
            return costs.estimate_float_passages(walkers, horizons[-1])[0].nanoseconds
        return inf

    if algorithm == "rrla":
        get_fastest_quantities(problem)  # the inputs share one fit, outside the split budget
    enclose_input = _enclose_rrla if algorithm == "rrla" else _enclose_nrla
    with split_budget(problem.I):
        inputs = sorted(range(problem.I), key=estimate_cost, reverse=True)  # to fail fast
        summaries = {x: enclose_input(problem, x, horizons) for x in inputs}
    return [summaries[x] for x in range(problem.I)]


def _enclose_rrla(problem: Problem, x: int, horizons: Horizons) -> list[CreditSummary]:
    methods = _enclose_by_passage_times, partial(_compute_exactly, "rrla"), stepwise.enclose_rrla
    return _run_methods(methods, problem, x, horizons)


def _enclose_nrla(problem: Problem, x: int, horizons: Horizons) -> list[CreditSummary]:
    """NRLA equals RRLA with the fixed model f**, until a selected model gives another answer."""
    bounds = score_process.MissBounds(problem, x)
    error = bounds.bound_wrong_answer(_count_expert_cycles(problem, x) + 1)
    if error > NEGLIGIBLE_ERROR:
        methods: list[Method] = [stepwise.enclose_nrla]
        if horizons[-1] <= MAX_EXACT_NRLA_CYCLES:
            methods.insert(0, partial(_compute_exactly, "nrla"))
        if 2 * error > MAX_WIDTH:
            return _run_methods(methods, problem, x, horizons)
        with suppress(OutOfReach), cap_time_limit(REFINEMENT_TIMEOUT):
            return _run_methods(methods, problem, x, horizons)
    fixed = replace(problem, model=((bounds.best_label,) * problem.I,))
    radius = 2 * error * problem.pi[x] * bound_expected_reward(problem, x)  # of a cycle's gain
    summaries: list[CreditSummary] = []
    for n, (selected, gains) in zip(horizons, _enclose_rrla(fixed, x, horizons), strict=True):
        clipped = [
            Interval(max(q.low - error, Fraction(0)), min(q.high + error, Fraction(1)))
            for q in selected
        ]
        summaries.append((clipped, [Interval.from_radius(gain, n * radius) for gain in gains]))
    return summaries


def _count_expert_cycles(problem: Problem, x: int) -> int:
    """Return a lower bound on the number of cycles before the model is first selected."""
    count, (model, *experts) = 0, problem.initial_credit[x]
    for h, credit in enumerate(experts, 1):
        max_loss = -min(problem.reward[h][x][problem.answer(h, x)])
        if credit >= model:
            count += (credit - model) // max_loss + 1 if max_loss > 0 else MAX_SAMPLE_SIZE
    return count


def _run_methods(
    methods: Sequence[Method], problem: Problem, x: int, horizons: Horizons
) -> list[CreditSummary]:
    def run_method(method: Method) -> list[CreditSummary]:
        summaries = method(problem, x, horizons)
        if any(q.high - q.low > MAX_WIDTH for selected, _ in summaries for q in selected):
            name = problem.inputs[x]
            raise OutOfReach(f"the enclosure at input {name!r} is wider than {MAX_WIDTH:g}")
        return summaries

    return run_fastest_method(*(partial(run_method, method) for method in methods))


def _compute_exactly(
    algorithm: Algorithm, problem: Problem, x: int, horizons: Horizons
) -> list[CreditSummary]:
    with split_budget(len(horizons) // 2):
        rows = [compute_credit_summary(problem, x, n, algorithm) for n in reversed(horizons)]
    return [([*map(Interval.from_value, a)], [*map(Interval.from_value, b)]) for a, b in rows[::-1]]


def _enclose_by_passage_times(problem: Problem, x: int, horizons: Horizons) -> list[CreditSummary]:
    values = get_fastest_quantities(problem)
    drifts = [Interval.from_value(values.lam(h, x)) * problem.pi[x] for h in range(problem.k + 1)]
    if not problem.k:
        return [([Interval.from_value(1)], [drifts[0] * n]) for n in horizons]
    walkers, summaries = walks.build_credit_walks(problem, x), list[CreditSummary]()
    for n in reversed(horizons):
        with split_budget(len(horizons) // 2):
            selected, lows = passage_floats.bound_selection_statistics(walkers, n)
        counts = enclose_from_lower_bounds(lows, Fraction(n))
        summaries.append(
            (enclose_from_lower_bounds(selected), [*map(mul, counts, drifts, strict=True)])
        )
    return summaries[::-1]
