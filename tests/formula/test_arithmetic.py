from fractions import Fraction
from types import SimpleNamespace

import pytest

from rrla.errors import OutOfReach, Undefined
from rrla.formula.arithmetic import build_arithmetic, decide_formula
from rrla.formula.evaluation import evaluate_term
from rrla.formula.parser import parse_formula, parse_term

EMPTY_SCOPE = SimpleNamespace(get_range=None, get_value=None)


def evaluate_constant(text):
    return evaluate_term(parse_term(text), EMPTY_SCOPE, {}, build_arithmetic())


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1", "1/2"),
        ("8/4/2", 1),
        ("1 - 2 - 3", -4),
        ("binomial(5, 2) + binomial(2, 5)", 10),
        ("factorial(0) + 2*4!", 49),
        ("0.1 + 0.2", "3/10"),
        ("sqrt(9/4)", "3/2"),
        ("8^(2/3)", 4),
        ("0^(1/100)", 0),
        ("max(1, -3, 2) - min(4, abs(-5))", -2),
    ],
)
def test_evaluate_is_exact_with_python_precedence(term, expected):
    assert evaluate_constant(term) == Fraction(expected)


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        ("sqrt(2)*sqrt(3) == sqrt(6)", True),
        ("sqrt(2)^2 < 2", False),
        ("sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)", True),
        ("sqrt(10^120 + 1) > 10^60", True),
        ("sqrt(2) == sqrt(2) + 1e-900", False),
        (r"\log_2 8 == 3", True),
        ("log(exp(2)) == 2", True),
        ("exp(1) > 2.718281828459045235360287", True),
    ],
)
def test_decide_compares_irrationals_exactly(formula, truth):
    assert decide_formula(parse_formula(formula), EMPTY_SCOPE, {}) is truth


@pytest.mark.parametrize(
    "term", ["1/0", "0^-1", "sqrt(-1)", "log(0)", "(-8)^(1/3)", "(1/2)!", "binomial(-1, 2)"]
)
def test_evaluate_raises_undefined_outside_a_domain(term):
    with pytest.raises(Undefined):
        evaluate_constant(term)


@pytest.mark.parametrize(
    "term",
    ["9^9^9", "2^(10^1000)", "exp(10^9)", "(1/3)^(-10^8)", "(10^9)!", "binomial(10^9, 10^8)"],
)
def test_evaluate_rejects_huge_values_before_computing_them(term):
    with pytest.raises(OutOfReach):
        evaluate_constant(term)


@pytest.mark.parametrize(
    "formula",
    [
        "sqrt(sqrt(2) - sqrt(2 + 1e-80)) >= 1",
        "log(sqrt(2) - sqrt(2 + 1e-80)) < 0",
        "1/(sqrt(2)*sqrt(2) - 2) != 0",
        "(sqrt(2) - sqrt(2 + 1e-900))^(1/3) <= 1",
    ],
)
def test_decide_raises_undefined_just_outside_a_domain(formula):
    with pytest.raises(Undefined):
        decide_formula(parse_formula(formula), EMPTY_SCOPE, {})


@pytest.mark.parametrize(
    "formula",
    [
        "1/(exp((1e-900)^20) - 1) > 0",
        "1/log(1 + (1e-900)^20) > 0",
        "log(sqrt(2 + 1e-80) - sqrt(2)) < 0",
        "1/(sqrt(2 + 1e-80) - sqrt(2)) > 1e80",
        "sqrt(sqrt(2)*sqrt(2) - 2) == 0",
    ],
)
def test_decide_succeeds_just_inside_a_domain(formula):
    assert decide_formula(parse_formula(formula), EMPTY_SCOPE, {}) is True
