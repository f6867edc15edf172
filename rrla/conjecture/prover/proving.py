"""Proofs of clauses for instances of every size: by a fact as stated, by algebra, or by z3."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import process_time

from sympy.utilities.iterables import multiset_partitions

from rrla.conjecture.notation import SIZES, Notation
from rrla.conjecture.prover.deduction import Deduction
from rrla.conjecture.prover.definedness import iter_definedness_goals
from rrla.conjecture.prover.facts import Fact, get_basic_names, select_facts
from rrla.conjecture.prover.instantiation import Instantiator, expand_numerator
from rrla.conjecture.prover.normal_form import (
    INPUT,
    UnsupportedTermError,
    create_variable,
    get_canonical_range,
)
from rrla.conjecture.prover.translation import Translator, Unfolding, VariableBinding, is_given
from rrla.errors import Undefined
from rrla.formula.syntax import (
    Apply,
    Clause,
    Formula,
    Name,
    Number,
    Reduce,
    find_free_variables,
    get_children,
    iter_names,
    iter_subterms,
)
from rrla.ledger import Defined
from rrla.ledger.quantity import Named

MAX_FREE_INPUT_COUNT = 3
CLAUSE_TIMEOUT = 3.5  # CPU seconds
CONVERSE_RELATIONS = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Proof:
    rests_on: Sequence[str]
    is_quoted: bool = False  # it is one fact, up to the arrangement of its terms

    @staticmethod
    def combine_all(proofs: Iterable[Proof | None]) -> Proof | None:
        """Return the proof of the conjunction, or None at the first that is None."""
        sources: set[str] = set()
        is_quoted = True
        for proof in proofs:
            if proof is None:
                return None
            sources.update(filter(None, proof.rests_on))
            is_quoted &= proof.is_quoted
        return Proof(sorted(sources), is_quoted)


@dataclass
class Prover:
    """`fixed_sizes` holds T or V at a value. `assumptions` are used beside the proved facts."""

    fixed_sizes: Mapping[str, int] = field(default_factory=dict)
    assumptions: Sequence[Fact] = ()
    timed_out: bool = False  # in any proof so far, so another run may give another result

    def prove_clause(self, notation: Notation, clause: Clause) -> Proof | None:
        """Prove that the formula holds wherever it is defined and its conditions hold."""
        facts = [*self.assumptions, *select_facts(notation)]
        if stated := next((f for f in facts if _matches_fact(notation, clause, f)), None):
            return Proof([str(stated)], is_quoted=True)
        names = find_free_variables(clause, notation.vocabulary)
        inputs = [name for name in names if notation.indices[name] == INPUT]
        if len(inputs) > MAX_FREE_INPUT_COUNT:
            return None
        unfoldings = list(_iter_unfoldings(notation, clause, facts))
        sizes = {**_get_fixed_sizes(notation, clause), **self.fixed_sizes}
        free = {name: create_variable(f"free{name}", notation.indices[name]) for name in names}
        deadline = process_time() + CLAUSE_TIMEOUT

        def prove_partition(blocks: list[list[str]]) -> Proof | None:
            binding = free | {
                name: create_variable(f"distinct{number}", INPUT)
                for number, block in enumerate(blocks)
                for name in block
            }
            for goals in _iter_equivalent_goals(clause):
                cases = (_Case(notation, goal, binding, sizes) for goal in goals)
                proofs = (self._prove_case(case, unfoldings, deadline) for case in cases)
                if proof := Proof.combine_all(proofs):
                    return proof
            return None

        # There is one case for each partition of the free inputs into equal ones.
        partitions = multiset_partitions(inputs) if inputs else [[]]
        return Proof.combine_all(map(prove_partition, partitions))

    def prove_defined(self, notation: Notation, clause: Clause) -> Proof | None:
        """Prove that the formula is defined and true wherever its conditions hold."""
        with suppress(UnsupportedTermError):
            obligations = iter_definedness_goals(clause.formula, notation, clause.conditions)
            goals = dict.fromkeys([(notation, clause), *obligations])
            return Proof.combine_all(self.prove_clause(*goal) for goal in goals)
        return None

    def _prove_case(
        self, case: _Case, unfoldings: Sequence[Unfolding], deadline: float
    ) -> Proof | None:
        instantiators: list[Instantiator] = []
        for level, unfolding in enumerate(unfoldings):
            translator = Translator(unfolding, case.sizes)
            try:
                instantiator = Instantiator(translator, case.notation, case.clause, case.binding)
            except Undefined:
                return Proof([])  # the formula divides by 0 everywhere in this case
            except UnsupportedTermError:
                continue
            goal, sources = instantiator.goal, list(map(str, instantiator.definitions))
            if goal.relation in ("==", "<=", ">=") and expand_numerator(goal.difference) == 0:
                has_name_as_side = any(type(s) is Name for s in get_children(case.clause.formula))
                return Proof(sources, level < 2 and len(sources) == 1 and has_name_as_side)
            if level == 0 and (fact := _find_equivalent_fact(instantiator)):
                return Proof([str(fact)], is_quoted=True)
            if goal.is_encodable:
                instantiators.append(instantiator)
        for instantiator in instantiators:
            deduction, lemma_sources = Deduction(instantiator, deadline), None
            with suppress(UnsupportedTermError):
                lemma_sources = deduction.derive_goal(instantiator.goal)
            self.timed_out |= deduction.timed_out
            if lemma_sources is not None:
                return Proof([*lemma_sources, *map(str, instantiator.definitions)])
        return None


@dataclass(frozen=True)
class _Case:
    notation: Notation
    clause: Clause
    binding: VariableBinding
    sizes: Mapping[str, int]


def _iter_equivalent_goals(clause: Clause) -> Iterator[list[Clause]]:
    """Yield lists of clauses whose conjunction is equivalent to `clause`."""
    yield [clause]
    formula = clause.formula
    if formula.relation in (">", ">="):
        formula = Formula(formula.right, CONVERSE_RELATIONS[formula.relation], formula.left)
    match formula:
        case Formula(Apply("abs", (operand,)), "<" | "<="):
            sides = operand, Apply("neg", (operand,))
            yield [replace(clause, formula=replace(formula, left=side)) for side in sides]


def _matches_fact(notation: Notation, clause: Clause, fact: Fact) -> bool:
    """Return whether `clause` is `fact` verbatim, with the same declaration for each word."""
    if fact.clause.formula != clause.formula or {*fact.clause.conditions} - {*clause.conditions}:
        return False
    words = {word for name in iter_names(fact.clause) for word in (name.name, *name.indices)}
    for term in iter_subterms(fact.clause):
        if isinstance(term, Reduce):
            words |= {term.index, "pi"} if term.reducer == "E" else {term.index}

    def has_same_meaning(word: str) -> bool:
        if word in fact.statement.names:
            is_declared = word in notation.declaring_statements and word not in notation.indices
            return is_declared and fact.statement.names[word] is notation.get_declaration(word)
        expected = get_canonical_range(fact.statement.all_indices[word])
        return word in notation.indices and get_canonical_range(notation.indices[word]) == expected

    return all(map(has_same_meaning, words)) and fact.is_usable


def _get_fixed_sizes(notation: Notation, clause: Clause) -> dict[str, int]:
    """Return the sizes that conditions such as V == 1 fix."""
    sizes = {}
    for condition in clause.conditions:
        match condition:
            case Formula(Name(name), "==", Number(value)) if name in SIZES:
                if is_given(notation, name) and value.denominator == 1 and value >= 1:
                    sizes[name] = int(value)
    return sizes


def _iter_unfoldings(
    notation: Notation, clause: Clause, facts: Sequence[Fact]
) -> Iterator[Unfolding]:
    """Unfold first minima and maxima, then the names that no definition uses, then all."""
    goal_names: set[Named] = set()
    for name in iter_names(clause):
        if statement := notation.declaring_statements.get(name.name):
            goal_names.update(statement.iter_declarations(Name(name.name)))
    basic_names = get_basic_names()
    relevant_names = basic_names | goal_names
    # A formula for one of the goal's own names makes the names in it relevant.
    for fact in facts:
        if fact.defined_name in goal_names - basic_names:
            relevant_names |= fact.declarations
    facts = [
        fact
        for fact in facts
        if all(isinstance(named, Defined) for named in fact.declarations - relevant_names)
        if fact.is_usable
    ]
    definitions: dict[Named, Fact] = {}
    for fact in facts:
        if fact.defined_name and not _is_circular(fact, definitions):
            definitions.setdefault(fact.defined_name, fact)
    used = {named for head, fact in definitions.items() for named in fact.declarations - {head}}
    extrema = {
        head: fact
        for head, fact in definitions.items()
        if isinstance(body := fact.clause.formula.right, Reduce) and body.reducer in ("min", "max")
    }
    unused = {head: fact for head, fact in definitions.items() if head not in used}
    yield Unfolding(facts, basic_names, extrema)
    yield Unfolding(facts, basic_names & used, extrema | unused)
    yield Unfolding(facts, frozenset(), definitions)


def _is_circular(fact: Fact, definitions: Mapping[Named, Fact]) -> bool:
    reachable = set(fact.declarations - {fact.defined_name})
    for _ in definitions:
        reachable.update(*[definitions[n].declarations for n in reachable if n in definitions])
    return fact.defined_name in reachable


def _find_equivalent_fact(instantiator: Instantiator) -> Fact | None:
    """Return a fact that has the goal as an instance, up to the arrangement of its terms."""
    goal = instantiator.goal
    for fact, lemma in instantiator.iter_fact_instances():
        if {*lemma.premises} <= {*goal.premises} and lemma.unknowns.keys() <= goal.unknowns.keys():
            for sign, relation in ((1, goal.relation), (-1, CONVERSE_RELATIONS[goal.relation])):
                gap = lemma.difference - sign * goal.difference
                if lemma.relation == relation and lemma.unknowns and expand_numerator(gap) == 0:
                    return fact
    return None
