"""Find contradictions between routes, and between enumeration and a construction."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product

from rrla.errors import OutOfReach, Undefined
from rrla.ledger.evidence import Case
from rrla.ledger.results import CheckedClaim, CheckedConstruction
from rrla.ledger.valuation import RouteValues, Valuation


def iter_disagreements(
    route_values: Mapping[str, Sequence[RouteValues]], claims: Sequence[CheckedClaim]
) -> Iterator[str]:
    for case, case_values in route_values.items():
        for values in case_values:
            if not values.agree:
                yield f"the routes disagree on {values.quantity} in “{case}”: {values}"
    for claim in claims:
        for comparison in claim.true_form.comparisons:
            if comparison.holds is not False and comparison.rejected_by:
                routes = " and ".join(comparison.rejected_by)
                yield f"{claim.name}: the {routes} value in “{comparison.case}” contradicts it"


def check_construction(case: Case) -> tuple[CheckedConstruction, list[str]]:
    """Compare the formulas that `case` used with enumeration on the family's small members.

    Return the summary, and a message for each conflict.
    """
    valuation = case.valuation
    names = list(dict.fromkeys(name for name, _ in valuation.used))
    members = valuation.instance.list_small_members()
    conflicts, compared_names = list[str](), set[str]()
    for member, explicit_instance in members:
        constructed, enumerated = (
            Valuation(valuation.statement, instance) for instance in (member, explicit_instance)
        )
        for name in names:
            for values in _compare_with_enumeration(constructed, enumerated, name):
                compared_names.add(name)
                if not values.agree:
                    conflicts.append(
                        f"“{case.name}” is wrong on {values.quantity} in {member}: {values}"
                    )
        for hypothesis in valuation.causes:
            with suppress(OutOfReach):
                if bool(constructed.check_hypothesis(hypothesis)) != bool(
                    enumerated.check_hypothesis(hypothesis)
                ):
                    conflicts.append(f"“{case.name}” is wrong on {hypothesis.name} in {member}")
    conflicts += [
        f"“{case.name}”: no small member confirms its {name}"
        for name in names
        if name not in compared_names
    ]
    descriptions = [str(member) for member, _ in members]
    confirmed = [] if conflicts else names
    recipe = valuation.instance.recipe
    return CheckedConstruction(
        case.name, str(valuation.instance), recipe, descriptions, confirmed
    ), conflicts


def _compare_with_enumeration(
    constructed: Valuation, enumerated: Valuation, name: str
) -> Iterator[RouteValues]:
    with suppress(OutOfReach):
        indices = constructed.statement.names[name].indices
        for at in product(*(constructed.get_range(index).values() for index in indices)):
            with suppress(OutOfReach, Undefined):
                values = {
                    "its formula": constructed.get_value("exact", name, at),
                    "enumerated": enumerated.get_value("enumerated", name, at),
                }
                yield RouteValues(constructed.format_name(name, at), values, {}, {})
