"""A comparison in normal form, and queries to z3 about such comparisons."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from time import monotonic

import sympy as sp
import z3

from rrla.conjecture.prover.normal_form import OPAQUE, Guarded, estimate_degree, list_unknowns
from rrla.formula.smt import Encoding, SmtEncoder

MAX_SOLVER_DEGREE = 16
MAX_ROOT_COUNT = 3
QUERY_RESOURCE_LIMIT = 150_000  # in z3's own steps
QUERY_TIMEOUT_MS = 1500  # for work that z3 does not count


@dataclass(frozen=True)
class Lemma:
    """`difference relation 0`, wherever it is defined and all `premises` hold.

    It may be used once each of `side_conditions` is proved at every index. A lemma with `is_fact`
    is also known to be defined where its premises hold.
    """

    difference: sp.Expr
    relation: str
    source: str = ""
    side_conditions: tuple[Lemma, ...] = ()
    premises: tuple[Lemma, ...] = ()
    is_fact: bool = False

    @cached_property
    def unknowns(self) -> dict[sp.Expr, None]:
        """An ordered set."""
        differences = (lemma.difference for lemma in (self, *self.premises))
        return dict.fromkeys(unknown for part in differences for unknown in list_unknowns(part))

    @cached_property
    def is_encodable(self) -> bool:
        """False past a degree at which z3 ignores its limits, and after a division by 0."""
        return (
            estimate_degree(self.difference) <= MAX_SOLVER_DEGREE
            and len(self.difference.atoms(OPAQUE["sqrt"])) <= MAX_ROOT_COUNT
            and not self.difference.has(sp.zoo, sp.nan)
            and all(lemma.is_encodable for lemma in (*self.side_conditions, *self.premises))
        )


class LemmaSolver:
    """Queries z3 about lemmas, over all real values of their unknowns."""

    def __init__(self) -> None:
        self.timed_out = False
        self._encoder = SmtEncoder()
        self._terms: dict[sp.Expr, Encoding] = {}
        self._assertions: dict[tuple[Lemma, bool], z3.BoolRef] = {}

    def find_countermodel(
        self, goal: Lemma, lemmas: Sequence[Lemma]
    ) -> tuple[z3.CheckSatResult, z3.ModelRef | None]:
        """Search for values at which `lemmas` hold, and `goal` is defined and false."""
        solver = z3.Tactic("qfnra-nlsat", self._encoder.context).solver()
        solver.set("rlimit", QUERY_RESOURCE_LIMIT, "timeout", QUERY_TIMEOUT_MS, "ctrl_c", False)
        solver.add(self.encode_lemma(goal, is_negated=True), *map(self.encode_lemma, lemmas))
        deadline = monotonic() + QUERY_TIMEOUT_MS / 1000
        result = solver.check()
        self.timed_out |= result == z3.unknown and monotonic() >= deadline
        return result, solver.model() if result == z3.sat else None

    def encode_lemma(self, lemma: Lemma, is_negated: bool = False) -> z3.BoolRef:
        if (lemma, is_negated) not in self._assertions:
            claim, *premises = map(self._encode_comparison, (lemma, *lemma.premises))
            antecedents = [part for p in premises for part in (p.value, *p.necessary)]
            if is_negated:
                assertion = z3.And(z3.Not(claim.value), *claim.necessary, *antecedents)
            else:
                # An inference rule may be instantiated at terms that are undefined.
                antecedents += () if lemma.is_fact else claim.necessary
                assertion = z3.And(claim.value, *claim.necessary)
                if antecedents:
                    axioms = [axiom for part in (claim, *premises) for axiom in part.axioms]
                    assertion = z3.And(z3.Implies(z3.And(antecedents), assertion), *axioms)
            self._assertions[lemma, is_negated] = assertion
        return self._assertions[lemma, is_negated]

    def _encode_comparison(self, lemma: Lemma) -> Encoding:
        sides = map(self._encode_term, (lemma.difference, sp.Integer(0)))
        return self._encoder.encode_comparison(lemma.relation, *sides)

    def _encode_term(self, term: sp.Expr) -> Encoding:
        if term not in self._terms:
            self._terms[term] = self._build_encoding(term)
        return self._terms[term]

    def _build_encoding(self, term: sp.Expr) -> Encoding:
        encoder = self._encoder
        if term.is_Rational:
            return encoder.encode_number(Fraction(int(term.p), int(term.q)))
        if term.func == Guarded:
            return encoder.encode_guarded(*map(self._encode_term, term.args))
        operation = {sp.Add: "+", sp.Mul: "*", sp.Pow: "**"}.get(term.func)
        if operation is None and term.func not in OPAQUE.values():
            return encoder.encode_unknown(term)
        operands = map(self._encode_term, term.args)
        return encoder.encode_operation(operation or term.func.__name__, *operands)
