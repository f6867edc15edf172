"""Remark 3.3: the two witnesses against T₀, and its repair."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import count

import pytest

from proofs.definitions.examples import RARE_LABEL
from proofs.definitions.residue_family import LARGE_WITNESS, ResidueProblem
from proofs.remark_3_3 import PAST_T0_HOEFFDING, PAST_T0_NON_INCREASING
from rrla import exact, example
from rrla.errors import InputError
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement
from rrla.ledger.problems import NO_TIES, PAST_T0, PAST_T0_PROOF
from rrla.routes.enumeration import fitted_law
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import STANDING


def check_witness(witness):
    """The claim about the proof's a(T), on this witness alone."""
    registered = find_statement("remark-3.3")
    claims = [claim for claim in registered.statement.claims if PAST_T0_PROOF in claim.assumes]
    repaired = [example("base").resized(T=7, V=1)]
    alone = replace(
        registered.statement, claims=claims, examples={"large": witness}, sweep=repaired
    )
    return check_statement(replace(registered, statement=alone))


@cache
def list_small_members():
    return LARGE_WITNESS.list_small_members()


def test_the_large_witness_refutes_the_remark_within_its_hypotheses():
    result = check_witness(LARGE_WITNESS)
    assert (result.verdict, result.failures) == ("conditional", [])
    assert [witness.case for witness in result.claims[0].printed.witnesses] == ["large"]
    assert all(map(LARGE_WITNESS.check_hypothesis, [*STANDING, PAST_T0_PROOF, NO_TIES]))
    assert not LARGE_WITNESS.check_hypothesis(exact.SIGN)


def test_one_point_earlier_the_signs_are_right():
    assert check_witness(replace(LARGE_WITNESS, T=LARGE_WITNESS.n)).verdict == "holds"


def test_a_member_that_is_not_past_the_threshold_refutes_nothing():
    early = replace(LARGE_WITNESS, m=350_000)
    assert early.gamma.high < 0 < early.r0
    assert early.a_at_n.high > early.r0**2
    assert check_witness(early).verdict == "not-applicable"


def test_the_bounds_quoted_in_the_proof_hold():
    assert LARGE_WITNESS.r0 == Fraction("11.0003")
    assert LARGE_WITNESS.list_mean.high < -139_999
    assert LARGE_WITNESS.a_at_n.high < 114
    assert LARGE_WITNESS.p_miss.low > Fraction("0.0009") * Fraction("0.095")


def test_the_probability_of_a_miss_is_enclosed_at_both_sizes():
    for member, listed in list_small_members():
        miss = 1 - fitted_law(listed)[listed.best_predictor]
        assert miss in member.p_miss
        assert member.n > 1 or miss == member.p_miss.low


@pytest.mark.parametrize("factor", [Fraction(1, 2), 2])
def test_enumeration_rejects_a_wrong_formula(factor, monkeypatch):
    right = ResidueProblem.p_miss.func
    wrong = property(lambda member: right(member) * Interval.from_value(factor))
    monkeypatch.setattr(ResidueProblem, "p_miss", wrong)
    result = check_witness(replace(LARGE_WITNESS, m=int(700_000 * factor), N=7 * 10**18))
    assert any("is wrong on" in failure for failure in result.failures)


@pytest.mark.parametrize(
    "change", [{"T": 70_001}, {"N": 700_001}, {"n": 10**6, "T": 10**6, "N": 700_000}]
)
def test_the_construction_rejects_parameters_outside_its_formulas(change):
    with pytest.raises(InputError):
        replace(LARGE_WITNESS, **change)


def test_the_small_witness_is_past_only_the_printed_threshold():
    assert exact.gamma(RARE_LABEL)[0] < 0 < RARE_LABEL.r(0, 0)
    assert not PAST_T0.find_violation(RARE_LABEL)
    assert PAST_T0_NON_INCREASING.find_violation(RARE_LABEL)
    assert PAST_T0_HOEFFDING.find_violation(RARE_LABEL)


def test_no_witness_has_a_training_tie():
    assert not any(NO_TIES.find_violation(listed) for _, listed in list_small_members())
    assert not NO_TIES.find_violation(RARE_LABEL.resized(T=12))
    assert NO_TIES.find_violation(
        RARE_LABEL.resized(T=13)
    )  # ten of one label and three of the other
    assert NO_TIES.find_violation(example("base").resized(T=3))  # smaller samples count too


def test_hoeffdings_threshold_is_7_on_the_base_problem():
    # 4 exp(−9T/32) < 9/16 just when T > 6.97.
    sizes = (
        T for T in count(1) if not PAST_T0_HOEFFDING.find_violation(example("base").resized(T=T))
    )
    assert next(sizes) == 7


def test_on_the_large_witness_every_credit_limit_is_negative():
    limits = [LARGE_WITNESS.get_value("credit_limit", (0, h)) for h in (0, 1)]
    assert limits[0] == limits[1]
    assert LARGE_WITNESS.expert_mean < limits[0].low <= limits[0].high < 0
