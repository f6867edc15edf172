"""Lemma 3.2: the tail P(|M_n|/n ≥ ε) by derivation, enumeration and simulation."""

from fractions import Fraction
from math import exp

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs import lemma_3_2
from proofs.definitions.differences import DIFFERENCES, FAIR_WALK, ChainSymbols, generate_chain
from rrla.routes.simulation import Trial

CHAINS = st.builds(generate_chain, st.randoms(use_true_random=True), st.just(1))


@settings(max_examples=10)
@given(CHAINS.filter(lambda chain: chain.K > 0), st.integers(1, 3), st.fractions(0, 3))
def test_tail_routes_agree_and_satisfy_the_summable_bound(chain, n, eps):
    assert DIFFERENCES.find_violation(chain) is None
    symbols = ChainSymbols(chain)
    derived = symbols.evaluate_expression(lemma_3_2.derive_deviation_probability(symbols, n, eps))
    assert derived == lemma_3_2.enumerate_deviation_probability(chain, n, eps)
    assert derived in lemma_3_2.simulate_deviation_probability(chain, Trial(0), n, eps)
    assert derived <= 2 * exp(-n * eps**2 / (2 * chain.K**2))


def test_every_route_rejects_the_one_sided_bound():
    symbols, n, eps = ChainSymbols(FAIR_WALK), 1, Fraction(1)
    wrong = exp(-n * eps**2 / 2)
    derived = symbols.evaluate_expression(lemma_3_2.derive_deviation_probability(symbols, n, eps))
    assert wrong < derived == lemma_3_2.enumerate_deviation_probability(FAIR_WALK, n, eps)
    assert wrong < lemma_3_2.simulate_deviation_probability(FAIR_WALK, Trial(0), n, eps).low
