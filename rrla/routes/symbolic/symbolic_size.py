"""The symbolic route for symbolic T: an expectation over f̂, as a sum over training counts."""

from collections.abc import Callable
from math import comb
from typing import ClassVar

import sympy as sp
from sympy.printing.printer import Printer

from rrla.errors import OutOfReach
from rrla.routes.symbolic import ProblemSymbols
from rrla.setting.problem import Predictor

T = sp.Symbol("T", integer=True, positive=True)
MAX_COMPARISONS = 4000  # of two predictors, over all the terms of a sum


class _SignIndicator(sp.Function):
    """1 if its argument stands in `relation` to 0, and else 0."""

    relation: ClassVar[str]

    @classmethod
    def eval(cls, difference: sp.Expr) -> sp.Integer | None:
        if not difference.is_Rational:
            return None
        return sp.Integer(bool(sp.Rel(difference, 0, cls.relation)))

    def _sympystr(self, printer: Printer) -> str:
        return f"1{{{printer.doprint(self.args[0])} {self.relation} 0}}"

    def _latex(self, printer: Printer) -> str:
        relation = {">": ">", ">=": r"\ge", "==": "="}[self.relation]
        return rf"1_{{\{{{printer.doprint(self.args[0])} {relation} 0\}}}}"


class _Positive(_SignIndicator):
    relation = ">"


class _Nonnegative(_SignIndicator):
    relation = ">="


class _Zero(_SignIndicator):
    relation = "=="


def derive_fit_expectation_in_T(
    s: ProblemSymbols, value: Callable[[Predictor], sp.Expr | int]
) -> sp.Expr:
    """Return E `value`(f̂), where n_x,y of the T training points equal (x, y).

    The rewards appear as numbers in the indicators that select the predictor.
    """
    problem = s.problem
    if problem.class_size**2 > MAX_COMPARISONS:
        raise OutOfReach("the class has too many predictors to compare in pairs")
    cells = [(x, y) for x in s.inputs for y in s.labels]
    free = [sp.Symbol(f"n_{x + 1},{y + 1}", integer=True) for x, y in cells[:-1]]
    counts = dict(zip(cells, [*free, T - sp.Add(*free)], strict=True))
    scores = {
        f: sp.Add(*(n * sp.Rational(problem.R(x, f[x], y, 0)) for (x, y), n in counts.items()))
        for f in problem.iter_predictors()
    }
    probability = sp.factorial(T) * sp.Mul(
        *(s.rho(*cell) ** n / sp.factorial(n) for cell, n in counts.items())
    )
    terms = (
        value(f) * _derive_selection_probability(f, scores, problem.ties)
        for f in scores
        if value(f)
    )
    term = probability * sp.Add(*terms)
    ranges = [(n, 0, T - sp.Add(*free[:i])) for i, n in enumerate(free)]
    return sp.Sum(term, *reversed(ranges)) if ranges else term


def _derive_selection_probability(
    f: Predictor, scores: dict[Predictor, sp.Expr], ties: str
) -> sp.Expr:
    """Return P(f̂ = `f`) given the counts."""
    differences = [scores[f] - score for score in scores.values()]
    index = list(scores).index(f)
    earlier, later = differences[:index], differences[index + 1 :]
    if ties == "uniform":
        others = earlier + later
        return sp.Mul(*map(_Nonnegative, others)) / (1 + sp.Add(*map(_Zero, others)))
    preferred, rest = (earlier, later) if ties == "first" else (later, earlier)
    return sp.Mul(*map(_Positive, preferred), *map(_Nonnegative, rest))


def substitute_sample_size(formula: sp.Expr, size: int) -> sp.Expr:
    """Return `formula` at T = `size`. Sums are expanded term by term: sympy's `doit` can err."""
    for summation in formula.atoms(sp.Sum):
        terms = comb(size + len(summation.limits), size)
        if terms * max(len(summation.atoms(_SignIndicator)), 4) > MAX_COMPARISONS:
            raise OutOfReach(f"at T = {size} the sum has too many terms to write out")
    sums = {
        summation: _expand_sum(summation.function, summation.limits, {T: sp.Integer(size)})
        for summation in formula.atoms(sp.Sum)
    }
    return formula.xreplace(sums | {T: sp.Integer(size)})


def _expand_sum(
    term: sp.Expr, ranges: tuple[sp.Tuple, ...], substitutions: dict[sp.Symbol, sp.Integer]
) -> sp.Expr:
    if not ranges:
        return term.xreplace(substitutions)
    count, _, max_count = ranges[-1]
    values = map(sp.Integer, range(max_count.xreplace(substitutions) + 1))
    return sp.Add(*(_expand_sum(term, ranges[:-1], substitutions | {count: n}) for n in values))
