"""The facts and declarations on which the prover relies, against the evaluator."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

import rrla
from benchmarks.soundness import list_problems
from proofs.definitions.martingales import build_random_walk
from proofs.random_variables import LongWalk
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.notation import (
    get_local_notation,
    get_shared_notation,
    list_statements,
    load_declarations,
)
from rrla.conjecture.prover.facts import Fact, list_facts
from rrla.conjecture.search.trial import OperationBudget, Target, run_trial
from rrla.conjecture.values import InstanceValues
from rrla.formula.arithmetic import enclose_term
from rrla.formula.printer import format_text
from rrla.formula.syntax import Clause, Formula, Shifted, get_children
from rrla.ledger.discovery import find_statement, load_supporting_facts
from rrla.ledger.problems import PROBLEMS
from rrla.runtime.interval import Interval


def collect_outcomes(target):
    values = (InstanceValues(target.notation, problem) for problem in list_problems()[::3])
    return {run_trial(target, v, OperationBudget(10**5)).outcome for v in values}


def test_supporting_facts_are_defined_and_true_on_generated_problems():
    supporting = [fact for fact in list_facts() if fact.statement.id in load_supporting_facts()]
    assert len(supporting) > 40
    for fact in supporting:
        statement = fact.statement
        if statement.domain is PROBLEMS and statement.is_testable(format_text(fact.clause.formula)):
            outcomes = collect_outcomes(Target(get_local_notation(statement), [fact.clause]))
            # Only the first few cycles of a run are enumerated.
            outcomes -= {"unreached"} if "run" in fact.free_variables else set()
            assert outcomes == {"holds"}, str(fact)


def test_size_independent_names_do_not_depend_on_the_size():
    notation = get_shared_notation(list_statements()[0])
    for size, names in notation.declarations.conventions.sizes.items():
        for name in sorted(names):
            target = parse_conjecture(f"{notation.get_declaration(name).signature} == {size} + 1")
            original, larger_size = get_children(target.clauses[0].formula)
            # The parser rejects such a size, so the tree is built here.
            resized = Shifted(original.name, original.indices, ((size, larger_size),))
            target = replace(target, clauses=[Clause((), Formula(resized, "==", original))])
            assert collect_outcomes(target) == {"holds"}, resized


def test_fact_is_usable_only_while_the_record_covers_it():
    statement = find_statement("theorem-4.2").statement
    assert all(Fact.from_claim(statement, claim).is_usable for claim in statement.claims)
    claim = replace(
        statement.claims[-1], printed="0 == 1", corrected=None, provided=None, rivals=()
    )
    edited = replace(statement, claims=[*statement.claims[:-1], claim])
    assert not Fact.from_claim(edited, claim).is_usable


@pytest.mark.parametrize("equation", [e for d in load_declarations() for e in d.abbreviations])
def test_abbreviation_equals_its_expansion(equation):
    target = parse_conjecture(equation)
    small = rrla.example("base").resized(T=1, V=1)
    instances = (
        [small] if target.notation.domain is PROBLEMS else target.notation.domain.sweep()[:4]
    )
    for instance in instances:
        values = InstanceValues(target.notation, instance, cycles=[1, 2])
        (clause,), (variables,) = target.clauses, target.free_variables
        for at in product(*map(values.get_range, variables)):
            binding = dict(zip(variables, at, strict=True))
            a, b = (
                Interval.from_value(enclose_term(side, values, binding))
                for side in get_children(clause.formula)
            )
            assert max(a.low, b.low) <= min(a.high, b.high)


def test_summarized_walk_agrees_with_its_tree():
    long, tree = (
        LongWalk(4, 3, 1, Fraction(1, 2)),
        build_random_walk(4, {3: 1, -1: 3}, Fraction(1, 2)),
    )
    for term in ("E[(W_m - W_0)^3]", "P(W_m - W_0 > 1)", "P(W_m - W_0 < 2)", "c + m*c_range"):
        target = parse_conjecture(f"{term} == 0")
        left = target.clauses[0].formula.left
        assert (
            len(
                {
                    enclose_term(left, InstanceValues(target.notation, walk), {})
                    for walk in (long, tree)
                }
            )
            == 1
        )


def test_prover_and_evaluator_ignore_a_fact_that_the_record_does_not_cover(monkeypatch):
    formula = "nrla_reward_limit > 0"
    assert rrla.check(formula, rounds=1).verdict == "proved"
    monkeypatch.setattr(Fact, "is_usable", property(lambda f: f.statement.id != "theorem-4.2"))
    with pytest.raises(rrla.InputError, match="no proof"):
        rrla.check(formula, rounds=1)
