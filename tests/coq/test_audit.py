"""A proof that is admitted, assumes an axiom or proves another proposition is not accepted."""

import re

import pytest

from rrla.coq.project import Project
from rrla.coq.record import is_recorded, write_record
from rrla.ledger.discovery import find_statement

pytestmark = pytest.mark.coq

ID, OTHER_ID = "equation-1", "equation-2"
ADMITTED = "Theorem @_hold : @_claim. Admitted."
ERROR_BY_PROOF = {
    ADMITTED: "assumes .*hypotheses_hold",
    "Axiom all : forall P : Prop, P. Definition @_hold := all @_claim.": "assumes .*all",
    "Module Classical_Prop. Axiom classic : False. End Classical_Prop. "
    "Theorem @_hold : @_claim. elim Classical_Prop.classic. Qed.": "Not equal|assumes",
    "Definition @_claim := True. Definition @_hold := Logic.I.": "expected to have type",
    "Unset Guard Checking. Fixpoint loop (n : nat) : @_claim := loop n. "
    "Definition @_hold := loop O.": "assumes .*loop",
    # The measure tier's axioms are not permitted in the finite tier.
    "From Coq Require Epsilon. Theorem @_hold : @_claim. "
    "destruct (Epsilon.epsilon_statement (fun _ => True) (inhabits O)); exact unused. Qed.": (
        "assumes .*epsilon_statement"
    ),
}


def replace_proof(coq_directory, proof):
    path = coq_directory / "Proofs" / "Equation_1.v"
    text = path.read_text().replace("hypotheses_hold", "unused")
    path.write_text(text + proof.replace("@", "hypotheses") + "\n")


@pytest.mark.parametrize("proof", ERROR_BY_PROOF)
def test_unsound_proof_is_rejected_and_not_recorded(coq_directory, proof):
    replace_proof(coq_directory, proof)
    project = Project([find_statement(ID).statement])
    run = project.run()
    assert re.search(ERROR_BY_PROOF[proof], " ".join(run.failures[ID].split()))
    assert run.theorems == []
    write_record(project, run)
    assert not is_recorded(project, project.files[0])


def test_shared_audit_blames_only_the_faulty_statement(coq_directory, run):
    replace_proof(coq_directory, ADMITTED)
    result = run("prove", ID, OTHER_ID)
    assert result.exit_code == 1
    assert re.findall(r"^(\S+): +FAILED", result.stdout, re.M) == [ID]
    assert "hypotheses_hold" in result.stdout
