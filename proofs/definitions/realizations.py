"""How a claim about a whole run reads in Coq: on every probability space that carries the process.

In the Coq text, `run` is such a space (`realization` in Definitions/Measure/Realization.v), `w` is
an outcome, and `history run n w` lists the first n draws. `#` is the claim's right side.
"""

from typing import Literal

from rrla.ledger import InlineEquation, InlineTerm

type Process = Literal["rrla", "nrla", "growing_sample"]

REALIZATION = "Measure.Realization"  # for a statement's `coq`
ON_RRLA = "run : realization (rrla p)"


def state_almost_sure_limit(term: str, process: Process = "rrla") -> InlineEquation:
    """Return the proposition that `term` tends almost surely to the claimed value as `n` grows."""
    return InlineEquation(
        f"almost_surely (Pr run) (fun w =>\n  Un_cv (fun n => {term})\n    #)",
        f"run : realization ({process} p)",
    )


def state_probability(event: str) -> InlineTerm:
    """Return the probability of `event` under RRLA. A claim also asserts that it is measurable."""
    outcomes = f"(fun w =>\n  {event})"
    return InlineTerm(f"measure_of (Pr run) {outcomes}", [f"is_event run {outcomes}"], ON_RRLA)


def state_expectation(variable: str) -> InlineTerm:
    """Return the expectation of `variable` under RRLA. A claim also asserts that it exists."""
    arguments = f"(Pr run) (fun w =>\n  {variable})"
    return InlineTerm(f"integral_of {arguments}", [f"is_integrable {arguments}"], ON_RRLA)
