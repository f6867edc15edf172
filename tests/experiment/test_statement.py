"""Claims about experiments, from the function to the verdict and the report."""

import json
import random
from fractions import Fraction
from itertools import pairwise

import pytest

import rrla
from rrla.conjecture.search import parameter_search
from rrla.experiment import IntegerRange, RealRange, define_experiment, exp, log, sqrt

HOT_HAND_MEAN = "E(S) == p/(1 - (1 - p)^(n - 1)) - (1 - p)/(n - 1)"
CHERNOFF_FILE = """
from rrla.experiment import IntegerRange, RealRange, define_experiment

@define_experiment(n=IntegerRange(1), p=RealRange(0, 1), t=RealRange(0))
def count_heads(sampler, n, p, t):
    "S is the number of heads in n tosses."
    return {"S": sampler.draw_binomial(n, p)}

statement = count_heads.build_statement("P(S - n*p >= t) <= exp(-4*t^2/n)")
"""


@define_experiment(n=IntegerRange(min_value=3), p=RealRange(0, 1))
def toss_coins(sampler, n, p):
    tosses = [sampler.draw_bernoulli(p) for _ in range(n)]
    after_head = [second for first, second in pairwise(tosses) if first]
    sampler.condition_on(len(after_head) > 0)
    return {"S": Fraction(sum(after_head), len(after_head))}


@define_experiment(n=IntegerRange(1), p=RealRange(0, 1), t=RealRange(0))
def count_heads(sampler, n, p, t):
    heads = sampler.draw_binomial(n, p)
    return {"S": heads, "tails": n - heads}


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr(parameter_search, "STAGES", [(100, 1000, 0)])
    monkeypatch.setattr(parameter_search, "SIMPLE_POINT_BUDGET", 2000)


def test_three_routes_refute_hot_hand_claim_and_agree_with_correction(short_search):
    result = rrla.explain(toss_coins.build_statement("E(S) == p", corrected=HOT_HAND_MEAN))
    (claim,), expected = result.claims, Fraction(5, 12)
    witness = claim.printed.witness
    assert (result.verdict, result.agree, result.failures) == ("false", True, [])
    assert witness.parameters == {"n": 3, "p": Fraction(1, 2)}
    assert witness.left["symbolic"] == witness.left["enumerated"] == expected
    assert expected in witness.left["simulated"]
    assert set(witness.rejected_by) == {"symbolic", "enumerated", "simulated"}
    assert claim.assurance == "tested" and len(claim.corrected.identities) == 3


@pytest.mark.parametrize(
    "formula",
    [
        "Var(S) == n*p*(1 - p)",
        "Cov(S, tails) == -Var(S)",
        "E((S - E(S))^3) == n*p*(1 - p)*(1 - 2*p)",
        "P(S > 0 and tails > 0) == 1 - p^n - (1 - p)^n",
        "E(S | S > 0) == n*p/(1 - (1 - p)^n)",
        "E(n/S | S > 0) >= 1",
        "P(n/S >= 1 | S > 0) == 1",
        "E(binomial(S, 2)) == binomial(n, 2)*p^2",
        "E(exp(S)) <= exp(n*p*(exp(1) - 1))",
    ],
)
def test_true_claim_is_not_refuted_and_routes_agree(short_search, formula):
    result = rrla.explain(count_heads.build_statement(formula))
    assert (result.verdict, result.assurance) == ("holds", "tested")
    assert result.agree and not result.failures
    assert set(result.claims[0].printed.comparisons[0].left) >= {"symbolic", "simulated"}


def test_formula_that_depends_on_a_comparison_is_no_identity(short_search):
    statement = count_heads.build_statement("P(S >= t) == 1 - (1 - p)^n", where="t <= 1")
    result = rrla.explain(statement)
    assert result.verdict == "holds" and result.claims[0].printed.identities == []


@pytest.mark.slow
def test_search_refutes_constant_that_fails_only_at_large_size():
    result = rrla.explain(count_heads.build_statement("P(S - n*p >= t) <= exp(-2.3*t^2/n)"))
    witness = result.claims[0].printed.witness
    assert witness.parameters["n"] > 6 and witness.exact > witness.right.high


