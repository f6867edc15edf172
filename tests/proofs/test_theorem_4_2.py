"""Theorem 4.2: the ratio τ by derivation, enumeration and simulation, and its witnesses."""

import json
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from strategies import problems, with_one_good_advisor

from proofs import corollary_4_1, theorem_4_2
from proofs.definitions import symbols as sym
from proofs.definitions.examples import RARE_LABEL, SHARED_WORK
from proofs.lemma_3_1 import GAMMA
from proofs.theorem_4_2 import long_run_ratio, tau
from rrla import dumps, exact, example, loads
from rrla.errors import Undefined
from rrla.ledger.problems import PAST_T0
from rrla.ledger.valuation import EXACT_ROUTES, Valuation
from rrla.routes.enumeration import every_sample, maximisers
from rrla.routes.simulation import Trial
from rrla.routes.symbolic import ProblemSymbols
from rrla.setting.hypotheses import STANDING

WITNESSES = [RARE_LABEL, corollary_4_1.FOUR_EXPERTS, corollary_4_1.FOUR_EXPERTS_TWO_INPUTS]


@settings(max_examples=15)
@given(problems(T=2).map(with_one_good_advisor))
def test_tau_routes_agree(problem):
    assume(problem and not exact.SIGN.find_violation(problem))
    symbols = ProblemSymbols(problem)
    derived = symbols.evaluate_expression(theorem_4_2.derive_tau(symbols))
    assert derived == theorem_4_2.enumerate_tau(problem) == exact.tau(problem)
    assert derived in theorem_4_2.simulate_tau(problem, Trial(0))


def test_every_route_rejects_a_loss_at_every_input():
    problem, symbols = SHARED_WORK, ProblemSymbols(SHARED_WORK)
    gamma, inputs = exact.gamma(problem), range(problem.I)
    loss = sum(problem.pi[x] * (problem.r(0, x) - gamma[x]) for x in inputs)
    wrong = 1 - loss / sum(problem.pi[x] * problem.r(problem.h(x), x) for x in inputs)
    derived = symbols.evaluate_expression(theorem_4_2.derive_tau(symbols))
    assert wrong != derived == theorem_4_2.enumerate_tau(problem)
    assert wrong not in theorem_4_2.simulate_tau(problem, Trial(0))


def test_derivation_ends_in_the_printed_formula():
    X, E = sym.X, sym.InputExpectation
    expected = 1 - E((sym.r0(X) - GAMMA(X)) * sym.D0(X)) / E(sym.r(X))
    assert theorem_4_2.derive_tau_formula().formula == expected


@pytest.mark.parametrize("problem", WITNESSES)
def test_a_witness_meets_the_printed_hypotheses_with_no_ties(problem):
    assert not any(hypothesis.find_violation(problem) for hypothesis in (*STANDING, PAST_T0))
    assert all(
        len(maximisers(problem, sample)) == 1 for sample, _ in every_sample(problem, problem.T)
    )
    assert exact.SIGN.find_violation(problem)


@pytest.mark.parametrize("route", EXACT_ROUTES)
def test_without_the_signs_only_the_long_run_ratio_has_a_value(route):
    valuation = Valuation(theorem_4_2.statement, RARE_LABEL)
    assert valuation.get_value(route, "long_run_ratio", ()) == Fraction(-113, 369)
    with pytest.raises(Undefined):
        valuation.get_value(route, "tau", ())


def test_analyze_confirms_the_value_on_the_witness(run, tmp_path):
    file = tmp_path / "witness.toml"
    file.write_text(dumps(RARE_LABEL), encoding="utf-8")
    output = json.loads(run("analyze", file, "--only", "tau,long_run_ratio", "--json").stdout)
    assert (output["tau"], output["long_run_ratio"]) == (None, "-113/369")
    assert "-113/369" in theorem_4_2.statement.reading


def test_the_routes_do_not_disagree_where_two_advisors_gain():
    problem = loads("""
        labels = ["a", "b"]
        T = 1
        V = 1
        model = [["a", "a"], ["b", "b"]]
        joint = { x = [1, 0], z = [0, 3] }
        experts = { expert = ["b", "b"] }
        reward = [{ advisor = "model", input = "x", matrix = [[9, -1], [-2, 1]] }]
    """)
    assert exact.gamma(problem)[1] > 0 > problem.r(0, 1)
    valuation = Valuation(theorem_4_2.statement, problem)
    valuation.get_value("exact", "long_run_ratio", ())
    (readings,) = valuation.iter_route_values(EXACT_ROUTES)
    assert readings.agree
    assert set(readings.unreached) == {"symbolic", "enumerated"}


@pytest.mark.parametrize("problem", WITNESSES)
def test_long_runs_reach_the_long_run_ratio_and_not_the_printed_limit(problem):
    cycles, runs = 100_000, 64
    best = float(sum(problem.pi[x] * problem.r(problem.h(x), x) for x in range(problem.I)))
    ratios = Trial(0).runs(problem, cycles, runs).credit.sum(axis=(1, 2)) / cycles / best
    margin = 4 * ratios.std() / runs**0.5
    printed = (
        float(sum(problem.pi[x] * exact.lam(problem, problem.h(x), x) for x in range(problem.I)))
        / best
    )
    assert abs(ratios.mean() - float(long_run_ratio.routes["enumerated"](problem))) < margin
    assert ratios.mean() + margin < printed


def test_tau_can_exceed_one():
    problem = example("ratio-above-one")
    assert tau.routes["enumerated"](problem) == exact.tau(problem) == Fraction(37, 32)
