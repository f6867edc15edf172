"""`rrla prove` on machines with each kind of Coq installation, and with none."""

import json
import os
import shlex
import shutil
import subprocess

import pytest

import rrla
from rrla.coq import project, toolchain
from rrla.coq.record import read_record, write_record
from rrla.ledger.discovery import find_statement

FINITE_ID, TWO_TIER_ID = "equation-1", "lemma-3.2"


def install_script(directory, name, body):
    (directory / name).write_text(f"#!/bin/sh\n{body}\n")
    (directory / name).chmod(0o755)


@pytest.fixture
def without_mathcomp(monkeypatch):
    def fingerprint(installed, tier):
        return toolchain.fingerprint_libraries(installed, tier) if tier == "finite" else None

    monkeypatch.setattr(project, "fingerprint_libraries", fingerprint)


def test_without_coq_files_are_written_and_status_is_2(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("prove", TWO_TIER_ID, "--json", "--out", tmp_path / "out")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "apt install coq" in result.stderr
    listed_paths = (tmp_path / "out" / "_CoqProject").read_text().splitlines()[2:]
    assert "Proofs/Measure/Lemma_3_2.v" in listed_paths
    assert all((tmp_path / "out" / path).exists() for path in listed_paths)
    assert rrla.verify(FINITE_ID)[FINITE_ID].assurance == "kernel"


@pytest.mark.coq
def test_rocq_is_used_where_there_is_no_coqc(monkeypatch, tmp_path):
    command = shlex.join(toolchain.find_toolchain().compile_command)
    script = f'[ "$1" = compile ] && shift && PATH={shlex.quote(os.environ["PATH"])} {command} "$@"'
    install_script(tmp_path, "rocq", script)
    monkeypatch.setenv("PATH", str(tmp_path))
    run = rrla.prove(FINITE_ID)
    assert (run.ok, {theorem.id for theorem in run.theorems}) == (True, {FINITE_ID})


def test_missing_standard_library_is_status_2(run, monkeypatch, tmp_path):
    install_script(tmp_path, "rocq", 'echo "Error: Cannot find a physical path" >&2; exit 1')
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("prove", FINITE_ID)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard library" in result.stderr and "Cannot find a physical path" in result.stderr


@pytest.mark.coq
def test_without_mathcomp_the_measure_tier_is_skipped(without_mathcomp, run):
    result = run("prove", TWO_TIER_ID, "--json")
    output = json.loads(result.stdout)
    assert (result.exit_code, output["failures"]) == (0, {})
    assert {".Measure." in theorem["name"] for theorem in output["skipped"]} == {True}
    assert {".Measure." in theorem["name"] for theorem in output["theorems"]} == {False}
    assert "libcoq-mathcomp-analysis" in run("prove", TWO_TIER_ID).stdout


@pytest.mark.coq
def test_skipped_theorem_earns_no_label_and_no_record(without_mathcomp, coq_directory):
    result = rrla.verify(TWO_TIER_ID, prove=True)[TWO_TIER_ID]
    assert result.failures == []
    assert result.assurance != "kernel" or result.scope
    (coq_directory / "record.json").unlink()
    lemma_project = project.Project([find_statement(TWO_TIER_ID).statement])
    write_record(lemma_project, lemma_project.run())
    record = read_record(coq_directory)
    assert (list(record["finite"]), record["measure"]) == ([TWO_TIER_ID], {})


@pytest.mark.coq
@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("coq_makefile"), reason="needs coq_makefile")
def test_exported_project_builds_without_python(without_mathcomp, run, tmp_path):
    output_directory = tmp_path / "for a sceptic"
    arguments = "prove", "lecture-lemma-1", "--out", output_directory
    assert run(*arguments).exit_code == 0
    script = "coq_makefile -f _CoqProject -o Makefile && make -j2"
    assert "Axioms:" in subprocess.check_output(script, shell=True, cwd=output_directory, text=True)
    assert run(*arguments).exit_code == 0
    (output_directory / "README").write_text("my notes")
    assert run(*arguments).exit_code == 2
    assert (output_directory / "README").read_text() == "my notes"


@pytest.mark.parametrize("arguments", [["theorem-9"], ["mine.py"], [FINITE_ID, "--record"]])
def test_bad_request_is_status_2(run, arguments):
    assert run("prove", *arguments).exit_code == 2
