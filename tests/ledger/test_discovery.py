"""Finding a statement by its id, and loading a user's module."""

import json

import pytest

import rrla
from rrla.ledger import (
    discovery,
)
from rrla.ledger.results import Ledger

MODULE = """
from proofs.lemma_3_1 import gamma
from rrla.ledger import Claim, Statement
print("noise")
statement = Statement(id="mine", title="Mine", quantities=[gamma], claims=[Claim("c", "{}")])
"""


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        (MODULE.format("gamma(x) <= R_max"), 0, '"verdict": "holds"'),
        (MODULE.format("gamma(x) == r0(x)"), 0, '"verdict": "false"'),
        (MODULE.format("gamma(x)/0 == 1"), 1, "decided on no instance"),
        (MODULE.format("gama(x) <= 1"), 2, "line 5: at position 1: unknown name 'gama'"),
        (MODULE.format("T > 0").replace("[gamma]", "gamma"), 2, "line 5: quantities: give a list"),
        (MODULE.format("T > 0").replace("id=", "examples=[1], id="), 2, "line 5: examples: give"),
        ("from rrla.ledger import Step\nStep('s', then='a <')", 2, "line 2: at position 4"),
        ("from rrla.ledger import Step\nStep('s', given='a < 1', then='a < 2')", 2, "given: give"),
        ("raise SystemExit(0)", 2, "line 1: SystemExit"),
        ("x = 1", 2, "must define `statement"),
        ("x = (", 2, "SyntaxError"),
        ("\n1/0", 2, "line 2: ZeroDivisionError"),
    ],
)
def test_user_module_gives_a_verdict_or_one_error(run, tmp_path, text, status, expected):
    (tmp_path / "mine.py").write_text(text, encoding="utf-8")
    result = run("verify", tmp_path / "mine.py", "--json")
    assert result.exit_code == status
    assert expected in (result.stderr if status == 2 else json.dumps(json.loads(result.stdout)))


def test_each_module_imports_its_own_sibling(tmp_path):
    for directory, formula in {"one": "T >= 1", "two": "T < 1"}.items():
        (tmp_path / directory).mkdir()
        (tmp_path / directory / "sibling.py").write_text(f"FORMULA = {formula!r}")
        text = "import sibling" + MODULE.replace('"{}"', "sibling.FORMULA")
        (tmp_path / directory / "mine.py").write_text(text)
    ledger = rrla.verify(tmp_path / "one/mine.py", tmp_path / "two/mine.py")
    assert [result.verdict for result in ledger] == ["holds", "false"]


def test_aliases_of_an_id_select_one_statement():
    assert len(rrla.verify("equation-2", "Equation 2").statements) == 1


def test_problem_file_as_target_suggests_the_option(run):
    assert "--problem mine.toml" in run("verify", "mine.toml").stderr


def test_unknown_id_suggests_the_closest(run):
    result = run("explain", "theorem-32")
    assert result.exit_code == 2
    assert "Did you mean 'theorem-3.2'" in result.stderr
    assert "Choose from 'lemma-3.2', 'theorem-3.2'." in run("explain", "3.2").stderr


def test_empty_ledger_never_passes(run, monkeypatch):
    assert not Ledger([], 0, 0, [], []).ok
    monkeypatch.setattr(discovery, "_import_modules", list)
    discovery.load_statements.cache_clear()
    process = run("verify", "--json")
    assert (process.exit_code, process.stdout) == (2, "")
    assert "there are no statements" in process.stderr
