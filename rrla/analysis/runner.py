"""Compute the requested keys within the time limit, and record those that are left out."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from fractions import Fraction
from math import inf
from numbers import Integral
from typing import Any, cast

from rrla.analysis.request import (
    KEYS,
    AnalysisRequest,
    Cycles,
    SizeRange,
    parse_confidence,
    parse_keys,
)
from rrla.analysis.result import Analysis, PartialResultError
from rrla.analysis.suggestions import suggest_alternatives
from rrla.analysis.values import add_value
from rrla.errors import OutOfReach
from rrla.exact.fit.dispatch import compute_fit_distribution
from rrla.exact.quantities import get_exact_quantities
from rrla.runtime.budget import (
    DEFAULT_SECONDS,
    TimeLimitExceeded,
    cap_time_limit,
    check_budget,
    set_deadline,
    set_time_limit,
    split_budget,
)
from rrla.runtime.interval import Interval
from rrla.runtime.progress import track_progress
from rrla.setting.hypotheses import H1
from rrla.setting.problem import Algorithm, Problem
from rrla.setting.reader import ProblemSource, load

# Without `only`, these keys are left out if their estimate exceeds this many seconds.
OPTIONAL_KEY_TIMEOUTS = {"T0": 0.15, "lock_in": 3, "long_run_ratio": 3} | dict.fromkeys(
    ("p_miss", "a_proof", "M", "lock_in_bound", "lock_in_cycle_bound"), 30
)
TIMEOUT_AFTER_FAILURE = 0.05  # seconds, for each remaining key
TRIAL_MARGIN = 4  # times its limit, that the trial of a suggestion may take on a slow machine


def analyze(
    problem: ProblemSource,
    only: str | Iterable[str] | None = None,
    cycles: Cycles | float | None = None,
    T: SizeRange = None,
    V: SizeRange = None,
    algorithm: Algorithm = "rrla",
    enclose: bool = False,
    limit: float = DEFAULT_SECONDS,
    confidence: Fraction | float | str | None = None,
    budget: int | None = None,
) -> Analysis:
    """Return exact values for a problem or a problem file.

    `only` names the keys to compute. `cycles` adds the credits after that many cycles, or their
    limits if it is "inf", and `confidence` the cycle by which lock-in has that probability.
    `enclose` gives proved intervals instead of rationals. A range for `T` or `V`, or a `budget` for
    their sum, gives `rows`. A request over `limit` seconds raises OutOfReach, whose `result` has
    the keys or rows that were computed.
    """
    keys = None if only is None else parse_keys(only)
    if isinstance(cycles, Integral) and not isinstance(cycles, bool):  # such as NumPy's integers
        cycles = int(cycles)
    horizon = cast(Cycles | None, "inf" if cycles == inf else cycles)
    probability = None if confidence is None else parse_confidence(confidence)
    request = AnalysisRequest(keys, horizon, T, V, algorithm, enclose, limit, probability, budget)
    problem = load(problem)

    def can_complete(trial: AnalysisRequest) -> bool:
        return not _AnalysisRun(problem, trial, min(limit, TRIAL_MARGIN * trial.limit)).failure

    run = _AnalysisRun(problem, request, limit)
    if run.failure:
        key, cause = run.failure
        hint = suggest_alternatives(problem, request, key, cause, can_complete)
        error = PartialResultError(f"{key}: {cause}.{hint}")
        error.result = run.result
        raise error
    return run.result


class _AnalysisRun:
    """Computes `result`. `failure` is the first required key that exceeded a limit, if any."""

    def __init__(self, problem: Problem, request: AnalysisRequest, cpu_seconds: float) -> None:
        self.request = request
        self.left_out: dict[str, str] = {}
        self.failure: tuple[str, OutOfReach] | None = None
        with set_time_limit(request.limit), set_deadline(cpu_seconds):
            if isinstance(request.T, range) or isinstance(request.V, range) or request.is_table:
                self.result = self._compute_table(problem)
            else:
                self.result = self._compute_row(load(problem, request.T, request.V))
        if request.enclose:
            self.result["enclosed"] = True
        if self.left_out:
            self.result.setdefault("left_out", {}).update(self.left_out)
        _sort_keys(self.result)

    def _compute_row(self, problem: Problem) -> Analysis:
        result = Analysis(problem, self.request)
        # (S) comes last, since it costs nothing once γ is known.
        for key in sorted(self.request.list_keys(), key="hypotheses".__eq__):
            self._add_key(result, key)
        if result.get("tau", 0) is None and not H1.find_violation(problem):
            result["undefined"]["tau"] += (
                ", so Theorem 4.2 does not give the limit. The key long_run_ratio gives it without "
                "(S), from the limits of mean_credit (--cycles inf)"
            )
            if self.request.only is None:
                self._add_key(result, "long_run_ratio")
        return result

    def _compute_table(self, problem: Problem) -> Analysis:
        """A key that is left out of one row is left out of all, so that the rows are uniform."""
        sizes, table = self.request.list_sizes(problem), Analysis(problem, self.request)
        rows = self._compute_rows(problem, sizes)
        table["rows"] = [rows[size] for size in sizes if size in rows]
        has_ratio = any("long_run_ratio" in row for row in rows.values())
        for (T, V), row in rows.items():
            for key in self.left_out:
                row.pop(key, None)
            row.update(T=T, V=V)
            if has_ratio and "long_run_ratio" not in self.left_out:
                row.setdefault("long_run_ratio", row.get("tau"))
            _sort_keys(row)
        if self.request.budget and "mean_reward" in table["rows"][0] and len(rows) == len(sizes):
            table["best"] = _find_best_split(table["rows"])
        return table

    def _compute_rows(
        self, problem: Problem, sizes: Sequence[tuple[int, int]]
    ) -> dict[tuple[int, int], Analysis]:
        """Stop at a failure, unless it is in the first row: then the other keys are computed."""
        shared_fit, rows = None, dict[tuple[int, int], Analysis]()
        Ts = range(sizes[0][0], sizes[-1][0] + 1)
        if not self.request.enclose and problem.class_size > 1 and len(Ts) <= 4 * len(sizes):
            with suppress(OutOfReach), cap_time_limit(0.02 * len(sizes)):
                shared_fit = compute_fit_distribution(problem, Ts)
        # The largest size comes first, to fail fast. Most others cost far less.
        with split_budget(len(sizes) // 3):
            for T, V in track_progress([sizes[-1], *sizes[:-1]], "sizes", len(sizes)):
                resized = problem.resized(T, V)
                left_out, had_failed = {**self.left_out}, self.failure
                if shared_fit:
                    get_exact_quantities(resized).fit = shared_fit.restrict_to_size(T)
                row = self._compute_row(resized)
                if rows and self.failure and not had_failed:
                    missing = (
                        f"{len(sizes) - len(rows)} of {len(sizes)} sizes, from T = {T}, V = {V}"
                    )
                    self.left_out = left_out | {"rows": f"{missing}: {self.failure[1]}"}
                    break
                rows[T, V] = row
        return rows

    def _add_key(self, result: Analysis, key: str) -> None:
        if key in self.left_out:
            return
        is_optional = self.request.only is None and key in OPTIONAL_KEY_TIMEOUTS
        seconds = OPTIONAL_KEY_TIMEOUTS[key] if is_optional else inf
        if self.failure:
            needs_failed_fit = self.failure[0] == "gamma" and key not in ("hypotheses", "T0")
            seconds = TIMEOUT_AFTER_FAILURE / (100 if needs_failed_fit else 1)
        # All rows of a table together get ten times the timeout of one.
        total_limit = set_time_limit(min(self.request.limit, 10 * seconds))
        # The time that a failed key used must not count against the remaining ones.
        deadline = set_deadline(10 * TIMEOUT_AFTER_FAILURE) if self.failure else nullcontext()
        try:
            with total_limit, cap_time_limit(seconds), deadline:
                check_budget(
                    f"the computation at T = {result.problem.T}, V = {result.problem.V}", 0
                )
                add_value(result, key)
        except OutOfReach as cause:
            if self.failure:
                self.left_out[key] = f"skipped, since {self.failure[0]} exceeded a limit"
            elif is_optional and isinstance(cause, TimeLimitExceeded):
                self.left_out[key] = f"it may be slow. Request it with --only {key}"
            else:
                self.left_out[key] = str(cause)
                self.failure = None if is_optional else (key, cause)


def _find_best_split(rows: Sequence[Analysis]) -> dict[str, Any] | None:
    """Return the row of highest `mean_reward`, with the T of any that equals or may exceed it."""
    defined = (row for row in rows if row["mean_reward"] is not None)
    rewards = [(Interval.from_value(row["mean_reward"]), row) for row in defined]
    if not rewards:
        return None
    maximum, best = max(rewards, key=lambda pair: pair[0].low)
    tied = [row["T"] for reward, row in rewards if reward.high >= maximum.low and row is not best]
    return {key: best[key] for key in ("T", "V", "mean_reward")} | {"level_with": tied}


def _sort_keys(result: Analysis) -> None:
    order = ["T", "V", "rows", "best", *KEYS, "enclosed", "undefined", "left_out"]
    order.insert(order.index("T0") + 1, "T0_printed")
    result.update({key: result.pop(key) for key in order if key in result})
