"""Corollary 4.1: the lower bounds on τ, with τ and a(T) from each of the three routes."""

from hypothesis import assume, given, settings
from strategies import problems, with_one_good_advisor

from proofs import corollary_4_1, lemma_3_1, theorem_4_2
from rrla import exact, example
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols


def compute_model_probability(problem):
    """π(D₀)."""
    return sum(problem.pi[x] for x in range(problem.I) if problem.h(x) == 0)


def compute_squared_loss(problem, tau):
    """((1 − τ) E r)², which (i) bounds by a(T) π(D₀)."""
    best_reward = sum(problem.pi[x] * problem.r(problem.h(x), x) for x in range(problem.I))
    return ((1 - tau) * best_reward) ** 2


@settings(max_examples=15)
@given(problems(T=2).map(with_one_good_advisor))
def test_routes_agree_and_satisfy_the_first_bound(problem):
    assume(problem and not exact.SIGN.find_violation(problem))
    symbols, trial = ProblemSymbols(problem), Trial(0)
    tau = symbols.evaluate_expression(theorem_4_2.derive_tau(symbols))
    a = symbols.evaluate_expression(lemma_3_1.derive_mean_square_error(symbols))
    assert tau == theorem_4_2.enumerate_tau(problem)
    assert a == lemma_3_1.enumerate_mean_square_error(problem)
    assert tau in theorem_4_2.simulate_tau(problem, trial)
    assert a in lemma_3_1.simulate_mean_square_error(problem, trial)
    assert compute_squared_loss(problem, tau) <= a * compute_model_probability(problem)


def test_every_route_rejects_the_bound_with_pi_D0_outside_the_root():
    problem = corollary_4_1.NEARLY_TIGHT
    symbols = ProblemSymbols(problem)
    wrong = exact.a_tight(problem) * compute_model_probability(problem) ** 2
    for tau in (
        symbols.evaluate_expression(theorem_4_2.derive_tau(symbols)),
        theorem_4_2.enumerate_tau(problem),
        theorem_4_2.simulate_tau(problem, Trial(0)).high,
    ):
        assert tau < 1 and compute_squared_loss(problem, tau) > wrong


def test_a_change_of_sign_does_not_always_break_the_corollary():
    statement, problem = corollary_4_1.statement, example("sign-flip")
    bound = statement.parse_formula(
        corollary_4_1.build_long_run_claim(corollary_4_1.FIRST_BOUND).printed
    )
    assert exact.SIGN.find_violation(problem)
    assert Valuation(statement, problem).decide(bound, {"a": exact.a_tight(problem)})
