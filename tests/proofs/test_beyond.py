"""The project's own theorems: their verdicts, their constants, and how tight their bounds are."""

from dataclasses import replace
from fractions import Fraction

import pytest
import sympy as sp

import rrla
from proofs import (
    beyond_explicit_rate,
    beyond_lock_in,
    beyond_no_good_advisor,
    beyond_recovery,
    beyond_worse_advisor,
)
from proofs.beyond_recovery import rotate_labels
from proofs.definitions import walks
from proofs.definitions.examples import SMALL_PROBLEMS
from proofs.definitions.walk_problems import TIMID_EXPERT, Sweep
from rrla import exact
from rrla.formula.parser import parse_term
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.ledger.valuation import Valuation
from rrla.routes.enumeration.credits import enumerate_credit_distribution
from rrla.runtime.interval import Interval

NAMES = [
    "explicit-rate",
    "concentration",
    "lock-in",
    "worse-advisor",
    "no-good-advisor",
    "recovery",
]
LOCK_IN = beyond_lock_in.statement


def enumerate_mgf(problem, x, h, exponent):
    credits = (tuple(Fraction(g == h) for g in range(problem.k + 1)),) * problem.I
    after = enumerate_credit_distribution(replace(problem, initial_credit=credits), 1)
    return sum(
        probability * sp.exp(exponent * (c[x][h] - 1)).evalf(40) for c, probability in after.items()
    )


def evaluate_term(name, problem, term, **at):
    statement = find_statement(f"beyond-{name}").statement
    result = Valuation(statement, problem).evaluate(parse_term(term, statement.vocabulary), at)
    return result.high if isinstance(result, Interval) else result


@pytest.mark.parametrize(
    "problem", [problem for problem in SMALL_PROBLEMS if problem.class_size > 1], ids=str
)
def test_the_least_gap_is_that_of_the_whole_class(problem):
    *_, second, best = sorted(map(problem.Gamma, problem.iter_predictors()))
    assert (
        Valuation(beyond_explicit_rate.statement, problem).get_value("exact", "least_gap", ())
        == best - second
    )


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_and_is_proved(ledger, name):
    result = ledger[f"beyond-{name}"]
    assert (result.verdict, result.assurance, result.failures) == ("holds", "kernel", [])
    assert result.location == "This project"


@pytest.mark.parametrize("name", NAMES)
def test_each_claim_applies_to_some_example(name):
    statement = find_statement(f"beyond-{name}").statement
    examples = [Valuation(statement, problem) for problem in statement.examples.values()]
    for claim in statement.claims:
        formula, where = (
            text and statement.parse_formula(text) for text in (claim.printed, claim.where)
        )
        within = (example for example in examples if not example.find_violation(claim.assumes))
        assert any(list(example.iter_bindings(formula, where)) for example in within), claim.name


@pytest.mark.parametrize("problem", Sweep("+- --+ ++- -- +++"))
def test_the_tested_exponents_are_within_one_percent_of_optimal(problem):
    def compute_rate(t, x):
        tilts = [walks.tilt.value(problem, h, x) for h in range(problem.k + 1)]
        return max(enumerate_mgf(problem, x, h, tilt * t) for h, tilt in enumerate(tilts))

    for x, t in enumerate(walks.find_best_tilts(problem)):
        assert abs(walks.settling_rate.value(problem, t, x).high - compute_rate(t, x)) < 1e-12
        assert compute_rate(t, x) < min(1, compute_rate(t * 0.99, x), compute_rate(t * 1.01, x))
    rising = [
        (x, h)
        for x in range(problem.I)
        for h, mu in enumerate(walks.list_drifts(problem, x))
        if mu > 0
    ]
    for (x, h), s in zip(rising, walks.iter_lundberg_exponents(problem), strict=True):
        exactly = enumerate_mgf(problem, x, h, -s)
        assert abs(walks.downward_mgf.value(problem, s, h, x).high - exactly) < 1e-12
        assert exactly < 1 < enumerate_mgf(problem, x, h, -s * 1.01)


def test_a_drift_too_small_for_floats_still_has_its_exponents():
    problem = rrla.loads("""
        labels = ["a", "b"]
        T = 1
        V = 1
        model = [["a"]]
        joint = { x = [1000000001, 1000000000] }
        experts = { expert = ["b"] }
    """)
    [t], [s] = walks.find_best_tilts(problem), walks.iter_lundberg_exponents(problem)
    assert walks.settling_rate.value(problem, t, 0).high < 1
    assert walks.downward_mgf.value(problem, s, 0, 0).high < 1


