"""Views of the whole ledger: the summary that `verify` prints, and the site's tables."""

from collections import Counter
from collections.abc import Callable, Iterator

from rrla.ledger.results import Ledger, Result
from rrla.render import messages
from rrla.render.document import (
    Block,
    Code,
    Items,
    Line,
    Paragraph,
    Section,
    Strong,
    Table,
    Verbatim,
    join_lines,
    join_with_and,
    make_paragraphs,
    make_section,
)
from rrla.render.text import format_short_number
from rrla.render.view import claims, findings
from rrla.setting.problem import Problem

MAX_LISTED_INPUTS = 40
PROOF_LEGEND = (
    "The printed proof is judged apart: it has a gap if one of its steps is refuted, and is cited "
    "if it only refers to a textbook. Steps that a solver proves are no proof of the statement."
)


def group_by_source(ledger: Ledger) -> dict[str, list[Result]]:
    groups = {key: [r for r in ledger if r.source == key] for key in messages.SOURCE_TITLES}
    return {key: results for key, results in groups.items() if results}


def build_summary(ledger: Ledger) -> Iterator[Block]:
    """Yield the conclusions, the findings, and the ids of all the other statements."""
    yield from (Paragraph(Strong(text)) for text in findings.describe_conclusions(ledger))
    if ledger.findings:
        yield Paragraph(f"Findings: {messages.format_finding_counts(ledger.findings)}.")
        yield from findings.build_legend(ledger.findings)
    yield from findings.build_summary(ledger, with_ids=True)
    others = _group_ids(ledger, _format_group_label)
    yield from make_section("The other statements", others)
    yield from make_section("On your problem, as printed", _group_ids(ledger, _format_user_outcome))
    yield from make_section("Notes", map(Paragraph, _iter_notes(ledger)))


def _group_ids(ledger: Ledger, get_label: Callable[[Result], str]) -> Iterator[Block]:
    for label in filter(None, dict.fromkeys(map(get_label, ledger))):
        ids = [
            result.id + "§" * bool(result.scope) for result in ledger if get_label(result) == label
        ]
        yield Paragraph(t"{Strong(label[0].upper() + label[1:])}: {join_lines(map(Code, ids))}.")


def _format_group_label(result: Result) -> str:
    prefix = "our own results, in neither source, " * (result.source == "beyond")
    return "" if result.is_erratum else prefix + messages.format_verdict(result)


def _format_user_outcome(result: Result) -> str:
    if not (outcome := result.on_problem) or outcome.broken:
        return ""
    qualifier = ", with a route out of reach" * bool(outcome.unreached)
    return messages.format_user_problem_outcome(outcome) + qualifier


def _iter_notes(ledger: Ledger) -> Iterator[Line]:
    if any(result.damage for result in ledger):
        yield "‡ Part of this could be an artifact of PDF text extraction."
    yield from dict.fromkeys(f"§ {result.scope}" for result in ledger if result.scope)
    if narrower := [result.id for result in ledger if result.scope and result.is_erratum]:
        yield t"§ also applies to the repair of {join_lines(map(Code, narrower))}."
    if any(result.assurance == "tested" for result in ledger):
        yield "“Not refuted” means tested only. Verify that id for the sizes tried."
    agreeing = [result for result in ledger if result.agree]
    shared_count = sum(bool(result.agree_on) for result in agreeing)
    count = messages.format_count(len(agreeing), "statement")
    yield f"The routes (derived, enumerated, simulated) agree in {count}." + bool(shared_count) * (
        f" In {shared_count} they share one formula for a limit, and only its inputs are compared."
    )
    outcomes = [result.on_problem for result in ledger if result.on_problem]
    if causes := dict.fromkeys(cause for outcome in outcomes for cause in outcome.broken):
        yield "Statements marked not-applicable are left out of the findings. On your problem:"
        yield from (Verbatim(f"- {cause}") for cause in causes)
    if outcomes and len(outcomes) < len(ledger.statements):
        yield "Statements that are not about problems were checked on their own instances alone."


def describe_proved(ledger: Ledger) -> Line:
    theorems = dict.fromkeys(theorem for result in ledger for theorem in result.cites)
    citations = t" To reach the printed words from there, we cite only {join_with_and(theorems)}."
    scopes = Counter(result.scope for result in ledger if result.scope)
    narrower = "".join(f" {n} are {scope[0].lower()}{scope[1:]}" for scope, n in scopes.items())
    return t"{messages.format_coq_count(ledger)}{citations if theorems else ''}{narrower}"


def _describe_true_form(result: Result) -> str:
    if result.assurance == "tested":
        return f"not refuted{f' for {messages.format_sizes(result.sizes)}' * bool(result.sizes)}"
    prover = "Coq" if result.assurance == "kernel" else "z3"
    return f"{prover}, in a narrower setting" if result.scope else prover


def build_statement_tables(ledger: Ledger, with_ids: bool = True) -> Iterator[Block]:
    def build_row(result: Result) -> list[Line]:
        title = f": {result.title}" if messages.format_name(result) != result.title else ""
        id = t" ({Code(result.id)})" if with_ids else ""
        subject = t"{findings.link_result(result)}{title}{id}"
        proof = messages.format_proof_status(result) or "–"
        return [subject, claims.build_badge(result), proof, _describe_true_form(result)]

    header = ["statement", "as stated", "printed proof", "true form checked by"]
    for source, results in group_by_source(ledger).items():
        yield Section(messages.SOURCE_TITLES[source], [Table(header, [*map(build_row, results)])])


def build_problem_table(p: Problem) -> Iterator[Block]:
    """Yield ρ and each expert's answer, at the first MAX_LISTED_INPUTS inputs."""
    header = ["input", *(f"ρ(x, {label})" for label in p.labels)]
    header += [f"{expert} says" for expert in p.advisors[1:]]
    rows = [
        [name, *map(format_short_number, p.rho[x]), *(p.labels[f[x]] for f in p.answers)]
        for x, name in enumerate(p.inputs[:MAX_LISTED_INPUTS])
    ]
    yield Table(header, [[*map(Verbatim, row)] for row in rows])
    if p.I > MAX_LISTED_INPUTS:
        yield Paragraph(f"… and {messages.format_count(p.I - MAX_LISTED_INPUTS, 'more input')}.")


def build_misprint_tables(ledger: Ledger) -> Iterator[Block]:
    for source in group_by_source(ledger):
        rows = [(m.location, m.printed, m.meant) for m in ledger.misprints if m.source == source]
        if rows:
            table = Table(["where", "printed", "meant"], rows)
            yield Section(messages.SOURCE_TITLES[source], [table], folded=True)


def list_unchecked_items(ledger: Ledger) -> Iterator[Block]:
    lines = [
        f"{'Lecture, ' * (item.source == 'lecture')}{item.location}: {item.reason}"
        for item in ledger.nothing_to_check
        if item.source in group_by_source(ledger)
    ]
    if lines:
        yield Items([make_paragraphs(line) for line in lines])
