"""Lemma 3.1: γ and a(T) by derivation, enumeration and simulation."""

from dataclasses import replace
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import assume, given, settings
from strategies import problems

import rrla
from proofs import lemma_3_1
from proofs.definitions import symbols as sym
from proofs.definitions.examples import RARE_LABEL, THREE_LABELS, TWO_INPUTS
from rrla import exact
from rrla.errors import OutOfReach
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols, symbolic_size
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import UNIQUE_BEST

BASE = rrla.example("base")


@settings(max_examples=20)
@given(problems())
def test_gamma_routes_agree(problem):
    symbols, x = ProblemSymbols(problem), problem.I - 1
    derived = symbols.evaluate_expression(lemma_3_1.derive_gamma(symbols, x))
    assert derived == lemma_3_1.enumerate_gamma(problem, x) == exact.gamma(problem)[x]
    assert derived in lemma_3_1.simulate_gamma(problem, Trial(0), x)


@settings(max_examples=20)
@given(problems())
def test_routes_agree_on_both_choices_of_a(problem):
    assume(not UNIQUE_BEST.find_violation(problem))
    symbols, trial = ProblemSymbols(problem), Trial(0)
    a = symbols.evaluate_expression(lemma_3_1.derive_mean_square_error(symbols))
    assert a == lemma_3_1.enumerate_mean_square_error(problem) == exact.a_tight(problem)
    assert a in lemma_3_1.simulate_mean_square_error(problem, trial)

    p_miss = symbols.evaluate_expression(lemma_3_1.derive_miss_probability(symbols))
    assert p_miss == lemma_3_1.enumerate_miss_probability(problem) == exact.p_miss(problem)
    assert p_miss in lemma_3_1.simulate_miss_probability(problem, trial)
    assert a <= (2 * problem.reward_bound) ** 2 * p_miss  # (ii)


@settings(max_examples=20)
@given(problems())
def test_squared_bias_is_rejected_as_a_whenever_the_reward_varies(problem):
    assume(not UNIQUE_BEST.find_violation(problem))
    inputs = range(problem.I)
    biases = [lemma_3_1.enumerate_gamma(problem, x) - problem.r(0, x) for x in inputs]
    wrong = sum(problem.pi[x] * biases[x] ** 2 for x in inputs)
    varies = any(lemma_3_1.enumerate_fit_covariance(problem, x, x) for x in inputs)
    a = lemma_3_1.enumerate_mean_square_error(problem)
    assert wrong < a if varies else wrong == a  # (iv)


def test_every_route_rejects_r0_for_gamma():
    symbols, wrong = ProblemSymbols(BASE), BASE.r(0, 0)
    derived = symbols.evaluate_expression(lemma_3_1.derive_gamma(symbols, 0))
    assert wrong != derived == lemma_3_1.enumerate_gamma(BASE, 0) == Fraction(9, 16)
    assert wrong not in lemma_3_1.simulate_gamma(BASE, Trial(0), 0)


def test_gamma_derivation_ends_in_the_printed_definition():
    reward = sym.model_reward(sym.f, sym.x, sym.y)
    expected = sym.FitExpectation(sym.LabelExpectation(reward, sym.x))
    assert lemma_3_1.derive_gamma_formula().formula == expected


def test_a_derivation_ends_in_squared_bias_plus_variance():
    X = sym.X
    square_bias = sym.InputExpectation((lemma_3_1.GAMMA(X) - sym.r0(X)) ** 2)
    variance = sym.InputExpectation(lemma_3_1.FIT_COVARIANCE(X, X))
    formula = lemma_3_1.derive_mean_square_error_formula().formula
    assert sp.expand(formula - square_bias - variance) == 0


@pytest.mark.parametrize("ties", ["first", "last", "uniform"])
@pytest.mark.parametrize(
    ("problem", "largest"), [(BASE, 9), (RARE_LABEL, 6), (THREE_LABELS, 4), (TWO_INPUTS, 4)]
)
def test_the_formula_in_symbolic_T_equals_enumeration_at_every_size(problem, largest, ties):
    problem = replace(problem, ties=ties)
    s, x = ProblemSymbols(problem), problem.I - 1
    gamma, miss = lemma_3_1.derive_gamma_in_T(s, x), lemma_3_1.derive_miss_probability_in_T(s)
    assert symbolic_size.T in gamma.free_symbols & miss.free_symbols
    for size in range(1, largest + 1):
        derived = [
            s.evaluate_expression(symbolic_size.substitute_sample_size(formula, size))
            for formula in (gamma, miss)
        ]
        assert derived[0] == lemma_3_1.gamma_at.routes["enumerated"](problem, size, x)
        assert derived[1] == lemma_3_1.p_miss_at.routes["enumerated"](problem, size)


@pytest.mark.parametrize("problem", [BASE, THREE_LABELS, TWO_INPUTS])
@pytest.mark.parametrize("size", [1, 7, 500])
def test_the_derived_explicit_bound_is_the_one_that_is_proved(problem, size):
    s = ProblemSymbols(problem)
    derived = (
        symbolic_size.substitute_sample_size(lemma_3_1.derive_hoeffding_sum_in_T(s), size)
        .xreplace(s.values)
        .evalf(30)
    )
    proved = Valuation(lemma_3_1.statement, problem).get_value("exact", "hoeffding_sum", (size,))
    assert Fraction(str(derived)) in Interval.from_radius(proved, Fraction(1, 10**25))


def test_a_sum_with_too_many_terms_is_rejected():
    with pytest.raises(OutOfReach):
        symbolic_size.substitute_sample_size(
            lemma_3_1.derive_miss_probability_in_T(ProblemSymbols(TWO_INPUTS)), 1000
        )


def test_derivations_have_the_formulas_in_symbolic_T(ledger):
    derivations = ledger["lemma-3.1"].derivations
    formulas = [formula.latex for derivation in derivations for _, formula in derivation.steps]
    assert sum("T!" in formula for formula in formulas) >= 3
    assert any(r"e^{- \frac{T" in formula for formula in formulas)


@pytest.mark.parametrize(("ties", "gamma"), [("first", 93), ("last", 51), ("uniform", 72)])
def test_gamma_depends_on_the_tie_rule(ties, gamma):
    problem = replace(BASE, T=2, ties=ties)
    assert lemma_3_1.gamma.routes["enumerated"](problem, 0) == Fraction(gamma, 128)