def test_a_near_tie_is_not_taken_for_a_counterexample():
    problem = rrla.loads(f"""
        labels = ["a", "b"]
        T = 1
        V = 1
        joint = {{ x = ["{10**30 + 1}", "{10**30}"] }}
    """)
    result = check_statement(find_statement("beyond-explicit-rate"), problem)
    assert (result.verdict, result.failures) == ("holds", [])


@pytest.mark.parametrize("problem", [*LOCK_IN.examples.values(), *LOCK_IN.sweep[:5]])
def test_the_bound_that_analyze_shows_is_the_one_proved(problem):
    for x in range(problem.I):
        reported = exact.lock_in_bound(problem, x)
        at = {"t": reported.t, "x": x}
        assert (
            abs(evaluate_term("lock-in", problem, "settling_rate(t, x)", **at) - reported.kappa)
            < 1e-12
        )
        assert (
            abs(evaluate_term("lock-in", problem, "log(handicap(t, x))", **at) - reported.log_K)
            < 1e-12
        )
        proved = evaluate_term("lock-in", problem, beyond_lock_in.BOUND, n=30, **at)
        assert abs(1 - reported.evaluate_at(30).low - min(proved, 1)) < 1e-10
        assert 1 - exact.lock_in(problem, x, 30).high <= proved


def test_the_lock_in_bound_is_within_a_small_factor():
    [t] = walks.find_best_tilts(TIMID_EXPERT)
    ratio = f"{beyond_lock_in.BOUND} / (1 - chosen(n, x, h))"
    assert 1 < evaluate_term("lock-in", TIMID_EXPERT, ratio, n=24, t=t, x=0, h=0) < 3


def test_the_worse_advisor_wins_nine_times_in_seventeen():
    problem = beyond_worse_advisor.NINE_IN_SEVENTEEN
    [t] = walks.find_best_tilts(problem)
    assert [problem.r(h, 0) for h in (0, 1)] == [Fraction(4, 5), Fraction(1, 3)]
    assert evaluate_term("worse-advisor", problem, "ends_with(h, x)", h=1, x=0) == Fraction(9, 17)
    assert evaluate_term("worse-advisor", problem, "unsettled(n, t, x)", n=70, t=t, x=0) < 0.02


def test_a_worse_advisor_with_lower_initial_credit_can_lock_in():
    statement, problem = beyond_worse_advisor.statement, beyond_worse_advisor.FITTED_OR_KNOWN
    claim = next(claim for claim in statement.claims if claim.coq == "any_good_advisor")
    formulas = map(statement.parse_formula, (claim.printed, claim.where))
    assert walks.list_drifts(problem, 0) == [Fraction(9, 16), Fraction(3, 4), Fraction(-3, 4)]
    assert [at["h"] for at in Valuation(statement, problem).iter_bindings(*formulas)] == [0, 1]


def test_the_advisor_with_the_larger_negative_drift_is_selected_in_two_cycles_of_three():
    problem = beyond_no_good_advisor.BAD_AND_WORSE
    assert evaluate_term("no-good-advisor", problem, "sinking_share(h, x)", h=0, x=0) == Fraction(
        2, 3
    )
    assert evaluate_term("no-good-advisor", problem, "sinking_speed(x)", x=0) == Fraction(4, 15)


def test_recovery_time_grows_by_mu_over_mu_after_per_earlier_cycle():
    problem = beyond_recovery.SLOW_TO_FORGET
    at = {"new": rotate_labels(problem), "n": 160, "x": 0, "h": 0}
    assert at["new"] == ((Fraction(1, 10), Fraction(9, 10)),)
    young, old = (
        evaluate_term("recovery", problem, "turns_after(new, m, n, x, h)", m=m, **at)
        for m in (20, 40)
    )
    assert abs((old - young) / 20 - Fraction(17, 7)) < 0.001


@pytest.mark.parametrize("name", ["lock-in", "recovery"])
def test_a_problem_outside_the_hypotheses_is_not_applicable(name):
    result = check_statement(
        find_statement(f"beyond-{name}"), beyond_worse_advisor.NINE_IN_SEVENTEEN
    )
    assert result.verdict == "not-applicable"
