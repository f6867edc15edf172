"""Deduction by z3, with lemmas added on demand.

z3 starts with no lemma. Each countermodel to the goal selects lemmas that it violates, so queries
stay small, and the lemmas of the last query are those that the proof uses.
"""

from collections.abc import Iterable
from dataclasses import replace
from time import process_time

import sympy as sp
import z3

from rrla.conjecture.prover.instantiation import Instantiator
from rrla.conjecture.prover.lemma import Lemma, LemmaSolver

MAX_QUERY_COUNT = 200  # for each unfolding of each case
UNKNOWN_RESULT_COST = 40  # in queries
MAX_UNKNOWN_COUNT = 24
MAX_DEPTH = 2  # of nested side conditions


class Deduction:
    """`deadline` is on the CPU clock. `timed_out` tells whether it, or z3's timeout, expired."""

    def __init__(self, instantiator: Instantiator, deadline: float) -> None:
        self.instantiator, self.deadline = instantiator, deadline
        self._solver, self._remaining_queries = LemmaSolver(), MAX_QUERY_COUNT
        self._side_condition_sources: dict[Lemma, list[str] | None] = {}
        # Models that violate no lemma, with their unknowns. They rule out side conditions.
        self._consistent_models: list[tuple[set[sp.Expr], z3.ModelRef]] = []

    @property
    def timed_out(self) -> bool:
        return self._solver.timed_out

    def derive_goal(self, goal: Lemma, depth: int = 0) -> list[str] | None:
        """Return the sources of the lemmas from which z3 derives `goal`, or None."""
        selected: list[Lemma] = []
        available: list[Lemma] | None = None
        unknowns = set(goal.unknowns)
        while len(unknowns) <= MAX_UNKNOWN_COUNT and self._consume_query():
            result, model = self._solver.find_countermodel(goal, selected)
            if result == z3.unsat:
                return self._minimize_sources(goal, selected)
            if result == z3.unknown:
                self._remaining_queries -= UNKNOWN_RESULT_COST
                break
            if available is None:
                available = self.instantiator.list_pointwise_lemmas(goal, depth)
                if depth < MAX_DEPTH:
                    available += self.instantiator.iter_summation_lemmas(goal, depth)
            if not (violated := self._select_violated_lemmas(available, unknowns, model, depth)):
                self._consistent_models.append((unknowns, model))
                break
            selected += violated
            available = [lemma for lemma in available if lemma not in violated]
            unknowns.update(*(lemma.unknowns for lemma in violated))
        return None

    def _consume_query(self) -> bool:
        self._remaining_queries -= 1
        if self._remaining_queries >= 0 and process_time() >= self.deadline:
            self._solver.timed_out = True
            return False
        return self._remaining_queries >= 0

    def _minimize_sources(self, goal: Lemma, selected: list[Lemma]) -> list[str]:
        """Drop each lemma without which `goal` still follows, and list the sources of the rest."""
        for lemma in selected[-2::-1]:
            others = [other for other in selected if other is not lemma]
            if self._solver.find_countermodel(goal, others)[0] == z3.unsat:
                selected = others
        conditions = (condition for lemma in selected for condition in lemma.side_conditions)
        indirect = [source for c in conditions for source in self._side_condition_sources[c] or ()]
        return [lemma.source for lemma in selected] + indirect

    def _select_violated_lemmas(
        self, available: Iterable[Lemma], unknowns: set[sp.Expr], model: z3.ModelRef, depth: int
    ) -> list[Lemma]:
        """Return valid lemmas that `model` violates, with as few new unknowns as possible."""

        def count_new_unknowns(lemma: Lemma) -> int:
            return len(lemma.unknowns.keys() - unknowns)

        relevant = [
            m for m in available if count_new_unknowns(m) < len(m.unknowns) and m.is_encodable
        ]
        relevant.sort(key=lambda lemma: (count_new_unknowns(lemma), bool(lemma.side_conditions)))
        violated: list[Lemma] = []
        for lemma in relevant:
            if violated and (lemma.side_conditions or count_new_unknowns(lemma)):
                break
            truth = model.evaluate(self._solver.encode_lemma(lemma), model_completion=True)
            if not z3.is_true(truth) and all(
                self._prove_side_condition(condition, depth + 1)
                for condition in lemma.side_conditions
            ):
                violated.append(lemma)
        return violated

    def _prove_side_condition(self, condition: Lemma, depth: int) -> bool:
        if condition not in self._side_condition_sources:
            self._side_condition_sources[condition] = None  # it may not be used in its own proof
            negation = self._solver.encode_lemma(condition, is_negated=True)
            is_refuted = any(
                condition.unknowns.keys() <= unknowns and z3.is_true(model.evaluate(negation))
                for unknowns, model in self._consistent_models
            )
            if depth <= MAX_DEPTH and not is_refuted:
                goal = replace(condition, premises=self.instantiator.goal.premises)
                self._side_condition_sources[condition] = self.derive_goal(goal, depth)
        return self._side_condition_sources[condition] is not None
