"""No route copies from another. The import contract cannot see into a module that holds all three.

Each route is traced in a process in which no other has run, so that no cache can hide a call.
"""

import json
import pickle
import subprocess
import sys
from contextlib import suppress
from inspect import unwrap
from pathlib import Path

import pytest

from rrla.errors import OutOfReach, Undefined
from rrla.ledger import Construction, Quantity
from rrla.ledger.discovery import find_statement, load_statements, load_supporting_facts
from rrla.ledger.quantity import INDEPENDENT_ROUTES
from rrla.ledger.valuation import Valuation
from rrla.routes.simulation import Trial

ROUTE_PACKAGES = {
    "symbolic": ("rrla/routes/symbolic",),
    "enumerated": ("rrla/routes/enumeration",),
    "simulated": ("rrla/routes/simulation",),
    "engine": ("rrla/exact",),
}
MUTANT_TEMPLATE = """
from functools import cache
from rrla import example
from rrla.ledger import Claim, Quantity, Statement
from rrla.routes.enumeration import fitted_law

hit = Quantity("hit", "H", "the probability that training finds f**")

@hit.enumerated
@cache
def enumerate_hit(p):
    return fitted_law(p)[p.best_predictor]

hit.symbolic(lambda s: {})
statement = Statement(
    id="planted", title="A copy", quantities=[hit], claims=[Claim("c", "hit <= 1")],
    examples={{"base": example("base").resized(T={})}},
)
"""
MUTANTS = {
    "law.py": MUTANT_TEMPLATE.format("fitted_law(s.problem)[s.problem.best_predictor]", 3),
    "value.py": MUTANT_TEMPLATE.format("enumerate_hit(s.problem)", 4),
}


def list_examples(statement):
    instances = statement.examples.values() or statement.get_sweep()[:1]
    return [instance for instance in instances if not isinstance(instance, Construction)]


def select_values_to_trace(statement):
    """For each quantity: the first example on which a claim asks for it, and at which indices."""
    selected_values = {}
    for number, example in enumerate(list_examples(statement)):
        valuation = Valuation(statement, example)
        for claim in statement.claims:
            for text in (claim.printed, claim.true_formula):
                formula = statement.parse_formula(text)
                names = (
                    n.name for n in statement.iter_declarations(formula) if isinstance(n, Quantity)
                )
                with suppress(OutOfReach, Undefined):
                    if set(names) - set(selected_values) and not valuation.find_violation(
                        claim.true_hypotheses
                    ):
                        for binding in list(valuation.iter_bindings(formula))[:1]:
                            valuation.decide(formula, binding)
        selected_values = {
            name: (number, at) for name, at in reversed(valuation.used)
        } | selected_values
    return selected_values


def trace_foreign_calls(route, statement, selected_values):
    """Return the functions of other routes that run while `route` computes `selected_values`."""
    executed = set()
    monitoring = sys.monitoring
    monitoring.register_callback(
        3, monitoring.events.PY_START, lambda c, _: executed.add(c) or monitoring.DISABLE
    )
    valuations = [Valuation(statement, instance, Trial(0)) for instance in list_examples(statement)]
    monitoring.restart_events()
    monitoring.set_events(3, monitoring.events.PY_START)
    for name, (number, at) in selected_values.items():
        with suppress(OutOfReach, Undefined):
            valuations[number].get_value(route, name, at)
    monitoring.set_events(3, 0)
    packages = [
        package for other in ROUTE_PACKAGES if other != route for package in ROUTE_PACKAGES[other]
    ]
    functions = {
        getattr(unwrap(function), "__code__", None)
        for declaration in statement.names.values()
        for other, function in getattr(declaration, "routes", {}).items()
        if other != route
    }
    return sorted(
        code.co_qualname
        for code in executed
        if code in functions
        or any(package in Path(code.co_filename).as_posix() for package in packages)
    )


@pytest.fixture(scope="module")
def foreign_calls(tmp_path_factory):
    directory = tmp_path_factory.mktemp("planted")
    for name, text in MUTANTS.items():
        (directory / name).write_text(text, encoding="utf-8")
    targets = [
        *load_statements(),
        *load_supporting_facts(),
        *(str(directory / name) for name in MUTANTS),
    ]
    selected_values = pickle.dumps(
        {target: select_values_to_trace(find_statement(target).statement) for target in targets}
    )
    return {
        route: json.loads(
            subprocess.check_output([sys.executable, __file__, route], input=selected_values)
        )
        for route in INDEPENDENT_ROUTES
    }


@pytest.mark.parametrize("route", INDEPENDENT_ROUTES)
def test_no_route_calls_another(foreign_calls, route):
    assert set(load_statements()) <= set(foreign_calls[route])
    assert {
        id: calls for id, calls in foreign_calls[route].items() if calls and id not in MUTANTS
    } == {}


def test_a_route_that_reads_another_routes_cached_value_is_detected(foreign_calls):
    assert "fitted_law" in foreign_calls["symbolic"]["law.py"]
    assert "enumerate_hit" in foreign_calls["symbolic"]["value.py"]
    assert foreign_calls["enumerated"]["law.py"] == foreign_calls["enumerated"]["value.py"] == []


if __name__ == "__main__":
    sys.monitoring.use_tool_id(3, "routes")
    calls_by_target = {
        Path(target).name: trace_foreign_calls(
            sys.argv[1], find_statement(target).statement, selected_values
        )
        for target, selected_values in pickle.load(sys.stdin.buffer).items()
    }
    print(json.dumps(calls_by_target))
