"""A step is proved only if it is true, refuted only if it is false, and has a timeout."""

from fractions import Fraction
from itertools import product

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from rrla.errors import Undefined
from rrla.formula.algebra import is_zero
from rrla.formula.arithmetic import decide_formula
from rrla.formula.parser import parse_formula
from rrla.formula.syntax import Vocabulary
from rrla.ledger import Algebra, Step, steps
from rrla.runtime.timeout import run_with_timeout

x, y = sp.symbols("x y")


A, B = sp.symbols("A B", commutative=False)


SLOW = " + ".join(f"1/sqrt({k})" for k in range(1, 11)) + " <= 2*sqrt(10)"


def decide_step(step):
    return step.check(Vocabulary({}, {})).outcome


@pytest.mark.parametrize(
    ("hypotheses", "then", "expected"),
    [
        (["0 < a < 1", "0 < b < 1"], "0 <= b - a <= sqrt(b - a)", "undecided"),
        (["0 < a < b < 1"], "0 <= b - a <= sqrt(b - a)", "proved"),
        ([], "a/a == 1", "undecided"),
        (["a > 0"], "a/a == 1", "proved"),
        (["1/a > 0"], "a/a == 1", "proved"),
        (["a < 0"], "sqrt(a) >= 0", "undecided"),
        ([], "log(a) == log(a)", "undecided"),
        (["a > 0"], "log(a) == log(a)", "proved"),
        ([], "exp(1/a) == exp(1/a)", "undecided"),
        ([], "a^n == a^n", "undecided"),
        (["w(y) > 0"], "sum(1/w(y) for y) == sum(1/w(y) for y)", "undecided"),
        (["x == z"], "f(x) == f(z)", "proved"),
        (["x <= z"], "f(x) == f(z)", "refuted"),
        (["f(x) < f(z)"], "x != z", "proved"),
    ],
)
def test_conclusion_must_be_defined_and_functions_respect_equality(hypotheses, then, expected):
    assert decide_step(Step("s", given=hypotheses, then=then)) == expected


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        (((A + B) ** 2, A**2 + 2 * A * B + B**2), "undecided"),
        ((A * B, B * A), "undecided"),
        (((A + B) ** 2, A**2 + A * B + B * A + B**2), "proved"),
        ((1 / 2 * x + x / 2**60, x / 2), "refused"),
        ((0.1 * x + 0.2 * x, 0.3 * x), "refused"),
        ((0.5, 0.5), "refused"),
        ((1 / ((x + 1) ** 2 - x**2 - 2 * x - 1),) * 2, "undecided"),
        (((x + sp.I) * (x - sp.I), x**2 + 1), "proved"),
        ((1 / x + 1 / y, (x + y) / (x * y)), "proved"),
        ((1 / x + 1 / y, 1 / (x + y)), "refuted"),
    ],
)
def test_algebra_is_exact_and_keeps_the_order_of_factors(sides, expected):
    assert decide_step(Algebra("a", lambda: sides)) == expected


def generate_terms(*shapes):
    def extend_term(inner):
        return st.builds(str.format, st.sampled_from(shapes), inner, inner)

    return st.recursive(st.sampled_from(["x", "y", "1", "2"]), extend_term, max_leaves=5)


RATIONAL = ("({} + {})", "({} - {})", "({} * {})", "({} / {})", "({})**2")


class Point(dict):
    get_range = None

    def get_value(self, name, at):
        return self[name]


@given(
    generate_terms(*RATIONAL, "sqrt({})", "sqrt({} - {})"),
    st.sampled_from(["{0} == {0}", "{}^2 >= 0"]),
)
def test_proved_step_is_defined_and_true_at_every_point(term, shape):
    then = shape.format(f"({term})")
    if decide_step(Step("s", given=["x > 0"], then=then)) == "proved":
        for a, b in product((1, 2), (-1, 0, 1, 2)):
            try:
                assert (
                    decide_formula(parse_formula(then), Point(x=Fraction(a), y=Fraction(b)), {})
                    is not False
                )
            except Undefined:
                pytest.fail(f"{then} is undefined at {a}, {b}")


@given(generate_terms(*RATIONAL))
def test_rational_function_is_zero_exactly_when_sympy_cancels_it(term):
    expression = sp.sympify(term) * (x + 1) ** 2 / (y - 3)
    if not expression.has(sp.zoo, sp.nan):
        assert is_zero(expression - sp.apart(expression, x)) is True
        assert is_zero(expression) == (sp.cancel(expression) == 0)


def test_step_that_does_not_return_is_undecided(monkeypatch):
    monkeypatch.setattr(steps, "STEP_TIMEOUT", 0.3)
    slow = Step("s", then=SLOW), Algebra("a", lambda: ((x + y + 1) ** 9999, sp.sin(x) ** 2))
    for step in slow:
        checked = step.check(Vocabulary({}, {}))
        assert checked.outcome == "undecided" and "0.3 s" in checked.why
    assert run_with_timeout(30, divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        run_with_timeout(30, divmod, 7, 0)
