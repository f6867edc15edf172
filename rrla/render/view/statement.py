"""Views of one statement: its checks for `verify`, and its account for `explain` and the site."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from rrla.coq.sources import Sources
from rrla.ledger.notes import Source
from rrla.ledger.results import CheckedClaim, Derivation, Result, select_printed_claims
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Glossary,
    Items,
    Line,
    Listing,
    Math,
    Paragraph,
    Section,
    Strong,
    Verbatim,
    join_lines,
    make_paragraphs,
    make_section,
)
from rrla.render.view import claims, coq, findings, routes, witness
from rrla.render.view.claims import NotationScope
from rrla.setting.writer import dumps

SHARED_TEST_PATH = "tests/proofs/test_verdicts.py"
KINDS_WITH_TEST_FILE = ("lemma", "theorem", "corollary", "fact")
MAX_SUMMARY_CLAIMS, MAX_SUMMARY_DERIVATIONS = 8, 2


def format_status(result: Result) -> Line:
    verdict: Line = claims.build_badge(result)
    if result.kind:
        verdict = t"{messages.format_verdict(result)} ({verdict})"
    scope = f" ({result.scope[0].lower()}{result.scope[1:].rstrip('.')})" if result.scope else ""
    proof = f"; printed proof: {text}" if (text := messages.format_proof_status(result)) else ""
    return t"{verdict}{scope}{proof}; routes {messages.format_agreement(result)}"


def build_heading(result: Result) -> Paragraph:
    return Paragraph(t"{Strong(f'{result.id}: {result.title}')}: {format_status(result)}.")


def list_paths(result: Result) -> list[tuple[str, str]]:
    """Return the role and the path of the statement's module, test and Coq proofs."""
    paths = [("module", result.module)]
    if result.source != "reader":
        own_path = f"tests/proofs/test_{PurePosixPath(result.module).name}"
        is_major = any(kind in result.id.split("-") for kind in KINDS_WITH_TEST_FILE)
        has_own_file = is_major or result.kind in ("error", "slip")
        paths.append(("test", own_path if has_own_file else SHARED_TEST_PATH))
    return paths + [("Coq proof", path) for path in coq.list_proof_paths(result)]


def format_paths(result: Result) -> Line:
    return join_lines((t"{role} {Code(path)}" for role, path in list_paths(result)), "; ")


def build_failures(result: Result) -> Iterator[Block]:
    for failure in result.failures:
        yield Paragraph(Verbatim(f"FAILED {result.id}: {failure}"), "failure")


def build_checks(result: Result, typeset: bool) -> Iterator[Block]:
    """Yield the findings and each claim's values. Without `typeset`, formulas are as typed."""
    yield from _build_user_problem_notes(result)
    yield from findings.build_statement_findings(result)
    scope = NotationScope()
    if typeset:
        notation = scope.define_in_glossary(result, result.claims)
        yield from make_section("Notation", notation, folded=True)
    for claim in result.claims:
        formulas = (
            claims.build_claim(result, claim, scope)
            if typeset
            else routes.build_formula_texts(claim)
        )
        values = [*routes.build_value_table(claim), *routes.build_rejections(claim, False)]
        yield Section(
            claim.name if typeset else claims.format_claim_title(claim), [*formulas, *values]
        )
    yield Section("Evidence", [*_build_coverage(result), *build_dependencies(result)])


def build_summary(result: Result, sources: Sequence[Source]) -> list[Section]:
    """Return the statement, its findings, the first witness, the main derivations and the proof."""
    scope, refuted = NotationScope.from_source(result, sources), result.refuted_claims[:1]
    printed = refuted or select_printed_claims(result.claims)[:MAX_SUMMARY_CLAIMS]
    notation = scope.define_in_glossary(result, printed)
    formulas = [block for claim in printed for block in claims.build_claim(result, claim, scope)]
    if omitted_count := len(result.claims) - len(printed):
        notation.append(
            Paragraph(f"Not shown: {messages.format_count(omitted_count, 'more claim')}.")
        )
    witnesses = [
        block
        for claim in refuted
        for block in (*witness.build_witness(result, claim), *routes.build_witness_table(claim))
    ]
    statement = [*make_paragraphs(result.summary), *_build_user_problem_notes(result)]
    has_unexplained_gap = result.proof == "gap" and not (result.finding or result.proof_finding)
    shows_steps = has_unexplained_gap or not result.our_steps
    return [
        *make_section("Statement", [*statement, *formulas, *notation]),
        *make_section("What is wrong", findings.build_statement_findings(result)),
        *make_section("Counterexample", witnesses),
        *make_section("Derivation", routes.build_derivations(select_derivations(result))),
        *make_section("Proof", _build_our_proof(result)),
        *make_section(
            _get_printed_proof_title(result),
            claims.build_proof(result.steps if shows_steps else ()),
        ),
        *make_section("Evidence", () if result.our_steps else _build_coverage(result)),
    ]


def select_derivations(result: Result) -> list[Derivation]:
    """Return the derivations of the first quantities on the left of a claim, or else the first."""
    by_name = {item.quantity.text.partition("(")[0]: item for item in result.derivations}
    formulas = (claim.printed.formula.text for claim in select_printed_claims(result.claims))
    names = (name for text in formulas for name in re.findall(r"\w+", re.split("[=<>]", text)[0]))
    selected = [by_name[name] for name in dict.fromkeys(names) if name in by_name]
    return selected[:MAX_SUMMARY_DERIVATIONS] or [*result.derivations[:1]]


