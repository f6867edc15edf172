"""The corrigendum: one document for a source's authors, with faults, repairs and proofs."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import groupby

from rrla.ledger.notes import ClosingRemark, Restatement, Source
from rrla.ledger.results import CheckedClaim, Finding, Ledger, Result, select_printed_claims
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Glossary,
    Items,
    Line,
    Link,
    Paragraph,
    Section,
    Strong,
    Verbatim,
    join_lines,
    join_with_and,
    latex,
    make_paragraphs,
    make_section,
)
from rrla.render.document.markdown import Markdown
from rrla.render.view import claims, coq, findings, witness

FORMATS: Mapping[str, Callable[[Section], str]] = {
    "md": lambda document: Markdown().render_blocks([document]) + "\n",
    "tex": latex.render_article,
}
MAJOR_KINDS = ("error", "gap", None)
METHOD = (
    "We read the text as extracted from its PDF, and say where a fault could be an artifact of "
    "that. The displayed formulas and the counterexamples were also checked by machine: see Part 5."
)
MACHINE_CHECKS = (
    t"The program rrla computes the counterexamples. The theorems named below are checked by the "
    t"Coq proof assistant, and {Code('rrla prove')} checks them again. They prove each statement, "
    t"as corrected, for all sizes, and refute its printed form."
)


def build_corrigendum(ledger: Ledger, source: Source) -> Section:
    return _Builder(ledger, source, claims.NotationScope.from_glossary(source)).build_document()


@dataclass
class _Builder:
    """Builds the parts in reading order, as each symbol and example is defined at first use."""

    ledger: Ledger
    source: Source
    scope: claims.NotationScope
    example_names: dict[Hashable, str] = field(default_factory=dict)
    appendix: list[Block] = field(default_factory=list)

    def build_document(self) -> Section:
        source = self.source
        listed = [item for item in self.ledger.findings if item.result.source == source.key]
        major = [finding for finding in listed if finding.kind in MAJOR_KINDS]
        minor = [finding for finding in listed if finding.kind not in MAJOR_KINDS]
        restatements = self._collect_restatements(major)
        faults = [*map(self._build_major_finding, major)]
        corrected = [
            *(
                self._build_restatement(r)
                for r in restatements.values()
                if r not in source.unchanged
            ),
            *make_section("The remaining results", self._build_unchanged(), "remaining"),
        ]
        slips = [self._build_minor_finding(finding, restatements) for finding in minor]
        slips += make_section("Smaller points", make_paragraphs(source.minor_points), "smaller")
        slips += make_section("Misprints", self._build_misprints(), "misprints")
        slip_names = join_with_and(_link_citation(f.result.id) for f in minor if f.kind == "slip")
        checked_ids = dict.fromkeys([*restatements, *(finding.result.id for finding in minor)])
        checks = Glossary([*map(self._describe_check, checked_ids)])
        return Section(
            f"Corrigendum to “{source.title}”",
            [
                Paragraph(
                    t"{Verbatim(source.citation)} Produced by rrla {version('rrla')}.", "aside"
                ),
                *make_paragraphs(source.opening),
                Items([*map(_summarize_finding, major)], numbered=True),
                Paragraph(
                    t"{t'Part 4 corrects slips in {slip_names}. ' if slip_names else ''}{METHOD}"
                ),
                Section("Part 1. Notation", claims.build_notation(source, True), "notation"),
                Section("Part 2. What needs correction", faults, "faults"),
                Section("Part 3. The corrected statements, with proofs", corrected, "corrected"),
                Section("Part 4. Slips and misprints", slips, "slips"),
                Section("Part 5. Machine checks", [Paragraph(MACHINE_CHECKS), checks], "checks"),
                *map(_build_closing_remark, source.closing_remarks),
                *make_section("Appendix. A large counterexample", self.appendix, "appendix"),
            ],
        )

    def _collect_restatements(self, major: Sequence[Finding]) -> dict[str, Restatement]:
        """Return the source's restatements, and a default for each other faulty result."""
        by_id = {item.id: item for item in (*self.source.restated, *self.source.unchanged)}
        for result in (r for finding in major for r in (finding.result, *finding.inherited)):
            names = [claim.name for claim in select_printed_claims(result.claims)]
            by_id.setdefault(result.id, Restatement(result.id, names))
        return by_id

    def _build_major_finding(self, finding: Finding) -> Section:
        result = finding.result
        if finding.kind == "gap":
            blocks = make_paragraphs(result.proof_finding)
        else:
            blocks = [*findings.build_full_text(result), *self._build_refutations(result)]
            if (claim := result.refuted_claims[0]).printed.relation == "==":
                blocks += claims.build_repair(claim, self.scope)
        if finding.inherited:
            # They share one fault, so only the statement that the others build on is refuted.
            ids = {inherited.id for inherited in finding.inherited}
            main = max(finding.inherited, key=lambda r: (len(ids & set(r.uses)), len(r.touches)))
            label = Strong(t"The effect on {_link_citation(main.id)}.")
            blocks += _prepend_label(label, findings.build_full_text(main))
            blocks += self._build_refutations(main, max_count=1)
        return Section(_format_title(finding), blocks, f"{finding.kind}-{result.id}")

    def _build_refutations(self, result: Result, max_count: int | None = None) -> Iterator[Block]:
        """A witness that is a construction goes to the appendix, with the argument for it."""
        argument = claims.build_proof(result.witness_steps)
        for claim in witness.select_claims(result)[:max_count]:
            if claim is not result.refuted_claims[0] and witness.get_recipe(result, claim):
                assumptions = claims.format_further_assumptions(result, claim)
                subject = t"{_link_citation(result.id)} for {assumptions}"
                example = self._build_example(result, claim, "The example")
                self.appendix += [Paragraph(t"We refute {subject}."), example, *argument]
                argument = []
                yield Paragraph(t"The appendix refutes {subject}.")
                continue
            yield from self.scope.define_in_prose(result, [claim])
            yield from claims.build_refuted_claim(result, claim, self.scope)
            yield self._build_example(result, claim)
        yield from argument

    def _build_example(self, result: Result, claim: CheckedClaim, name: str = "") -> Paragraph:
        key, refutation = witness.get_instance_key(claim), witness.describe_refutation(claim)
        if key in self.example_names:
            return Paragraph(t"Take {self.example_names[key]} again. {refutation}")
        if not name:
            name = self.example_names[key] = f"Counterexample {len(self.example_names) + 1}"
        description = join_lines(witness.describe_witness(result, claim), " ")
        return Paragraph(t"{Strong(f'{name}.')} {description} {refutation}")

    def _get_claims(self, restatement: Restatement) -> list[CheckedClaim]:
        by_name = {claim.name: claim for claim in self.ledger[restatement.id].claims}
        return [by_name[name] for name in restatement.claims]

    def _build_restatement(self, restatement: Restatement) -> Section:
        result, restated = self.ledger[restatement.id], self._get_claims(restatement)
        displayed = restated if restatement.displayed else []
        blocks: list[Block] = [*self.scope.define_in_prose(result, displayed)]
        for assumptions, group in groupby(restated, lambda claim: claim.true_form.assumptions):
            text = self.scope.format_assumptions(assumptions)
            ending = "" if displayed else f" {restatement.words}"
            blocks.append(Paragraph((f"Assume {text}. Then" if text else "Always,") + ending))
            blocks += [claims.display_formula(c, c.true_form) for c in group if displayed]
        blocks += make_paragraphs(restatement.words if displayed else "")
        blocks += _build_proof(result)
        # The words may state claims that are not displayed, such as a limit in law.
        repaired = [c for c in select_printed_claims(result.claims) if c.corrected or c in restated]
        if all(claim.assurance == "kernel" for claim in repaired):
            theorems = [claim.certificate.true_form for claim in repaired if claim.certificate]
            blocks.append(Paragraph(t"In Coq: {coq.link_theorems(result, theorems)}.", "aside"))
        is_changed = any(
            claim.true_form.formula != claim.printed.formula for claim in result.claims
        )
        title = t"{_link_citation(result.id)}{', corrected' * is_changed}"
        return Section(title, blocks, f"corrected-{result.id}")

    def _build_unchanged(self) -> Iterator[Block]:
        """Yield one list, under the union of the hypotheses of its entries."""
        if not (restatements := self.source.unchanged):
            return
        forms = (claim.true_form for item in restatements for claim in self._get_claims(item))
        assumptions = dict.fromkeys(item for form in forms for item in form.assumptions)
        yield Paragraph(f"Assume {self.scope.format_assumptions([*assumptions])}.")
        yield Glossary([(_link_citation(item.id), item.words) for item in restatements])

    def _describe_check(self, id: str) -> tuple[Line, Line]:
        result = self.ledger[id]
        printed = select_printed_claims(result.claims)
        if any(claim.assurance != "kernel" for claim in printed):
            return _link_citation(id), coq.describe_evidence(result, printed)
        certificates = [claim.certificate for claim in printed if claim.certificate]
        theorems = [t for c in certificates for t in (c.true_form, c.refutation) if t and t.run]
        names = coq.link_theorems(result, theorems)
        return _link_citation(id), t"{names}.{coq.format_caveats(result)}"

    def _build_minor_finding(
        self, finding: Finding, restatements: Mapping[str, Restatement]
    ) -> Section:
        result = finding.result
        blocks = findings.build_full_text(result)
        if witness.get_instance_key(claim := result.refuted_claims[0]) in self.example_names:
            blocks.append(self._build_example(result, claim))
        if finding.kind == "slip" and result.id not in restatements:
            blocks += _build_proof(result)
        title = t"{_format_title(finding)} ({messages.KIND_LABELS[finding.kind]})"
        return Section(title, blocks, f"{finding.kind}-{result.id}")

    def _build_misprints(self) -> Iterator[Block]:
        entries = [
            (misprint.location, rt"{misprint.printed} $\longrightarrow$ {misprint.meant}")
            for misprint in self.ledger.misprints
            if misprint.source == self.source.key and not misprint.minor
        ]
        if entries:
            yield Paragraph("Each gives what is printed, then what seems meant.")
            yield Glossary(entries)


def _link_citation(id: str) -> Link:
    return Link(messages.format_citation(id), id)


def _format_title(finding: Finding) -> Line:
    return findings.format_finding_title(finding, _link_citation(finding.result.id))


def _summarize_finding(finding: Finding) -> list[Block]:
    title = Strong(t"{_format_title(finding)}.")
    return [Paragraph(t"{title} {findings.get_fault(finding)}"), *findings.build_repair(finding)]


def _build_closing_remark(remark: ClosingRemark) -> Section:
    command = Link(Code(f"rrla explain {remark.id}"), remark.id)
    pointer = Paragraph(t"{command} gives the precise statement and its proof.", "aside")
    return Section(remark.title, [*make_paragraphs(remark.text), pointer], remark.id)


def _build_proof(result: Result) -> list[Block]:
    paragraphs = make_paragraphs(*(step.text for step in result.our_steps))
    return _prepend_label(Strong("Proof."), paragraphs or [Paragraph("As printed.")])


def _prepend_label(label: Line, blocks: Sequence[Block]) -> list[Block]:
    if blocks and isinstance(blocks[0], Paragraph):
        return [Paragraph(t"{label} {blocks[0].line}"), *blocks[1:]]
    return [Paragraph(label), *blocks]
