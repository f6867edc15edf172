"""The outcome of each mutant of a statement's true formulas: refuted, proved or undecided."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mutation_audit.mutants import generate_mutants
from rrla.conjecture.prover.facts import Fact
from rrla.conjecture.prover.proving import Prover
from rrla.conjecture.search.schedule import FULL_SCHEDULE
from rrla.conjecture.search.trial import Target
from rrla.conjecture.statement_search import build_target, find_counterexample
from rrla.errors import InputError, OutOfReach
from rrla.formula.parser import parse_conditions
from rrla.formula.printer import format_text
from rrla.formula.syntax import Clause, Formula
from rrla.ledger import Claim, Construction, Hypothesis, Statement
from rrla.ledger.discovery import find_statement
from rrla.ledger.evidence import decide_formula, satisfies_hypotheses
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.valuation import Valuation
from rrla.setting.problem import Problem

REFUTING_SOURCES = ("examples", "sweep", "search")


class Mutant(NamedTuple):
    claim: Claim
    formula: Formula
    mutation: str


@dataclass(frozen=True)
class MutationResult:
    """`outcome` is one of REFUTING_SOURCES, "true" or "open"."""

    statement_id: str
    claim_name: str
    formula: str
    mutation: str
    outcome: str


class MutationAudit:
    """`assumptions` are formulas for the prover. Those with undeclared names are skipped."""

    def __init__(self, statement: Statement, assumptions: str = "", seed: int = 0) -> None:
        self.statement, self.seed = statement, seed
        self.examples = [e for e in statement.examples.values() if not isinstance(e, Construction)]
        self.valuations = {
            "examples": [Valuation(statement, example) for example in self.examples],
            "sweep": [Valuation(statement, instance) for instance in statement.get_sweep()],
        }
        self.facts = [Fact.from_claim(statement, claim) for claim in statement.claims]
        for formula in self._parse_assumptions(assumptions):
            if source := self.find_refuting_source(formula):
                text = format_text(formula)
                raise InputError(
                    f"{statement.id}: the assumption {text} is refuted by the {source}."
                )
            self.facts.append(Fact(statement, Clause((), formula), frozenset(), "assumed"))

    def iter_mutants(self) -> Iterator[Mutant]:
        """A claim on a limit has no mutants: only Coq checks it."""
        statement = self.statement
        for claim in statement.claims:
            if all(map(statement.is_testable, (claim.true_formula, claim.where))):
                original = statement.parse_formula(claim.true_formula)
                for formula, mutation in generate_mutants(original, statement.vocabulary).items():
                    yield Mutant(claim, formula, mutation)

    def classify_mutant(self, mutant: Mutant) -> MutationResult:
        text, outcome = format_text(mutant.formula), self._compute_outcome(mutant)
        return MutationResult(self.statement.id, mutant.claim.name, text, mutant.mutation, outcome)

    def is_provable(self, mutant: Mutant) -> bool:
        """Return whether the prover derives `mutant`, given the claim at the same indices."""
        target = self._build_target(mutant)
        (clause,), hypotheses = target.clauses, {*target.notation.hypotheses}
        prover = Prover(assumptions=[f for f in self.facts if f.hypotheses <= hypotheses])
        original = self.statement.parse_formula(mutant.claim.true_formula)
        # The original mostly helps as a premise, but its unknowns can exceed the prover's limit.
        clauses = replace(clause, conditions=(*clause.conditions, original)), clause
        return any(prover.prove_clause(target.notation, goal) for goal in clauses)

    def find_refuting_source(
        self, formula: Formula, where: str | None = None, assumes: Sequence[Hypothesis] = ()
    ) -> str | None:
        """Return "examples" or "sweep" if one of those instances refutes `formula`."""
        condition = self.statement.parse_formula(where) if where else None
        for source, valuations in self.valuations.items():
            for valuation in (v for v in valuations if satisfies_hypotheses(v, assumes)):
                with suppress(OutOfReach):
                    if decide_formula(valuation, formula, condition)[0] is False:
                        return source
        return None

    def _parse_assumptions(self, assumptions: str) -> Iterator[Formula]:
        for chain in re.split(r"[;\n]", assumptions):
            with suppress(InputError):
                yield from parse_conditions(chain, self.statement.vocabulary)

    def _build_target(self, mutant: Mutant) -> Target:
        claim = mutant.claim
        target = build_target(
            self.statement, claim.true_formula, claim.where, claim.true_hypotheses
        )
        return replace(target, clauses=[replace(target.clauses[0], formula=mutant.formula)])

    def _compute_outcome(self, mutant: Mutant) -> str:
        claim = mutant.claim
        if source := self.find_refuting_source(mutant.formula, claim.where, claim.true_hypotheses):
            return source
        if self.is_provable(mutant):
            return "true"
        if self.statement.domain is not PROBLEMS:
            return "open"
        problems = [example for example in self.examples if isinstance(example, Problem)]
        witness, _ = find_counterexample(
            self._build_target(mutant), self.seed, problems, FULL_SCHEDULE
        )
        return "search" if witness else "open"


def audit_statement(statement_id: str, assumptions: str) -> list[MutationResult]:
    """Classify every mutant of one statement. The arguments are strings, so they can be pickled."""
    audit = MutationAudit(find_statement(statement_id).statement, assumptions)
    return list(map(audit.classify_mutant, audit.iter_mutants()))
