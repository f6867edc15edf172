"""The result of `rrla prove`, as JSON and for the terminal."""

from collections import Counter
from collections.abc import Iterator

from rrla.coq import CoqRun
from rrla.coq.toolchain import MEASURE_TIER_HINT
from rrla.render.document import Block, Listing, Paragraph, Section, Verbatim


def serialize_run(run: CoqRun) -> dict[str, object]:
    return {
        "coq": run.coq,
        "theorems": [{"id": t.id, "name": t.name, "axioms": t.axioms} for t in run.theorems],
        "failures": run.failures,
        "skipped": [{"id": theorem.id, "name": theorem.name} for theorem in run.skipped],
    }


def build_blocks(run: CoqRun) -> Iterator[Block]:
    accepted_counts = Counter(theorem.id for theorem in run.theorems)
    skipped_counts = Counter(theorem.id for theorem in run.skipped)
    for id in dict.fromkeys([*accepted_counts, *skipped_counts, *run.failures]):
        if id in run.failures:
            yield from (Paragraph(f"{id}: FAILED", "failure"), Listing(run.failures[id]))
        else:
            skipped = f", {skipped_counts[id]} skipped" if skipped_counts[id] else ""
            yield Paragraph(f"{id}: {accepted_counts[id]} theorems accepted{skipped}")
    summary: list[Block] = []
    if axioms := sorted({axiom for theorem in run.theorems for axiom in theorem.axioms}):
        summary += [
            Paragraph("They assume only these axioms of the libraries:"),
            Listing("\n".join(axioms)),
        ]
    if run.skipped:
        note = f"{len(run.skipped)} theorems were skipped, not checked. {MEASURE_TIER_HINT}"
        summary.append(Paragraph(Verbatim(note)))
    yield Section(f"{run.coq}: {len(run.theorems)} theorems accepted.", summary)
