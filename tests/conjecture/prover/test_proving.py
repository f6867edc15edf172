"""The prover derives what follows from the facts, and nothing that is false."""

from collections import Counter
from dataclasses import replace

import pytest

import rrla
from benchmarks.soundness import is_proved, iter_outcomes, list_instances
from mutation_audit.mutants import generate_mutants
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.prover import deduction
from rrla.conjecture.prover.proving import Prover
from rrla.conjecture.search.trial import OperationBudget, Target, run_trial
from rrla.conjecture.values import InstanceValues

TRUE = [
    "M(x, z) == M(z, x)",
    "M(x, x) == pi(x)*(theta(x) - pi(x)*lam(x)^2)/V + (1 - 1/V)*pi(x)^2*D0(x)*C(x, x)",
    "tau == 1 - E(D0(x)*(r0(x) - gamma(x)))/E(r(x))",
    "E(delta(x, z)) == pi(z)*E(1)",
    "E((lam(x) - E(lam(x)))^2) == E(lam(x)^2) - E(lam(x))^2",
    "M(x, x) <= pi(x)*theta(x)",
    "abs(gamma(x) - r0(x)) <= sqrt(a_proof/pi(x))",
    "E(lam(x))^2 <= E(theta(x))",
    "E(r(x))*E(1/r(x)) >= 1",
    "E(r(x)) >= pi(x)*r(x)",
    "abs(1 - tau) <= sqrt(a_tight*E(D0(x)))/E(r(x))",
    "tau <= max(lam(x)/r(x) for x)",
    "M is positive semidefinite",
    "sum((r(x) - 1)*M(x, z)*(r(z) - 1) for x, z) >= 0",
    "0 <= sum(M(x, z) for x, z) <= R_max^2",
    "M(x, x, V=V+1) <= M(x, x)",
    "0 <= p_miss(T+1) <= 1",
    "if x != z and V = 1 then M(x, z) < 0",
    "if p_miss == 0 then tau == 1",
    "lam_h(h, x) > 0 iff h = h(x)",
    "gamma(x) <= r0(x) for some x",
    "0 <= chosen(n+1, x, h) <= 1",
    "sign(gamma(x)) = sign(r0(x))",
    "exp(-T) < 1",
    r"\sum_{x \in D_0} \sqrt{r_0(x)} >= 0",
    r"\sum_{z \ne x} \pi(z) == 1 - \pi(x)",
    "E[c_{n+1}(x, h)] <= E[c_n(x, h)] where h != h(x)",
]
# Each would be proved by a prover that confused two inputs, or a mean with its terms.
FALSE = [
    "tau <= 1",
    "pi(x) + pi(z) <= 1",
    "pi(x) < 1",
    "delta(x, z) == 1",
    "E(r(x)) >= pi(x)*r(x) + pi(z)*r(z)",
    "E(r(x)) > pi(x)*r(x)",
    "E(r(x)) == r(x)",
    "E(r(x)^2) == E(r(x))^2",
    "E(D0(x)) > 0",
    "E(delta(x, z)) == 0",
    "E(C(x, z)) == E(C(x, x))",
    "E(sum(pi(z)*C(x, z) for z)) == E(C(x, x))",
    "E(max(C(x, z) for z)) == max(E(C(x, z)) for z)",
    "max(r(x) for x) == min(r(x) for x)",
    "sqrt(gamma(x)^2) == gamma(x)",
    "p_miss^(V - 1) > 0",
    # And these by one that used a fact at a size or an index outside its range.
    "gamma(x, T=T+1)*r0(x) > 0",
    "gamma(x, T=T+1) == gamma(x)",
    "M(x, x, V=V+1) == M(x, x)",
    "chosen(n, x, h, V=V+1) == chosen(n, x, h)",
    "chosen(n + 1, x, h) == chosen(n, x, h)",
    "sum(r(x)*M(x, z)*gamma(z) for x, z) >= 0",
    "sum(1 for h) == 1",
    "1{gamma(x) > 0} == 1",
    "if D0(x) == 1 then D0(z) == 1",
    "if D0(x) == 1 then E(D0(x)) == 1",
    "comes_within(0, x) == 1",
    # And these by one that assumed a term to be defined.
    "P(W_m - W_0 >= 1) < c",
    r"\sum_{x \in D_0} \sqrt{r_0(x)} > 0",
    r"if T >= 10 then \sum_{z \ne x} 1/|\pi(x) - \pi(z)| < 0",
    r"if V >= 100 then \sum_{z \ne x} M(x,z)/(\pi(x) - \pi(z)) > 5",
    "sum(1/(V - 1) for x if x in D0) + V > 1",
    "sum(gamma(x, T=T-1)^2 for x if x in D0) + T > 1",
]


