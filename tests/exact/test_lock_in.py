"""The probability of lock-in, its quantiles and its bound."""

from fractions import Fraction
from math import comb

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import problems, with_one_good_advisor

import rrla
from rrla import exact
from rrla.errors import Undefined
from rrla.exact.credits import lock_in
from rrla.routes.enumeration import most_credible
from rrla.runtime.budget import set_time_limit
from rrla.runtime.interval import Interval
from rrla.setting.reader import build_problem


def build_single_input_problem(row, experts, **more):
    experts = {f"e{h}": [label] for h, label in enumerate(experts)}
    table = {"labels": ["a", "b"], "T": 1, "V": 1, "joint": {"x": row}, "experts": experts}
    return build_problem(table | more)


def is_narrow(actual, width=1e-10):
    return actual.high - actual.low < width


def compute_staying_probability(problem, x, first, last):
    """P(h_j(x) = h(x) for first ≤ j ≤ last), by plain dictionaries of floats."""
    steps = [
        {d: w / sum(s.values()) for d, w in s.items()} for s in exact.compute_increments(problem, x)
    ]
    law, best_advisor = {exact.scale_initial_credits(problem, x): 1.0}, problem.h(x)
    for j in range(last + 1):
        before, law = law, {}
        for credits, probability in before.items():
            if (h := most_credible(credits)) == best_advisor or j < first:
                for d, q in steps[h].items():
                    after = (*credits[:h], credits[h] + d, *credits[h + 1 :])
                    law[after] = law.get(after, 0) + probability * q
    return sum(law.values())


@settings(max_examples=30)
@given(
    st.integers(0, 2),
    st.lists(st.integers(-3, 3), min_size=3, max_size=3),
    st.tuples(st.integers(1, 3), st.integers(1, 3), st.integers(1, 2)),
    st.integers(0, 4),
)
def test_lock_in_equals_the_probability_of_staying_selected(best_advisor, start, rewards, cycles):
    gain, loss, V = rewards
    answers = ["a" if h == best_advisor else "b" for h in range(3)]
    problem = build_single_input_problem(
        [12 * loss, 1],
        answers[1:],
        V=V,
        model=[answers[:1]],
        reward=[{"matrix": [[gain, -loss], [-1, 2]]}],
        initial_credit={"x": [Fraction(c, 2) for c in start]},
    )
    actual = exact.lock_in(problem, 0, cycles)
    assert is_narrow(actual)
    assert float(actual.low) == pytest.approx(
        compute_staying_probability(problem, 0, cycles, 36), abs=1e-8
    )


def test_lock_in_encloses_the_gamblers_ruin_probability():
    # The expert must fall at once, and the model must then never fall: it does with chance q/p.
    for weight in (3, 51):
        up, problem = (
            Fraction(weight, 2 * weight - 2),
            build_single_input_problem([weight, weight - 2], "b", model=[["a"]]),
        )
        actual = exact.lock_in(problem, 0, 1)
        assert up * (1 - (1 - up) / up) in actual
        assert is_narrow(actual)


@pytest.mark.slow
@settings(max_examples=18)
@given(problems(labels=2, V=1).map(with_one_good_advisor), st.sampled_from([1, 5, 40]))
def test_lock_in_lies_between_its_bound_and_chosen(problem, cycles):
    assume(problem and problem.k and not exact.SIGN.find_violation(problem))
    assume(exact.lock_in_bound(problem, 0).kappa < 0.97)
    actual = exact.lock_in(problem, 0, cycles)
    assert is_narrow(actual, 1e-8)
    assert exact.lock_in_bound(problem, 0).evaluate_at(cycles).low <= actual.high
    assert actual.low <= exact.enclosed_chosen(problem, cycles)[0][problem.h(0)].high


def test_lock_in_cycle_is_the_first_to_reach_the_confidence():
    problem, confidence = build_single_input_problem([6, 4], "bb", T=5, V=2), Fraction(999, 1000)
    n = exact.lock_in_cycle(problem, 0, confidence)
    assert exact.lock_in(problem, 0, n - 1).high < confidence <= exact.lock_in(problem, 0, n).low
    bound = exact.lock_in_bound(problem, 0)
    by_bound = bound.find_cycle(confidence)
    assert 64 < n < by_bound
    assert bound.evaluate_at(by_bound - 1).low < confidence <= bound.evaluate_at(by_bound).low


def test_lock_in_cycle_is_an_interval_if_the_confidence_is_met_exactly():
    problem = build_single_input_problem([3, 1], "b", model=[["a"]])
    assert exact.lock_in_cycle(problem, 0, Fraction(1, 2)) == Interval(1, 3)


def test_lock_in_is_zero_without_the_sign_condition():
    problem = rrla.example("sign-flip")
    assert exact.lock_in(problem, 0, 10) == Interval.from_value(0)
    with pytest.raises(Undefined, match="probability 0"):
        exact.lock_in_cycle(problem, 0, Fraction(1, 2))


def test_lock_in_encloses_a_negligible_probability():
    joint = {"common": [10**20, 1], "rare": [3, 1]}
    table = {"labels": ["a", "b"], "T": 3, "V": 2, "joint": joint, "experts": {"e": ["b", "b"]}}
    actual = rrla.analyze(build_problem(table), cycles=2)["lock_in"]
    assert actual["rare"].high < 1e-10 > 1 - actual["common"].low


def build_zero_gamma_problem(perturbation):
    """At T = 101, γ is `perturbation`, which is 0 or far below the radius of an enclosure."""
    miss = sum(Fraction(comb(101, n) * 2 ** (101 - n), 3**101) for n in range(51, 102))
    shift = (2 * miss - 1) / 3 + perturbation
    matrix = [[1 + shift, shift - 1], [shift - 1, 1 + shift]]
    return build_single_input_problem([2, 1], "b", T=101, reward=[{"matrix": matrix}])


@pytest.mark.parametrize(
    ("perturbation", "error"), [(0, Undefined), (Fraction(1, 10**200), rrla.OutOfReach)]
)
def test_lock_in_bound_denies_the_sign_condition_only_if_it_fails(monkeypatch, perturbation, error):
    problem = build_zero_gamma_problem(perturbation)
    assert 0 in exact.enclosed(problem).gamma[0]
    monkeypatch.setattr(lock_in, "get_fastest_quantities", exact.enclosed)
    with pytest.raises(error):
        exact.lock_in_bound(problem, 0)


def test_sign_is_undecided_if_the_exact_gamma_exceeds_the_time_limit():
    values = exact.enclosed(build_zero_gamma_problem(Fraction(1, 10**300)))
    assert 0 in values.gamma[0]
    with set_time_limit(1e-9), pytest.raises(rrla.OutOfReach, match="undecided"):
        values.compute_gamma_sign(0)
