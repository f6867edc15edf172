"""A recorded label lasts only while the claim, its definitions and its proof are unchanged."""

import json
from dataclasses import replace

import pytest
from coq_claims import STATEMENT, WRONG_STATEMENTS

import rrla
from rrla.coq import get_certificates
from rrla.coq.api import list_formalized_statements
from rrla.coq.audit import PERMITTED_AXIOMS
from rrla.coq.export import generate_editor_files, list_generated_paths
from rrla.coq.project import Project
from rrla.coq.record import RECORD_FILE, is_recorded, read_record
from rrla.ledger.checker import check_statement
from rrla.ledger.discovery import find_statement


def compute_assurance(statement):
    entry = replace(find_statement(statement.id), statement=statement)
    return check_statement(entry, certificates=get_certificates(statement)).assurance


@pytest.fixture(scope="module")
def whole_project():
    return Project(list_formalized_statements())


def test_record_covers_every_file(whole_project, ledger):
    stale_stems = [f.stem for f in whole_project.files if not is_recorded(whole_project, f)]
    assert stale_stems == [], "run: rrla prove --record"
    assert {result.assurance for result in ledger} == {"kernel"}
    assert {c.certificate.true_form.run for r in ledger for c in r.claims} == {"recorded"}


def test_committed_claims_and_project_file_are_fresh(whole_project):
    expected, directory = generate_editor_files(whole_project), whole_project.directory
    actual = {path: (directory / path).read_text(encoding="utf-8") for path in expected}
    assert actual == expected, "run: rrla prove --record"
    assert set(list_generated_paths(directory)) < set(expected)


def test_every_handwritten_module_is_checked(whole_project):
    sources = whole_project.sources
    used = sources.list_with_dependencies(file.audit_module for file in whole_project.files)
    assert [name for name in sources.texts.keys() - used if not name.startswith("Rational.")] == []


@pytest.mark.mathcomp
@pytest.mark.slow
def test_record_equals_a_new_run(coq_directory, run):
    expected = read_record(coq_directory)
    (coq_directory / RECORD_FILE).unlink()
    result = run("prove", "--record", "--json")
    output = json.loads(result.stdout)
    assert (result.exit_code, output["failures"], output["skipped"]) == (0, {}, [])
    assert read_record(coq_directory) == expected
    assert {t["id"] for t in output["theorems"]} == {s.id for s in list_formalized_statements()}
    for tier, axioms in PERMITTED_AXIOMS.items():
        theorems = [
            t for t in output["theorems"] if (".Measure." in t["name"]) == (tier != "finite")
        ]
        assert {axiom for theorem in theorems for axiom in theorem["axioms"]} == set(axioms)


@pytest.mark.coq
def test_new_run_needs_no_record(coq_directory):
    (coq_directory / RECORD_FILE).unlink()
    assert rrla.verify("equation-2")["equation-2"].assurance == "tested"
    result = rrla.verify("equation-2", prove=True)["equation-2"]
    assert (result.assurance, result.claims[0].certificate.true_form.run) == ("kernel", "now")


@pytest.mark.parametrize("name", [None, "Library/Analysis/.#Sums.v", "Library/Analysis/._Sums.v"])
def test_unchanged_copy_keeps_the_label_despite_editor_files(coq_directory, name):
    if name:
        (coq_directory / name).write_bytes(b"\x00\x05\x16\x07\xff")
    assert compute_assurance(STATEMENT) == "kernel"


@pytest.mark.parametrize("change", WRONG_STATEMENTS)
def test_changed_claim_loses_the_label(change):
    assert compute_assurance(WRONG_STATEMENTS[change]) == "tested"


@pytest.mark.parametrize(
    "name", ["Proofs/Remark_3_3.v", "Library/Analysis/Sums.v", "Definitions/Setting.v"]
)
def test_changed_file_loses_the_label(coq_directory, name):
    with (coq_directory / name).open("a") as file:
        file.write("Axiom all : forall P : Prop, P.\n")
    assert compute_assurance(STATEMENT) == "tested"


@pytest.mark.parametrize("text", ["<<<<<<< HEAD\n{}", "[]", '{"accepted": 3}'])
def test_damaged_record_is_one_error(coq_directory, run, text):
    (coq_directory / RECORD_FILE).write_text(text)
    result = run("verify", "equation-2")
    assert (result.exit_code, result.stdout) == (2, "")
    assert RECORD_FILE in result.stderr
