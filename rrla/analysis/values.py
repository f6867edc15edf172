"""The value of each key of `analyze`, at one size."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain

from rrla.analysis.request import CONFIDENCE_KEYS, LOCK_IN_KEYS
from rrla.analysis.result import Analysis
from rrla.errors import OutOfReach, Undefined
from rrla.exact.credits import enclosures, limits, lock_in, rational
from rrla.exact.quantities import SIGN, enclosed, get_exact_quantities, get_fastest_quantities
from rrla.exact.threshold import crossings
from rrla.runtime.budget import cap_time_limit, run_fastest_method, split_budget
from rrla.runtime.interval import Interval, Number
from rrla.setting.hypotheses import STANDING
from rrla.setting.problem import Algorithm, Problem

SIGN_TIMEOUT = 5  # seconds for (S), if γ is not cached
MAX_RATIO_COUNT = 100  # values of j in `tau_j`


def add_value(result: Analysis, key: str) -> None:
    """Compute `key`, and record the cause of each undefined value."""
    if key == "hypotheses":
        result[key] = _check_hypotheses(result)
    elif key.startswith("T0"):
        _add_crossings(result, crossings.KINDS if key == "T0" else [key.removeprefix("T0.")])
    elif key == "tau_j":
        _add_reward_ratios(result)
    elif key in ("r0", "gamma", "chosen", "mean_credit", *LOCK_IN_KEYS, *CONFIDENCE_KEYS):
        result[key] = {
            name: _compute_if_defined(result, f"{key}.{name}", partial(_compute_at, result, key, x))
            for x, name in enumerate(result.problem.inputs)
        }
    else:
        result[key] = _compute_if_defined(result, key, partial(_compute_overall, result, key))


def _compute_if_defined[Value](
    result: Analysis, key: str, compute: Callable[[], Value]
) -> Value | None:
    try:
        return compute()
    except Undefined as cause:
        result.add_note("undefined", key, str(cause))
        return None


def _compute_overall(result: Analysis, key: str) -> Number | list[list[Number]]:
    """Return a value that is not indexed by input names."""
    problem, n = result.problem, result.cycles
    values = enclosed(problem) if result.request.enclose else get_exact_quantities(problem)
    match key:
        case "M":
            return [list(row) for row in values.M]
        case "long_run_reward":
            return limits.long_run_reward(problem, result.algorithm, values)
        case "long_run_ratio":
            return limits.long_run_ratio(problem, values)
        case "mean_reward":  # a cycle's reward is what it adds to the sum of all credits
            initial = Fraction(sum(map(sum, problem.initial_credit)))
            rows = (_compute_credit_row(result, "mean_credit", x) for x in range(problem.I))
            return sum(chain(*rows), -initial / n if isinstance(n, int) else Fraction(0))
    return getattr(values, key)


def _compute_at(result: Analysis, key: str, x: int) -> Number | int | dict[str, Number]:
    problem, n, confidence = result.problem, result.cycles, result.request.confidence
    if key == "r0":
        return problem.r(0, x)
    if key == "gamma":
        return (enclosed if result.request.enclose else get_exact_quantities)(problem).gamma[x]
    if key in ("chosen", "mean_credit"):
        return problem.index_by_advisor(_compute_credit_row(result, key, x))
    with split_budget(problem.I):
        match key, n, confidence:
            case "lock_in", int(cycles), _:
                return lock_in.lock_in(problem, x, cycles)
            case "lock_in_bound", int(cycles), _:
                return lock_in.lock_in_bound(problem, x).evaluate_at(cycles)
            case "lock_in_cycle", _, Fraction() as probability:
                return lock_in.lock_in_cycle(problem, x, probability)
            case "lock_in_cycle_bound", _, Fraction() as probability:
                return lock_in.lock_in_bound(problem, x).find_cycle(probability)
        return lock_in.enclose_eventual_lock_in(problem, x)


def _compute_credit_row(result: Analysis, key: str, x: int) -> Sequence[Number]:
    """Return `chosen` or `mean_credit` at `x`, by advisor."""
    problem, n, algorithm = result.problem, result.cycles, result.algorithm
    if isinstance(n, int):
        return _compute_credit_table(problem, key, n, algorithm, result.request.enclose)[x]
    values = (get_fastest_quantities if algorithm == "rrla" else get_exact_quantities)(problem)
    chosen, mean_credit, _ = limits.compute_credit_limits(values, x, algorithm)
    if (row := chosen if key == "chosen" else mean_credit) is None:
        raise Undefined("no advisor locks in, as none has a positive mean reward")
    return [*map(Interval.from_value, row)]


@lru_cache(maxsize=1)
def _compute_credit_table(
    problem: Problem, key: str, cycles: int, algorithm: Algorithm, enclose: bool
) -> Sequence[Sequence[Number]]:
    if key == "chosen":
        compute = enclosures.enclosed_chosen if enclose else rational.chosen
    else:
        compute = enclosures.enclosed_mean_credit if enclose else rational.mean_credit
    return compute(problem, cycles, algorithm)


def _check_hypotheses(result: Analysis) -> dict[str, dict[str, bool | str | None]]:
    problem = result.problem

    def find_enclosed_failure() -> str | None:
        is_proved = crossings.is_proved_by_tail_bound(problem, "sign", problem.T)
        return None if is_proved else enclosed(problem).sign_failure

    causes = {hypothesis.name: hypothesis.find_violation(problem) for hypothesis in STANDING}
    try:
        with cap_time_limit(SIGN_TIMEOUT):
            causes[SIGN.name] = run_fastest_method(
                lambda: get_exact_quantities(problem).sign_failure, find_enclosed_failure
            )
    except Undefined as cause:
        causes[SIGN.name] = str(cause)
    except OutOfReach:
        result.add_note("left_out", SIGN.name, f"it needs gamma, which takes over {SIGN_TIMEOUT} s")
    checks = {name: {"holds": not cause, "broken_by": cause} for name, cause in causes.items()}
    return checks | {SIGN.name: checks.get(SIGN.name, {"holds": None, "broken_by": None})}


def _add_crossings(result: Analysis, kinds: Sequence[str]) -> None:
    problem = result.problem.resized(T=1, V=1)  # so that all rows of a table share the cache

    def find_crossing(find: Callable[[Problem, str], int], kind: str) -> int | None:
        return _compute_if_defined(result, "T0", partial(find, problem, kind))

    last = {kind: find_crossing(crossings.find_last_crossing, kind) for kind in kinds}
    first = {k: find_crossing(crossings.find_first_crossing, k) for k in kinds if k != "sign"}
    result.setdefault("T0", {}).update(last)
    result.setdefault("T0_printed", {}).update(first)


def _add_reward_ratios(result: Analysis) -> None:
    """Add τ_j for every j from 1 to `cycles` or, if those are too many, a geometric sequence."""
    n = result.cycles
    assert isinstance(n, int)
    spaced = (round(n ** (i / (MAX_RATIO_COUNT - 1))) for i in range(MAX_RATIO_COUNT))
    cycles = range(1, n + 1) if n <= MAX_RATIO_COUNT else sorted(set(spaced))
    result["tau_j"] = ratios = enclosures.enclose_reward_ratios(result.problem, cycles)
    if None in ratios.values():
        result.add_note("undefined", "tau_j", "the enclosure of NRLA's mean reward contains 0")
