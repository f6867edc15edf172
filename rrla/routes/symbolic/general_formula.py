"""A derivation step that holds for every instance, as `Symbols.step` records it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sympy as sp
from sympy.printing.latex import LatexPrinter
from sympy.printing.printer import Printer


class _PositiveFirstPrinter(LatexPrinter):
    """Writes 1 − a, and not −a + 1."""

    def _as_ordered_terms(self, total: sp.Add, order: str | None = None) -> list[sp.Expr]:
        terms = total.as_ordered_terms("lex")
        return sorted(terms, key=lambda term: term.could_extract_minus_sign())


@dataclass(frozen=True)
class GeneralFormula:
    """An expression in the source's notation.

    The last step of a derivation also has `terms`, which gives each of the expression's terms in
    the symbols of one instance, and `result`, the expression with those substituted.
    """

    expression: sp.Expr
    terms: Mapping[sp.Expr, sp.Expr] = field(default_factory=dict)
    result: sp.Expr | None = None

    def _latex(self, printer: Printer) -> str:
        return _PositiveFirstPrinter().doprint(self.expression)

    def _sympystr(self, printer: Printer) -> str:
        return printer.doprint(self.expression)
