"""Formulas and claims that invite a misreading never get a wrong verdict."""

import tomllib
from pathlib import Path

import pytest

import rrla
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.notation import get_local_notation
from rrla.conjecture.values import InstanceValues
from rrla.ledger import Claim, Given, Statement

CASES = tomllib.loads(Path(__file__).with_name("misread_formulas.toml").read_text("utf-8"))[
    "formulas"
]


@pytest.mark.parametrize("text", [case["text"] for case in CASES if case.get("is_rejected")])
def test_formula_without_one_meaning_has_status_2(run, text):
    assert run("check", "--rounds", 1, "--", text).exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", [c for c in CASES if not c.get("is_rejected")], ids=lambda c: c["text"]
)
def test_verdict_agrees_with_the_evident_meaning(case):
    verdict = rrla.check(case["text"], rounds=case.get("rounds", 1)).verdict
    assert verdict != ("refuted" if case["truth"] else "proved")


def test_nested_sign_is_lowered_without_duplication():
    nested = parse_conjecture("sign(" * 30 + "gamma(x)" + ")" * 30 + " <= 1")
    assert nested.clauses == parse_conjecture("sign(gamma(x)) <= 1").clauses


@pytest.mark.parametrize("error", [ZeroDivisionError, ValueError, IndexError])
def test_engine_error_is_not_reported_as_an_undefined_value(error):
    def raise_error(problem):
        raise error

    faulty = Given("faulty", "F", "", raise_error)
    statement = Statement(id="a", title="", quantities=[faulty], claims=[Claim("c", "faulty > 0")])
    with pytest.raises(error):
        InstanceValues(get_local_notation(statement), rrla.example("base")).get_value("faulty", ())
