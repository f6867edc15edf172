"""The output of `verify`, `explain` and `verify --markdown`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len

from rrla.ledger.discovery import load_statements
from rrla.ledger.results import CheckedStep
from rrla.render import ledger_terminal, messages, paper_map
from rrla.render.document.prose import convert_prose_to_unicode
from rrla.render.document.terminal import render_line
from rrla.render.document.unicode_math import convert_to_unicode
from rrla.render.view import findings, statement

ROOT = Path(__file__).parents[2]


def remove_whitespace(text):
    return "".join(text.split())


def contains_prose(output, prose):
    return remove_whitespace(convert_prose_to_unicode(prose)) in remove_whitespace(output)


@pytest.fixture
def summary(ledger, capsys):
    ledger_terminal.print_ledger(ledger, in_detail=False)
    return capsys.readouterr().out


def test_findings_are_in_the_order_of_their_ranks(ledger):
    assert [(finding.result.id, finding.kind) for finding in ledger.findings][:4] == [
        ("theorem-3.2", "error"),
        ("theorem-3.1", "gap"),
        ("lecture-fact-6", "error"),
        ("remark-3.3", "error"),
    ]


def test_summary_fits_80_columns_and_names_every_statement(summary):
    lines = summary.splitlines()
    assert len(lines) <= 110 and max(map(cell_len, lines)) <= 80
    assert all(id in summary for id in load_statements())
    assert "conditional" not in summary.replace("conditional-mean", "").replace(
        "conditional mean", ""
    )


def test_summary_has_a_fault_and_a_repair_for_each_finding(ledger, summary):
    for finding in ledger.findings:
        result = finding.result
        repair = result.proof_repair if finding.kind == "gap" else result.repair
        assert repair and contains_prose(summary, repair)
        assert contains_prose(summary, findings.get_fault(finding))
    assert all(result.scope in " ".join(summary.split()) for result in ledger)


def test_summary_has_both_covariance_formulas_and_each_routes_value(ledger, summary):
    claim = ledger["theorem-3.2"].claims[0]
    for tested in (claim.printed, claim.corrected):
        assert contains_prose(summary, f"${tested.formula.latex}$")
    simulated = messages.format_value(claim.printed.witness.left["simulated"])
    assert re.search(rf"-175/512 ✗ +119/256 ✓ +119/256 +119/256 +{re.escape(simulated)}", summary)


@pytest.mark.parametrize("change", [{"assurance": "tested"}, {"failures": ["mismatch"]}])
def test_conclusion_is_withheld_unless_the_main_results_are_proved(ledger, summary, change):
    paper, lecture = ledger.sources
    assert summary.startswith(paper.conclusion[:30])
    results = [replace(r, **change) if r.id == "theorem-3.1" else r for r in ledger]
    assert findings.describe_conclusions(replace(ledger, statements=results)) == [
        lecture.conclusion
    ]


def test_proof_status_counts_the_steps_that_no_solver_has_proved(ledger):
    proved, argued = CheckedStep("", "proved", "z3"), CheckedStep("", "argued", "")
    result = replace(ledger["equation-2"], proof="checked", steps=[proved])
    assert messages.format_proof_status(result) == "steps checked"
    assert "1 of 2" in messages.format_proof_status(replace(result, steps=[proved, argued]))


@pytest.mark.parametrize("id", load_statements())
def test_explanation_is_under_150_lines_and_names_existing_files(ledger, id, capsys):
    result = ledger[id]
    ledger_terminal.print_explanation(result, ledger.sources)
    output = capsys.readouterr().out
    assert output.count("\n") < 150
    assert all(
        (ROOT / path).is_file() and path in output for _, path in statement.list_paths(result)
    )
    assert ("\nCounterexample\n" in output) == result.is_erratum
    for _, expression in (step for d in statement.select_derivations(result) for step in d.steps):
        assert remove_whitespace(convert_to_unicode(expression.latex)) in remove_whitespace(output)


@pytest.mark.parametrize("id", load_statements())
def test_full_explanation_has_every_claim_and_no_raw_latex(ledger, id, capsys):
    result = ledger[id]
    ledger_terminal.print_explanation(result, ledger.sources, full=True)
    output = capsys.readouterr().out
    for claim in result.claims:
        assert contains_prose(output, f"${claim.true_form.formula.latex}$")
        assert not claim.certificate or claim.certificate.true_form.name in output
    assert not re.findall(
        r".*(?:\$|\\[a-z]{2}).*", re.sub(r"(?s)\nIn Coq\n.*?\n\n(?=\w)", "", output)
    )
    assert {step.by for step in result.steps if step.outcome == "argued"} <= {
        "",
        *load_statements(),
    }


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("lemma-3.1", {"gamma(x)", "a_tight"}),
        ("theorem-3.2", {"M(x, z)"}),
        ("theorem-4.2", {"tau"}),
    ],
)
def test_explanation_derives_the_statements_own_quantities(ledger, id, expected):
    assert expected <= {item.quantity.text for item in statement.select_derivations(ledger[id])}


def test_paper_map_is_under_40_kilobytes_and_links_each_statement(ledger):
    text = paper_map.render_paper_map(ledger)
    assert len(text.encode()) < 40_000
    assert all(
        f"]({path})" in text for result in ledger for _, path in statement.list_paths(result)
    )


def test_paper_map_is_fresh(ledger):
    stored = (ROOT / "paper_map.md").read_text(encoding="utf-8")
    assert stored == paper_map.render_paper_map(ledger), (
        "run: rrla verify --markdown > paper_map.md"
    )


def test_coq_count_follows_the_assurances(ledger):
    unproved = replace(ledger, statements=[replace(r, assurance="tested") for r in ledger])
    assert f" 0 of {len(ledger.statements)} " in messages.format_coq_count(unproved)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"assurance": "tested"}, ": not refuted;"),
        ({"assurance": "solver"}, ": formulas proved by z3;"),
        ({"verdict": "not-applicable"}, ": undecided;"),
        ({"agree_on": {"q": "the drifts"}}, "agree on the drifts, and share one formula"),
        ({"agree": False}, "DISAGREE"),
    ],
)
def test_status_says_no_more_than_the_evidence(ledger, change, expected):
    heading = statement.build_heading(replace(ledger["equation-2"], **change))
    assert expected in render_line(heading.line).plain
