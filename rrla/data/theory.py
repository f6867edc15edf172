"""What the paper predicts for independent draws from a data file's own distribution."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from rrla import exact
from rrla.errors import OutOfReach, Undefined
from rrla.routes.simulation import Trial
from rrla.runtime.budget import set_time_limit
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import REWARD_SIGNS, UNIQUE_BEST
from rrla.setting.problem import Algorithm, Problem

# Where the exact γ is estimated to take longer, it is simulated, so that a replay stays quick.
_EXACT_SECONDS = 0.3
_SIMULATED_COUNTS = 4_000_000


@dataclass(frozen=True)
class Prediction:
    """The theory at one input. A drift is an advisor's expected credit increment when selected."""

    drift: dict[str, Fraction | float | None]  # a float is simulated
    advisor: str | None  # h(x), if the theorems apply: c_n/n tends to its drift, and to 0 elsewhere
    cause: str | None  # why they do not apply


@dataclass(frozen=True)
class Theory:
    predictions: dict[str, Prediction]
    hypotheses: dict[str, list[str]]  # the violations of each hypothesis, by name
    undecided: list[str]  # the inputs at which simulation could not tell whether (S) holds


def compute_theory(problem: Problem, counts: np.ndarray, algorithm: Algorithm, seed: int) -> Theory:
    """Apply the theorems to the distribution of `counts`, indexed [x, y]."""
    theory = apply_theorems(_restrict_to_observed(problem, counts), algorithm, seed)
    unknown = dict.fromkeys(problem.advisors)
    predictions = {
        x: Prediction(unknown, None, f"input {x!r} is not in the data") for x in problem.inputs
    }
    absent = [str(p.cause) for x, p in predictions.items() if x not in theory.predictions]
    hypotheses = {"π(x) > 0": absent, **theory.hypotheses}
    return Theory(predictions | theory.predictions, hypotheses, theory.undecided)


def apply_theorems(p: Problem, algorithm: Algorithm, seed: int) -> Theory:
    """Check the hypotheses on `p`, and predict the advisor and the drifts at each input.

    The model's expected reward is γ(x) under RRLA, and tends to r₀(x) under NRLA.
    """
    predictions = {}
    hypotheses = {
        **{h.name: list(filter(None, [h.find_violation(p)])) for h in (REWARD_SIGNS, UNIQUE_BEST)},
        "(H1)": [],
        **({"(S)": []} if algorithm == "rrla" else {}),
    }
    gammas = estimate_gamma(p, seed) if algorithm == "rrla" else None
    undecided = []
    for x, name in enumerate(p.inputs):
        drift: list[Fraction | float | None] = [None]
        drift += [p.pi[x] * p.r(h, x) for h in range(1, p.k + 1)]
        advisor = cause = None
        try:
            advisor = p.advisors[p.h(x)]
        except Undefined as error:
            hypotheses["(H1)"].append(cause := str(error))
        r0 = p.r(0, x) if len(p.best_labels[x]) == 1 else None
        if gammas is None:
            drift[0] = None if r0 is None else p.pi[x] * r0
        else:
            gamma, bounds = gammas[x]
            drift[0] = None if gamma is None else p.pi[x] * gamma
            if r0 is None or (bounds * r0).high <= 0:
                violation = f"(S) fails at input {name!r}: γ lacks the strict sign of r₀"
                hypotheses["(S)"].append(violation if r0 is not None else cause or violation)
                cause = cause or violation
            elif (bounds * r0).low <= 0:
                undecided.append(name)
                cause = cause or f"(S) is undecided at input {name!r}"
        predictions[name] = Prediction(p.index_by_advisor(drift), None if cause else advisor, cause)
    return Theory(predictions, hypotheses, undecided)


def _restrict_to_observed(problem: Problem, counts: np.ndarray) -> Problem:
    """Return `problem` with the joint of `counts`, on the inputs that occur."""
    seen, total = np.flatnonzero(counts.any(1)).tolist(), int(counts.sum())

    def restrict_rows[Row](by_input: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(by_input[x] for x in seen)

    return replace(
        problem,
        inputs=restrict_rows(problem.inputs),
        rho=tuple(tuple(Fraction(n, total) for n in row) for row in counts[seen].tolist()),
        answers=tuple(map(restrict_rows, problem.answers)),
        # Predictors that now coincide stay apart, since a tie rule counts them.
        model=problem.model and tuple(map(restrict_rows, problem.model)),
        reward=tuple(map(restrict_rows, problem.reward)),
        initial_credit=restrict_rows(problem.initial_credit),
    )


def estimate_gamma(p: Problem, seed: int) -> list[tuple[Fraction | float | None, Interval]]:
    """Return, by input, γ or its simulated estimate, and an interval that contains γ."""
    predictors = p.model or ()
    if len(set(predictors)) == len(predictors):
        with suppress(OutOfReach), set_time_limit(_EXACT_SECONDS):
            return [(value, Interval.from_value(value)) for value in exact.gamma(p)]
    trial, ranges = Trial(seed), [Interval(min(row), max(row)) for row in p.model_rewards]
    runs = min(200_000, _SIMULATED_COUNTS // (p.I * max(p.J, p.k + 2, len(predictors) // 20)))
    try:
        fitted = trial.runs(p.resized(V=1), runs=max(runs, 1)).fitted
    except OutOfReach:
        return [(None, support) for support in ranges]
    rewards = (np.array(row, float)[fitted[:, x]] for x, row in enumerate(p.model_rewards))
    return [
        (float(sample.mean()), trial.mean(sample, support.low, support.high))
        for sample, support in zip(rewards, ranges, strict=True)
    ]
