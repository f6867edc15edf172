"""The search and the prover on the claims of a user's statement."""

import pytest

import rrla
from proofs.theorem_3_2 import lam
from rrla.conjecture.notation import HYPOTHESES
from rrla.conjecture.statement_search import build_target, find_counterexample, prove_claim
from rrla.ledger import Claim, Defined, Domain, Given, Index, Statement
from rrla.ledger.discovery import find_statement
from rrla.routes.symbolic import Symbols

P_MISS = find_statement("lemma-3.1").statement.names["p_miss"]


def is_proved(formula, where=None, quantities=(), hypotheses=HYPOTHESES, indices=()):
    claim = Claim("claim", formula, where=where)
    statement = Statement(
        id="user",
        title="",
        claims=[claim],
        quantities=[P_MISS, *quantities],
        hypotheses=hypotheses,
        indices=dict(indices),
    )
    return prove_claim(statement, claim) is not None


def test_search_finds_smallest_counterexample_to_wrong_covariance():
    formula = "M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z))/V"
    target = build_target(find_statement("theorem-3.2").statement, formula, assumes=HYPOTHESES)
    problem, _ = find_counterexample(target)
    assert (problem.I, problem.T, problem.V) == (1, 1, 2)


def test_claim_is_proved_only_where_defined():
    assert is_proved("p_miss^2 <= p_miss") and is_proved("1/(V - 1) > 0", "V > 1")
    assert not is_proved("1/(V - 1) > 0")


def test_facts_require_their_hypotheses():
    assert is_proved("r(x) > 0") and not is_proved("r(x) > 0", hypotheses=[])


@pytest.mark.parametrize(
    ("formula", "redeclared"),
    [
        ("p_miss <= 1", Given("p_miss", "p", "", lambda p: 2)),
        ("0 < lam(x)", Defined("r(x)", "r", "", "(V - 777)^2")),
        ("advisor_number(h) >= 0", Defined("advisor_number(h)", "n", "", "1000 - V")),
        ("E(1) == 1", Given("pi(x)", "p", "", lambda p, x: 2)),
    ],
)
def test_redeclared_name_does_not_inherit_facts(formula, redeclared):
    assert is_proved("0 < lam(x)", quantities=[lam])
    assert not is_proved(formula, quantities=[lam, redeclared])


def test_redeclared_index_does_not_inherit_facts():
    assert not is_proved("E(1) == 1", indices={"x": Index(lambda p: {"first": 0}, "input")})


def test_user_name_equal_to_a_supporting_name_keeps_its_own_meaning():
    assert is_proved("weight <= 1", quantities=[Defined("weight", "w", "", "V/(T + V)")])


def test_hand_written_domain_reports_that_it_was_not_searched():
    domain = Domain({}, [Given("n", "n", "a size", int)], Symbols, lambda: [1, 2])
    statement = Statement(id="user", title="", domain=domain, claims=[Claim("claim", "n < 3")])
    result = rrla.explain(statement)
    assert (result.verdict, result.assurance) == ("holds", "tested")
    assert result.reach[-1].startswith("not searched")
