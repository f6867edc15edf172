"""The result of `rrla check`, as JSON and as a document."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from typing import Any

from rrla.formula.arithmetic import Value
from rrla.render import analysis, messages
from rrla.render.document import (
    Block,
    Display,
    Glossary,
    Line,
    Listing,
    Paragraph,
    Section,
    Verbatim,
)
from rrla.render.document.prose import convert_prose_to_unicode
from rrla.render.document.terminal import render_line
from rrla.setting.numbers import format_exact, format_rounded
from rrla.setting.writer import dumps
lazy from rrla.conjecture.result import Conjecture, DeclaredName

MAX_EXACT_LENGTH = 2000  # characters
DEFAULT_HYPOTHESES = "the sign convention, (H1), (S) and one f**"
PROOF_HEADINGS = {
    "ledger": "Found in the ledger, and not derived here:",
    "derived": "Derived here, from:",
    "vacuous": "Its condition is never met, so it says nothing. That follows from:",
}
QUANTIFIER_PHRASES = {
    "forall": "for all values",
    "exists": "for some value",
    "sum": "summed",
    "min": "minimized",
    "max": "maximized",
    "mean": "averaged",
    "limit": "tends to infinity",
}


def serialize_conjecture(result: Conjecture) -> dict[str, Any]:
    """Return the JSON object. An irrational value is given as an enclosing interval."""
    entries: dict[str, Any] = {
        "formula": result.formula.text,
        "variables": {
            variable: {"quantifier": use.quantifier, "range": use.range}
            for variable, use in result.variables.items()
        },
        "verdict": result.verdict,
        "reach": format_headline(result),
    }
    if result.problem:
        entries["problem"] = dumps(result.problem)
    if sides := result.comparison:
        values = {"left": sides.exact, "right": sides.right, "terms": dict(sides.terms)}
        entries |= {
            "instance": convert_prose_to_unicode(sides.instance),
            "at": sides.at,
            **analysis.serialize_analysis(values),
        }
    if result.seed is None:
        return entries | {"outside": result.outside}
    return entries | {
        "seed": result.seed,
        "held_on": result.held_on,
        "unmet_on": result.unmet_on,
        "undefined_on": result.undefined_on,
        "unreached_on": result.unreached_on,
        "sizes": result.sizes,
        "scales": result.scales,
        "cut_short": result.cut_short,
        "proof": result.proof,
        "may_be_vacuous": result.may_be_vacuous,
        "rests_on": result.rests_on,
    }


def build_blocks(result: Conjecture) -> Iterator[Block]:
    yield Display(result.formula.latex)
    yield Paragraph(
        Verbatim(format_headline(result)), "finding" if result.verdict == "refuted" else ""
    )
    yield from map(Paragraph, _iter_details(result))
    if result.problem:
        yield Listing(dumps(result.problem))


def print_conjecture(result: Conjecture) -> None:
    """Print each paragraph on one line. With a counterexample, the output is its problem file."""
    lines = Verbatim(result.formula.text), Verbatim(format_headline(result)), *_iter_details(result)
    for line in lines:
        for row in render_line(line).plain.splitlines():
            print(f"# {row}" if result.problem else row)
    if result.problem:
        print(f"\n{dumps(result.problem)}", end="")


def build_name_blocks(names: Iterable[DeclaredName]) -> Iterator[Block]:
    """Yield a glossary of `names` for each statement that declares some."""
    for statement_id, entries in groupby(names, lambda name: name.statement_id):
        glossary = Glossary([(Verbatim(entry.signature), entry.meaning) for entry in entries])
        yield Section(Verbatim(statement_id), [glossary])


def format_headline(result: Conjecture) -> str:
    """Return the verdict and the extent of its evidence, in one sentence."""
    if result.seed is None:
        return _format_problem_headline(result)
    is_default = result.hypotheses is None
    noun, names = "problem" if is_default else "instance", "; ".join(result.hypotheses or ["none"])
    hypotheses = f"with {DEFAULT_HYPOTHESES}" if is_default else f"under its hypotheses ({names})"
    if result.verdict == "refuted":
        return f"Refuted by this {noun}, {hypotheses}."
    if result.verdict == "proved":
        fixed = "".join(f", at {name} = {size}" for name, size in result.fixed.items())
        confirmation = f"Exact evaluation confirms it on {result.held_on:,} of them."
        if result.may_be_vacuous:
            extent = "is" if result.proof == "vacuous" else "may be"
            confirmation = f"No {noun} was found that confirms it: it {extent} vacuous."
        scope = f"every {noun} of any size {hypotheses}{fixed}"
        return f"Proved for {scope}, wherever it is defined. {confirmation}"
    spans = {name: [f"{n:,}" for n in span] for name, span in result.sizes.items()}
    spans |= {name: [format_rounded(n, 1) for n in span] for name, span in result.scales.items()}
    ranges = "; ".join(
        f"{name} = {' to '.join(dict.fromkeys(ends))}" for name, ends in spans.items()
    )
    tested = f"{result.held_on:,} {noun}s" + f" {hypotheses}" * (not is_default)
    return f"Not refuted in {tested}{f' ({ranges})' * bool(ranges)}, and not proved."


def _format_problem_headline(result: Conjecture) -> str:
    outside = ", which is outside the hypotheses" * bool(result.outside)
    if result.verdict == "refuted":
        return f"Refuted on your problem{outside}."
    if not result.held_on:
        return f"Not tested: its condition is met nowhere on your problem{outside}."
    cycles = f", at cycles tried up to {result.sizes['n'][1]}" if "n" in result.sizes else ""
    return (
        f"Not refuted: it holds on your problem{outside}{cycles}. One problem proves nothing more."
    )


def _iter_details(result: Conjecture) -> Iterator[Line]:
    """Yield the lines under the headline, without the problem file."""
    yield from map(Verbatim, _iter_evidence(result))
    for name in result.meanings:
        yield t"{Verbatim(name.signature)}: {name.meaning}  [{Verbatim(name.statement_id)}]"


def _iter_evidence(result: Conjecture) -> Iterator[str]:
    for variable, use in result.variables.items():
        phrases = ", and ".join(QUANTIFIER_PHRASES[word] for word in use.quantifier.split(", "))
        yield f"Variable {variable}: {phrases}; its range is {use.range}."
    yield from (f"Outside: {reason}." for reason in result.outside)
    if sides := result.comparison:
        description = convert_prose_to_unicode(sides.instance)
        yield description + (f"; at {messages.format_equations(sides.at)}" if sides.at else "")
        if sides.formula != result.formula.text:
            yield f"  {sides.formula}"
        yield f"  left side:  {_format_exact_value(sides.exact)}"
        yield f"  right side: {_format_exact_value(sides.right)}"
        if terms := {name: messages.format_value(value) for name, value in sides.terms.items()}:
            yield f"  where {messages.format_equations(terms)}"
    if result.proof:
        yield PROOF_HEADINGS[result.proof] if result.rests_on else "Derived here, by algebra alone."
        yield from (f"  {fact}" for fact in result.rests_on)
    if result.undefined_on and result.seed is not None:
        yield (
            f"It is undefined at some index of {result.undefined_on:,} that were tried, which "
            f"count neither way: {result.why_undefined}."
        )
    if result.verdict == "not-refuted" and result.seed is not None:
        yield from _iter_exclusions(result)
    if result.cut_short:
        hint = " More --rounds give the search longer." * (result.verdict == "not-refuted")
        yield f"A timeout expired, so another run may differ.{hint}"
    yield from result.in_ledger if result.verdict != "proved" else ()


def _iter_exclusions(result: Conjecture) -> Iterator[str]:
    if result.unmet_on:
        yield f"Its condition was not met on {result.unmet_on:,} more."
    if result.unreached_on:
        yield f"Another {result.unreached_on:,} were out of reach."


def _format_exact_value(value: Value | None) -> str:
    if not isinstance(value, Fraction):
        return messages.format_value(value)
    if len(text := format_exact(value)) > MAX_EXACT_LENGTH:
        return f"≈ {format_rounded(value, 12)} (--json gives it in full)"
    return text if value.denominator == 1 else f"{text} ≈ {format_rounded(value)}"
