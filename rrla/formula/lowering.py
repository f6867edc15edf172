"""A syntax tree as clauses over the core nodes, which the evaluator and the prover consume.

An outermost ∀ leaves its variable free. Any other quantifier becomes an extremum or a sum.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, product
from typing import Any

from rrla.errors import InputError
from rrla.formula.syntax import (
    ONE,
    OUTCOME,
    TWO,
    ZERO,
    Apply,
    Clause,
    Connective,
    Formula,
    Indicator,
    LimitOf,
    Membership,
    Moment,
    Name,
    Node,
    Proposition,
    Quantified,
    Reduce,
    Shifted,
    Term,
    collect_free_symbols,
    get_bound_variables,
    get_children,
    iter_nodes,
    map_children,
    substitute_variable,
)
from rrla.formula.vocabulary import Vocabulary

MAX_CLAUSES = 16
MAX_NESTED_SUMS = 4
MAX_NODES = 1500  # of one term, once Var, Cov and sign are expanded
NEGATED = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_PARTIAL_OPERATIONS = ("/", "**", "sqrt", "log", "factorial", "binomial")

type Clauses = list[Clause]  # all of which hold


def lower_to_clauses(proposition: Proposition, vocabulary: Vocabulary) -> Clauses:
    clauses = list(
        dict.fromkeys(_Lowering(vocabulary).lower_proposition(proposition, is_outermost=True))
    )
    _check_clause_count(len(clauses))
    return clauses


def lower_to_formula(proposition: Proposition, vocabulary: Vocabulary) -> Formula:
    """Return one comparison that is equivalent to `proposition`, and that prints as it does."""
    lowering = _Lowering(vocabulary)
    formula = lowering.combine_clauses(lowering.lower_proposition(proposition, is_outermost=True))
    return formula if formula == proposition else replace(formula, source=proposition)


def lower_conditions(
    conditions: Iterable[Proposition], vocabulary: Vocabulary
) -> tuple[Formula, ...]:
    return _Lowering(vocabulary).lower_conditions(conditions)


def lower_term(term: Term, vocabulary: Vocabulary) -> Term:
    return _Lowering(vocabulary).lower_term(term)


@dataclass(frozen=True)
class _Lowering:
    vocabulary: Vocabulary

    # ---- Propositions

    def lower_proposition(self, proposition: Proposition, is_outermost: bool = False) -> Clauses:
        match proposition:
            case Formula():
                return [Clause((), self._lower_comparison(proposition))]
            case Membership(indicator):
                return [Clause((), Formula(indicator, "==", ONE))]
            case Quantified("forall", _, conditions, body) if is_outermost:
                for condition in reversed(conditions):
                    body = Connective("implies", (condition, body))
                return self.lower_proposition(body, is_outermost)
            case Quantified(quantifier, variables, conditions, body):
                assumed = [Clause((), formula) for formula in self.lower_conditions(conditions)]
                negate = self._negate_clauses if quantifier == "exists" else list
                clauses = self._build_implication(assumed, negate(self.lower_proposition(body)))
                return negate(
                    [Clause((), self._lower_quantified_clause(variables, c)) for c in clauses]
                )
            case Connective("and", operands):
                return [
                    c for operand in operands for c in self.lower_proposition(operand, is_outermost)
                ]
            case Connective("or", operands):
                return reduce(self._build_disjunction, map(self.lower_proposition, operands))
            case Connective("not", (operand,)):
                return self._negate_clauses(self.lower_proposition(operand))
            case Connective("implies", (condition, claim)):
                bound = {v for node in iter_nodes(claim) for v in _get_quantified_variables(node)}
                is_outermost &= bound.isdisjoint(
                    collect_free_symbols(condition) & {*self.vocabulary.indices}
                )
                return self._build_implication(
                    self.lower_proposition(condition), self.lower_proposition(claim, is_outermost)
                )
        left, right = map(self.lower_proposition, proposition.operands)
        return self._build_implication(left, right) + self._build_implication(right, left)

    def lower_conditions(self, conditions: Iterable[Proposition]) -> tuple[Formula, ...]:
        clauses = (
            clause for condition in conditions for clause in self.lower_proposition(condition)
        )
        return tuple(self.combine_clauses([clause]) for clause in clauses)

    def combine_clauses(self, clauses: Clauses) -> Formula:
        """Return one comparison that holds where all of `clauses` do."""
        formulas = [clause.formula for clause in clauses]
        relations = {formula.relation.replace("<", ">") for formula in formulas}
        if not any(clause.conditions for clause in clauses):
            if len(formulas) == 1:
                return formulas[0]
            if relations in ({">"}, {">="}):
                margins = tuple(map(_compute_margin, formulas))
                return Formula(Apply("min", margins), relations.pop(), ZERO)
        return Formula(self._build_indicator(clauses), "==", ONE)

    def _lower_comparison(self, formula: Formula) -> Formula:
        """Lower both sides, or replace a comparison of indices by its declared indicator."""
        left, relation, right = formula.left, formula.relation, formula.right
        if (relation, right) in ((">", ZERO), (">=", ONE)):
            relation, right = "!=", ZERO  # an index is a natural number
        for pair in ((left, right), (right, left)) if relation in ("==", "!=") else ():
            (first, first_indices), (second, second_indices) = map(self._classify_index, pair)
            if name := self.vocabulary.conventions.equalities.get((first, second)):
                indicator = Name(name, first_indices + second_indices)
                return Formula(indicator, "==", ONE if relation == "==" else ZERO)
        return map_children(formula, self.lower_term)

    def _classify_index(self, term: Term) -> tuple[str, tuple[str, ...]]:
        """Return the key of `term` in `Conventions.equalities`, and its variables."""
        if not isinstance(term, Name):
            return "0" if term == ZERO else "", ()
        if term.indices:
            is_function = term.name in self.vocabulary.conventions.index_functions
            return term.name if is_function else "", term.indices
        return self.vocabulary.indices.get(term.name, ""), (term.name,)

    def _is_indicator_test(self, formula: Formula) -> bool:
        names = self.vocabulary.conventions.equalities.values()
        is_indicator = isinstance(formula.left, Name) and formula.left.name in names
        return is_indicator and formula.relation == "==" and formula.right in (ZERO, ONE)

    def _negate_formula(self, formula: Formula) -> Formula:
        if self._is_indicator_test(formula):
            return replace(formula, right=ZERO if formula.right == ONE else ONE)
        return replace(formula, relation=NEGATED[formula.relation])

    def _build_disjunction(self, first: Clauses, second: Clauses) -> Clauses:
        _check_clause_count(len(first) * len(second))
        return [
            Clause((*a.conditions, self._negate_formula(a.formula), *b.conditions), b.formula)
            for a, b in product(first, second)
        ]

    def _negate_clauses(self, clauses: Clauses) -> Clauses:
        failures = ((*c.conditions, self._negate_formula(c.formula)) for c in clauses)
        return reduce(
            self._build_disjunction, ([Clause((), f) for f in failure] for failure in failures)
        )

    def _build_implication(self, assumed: Clauses, claimed: Clauses) -> Clauses:
        return (
            self._build_disjunction(self._negate_clauses(assumed), claimed) if assumed else claimed
        )

    def _lower_quantified_clause(self, variables: tuple[str, ...], clause: Clause) -> Formula:
        """Return a comparison that holds where `clause` holds at every value of `variables`."""
        for variable in variables or ("a condition",):
            if variable not in self.vocabulary.indices or variable in self.vocabulary.infinite:
                raise InputError(
                    f"the formula has a quantifier over {variable}, whose range is not finite. "
                    "Such a quantifier must be 'for all', and must cover the whole claim."
                )
        formula, conditions = clause.formula, clause.conditions
        reducer, relation = {"==": ("max", "=="), "!=": ("min", ">")}.get(
            formula.relation, ("min", formula.relation.replace("<", ">"))
        )
        body = _compute_margin(formula)
        if conditions and not (all(map(self._is_indicator_test, conditions)) and _is_total(body)):
            # Count the violations, so that the formula is not evaluated where a condition fails.
            reducer, relation, body = (
                "sum",
                "==",
                self._build_formula_indicator(self._negate_formula(formula)),
            )
        else:
            for weight in map(self._build_formula_indicator, conditions):
                body = Apply("*", (weight, body))
                body = Apply("+", (body, _build_complement(weight))) if relation == ">" else body
            conditions = ()
        for variable in reversed(variables):
            body, conditions = _check_size(Reduce(reducer, variable, body, conditions)), ()
        return Formula(body, relation, ZERO)

    def _build_formula_indicator(self, formula: Formula) -> Term:
        if self._is_indicator_test(formula):
            return formula.left if formula.right == ONE else _build_complement(formula.left)
        return Apply(formula.relation, (formula.left, formula.right))

    def _build_indicator(self, clauses: Clauses) -> Term:
        def build_clause_indicator(clause: Clause) -> Term:
            if not clause.conditions:
                return self._build_formula_indicator(clause.formula)
            failure = (*clause.conditions, self._negate_formula(clause.formula))
            return _build_complement(
                reduce(_build_product, map(self._build_formula_indicator, failure))
            )

        return _check_size(reduce(_build_product, map(build_clause_indicator, clauses)))

    # ---- Terms

    def lower_term(self, term: Term) -> Any:
        match term:
            case LimitOf(_, value) | Apply("sign", (Apply("sign", _) as value,)):
                return self.lower_term(value)
            case Apply("sign", (operand,)):
                operands = self.lower_term(operand), ZERO
                return _check_size(Apply("-", (Apply(">", operands), Apply("<", operands))))
            case Indicator(condition):
                return self._build_indicator(self.lower_proposition(condition))
            case Reduce(reducer, index, body, conditions):
                body, conditions = self.lower_term(body), self.lower_conditions(conditions)
                return _check_size(Reduce(reducer, index, body, conditions))
            case Moment(operator, operands, variables):
                operands = tuple(map(self.lower_term, operands))
                means = [self._build_mean(operand, variables) for operand in operands]
                if operator in ("E", "P"):
                    return means[0]
                moment = self._build_mean(
                    _build_square_or_product(operands[0], operands[-1]), variables
                )
                return _check_size(
                    Apply("-", (moment, _build_square_or_product(means[0], means[-1])))
                )
        return map_children(term, self.lower_term)

    def _build_mean(self, body: Term, variables: tuple[str, ...]) -> Term:
        types = self.vocabulary.indices
        for variable in sorted(variables, key=lambda v: types.get(v) != OUTCOME):
            if types.get(variable) == OUTCOME:
                weight = Name(f"{variable}_chance", (variable,))
                body = Reduce("sum", variable, _build_product(weight, body))
                continue
            # The facts are stated over the ordinary variable, so use it where it is not taken.
            ordinary = self.vocabulary.conventions.random_variables.get(variable, variable)
            bound = {v for node in iter_nodes(body) for v in get_bound_variables(node)}
            index = variable if ordinary in bound | collect_free_symbols(body) else ordinary
            body = Reduce("E", index, substitute_variable(body, variable, index))
        return _check_size(body)


def _get_quantified_variables(node: Node) -> tuple[str, ...]:
    return node.variables if isinstance(node, Quantified) else ()


def _build_product(first: Term, second: Term) -> Term:
    return Apply("*", (first, second))


def _build_square_or_product(first: Term, second: Term) -> Term:
    return Apply("**", (first, TWO)) if first == second else _build_product(first, second)


def _build_complement(indicator: Term) -> Term:
    return Apply("-", (ONE, indicator))


def _compute_margin(formula: Formula) -> Term:
    """Return the larger side less the smaller one, or their distance for == and !=."""
    high, low = (formula.left, formula.right)[:: -1 if "<" in formula.relation else 1]
    margin = high if low == ZERO else Apply("-", (high, low))
    return Apply("abs", (margin,)) if formula.relation in ("==", "!=") else margin


def _is_total(term: Term) -> bool:
    """Return whether `term` has a value wherever its names do."""
    return not any(
        isinstance(node, Shifted)
        or (isinstance(node, Reduce) and node.conditions)
        or (isinstance(node, Apply) and node.operation in _PARTIAL_OPERATIONS)
        for node in iter_nodes(term)
    )


def _count_nested_sums(node: Node) -> int:
    return isinstance(node, Reduce) + max(map(_count_nested_sums, get_children(node)), default=0)


def _check_size(term: Term) -> Term:
    if any(True for _ in islice(iter_nodes(term), MAX_NODES, None)):
        raise InputError(
            f"the formula has over {MAX_NODES} parts when expanded. Check it in pieces."
        )
    if _count_nested_sums(term) > MAX_NESTED_SUMS:
        raise InputError(f"the formula has over {MAX_NESTED_SUMS} nested means and sums.")
    return term


def _check_clause_count(count: int) -> None:
    if count > MAX_CLAUSES:
        raise InputError(f"the formula has over {MAX_CLAUSES} cases. Check it in pieces.")
