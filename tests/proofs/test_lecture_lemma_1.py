"""The lecture's Lemma 1: E[X] and E[E[X | Y]] by derivation, enumeration and simulation."""

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import lecture_lemma_1 as lemma
from proofs.definitions.martingales import DEPENDENT_PAIR, generate_doob_martingale
from rrla.routes.simulation import Trial
from rrla.routes.symbolic.trees import TreeSymbols

TREES = st.builds(
    generate_doob_martingale, st.randoms(use_true_random=True), st.integers(1, 3), st.booleans()
)


@settings(max_examples=10)
@given(TREES, st.data())
def test_routes_agree_on_both_sides_of_the_tower_property(tree, data):
    symbols, trial, j = TreeSymbols(tree), Trial(0), data.draw(st.integers(1, tree.m))
    mean = symbols.evaluate_expression(lemma.derive_mean_X(symbols))
    assert mean == lemma.enumerate_mean_X(tree)
    assert mean in lemma.simulate_mean_X(tree, trial)
    assert mean == symbols.evaluate_expression(lemma.derive_tower_expectation(symbols, j))
    assert mean == lemma.enumerate_tower_expectation(tree, j)
    assert mean in lemma.simulate_tower_expectation(tree, trial, j)


def test_every_route_rejects_the_unweighted_average():
    symbols, wrong = TreeSymbols(DEPENDENT_PAIR), lemma.compute_unweighted_mean(DEPENDENT_PAIR, 1)
    derived = symbols.evaluate_expression(lemma.derive_mean_X(symbols))
    assert wrong != derived == lemma.enumerate_mean_X(DEPENDENT_PAIR)
    assert wrong not in lemma.simulate_mean_X(DEPENDENT_PAIR, Trial(0))
