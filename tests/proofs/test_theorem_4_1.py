"""Theorem 4.1: the limit of NRLA's credits by derivation, enumeration and simulation."""

from fractions import Fraction

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems, with_one_good_advisor

from proofs import theorem_4_1
from rrla import exact, example
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols


@settings(max_examples=10)
@given(problems(labels=2, T=2).map(with_one_good_advisor))
def test_limit_routes_agree_with_the_corrected_formula(problem):
    assume(problem)
    symbols, x = ProblemSymbols(problem), problem.I - 1
    h = problem.h(x)
    # The simulation encloses each drift, and needs the enclosure to have one sign.
    assume(2 * theorem_4_1.bound_reward_error(problem, x, 200) < abs(problem.r(0, x)))
    derived = symbols.evaluate_expression(theorem_4_1.derive_nrla_limit(symbols, x, h))
    assert derived == problem.r(h, x) * problem.pi[x]
    assert derived in theorem_4_1.enumerate_nrla_limit(problem, x, h)
    assert derived in theorem_4_1.simulate_nrla_limit(problem, Trial(0), x, h)


@settings(max_examples=10)
@given(problems(labels=2, T=2), st.integers(1, 2))
def test_routes_agree_that_the_fit_has_rrlas_distribution_at_size_nT(problem, n):
    symbols, f = ProblemSymbols(problem), next(problem.iter_predictors())
    derived = symbols.evaluate_expression(theorem_4_1.derive_nrla_fit_probability(symbols, n, f))
    assert derived == theorem_4_1.enumerate_nrla_fit_probability(problem, n, f)
    assert derived == theorem_4_1.enumerate_pooled_fit_probability(problem, n, f)
    assert derived in theorem_4_1.simulate_nrla_fit_probability(problem, Trial(0), n, f)


def test_every_route_rejects_the_printed_limit_of_nrla(ledger):
    witness = ledger["theorem-4.1"].claims[0].printed.witnesses[0]
    assert witness.problem == example("base")
    assert (witness.right, witness.left["symbolic"]) == (Fraction(9, 16), Fraction(3, 4))
    assert set(witness.rejected_by) == {"symbolic", "enumerated", "engine", "simulated"}


def test_long_runs_of_nrla_reach_r0():
    cycles = 20_000
    credit = Trial(0).runs(example("base"), cycles, 64, "nrla").credit
    assert np.allclose(credit[:, 0].mean(axis=0) / cycles, [0.75, 0], atol=0.005)


def test_the_enclosure_of_a_late_fit_holds():
    problem = example("base")
    for j in (1, 2, 9):
        assert problem.r(0, 0) - exact.gamma(problem.resized(T=j))[
            0
        ] <= theorem_4_1.bound_reward_error(problem, 0, j)
