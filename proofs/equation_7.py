"""Equation (7): on any event, the leader's mean credit is the largest."""

from proofs.definitions.credits import FEW_CYCLES, define_credit_expectation
from proofs.definitions.examples import SMALL_PROBLEMS, THREE_LABELS
from proofs.definitions.realizations import (
    REALIZATION,
    state_expectation,
)
from rrla import Problem, example
from rrla.ledger import (
    Claim,
    Every,
    Index,
    Quantity,
    Rival,
    Statement,
    Step,
    load_statement_text,
)


def list_events(problem: Problem) -> dict[str, tuple[int, ...]]:
    """Return events {h_n(x) ∈ A} by label, each as its set A of advisors."""
    return {"sure": tuple(range(problem.k + 1)), "the model leads": (0,)}


EVENT = Index(list_events, "event", Every("Omega run -> Prop", "is_event run #"))

credit_on = define_credit_expectation(
    Quantity(
        "credit_on(n, x, h, A)",
        r"\mathrm{E}\{1_{#4}\, c_{#1}(#2, #3)/#1\}",
        "the mean of $c_n(x, h)/n$, counted only on the event $A$",
        inline=state_expectation("indicator A w * (credit p (history run n w) x h / INR n)"),
    ),
    lambda credits, leader, n, h, A: sum(leader == g for g in A) * credits[h] / n,
)
top_credit_on = define_credit_expectation(
    Quantity(
        "top_credit_on(n, x, A)",
        r"\mathrm{E}\{1_{#3}\, c_{#1}(#2, h_{#1}(#2))/#1\}",
        "the mean of the leader's credit at $x$ over $n$, counted only on the event $A$",
        inline=state_expectation(
            "let past := history run n w in\n"
            "  indicator A w * (credit p past x (advisor p past x) / INR n)"
        ),
    ),
    lambda credits, leader, n, A: sum((leader == g) * credits[g] for g in A) / n,
)

statement = Statement(
    id="equation-7",
    title="The leader's credit is the largest",
    location="Section 3, proof of Theorem 3.1, (7)",
    order=37,
    indices={"n": FEW_CYCLES, "A": EVENT},
    quantities=[credit_on, top_credit_on],
    claims=[
        Claim(
            "on any event",
            "top_credit_on(n, x, A) >= credit_on(n, x, h, A)",
            rivals=[
                Rival(
                    "one advisor always leads",
                    "top_credit_on(n, x, A) == max(credit_on(n, x, h, A) for h)",
                )
            ],
            coq="on_any_event",
        )
    ],
    examples={"base": example("base"), "three labels": THREE_LABELS},
    sweep=SMALL_PROBLEMS,
    proof=[
        Step(
            "The inequality holds at each outcome, inside the event or outside it, and so in the "
            "mean.",
            given=["n >= 1", "0 <= inside <= 1", "c_leader >= c_h"],
            then="inside*c_leader/n >= inside*c_h/n",
        )
    ],
    coq=[REALIZATION],
    **load_statement_text(__file__),
)
