"""The words in which a module of `proofs` states its result, for one checker to judge."""

from rrla.formula.vocabulary import Range
from rrla.ledger.construction import Construction
from rrla.ledger.formal import (
    CustomQuantifier,
    Every,
    Generalization,
    InlineEquation,
    InlinePredicate,
    InlineTerm,
    Instances,
    Listed,
    format_coq_list,
)
from rrla.ledger.notes import (
    GlossaryEntry,
    Illustration,
    Misprint,
    NothingToCheck,
    Restatement,
    Source,
)
from rrla.ledger.problems import NO_TIES, PAST_T0, PAST_T0_PROOF, label_predictors
from rrla.ledger.quantity import FINITE_VALUED, Defined, Domain, Given, Index, Limit, Quantity
from rrla.ledger.statement import Claim, Rival, Statement
from rrla.ledger.steps import Algebra, Argued, Cited, Step
from rrla.ledger.text import load_sections, load_statement_text
from rrla.ledger.valuation import Valuation
from rrla.runtime.interval import Interval
from rrla.setting.hypotheses import H1, REWARD_SIGNS, STANDING, UNIQUE_BEST, Hypothesis

__all__ = [
    "FINITE_VALUED",
    "H1",
    "NO_TIES",
    "PAST_T0",
    "PAST_T0_PROOF",
    "REWARD_SIGNS",
    "STANDING",
    "UNIQUE_BEST",
    "Algebra",
    "Argued",
    "Cited",
    "Claim",
    "Construction",
    "CustomQuantifier",
    "Defined",
    "Domain",
    "Every",
    "Generalization",
    "Given",
    "GlossaryEntry",
    "Hypothesis",
    "Illustration",
    "Index",
    "InlineEquation",
    "InlinePredicate",
    "InlineTerm",
    "Instances",
    "Interval",
    "Limit",
    "Listed",
    "Misprint",
    "NothingToCheck",
    "Quantity",
    "Range",
    "Restatement",
    "Rival",
    "Source",
    "Statement",
    "Step",
    "Valuation",
    "format_coq_list",
    "label_predictors",
    "load_sections",
    "load_statement_text",
]
