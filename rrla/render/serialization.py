"""The JSON form of the ledger. Every key is written here, so renaming a field changes no output.

Exact numbers stay Fractions, which `print_json` writes as strings. Prose is written in Unicode.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import inf, nextafter
from sys import float_info

from rrla.formula.arithmetic import Value
from rrla.ledger.formal import Certificate, Theorem
from rrla.ledger.results import (
    Assumption,
    CheckedClaim,
    CheckedConstruction,
    CheckedStep,
    Comparison,
    Derivation,
    Formal,
    Ledger,
    Notation,
    OnProblem,
    Result,
    Tested,
    Typeset,
    WitnessDetails,
)
from rrla.render.document.prose import convert_prose_to_unicode as to_unicode
from rrla.setting.writer import dumps

type JsonObject = dict[str, object]


def serialize_ledger(ledger: Ledger) -> JsonObject:
    return {
        "seed": ledger.seed,
        "false_alarm": ledger.false_alarm,
        "statements": [serialize_result(result) for result in ledger],
    }


def serialize_result(result: Result) -> JsonObject:
    claim = next(iter(result.refuted_claims), None)
    return {
        "id": result.id,
        "verdict": result.verdict,
        "proof": result.proof,
        "agree": result.agree,
        "assurance": result.assurance,
        "cites": [to_unicode(theorem) for theorem in result.cites],
        "kind": result.kind,
        "root": result.root,
        "witness": claim and {"claim": claim.name, "case": claim.printed.witness.case},
        "counterexamples": [
            {"claim": claim.name, "refutes": tested.label, "formula": tested.formula.text}
            | _serialize_comparison(witness)
            for claim, tested, witness in result.counterexamples
        ],
        "title": result.title,
        "source": result.source,
        "location": result.location,
        "module": result.module,
        "summary": to_unicode(result.summary),
        "reading": to_unicode(result.reading),
        "headline": to_unicode(result.headline),
        "repair": to_unicode(result.repair),
        "finding": to_unicode(result.finding),
        "kind_reason": to_unicode(result.kind_reason),
        "damage": to_unicode(result.damage),
        "proof_headline": to_unicode(result.proof_headline),
        "proof_repair": to_unicode(result.proof_repair),
        "proof_finding": to_unicode(result.proof_finding),
        "asides": [to_unicode(aside) for aside in result.asides],
        "hypotheses": result.hypotheses,
        "assumptions": _serialize_assumptions(result.assumptions),
        "scope": to_unicode(result.scope),
        "sizes": result.sizes,
        "agree_on": _serialize_prose_values(result.agree_on),
        "failures": result.failures,
        "reach": result.reach,
        "claims": [_serialize_claim(claim) for claim in result.claims],
        "notation": [_serialize_notation(entry) for entry in result.notation],
        "derivations": [_serialize_derivation(derivation) for derivation in result.derivations],
        "constructions": [_serialize_construction(built) for built in result.constructions],
        "steps": _serialize_steps(result.steps),
        "our_steps": _serialize_steps(result.our_steps),
        "witness_steps": _serialize_steps(result.witness_steps),
        "additions_steps": _serialize_steps(result.additions_steps),
        "formal": result.formal and _serialize_formal(result.formal),
        "uses": result.uses,
        "touches": result.touches,
        "on_problem": result.on_problem and _serialize_on_problem(result.on_problem),
        "intervals": result.intervals,
    }


def _serialize_claim(claim: CheckedClaim) -> JsonObject:
    return {
        "name": claim.name,
        "verdict": claim.verdict,
        "where": claim.where and _serialize_typeset(claim.where),
        "printed": _serialize_tested(claim.printed),
        "corrected": claim.corrected and _serialize_tested(claim.corrected),
        "rivals": [_serialize_tested(rival) for rival in claim.rivals],
        "ours": claim.ours,
        "implied": claim.implied,
        "reading_of": to_unicode(claim.reading_of),
        "assurance": claim.assurance,
        "certificate": claim.certificate and _serialize_certificate(claim.certificate),
        "solver_facts": claim.solver_facts,
        "is_met": claim.is_met,
        "working": claim.working and _serialize_working(claim.working),
    }


def _serialize_tested(tested: Tested) -> JsonObject:
    return {
        "label": tested.label,
        "formula": _serialize_typeset(tested.formula),
        "relation": tested.relation,
        "hypotheses": tested.hypotheses,
        "instances": tested.instances,
        "comparisons": [_serialize_comparison(comparison) for comparison in tested.comparisons],
        "identities": tested.identities,
        "assumptions": _serialize_assumptions(tested.assumptions),
        "sizes": tested.sizes,
        "undecided": tested.undecided,
        "testable": tested.testable,
    }


def _serialize_comparison(comparison: Comparison) -> JsonObject:
    parameters = {name: Fraction(value) for name, value in (comparison.parameters or {}).items()}
    return {
        "case": comparison.case,
        "instance": to_unicode(comparison.instance),
        **({"problem": dumps(comparison.problem)} if comparison.problem else {}),
        **({} if comparison.parameters is None else {"parameters": parameters}),
        "at": comparison.at,
        "holds": comparison.holds,
        "left": {route: _serialize_value(value) for route, value in comparison.left.items()},
        "unreached": comparison.unreached,
        "lacking": comparison.lacking,
        "right": _serialize_value(comparison.right),
        "rejected_by": comparison.rejected_by,
        "terms": {name: _serialize_value(value) for name, value in comparison.terms.items()},
    }


def _serialize_working(working: WitnessDetails) -> JsonObject:
    return {
        "terms": [
            [_serialize_typeset(name), _serialize_value(value)] for name, value in working.terms
        ],
        "best": working.best,
        "means": working.means,
        "right": working.right,
        "fitted": working.fitted,
        "gamma": working.gamma,
        "crossings": [
            {
                "choice": to_unicode(crossing.choice),
                "T0": crossing.T0,
                "a": crossing.a,
                "threshold": crossing.threshold,
            }
            for crossing in working.crossings
        ],
    }


def _serialize_derivation(derivation: Derivation) -> JsonObject:
    return {
        "quantity": _serialize_typeset(derivation.quantity),
        "instance": to_unicode(derivation.instance),
        "at": derivation.at,
        "steps": [[to_unicode(text), _serialize_typeset(line)] for text, line in derivation.steps],
        "symbols": derivation.symbols,
        "value": _serialize_value(derivation.value),
    }


def _serialize_notation(notation: Notation) -> JsonObject:
    return {
        "name": _serialize_typeset(notation.name),
        "meaning": to_unicode(notation.meaning),
        "definition": notation.definition and _serialize_typeset(notation.definition),
        "lacks": _serialize_prose_values(notation.lacks),
    }


def _serialize_construction(construction: CheckedConstruction) -> JsonObject:
    return {
        "case": construction.case,
        "instance": to_unicode(construction.instance),
        "recipe": to_unicode(construction.recipe),
        "members": [to_unicode(member) for member in construction.members],
        "confirmed": construction.confirmed,
    }


def _serialize_steps(steps: Sequence[CheckedStep]) -> list[JsonObject]:
    return [
        {
            "text": to_unicode(step.text),
            "outcome": step.outcome,
            "by": to_unicode(step.by),
            "given": [_serialize_typeset(formula) for formula in step.given],
            "then": [_serialize_typeset(formula) for formula in step.then],
            "counterexample": step.counterexample,
            "why": step.why,
        }
        for step in steps
    ]


def _serialize_on_problem(outcome: OnProblem) -> JsonObject:
    return {
        "broken": outcome.broken,
        "claims": outcome.claims,
        "routes": outcome.routes,
        "unreached": outcome.unreached,
        "undecided": outcome.undecided,
    }


def _serialize_formal(formal: Formal) -> JsonObject:
    return {"preamble": formal.preamble, "definitions": formal.definitions}


def _serialize_certificate(certificate: Certificate) -> JsonObject:
    return {
        "true_form": _serialize_theorem(certificate.true_form),
        "refutation": certificate.refutation and _serialize_theorem(certificate.refutation),
        "rivals": {fault: _serialize_theorem(rival) for fault, rival in certificate.rivals.items()},
        "tier": certificate.tier,
        "is_skipped": certificate.is_skipped,
    }


def _serialize_theorem(theorem: Theorem) -> JsonObject:
    return {"name": theorem.name, "statement": theorem.statement, "run": theorem.run}


def _serialize_assumptions(assumptions: Sequence[Assumption]) -> list[JsonObject]:
    return [{"name": item.name, "meaning": to_unicode(item.meaning)} for item in assumptions]


def _serialize_typeset(typeset: Typeset) -> JsonObject:
    return {"text": typeset.text, "latex": typeset.latex}


def _serialize_prose_values(prose_by_key: Mapping[str, str]) -> dict[str, str]:
    return {key: to_unicode(prose) for key, prose in prose_by_key.items()}


def _serialize_value(value: Value | None) -> object:
    """Round an interval outwards to floats. Ends that overflow a float stay exact."""
    if value is None or isinstance(value, Fraction | int):
        return value
    if abs(value).high >= float_info.max / 2:
        return {"low": value.low, "high": value.high}
    return {"low": nextafter(float(value.low), -inf), "high": nextafter(float(value.high), inf)}