def build_sections(
    result: Result, sources: Sequence[Source], coq_sources: Sources | None = None
) -> list[Section]:
    """Return everything on `result`. `coq_sources` adds the definitions behind each theorem."""
    scope, printed = NotationScope(), select_printed_claims(result.claims)
    added = [claim for claim in result.claims if claim not in printed]
    statement = [*make_paragraphs(result.summary), *_build_user_problem_notes(result)]
    notes = [Items([make_paragraphs(aside) for aside in result.asides])] if result.asides else []
    key = "paper" if result.source == "beyond" else result.source
    glossaries = [claims.build_glossary(source) for source in sources if source.key == key]
    return [
        *make_section("Statement", statement, "statement"),
        *make_section("What is wrong", findings.build_statement_findings(result), "finding"),
        *make_section("Notation", scope.define_in_glossary(result, printed), "notation"),
        Section(
            "Claims",
            [_list_claims(result, printed, scope), *make_paragraphs(result.reading)],
            "claims",
        ),
        *make_section("Proof", _build_our_proof(result), "proof"),
        *make_section("Counterexample", _build_witnesses(result), "witness"),
        *make_section(
            _get_printed_proof_title(result), claims.build_proof(result.steps), "printed-proof"
        ),
        *make_section("Our additions", _build_additions(result, added, scope), "additions"),
        *make_section("Notes", notes, "notes"),
        *make_section(
            "Derivations",
            routes.build_derivations(result.derivations, with_symbols=True),
            "derivations",
        ),
        *make_section("In Coq", coq.build_propositions(result, scope, coq_sources), "coq"),
        *make_section("Tests on instances", _build_tests(result), "tests"),
        *make_section("Glossary", glossaries, "glossary"),
    ]


def build_dependencies(result: Result) -> Iterator[Block]:
    if result.uses:
        yield Paragraph(t"It rests on {claims.link_statements(result.uses)}.", "aside")
    if result.touches:
        yield Paragraph(t"Resting on it: {claims.link_statements(result.touches)}.", "aside")


def _get_printed_proof_title(result: Result) -> str:
    return f"The {'printed ' * result.is_printed}proof, step by step"


def _build_user_problem_notes(result: Result) -> list[Block]:
    return [Paragraph(Verbatim(line)) for line in messages.describe_user_problem(result)]


def _list_claims(result: Result, listed: Sequence[CheckedClaim], scope: NotationScope) -> Items:
    return Items([claims.build_claim(result, claim, scope) for claim in listed])


def _build_additions(
    result: Result, added: Sequence[CheckedClaim], scope: NotationScope
) -> Iterator[Block]:
    if added:
        yield from scope.define_in_glossary(result, added)
        yield _list_claims(result, added, scope)
    yield from claims.build_proof(result.additions_steps)


def _build_our_proof(result: Result) -> Iterator[Block]:
    yield from claims.build_proof(result.our_steps)
    if result.our_steps and result.assurance == "kernel":
        yield Paragraph(
            coq.describe_evidence(result, select_printed_claims(result.claims)), "aside"
        )
    elif result.our_steps:
        yield Paragraph("No machine has checked this argument as a whole.", "aside")


def _build_witnesses(result: Result) -> Iterator[Block]:
    previous_case = None
    for claim in result.refuted_claims:
        comparison, blocks = claim.printed.witness, witness.build_witness(result, claim)
        if comparison.case == previous_case:
            blocks = [Paragraph(t"The same instance serves. {witness.describe_refutation(claim)}")]
        elif comparison.problem:
            file = Listing(dumps(comparison.problem), "toml")
            blocks.append(Section("As a problem file", [file], folded=True))
        previous_case = comparison.case
        yield Section(f"Witness against “{claim.name}”", blocks)
    if result.is_erratum:
        yield from make_section(
            "Why it is a counterexample", claims.build_proof(result.witness_steps)
        )


def _build_tests(result: Result) -> Iterator[Block]:
    for claim in result.claims:
        if claim.printed.testable or claim.true_form.testable:
            blocks = [*routes.build_formula_texts(claim), *routes.build_value_table(claim)]
            for extent in claim.true_form.identities:
                blocks.append(Paragraph(t"sympy proves it {Verbatim(extent)}.", "aside"))
            blocks += routes.build_rejections(claim, with_witnesses=True)
            yield Section(claims.format_claim_title(claim), blocks, folded=True)
    names: list[tuple[Line, Line]] = [
        (Code(entry.name.text), t"{Math(entry.name.latex)}{_describe_missing_routes(entry.lacks)}")
        for entry in result.notation
    ]
    yield from make_section("The names, as typed", [Glossary(names)] if names else [], folded=True)
    yield from _build_coverage(result)


def _describe_missing_routes(reasons: Mapping[str, str]) -> str:
    return "".join(f". No {route} route: {reason.rstrip('.')}" for route, reason in reasons.items())


def _build_coverage(result: Result) -> Iterator[Block]:
    sizes = f" The sizes tried were {messages.format_sizes(result.sizes)}." if result.sizes else ""
    coverage = "; ".join(result.reach)
    yield Paragraph(t"{coverage[:1].upper()}{coverage[1:]}.{sizes}{coq.format_caveats(result)}")
    for construction in result.constructions:
        yield Paragraph(
            f"The formulas of “{construction.case}” agree with enumeration on "
            f"{messages.format_count(len(construction.members), 'small member')} of its family."
        )
