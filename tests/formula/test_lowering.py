"""Lowering keeps the truth value that the connectives and quantifiers have by definition."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from types import SimpleNamespace

from rrla.errors import InputError
from rrla.formula.arithmetic import decide_formula
from rrla.formula.lowering import lower_to_clauses
from rrla.formula.syntax import RELATIONS, Connective, Formula, Name, Number, Quantified
from rrla.formula.vocabulary import Conventions, Vocabulary

VARIABLES = "abc"
VOCABULARY = Vocabulary(
    {"v": ("point",), "same": ("point", "point")},
    dict.fromkeys(VARIABLES, "point"),
    conventions=Conventions(equalities={("point", "point"): "same"}),
)
OPERATORS = {
    "not": lambda a: not a,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "implies": lambda a, b: not a or b,
    "iff": lambda a, b: a == b,
}


def generate_proposition(random, depth):
    first, second = random.sample(VARIABLES, 2)
    operator = random.choice([*OPERATORS, "forall", "exists", "forall", "exists"])
    if not depth and random.random() < 0.3:
        return Formula(Name(first), random.choice(["==", "!="]), Name(second))
    if not depth:
        right = random.choice([Name("v", (second,)), Number(Fraction(random.randint(0, 2)))])
        return Formula(Name("v", (first,)), random.choice(RELATIONS), right)
    if operator in OPERATORS:
        operands = (generate_proposition(random, random.randrange(depth)) for _ in range(2))
        return Connective(operator, tuple(operands)[: 1 + (operator != "not")])
    conditions = tuple(generate_proposition(random, 0) for _ in range(random.randint(0, 1)))
    return Quantified(operator, (first,), conditions, generate_proposition(random, depth - 1))


@dataclass
class Model:
    values: tuple[int, ...]  # of v

    def holds_by_definition(self, node, binding):
        if isinstance(node, Formula):
            return self.decide_formula(node, binding)
        if isinstance(node, Connective):
            truths = (self.holds_by_definition(operand, binding) for operand in node.operands)
            return OPERATORS[node.operator](*truths)
        bindings = (binding | {node.variables[0]: point} for point in range(len(self.values)))
        return (all if node.quantifier == "forall" else any)(
            self.holds_by_definition(node.body, inner)
            for inner in bindings
            if all(self.holds_by_definition(condition, inner) for condition in node.conditions)
        )

    def holds_when_lowered(self, clauses, binding):
        return all(
            self.decide_formula(clause.formula, binding)
            for clause in clauses
            if all(self.decide_formula(condition, binding) for condition in clause.conditions)
        )

    def decide_formula(self, formula, binding):
        scope = SimpleNamespace(
            get_value=lambda name, at: self.values[at[0]] if name == "v" else at[0] == at[1],
            get_range=lambda variable: range(len(self.values)),
        )
        return decide_formula(formula, scope, binding)


def test_lowered_clauses_are_equivalent_to_the_tree():
    random, outcomes = Random(19), []
    for _ in range(400):
        tree = generate_proposition(random, random.randint(1, 3))
        model = Model(tuple(random.choices(range(3), k=random.randint(1, 3))))
        try:
            clauses = lower_to_clauses(tree, VOCABULARY)
        except InputError:  # too many cases
            continue
        points = product(range(len(model.values)), repeat=len(VARIABLES))
        bindings = [dict(zip(VARIABLES, point, strict=True)) for point in points]
        expected = all(model.holds_by_definition(tree, binding) for binding in bindings)
        assert all(model.holds_when_lowered(clauses, b) for b in bindings) == expected, tree
        outcomes.append(expected)
    assert min(outcomes.count(True), outcomes.count(False)) > 100
