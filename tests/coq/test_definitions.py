"""The theorems are about the Coq definitions, so these must be the quantities of the ledger."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from coq_values import (
    NOT_RATIONAL,
    evaluate_queries,
    find_dependencies,
    generate_queries,
    list_used_names,
    parse_definition_bodies,
)

from proofs.definitions import credits
from proofs.definitions.examples import EXPERT_KNOWS, SHARED_WORK, THREE_LABELS
from rrla import exact, example
from rrla.coq.compiler import Compiler
from rrla.coq.sources import Sources
from rrla.coq.tiers import list_definition_files
from rrla.ledger import Claim, Defined, Every, Index, Statement
from rrla.ledger.discovery import get_proofs_directory, load_statements, load_supporting_facts
from rrla.ledger.problems import PAST_T0, PAST_T0_PROOF, PROBLEMS, format_coq_problem
from rrla.setting.hypotheses import STANDING

STATEMENTS = {
    id: entry.statement
    for id, entry in (load_statements() | load_supporting_facts()).items()
    if entry.statement.coq is not None
}
SOURCES = Sources.read(get_proofs_directory() / "coq")


@cache
def generate_varied_problems():
    """The common sweep, with credits that differ at the start."""
    random = Random(0)

    def draw_initial_credit(p):
        return tuple(
            tuple(Fraction(random.randint(-1, 1), 2) for _ in p.advisors) for _ in p.inputs
        )

    return [replace(p, initial_credit=draw_initial_credit(p)) for p in PROBLEMS.sweep()]


# The limit theorems are about these two processes, but name no quantity that can be run.
RUNS = [
    *(credits.mean_credit, credits.chosen, credits.turns),
    *(credits.nrla_mean_credit, credits.nrla_chosen, credits.nrla_turns),
]
STATEMENTS["the algorithms"] = Statement(
    id="the-algorithms",
    title="RRLA and NRLA, cycle by cycle",
    indices={"n": Index(lambda p: (1, 2, 3), coq=Every("nat"))},
    quantities=RUNS,
    claims=[Claim(item.name, f"{item.signature} == 0") for item in RUNS],
    sweep=[example("base").resized(V=1), example("base"), SHARED_WORK, THREE_LABELS, EXPERT_KNOWS],
    coq=[],
)


@cache
def find_first_users():
    """Each name is compared once, in the statement with the fewest hypotheses that uses it."""
    ordered = sorted(STATEMENTS.values(), key=lambda item: (len(item.hypotheses), item.order))
    return {
        declaration: item for item in reversed(ordered) for declaration in list_used_names(item)
    }


@cache
def list_queries(id):
    statement = STATEMENTS[id]
    names = [
        declaration
        for declaration in list_used_names(statement)
        if find_first_users()[declaration] is statement
    ]
    instances = [*statement.examples.values(), *statement.get_sweep()[:12]]
    if statement.domain is PROBLEMS:
        instances += generate_varied_problems()
    return [item for item in generate_queries(statement, SOURCES, instances, names) if item[1]]


@pytest.mark.coq
@pytest.mark.parametrize("id", STATEMENTS)
def test_definitions_give_the_values_of_the_enumeration(id):
    statement = STATEMENTS[id]
    identifiers = parse_definition_bodies(SOURCES, list_definition_files(statement))
    compared = {
        word for _, calls in list_queries(id) for call in calls for word in re.findall(r"\w+", call)
    }
    for declaration in list_used_names(statement):
        name = (declaration.coq or declaration.name).split()[0]
        if find_first_users()[declaration] is statement and not NOT_RATIONAL & find_dependencies(
            identifiers, name
        ):
            assert name in compared
    assert not list_queries(id) or evaluate_queries(
        statement, SOURCES, list_queries(id)
    ) == list_queries(id)


MUTATIONS = {
    "the last tie for the first": ("Setting", "firstn 1 tied", "firstn 1 (rev tied)", "equation-1"),
    "one training point too many": (
        "Setting",
        "iid (point p) (T p)",
        "iid (point p) (S (T p))",
        "equation-1",
    ),
    "the lowest index leads": (
        "Setting",
        "last (maximisers value (advisors p)) O",
        "hd O (maximisers value (advisors p))",
        "the algorithms",
    ),
    "no average over V": ("Algorithm", "(fit o)) / INR (V p)", "(fit o))", "the algorithms"),
    "every input is credited": ("Algorithm", "ind (fst w =? x)%nat * ", "", "the algorithms"),
    "NRLA forgets": ("Algorithm", "(flat_map training past)", "[]", "the algorithms"),
}


@pytest.mark.coq
@pytest.mark.parametrize("mutation", MUTATIONS)
def test_mutated_definition_is_detected(mutation):
    file, original, replacement, id = MUTATIONS[mutation]
    text = SOURCES.texts[f"Rational.{file}"]
    assert text.count(original) == 1
    mutated = SOURCES.with_files({f"Rational.{file}": text.replace(original, replacement)})
    queries = list_queries(id)[:12]
    assert evaluate_queries(STATEMENTS[id], mutated, queries) != queries


@pytest.mark.coq
def test_hypotheses_agree_between_coq_and_python():
    lines = ["Require Import RRLA.Library.Witnesses.Computation."]
    outcomes = set()
    for number, p in enumerate(generate_varied_problems()[::2]):
        lines += [f"Definition p{number} := {format_coq_problem(p)}."]
        for hypothesis in (*STANDING, exact.SIGN, PAST_T0, PAST_T0_PROOF):
            broken = bool(hypothesis.find_violation(p))
            outcomes.add(broken)
            lines += [
                f"Goal {hypothesis.coq} p{number}. on_fractions p{number}.",
                f"{'Fail ' * broken}solve [meets]. Abort.",
            ]
            if broken and hypothesis in STANDING:
                break  # the later ones have no value in Python
    compiler = Compiler(SOURCES.with_files({"Test.Hypotheses": "\n".join(lines) + "\n"}))
    assert compiler.compile(["Test.Hypotheses"])["Test.Hypotheses"].error is None
    assert outcomes == {True, False}


@pytest.mark.parametrize("id", STATEMENTS)
def test_every_limit_is_asserted_to_exist(id):
    statement = STATEMENTS[id]
    identifiers = parse_definition_bodies(SOURCES, list_definition_files(statement))
    for claim in statement.claims:
        for text in filter(None, (claim.printed, claim.corrected, claim.where)):
            for declaration in statement.iter_declarations(statement.parse_formula(text)):
                name = declaration.coq or declaration.name
                if not isinstance(declaration, Defined) and "lim" in find_dependencies(
                    identifiers, name
                ):
                    assert {"converges", "Un_cv"} & find_dependencies(
                        identifiers, f"{name}_exists"
                    ), name


def test_definitions_depend_only_on_definitions():
    trusted = [name for name in SOURCES.texts if name.startswith("Definitions.")]
    assert set(SOURCES.list_with_dependencies(trusted)) == set(trusted)
