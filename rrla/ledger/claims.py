"""One claim's verdict and assurance, from its instances and from what is proved of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rrla.errors import OutOfReach, Undefined
from rrla.formula.syntax import Formula
from rrla.ledger.evidence import (
    Case,
    build_untested_result,
    check_formula,
    decide_formula,
    satisfies_hypotheses,
    typeset_term,
)
from rrla.ledger.formal import Certificate
from rrla.ledger.results import (
    USER_PROBLEM_CASE,
    Assurance,
    CheckedClaim,
    Comparison,
    Tested,
    Verdict,
)
from rrla.ledger.statement import Claim, Statement
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Problem

# The facts from which a solver proves a claim's true form for all sizes; None if it does not.
type Prover = Callable[[Statement, Claim], Sequence[str] | None]


def check_claim(
    statement: Statement,
    claim: Claim,
    cases: list[Case],
    trial: Trial,
    certificate: Certificate | None,
    prover: Prover | None,
) -> CheckedClaim:
    """Decide the printed and corrected forms of `claim` on `cases`, and compute its verdict."""
    where = statement.parse_formula(claim.where) if claim.where else None

    def check_form(
        label: str, text: str, hypotheses: Sequence[Hypothesis], reference: Tested | None = None
    ) -> Tested:
        formula = statement.parse_formula(text)
        if statement.is_testable(text) and statement.is_testable(claim.where):
            return check_formula(
                label, formula, where, hypotheses, cases, reference, provided=claim.provided
            )
        return replace(build_untested_result(statement, label, formula, hypotheses), testable=False)

    printed, corrected = check_form("printed", claim.printed, claim.assumes), None
    if claim.has_repair:
        corrected = check_form("corrected", claim.true_formula, claim.true_hypotheses, printed)
    rivals = list(_check_rivals(statement, claim, where, cases, trial, printed))
    true_form = corrected or printed
    is_proved = bool(certificate and certificate.true_form.run and not true_form.witnesses)
    verdict: Verdict = "not-applicable"
    if printed.witnesses:
        verdict = "conditional" if _holds_under_repair(statement, claim, where, cases) else "false"
    elif certificate and certificate.refutation and certificate.refutation.run:
        printed = replace(
            printed, comparisons=[*printed.comparisons, _build_coq_witness(statement, claim)]
        )
        verdict = "conditional" if claim.true_formula == claim.printed and is_proved else "false"
    elif printed.instances or (is_proved and not claim.has_repair):
        verdict = "holds"
    # A formula that is undefined on every instance could be proved vacuously.
    is_open_to_proof = true_form.instances and not true_form.witnesses and not is_proved
    facts = prover(statement, claim) if prover and is_open_to_proof else None
    assurance: Assurance = "kernel" if is_proved else "tested" if facts is None else "solver"
    return CheckedClaim(
        claim.name,
        verdict,
        typeset_term(statement, where) if where else None,
        printed,
        corrected,
        rivals,
        claim.ours,
        claim.implied,
        claim.reading_of,
        assurance,
        certificate,
        facts or (),
        bool(true_form.instances) or any(_is_met(case, claim, where) for case in cases),
    )


def _is_met(case: Case, claim: Claim, where: Formula | None) -> bool:
    """Return whether `case` meets the hypotheses of the true form of `claim`, and `where`."""
    valuation = case.valuation
    if valuation.statement.is_testable(claim.where) and satisfies_hypotheses(
        valuation, claim.true_hypotheses
    ):
        with suppress(OutOfReach, Undefined):
            return where is None or any(True for _ in valuation.iter_bindings(where, where))
    return False


def _check_rivals(
    statement: Statement,
    claim: Claim,
    where: Formula | None,
    cases: list[Case],
    trial: Trial,
    printed: Tested,
) -> Iterator[Tested]:
    """Check each rival of `claim`. Its witness is added to `cases`, so that all routes run."""
    for rival in claim.rivals:
        rival_cases = cases
        if rival.witness is not None:
            witness_cases = [c for c in cases if c.shown and c.valuation.instance == rival.witness]
            if not witness_cases:
                witness_cases = [
                    Case(rival.fault, Valuation(statement, rival.witness, trial), True)
                ]
                cases += witness_cases
            rival_cases = [
                case for case in cases[:1] if case.name == USER_PROBLEM_CASE
            ] + witness_cases[-1:]
        formula = statement.parse_formula(rival.formula)
        tested = check_formula(
            rival.fault, formula, where, claim.true_hypotheses, rival_cases, printed, True
        )
        comparisons = [
            c for c in tested.comparisons if c.holds is False or c.case == USER_PROBLEM_CASE
        ]
        yield replace(tested, comparisons=comparisons)


def _holds_under_repair(
    statement: Statement, claim: Claim, where: Formula | None, cases: Sequence[Case]
) -> bool:
    """Return whether the printed form holds in a case that meets `provided`, and fails in none."""
    decisions = set()
    for case in cases:
        if claim.provided is not None and satisfies_hypotheses(case.valuation, claim.provided):
            with suppress(OutOfReach):
                decisions.add(
                    decide_formula(case.valuation, statement.parse_formula(claim.printed), where)[0]
                )
    return True in decisions and False not in decisions


def _build_coq_witness(statement: Statement, claim: Claim) -> Comparison:
    """Return the witness on which Coq refutes the printed form. It has no numeric values."""
    witness = claim.witness
    if witness is None:
        witness = next(iter(statement.examples.values()), "an instance in the proof")
    names = (name for name, example in statement.examples.items() if example == witness)
    return Comparison(
        case=next(names, "the kernel's witness"),
        instance=str(witness),
        problem=witness if isinstance(witness, Problem) else None,
        at={},
        holds=False,
        left={},
        unreached={},
        lacking=[],
        right=None,
        rejected_by=["kernel"],
        terms={},
    )


def iter_claim_failures(claims: Sequence[CheckedClaim]) -> Iterator[str]:
    """Yield a message for each claim whose evidence is missing or contradictory."""
    for claim in (claim for claim in claims if not claim.is_skipped):
        if claim.assurance == "kernel" and not claim.is_met:
            yield f"{claim.name}: no instance meets its conditions, so its proof may be vacuous"
        for tested in filter(None, (claim.printed, claim.corrected)):
            if tested.witnesses or (tested is claim.true_form and claim.assurance == "kernel"):
                continue
            if not tested.testable:
                yield (
                    f"{claim.name}: the {tested.label} formula is undecided. It is about a limit, "
                    "and no current run of Coq covers it"
                )
            elif not tested.instances:
                yield f"{claim.name}: the {tested.label} formula was decided on no instance"
        if (claim.corrected or claim.ours) and claim.true_form.witnesses:
            subject = "the corrected formula" if claim.corrected else "our own claim"
            yield f"{claim.name}: {subject} is refuted by “{claim.true_form.witnesses[0].case}”"
        if claim.certificate and claim.certificate.true_form.run and claim.true_form.witnesses:
            yield f"{claim.name}: Coq proves what an instance refutes, so their definitions differ"
        for rival in claim.rivals:
            if not rival.witnesses:
                yield f"{claim.name}: nothing refutes the wrong formula “{rival.label}”"
