"""The corrigenda, and the paragraph on each finding for a referee's report."""

import re
from dataclasses import replace
from fractions import Fraction
from importlib.metadata import version

import pytest
from latex_compiler import compile_latex, requires_pdflatex, wrap_in_article

import rrla
from rrla import api
from rrla.render.document import Section, latex
from rrla.render.document.markdown import Markdown
from rrla.render.view import claims, findings, routes, witness
from rrla.render.view.corrigendum import build_corrigendum

MAX_PAGE_COUNT = 9
each_source = pytest.mark.parametrize("source", ["paper", "lecture"])
render_line, render_blocks = Markdown().render_line, Markdown().render_blocks


@pytest.fixture
def cached_verify(monkeypatch, ledger):
    def verify(*ids):
        return replace(ledger, statements=[ledger[id] for id in ids])

    monkeypatch.setattr(api, "verify", verify)


def get_parts(ledger):
    """Return the parts of the paper's corrigendum, by anchor."""
    document = build_corrigendum(ledger, ledger.sources[0])
    return {block.anchor: block for block in document.blocks if isinstance(block, Section)}


def replace_result(ledger, result):
    return replace(ledger, statements=[result if r.id == result.id else r for r in ledger])


@requires_pdflatex
@each_source
def test_corrigendum_compiles_without_overfull_lines(run, cached_verify, tmp_path, source):
    text = run("corrigendum", source, "--format", "tex").stdout
    assert "U+" not in text, "a character has no LaTeX form"
    log = compile_latex(text, tmp_path)
    assert "Overfull" not in log
    assert int(re.search(r"\((\d+) pages?", log)[1]) <= MAX_PAGE_COUNT


@each_source
def test_corrigendum_has_its_version_and_each_finding_once(cached_verify, ledger, source):
    text = rrla.corrigendum(source)
    assert f"rrla {version('rrla')}" in text
    for finding in (finding for finding in ledger.findings if finding.result.source == source):
        result = finding.result
        fields = (
            [result.proof_finding] if finding.kind == "gap" else [result.finding, result.damage]
        )
        for paragraph in filter(None, "\n\n".join(fields).split("\n\n")):
            assert (
                text.count(paragraph if paragraph.startswith("$$") else render_line(paragraph)) == 1
            )


def test_faults_are_in_rank_order_and_the_construction_is_in_the_appendix(ledger):
    parts = get_parts(ledger)
    assert [section.anchor for section in parts["faults"].blocks][:3] == [
        "error-theorem-3.2",
        "gap-theorem-3.1",
        "error-remark-3.3",
    ]
    recipe = render_line(ledger["remark-3.3"].constructions[0].recipe)
    assert [name for name, part in parts.items() if recipe in render_blocks([part])] == ["appendix"]


def test_theorems_are_named_only_if_coq_has_accepted_them(ledger):
    result = ledger["theorem-3.2"]
    certificate = result.claims[0].certificate
    text = render_blocks([get_parts(ledger)["checks"]])
    for theorem in (certificate.true_form, certificate.refutation):
        assert theorem.name.rpartition(".")[2] in text
    unproved = replace(result, claims=[replace(c, assurance="tested") for c in result.claims])
    assert "Theorem_3_2" not in render_blocks(get_parts(replace_result(ledger, unproved)).values())


def test_an_inherited_fault_gets_no_proof_of_its_own(cached_verify, ledger):
    result, text = ledger["theorem-4.2"], rrla.corrigendum()
    assert render_line(result.our_steps[0].text) not in text
    assert result.claims[0].certificate.true_form.name.rpartition(".")[2] in text


def test_a_failed_check_gives_status_1_and_no_document(run, monkeypatch, ledger):
    failed = replace(ledger, statements=[replace(ledger["theorem-3.2"], failures=["mismatch"])])
    monkeypatch.setattr(api, "verify", lambda *ids: failed)
    outcome = run("corrigendum")
    assert (outcome.exit_code, outcome.stdout, "mismatch" in outcome.stderr) == (1, "", True)


