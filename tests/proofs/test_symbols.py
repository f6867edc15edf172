"""The rewriting rules of the general derivations preserve an expression's value on any problem."""

import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.definitions import symbols as sym
from proofs.definitions.examples import TWO_INPUTS
from proofs.definitions.symbols import FitExpectation, InputExpectation, LabelExpectation
from proofs.lemma_3_1 import FIT_COVARIANCE, GAMMA
from rrla.routes.symbolic import ProblemSymbols

x, z, X, y, f = sym.x, sym.z, sym.X, sym.y, sym.f
SYMBOLS = ProblemSymbols(TWO_INPUTS)
TERMS = [sym.delta(X, x), sym.delta(X, z), sym.pi(X), sym.r_f(f, x), sym.r_f(f, z), sym.V]
POLYNOMIALS = st.recursive(
    st.sampled_from([*TERMS, sym.model_reward(f, X, y), sp.Integer(2)]),
    lambda inner: st.builds(sp.Add, inner, inner) | st.builds(sp.Mul, inner, inner),
    max_leaves=5,
)


def evaluate_at(expression, bindings):
    return SYMBOLS.evaluate_expression(sym.instantiate(SYMBOLS, expression, bindings))


@settings(max_examples=30)
@given(POLYNOMIALS, st.fixed_dictionaries({x: st.integers(0, 1), z: st.integers(0, 1)}))
def test_expanding_and_folding_preserve_the_value(integrand, bindings):
    expectation = FitExpectation(InputExpectation(LabelExpectation(integrand, X)))
    expanded = sym.expand_expectations(expectation)
    folded = sym.fold_definitions(expanded, GAMMA(x), GAMMA(z), FIT_COVARIANCE(x, z))
    expected = evaluate_at(expectation, bindings)
    assert evaluate_at(expanded, bindings) == evaluate_at(folded, bindings) == expected


def test_an_indicator_removes_the_expectation_over_inputs():
    expectation = InputExpectation(sym.delta(X, x) ** 2 * sym.delta(X, z) * sym.r0(X))
    assert not sym.expand_expectations(expectation).has(InputExpectation)
