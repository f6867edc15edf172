"""A label is earned by the claim itself, and a finding is counted once."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rrla
from proofs.lemma_3_1 import gamma, p_miss
from rrla import coq
from rrla.conjecture.statement_search import prove_claim
from rrla.coq import CoqRun
from rrla.exact import SIGN
from rrla.ledger import (
    Claim,
    Given,
    Hypothesis,
    Limit,
    Rival,
    Statement,
    Step,
    discovery,
)
from rrla.ledger.checker import check_statement
from rrla.ledger.formal import Certificate, Theorem
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.results import Ledger
from rrla.render import messages
from rrla.setting.hypotheses import STANDING

BASE = rrla.example("base")


ODD_T = Hypothesis("(odd)", lambda p: p.T % 2 == 1, meaning="T is odd")


FAR = Limit("far", "L", "a limit")


PROVED, STALE = (Theorem("name", "statement", run) for run in ("recorded", None))


def check_trial(*claims, certificates=None, problem=None, prover=None, **options):
    parts = {"quantities": [gamma, p_miss, FAR], "examples": {"base": BASE}} | options
    statement = Statement(id="trial", title="A", claims=claims, sweep=[BASE.resized(T=2)], **parts)
    entry = discovery.RegisteredStatement(statement, "reader", "trial.py")
    return check_statement(entry, problem, certificates=certificates, prover=prover)


USER_MODULE = """
from proofs.lemma_3_1 import p_miss
from rrla.ledger import Claim, Quantity, Statement, Step
from rrla.routes.enumeration import every_sample
from rrla.setting.hypotheses import STANDING