@pytest.mark.parametrize("arguments", [["book"], ["paper", "--format", "pdf"]])
def test_an_unknown_source_or_format_gives_status_2(run, arguments):
    assert run("corrigendum", *arguments).exit_code == 2


def test_a_reading_is_not_labelled_as_printed(ledger):
    result = ledger["lecture-fact-6"]
    for claim in result.claims:
        blocks = [
            *claims.build_claim(result, claim, claims.NotationScope()),
            *routes.build_formula_texts(claim),
        ]
        has_printed_label = bool(re.search("As printed|\nprinted: ", render_blocks(blocks)))
        assert has_printed_label == (not claim.reading_of and not claim.ours)


def test_values_quoted_in_the_covariance_prose_are_the_computed_ones(ledger):
    result = ledger["theorem-3.2"]
    values = {rival.label: str(rival.witness.right) for rival in result.claims[0].rivals}
    assert next(value for label, value in values.items() if "plus" in label) in result.damage
    assert next(value for label, value in values.items() if "tempting" in label) in result.finding


def test_referee_paragraph_has_both_formulas_with_their_hypotheses(ledger):
    for result in ledger.errata:
        claim, text = (
            result.refuted_claims[0],
            render_blocks(findings.build_referee_paragraph(result)),
        )
        assert render_line(result.damage) in text and render_line(result.scope) in text
        for tested in (claim.printed, claim.true_form):
            assert tested.formula.latex in text
            assert all(render_line(item.typeset_name) in text for item in tested.assumptions)


@requires_pdflatex
def test_referee_paragraphs_compile_without_overfull_lines(ledger, tmp_path):
    results = [result for result in ledger if result.is_erratum or result.proof_finding]
    fragments = (findings.build_referee_paragraph(result, ledger.sources) for result in results)
    body = "\n\n".join(map(latex.render_fragment, fragments))
    assert "U+" not in body
    assert "Overfull" not in compile_latex(wrap_in_article(body), tmp_path)


def test_witness_text_has_the_values_that_establish_the_hypotheses(ledger):
    result = ledger["remark-3.3"]
    text = " ".join(witness.describe_witness(result, result.refuted_claims[0]))
    # One point selects the second label with probability 1/5, and r₀ʲ is then −1/5, not 1/5.
    assert f"$a(1) = {Fraction(1, 5) * Fraction(2, 5) ** 2}$" in text
    assert rf"(\hat{{f}} = 1) = {Fraction(4, 5) ** 4}$" in text
    assert "63/256" in render_line(witness.describe_refutation(ledger["theorem-3.2"].claims[0]))


@pytest.mark.parametrize(
    ("relation", "bound", "expected"),
    [("<=", Fraction(1, 3), "exceeds"), (">=", Fraction(1), "is below"), ("<", 0, "not negative")],
)
def test_contradiction_names_the_direction_of_the_violation(ledger, relation, bound, expected):
    tested = ledger["theorem-3.2"].claims[0].printed
    comparison = replace(tested.witness, right=Fraction(bound))
    text = render_line(
        witness.describe_contradiction(replace(tested, relation=relation), comparison)
    )
    assert "$M(x, z) = 119/256$" in text and expected in text


def test_instance_text_lists_every_probability_answer_and_reward(ledger):
    comparison = ledger["theorem-3.2"].claims[0].printed.witness
    text = witness.describe_instance(replace(comparison, problem=rrla.example("ratio-above-one")))
    assert " ".join(re.findall(r"\([^()]*,[^()]*\)", text)).replace(r"\cdot", "·") == (
        "(1, ·) (1/4, 1/4) (2, ·) (1/3, 1/6) (1, 1) (2, 2) (1, 1) "
        "(1, 1, ·, 0) (3, -1) (1, 2, ·, 0) (-1, 4) (2, 1, ·, 0) (1, -4) (2, 2, ·, 0) (-4, 4) "
        "(x, 1, ·, h) (2, -3) (x, 2, ·, h) (-3, 2)"
    )
