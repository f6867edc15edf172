"""Theorem 3.1: the limit of c_n/n by derivation, enumeration and simulation, and its witnesses."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from strategies import problems, with_one_good_advisor

from proofs import theorem_3_1
from proofs.definitions.examples import RARE_LABEL
from proofs.equation_8 import WRONG_MODEL_GAINS
from proofs.theorem_3_1 import (
    GAINS_AGREE,
    NO_DRIFT,
    STEEP_FALL,
    compute_credit_limits,
    credit_limit,
)
from rrla import exact, example
from rrla.errors import OutOfReach, Undefined
from rrla.ledger.problems import PAST_T0
from rrla.routes.enumeration import every_sample, maximisers
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import STANDING


def enumerate_limits(problem, x):
    return [credit_limit.routes["enumerated"](problem, x, h) for h in range(problem.k + 1)]


@settings(max_examples=12)
@given(problems(T=2).map(with_one_good_advisor))
def test_limit_routes_agree_with_the_printed_formula_under_the_sign_condition(problem):
    assume(problem and not exact.SIGN.find_violation(problem))
    symbols, trial, x = ProblemSymbols(problem), Trial(0), problem.I - 1
    for h in range(problem.k + 1):
        derived = symbols.evaluate_expression(theorem_3_1.derive_credit_limit(symbols, x, h))
        assert derived == theorem_3_1.enumerate_credit_limit(problem, x, h)
        assert derived in theorem_3_1.simulate_credit_limit(problem, trial, x, h)
        assert derived == exact.lam(problem, h, x) * problem.pi[x] * (h == problem.h(x))


def test_every_route_rejects_the_printed_limit_on_the_witness():
    symbols, expert, printed = ProblemSymbols(RARE_LABEL), 1, 0
    derived = symbols.evaluate_expression(theorem_3_1.derive_credit_limit(symbols, 0, expert))
    assert printed != derived == theorem_3_1.enumerate_credit_limit(RARE_LABEL, 0, expert)
    assert printed not in theorem_3_1.simulate_credit_limit(RARE_LABEL, Trial(0), 0, expert)


def test_three_steps_of_the_proof_of_theorem_3_1_are_refuted(ledger):
    assert [step.outcome for step in ledger["theorem-3.1"].steps][2:] == ["refuted"] * 3


def test_credit_limits_depend_on_the_signs_of_the_drifts():
    half = Fraction(1, 2)
    assert compute_credit_limits([half, -half]) == [half, 0]
    assert compute_credit_limits([Fraction(0), -half]) == [0, 0]
    assert compute_credit_limits([-half, Fraction(-1)]) == [Fraction(-1, 3)] * 2
    with pytest.raises(Undefined):
        compute_credit_limits([half, half])
    with pytest.raises(OutOfReach):
        compute_credit_limits([Interval(-half, half), -half])


@pytest.mark.parametrize("problem", [STEEP_FALL, example("base")], ids=["falls", "rises"])
def test_exact_credit_increments_converge_to_the_limits(problem):
    """The exact expected credits do not use compute_credit_limits, so they test it."""
    early, late = (exact.mean_credit(problem, n, "rrla")[0] for n in (59, 60))
    for before, after, limit in zip(early, late, enumerate_limits(problem, 0), strict=True):
        assert abs(60 * after - 59 * before - limit) < Fraction(1, 10**3)


def test_long_runs_on_the_witness_have_one_negative_rate():
    cycles = 200_000
    rates = Trial(0).runs(RARE_LABEL, cycles, 64).credit[:, 0].mean(axis=0) / cycles
    assert enumerate_limits(RARE_LABEL, 0) == [Fraction(-113, 3690)] * 2
    assert np.allclose(rates, -113 / 3690, atol=0.002)


def test_a_wrong_model_with_positive_drift_can_be_selected_in_every_cycle():
    problem = WRONG_MODEL_GAINS
    assert not any(hypothesis.find_violation(problem) for hypothesis in (*STANDING, PAST_T0))
    assert all(
        len(maximisers(problem, sample)) == 1 for sample, _ in every_sample(problem, problem.T)
    )
    assert problem.h(0) == 1 and GAINS_AGREE.find_violation(problem)
    model_turns = Trial(0).runs(problem, 20_000, 1000).turns[:, 0, 0]
    assert (model_turns == 20_000).any()


def test_a_wrong_model_with_zero_drift_is_eventually_replaced():
    assert exact.SIGN.find_violation(NO_DRIFT) and not GAINS_AGREE.find_violation(NO_DRIFT)
    assert (Trial(0).runs(NO_DRIFT, 20_000, 200).chosen[:, 1] == NO_DRIFT.h(1)).mean() > 0.97
