"""Section 1.2: losses, rewards and the conditional mean."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from proofs.definitions.losses import COSTLY_RARE_LABEL, IS_LOSS, compute_loss
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.ledger.problems import PROBLEMS


def test_every_route_rejects_the_conditional_mean_on_three_corners(ledger):
    witness = ledger["section-1.2-conditional-mean"].counterexamples[0][2]
    assert (witness.left["enumerated"], witness.right) == (Fraction(22, 27), Fraction(2, 3))
    assert set(witness.rejected_by) == {"symbolic", "enumerated", "simulated"}


def test_the_reward_forgone_is_a_loss_under_the_sign_convention():
    assert not any(map(IS_LOSS.find_violation, PROBLEMS.sweep()))


@pytest.mark.parametrize("cheapest", [Fraction(1, 7), Fraction(0)])
def test_any_loss_is_that_of_the_reward_minus_l(cheapest):
    L = [[0, cheapest, 5], [2, 0, 3], [1, 4, 0]]
    matrix = tuple(tuple(-Fraction(cost) for cost in row) for row in L)
    p = replace(COSTLY_RARE_LABEL, reward=((matrix, matrix), COSTLY_RARE_LABEL.reward[1]))
    assert all(compute_loss(p, 1, u, y) == L[u][y] for u, y in product(range(3), repeat=2))
    result = check_statement(find_statement("section-1.2-optimism"), p)
    assert (result.verdict, result.failures) == ("holds" if cheapest else "not-applicable", [])
