"""Views of claims and proofs: notation, hypotheses, formulas and proof steps."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rrla.ledger.notes import Source
from rrla.ledger.results import Assumption, CheckedClaim, CheckedStep, Notation, Result, Tested
from rrla.render import messages
from rrla.render.document import (
    Badge,
    Block,
    Code,
    Display,
    Glossary,
    Items,
    Line,
    Link,
    Math,
    Paragraph,
    Strong,
    join_lines,
    join_with_and,
    make_paragraphs,
)
from rrla.setting import hypotheses

STANDING = "the standing hypotheses"
STANDING_NAMES = {item.name: item.typeset_name or item.name for item in hypotheses.STANDING}
TONE_BY_KIND = {"slip": "minor", "aside": "minor", "inherited": "inherited"}


@dataclass
class NotationScope:
    """The names that a document has defined so far, so that each is defined once, before use."""

    defined_names: set[str] = field(default_factory=set)
    expands_definitions: bool = True  # whether an abbreviation is shown with its formula

    @classmethod
    def from_glossary(cls, source: Source) -> NotationScope:
        names = {name for entry in source.glossary for name in entry.names}
        return cls({STANDING, *names}, expands_definitions=False)

    @classmethod
    def from_source(cls, result: Result, sources: Iterable[Source]) -> NotationScope:
        """Return the scope of a reader who has the source of `result`, and none of our notation."""
        key = "paper" if result.source == "beyond" else result.source
        entries = (entry for source in sources if source.key == key for entry in source.glossary)
        names = {name for entry in entries if not entry.ours for name in entry.names}
        return cls(names, expands_definitions=False)

    def define_in_glossary(self, result: Result, claims: Iterable[CheckedClaim]) -> list[Block]:
        entries = list(self._define_terms(result, claims))
        return [Glossary(entries)] if entries else []

    def define_in_prose(self, result: Result, claims: Iterable[CheckedClaim]) -> list[Paragraph]:
        sentences = [
            t"Write {term} for {meaning}"
            if isinstance(term, Math)
            else t"By “{term}” we mean that {meaning}"
            for term, meaning in self._define_terms(result, claims)
        ]
        return [Paragraph(join_lines(sentences, " "))] if sentences else []

    def define_symbols(
        self, notation: Sequence[Notation], formula_text: str
    ) -> Iterator[tuple[Line, Line]]:
        by_name = {entry.name.text.partition("(")[0]: entry for entry in notation}
        for word in re.findall(r"\w+", formula_text):
            if (entry := by_name.get(word)) and self._add_name(word):
                latex = entry.name.latex
                if entry.definition and self.expands_definitions:
                    yield from self.define_symbols(notation, entry.definition.text)
                    latex += f" = {entry.definition.latex}"
                yield Math(latex), f"{entry.meaning}."

    def format_assumptions(self, assumptions: Sequence[Assumption]) -> str:
        names = {item.name: item.typeset_name or item.name for item in assumptions}
        if STANDING not in self.defined_names or not _has_standing_hypotheses(assumptions):
            return "; ".join(names.values())
        *first, last = STANDING, *(names[name] for name in names if name not in STANDING_NAMES)
        return f"{'; '.join(first)}{';' * (len(first) > 1)} and {last}" if first else last

    def _define_terms(
        self, result: Result, claims: Iterable[CheckedClaim]
    ) -> Iterator[tuple[Line, Line]]:
        for claim in claims:
            for tested in (claim.printed, claim.true_form):
                for assumption in tested.assumptions:
                    if assumption.meaning and self._add_name(assumption.name):
                        yield assumption.typeset_name or assumption.name, f"{assumption.meaning}."
                if _has_standing_hypotheses(tested.assumptions) and self._add_name(STANDING):
                    yield STANDING, f"{'; '.join(STANDING_NAMES.values())} holds."
                yield from self.define_symbols(result.notation, tested.formula.text)
            yield from self.define_symbols(result.notation, claim.where.text if claim.where else "")

    def _add_name(self, name: str) -> bool:
        """Return whether `name` was undefined until now."""
        is_new = name not in self.defined_names
        self.defined_names.add(name)
        return is_new


def _has_standing_hypotheses(assumptions: Sequence[Assumption]) -> bool:
    return {assumption.name for assumption in assumptions} >= STANDING_NAMES.keys()


def build_glossary(source: Source, for_corrigendum: bool = False) -> Glossary:
    entries = (entry for entry in source.glossary if entry.in_corrigendum or not for_corrigendum)
    return Glossary([(entry.symbol, entry.meaning) for entry in entries])


def build_notation(source: Source, for_corrigendum: bool = False) -> list[Block]:
    return [*make_paragraphs(source.conventions), build_glossary(source, for_corrigendum)]


def link_statement(id: str, anchor: str = "") -> Link:
    return Link(messages.format_citation(id, with_source=True), id, anchor)


def link_statements(ids: Iterable[str]) -> Line:
    return join_with_and(map(link_statement, ids))


def build_badge(checked: Result | CheckedClaim) -> Badge:
    """An erratum that has a kind is labelled with its kind."""
    if isinstance(checked, Result) and checked.kind:
        return build_kind_badge(checked.kind)
    tones = {"holds": "tested" if checked.assurance == "tested" else "proved"}
    tone = (tones | {"not-applicable": "tested"}).get(checked.verdict, "false")
    return Badge(messages.format_verdict(checked), tone)


def build_kind_badge(kind: str | None) -> Badge:
    return Badge(messages.KIND_LABELS[kind], TONE_BY_KIND.get(kind or "", "false"))


def format_claim_title(claim: CheckedClaim) -> Line:
    return t"{Strong(claim.name)}: {build_badge(claim)}"


def display_formula(claim: CheckedClaim, tested: Tested) -> Display:
    if not claim.where:
        return Display(tested.formula.latex)
    condition = claim.where.latex
    if indicator := re.fullmatch(r"1_\{\\\{([^={}]*) = ([^={}]*)\\\}\} = ([01])", condition):
        condition = rf"{indicator[1]} {'=' if indicator[3] == '1' else r'\ne'} {indicator[2]}"
    return Display(rf"{tested.formula.latex} \quad \text{{where }} {condition}")


def display_with_assumptions(
    label: Line, claim: CheckedClaim, tested: Tested, scope: NotationScope
) -> list[Block]:
    assumptions = scope.format_assumptions(tested.assumptions)
    clause = f", assuming {assumptions}" if assumptions else ""
    return [Paragraph(t"{label}{clause}:"), display_formula(claim, tested)]


def build_refuted_claim(result: Result, claim: CheckedClaim, scope: NotationScope) -> list[Block]:
    """Return the printed form of `claim`, and the hypotheses that its counterexample meets."""
    first = result.refuted_claims[0]
    if claim is not first and claim.printed.formula == first.printed.formula:
        return [Paragraph(f"It also fails for {format_further_assumptions(result, claim)}.")]
    subject = messages.format_citation(result.id) if result.is_printed else "The statement"
    opening = f"{subject} {'implies' if claim.implied else 'claims'} that"
    opening = f"We read {claim.reading_of} as" if claim.reading_of else opening
    assumptions = claim.printed.assumptions
    names = [item.typeset_name or item.name for item in assumptions]
    sentence = f"In the example below, {', and '.join(names)}." * bool(names)
    if _has_standing_hypotheses(assumptions):
        further = [name for name in names if name not in STANDING_NAMES.values()]
        clause = f" It also has {', and '.join(further)}." * bool(further)
        sentence = f"The example below meets {STANDING}.{clause}"
    return [Paragraph(opening), display_formula(claim, claim.printed), *make_paragraphs(sentence)]


def format_further_assumptions(result: Result, claim: CheckedClaim) -> str:
    """Return the hypotheses of `claim` that the first refuted claim of `result` lacks."""
    shared = result.refuted_claims[0].printed.assumptions
    further = [item for item in claim.printed.assumptions if item not in shared]
    return NotationScope().format_assumptions(further) or "another instance"


def build_repair(claim: CheckedClaim, scope: NotationScope) -> list[Block]:
    if not (corrected := claim.corrected):
        return []
    if corrected.formula != claim.printed.formula:
        return display_with_assumptions("Corrected", claim, corrected, scope)
    assumptions = scope.format_assumptions(corrected.assumptions) or "nothing"
    return [Paragraph(f"Corrected: the same formula, assuming {assumptions}.")]


def build_claim(result: Result, claim: CheckedClaim, scope: NotationScope) -> list[Block]:
    """Return the printed form of `claim`, its repair, and any assurance below Coq's."""
    label = t"{format_claim_title(claim)}. {_label_printed_form(result, claim)}"
    blocks = display_with_assumptions(label, claim, claim.printed, scope)
    blocks += build_repair(claim, scope)
    if result.assurance != "kernel" and (claim.corrected or not claim.is_erratum):
        subject = "The corrected claim" if claim.corrected else "This"
        blocks.append(Paragraph(f"{subject} is {messages.describe_assurance(claim)}.", "aside"))
    if claim.solver_facts:
        blocks.append(Paragraph(f"z3 was given: {'; '.join(claim.solver_facts)}.", "aside"))
    return blocks


