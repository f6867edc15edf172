"""The lecture's Theorem 4: E[W_{i+1} | past] by derivation, enumeration and simulation."""

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import lecture_theorem_4 as theorem
from proofs.definitions.martingales import DEPENDENT_PAIR, generate_doob_martingale
from rrla.routes.simulation import Trial
from rrla.routes.symbolic.trees import TreeSymbols

TREES = st.builds(
    generate_doob_martingale, st.randoms(use_true_random=True), st.integers(1, 3), st.booleans()
)


@settings(max_examples=10)
@given(TREES, st.data())
def test_routes_agree_on_the_martingale_property(tree, data):
    symbols, past = TreeSymbols(tree), data.draw(st.sampled_from(list(tree.after)))
    derived = symbols.evaluate_expression(theorem.derive_next_W(symbols, past))
    assert derived == theorem.enumerate_next_W(tree, past) == tree.W[past]
    assert derived in theorem.simulate_next_W(tree, Trial(0), past)


@settings(max_examples=10)
@given(TREES, st.data())
def test_routes_agree_on_the_integrability_bound(tree, data):
    symbols, i = TreeSymbols(tree), data.draw(st.integers(0, tree.m))
    derived = symbols.evaluate_expression(theorem.derive_absolute_W(symbols, i))
    assert derived == theorem.enumerate_absolute_W(tree, i) <= theorem.enumerate_absolute_X(tree)
    assert derived in theorem.simulate_absolute_W(tree, Trial(0), i)


def test_every_route_rejects_the_unconditional_expectation():
    symbols, past, wrong = TreeSymbols(DEPENDENT_PAIR), (0,), DEPENDENT_PAIR.W[()]
    derived = symbols.evaluate_expression(theorem.derive_next_W(symbols, past))
    assert wrong != derived == theorem.enumerate_next_W(DEPENDENT_PAIR, past)
    assert wrong not in theorem.simulate_next_W(DEPENDENT_PAIR, Trial(0), past)