unseen = Quantity("unseen(x)", "u", "the probability that no training point has input x")
unseen.enumerated(
    lambda p, x: sum(c for sample, c in every_sample(p, p.T) if all(z != x for z, _ in sample))
)
statement = Statement(
    id="mine", title="Mine", hypotheses=STANDING, quantities=[p_miss, unseen],
    claims=[Claim("c", {!r})], proof=[Step("True, and no help", given=["a > 1"], then="a > 0")],
)
"""


def verify_formula(run, tmp_path, formula):
    (tmp_path / "mine.py").write_text(USER_MODULE.format(formula), encoding="utf-8")
    process = run("verify", tmp_path / "mine.py", "--json")
    assert process.exit_code == 0
    return json.loads(process.stdout)["statements"][0]


@pytest.mark.parametrize(
    ("formula", "sizes"),
    [("p_miss <= 4/T", range(5, 10**6)), ("unseen(x) >= (1 - pi(x))^6", [7])],
)
def test_user_claim_is_searched_past_the_sweep(run, tmp_path, formula, sizes):
    entry = verify_formula(run, tmp_path, formula)
    assert (entry["verdict"], entry["proof"], entry["assurance"]) == ("false", "gap", "tested")
    assert rrla.loads(entry["counterexamples"][0]["problem"]).T in sizes


def test_unrefuted_claim_reports_the_sizes_tested(run, tmp_path):
    entry = verify_formula(run, tmp_path, "unseen(x) == (1 - pi(x))^T")
    assert (entry["verdict"], entry["proof"], entry["assurance"]) == ("holds", "checked", "tested")
    assert list(entry["sizes"]) == list("IJkTV")
    assert entry["sizes"]["T"][1] > 7


# Each is false for every n, though mostly on no instance that is tried here.
FALSE = [
    "T <= {n}",
    "T*V < {n} + T",
    "R_max <= {n}",
    "p_miss <= {n}/T",
    "p_miss >= 1/{n}",
    "pi(x) >= 1/{n}",
    "abs(r0(x)) > R_max/{n}",
    "abs(gamma(x) - r0(x)) <= {n}",
    "1/(T - {n})^2 > 0",
]


@settings(max_examples=25)
@given(st.sampled_from(FALSE), st.integers(2, 10**12), st.booleans())
def test_no_false_claim_is_more_than_tested(shape, n, signs):
    formula = shape.format(n=n)
    steps = [Step("s", given=[formula], then=formula), Step("t", given=["a > 1"], then="a > 0")]
    result = check_trial(
        Claim("c", formula),
        hypotheses=[*STANDING, *[SIGN] * signs],
        proof=steps,
        our_proof=steps[1:],
        certificates={"c": Certificate(STALE, None), "another": Certificate(PROVED, None)},
        prover=prove_claim,
    )
    assert result.assurance == "tested"
    assert messages.format_verdict(result) in ("false", "not refuted")
    assert not any("all sizes" in reach for reach in result.reach)


def test_fact_does_not_apply_to_a_homonym_or_to_weaker_hypotheses():
    homonym = Given("p_miss", "m", "1 past any size that is tried", lambda p: 2 * (p.T > 10**5))
    for claim, options in [
        (Claim("c", "p_miss <= 1"), {"quantities": [homonym], "hypotheses": [*STANDING, SIGN]}),
        (Claim("c", "gamma(x)*r0(x) > 0"), {"hypotheses": STANDING}),
    ]:
        result = check_trial(claim, prover=prove_claim, **options)
        assert (result.verdict, result.assurance) == ("holds", "tested")


def test_statement_has_the_weakest_assurance_of_its_claims():
    claims = [Claim(name, "gamma(x) <= 1") for name in ("kernel", "solver", "tested")]
    certificates = {"kernel": Certificate(PROVED, None), "tested": Certificate(STALE, None)}

    def prove_unless_tested(statement, claim):
        return None if claim.name == "tested" else ["a fact"]

    for count, weakest in enumerate(claims, 1):
        result = check_trial(*claims[:count], certificates=certificates, prover=prove_unless_tested)
        assert result.assurance == result.claims[-1].assurance == weakest.name


def test_tested_claim_reads_as_not_refuted():
    result = check_trial(Claim("c", "gamma(x) <= 1"), hypotheses=[ODD_T])
    assert (messages.format_verdict(result), result.claims[0].printed.instances) == (
        "not refuted",
        1,
    )
    assert result.sizes == {"I": (1, 1), "J": (2, 2), "k": (1, 1), "T": (1, 1), "V": (2, 2)}


def test_instance_without_a_value_is_counted_separately():
    printed = check_trial(Claim("c", "1/(T - 1) > 0")).claims[0].printed
    assert (printed.instances, printed.undecided) == (1, 1)


def test_user_file_gets_no_certificate_by_borrowing_a_statement(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("from proofs.equation_2 import statement")
    assert rrla.explain("equation-2").assurance == "kernel"
    assert [claim.certificate for claim in rrla.explain(path).claims if claim.certificate] == []


def test_proof_that_coq_rejects_now_is_a_failure(monkeypatch):
    monkeypatch.setattr(coq, "prove", lambda *ids: CoqRun("9", [], {"equation-2": "no"}))
    result = rrla.verify("equation-2", prove=True)["equation-2"]
    assert (result.assurance, result.failures) == ("tested", ["Coq rejects the proof: no"])


@pytest.mark.parametrize(
    ("theorem", "tier", "has_scope"),
    [(PROVED, "measure", False), (STALE, "measure", True), (PROVED, "finite", True)],
)
def test_domain_scope_is_lifted_only_by_a_current_measure_theorem(theorem, tier, has_scope):
    certificates = {"c": Certificate(theorem, None, tier=tier)}
    domain = replace(PROBLEMS, scope="finite-valued")
    result = check_trial(Claim("c", "T > 0"), certificates=certificates, domain=domain)
    assert bool(result.scope) == has_scope


def test_counterexample_overrides_any_proof():
    certificates = {"c": Certificate(PROVED, None)}
    result = check_trial(Claim("c", "T == 1"), certificates=certificates, prover=lambda *_: [])
    assert (result.verdict, result.assurance) == ("false", "tested")
    assert "Coq proves what an instance refutes" in result.failures[0]


@pytest.mark.parametrize("formula", ["T > 0", "far > 0"])
@pytest.mark.parametrize(("where", "is_met"), [("T > 1", False), ("T < 2", True)])
def test_proved_claim_needs_an_instance_that_meets_its_conditions(formula, where, is_met):
    claim = Claim("c", formula, where=where, assumes=[ODD_T])
    result = check_trial(claim, certificates={"c": Certificate(PROVED, None)})
    assert ["no instance meets" in failure for failure in result.failures] == [True] * (not is_met)


REPAIRED, CORRECTED = (
    Claim("c", "far > 0", provided=[ODD_T]),
    Claim("c", "far > 0", corrected="far > 1"),
)


@pytest.mark.parametrize(
    ("claim", "certificate", "verdict"),
    [
        (Claim("c", "far > 0"), Certificate(PROVED, None), "holds"),
        (Claim("c", "far > 0"), Certificate(STALE, None), "not-applicable"),
        (Claim("c", "far > 0"), None, "not-applicable"),
        (Claim("c", "T > 0", where="far > 0"), None, "not-applicable"),
        (REPAIRED, Certificate(PROVED, PROVED), "conditional"),
        (REPAIRED, Certificate(PROVED, STALE), "not-applicable"),
        (CORRECTED, Certificate(PROVED, PROVED), "false"),
    ],
)
def test_only_coq_decides_a_limit(claim, certificate, verdict):
    result = check_trial(claim, certificates={"c": certificate})
    assert result.verdict == verdict
    assert bool(result.failures) == (verdict == "not-applicable")
    assert [witness.problem for *_, witness in result.counterexamples] == [BASE] * result.is_erratum


def test_rival_of_a_limit_is_rejected():
    with pytest.raises(rrla.InputError, match="rival of a limit"):
        check_trial(Claim("c", "far > 0", rivals=[Rival("r", "far > 1")]))


def test_added_claim_does_not_affect_the_verdict():
    printed = Claim("printed", "gamma(x) <= 1", assumes=[ODD_T])
    result = check_trial(printed, Claim("ours", "T > 0", ours=True), problem=BASE.resized(T=2))
    assert result.verdict == "not-applicable"
    result = check_trial(printed, Claim("ours", "T == 1", ours=True), finding="wrong")
    assert (result.verdict, result.finding, result.counterexamples) == ("holds", "", [])
    assert "our own claim is refuted" in result.failures[0]


def test_shared_formula_is_reported():
    shared = replace(gamma, shared_formula="the law of f̂")
    shared.routes = gamma.routes
    result = check_trial(Claim("c", "gamma(x) <= 1"), quantities=[shared])
    assert result.agree_on == {"gamma(x)": "the law of f̂"}


def test_finding_needs_a_refutation():
    fields = {"kind": "slip", "kind_reason": "r", "damage": "d", "proof_finding": "p"}
    true = check_trial(Claim("c", "T > 0"), **fields)
    false = check_trial(Claim("c", "T > 1"), proof=[Step("s", then="a > 0")], **fields)
    assert not any(getattr(true, part) for part in fields)
    assert {part: getattr(false, part) for part in fields} == fields


def test_findings_are_sorted_and_count_a_root_once():
    false = check_trial(Claim("c", "T > 1"))
    results = [
        replace(false, id="theorem-slip", kind="slip", touches="abc"),
        replace(false, id="theorem-inherited", kind="inherited", root="remark", proof_finding="p"),
        replace(false, id="theorem", kind="error"),
        replace(false, id="remark", kind="error", touches="a"),
    ]
    findings = Ledger(results, 0, 0, [], []).findings
    assert [(item.kind, item.result.id, [r.id for r in item.inherited]) for item in findings] == [
        ("error", "remark", ["theorem-inherited"]),
        ("error", "theorem", []),
        ("gap", "theorem-inherited", []),
        ("slip", "theorem-slip", []),
    ]
    assert [item.kind for item in Ledger(results[1:2], 0, 0, [], []).findings][-1] == "inherited"
