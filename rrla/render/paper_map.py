"""The ledger as Markdown, for `paper_map.md`. It has no simulated value, so no seed changes it."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import groupby

from rrla.ledger.results import CheckedClaim, Ledger, Result, Tested, select_printed_claims
from rrla.render import messages
from rrla.render.document import Block, Code, Link, Paragraph, Section, join_lines, make_section
from rrla.render.document.markdown import Markdown
from rrla.render.view import claims, findings, overview, statement

METHOD_PATH = "docs/method.md"


def render_paper_map(ledger: Ledger) -> str:
    paths = [METHOD_PATH, *(path for result in ledger for _, path in statement.list_paths(result))]
    writer = Markdown({path: path for path in paths}, typeset=False)
    return writer.render_blocks([Section("Paper map", list(_build_blocks(ledger)))]) + "\n"


def _build_blocks(ledger: Ledger) -> Iterator[Block]:
    command, explain = Code("rrla verify --markdown > paper_map.md"), Code("rrla explain ID")
    counts, proved = messages.format_verdict_counts(ledger), overview.describe_proved(ledger)
    yield Paragraph(t"Written by rrla {version('rrla')}, with {command}. {counts} {proved}")
    yield Paragraph(
        t"{explain} gives a statement's notation, witness and proof. "
        t"{Link('The method', METHOD_PATH)} defines the labels, and "
        t"{Code('rrla check --names')} lists the names that a formula of your own may use."
    )
    for source, results in overview.group_by_source(ledger).items():
        entries = [Section(t"{r.id}: {r.title}", list(_build_entry(r, ledger))) for r in results]
        yield Section(messages.SOURCE_TITLES[source], entries)
    yield from make_section("Numbered items with no claim", overview.list_unchecked_items(ledger))


def _build_entry(result: Result, ledger: Ledger) -> Iterator[Block]:
    links = join_lines(Link(role, path) for role, path in statement.list_paths(result))
    location = f"{result.location}: " if result.is_printed else ""
    origin = f", from {messages.format_citation(result.root)}" if result.root else ""
    scope = f" {result.scope}" if result.scope else ""
    yield Paragraph(t"{location}{claims.build_badge(result)}{origin}.{scope} See {links}.")
    printed = select_printed_claims(result.claims)
    yield from _list_formulas("Assuming", [(claim, claim.printed) for claim in printed])
    for finding in (finding for finding in ledger.findings if finding.result is result):
        yield Paragraph(
            "In the printed proof: " * (finding.kind == "gap") + findings.get_fault(finding)
        )
        yield from findings.build_repair(finding)
    yield from _list_formulas(
        "Corrected, assuming", [(c, c.corrected) for c in printed if c.corrected]
    )


def _list_formulas(label: str, forms: Sequence[tuple[CheckedClaim, Tested]]) -> Iterator[Block]:
    scope = claims.NotationScope({claims.STANDING})
    for assumptions, group in groupby(forms, lambda form: form[1].assumptions):
        yield Paragraph(f"{label} {scope.format_assumptions(assumptions) or 'nothing further'}:")
        yield from dict.fromkeys(claims.display_formula(claim, tested) for claim, tested in group)
