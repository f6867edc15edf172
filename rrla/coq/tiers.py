"""Split a statement's claims between the finite tier and the measure tier."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rrla.coq.sources import DEFINITIONS, Sources, get_tier
from rrla.errors import InputError
from rrla.ledger import Claim, Defined, Generalization, Instances, Statement
from rrla.ledger.formal import Tier
from rrla.ledger.quantity import Named


@dataclass(frozen=True)
class TierPart:
    """The part of a statement that one generated file states."""

    statement: Statement
    tier: Tier
    definition_modules: Sequence[str]
    claims: Sequence[Claim]
    satisfiable_claims: Sequence[Claim]  # the file states that their hypotheses can be met


def get_instances(statement: Statement) -> Instances:
    if statement.domain.coq is None:
        raise InputError(f"{statement.id}: its domain has no definition in Coq.")
    return statement.domain.coq


def list_definition_files(statement: Statement, tier: Tier = "finite") -> list[str]:
    """Return the modules of definitions that `statement` names and that `tier` can load."""
    names = dict.fromkeys([*get_instances(statement).definitions, *(statement.coq or ())])
    modules = [f"{DEFINITIONS}.{name}" for name in names]
    return [module for module in modules if tier == "measure" or get_tier(module) == "finite"]


def generalize_statement(statement: Statement, generalization: Generalization) -> Statement:
    """Return `statement` on the instances of `generalization`, without its finite-only claims.

    A claim that the finite tier also states keeps only its true form, as that tier refutes it.
    """

    def keep_true_form(claim: Claim) -> Claim:
        formula, hypotheses = claim.true_formula, claim.true_hypotheses
        return Claim(claim.name, formula, where=claim.where, assumes=hypotheses, coq=claim.coq)

    indices = {
        name: replace(statement.all_indices[name], coq=range)
        for name, range in generalization.ranges.items()
        if name in statement.all_indices
    }
    return replace(
        statement,
        domain=replace(statement.domain, coq=generalization.instances),
        indices={**statement.indices, **indices},
        quantities=[
            Named(d.signature, d.latex, d.meaning, coq=d.coq) if isinstance(d, Defined) else d
            for d in statement.names.values()
            if isinstance(d, Defined) or d not in statement.domain.givens
        ],
        claims=[
            claim if claim.tier == "measure" else keep_true_form(claim)
            for claim in statement.claims
            if claim.tier != "finite"
        ],
        coq=[],
        generalization=None,
    )


def split_by_tier(statement: Statement, sources: Sources) -> list[TierPart]:
    """Return the nonempty parts of `statement`, the finite one first.

    A claim is in the measure tier if it uses a name that has `inline` text, or that only a measure
    definition declares.
    """
    finite_modules = list_definition_files(statement, "finite")
    if statement.generalization:
        claims = [claim for claim in statement.claims if claim.tier != "measure"]
        general = generalize_statement(statement, statement.generalization)
        finite_part = TierPart(statement, "finite", finite_modules, claims, claims)
        return [*([finite_part] if claims else []), *split_by_tier(general, sources)]
    all_modules = list_definition_files(statement, "measure")
    measure_names = sources.find_declared_names(all_modules)
    measure_names -= sources.find_declared_names(finite_modules)
    domain_modules = (f"{DEFINITIONS}.{name}" for name in get_instances(statement).definitions)
    has_measure_domain = "measure" in map(get_tier, domain_modules)

    def find_tier(claim: Claim, texts: Sequence[str | None]) -> Tier:
        hypotheses = (*statement.hypotheses, *claim.assumes, *claim.true_hypotheses)
        names = {name for hypothesis in hypotheses for name in re.findall(r"\w+", hypothesis.coq)}
        for text in filter(None, texts):
            declarations = list(statement.iter_declarations(statement.parse_formula(text)))
            if any(declaration.inline for declaration in declarations):
                return "measure"
            names |= {declaration.coq or declaration.name for declaration in declarations}
        return "measure" if has_measure_domain or names & measure_names else "finite"

    claim_tiers = [find_tier(c, [c.printed, c.corrected, c.where]) for c in statement.claims]
    condition_tiers = [find_tier(claim, [claim.where]) for claim in statement.claims]

    def select_claims(tiers: Sequence[Tier], tier: Tier) -> list[Claim]:
        return [claim for claim, t in zip(statement.claims, tiers, strict=True) if t == tier]

    modules: dict[Tier, list[str]] = {"finite": finite_modules, "measure": all_modules}
    return [
        TierPart(
            statement,
            tier,
            modules[tier],
            select_claims(claim_tiers, tier),
            select_claims(condition_tiers, tier),
        )
        for tier in modules
        if tier in (*claim_tiers, *condition_tiers)
    ]
