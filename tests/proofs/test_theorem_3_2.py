"""Theorem 3.2: the limit covariance M by derivation, enumeration and simulation."""

from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import given, settings
from strategies import problems, with_one_good_advisor

import rrla
from proofs import theorem_3_2
from proofs.definitions import symbols as sym
from proofs.definitions.examples import RARE_LABEL
from proofs.lemma_3_1 import FIT_COVARIANCE
from proofs.remark_3_3 import LAMBDA
from rrla import exact
from rrla.errors import Undefined
from rrla.ledger.quantity import ROUTES
from rrla.ledger.valuation import EXACT_ROUTES, Valuation
from rrla.routes import enumeration
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols

BASE = rrla.example("base")
PROBLEMS_WITH_LOCK_IN = (
    problems(T=2, V=3)
    .map(with_one_good_advisor)
    .filter(lambda problem: problem and not exact.SIGN.find_violation(problem))
)


@settings(max_examples=20)
@given(PROBLEMS_WITH_LOCK_IN)
def test_covariance_routes_agree_with_the_corrected_formula(problem):
    symbols, trial = ProblemSymbols(problem), Trial(0)
    corrected = theorem_3_2.statement.parse_formula(theorem_3_2.CORRECTED)
    for z in range(problem.I):
        derived = symbols.evaluate_expression(theorem_3_2.derive_covariance(symbols, 0, z))
        assert derived == theorem_3_2.enumerate_covariance(problem, 0, z) == exact.M(problem)[0][z]
        assert derived in theorem_3_2.simulate_covariance(problem, trial, 0, z)
        assert Valuation(theorem_3_2.statement, problem).decide(corrected, {"x": 0, "z": z})


@settings(max_examples=20)
@given(PROBLEMS_WITH_LOCK_IN)
def test_independent_points_formula_is_rejected_whenever_points_share_a_random_fit(problem):
    h, pi = problem.h(0), problem.pi[0]
    wrong = (pi * exact.theta(problem, h, 0) - (pi * exact.lam(problem, h, 0)) ** 2) / problem.V
    shares_random_fit = h == 0 and problem.V > 1 and exact.C(problem, 0, 0) > 0
    variance = theorem_3_2.enumerate_covariance(problem, 0, 0)
    assert wrong < variance if shares_random_fit else wrong == variance


def test_derivation_ends_in_two_terms_for_symbolic_V():
    x, z, V, pi = sym.x, sym.z, sym.V, sym.pi
    same_point = sym.delta(x, z) * pi(x) * theorem_3_2.THETA(x)
    same_point -= pi(x) * pi(z) * LAMBDA(x) * LAMBDA(z)
    distinct_points = pi(x) * pi(z) * sym.D0(x) * sym.D0(z) * FIT_COVARIANCE(x, z)
    terms = set(sp.Add.make_args(theorem_3_2.derive_covariance_formula().formula))
    assert terms == {same_point / V, (V - 1) / V * distinct_points}


def test_explanation_ends_in_the_values_of_the_papers_terms(ledger):
    derivation = ledger["theorem-3.2"].derivations[0]
    assert r"\frac{V - 1}{V}" in derivation.steps[-1][1].latex
    expected = {"V": "2", "lam(x)": "9/16", "theta(x)": "1", "C(x, z)": "63/256"}
    assert expected.items() <= derivation.symbols.items()
    assert derivation.value == Fraction(119, 256)


def test_every_route_rejects_the_printed_formula_and_the_independent_points_formula(ledger):
    claim = ledger["theorem-3.2"].claims[0]
    printed, tempting = claim.printed.witnesses[0], claim.rivals[2].witnesses[0]
    assert (printed.right, tempting.right) == (Fraction(-175, 512), Fraction(175, 512))
    for witness in (printed, tempting):
        assert witness.problem == BASE
        assert witness.left["symbolic"] == witness.left["enumerated"] == Fraction(119, 256)
        assert Fraction(119, 256) in witness.left["simulated"]
        assert witness.rejected_by == list(ROUTES)


def test_the_finding_quotes_the_computed_numbers(ledger):
    result = ledger["theorem-3.2"]
    claim = result.claims[0]
    printed, tempting = claim.printed.witnesses[0], claim.rivals[2].witnesses[0]
    for value in (printed.right, tempting.right, printed.left["enumerated"]):
        assert str(value) in result.finding
    assert exact.C(BASE, 0, 0) == Fraction(63, 256)


def test_the_printed_covariance_is_still_false_with_a_plus():
    statement = theorem_3_2.statement
    flipped = statement.parse_formula(statement.claims[0].printed.replace(" - theta", " + theta"))
    for witness in (BASE, theorem_3_2.SURE_EXPERT):
        assert Valuation(statement, witness).decide(flipped, {"x": 0, "z": 0}) is False


def test_without_the_signs_the_corrected_formula_is_not_the_variance():
    valuation = Valuation(theorem_3_2.statement, RARE_LABEL)
    formula = theorem_3_2.statement.parse_formula(theorem_3_2.CORRECTED).right
    cycles = 5000
    variance = Trial(0).runs(RARE_LABEL, cycles, 1000).credit[:, 0, 0].var() / cycles
    assert variance < 0.8 * valuation.evaluate(formula, {"x": 0, "z": 0})
    for route in EXACT_ROUTES:
        with pytest.raises(Undefined):
            valuation.get_value(route, "M", (0, 0))


def test_each_fault_has_its_own_witness_with_t_past_t0(ledger):
    witnesses = [rival.witnesses[0].problem for rival in ledger["theorem-3.2"].claims[0].rivals]
    assert len(set(witnesses)) == 4
    assert all(exact.find_last_crossing(problem, "tight") <= problem.T for problem in witnesses)
    assert all(exact.is_past_first_crossing(problem, "proof") for problem in witnesses)


def test_m_is_the_limit_of_the_variance_from_the_initial_credits():
    def compute_variance(n):
        credit = exact.credit_law(BASE, 0, n)
        return enumeration.covariance(credit, lambda c: c[0], lambda c: c[0])

    assert abs(compute_variance(101) - compute_variance(100) - Fraction(119, 256)) < Fraction(
        1, 10**4
    )
