"""The checker, given statements that are wrong in each way that it should detect."""

from dataclasses import replace
from fractions import Fraction

import pytest
import sympy as sp

import rrla
from proofs import lemma_3_1, theorem_3_2
from rrla.ledger import Algebra, Argued, Cited, Claim, Hypothesis, Quantity, Rival, Statement, Step
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import RegisteredStatement
from rrla.runtime.interval import Interval

BASE = rrla.example("base")


ODD_T = Hypothesis("T is odd", lambda p: p.T % 2 == 1)


NEVER = Hypothesis("never", lambda p: False)


def check_trial(*claims, quantity=lemma_3_1.gamma, problem=None, **options):
    statement = Statement(
        id="trial",
        title="A trial",
        claims=claims or [Claim("true", "gamma(x) <= 1")],
        quantities=[quantity],
        examples={"base": BASE},
        sweep=[BASE.resized(T=2)],
        **options,
    )
    return check_statement(RegisteredStatement(statement, "reader", "trial.py"), problem)


def replace_routes(**routes):
    quantity = Quantity("gamma(x)", r"\gamma", "γ")
    quantity.routes = {k: v for k, v in (lemma_3_1.gamma.routes | routes).items() if v}
    return quantity


def test_corrected_formula_changes_the_verdict():
    claim = theorem_3_2.statement.claims[0]
    corrected = replace(
        theorem_3_2.statement, claims=[Claim("M", claim.corrected)], sweep=[], coq=None
    )
    result = check_statement(RegisteredStatement(corrected, "paper", ""))
    assert (result.verdict, result.counterexamples, result.finding) == ("holds", [], "")
    assert any("R, V, p, pi, q" in reach for reach in result.claims[0].printed.identities)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (Claim("c", "gamma(x) <= r0(x)"), "holds"),
        (Claim("c", "gamma(x) == 9/16"), "false"),
        (Claim("c", "gamma(x) == 9/16", provided=[ODD_T]), "conditional"),
        (Claim("c", "gamma(x) == 9/16", assumes=[ODD_T]), "holds"),
        (Claim("c", "gamma(x) == 9/16", where="T == 1"), "holds"),
        (Claim("c", "gamma(x) == 1", corrected="gamma(x) < 1", provided=[ODD_T]), "false"),
    ],
)
def test_verdict_depends_on_hypotheses_and_repair(claim, verdict):
    result = check_trial(claim)
    assert (result.verdict, result.failures) == (verdict, [])


def test_equality_at_one_instance_is_not_an_identity():
    assert (
        check_trial(Claim("c", "gamma(x) == 9/16", where="T == 1")).claims[0].printed.identities
        == []
    )


