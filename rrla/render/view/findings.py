"""Views of findings: each fault with its repair, their summary, and a referee's paragraph."""

import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version

from rrla.ledger.notes import Source
from rrla.ledger.results import Finding, Ledger, Result
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Glossary,
    Line,
    Link,
    Math,
    Paragraph,
    Section,
    Strong,
    join_lines,
    make_paragraphs,
)
from rrla.render.view import claims, coq, routes, witness


def link_result(result: Result) -> Link:
    return Link(messages.format_name(result), result.id)


def build_full_text(result: Result) -> list[Block]:
    """The note on a possible extraction artifact always accompanies the finding."""
    return make_paragraphs(f"{result.finding} {result.damage}".strip())


def get_fault(finding: Finding) -> str:
    """Return the fault in one sentence: the headline, or else the finding's first sentence."""
    result, is_gap = finding.result, finding.kind == "gap"
    headline = result.proof_headline if is_gap else result.headline
    text = result.proof_finding if is_gap else result.finding
    return headline or re.split(r"(?<=\.)\s+(?![a-z])", text)[0]


def build_repair(finding: Finding) -> list[Block]:
    repair = finding.result.proof_repair if finding.kind == "gap" else finding.result.repair
    return [Paragraph(t"{Strong('Repair:')} {repair}")] if repair else []


def format_finding_title(finding: Finding, name: Line) -> Line:
    return t"Proof of {name}" if finding.kind == "gap" else name


def describe_conclusions(ledger: Ledger) -> list[str]:
    """Return each source's conclusion, if Coq proves the true forms of all its main results."""
    proved_ids = {
        result.id
        for result in ledger
        if result.assurance == "kernel"
        and not result.failures
        and result.verdict != "not-applicable"
    }
    sources = (source for source in ledger.sources if source.main_results)
    return [source.conclusion for source in sources if proved_ids >= set(source.main_results)]


def build_legend(findings: Sequence[Finding]) -> list[Block]:
    kinds = [kind for kind in messages.KIND_MEANINGS if any(f.kind == kind for f in findings)]
    entries = [(claims.build_kind_badge(kind), messages.KIND_MEANINGS[kind]) for kind in kinds]
    return [Glossary(entries)] if entries else []


def build_summary(ledger: Ledger, with_ids: bool) -> Iterator[Section]:
    """Yield a section for each finding. With `with_ids`, statements go by id, as on a terminal."""

    def format_names(results: Sequence[Result]) -> Line:
        return join_lines(Code(r.id) if with_ids else link_result(r) for r in results)

    for number, finding in enumerate(ledger.findings, 1):
        result, is_gap = finding.result, finding.kind == "gap"
        blocks = [*make_paragraphs(get_fault(finding)), *build_repair(finding)]
        if finding.kind == "error":
            blocks += _build_corrected_identity(result, ledger.sources)
        if finding.inherited:
            names = format_names(finding.inherited)
            blocks.append(Paragraph(t"False only through this, and repaired with it: {names}."))
        if not is_gap and (affected := _list_affected_proofs(ledger, result)):
            blocks.append(Paragraph(t"Used in the printed proof of {format_names(affected)}."))
        has_artifact = bool(result.damage) and not is_gap
        if has_artifact and not with_ids:
            blocks.append(Paragraph(result.damage, "aside"))
        title = format_finding_title(finding, link_result(result))
        id = t" ({Code(result.id)})" if with_ids else ""
        badge, mark = claims.build_kind_badge(finding.kind), " ‡" * (has_artifact and with_ids)
        yield Section(t"{number}. {title}{id}: {badge}{mark}", blocks, f"finding-{number}")


def _list_affected_proofs(ledger: Ledger, root: Result) -> list[Result]:
    """Return the true statements whose printed proof has a gap only through `root`."""
    gaps = (r for r in ledger if r.proof == "gap" and not (r.is_erratum or r.proof_finding))
    return [result for result in gaps if root.id in result.uses]


def _build_corrected_identity(result: Result, sources: Sequence[Source]) -> Iterator[Block]:
    """Yield the printed and corrected formulas and their values, if they are identities."""
    claim = result.refuted_claims[0]
    printed, corrected = claim.printed, claim.corrected
    if not corrected or corrected.formula == printed.formula or printed.relation != "==":
        return
    scope = claims.NotationScope.from_source(result, sources)
    added = [item for item in corrected.assumptions if item not in printed.assumptions]
    condition = f", under {scope.format_assumptions(added)}" if added else ""
    yield from (Paragraph("Printed:"), claims.display_formula(claim, printed))
    yield from (Paragraph(f"Corrected{condition}:"), claims.display_formula(claim, corrected))
    symbols = scope.define_symbols(
        result.notation, f"{printed.formula.text} {corrected.formula.text}"
    )
    glossary = (entry for source in sources for entry in source.glossary)
    meanings = [(e.symbol, e.meaning) for e in glossary if any([a.name] == e.names for a in added)]
    yield Glossary([*symbols, *meanings])
    quantity = Math(witness.get_left_side(printed.formula.latex))
    yield Paragraph(t"Values of {quantity} for {witness.describe_instance(printed.witness)}:")
    yield from routes.build_witness_table(claim)


def build_statement_findings(result: Result) -> Iterator[Block]:
    """Yield all that is wrong with `result` and with its printed proof, each with its repair."""
    for block in build_full_text(result):
        yield Paragraph(block.line, "finding") if isinstance(block, Paragraph) else block
    yield from build_repair(Finding(result.kind, result))
    if result.kind:
        origin = t", from {claims.link_statement(result.root)}" if result.root else ""
        badge = claims.build_kind_badge(result.kind)
        yield Paragraph(t"Classed as {badge}{origin}. {result.kind_reason}", "aside")
    if result.proof_finding:
        first, _, rest = result.proof_finding.partition("\n\n")
        yield Paragraph(t"{Strong('The printed proof has a gap.')} {first}", "finding")
        yield from (*make_paragraphs(rest), *build_repair(Finding("gap", result)))


def build_referee_paragraph(result: Result, sources: Sequence[Source] = ()) -> Iterator[Block]:
    """Yield the finding for a reader who has only the source."""
    scope, refuted = (
        claims.NotationScope.from_source(result, sources),
        witness.select_claims(result),
    )
    yield Paragraph(Strong(f"{result.location or result.title}."))
    if result.source == "reader":  # the summary of an experiment defines its random variables
        yield from make_paragraphs(result.summary)
    if refuted:
        yield from build_full_text(result) or [Paragraph("It fails as stated.")]
        yield from build_repair(Finding(result.kind, result))
    for claim in refuted:
        yield from scope.define_in_prose(result, [claim])
        yield from claims.build_refuted_claim(result, claim, scope)
        yield from witness.build_witness(result, claim)
        yield from claims.build_repair(claim, scope)
    yield from claims.build_proof(result.witness_steps if refuted else ())
    if result.proof_finding:
        yield from make_paragraphs(f"The printed proof has a gap. {result.proof_finding}")
        yield from build_repair(Finding("gap", result))
    if proved := [claim for claim in refuted or result.claims if claim.corrected or not refuted]:
        yield Paragraph(coq.describe_evidence(result, proved), "aside")
    pointer: Line = ""
    if result.is_printed:
        root = f", and the examples against {messages.format_citation(result.root or '')}"
        command = Code(f"rrla corrigendum {result.source}")
        pointer = t" {command} prints the notation and the proofs{root * bool(result.root)}."
    yield Paragraph(t"Produced by rrla {version('rrla')}.{pointer}", "aside")