def test_witness_is_shrunk():
    result = rrla.explain(count_heads.build_statement("P(S <= 70) == 1"))
    expected = {"n": 71, "p": Fraction(1, 2), "t": 1}
    assert result.claims[0].printed.witness.parameters == expected


def test_shrunk_witness_precedes_a_refuting_example():
    result = rrla.explain(count_heads.build_statement("P(S - n*p >= t) <= exp(-4*t^2/n)"))
    sizes = [witness.parameters["n"] for witness in result.claims[0].printed.witnesses]
    assert sizes == sorted(sizes) and sizes[0] == 1 < sizes[-1]


def test_term_that_is_undefined_on_the_event_decides_nothing(short_search):
    result = rrla.explain(count_heads.build_statement("E(1/S | S < n) >= 0"))
    assert result.verdict == "not-applicable" and result.failures


def test_witness_at_which_the_function_is_not_deterministic_is_an_error():
    @define_experiment(n=IntegerRange(1), m=IntegerRange(1), p=RealRange(0, 1))
    def add_noise(sampler, n, m, p):
        return {"S": sampler.draw_binomial(n, p) + (n > 20 and random.randrange(2))}

    statement = add_noise.build_statement("E(S) == n*p")
    with pytest.raises(rrla.InputError, match="not a function of its draws"):
        rrla.explain(statement)


def test_search_reaches_the_ends_of_a_real_range():
    result = rrla.explain(count_heads.build_statement("P(S > 0) > 1/100000"))
    assert result.claims[0].printed.witness.parameters["p"] <= Fraction(1, 100000)


def test_trivial_bound_is_reported(short_search):
    trivial, informative = (
        rrla.explain(count_heads.build_statement(f"P(S >= t) <= {bound}")).reach
        for bound in ("1 + n*p/t", "n*p/t")
    )
    assert len(trivial) == len(informative) + 1 and "trivial" in " ".join(trivial)


def test_exponential_weights_are_enclosed(short_search):
    @define_experiment(n=IntegerRange(1, 3), p=RealRange(0, 1))
    def predict_with_weights(sampler, n, p):
        rate, losses, mistakes = sqrt(8 * log(2) / n), [0, 0], 0
        for _ in range(n):
            weights = [exp(-rate * loss) for loss in losses]
            guess = sampler.draw_categorical({y: weights[y] / sum(weights) for y in (0, 1)})
            losses[1 - (label := sampler.draw_bernoulli(p))] += 1
            mistakes += guess != label
        return {"regret": mistakes - min(losses)}

    bound = "E(regret) <= sqrt(n*log(2)/{})"
    statement = predict_with_weights.build_statement(bound.format(4), corrected=bound.format(2))
    result = rrla.explain(statement)
    assert (result.verdict, result.agree, result.failures) == ("false", True, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"printed": "S <= n"}, "must be inside E"),
        ({"printed": "E(S + tails)^2 == n^2"}, "two readings"),
        ({"printed": "E(Z) <= n"}, "Z"),
        ({"printed": "E(S) <= n", "where": "n < 0"}, "no parameters"),
    ],
)
def test_invalid_claim_is_rejected(arguments, message):
    with pytest.raises(rrla.InputError, match=message):
        count_heads.build_statement(**arguments)


def test_commands_name_the_parameters_of_a_counterexample(run, tmp_path):
    (file := tmp_path / "chernoff.py").write_text(CHERNOFF_FILE, encoding="utf-8")
    (entry,) = json.loads(run("verify", file, "--json").stdout)["statements"]
    parameters = entry["counterexamples"][0]["parameters"]
    assert entry["verdict"] == "false" and list(parameters) == ["n", "p", "t"]
    assert all(isinstance(value, str) for value in parameters.values())
    assert run("report", tmp_path / "site", file).exit_code == 0
    paragraph = (tmp_path / "site" / "referee" / "count-heads.md").read_text(encoding="utf-8")
    assert f"n = {parameters['n']}" in paragraph and "heads in n tosses" in paragraph
    assert not any(word in paragraph for word in ("Fraction", "Instance", "<function"))
