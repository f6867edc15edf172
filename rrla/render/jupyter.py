"""The HTML that Jupyter shows for a problem or a result."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from rrla.ledger.results import Ledger, Result
from rrla.render import analysis, conjecture, messages, simulation
from rrla.render.document import Block, Listing, Paragraph, Section, Strong, make_paragraphs
from rrla.render.document.html import Html
from rrla.render.templating import render_template
from rrla.render.view import overview, statement
from rrla.setting.problem import Problem
from rrla.setting.writer import dumps


def _build_problem(p: Problem) -> Iterator[Block]:
    members = (
        "every function" if p.model is None else messages.format_count(len(p.model), "predictor")
    )
    ties = "are broken uniformly at random" if p.ties == "uniform" else f"go to the {p.ties}"
    yield Paragraph(t"{Strong('Problem')} with {str(p)}. The class $F$ has {members}; ties {ties}.")
    yield from overview.build_problem_table(p)
    if p.I <= overview.MAX_LISTED_INPUTS:
        yield Section("As a problem file, with the rewards", [Listing(dumps(p))], folded=True)


def _build_result(result: Result) -> Iterator[Block]:
    yield statement.build_heading(result)
    yield from statement.build_failures(result)
    yield from make_paragraphs(result.summary)
    yield from statement.build_checks(result, typeset=True)


def _build_ledger(ledger: Ledger) -> Iterator[Block]:
    counts, proved = messages.format_verdict_counts(ledger), overview.describe_proved(ledger)
    yield Paragraph(t"{counts} {proved} Seed {ledger.seed}.")
    yield from overview.build_statement_tables(ledger)
    yield from (failure for result in ledger for failure in statement.build_failures(result))


# By class name, so that showing a problem does not import the simulator or the prover.
BUILDERS: Mapping[str, Callable[[Any], Iterable[Block]]] = {
    "Problem": _build_problem,
    "Result": _build_result,
    "Ledger": _build_ledger,
    "Conjecture": conjecture.build_blocks,
    "Analysis": analysis.build_blocks,
    "Simulation": simulation.build_blocks,
}


def render_html(value: object) -> str:
    content = Html().render_blocks(BUILDERS[type(value).__name__](value), level=4)
    text = render_template("jupyter/frame.html", content=content)
    # MathJax would typeset $…$ and \(…\) in a name, but it never reads across an element.
    return re.sub(r"[$\\]", r"<span>\g<0></span>", text)
