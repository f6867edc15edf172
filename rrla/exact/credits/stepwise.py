"""Enclosures from running `credit_process` cycle by cycle.

This is NRLA's main method: the probability that its fit differs from f** decreases geometrically,
and once the scores are absorbed it is RRLA with a fixed model. For RRLA it covers finely divided
rewards and very rare inputs, where the passage-time methods are slow or imprecise.
"""

from collections.abc import Sequence

import numpy as np

from rrla.exact.credits.credit_process import CreditProcess
from rrla.exact.credits.exponents import COUPLING_ERROR
from rrla.exact.credits.increments import CreditSummary
from rrla.exact.credits.lock_in_distribution import LockInCdf
from rrla.exact.credits.score_process import MissBounds, ScoreProcess
from rrla.exact.credits.walks import RandomWalk, enclose_model_answers
from rrla.exact.numerics.arrays import Array, restrict_blas_threads
from rrla.exact.numerics.pmf_bounds import round_down, sum_round_down, to_float_below
from rrla.runtime.progress import track_progress
from rrla.setting.problem import Problem


@restrict_blas_threads()
def enclose_nrla(problem: Problem, x: int, horizons: Sequence[int]) -> list[CreditSummary]:
    """Return the summary at each of the increasing `horizons`."""
    bounds, cycles = MissBounds(problem, x), horizons[-1]
    scores = ScoreProcess(problem, bounds, cycles)
    credits = CreditProcess(problem, x, sorted(set(bounds.labels)), cycles)
    credits.start_forecast(scores.absorption_time)
    summaries, checkpoints = [], set(horizons)
    for cycle in track_progress(
        range(cycles + 1), "cycles", int(min(cycles, scores.absorption_time))
    ):
        if cycle in checkpoints:
            summaries.append(credits.enclose_summary())
        if cycle == cycles:
            return summaries
        if scores.is_absorbed or not credits.values.size:
            break
        cost = scores.estimate_cycle(len(credits.states))
        credits.values = scores.advance_cycle(credits.values.T.copy()).T.copy()
        credits.advance_cycle(scores.bound_answer_probabilities(), cost.nanoseconds)
    answers = scores.bound_answer_probabilities()[0] if scores.is_absorbed else np.zeros(problem.J)
    return summaries + _run_fixed_model(credits, answers, horizons[len(summaries) :])


@restrict_blas_threads()
def enclose_rrla(problem: Problem, x: int, horizons: Sequence[int]) -> list[CreditSummary]:
    """Return the summary at each of the increasing `horizons`."""
    return _run_fixed_model(*_start_rrla(problem, x, horizons[-1]), horizons)


@restrict_blas_threads()
def enclose_lock_in_cdf(problem: Problem, x: int, walk: RandomWalk, n: int) -> LockInCdf:
    """Enclose RRLA's lock-in up to cycle `n`: h(x) is selected, and `walk` keeps its margin."""
    advisor, pmf = problem.h(x), walk.minimum_pmf
    survival = round_down(pmf.cumsum(), len(pmf))
    credits, answers = _start_rrla(problem, x, n)
    credits.set_fixed_model(answers, allow_powers=False)
    lows = []
    while True:
        rows = credits.states[:, 0] == advisor
        margins = credits.compute_margins(credits.states[rows])
        terms = credits.values[rows, 0] * survival.take(margins, mode="clip")
        lows.append(round_down(sum_round_down(terms) + credits.absorbed[advisor], 2))
        if credits.cycle == n or not len(credits.states):
            break
        credits.advance_cycle(credits.fixed_answers)
    # The dropped mass never decreases, and the last term allows for the roundings above.
    error = float(2 * COUPLING_ERROR)
    missing = 2 - sum_round_down(credits.bound_selection()) - survival[-1] + 2 * error + 1e-11
    return LockInCdf(0, (np.maximum.accumulate(lows) - error).clip(0), missing)


def _start_rrla(problem: Problem, x: int, cycles: int) -> tuple[CreditProcess, Array]:
    shares = enclose_model_answers(problem, x)
    answers = [to_float_below(shares[u].low) if u in shares else 0 for u in range(problem.J)]
    return CreditProcess(problem, x, shares, cycles), np.array(answers, float)


def _run_fixed_model(
    credits: CreditProcess, answers: Array, horizons: Sequence[int]
) -> list[CreditSummary]:
    credits.set_fixed_model(answers)
    summaries = []
    for horizon in horizons:
        credits.run_fixed_model(horizon)
        summaries.append(credits.enclose_summary())
    return summaries
