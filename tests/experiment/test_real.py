"""Irrational numbers inside an experiment."""

import math
from fractions import Fraction

import pytest

from rrla import InputError
from rrla.errors import Undefined
from rrla.experiment import exp, log, sqrt
from rrla.experiment.real import PRECISION_BITS, to_value
from rrla.runtime.interval import set_precision


@pytest.fixture(autouse=True)
def precision():
    with set_precision(PRECISION_BITS):
        yield


def test_rational_results_are_fractions():
    results = [sqrt(Fraction(4, 9)), exp(0), log(1), 0 * exp(1)]
    assert results == [Fraction(2, 3), 1, 0, 0] and {*map(type, results)} == {Fraction}


def test_enclosure_contains_the_value():
    enclosure = to_value(sqrt(2))
    assert enclosure.low**2 < 2 < enclosure.high**2 and enclosure.high - enclosure.low < 1e-50


def test_equal_irrationals_compare_equal():
    assert sqrt(2) * sqrt(3) == sqrt(6) and log(4) >= 2 * log(2)
    assert sqrt(2) < sqrt(2 + Fraction(1, 10**40))


def test_floor_and_ceiling_are_exact():
    assert (math.floor(sqrt(2) ** 2), math.ceil(sqrt(2) ** 2)) == (2, 2)
    assert (math.floor(-sqrt(3)), math.ceil(exp(1)), int(-exp(1))) == (-2, 3, -2)


@pytest.mark.parametrize(("function", "argument"), [(sqrt, -1), (log, 0), (log, -2)])
def test_argument_outside_domain_is_undefined(function, argument):
    with pytest.raises(Undefined):
        function(argument)


def test_float_argument_names_its_exact_form():
    with pytest.raises(InputError, match=r"Fraction\(1, 4\)"):
        exp(0.25)
