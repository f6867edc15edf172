"""The statement of a claim about an experiment, in which each moment is a quantity."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rrla.errors import InputError
from rrla.experiment.moments import MomentQuantity
from rrla.experiment.ranges import ParameterRange
from rrla.formula.lowering import lower_term, lower_to_formula
from rrla.formula.parser import parse_proposition
from rrla.formula.printer import format_latex, format_text
from rrla.formula.syntax import (
    OUTCOME,
    Formula,
    Moment,
    Name,
    Node,
    collect_free_symbols,
    map_children,
)
from rrla.formula.vocabulary import Conventions, Vocabulary
from rrla.ledger import Statement


class ClaimParser:
    """Parses claims, and collects a quantity in `moments` for each E, P, Var and Cov in them."""

    def __init__(self, parameters: Collection[str], variables: Collection[str] = ()) -> None:
        if shared := sorted({*parameters} & {*variables}):
            raise InputError(f"{shared[0]} is both a parameter and a random variable. Rename one.")
        self.variables, self.moments = {*variables}, dict[str, MomentQuantity]()
        names = dict.fromkeys(parameters, tuple[str, ...]()) | dict.fromkeys(variables, (OUTCOME,))
        conventions = Conventions(allows_power_inside_mean=False)
        self.vocabulary = Vocabulary(names, {"ω": OUTCOME}, conventions=conventions)

    def parse_formula(self, text: str) -> Formula:
        proposition = self._replace_moments(parse_proposition(text, self.vocabulary))
        if outside := sorted(collect_free_symbols(proposition) & self.variables):
            raise InputError(
                f"the random variable {outside[0]} must be inside E, P, Var or Cov. "
                "For a claim that holds surely, write P(...) == 1."
            )
        return lower_to_formula(proposition, self.vocabulary)

    def _replace_moments(self, node: Node) -> Any:
        if isinstance(node, Name):
            return Name(node.name)  # without the outcome as an argument
        node = map_children(node, self._replace_moments)
        if not isinstance(node, Moment):
            return node
        if (text := format_text(node)) not in self.moments:
            templates = {name: quantity.latex for name, quantity in self.moments.items()}
            latex = format_latex(node, Vocabulary(dict.fromkeys(templates, ()), {}, templates))
            operands = tuple(lower_term(operand, self.vocabulary) for operand in node.operands)
            moment = replace(node, operands=operands)
            self.moments[text] = MomentQuantity(text, latex, moment, self.moments)
        return Name(text)


@dataclass(frozen=True, eq=False, kw_only=True)
class ExperimentStatement(Statement):
    """`ranges` are searched for a counterexample, starting from the first example."""

    ranges: Mapping[str, ParameterRange]
    claim_parser: ClaimParser

    def parse_formula(self, text: str) -> Formula:
        return self.claim_parser.parse_formula(text)
