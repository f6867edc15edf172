"""A witness given by formulas is compared with enumeration on its small members."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

import rrla
from proofs.lemma_3_1 import p_miss
from rrla.ledger import (
    Claim,
    Construction,
    Hypothesis,
    Statement,
    discovery,
)
from rrla.ledger.checker import check_statement

BASE = rrla.example("base")


ODD_T = Hypothesis("(odd)", lambda p: p.T % 2 == 1, meaning="T is odd")


@dataclass(frozen=True)
class RareLabel(Construction):
    """The base problem with one rare label and one point of training."""

    rarity: int
    mutation: str = ""
    recipe = "The second label has probability 1/rarity."

    def get_range(self, index):
        return {"x": 0}

    def get_value(self, name, at):
        if name != "p_miss":
            raise rrla.OutOfReach(name)
        return Fraction(1, self.rarity + (self.mutation == "formula"))

    def check_hypothesis(self, hypothesis):
        return True

    def list_small_members(self):
        rho = ((Fraction(2, 3), Fraction(1, 3)),)
        instance = replace(BASE, rho=rho, T=1)
        members = {"hypothesis": instance.resized(T=2), "size": instance.resized(T=99)}
        return [(replace(self, rarity=3), members.get(self.mutation, instance))]


def check_construction(mutation):
    statement = Statement(
        id="trial",
        title="A",
        hypotheses=[ODD_T],
        quantities=[p_miss],
        claims=[Claim("c", "p_miss > 1/10^50")],
        examples={"base": BASE, "built": RareLabel(10**100, mutation)},
        sweep=[BASE.resized(T=2)],
    )
    return check_statement(discovery.RegisteredStatement(statement, "reader", "trial.py"))


def test_construction_can_be_a_witness():
    result = check_construction("")
    assert (result.verdict, result.failures) == ("false", [])
    ((*_, witness),) = result.counterexamples
    assert (witness.left, witness.problem) == ({"construction": Fraction(1, 10**100)}, None)
    assert result.constructions[0].confirmed == ["p_miss"]


@pytest.mark.parametrize(
    ("mutation", "failure"),
    [
        ("formula", "is wrong on p_miss"),
        ("hypothesis", "is wrong on (odd)"),
        ("size", "no small member confirms its p_miss"),
    ],
)
def test_wrong_construction_is_a_disagreement(mutation, failure):
    result = check_construction(mutation)
    assert failure in " ".join(result.failures)
    assert result.agree is False
