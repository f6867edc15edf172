"""The exact distribution of an experiment, and the errors of an invalid one."""

import math
import random
from fractions import Fraction
from itertools import count, permutations

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rrla import InputError
from rrla.experiment import IntegerRange, RealRange, define_experiment, definition, execution
from rrla.experiment.distribution import enumerate_distribution, enumerate_runs

probabilities = st.fractions(0, 1, max_denominator=6)
draws = st.one_of(
    st.tuples(st.just("bernoulli"), probabilities),
    st.tuples(st.just("binomial"), st.integers(0, 4), probabilities),
    st.tuples(st.just("uniform"), st.lists(st.integers(-2, 3), min_size=1, max_size=4)),
    st.tuples(
        st.just("categorical"),
        st.dictionaries(st.integers(-2, 3), st.integers(0, 4), max_size=3)
        .filter(lambda weights: any(weights.values()))
        .map(lambda weights: {k: Fraction(w, sum(weights.values())) for k, w in weights.items()}),
    ),
)


def build_die(kind, *arguments):
    if kind == "uniform":
        return icepool.Die(arguments[0])
    if kind == "categorical":
        scale = math.lcm(*(p.denominator for p in arguments[0].values()))
        return icepool.Die({value: int(p * scale) for value, p in arguments[0].items() if p})
    coin = build_die("categorical", {0: 1 - arguments[-1], 1: arguments[-1]})
    return coin if kind == "bernoulli" else sum([coin] * arguments[0], icepool.Die([0]))


@given(st.lists(st.tuples(draws, draws | st.none()), max_size=4), st.integers(-1, 3))
def test_distribution_equals_icepool(steps, excluded):
    """Each step adds a draw, which depends on the parity of the total and may be left out."""

    def add_draws(sampler):
        total = 0
        for step in steps:
            if draw := step[total % 2]:
                total += getattr(sampler, f"draw_{draw[0]}")(*draw[1:])
        sampler.condition_on(total != excluded)
        return {"S": total}

    def add_step(die, step):
        return die.map(lambda s: s + build_die(*step[s % 2]) if step[s % 2] else s)

    die = icepool.Die([0])
    for step in steps:
        die = add_step(die, step)
    die = die.reroll([excluded], depth="inf")
    if die.is_empty():
        with pytest.raises(InputError, match="probability 0"):
            enumerate_runs(add_draws, {})
        return
    values, weights = enumerate_runs(add_draws, {}).map_outcomes(lambda outcome: outcome["S"])
    actual = {s: Fraction(w, sum(weights)) for s, w in zip(values, weights, strict=True)}
    assert actual == {s: die.probability(s) for s in die.outcomes()}


def draw_until_head(sampler, n, p):
    return {"S": next(k for k in count() if sampler.draw_bernoulli(p))}


def draw_until_tail(sampler, n, p):
    return {"S": next(k for k in count() if not sampler.draw_bernoulli(p))}


def loop_without_draws(sampler, n, p):
    while True:
        pass


def recurse_forever(sampler, n, p):
    return recurse_forever(sampler, n, p)


def draw_until_ruin(sampler, n, p):
    position = 1
    while 0 < position < n:
        position += 2 * sampler.draw_bernoulli(p) - 1
    return {"S": position}


COUNTER = count()
INVALID_EXPERIMENTS = [
    (draw_until_head, "did not end"),
    (draw_until_tail, "did not end"),
    (draw_until_ruin, "n = 3.*did not end"),
    (loop_without_draws, "did not end"),
    (recurse_forever, "did not end"),
    (lambda s, n, p: {"S": random.random() < 1e-9}, "not a function of its draws"),
    (lambda s, n, p: {"S": s.draw_bernoulli(p) + next(COUNTER)}, "not a function of its draws"),
    (lambda s, n, p: {"S": s.draw_binomial(1 + next(COUNTER), p)}, "not a function of its draws"),
    (lambda s, n, p: s.condition_on(s.draw_binomial(n, p) > n), "n = 1.*probability 0"),
    (lambda s, n, p: {"S": s.draw_categorical({0: p, 1: p / 2})}, "sum to 3/4"),
    (lambda s, n, p: {"S": s.draw_bernoulli(2 * p)}, "between 0 and 1, got 4/3"),
    (lambda s, n, p: {"S": s.draw_uniform([])}, "no value to draw"),
    (lambda s, n, p: {"S": s.draw_binomial(p, p)}, "n must be an int"),
    (lambda s, n, p: {"S": s.draw_bernoulli(0.1)}, r"Fraction\(1, 10\)"),
    (lambda s, n, p: {"S": s.draw_binomial(n, p) / n}, r"Fraction\(a, b\)"),
    (lambda s, n, p: {"S": s.draw_binomial(n, p) / n >= p}, r"Fraction\(a, b\)"),
    (lambda s, n, p: {"S": s.draw_binomial(n, p) * (1 / (n + 1)) == 1}, "divides two integers"),
    (lambda s, n, p: {"S": Fraction(s.draw_bernoulli(p) / 3)}, "divides two integers"),
    (lambda s, n, p: {"S": s.draw_binomial(n, p) >= 0.1 * n}, r"constant.*Fraction\(1, 10\)"),
    (lambda s, n, p: {"S": s.draw_uniform(count())}, "values of draw_uniform"),
    (lambda s, n, p: {"S": s.draw_uniform(range(2**64))}, "options"),
    (lambda s, n, p: {"S": math.exp(p)}, "exp and log from rrla.experiment"),
    (lambda s, n, p: s.draw_bernoulli(p), "by name"),
    (lambda s, n, p: {"S": "heads"}, "must be an int or a Fraction"),
    (lambda s, n, p: {"S" if s.draw_bernoulli(p) else "Z": 1}, "same names"),
    (lambda s, n, p: {"S": Fraction(1, n - 2)}, "n = 2.*ZeroDivisionError"),
    (lambda s, n, p: {"S": 1, "p": 1}, "both a parameter and a random variable"),
    (lambda s, n, p: {"S": sum(s.draw_bernoulli(p) for _ in range(50))}, "draw_binomial"),
]


@pytest.mark.parametrize(("function", "message"), INVALID_EXPERIMENTS)
def test_invalid_experiment_raises_one_error(monkeypatch, function, message):
    monkeypatch.setattr(definition, "FIRST_INSTANCE_TIME_LIMIT", 0.1)
    if function is loop_without_draws:
        monkeypatch.setattr(execution, "CPU_TIMEOUT", 0.05)
    experiment = define_experiment(n=IntegerRange(1), p=RealRange(0, 1))(function)
    with pytest.raises(InputError, match=message):
        experiment.build_statement("E(S) >= 0")


def test_sweep_stops_at_the_first_size_that_exceeds_its_limit():
    sizes = set()

    @define_experiment(n=IntegerRange(1))
    def shuffle_cards(sampler, n):
        sizes.add(n)
        assert n <= 8
        return {"S": sampler.draw_uniform(list(permutations(range(n))))[0]}

    shuffle_cards.build_statement("E(S) == (n - 1)/2")
    assert sizes >= {1, 2, 3, 4, 5}


def test_sequence_that_is_built_once_is_not_charged_to_each_run():
    values = list(range(10_000))
    experiment = define_experiment()(lambda sampler: {"S": sampler.draw_uniform(values) % 2})
    (instance,) = experiment.build_statement("E(S) == 1/2").examples.values()
    assert enumerate_distribution(instance).weights == [5000, 5000]
