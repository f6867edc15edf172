"""Each erratum's script is standalone, reproduces the ledger's numbers, and can fail."""

import ast
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from proofs import scripts
from rrla.render import site

SCRIPTS = sorted(Path(scripts.__file__).parent.glob("[!_]*.py"))
MAX_LINE_COUNT = 45


def index_errata_by_script(ledger):
    return {
        Path(site.get_statement_paths(result.id)["script"]).name: result for result in ledger.errata
    }


def run_script(path):
    command = [sys.executable, "-I", "-S", path]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def find_numeric_witness(result):
    """Where only Coq refutes the printed limit, a script refutes its finite form, a rival."""
    witness = result.refuted_claims[0].printed.witness
    rivals = (rival.witness for claim in result.claims for rival in claim.rivals)
    return next(rivals) if witness.by_kernel else witness


def get_strictness_offset(module):
    """A strict inequality is still refuted when its two sides are equal."""
    verdict = ast.unparse(module.body[-1])
    return " + 1" if "true < printed" in verdict else " - 1" if "true > printed" in verdict else ""


def test_the_scripts_are_those_of_the_errata(ledger):
    assert {path.name for path in SCRIPTS} == set(index_errata_by_script(ledger))


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_finds_the_ledgers_numbers(path, ledger):
    assert len(path.read_text(encoding="utf-8").splitlines()) <= MAX_LINE_COUNT
    process = run_script(path)
    assert process.returncode == 0, process.stderr
    assert process.stdout.isascii()  # any console can show it
    witness = find_numeric_witness(index_errata_by_script(ledger)[path.name])
    for label, value in (("printed", witness.right), ("true", witness.exact)):
        (text,) = re.findall(rf"^{label}\b.*: (\S+)$", process.stdout, re.MULTILINE)
        if isinstance(value, Fraction):
            assert Fraction(text) == value
        else:  # an irrational number or a limit, which the ledger encloses
            slack = Fraction(1, 10**9)
            assert value.low - slack <= Fraction(text) <= value.high + slack


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.stem)
def test_a_script_fails_if_the_printed_value_is_true(path, tmp_path):
    module = ast.parse(path.read_text(encoding="utf-8"))
    module.body[-1:-1] = ast.parse(f"printed = true{get_strictness_offset(module)}").body
    (tmp_path / path.name).write_text(ast.unparse(module), encoding="utf-8")
    process = run_script(tmp_path / path.name)
    assert (process.returncode, process.stderr.strip()) == (1, "not confirmed")
