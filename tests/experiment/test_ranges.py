"""The values that a search takes from a parameter's range."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rrla import InputError
from rrla.experiment import IntegerRange, RealRange

ends = st.lists(st.integers(-20, 20), min_size=2, max_size=2, unique=True).map(sorted)


@given(st.sampled_from([IntegerRange, RealRange]), ends, st.booleans(), st.booleans())
def test_every_generated_value_is_in_range(range_type, ends, has_low, has_high):
    parameter_range = range_type(ends[0] if has_low else None, ends[1] if has_high else None)
    values = parameter_range.list_simple_values()
    values += parameter_range.list_extreme_values(1) + parameter_range.list_extreme_values(-1)
    factors = (Fraction(1, 10), Fraction(103, 100))
    values += [parameter_range.scale_value(value, f) for value in values for f in factors]
    values += parameter_range.iter_simpler_values(values[-1])
    assert all(value in parameter_range.bounds for value in values)


def test_integer_ranges_include_their_ends_and_real_ranges_do_not():
    assert 1 in IntegerRange(1, 2).bounds and 2 in IntegerRange(1, 2).bounds
    assert 1 not in RealRange(1, 2).bounds and 2 not in RealRange(1, 2).bounds


@pytest.mark.parametrize(
    ("range_type", "ends"),
    [(IntegerRange, (3, 2)), (IntegerRange, (0.5,)), (RealRange, (1, 1)), (RealRange, (0, 0.5))],
)
def test_empty_or_inexact_range_is_rejected(range_type, ends):
    with pytest.raises(InputError):
        range_type(*ends)
