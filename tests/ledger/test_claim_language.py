"""A claim is written in the language of `rrla check`, and each name in it has one meaning."""

import pytest

import rrla
from rrla.errors import InputError
from rrla.ledger import Claim, Given, Statement

MODULE = """
from proofs.lemma_3_1 import gamma
from rrla import exact, example
from rrla.ledger import Claim, Defined, Given, Index, Statement
from rrla.setting.hypotheses import STANDING
from rrla.ledger.discovery import find_statement

lam = find_statement("theorem-3.2").statement.names["lam"]
statement = Statement(
    id="mine",
    title="mine",
    hypotheses=[*STANDING, exact.SIGN],
    indices={{"t": Index(lambda problem: (1, 2, 3))}},
    quantities=[gamma, lam, Given("v(t)", "v", "a square", lambda problem, t: t * t), {quantity}],
    claims=[Claim("claim", {formula!r}, where={where!r})],
    examples={{"e": example("ratio-above-one")}},
    sweep=[example("base")],
)
"""


@pytest.fixture
def verify_claim(tmp_path):
    def verify(formula, where=None, quantity=""):
        path = tmp_path / "mine.py"
        path.write_text(MODULE.format(formula=formula, where=where, quantity=quantity), "utf-8")
        return rrla.verify(str(path))["mine"]

    return verify


@pytest.mark.parametrize(
    ("formula", "where", "verdict"),
    [
        ("2V > V", None, "holds"),
        ("0 <= pi(x) <= 1", None, "holds"),
        ("0 <= pi(x) < 1", None, "false"),
        ("v(t + 1) == v(t) + 2t + 1", None, "holds"),
        ("v(t + 1) < 9", None, "false"),
        ("pi(x) + pi(z) <= 1", "x != z", "holds"),
        ("pi(x) + pi(z) < 1", "x != z and V >= 1", "false"),
        (r"\sum_{z \ne x} \pi(z) = 1 - \pi(x)", None, "holds"),
        ("Var(gamma(X)) >= 0", None, "holds"),
        ("r_h(h(x), x) == r(x)", None, "holds"),
        ("gamma(x, T=T + 1) <= R_max", None, "holds"),
    ],
)
def test_claim_accepts_the_forms_of_a_conjecture(verify_claim, formula, where, verdict):
    result = verify_claim(formula, where)
    assert (result.verdict, list(result.failures)) == (verdict, [])


@pytest.mark.parametrize(
    ("quantity", "formula"),
    [
        ('Defined("r(x)", "r", "a margin", "(V - 777)^2")', "0 < lam(x)"),
        ('Defined("advisor_number(h)", "n", "", "1000 - sum(1 for x)")', "advisor_number(h) >= 0"),
    ],
)
def test_redeclared_name_is_not_proved_by_the_facts_of_the_ledger(verify_claim, quantity, formula):
    assert verify_claim(formula, quantity=quantity).assurance == "tested"


def test_scalar_named_weight_holds(verify_claim):
    result = verify_claim("weight <= 1", quantity='Defined("weight", "w", "", "V/(T+V)")')
    assert result.verdict == "holds"


@pytest.mark.parametrize(
    ("signature", "formula"), [("x", "V > 0"), ("sqrt", "V > 0"), ("delta", "x != z")]
)
def test_name_that_would_have_two_meanings_is_rejected(signature, formula):
    quantity = Given(signature, "q", "", lambda problem: 1)
    with pytest.raises(InputError):
        Statement(id="mine", title="", quantities=[quantity], claims=[Claim("c", formula)])


def test_universal_quantifier_in_where_is_rejected():
    with pytest.raises(InputError):
        Statement(id="mine", title="", claims=[Claim("c", "V > 0", where="r(x) > 0 for all x")])
