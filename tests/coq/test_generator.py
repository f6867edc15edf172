"""Each proposition says what its claim says, so Coq rejects the proof of a changed claim."""

from dataclasses import replace

import pytest
from coq_claims import STATEMENT, WRONG_STATEMENTS

from mutation_audit.mutants import generate_mutants
from proofs.lemma_3_1 import a_proof
from rrla.coq.compiler import Compiler
from rrla.coq.project import Project
from rrla.coq.translation import Translation
from rrla.ledger import Claim, Statement
from rrla.ledger.discovery import find_statement, load_statements


@pytest.mark.coq
@pytest.mark.parametrize("change", WRONG_STATEMENTS)
def test_coq_rejects_a_wrong_claim(change):
    failures = Project([WRONG_STATEMENTS[change]]).run().failures
    assert "Proofs/Remark_3_3.v" in failures[STATEMENT.id]


@pytest.mark.coq
@pytest.mark.parametrize(("term", "agrees"), [("(2*R_max)^2 * p_miss", True), ("p_miss", False)])
def test_defined_name_must_equal_the_handwritten_definition(term, agrees):
    claims, quantities = [Claim("c", "a_proof >= 0", coq="c")], [replace(a_proof, term=term)]
    statement = Statement(id="trial", title="A", quantities=quantities, claims=claims, coq=[])
    error = Compiler(Project([statement]).sources).compile(["Claims.Trial"])["Claims.Trial"].error
    assert not error if agrees else "Unable to unify" in error


@pytest.mark.coq
def test_coq_does_not_refute_a_true_rival():
    statement = find_statement("theorem-3.2").statement
    first_claim, *other_claims = statement.claims
    rivals = [replace(rival, formula=first_claim.corrected) for rival in first_claim.rivals]
    changed = replace(statement, claims=[replace(first_claim, rivals=rivals), *other_claims])
    module = "Proofs.Theorem_3_2"
    assert "Theorem_3_2.v" in Compiler(Project([changed]).sources).compile([module])[module].error


@pytest.mark.parametrize("id", load_statements())
def test_every_mutant_of_a_claim_translates_to_another_proposition(id):
    """The record then does not cover the mutant, which has no label until Coq accepts it."""
    statement = find_statement(id).statement
    translation = Translation(statement, ())
    for claim in statement.claims:
        formula = statement.parse_formula(claim.true_formula)
        mutants = generate_mutants(formula, statement.vocabulary)
        assert translation.translate_formula(formula) not in map(
            translation.translate_formula, mutants
        )


@pytest.mark.parametrize(
    ("formula", "expected", "conditions"),
    [
        ("T - (V - 1) == -2^2", "INR (T p) - (INR (V p) - 1) = - 2 ^ 2", []),
        ("(-2)^T != 1/(2*V)", "(- 2) ^ T p <> 1 / (2 * INR (V p))", ["2 * INR (V p) <> 0"]),
        ("eta^(T - 1) > 0", "Rpower (eta p) (INR (T p) - 1) > 0", ["0 < eta p"]),
        ("sqrt(eta) < log(T)", "sqrt (eta p) < ln (INR (T p))", ["0 <= eta p", "0 < INR (T p)"]),
        (
            "E(1/r0(x)) <= 3/0.5",
            "sum (inputs p) (fun x => pi p x * (1 / r0 p x)) <= 3 / (1 / 2)",
            ["(forall x, In x (inputs p) -> r0 p x <> 0)"],
        ),
        (
            "min(pi(x) for x) <= max(1, 2, 3)",
            "minimum (inputs p) (fun x => pi p x) <= Rmax (Rmax 1 2) 3",
            ["inputs p <> []"],
        ),
    ],
)
def test_formula_is_translated_with_its_side_conditions(formula, expected, conditions):
    statement = Statement(id="mine", title="", claims=[Claim("mine", formula)])
    translation, tree = Translation(statement, ()), statement.parse_formula(formula)
    assert translation.translate_formula(tree) == expected
    assert translation.list_side_conditions(tree) == conditions
