"""The lecture's definitions on finite trees, and its examples."""

from fractions import Fraction

import pytest

from proofs import lecture_example_1, lecture_example_2
from proofs.definitions import martingales
from proofs.definitions.martingales import (
    DOOB,
    INDEPENDENT,
    MARTINGALE,
    build_doob_martingale,
    build_random_walk,
    compute_difference_bound,
    compute_max_conditional_range,
)
from rrla.errors import InputError, OutOfReach
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation
from rrla.routes.enumeration.trees import (
    enumerate_conditional_expectation,
    enumerate_expectation,
    enumerate_paths,
)
from rrla.routes.simulation import Trial
from rrla.routes.simulation.trees import simulate_paths
from rrla.routes.symbolic.trees import TreeSymbols
from rrla.setting.tree import Tree

COIN = {1: 1, -1: 1}


def build_example_valuation(id):
    statement = find_statement(id).statement
    return Valuation(statement, next(iter(statement.examples.values())))


def test_the_examples_need_independence():
    doubled = Valuation(lecture_example_1.statement, lecture_example_1.build_pair(Fraction(1)))
    assert lecture_example_1.has_printed_distributions(doubled.instance)
    assert [doubled.get_value("enumerated", "sum_given", (x,)) for x in (0, 1)] == [0, 3]

    echo = build_example_valuation("lecture-example-2")
    assert echo.get_value("exact", "spliced", (1,)) == Fraction(1, 4)
    assert echo.get_value("enumerated", "mean_X", ()) == Fraction(3, 8)

    repeats = Tree.grow(2, lambda past: {past[0]: 1} if past else COIN, sum)
    repeated = Valuation(find_statement("lecture-example-3").statement, repeats)
    fair_steps, independent = map(repeated.check_hypothesis, repeated.statement.hypotheses)
    assert independent and not fair_steps
    assert repeated.get_value("enumerated", "next_W", ((1,),)) == 2


def test_each_definition_rejects_what_breaks_it():
    fair, biased = build_random_walk(3, COIN), build_random_walk(3, {1: 2, -1: 1})
    for hypothesis in (MARTINGALE, DOOB, INDEPENDENT):
        assert hypothesis.find_violation(fair) is None
    assert MARTINGALE.find_violation(biased)
    assert DOOB.find_violation(biased)
    assert INDEPENDENT.find_violation(lecture_example_2.ECHO)


def test_definition_5_bounds_the_size_of_a_difference_and_not_its_range():
    tree = build_random_walk(2, {1: 3, -3: 1})
    assert (compute_difference_bound(tree), compute_max_conditional_range(tree)) == (2 * 3, 4)


def test_conditioning_on_a_later_variable_is_bayes_rule():
    tree = build_doob_martingale(
        2, lambda past: {past[0]: 3, 1 - past[0]: 1} if past else {0: 1, 1: 2}, sum
    )
    first_given_second = enumerate_conditional_expectation(tree, lambda u: u[0], lambda u: u[1])
    assert first_given_second((0, 1)) == Fraction(6, 7)
    assert first_given_second((1, 0)) == Fraction(2, 5)


def test_the_three_routes_agree_on_every_swept_tree():
    trial = Trial(1)
    for tree in martingales.generate_trees():
        s = TreeSymbols(tree)
        assert sum(enumerate_paths(tree).values()) == 1
        assert (
            s.evaluate_expression(s.derive_iterated_expectation(s.f))
            == s.evaluate_expression(s.derive_joint_expectation(s.f))
            == enumerate_expectation(tree, tree.f)
        )
        for path, probability in enumerate_paths(tree).items():
            assert probability in simulate_paths(tree, trial).estimate_probability(path.__eq__)


def test_a_tree_prints_its_paths():
    tree = build_doob_martingale(1, lambda _: {0: 1, 1: 3, 2: 0}, sum)
    assert str(tree) == (
        "U = (0) with probability 1/4: W = (3/4, 0); U = (1) with probability 3/4: W = (3/4, 1)"
    )


def test_invalid_or_huge_trees_are_rejected():
    for weights in ({0: 0}, {0: 2, 1: -1}):
        with pytest.raises(InputError, match="weights"):
            Tree.grow(1, lambda _, weights=weights: weights, sum)
    with pytest.raises(OutOfReach, match="smaller m"):
        build_random_walk(60, COIN)
