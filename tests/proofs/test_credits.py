"""The credits after n cycles, by the exact routes."""

import pytest

import rrla
from proofs.definitions import credits
from proofs.definitions.examples import SHARED_WORK, TWO_INPUTS
from rrla.routes import enumeration
from rrla.routes.symbolic import ProblemSymbols

BASE = rrla.example("base")


def test_equal_credits_select_the_highest_index_and_only_it_is_updated():
    after = enumeration.update(BASE, BASE.initial_credit, (0,), ((0, 0), (0, 0)))
    assert after == ((0, -1),)
    assert enumeration.update(BASE, after, (0,), ((0, 0), (0, 0))) == ((1, -1),)


@pytest.mark.parametrize("name", ["mean_credit", "chosen", "turns"])
@pytest.mark.parametrize("prefix", ["", "nrla_"])
@pytest.mark.parametrize("problem", [SHARED_WORK, TWO_INPUTS.resized(T=1, V=1)])
def test_the_exact_routes_agree_on_the_credits(problem, prefix, name):
    routes, s = getattr(credits, prefix + name).routes, ProblemSymbols(problem)
    for at in [(2, 0, 0), (2, 1, 1)]:
        derived = s.evaluate_expression(routes["symbolic"](s, *at))
        assert derived == routes["enumerated"](problem, *at) == routes["engine"](problem, *at)