@pytest.fixture
def few_queries(monkeypatch):
    """A failing proof otherwise uses all of its queries."""
    monkeypatch.setattr(deduction, "MAX_QUERY_COUNT", 8)


def is_refuted(target):
    values = (InstanceValues(target.notation, instance) for instance in list_instances(target))
    return any(run_trial(target, v, OperationBudget(10**5)).outcome == "fails" for v in values)


@pytest.mark.parametrize("formula", TRUE)
def test_prover_proves_consequences_of_facts(formula):
    assert is_proved(parse_conjecture(formula))


@pytest.mark.parametrize("formula", FALSE)
def test_prover_does_not_prove_false_formula(formula, few_queries):
    assert not is_proved(parse_conjecture(formula))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("P(ĝ_n ≠ f**) = p_miss(nT)", "P(ĝ_n ≠ f**) = p_miss(nT + T)"),
        (
            "E(γ(X) - r_0(X))^2 >= (γ(x) - r_0(x))^2 π(x)",
            "E(γ(X) - r_0(X))^2 <= E(γ(x) - r_0(x))^2",
        ),
        ("P(|W_m - W_0| ≥ ε) ≤ 2exp(-m ε^2/(2c^2))", "P(|W_m - W_0| ≥ ε) ≤ exp(-m ε^2/(2c^2))"),
        ("E[(W_m - W_0)^2] <= c^2/m", "E[(W_m - W_0)^4] <= 2.99 c^4/m^2"),
        ("E[c_{n+1}(x,h(x)) - c_n(x,h(x))] >= 0", "E[c_{n+1}(x,h) - c_n(x,h)] >= 0"),
        ("c_{n+1}(x,h) = c_n(x,h) if h_n(x) != h", "c_{n+1}(x,h) = c_n(x,h) if h_n(x) = h"),
        ("P(h_n(x) = h(x)) → 1 as n → ∞", "lim_n P(h_n(x) = h) = 1"),
        ("if h(x) >= 1 then V*M(x,x) <= pi(x)*R_max^2", "M(x,x) <= pi(x)*R_max^2/V"),
    ],
)
def test_check_proves_true_form_and_refutes_false_form(true, false):
    assert rrla.check(true, rounds=1).verdict == "proved"
    assert rrla.check(false).verdict == "refuted"
    assert not is_proved(parse_conjecture(false))


def test_prover_does_not_prove_refuted_mutants(few_queries):
    mutants = [
        Target(target.notation, [replace(clause, formula=mutant)])
        for target in map(parse_conjecture, TRUE)
        for clause in target.clauses
        for mutant in generate_mutants(clause.formula, target.notation.vocabulary)
    ]
    refuted = list(filter(is_refuted, mutants[::41]))
    assert len(refuted) >= 3
    assert [mutant.clauses for mutant in refuted if is_proved(mutant)] == []


@pytest.mark.slow
def test_prover_agrees_with_evaluator_at_production_settings():
    outcomes = list(iter_outcomes(count=12, seed=0))
    tally = Counter(outcome for outcome, _ in outcomes)
    assert [text for outcome, text in outcomes if outcome == "unsound"] == []
    assert tally["refuted and not proved"] >= 5 and tally["held and proved"] >= 2


def test_proof_lists_only_necessary_facts():
    target = parse_conjecture("pi(x)^2 <= pi(x)")
    sources = Prover().prove_clause(target.notation, target.clauses[0]).rests_on
    assert [source.partition("  [")[0] for source in sources] == ["0 < pi(x)", "pi(x) <= 1"]
