"""A statement with a generalization has a theorem in each tier."""

from dataclasses import replace

import pytest

from rrla.coq.project import Project
from rrla.coq.record import get_certificates
from rrla.ledger.discovery import find_statement, load_statements

GENERALIZED_IDS = [id for id, entry in load_statements().items() if entry.statement.generalization]


def list_propositions(statement):
    return {
        file.tier: {goal.proposition: goal.text for goal in file.goals}
        for file in Project([statement]).files
    }


def test_claim_is_stated_in_both_tiers_unless_it_names_one():
    finite, measure = list_propositions(
        find_statement("section-1.2-optimal-predictor").statement
    ).values()
    assert "conditioning_claim" in finite.keys() & measure.keys()
    assert "optimum_claim" in finite.keys() - measure.keys()
    assert "optimal_claim" in measure.keys() - finite.keys()


def test_generalization_replaces_the_instances_and_the_ranges():
    finite, measure = list_propositions(find_statement("lecture-theorem-4").statement).values()
    assert {"valid_tree", "pasts"} <= set(finite["martingale_claim"].replace("(", " ").split())
    assert {"valid_process", "for_almost_every"} <= set(measure["martingale_claim"].split())


def test_general_theorem_keeps_the_finite_refutation():
    certificate = get_certificates(find_statement("lecture-fact-6").statement)["(7)"]
    assert certificate.true_form.name == "RRLA.Proofs.Measure.Lecture_fact_6.confidence_holds"
    assert certificate.refutation.name == "RRLA.Proofs.Lecture_fact_6.confidence_refuted"


def test_indicator_equal_to_zero_translates_to_the_negated_predicate():
    statement = find_statement("lecture-remark-2").statement
    claim = replace(statement.claims[0], printed="loss_is_measurable(i, k) == 0")
    (measure,) = list_propositions(replace(statement, claims=[claim])).values()
    predicate = "is_measurable (F p k) (suffered p (i - 1))"
    expected = rf"({predicate} /\ 0 = 1 \/ ~ {predicate} /\ 0 = 0)"
    assert expected in " ".join(measure["measurable_claim"].split())


@pytest.mark.parametrize("id", GENERALIZED_IDS)
def test_every_printed_claim_has_a_recorded_general_theorem(id):
    statement = find_statement(id).statement
    certificates = get_certificates(statement)
    printed = [certificates[claim.name] for claim in statement.claims if not claim.ours]
    assert {(c.tier, c.true_form.run) for c in printed} == {("measure", "recorded")}
