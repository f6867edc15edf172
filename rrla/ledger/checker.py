"""The one checker: from a statement to its evidence, and from the evidence to its verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from zlib import crc32

from rrla.errors import OutOfReach
from rrla.ledger import explanation
from rrla.ledger.agreement import check_construction, iter_disagreements
from rrla.ledger.claims import Prover, check_claim, iter_claim_failures
from rrla.ledger.construction import Construction
from rrla.ledger.discovery import RegisteredStatement
from rrla.ledger.evidence import (
    Case,
    compute_size_ranges,
    is_admitted,
    list_assumptions,
    satisfies_hypotheses,
)
from rrla.ledger.formal import Certificate
from rrla.ledger.problems import PROBLEMS
from rrla.ledger.quantity import ROUTES, Quantity, Route
from rrla.ledger.results import (
    ASSURANCES_BY_STRENGTH,
    USER_PROBLEM_CASE,
    CheckedClaim,
    CheckedStep,
    OnProblem,
    ProofStatus,
    Result,
    Tested,
    Verdict,
    select_printed_claims,
)
from rrla.ledger.statement import Statement
from rrla.ledger.valuation import RouteValues, Valuation
from rrla.routes.simulation import Trial
from rrla.setting.problem import Problem

ALPHA = 1e-11  # error probability of one interval; 10⁵ of them stay within 10⁻⁶ in total
DEFAULT_EXAMPLE_COUNT = 2  # sweep instances on which all routes run, if there are no examples
SWEEP_ROUTES: tuple[Route, ...] = ("enumerated", "engine")


@dataclass(frozen=True)
class SearchResults:
    """The instances that a search returned. The checker decides each of them again."""

    witnesses: Mapping[str, Any] = field(default_factory=dict)
    farthest: Sequence[Any] = ()  # the largest instances on which it found no counterexample


def check_statement(
    entry: RegisteredStatement,
    problem: Problem | None = None,
    seed: int = 0,
    search_results: SearchResults | None = None,
    certificates: Mapping[str, Certificate] | None = None,
    prover: Prover | None = None,
) -> Result:
    """Check `entry` on `problem`, on its examples, on `search_results` and on its sweep.

    Only `certificates`, by claim name, and `prover` can raise a claim above "tested".
    """
    statement, certificates = entry.statement, certificates or {}
    # The id is in the seed, so that a statement's intervals do not depend on what else is run.
    trial = Trial(seed << 32 | crc32(statement.id.encode()), ALPHA)
    user_cases = {USER_PROBLEM_CASE: problem} if problem and statement.domain is PROBLEMS else {}
    cases = _build_cases(
        statement, user_cases | dict(statement.examples), search_results or SearchResults(), trial
    )
    claims = [
        check_claim(statement, claim, cases, trial, certificates.get(claim.name), prover)
        for claim in statement.claims
    ]
    route_values = {
        case.name: list(
            case.valuation.iter_route_values(ROUTES if case.shown or case.witness else SWEEP_ROUTES)
        )
        for case in cases
    }
    steps = [step.check(statement.vocabulary) for step in statement.proof]
    our_steps = [step.check(statement.vocabulary) for step in statement.our_proof]
    on_problem = (
        _summarize_user_problem(cases[0], claims, route_values[USER_PROBLEM_CASE])
        if user_cases
        else None
    )
    constructions = [
        check_construction(c) for c in cases if isinstance(c.valuation.instance, Construction)
    ]
    conflicts = [
        *iter_disagreements(route_values, claims),
        *(c for _, messages in constructions for c in messages),
    ]
    printed_verdict = _find_worst_verdict(select_printed_claims(claims))
    verdict = "not-applicable" if on_problem and on_problem.broken else printed_verdict
    is_refuted = verdict in ("false", "conditional")
    has_refuted_step = any(step.outcome == "refuted" for step in steps)
    true_forms = [claim.true_form for claim in claims]
    # Agreement on the built-in instances says nothing of the user's problem.
    has_compared_routes = any(
        len(r.values) > 1 for case in user_cases or route_values for r in route_values[case]
    )
    is_general = _has_general_proofs(select_printed_claims(claims))
    own_scope = "" if is_general and statement.generalization else statement.scope
    return Result(
        id=statement.id,
        title=statement.title,
        source=entry.source,
        location=statement.location,
        module=entry.module,
        summary=statement.summary,
        reading=statement.reading,
        finding=statement.finding if is_refuted else "",
        headline=statement.headline if is_refuted else "",
        repair=statement.repair if is_refuted else "",
        rank=statement.rank,
        kind=statement.kind if is_refuted else None,
        kind_reason=statement.kind_reason if is_refuted else "",
        root=statement.root if is_refuted else None,
        damage=statement.damage if is_refuted else "",
        proof_finding=statement.proof_finding if has_refuted_step else "",
        proof_headline=statement.proof_headline if has_refuted_step else "",
        proof_repair=statement.proof_repair if has_refuted_step else "",
        asides=list(statement.asides),
        hypotheses=[hypothesis.name for hypothesis in statement.hypotheses],
        assumptions=list_assumptions(statement.hypotheses),
        verdict=verdict,
        proof=_classify_proof(steps, printed_verdict),
        assurance=min((claim.assurance for claim in claims), key=ASSURANCES_BY_STRENGTH.index),
        scope=own_scope or ("" if is_general else statement.domain.scope),
        cites=list(statement.cites),
        sizes=compute_size_ranges(
            (name, n) for t in true_forms for name, ends in t.sizes.items() for n in ends
        ),
        agree=False if conflicts else (has_compared_routes and verdict != "not-applicable") or None,
        agree_on=_find_shared_formulas(statement, cases),
        failures=[*conflicts, *iter_claim_failures(claims), *_iter_step_failures(steps, our_steps)],
        reach=list(_describe_coverage(claims, trial.intervals)),
        claims=[explanation.add_witness_details(statement, claim, cases) for claim in claims],
        notation=explanation.list_notation(statement),
        derivations=explanation.collect_derivations(
            [c.valuation for c in cases[len(user_cases) :] if c.shown]
        ),
        constructions=[checked for checked, _ in constructions],
        steps=steps,
        our_steps=our_steps,
        witness_steps=[step.check(statement.vocabulary) for step in statement.witness_proof],
        additions_steps=[step.check(statement.vocabulary) for step in statement.additions_proof],
        uses=list(statement.uses),
        on_problem=on_problem,
        intervals=trial.intervals,
    )


def _build_cases(
    statement: Statement, examples: Mapping[str, Any], search_results: SearchResults, trial: Trial
) -> list[Case]:
    """Return a case for each instance. All routes run on `examples` and on search witnesses."""
    sweep_instances = {
        f"sweep {n}": instance for n, instance in enumerate(statement.get_sweep(), 1)
    }
    sweep_instances |= {
        f"search {n}": instance for n, instance in enumerate(search_results.farthest, 1)
    }
    cases = [
        Case(name, Valuation(statement, instance, trial), name not in sweep_instances)
        for name, instance in {**examples, **search_results.witnesses, **sweep_instances}.items()
    ]
    if not statement.examples:
        eligible_cases = (
            case
            for case in cases
            if case.name in sweep_instances and satisfies_hypotheses(case.valuation, ())
        )
        for case in islice(eligible_cases, DEFAULT_EXAMPLE_COUNT):
            case.shown = True
    return cases


def _find_shared_formulas(statement: Statement, cases: Sequence[Case]) -> dict[str, str]:
    """Return, for each quantity whose routes end in one formula, what they find separately."""
    used = {name for case in cases for name, _ in case.valuation.used}
    return {
        declaration.signature: declaration.shared_formula
        for name, declaration in statement.names.items()
        if name in used and isinstance(declaration, Quantity) and declaration.shared_formula
    }


def _find_worst_verdict(claims: Sequence[CheckedClaim]) -> Verdict:
    order: tuple[Verdict, ...] = ("false", "conditional", "not-applicable", "holds")
    verdicts = (claim.verdict for claim in claims if not claim.is_skipped)
    return min(verdicts, key=order.index, default="not-applicable")


def _has_general_proofs(claims: Sequence[CheckedClaim]) -> bool:
    """Return whether Coq has proved each of `claims` on every probability space."""
    return all(
        claim.assurance == "kernel" and claim.certificate and claim.certificate.tier == "measure"
        for claim in claims
    )


def _classify_proof(steps: Sequence[CheckedStep], verdict: Verdict) -> ProofStatus:
    outcomes = {step.outcome for step in steps}
    # If every step is true and the conclusion is false, a step is missing.
    if "refuted" in outcomes or ("proved" in outcomes and verdict == "false"):
        return "gap"
    if any(step.is_open for step in steps):
        return "none"
    return "checked" if "proved" in outcomes else "cited" if "cited" in outcomes else "none"


def _summarize_user_problem(
    case: Case, claims: Sequence[CheckedClaim], route_values: Sequence[RouteValues]
) -> OnProblem:
    """Return which printed claims apply to the --problem in `case`, and which hold there."""
    valuation = case.valuation
    unreached = {route: reason for r in route_values for route, reason in r.unreached.items()}
    printed = {claim.name: claim for claim in select_printed_claims(claims)}
    violations: dict[str, str | None] = {}
    reasons = {}
    for claim in (claim for claim in valuation.statement.claims if claim.name in printed):
        violations[claim.name] = None
        try:
            if not is_admitted(case, claim.provided):
                violations[claim.name] = valuation.find_violation(claim.assumes)
            reasons[claim.name] = violations[claim.name] or _explain_undecided(
                printed[claim.name].printed
            )
        except OutOfReach as error:
            reasons[claim.name] = "its hypotheses are too costly to check"
            unreached["hypotheses"] = str(error)
    broken = (
        list(dict.fromkeys(filter(None, violations.values()))) if all(violations.values()) else []
    )
    routes = [route for route in ROUTES if any(route in r.values for r in route_values)]
    decisions = {
        claim.name: next(
            (c.holds for c in claim.printed.comparisons if c.case == USER_PROBLEM_CASE), None
        )
        for claim in printed.values()
    }
    undecided = {name: reasons[name] for name, holds in decisions.items() if holds is None}
    return OnProblem(broken, decisions, routes, unreached, undecided)


def _explain_undecided(printed: Tested) -> str:
    if not printed.testable:
        return "it is about a limit that no route computes"
    if any(c.case == USER_PROBLEM_CASE for c in printed.comparisons):
        return "it exceeds the limits of the exact routes"
    return "a term is undefined or undecided there, or no index meets its condition"


def _iter_step_failures(
    steps: Sequence[CheckedStep], our_steps: Sequence[CheckedStep]
) -> Iterator[str]:
    for step in (*steps, *our_steps):
        if step.is_open or (step.outcome == "refuted" and step in our_steps):
            reason = f" ({step.why})" if step.why else ""
            yield f"a proof step is {step.outcome}{reason}: {step.text}"


def _describe_coverage(claims: Sequence[CheckedClaim], interval_count: int) -> Iterator[str]:
    """Yield the evidence for the true forms, strongest first. Proof steps are not counted."""
    true_forms = [claim.true_form for claim in claims if not claim.true_form.witnesses]
    if not true_forms:
        yield "no formula survives"
        return
    count = Counter[str](claim.assurance for claim in claims)
    for assurance, prover in {"kernel": "Coq", "solver": "z3"}.items():
        if proved := count[assurance]:
            yield f"{proved} of {len(claims)} claims proved for all sizes by {prover}"
    if identities := sum(bool(tested.identities) for tested in true_forms):
        yield f"{identities} of {len(claims)} claims proved as identities at an example's sizes"
    if instance_counts := [tested.instances for tested in true_forms if tested.testable]:
        min_count, max_count = min(instance_counts), max(instance_counts)
        count_text = max_count if min_count == max_count else f"{min_count} to {max_count}"
        yield f"exact on {count_text} instance{'s' * (max_count != 1)}"
    if undecided := max(tested.undecided for tested in true_forms):
        yield f"undefined or left open on {undecided} more"
    if interval_count:
        yield "simulated"
