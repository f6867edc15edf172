"""Remark 3.5: the scale of the vector sum."""

from dataclasses import replace
from fractions import Fraction

from proofs.definitions.differences import (
    FAIR_WALK,
)
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation


def test_the_printed_vector_sum_of_a_fair_walk_has_variance_one_over_n_squared():
    valuation = Valuation(find_statement("remark-3.5").statement, replace(FAIR_WALK, horizon=6))
    for n in range(1, 7):
        assert valuation.get_value("enumerated", "averages_product", (n, 0, 0)) == Fraction(1, n**2)
        assert valuation.get_value("enumerated", "sums_product", (n, 0, 0)) == 1
