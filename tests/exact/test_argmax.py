"""The methods for the argmax distribution of one scoring, against each other."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rrla.exact.fit.argmax import (
    boundary,
    count_vectors,
    difference_walk,
    dp_float,
    dp_modular,
    dp_sparse,
    plurality,
)
from rrla.exact.fit.scoring import Scoring
from rrla.exact.numerics.generating_functions import FLOAT_PRECISION, get_arithmetic, to_interval
from rrla.setting.problem import TIES


@st.composite
def generate_scorings(draw, cells=5, candidates=6):
    size = draw(st.integers(1, candidates))
    scale = draw(st.sampled_from([1, 1, 1, 10**4, 10**12, 10**30]))
    gain = st.builds(lambda a, b: a * scale + b, st.integers(0, 2), st.integers(0, 1))
    cell = st.tuples(st.integers(1, 9), st.lists(gain, min_size=size, max_size=size))
    return Scoring.from_cells(
        draw(st.lists(cell, min_size=1, max_size=cells)), draw(st.sampled_from(TIES))
    )


def to_fractions(argmax_weights):
    return [
        [Fraction(int(weight), argmax_weights.unit) for weight in row]
        for row in argmax_weights.weights
    ]


@settings(max_examples=90)
@given(generate_scorings(), st.integers(1, 9))
def test_exact_methods_return_the_same_weights(scoring, T):
    expected = to_fractions(dp_sparse.compute_argmax_weights(scoring, T))
    assert to_fractions(dp_modular.compute_argmax_weights(scoring, range(T + 1))) == expected
    assert to_fractions(dp_modular.compute_argmax_weights(scoring, range(T, T + 1))) == [
        row[-1:] for row in expected
    ]
    assert (
        to_fractions(boundary.compute_argmax_weights(scoring, get_arithmetic(T, None))) == expected
    )


@settings(max_examples=100)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(1, 3)), min_size=2, max_size=6),
    st.sampled_from(TIES),
    st.integers(1, 8),
)
def test_plurality_equals_the_sparse_method(labels, ties, T):
    assume(any(weight for weight, _ in labels))
    cells = [(w, [g * (u == y) for u in range(len(labels))]) for y, (w, g) in enumerate(labels)]
    scoring = Scoring.from_cells(cells, ties)
    assert plurality.is_applicable(scoring)
    assert to_fractions(plurality.compute_argmax_weights(scoring, T)) == to_fractions(
        dp_sparse.compute_argmax_weights(scoring, T)
    )


@settings(max_examples=25)
@given(generate_scorings(cells=3, candidates=4), st.integers(40, 110))
def test_modular_and_float_methods_agree_at_large_sizes(scoring, T):
    sizes = range(T - 3, T + 1)
    expected = [
        row[-4:]
        for row in to_fractions(boundary.compute_argmax_weights(scoring, get_arithmetic(T, None)))
    ]
    assert to_fractions(dp_modular.compute_argmax_weights(scoring, sizes)) == expected
    with get_arithmetic(T, 128).set_precision():
        for balls, row in zip(
            dp_float.enclose_argmax_probabilities(scoring, sizes), expected, strict=True
        ):
            for n, actual, weight in zip(sizes, map(to_interval, balls), row, strict=True):
                assert weight / scoring.total_weight**n in actual
                assert actual.high - actual.low < 1e-11


@settings(max_examples=60)
@given(generate_scorings(cells=6, candidates=12), st.integers(1, 7))
def test_methods_for_many_candidates_enclose_the_exact_weights(scoring, T):
    expected = [
        row[T] / scoring.total_weight**T
        for row in to_fractions(dp_sparse.compute_argmax_weights(scoring, T))
    ]
    with (
        get_arithmetic(T, 128).set_precision(),
        patch.object(dp_float, "MAX_FORWARD_CANDIDATES", 0),
    ):
        actual = [dp_float.enclose_argmax_probabilities(scoring, range(T, T + 1))]
        if max(map(max, scoring.increments)) < 50:  # each width of key is compiled apart
            with patch.object(count_vectors, "MAX_TABLE_SIZE", 150):
                actual.append(count_vectors.enclose_argmax_probabilities(scoring, T))
        for balls in actual:
            for (ball,), probability in zip(balls, expected, strict=True):
                assert probability in to_interval(ball)
                assert ball.rad() < 1e-10


@pytest.mark.parametrize("ties", TIES)
def test_count_vectors_exclude_no_maximizer_across_tiles(ties):
    draw, T = Random(1), 7
    cells = [(draw.randint(1, 9), draw.choices(range(3), k=150)) for _ in range(12)]
    scoring = Scoring.from_cells(cells, ties)
    expected = to_fractions(dp_modular.compute_argmax_weights(scoring, range(T, T + 1)))
    with get_arithmetic(T, 128).set_precision():
        for (ball,), (weight,) in zip(
            count_vectors.enclose_argmax_probabilities(scoring, T), expected, strict=True
        ):
            assert weight / scoring.total_weight**T in to_interval(ball)
            assert ball.rad() < 1e-11


@settings(max_examples=25)
@given(generate_scorings(cells=3, candidates=4), st.integers(1, 250), st.sampled_from([1, 10**400]))
def test_float_boundary_encloses_the_exact_weights(scoring, T, skew):
    scoring = replace(scoring, weights=(scoring.weights[0] * skew, *scoring.weights[1:]))
    T = T if skew == 1 else T // 10 + 1
    expected, arithmetic = (
        boundary.compute_argmax_weights(scoring, get_arithmetic(T, None)).weights,
        get_arithmetic(T, FLOAT_PRECISION),
    )
    with arithmetic.set_precision():
        for actual, row in zip(
            boundary.compute_argmax_weights(scoring, arithmetic).weights, expected, strict=True
        ):
            assert actual[T].contains(row[T])
            assert actual[T].rad() * 10**9 < scoring.total_weight**T


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(-3, 3)), min_size=1, max_size=3),
    st.sampled_from(TIES),
    st.integers(1, 220),
)
def test_difference_walk_encloses_the_exact_weights(cells, ties, T):
    scoring = Scoring.from_cells([(weight, [0, lead]) for weight, lead in cells], ties)
    expected = to_fractions(boundary.compute_argmax_weights(scoring, get_arithmetic(T, None)))
    for lows, highs, row in zip(
        *difference_walk.bound_argmax_probabilities(scoring, T).tolist(), expected, strict=True
    ):
        for n, (low, high, weight) in enumerate(zip(lows, highs, row, strict=True)):
            assert low <= weight / scoring.total_weight**n <= high < low + 1e-11
