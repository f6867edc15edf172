"""Inline names: almost sure limits, probabilities and limits in law in generated propositions."""

import pytest

from rrla.coq.generator import generate_claims_file
from rrla.coq.sources import Sources
from rrla.coq.tiers import split_by_tier
from rrla.errors import InputError
from rrla.ledger import Claim, Every, Index, InlineEquation, InlineTerm, Limit, Statement

BINDER = "run : realization (rrla p)"
NAMES = [
    Limit("limit(x)", "L", "a limit", inline=InlineEquation("tends (fun n => u n x) #", BINDER)),
    Limit(
        "probability(x)",
        "P",
        "a probability",
        inline=InlineTerm("measure_of (A x)", ["is_event (A x)"], BINDER),
    ),
    Limit("covariance(x, z)", "M", "a matrix", inline=InlineEquation("normal #", BINDER, True)),
]
SOURCES = Sources({"Definitions.Algorithm": "", "Definitions.Tables": ""})


def generate_goals(formula, where=None):
    """Return the text of each goal of the measure tier, with normalized whitespace."""
    statement = Statement(
        id="example",
        title="Example",
        indices={"n": Index(lambda p: (1,), coq=Every("nat"))},
        quantities=NAMES,
        claims=[Claim("claim", formula, where=where, coq="example")],
        coq=[],
    )
    part = split_by_tier(statement, SOURCES)[-1]
    assert part.tier == "measure"
    goals = generate_claims_file(part, SOURCES).goals
    return {goal.proposition: " ".join(goal.text.split()).partition(" := ")[2] for goal in goals}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (
            "limit(z) == 1/pi(z)",
            r"forall z, In z (inputs p) -> pi p z <> 0 /\ tends (fun n => u n z) (1 / pi p z).",
        ),
        (
            "1 - probability(z) < 1",
            r"forall z, In z (inputs p) -> is_event (A z) /\ 1 - measure_of (A z) < 1.",
        ),
        (
            "covariance(x, z) == 1/pi(z)",
            r"(forall x, In x (inputs p) -> forall z, In z (inputs p) -> pi p z <> 0) /\ "
            "normal (fun x z => 1 / pi p z).",
        ),
    ],
)
def test_inline_name_is_stated_on_every_realization(formula, expected):
    assert generate_goals(formula) == {
        "example_claim": f"forall p, valid p -> forall {BINDER}, {expected}",
        "existence_claim": "forall p, valid p -> inhabited (realization (rrla p)).",
    }


@pytest.mark.parametrize(
    ("formula", "where", "message"),
    [
        ("limit(x) <= 0", None, "left side"),
        ("0 == limit(x)", None, "left side"),
        ("2*limit(x) == 0", None, "left side"),
        ("limit(x) == n", None, "already uses n"),
        ("covariance(x, x) == 0", None, "distinct indices"),
        ("covariance(x, z) == 0", "pi(x) < 1", "binds"),
    ],
)
def test_inline_equation_is_rejected_where_it_would_change_meaning(formula, where, message):
    with pytest.raises(InputError, match=message):
        generate_goals(formula, where)
