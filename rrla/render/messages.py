"""The labels and phrases that all views share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from shlex import quote

from rrla.formula.arithmetic import Value
from rrla.ledger.results import (
    CheckedClaim,
    Comparison,
    Finding,
    Ledger,
    OnProblem,
    Result,
    SizeRanges,
)
from rrla.render.text import format_short_number
from rrla.setting.numbers import format_rounded

SOURCE_TITLES = {
    "paper": "Ghattas and Perera (2006)",
    "lecture": "Dekel, Lecture 15 (2011)",
    "beyond": "This project's own results",
    "reader": "Your modules",
}
ROUTE_TITLES = {
    "symbolic": "derived",
    "enumerated": "enumerated",
    "engine": "engine",
    "simulated": "simulated",
    "given": "exact",
    "construction": "by formula",
}
RELATION_SIGNS = {"==": "=", "<=": "≤", ">=": "≥", "!=": "≠", "<": "<", ">": ">"}
AGREEMENT_LABELS = {True: "agree", False: "DISAGREE", None: "not compared"}
ASSURANCE_LABELS = {"kernel": "proved by Coq", "solver": "proved by z3", "tested": "not refuted"}
RUN_LABELS = {
    "recorded": "accepted by the kernel in a recorded run",
    "now": "accepted by the kernel just now",
    None: "no current run of the kernel covers it",
}
# The one classification that text uses. The kind is None if the module gives none.
KIND_LABELS: Mapping[str | None, str] = {
    "error": "error",
    "gap": "proof gap",
    "inherited": "inherited fault",
    "slip": "slip",
    "aside": "aside",
    None: "finding",
}
KIND_MEANINGS = {
    "error": "false, by a mistake of substance",
    "gap": "a step of the printed proof fails",
    "slip": "false as printed, but the true form was evidently meant",
    "aside": "false as worded, but nothing rests on it",
}


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def format_citation(id: str, with_source: bool = False) -> str:
    """Return "Theorem 3.2", "Equation (1)" or "Fact 6". An `id` with no number is returned as is.

    With `with_source`, an item of the lecture is "Lecture Fact 6".
    """
    kind, *words = id.removeprefix("lecture-").split("-")
    numbers = [word for word in words if word[:1].isdigit()]
    if not numbers:
        return id
    label = "–".join(f"({number})" if kind == "equation" else number for number in numbers)
    subject = " ".join(word for word in words if word not in numbers).replace("map", "MAP")
    prefix = "Lecture " * (with_source and id.startswith("lecture-"))
    return prefix + ", ".join(filter(None, [f"{kind.capitalize()} {label}", subject]))


def format_name(result: Result) -> str:
    """Return a name that no other statement has."""
    return format_citation(result.id, with_source=True) if result.is_printed else result.title


def format_target(result: Result) -> str:
    """Return the command-line argument that selects `result`."""
    return quote(result.module) if result.source == "reader" else result.id


def format_verdict(checked: Result | CheckedClaim) -> str:
    """Return the verdict for text, where "holds" would overstate what is only tested."""
    if checked.verdict == "holds":
        # A statement's title may say more than the formulas that z3 saw.
        is_qualified = isinstance(checked, Result) and checked.assurance == "solver"
        return "formulas " * is_qualified + ASSURANCE_LABELS[checked.assurance]
    if checked.verdict != "not-applicable":
        return "false as printed" if isinstance(checked, Result) and checked.is_printed else "false"
    is_excluded = isinstance(checked, Result) and checked.on_problem and checked.on_problem.broken
    return "not-applicable" if is_excluded else "undecided"


def format_proof_status(result: Result) -> str:
    """Return "steps checked" only if a solver has proved every listed step."""
    proved_count = sum(step.outcome == "proved" for step in result.steps)
    if result.proof == "checked":
        is_partial = proved_count < len(result.steps)
        return (
            f"{proved_count} of {len(result.steps)} steps proved" if is_partial else "steps checked"
        )
    return result.proof if result.is_printed or result.steps else ""


def format_agreement(result: Result) -> str:
    if result.agree and result.agree_on:
        ingredients = "; ".join(dict.fromkeys(result.agree_on.values()))
        return f"agree on {ingredients}, and share one formula from there on"
    return AGREEMENT_LABELS[result.agree]


def format_sizes(ranges: SizeRanges) -> str:
    return ", ".join(
        f"{name} = {low}" if low == high else f"{low} ≤ {name} ≤ {high}"
        for name, (low, high) in ranges.items()
    )


def describe_coq_run(claims: Iterable[CheckedClaim]) -> str:
    runs = {claim.certificate.true_form.run for claim in claims if claim.certificate}
    return "in a recorded run" if "recorded" in runs else "just now"


def describe_assurance(claim: CheckedClaim) -> str:
    """Return how far the evidence for the true form of `claim` reaches."""
    tested = claim.true_form
    if claim.assurance == "kernel" and claim.certificate:
        return f"proved by Coq for all sizes, {describe_coq_run([claim])}"
    if claim.assurance == "solver":
        return "proved by z3 for all sizes"
    if tested.witnesses or not tested.instances:
        return "refuted" if tested.witnesses else "undecided"
    sizes = f" with {format_sizes(tested.sizes)}" if tested.sizes else ""
    undecided = f"; undefined or left open on {tested.undecided} more" if tested.undecided else ""
    return f"not refuted on {format_count(tested.instances, 'instance')}{sizes}{undecided}"


def format_value(value: Value | None) -> str:
    """Return a fraction, "≈ …" for a very narrow interval, or an interval rounded outwards."""
    if value is None:
        return "out of reach"
    if isinstance(value, Fraction):
        return format_short_number(value)
    if value.low == value.high:
        return format_short_number(value.low)
    if value.high - value.low < abs(value.low) / 10**20:
        return f"≈ {format_rounded(value.low)}"

    def format_end(end: Fraction, rounding: str) -> str:
        digit_count = 4 if value.high - value.low > abs(end) / 1000 else 8
        return f"{Context(digit_count, rounding).divide(Decimal(end.numerator), end.denominator):g}"

    return f"[{format_end(value.low, ROUND_FLOOR)}, {format_end(value.high, ROUND_CEILING)}]"


def format_claimed_value(comparison: Comparison, relation: str) -> str:
    """Return what a formula claims of its left side: "119/256", or "≤ 1/2"."""
    value = format_value(comparison.right)
    if relation == "==":
        return value
    return f"{RELATION_SIGNS[relation]} {value.replace('≈ ', 'about ')}"


def format_route_value(comparison: Comparison, route: str) -> str:
    if route in comparison.left:
        return format_value(comparison.left[route])
    if route in comparison.lacking:
        return "no route"
    return "out of reach" if route in comparison.unreached else ""


def format_equations(values: Mapping[str, str]) -> str:
    return ", ".join(
        f"{name} {value}" if value.startswith("≈") else f"{name} = {value}"
        for name, value in values.items()
    )


def format_terms(comparison: Comparison) -> str:
    return format_equations({name: format_value(value) for name, value in comparison.terms.items()})


def describe_user_problem(result: Result) -> list[str]:
    """Return the outcome on the problem given with --problem, a sentence to an item."""
    if result.on_problem is None:
        return []
    if result.on_problem.broken:
        return [f"Does not apply to your problem: {cause}." for cause in result.on_problem.broken]
    names_by_reason = defaultdict(list)
    for name, reason in result.on_problem.undecided.items():
        names_by_reason[reason].append(f"“{name}”")
    return [
        f"On your problem, as printed: {format_user_problem_outcome(result.on_problem)}.",
        *(f"Not decided for {', '.join(names)}: {key}." for key, names in names_by_reason.items()),
        *(
            f"Out of reach on your problem, {ROUTE_TITLES.get(route, route)}: {reason}."
            for route, reason in result.on_problem.unreached.items()
        ),
    ]


def format_user_problem_outcome(outcome: OnProblem) -> str:
    """Return whether the printed claims hold on the user's problem alone."""
    truth_values = set(outcome.claims.values())
    if False in truth_values:
        return "refuted"
    if True not in truth_values:
        return "not decided"
    return "true where decided" if None in truth_values else "true"