def _label_printed_form(result: Result, claim: CheckedClaim) -> str:
    if claim.reading_of:
        return f"Our reading of {claim.reading_of}"
    if claim.implied:
        return "Implied by the source"
    return "Claimed" if not result.is_printed else "Our addition" if claim.ours else "As printed"


def build_proof(steps: Sequence[CheckedStep]) -> list[Block]:
    """A proof in words is a sequence of paragraphs. Any other is a numbered list."""
    if all(step.outcome == "argued" and not step.by for step in steps):
        return make_paragraphs(*(step.text for step in steps))
    items = [[Paragraph(step.text), Paragraph(_describe_step(step), "aside")] for step in steps]
    return [Items(items, numbered=True)]


def _describe_step(step: CheckedStep) -> Line:
    """A solver's verdict is given with the formulas that it decided, not with the step's text."""
    if step.outcome == "argued" and step.by:
        return t"In words here. For its proof in Coq, see {link_statement(step.by, 'coq')}."
    if step.outcome in ("argued", "cited"):
        return f"Cited: {step.by}." if step.by else "In words: no machine has checked this step."
    given, then = (join_lines(Math(f.latex) for f in part) for part in (step.given, step.then))
    implication = t"If {given}, then {then}" if step.given else then
    solver = "" if step.outcome == "refused" else f" by {step.by}"
    reason = f" ({step.why})" if step.why else ""
    values = Code(messages.format_equations(step.counterexample))
    counterexample = t", at {values}" if step.counterexample else ""
    return t"{implication}: {Badge(step.outcome + solver, step.outcome)}{reason}{counterexample}."
