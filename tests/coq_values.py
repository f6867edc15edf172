"""Run the Coq definitions, over fractions, beside the values that Python finds."""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

from rrla.coq.compiler import Compiler
from rrla.coq.sources import DEFINITIONS, RATIONAL, ROOT
from rrla.coq.tiers import list_definition_files
from rrla.errors import OutOfReach, Undefined
from rrla.ledger import Given, Quantity
from rrla.ledger.formal import format_coq_list
from rrla.ledger.valuation import Valuation
from rrla.setting.problem import Problem

NOT_RATIONAL = {"lim", "exp", "ln", "sqrt", "Rpower"}
MAX_VALUES_PER_NAME = 3  # on one instance
MAX_SAMPLES = 300
MAX_HISTORIES = 64


def parse_definition_bodies(sources, files):
    """The words in each definition of these files."""
    text = "".join(sources.texts[file] for file in sources.list_with_dependencies(files))
    code = re.sub(r"\(\*.*?\*\)", "", text, flags=re.S)
    matches = re.findall(r"^(?:Definition|Fixpoint) (\w+)(.*?)\.\s", code, re.M | re.S)
    return {name: set(re.findall(r"\w+", body)) for name, body in matches}


def find_dependencies(identifiers, name):
    """The name, and every word in a definition that it rests on."""
    dependencies = {name}
    while (
        new_names := set().union(*(identifiers.get(word, ()) for word in dependencies))
        - dependencies
    ):
        dependencies |= new_names
    return dependencies


def list_used_names(statement):
    """Return the names in the claims that have a value in Python and a finite Coq definition."""
    claims = [claim for claim in statement.claims if claim.tier != "measure"]
    texts = filter(None, (text for c in claims for text in (c.printed, c.corrected, c.where)))
    used = (
        declaration
        for text in texts
        for declaration in statement.iter_declarations(statement.parse_formula(text))
    )
    return [
        declaration
        for declaration in dict.fromkeys(used)
        if isinstance(declaration, Given | Quantity) and not declaration.inline
    ]


def is_within_budget(instance, cycles, walks=1):
    """Coq runs through every history, and merges none."""
    if not isinstance(instance, Problem):
        return True
    points = max(instance.T, walks * cycles * (instance.T + instance.V))
    limit = MAX_HISTORIES if cycles and walks == 1 else MAX_SAMPLES
    return (instance.I * instance.J) ** min(points, 64) <= limit


def generate_queries(statement, sources, instances, names=None):
    """For each instance as a Coq term: calls of the definitions, and what Python says of each."""
    identifiers, random = (
        parse_definition_bodies(sources, list_definition_files(statement)),
        Random(0),
    )
    for instance in instances:
        valuation = Valuation(statement, instance)
        if not is_within_budget(instance, 0) or not (
            term := statement.domain.coq.literal(instance)
        ):
            continue
        if valuation.find_violation():
            continue
        calls = {}
        for declaration in list_used_names(statement) if names is None else names:
            dependencies = find_dependencies(
                identifiers, (declaration.coq or declaration.name).split()[0]
            )
            if NOT_RATIONAL & dependencies:
                continue
            choices = list(
                product(*(valuation.get_range(index).values() for index in declaration.indices))
            )
            if "cycle_with" in dependencies:
                walks = instance.k + 1 if "independently" in dependencies else 1
                choices = [
                    at
                    for at in choices
                    if is_within_budget(instance, _count_cycles(declaration, at), walks)
                ]
            for at in random.sample(choices, min(len(choices), MAX_VALUES_PER_NAME)):
                route = "enumerated" if isinstance(declaration, Quantity) else "exact"
                with suppress(OutOfReach, Undefined):
                    if isinstance(
                        value := valuation.get_value(route, declaration.name, at), Fraction
                    ):
                        calls[_format_call(statement, declaration, at)] = value
        yield term, calls


def evaluate_queries(statement, sources, queries):
    """Coq's value for each call, in the shape of the questions."""
    files = [file.replace(DEFINITIONS, RATIONAL) for file in list_definition_files(statement)]
    lines = [f"Require Import {ROOT}.{file}." for file in files]
    lines += [
        f"Eval vm_compute in let p := {term} in\n"
        f"  map (fun v : R => (Qnum v, Zpos (Qden v))) [{'; '.join(calls)}]."
        for term, calls in queries
    ]
    compiler = Compiler(sources.with_files({"Test.Values": "\n".join(lines) + "\n"}))
    compiled = compiler.compile(["Test.Values"])["Test.Values"]
    assert compiled.error is None, compiled.error
    numbers = map(int, re.findall(r"-?\d+", compiled.output))
    return [
        (term, {call: Fraction(next(numbers), next(numbers)) for call in calls})
        for term, calls in queries
    ]


def _count_cycles(declaration, at):
    counts = [value for index, value in zip(declaration.indices, at, strict=True) if index in "mnN"]
    return sum(counts) or 1


def _format_call(statement, declaration, at):
    arguments = [
        _format_value(statement.all_indices[index].coq, value)
        for index, value in zip(declaration.indices, at, strict=True)
    ]
    call = " ".join([declaration.coq or declaration.name, "p", *arguments])
    return f"INR ({call})" if declaration.natural else call


def _format_value(range, value):
    if range.literal:
        return f"({range.literal(value)})"
    return f"({format_coq_list(value)})%{'R' if range.type == 'R' else 'nat'}"
