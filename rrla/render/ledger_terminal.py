"""The terminal output of `rrla verify` and `rrla explain`."""

from collections.abc import Sequence

from rrla.ledger.notes import Source
from rrla.ledger.results import Ledger, Result
from rrla.render import messages
from rrla.render.console import create_console
from rrla.render.document import Listing, Paragraph, Verbatim
from rrla.render.document.terminal import Terminal
from rrla.render.view import overview, statement

MAX_SUMMARY_WIDTH = 80


def print_explanation(result: Result, sources: Sequence[Source] = (), full: bool = False) -> None:
    terminal = Terminal(create_console())
    location = Verbatim(f"{result.location}; " if result.location else "")
    paths = Paragraph(t"{location}{statement.format_paths(result)}")
    terminal.print_blocks([statement.build_heading(result), paths])
    terminal.print_blocks(statement.build_failures(result))
    if full:
        terminal.print_blocks(statement.build_dependencies(result))
        terminal.print_blocks(statement.build_sections(result, sources))
        return
    terminal.print_blocks(statement.build_summary(result, sources))
    terminal.console.print()
    terminal.print_blocks(
        [
            Paragraph("For every claim and witness, the Coq propositions and the tests:"),
            Listing(f"rrla explain {messages.format_target(result)} --full"),
        ]
    )


def print_ledger(ledger: Ledger, in_detail: bool) -> None:
    """Print each statement's checks if `in_detail`, and else the summary of the findings."""
    terminal = Terminal(console := create_console())
    if in_detail:
        for result in ledger:
            terminal.print_blocks([statement.build_heading(result)])
            terminal.print_blocks(statement.build_checks(result, typeset=False), 2)
            console.print()
    else:
        console.width = min(console.width, MAX_SUMMARY_WIDTH)
        terminal.print_blocks(overview.build_summary(ledger))
        console.print()
    blocks = [failure for result in ledger for failure in statement.build_failures(result)]
    blocks.append(Paragraph(messages.format_verdict_counts(ledger)))
    if not in_detail:
        blocks.append(Paragraph(messages.format_coq_count(ledger)))
    if ledger.false_alarm:
        bound = messages.format_false_alarm(ledger)
        blocks.append(Paragraph(f"Seed {ledger.seed}; P(any simulated interval misses) ≤ {bound}."))
    example = ledger.findings[0].result if ledger.findings else ledger.statements[0]
    blocks.append(Paragraph("For the witness, the derivation and the proof:"))
    terminal.print_blocks([*blocks, Listing(f"rrla explain {messages.format_target(example)}")])
