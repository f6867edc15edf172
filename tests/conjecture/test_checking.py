"""`rrla check`, as a command and as a function."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rrla
from rrla import exact
from rrla.conjecture import checking
from rrla.conjecture.notation import HYPOTHESES
from rrla.conjecture.prover import lemma, proving
from rrla.conjecture.search import local_search
from rrla.conjecture.search.candidate import CandidateProblem
from rrla.setting.bundled import example_path

PRINTED = "M(x, z) == (V - 1)/V*lam(x)*lam(z)*pi(x)*pi(z) - theta(x)*pi(x)*delta(x, z)/V"
TEMPTING = "M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z))/V"
CORRECTED = TEMPTING + " + (V - 1)/V*pi(x)*pi(z)*D0(x)*D0(z)*C(x, z)"
TRUE_BUT_UNPROVED = "log(2 + p_miss(2*T))^(1/3) > 0.88"
BASE = example_path("base")


def satisfies_hypotheses(problem):
    return not any(hypothesis.find_violation(problem) for hypothesis in HYPOTHESES)


@pytest.mark.parametrize("formula", [PRINTED, TEMPTING, "tau <= 1"])
def test_counterexample_is_a_small_problem_file_that_refutes_again(run, tmp_path, formula):
    refutation = run("check", formula)
    file = tmp_path / "witness.toml"
    file.write_text(refutation.stdout, encoding="utf-8")
    problem = rrla.load(file)
    assert refutation.exit_code == 1 and satisfies_hypotheses(problem)
    assert problem.I <= 2 and problem.T + problem.V <= 4 and problem.reward_bound < 10
    again = run("check", formula, "--problem", file, "--json")
    result = json.loads(again.stdout)
    assert (again.exit_code, result["verdict"], result["outside"]) == (1, "refuted", [])
    assert rrla.loads(result["problem"]) == problem
    assert f"left side:  {result['left']}" in refutation.stdout
    assert f"right side: {result['right']}" in refutation.stdout


@pytest.mark.parametrize(
    ("formula", "is_required_kind"),
    [
        ("M(x, x) <= pi(x)*theta(x)/V + pi(x)^2*C(x, x)/2", lambda p: p.V >= 3),
        ("T*p_miss <= 100", lambda p: p.T > 100),
        ("tau < 1000", lambda p: exact.tau(p) >= 1000),
        (r"\tau_j \le 1 \text{ when } \pi(D_0) = 1", lambda p: exact.tau(p) <= 1),
        ("T <= 50", lambda p: p.T == 51),
        ("V <= 12345", lambda p: p.V == 12346),
        ("if T = 17 then p_miss < 0.3", lambda p: p.T == 17),
        ("mean_credit(n, x, h) <= R_max", lambda p: any(map(any, p.initial_credit))),
        ("if x != z then pi(x) + pi(z) == 1", lambda p: p.I == 3),
        ("abs(gamma(x) - r0(x)) <= 5*sqrt(a_tight)", lambda p: min(p.pi) < Fraction(1, 25)),
        ("sqrt(theta(x)) <= theta(x)", lambda p: exact.theta(p, p.h(0), 0) < 1),
    ],
)
def test_search_reaches_the_sizes_that_an_error_requires(formula, is_required_kind):
    problem = rrla.check(formula).problem
    assert is_required_kind(problem) and satisfies_hypotheses(problem)


def test_search_refutes_reflection_bound_on_martingales():
    reflection = "P(max_{i<=m} W_i - W_0 >= eps) <= 50 P(W_m - W_0 >= eps) for eps > 0"
    assert rrla.check(reflection).verdict == "refuted"


def test_finite_cycle_ratio_pools_nrla_training_samples():
    """The model leads throughout. It earns 0.64 if fitted on one point, and 0.496 on two."""
    candidate = CandidateProblem.create_minimal(1, 1)
    candidate.counts[0], candidate.initial_credit[0, 0], candidate.predictors = (1, 9), 50, None
    candidate.answers[:] = 0
    result = rrla.check("τ_j <= 1", candidate.to_problem())
    assert result.comparison.exact == Fraction(640, 496)


def test_check_proves_corrected_covariance(run):
    output = run("check", CORRECTED, "--json")
    result = json.loads(output.stdout)
    assert (output.exit_code, result["verdict"], result["proof"]) == (0, "proved", "ledger")
    assert result["rests_on"][0].endswith("[theorem-3.2]") and result["held_on"] > 0


def test_proof_kind_is_derived_ledger_or_vacuous():
    assert rrla.check("M(x, x, V=V+1) <= M(x, x)").proof == "derived"
    assert rrla.check("a_proof >= a_tight").proof == "ledger"
    assert rrla.check("if V < 1 then tau > 7").proof == "vacuous"


def test_hypotheses_apply_only_at_the_problems_own_size():
    problem = rrla.check("gamma(x, T=T+1)*r0(x) > 0").problem
    assert satisfies_hypotheses(problem) and exact.SIGN.find_violation(
        problem.resized(T=problem.T + 1)
    )


def test_large_cycle_counterexample_is_reproducible():
    formula = "if n >= 12 then chosen(n, x, h(x)) >= 1/2"
    refutation = rrla.check(formula)
    assert refutation.comparison.at["n"] == "12"
    assert rrla.check(formula, refutation.problem).verdict == "refuted"


def test_expectations_over_outcomes_agree_with_engine():
    for formula in (
        "E[c_n(x, h) + 0] == n*mean_credit(n, x, h)",
        "P(h_n(x) + 0 = h) == chosen(n, x, h)",
    ):
        assert rrla.check(formula, BASE, V=1).held_on == 1
    assert rrla.check("c_{n+1}(x, h(x)) >= c_n(x, h(x))").verdict == "refuted"
    assert rrla.check("E[W_{i+1} | F_i] = W_i").verdict == "not-refuted"
    assert rrla.check("P(W_m ≥ W_0) ≥ 1/2").verdict == "refuted"


def test_lecture_formulas_are_tested_on_martingales(run):
    result = json.loads(run("check", "P(W_m - W_0 > ε) <= exp(-2mε²/c²)", "--json").stdout)
    assert result["verdict"] == "refuted" and "martingale" in result["reach"]
    assert "problem" not in result and "m = " in result["instance"]


def test_not_refuted_result_reports_sizes_and_scales(run):
    result = json.loads(run("check", TRUE_BUT_UNPROVED, "--rounds", 2, "--json").stdout)
    assert result["verdict"] == "not-refuted" and "problem" not in result
    reached = {size: maximum for size, (_, maximum) in result["sizes"].items()}
    assert reached["T"] >= 500 and reached["V"] >= 1000 and reached["I"] >= 24
    assert Fraction(result["scales"]["pi"][0]) < 1e-6 < 1e6 < Fraction(result["scales"]["R_max"][1])


def test_T_and_V_can_be_fixed():
    assert rrla.check(TEMPTING, V=1).verdict == "proved"
    problem = rrla.check(TEMPTING, T=4, V=7).problem
    assert (problem.T, problem.V) == (4, 7)


def test_single_problem_never_gives_proved(run):
    result = json.loads(run("check", CORRECTED, "--problem", BASE, "--json").stdout)
    assert (result["verdict"], result["left"]) == ("not-refuted", "119/256")
    assert rrla.check(TEMPTING, BASE).comparison.right == Fraction(175, 512)
    assert rrla.check(TEMPTING, BASE, V=1).verdict == "not-refuted"


def test_problem_outside_hypotheses_is_reported(run):
    flip = ["--problem", example_path("sign-flip"), "--T", 2]
    result = run("check", "gamma(x)*r0(x) > 0", *flip)
    assert "outside the hypotheses" in result.stdout and "(S) fails" in result.stdout
    undefined = run("check", "tau > 0", *flip)
    assert undefined.exit_code == 2 and "undefined on this problem: (S) fails" in undefined.stderr


def test_undefined_formula_neither_holds_nor_fails(run):
    nowhere = run("check", "1/(V - V) > 0", "--rounds", 1)
    assert nowhere.exit_code == 2 and "division by zero" in nowhere.stderr
    partly = rrla.check("1/(V - 1) > 0")
    assert partly.verdict == "proved" and partly.undefined_on > 0
    assert not rrla.check("1/(V - 1) > 0 where V > 1").undefined_on
    assert rrla.check("1/(V - 1) < 0").problem.V == 2


def test_one_undefined_index_makes_problem_undefined(run):
    two_inputs = ["--problem", example_path("ratio-above-one")]
    partly = run("check", "1/(1 - delta(x, z)) > 0", *two_inputs)
    assert partly.exit_code == 2 and "division by zero, at x = " in partly.stderr
    assert run("check", "1/(1 - delta(x, z)) > 0 where x != z", *two_inputs).exit_code == 0
    assert run("check", "1/(1 - delta(x, z)) < 0", *two_inputs).exit_code == 1


def test_very_small_numbers_get_the_right_verdict(run):
    assert rrla.check("V <= V + (1e-200)^24").verdict == "proved"
    just_negative = run("check", "sqrt(sqrt(2) - sqrt(2 + 1e-80)) >= 1", "--rounds", 1)
    assert just_negative.exit_code == 2 and "root of a negative" in just_negative.stderr
    tiny = rrla.check("1/(exp(p_miss) - 1) > 0", BASE, T=1000)
    assert tiny.held_on == 1 and tiny.comparison.exact.low > 10**100


def test_formula_may_start_with_minus_sign(run):
    assert run("check", "-theta(x) >= 0", "--seed=3").exit_code == 1
    assert run("check", "--json", "--T=2", "--T = -T").exit_code == 1
    assert "No such option" in run("check", "V > 0", "--sed", 3).stderr


def test_seed_determines_result_and_no_file_is_written(tmp_path):
    formula = "V <= 100"  # it survives the first round
    command = [sys.executable, "-m", "rrla", "check", formula, "--seed=2", "--json"]
    there = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    here = rrla.check(formula, seed=2)
    assert (there["problem"], there["held_on"]) == (rrla.dumps(here.problem), here.held_on)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments", [{"seed": -1}, {"jobs": 0}, {"T": 0}, {"V": 1.5}, {"T": 10**6}, {"rounds": 0}]
)
def test_invalid_arguments_are_rejected(arguments):
    with pytest.raises(rrla.InputError):
        rrla.check("tau > 0", **arguments)


@pytest.mark.parametrize(
    "formula",
    [
        "9^9^9^9 > 1",
        "(V + 1)^1000000 > 1",
        "exp(exp(exp(100*T))) > 0",
        "((((tau + V)^50 + 1)^50 + 1)^50 + 1)^50 > 0",
        "1" * 2000 + " > 0",
        "-" * 500 + "V > 0",
    ],
)
def test_huge_formulas_are_rejected(run, formula):
    result = run("check", formula, "--rounds", 1)
    assert result.exit_code == 2 and result.stderr.startswith("error: ")


terms = st.recursive(
    st.sampled_from(["0", "2", "1e999", "V", "tau", "D0(x)", "C(x, z)", "gama", "(", "\x1b"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/^^,"), inner)
        | st.builds("{}({})".format, st.sampled_from(["-", "E", "sqrt", "exp", "log"]), inner)
    ),
    max_leaves=5,
)


def test_longest_formula_is_checked():
    longest = "+".join("V" * 290) + " > exp(-T)"
    assert rrla.check(longest, T=1, V=1, rounds=1).verdict != "refuted"


def test_no_formula_gives_a_traceback(run):
    @settings(max_examples=60)
    @given(terms, st.sampled_from(["=", "<", ">="]), terms)
    def check_on_one_problem(left, relation, right):
        result = run("check", f"{left} {relation} {right}", "--problem", BASE)
        assert "\x1b" not in result.output
        assert result.stderr.startswith("error: ") == (result.exit_code == 2)

    check_on_one_problem()


@pytest.mark.parametrize(
    ("module", "timeout", "formula"),
    [
        (local_search, "SHRINK_TIMEOUT", "tau <= 1"),
        (proving, "CLAUSE_TIMEOUT", "pi(x)^2 <= pi(x)"),
    ],
)
def test_expired_timeout_sets_cut_short(monkeypatch, module, timeout, formula):
    monkeypatch.setattr(checking, "MEAN_ROUND_TIMEOUT", 100)
    assert not rrla.check(formula, rounds=3).cut_short
    monkeypatch.setattr(module, timeout, -1)
    assert rrla.check(formula, rounds=1 if module is proving else 3).cut_short


def test_z3_timeout_sets_cut_short(monkeypatch):
    monkeypatch.setattr(lemma, "QUERY_TIMEOUT_MS", 0)
    monkeypatch.setattr(lemma.z3.Solver, "check", lambda solver: lemma.z3.unknown)
    result = rrla.check("pi(x)^2 <= pi(x)", rounds=1)
    assert result.verdict == "not-refuted" and result.cut_short


def test_proof_without_a_confirming_instance_may_be_vacuous(run):
    unconfirmed = run("check", "if p_miss == 1/7^20 then p_miss < 1", "--rounds", 1, "--json")
    result = json.loads(unconfirmed.stdout)
    assert (result["verdict"], result["may_be_vacuous"]) == ("proved", True)
    assert "vacuous" in result["reach"]


def test_search_continues_after_a_proof_until_an_instance_confirms_it():
    result = rrla.check("if V >= 50 then 1/V < 1/49")
    assert result.verdict == "proved" and result.sizes["V"][0] >= 50 and not result.may_be_vacuous


@pytest.mark.parametrize(
    "formula",
    [
        "E((W_m - W_0)^2) > 0",  # a constant martingale
        "P(W_m - W_0 >= eps) < 1",  # the end of a range
        "E(D0(x)) > 0",
        "pi(x) != pi(z) where x != z",
    ],
)
def test_degenerate_instances_overrule_a_wrong_proof(monkeypatch, formula):
    monkeypatch.setattr(proving.Prover, "prove_clause", lambda *_: proving.Proof([]))
    assert rrla.check(formula, rounds=1).verdict == "refuted"