def format_false_alarm(ledger: Ledger) -> str:
    """Return the bound on the probability of a false alarm, rounded up to one digit."""
    return f"{Context(1, ROUND_CEILING).create_decimal(f'{ledger.false_alarm:.6g}'):g}"


def format_verdict_counts(ledger: Ledger) -> str:
    counts = Counter(
        map(format_verdict, sorted(ledger, key=lambda r: (not r.root, not r.is_erratum)))
    )
    phrases = [f"{count} {verdict}" for verdict, count in counts.items()]
    if roots := Counter(result.root for result in ledger if result.root):
        inherited = ", ".join(f"{n} through {format_citation(root)}" for root, n in roots.items())
        phrases[0] += f" ({next(iter(counts.values())) - roots.total()} directly, {inherited})"
    return f"{format_count(len(ledger.statements), 'statement')}: {', '.join(phrases)}."


def format_coq_count(ledger: Ledger) -> str:
    proved = [result for result in ledger if result.assurance == "kernel"]
    count = f"{len(proved)} of {format_count(len(ledger.statements), 'statement')}"
    if not proved:
        return f"Checked by Coq's kernel: the true form of {count}."
    run = describe_coq_run(claim for result in proved for claim in result.claims)
    printed_count = sum(result.is_printed for result in proved)
    narrower_count = sum(bool(result.scope) for result in proved)
    return (
        f"Checked by Coq's kernel, {run}: the true form of {count} ({printed_count} from the "
        f"sources, {len(proved) - printed_count} our own), {narrower_count or 'none'} in a "
        "narrower setting than printed."
    )


def format_finding_counts(findings: Iterable[Finding]) -> str:
    """A fault that several statements inherit is counted once."""
    counts = Counter(finding.kind for finding in findings)
    return ", ".join(format_count(count, KIND_LABELS[kind]) for kind, count in counts.items())