@pytest.mark.parametrize(
    "wrong",
    [
        {"symbolic": lambda s, x: s.r(0, x)},
        {"enumerated": lambda p, x: p.r(0, x)},
        {"engine": lambda p, x: p.r(0, x)},
        {"simulated": lambda p, trial, x: Interval(Fraction(7, 10), Fraction(8, 10))},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_wrong_route_is_a_disagreement(wrong):
    result = check_trial(quantity=replace_routes(**wrong))
    assert result.agree is False
    assert "disagree on gamma(x)" in result.failures[0]


@pytest.mark.parametrize(
    "claim",
    [
        Claim("open at one label", "wide(y) <= 1/2"),
        Claim("undefined at one label", "1 / (p(y, x) - min(p(u, x) for u)) > 0"),
        Claim("open where", "p(y, x) < 1/2", where="wide(y) < 1/2"),
    ],
    ids=lambda claim: claim.name,
)
def test_one_undecided_index_leaves_the_instance_undecided(claim):
    wide = Quantity("wide(y)", "w", "0 at the rarer label; between 0 and 1 at the other")
    wide.enumerated(lambda p, y: 0 if y else Interval(Fraction(0), Fraction(1)))
    assert "decided on no instance" in check_trial(claim, quantity=wide).failures[0]


def test_identity_names_the_values_that_it_fixes():
    def list_identities(formula):
        return check_trial(Claim("c", formula)).claims[0].printed.identities

    assert list_identities(f"r0(x)*R_max == r0(x)*{BASE.reward_bound}") == []
    assert list_identities("r0(x)*T == r0(x)") == []  # the sweep refutes it
    assert list_identities("r0(x)*D0(x) == r0(x)")[0].endswith("and D0(x) as there")


def test_missing_route_is_reported_as_lacking():
    comparison = (
        check_trial(quantity=replace_routes(symbolic=None)).claims[0].printed.comparisons[0]
    )
    assert (comparison.lacking, comparison.unreached) == (["symbolic"], {})


def test_every_route_runs_without_examples():
    wrong = replace_routes(symbolic=lambda s, x: s.r(0, x))
    claims = [Claim("c", "gamma(x) <= R_max")]
    statement = Statement(id="trial", title="A trial", claims=claims, quantities=[wrong])
    assert check_statement(RegisteredStatement(statement, "reader", "trial.py")).agree is False


def test_user_problem_is_decided_separately():
    claims = Claim("a", "gamma(x) == 9/16"), Claim("b", "gamma(x) < 1", where="T == 2")
    result = check_trial(*claims, problem=BASE)
    assert (result.verdict, result.on_problem.claims) == ("false", {"a": True, "b": None})


def test_undecided_claim_on_user_problem_has_a_reason():
    larger = Hypothesis("T is large", lambda p: p.T > 100 or "T is too small")
    claims = Claim("a", "gamma(x) < 1", assumes=[larger]), Claim("b", "1/(T - T) > 0")
    undecided = check_trial(*claims, problem=BASE).on_problem.undecided
    assert "T is too small" in undecided["a"]
    assert "undefined" in undecided["b"]


def test_single_route_gives_no_agreement():
    alone = replace_routes(symbolic=None, engine=None, simulated=None)
    assert check_trial(quantity=alone).agree is None


def test_simulation_alone_refutes_nothing():
    alone = replace_routes(symbolic=None, engine=None, enumerated=None)
    result = check_trial(Claim("c", "gamma(x) == 1"), quantity=alone)
    assert (result.verdict, result.counterexamples) == ("not-applicable", [])
    assert "decided on no instance" in result.failures[-1]


def test_float_from_an_exact_route_is_rejected():
    with pytest.raises(TypeError, match="float"):
        check_trial(quantity=replace_routes(enumerated=lambda p, x: 0.5625))


@pytest.mark.parametrize(
    ("claim", "failure"),
    [
        (Claim("c", "gamma(x) <= 1", assumes=[NEVER]), "decided on no instance"),
        (Claim("c", "gamma(x) / (V - 2) <= 1"), "decided on no instance"),
        (Claim("c", "gamma(x) == 1", corrected="gamma(x) == 0"), "corrected formula is refuted"),
        (Claim("c", "gamma(x) <= 1", rivals=[Rival("r", "gamma(x) < 1")]), "nothing refutes"),
    ],
)
def test_check_without_evidence_fails(claim, failure):
    assert failure in check_trial(claim).failures[0]


a = sp.Symbol("a")


TRUE, FALSE = Step("t", given=["a > 1"], then="a^2 > a"), Step("f", then="a^2 > a")


@pytest.mark.parametrize(
    ("steps", "status", "fails"),
    [
        ([], "none", False),
        ([Argued("in words")], "none", False),
        ([Cited("by", "a book")], "cited", False),
        ([TRUE, Cited("by", "a book")], "checked", False),
        ([Algebra("t", lambda: ((a + 1) ** 2, a**2 + 2 * a + 1))], "checked", False),
        ([TRUE, FALSE], "gap", False),
        ([Algebra("f", lambda: ((a + 1) ** 2, a**2 + 1))], "gap", False),
        ([TRUE, Step("vacuous", given=["a > 1", "a < 0"], then="a == 5")], "none", True),
        ([TRUE, Step("beyond z3", then="exp(a) >= 1 + a")], "none", True),
    ],
)
def test_proof_status(steps, status, fails):
    result = check_trial(proof=steps)
    assert (result.proof, bool(result.failures)) == (status, fails)


def test_true_steps_do_not_check_a_false_claim():
    result = check_trial(Claim("c", "gamma(x) == 9/16"), proof=[TRUE])
    assert (result.proof, result.reach) == ("gap", ["no formula survives"])


def test_true_step_does_not_raise_the_assurance():
    result = check_trial(proof=[TRUE], our_proof=[TRUE])
    assert (result.assurance, result.reach) == ("tested", check_trial().reach)
    assert result.sizes == {"I": (1, 1), "J": (2, 2), "k": (1, 1), "T": (1, 2), "V": (2, 2)}


def test_refuted_step_in_our_proof_is_a_failure():
    assert "refuted" in check_trial(our_proof=[FALSE]).failures[0]
