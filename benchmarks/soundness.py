"""The prover against the evaluator, on random conjectures and at the production settings.

python -m benchmarks.soundness [COUNT [SEED]] prints the counts. With no seed it picks one.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random, SystemRandom
from typing import Any

from benchmarks.measurements import Measurement, make_absolute_measurement
from rrla.conjecture.name_resolution import parse_conjecture
from rrla.conjecture.notation import HYPOTHESES
from rrla.conjecture.prover.abbreviations import apply_abbreviations
from rrla.conjecture.prover.proving import Prover
from rrla.conjecture.search.candidate import repair_candidate
from rrla.conjecture.search.generator import generate_candidate, iter_degenerate_candidates
from rrla.conjecture.search.schedule import TINY, TWO_INPUTS, WIDE
from rrla.conjecture.search.trial import OperationBudget, Target, run_trial
from rrla.conjecture.values import InstanceValues
from rrla.errors import InputError
from rrla.ledger.problems import PROBLEMS
from rrla.setting.problem import Problem

MAX_STEP_COUNT = 2  # of a martingale
RELATIONS = ("<=", "<", ">=", ">", "==", "!=")
OPERATIONS = [
    *("({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} / {})", "max({}, {})"),
    *("abs({})", "sqrt({})", "exp(-{})", "log({})", "({})^2", "(1/{})"),
]
PROBLEM_GRAMMAR = {
    "leaves": "0; 1; V; (V - 1); (T - 1); p_miss; a_tight; tau; pi(x); pi(z); (pi(x) - pi(z)); "
    "D0(x); delta(x, z); gamma(x); r0(x); r(x); lam(x); C(x, x); M(x, z); p_miss(T=T+1); "
    "gamma(x, T=T-1); M(x, x, V=V-1); lam_h(h, x); chosen(n, x, h); chosen(n - 1, x, h(x)); "
    "comes_within(0, x); comes_within(n - 1, x); turns(n, x, h)",
    "binders": r"E({}); sum({} for z); sum({} for h); max({} for x); (\sum_{{x \in D_0}} ({})); "
    r"(\sum_{{z \ne x}} ({})); (\sum_{{x \notin D_0}} ({}))",
    "conditions": "x != z; D0(x) == 1; h == h(x); V > 1; T == 2; p_miss == 0; E(D0(x)) == 0",
}
MARTINGALE_GRAMMAR = {
    "leaves": "0; 1; c; m; eps; W_0; E(W_m); E((W_m - W_0)^2); P(W_m - W_0 >= 1); "
    "P(W_m - W_0 > eps); P(W_m - W_0 >= eps); P(W_m - W_0 >= -eps); P(abs(W_m - W_0) >= c); "
    "E(exp(W_m - W_0)); exp(-m*eps^2/(2*c^2))",
    "binders": "({} + 0*W_0)",
    "conditions": "c > 0; eps > 0; m == 1; c <= 1",
}


@cache
def list_problems() -> list[Problem]:
    sizes = [search_round.sizes for search_round in (TINY, TWO_INPUTS, WIDE)]
    candidates = [generate_candidate(s, Random(seed)) for s in sizes for seed in range(5)]
    candidates += iter_degenerate_candidates(replace(TINY.sizes, T=(1, 2), V=(1, 2)))
    repaired = (repair_candidate(replace(c, V=min(c.V, 3)), HYPOTHESES) for c in candidates)
    return list(filter(None, repaired))


def list_instances(target: Target) -> list[Any]:
    notation = target.notation
    trees = (tree for tree in target.fixed_instances if tree.m <= MAX_STEP_COUNT)
    instances = list_problems() if notation.domain is PROBLEMS else trees
    return [i for i in instances if not any(h.find_violation(i) for h in notation.hypotheses)]


def generate_template(random: Random) -> str:
    """Return a conjecture with RELATION in place of its relation."""
    grammar = random.choice([PROBLEM_GRAMMAR] * 3 + [MARTINGALE_GRAMMAR])
    leaves, binders, conditions = (words.split("; ") for words in grammar.values())

    def generate_term(depth: int) -> str:
        if depth == 0 or random.random() < 0.2:
            return random.choice(leaves)
        pattern = random.choice(random.choice((OPERATIONS, binders)))
        return pattern.format(generate_term(depth - 1), generate_term(depth - 1))

    left = generate_term(2) + " + 0*W_0" * (grammar is MARTINGALE_GRAMMAR)
    comparison = f"{left} RELATION {random.choice(('0', generate_term(1)))}"
    return (
        f"if {random.choice(conditions)} then {comparison}" if random.random() < 0.3 else comparison
    )


def is_proved(target: Target) -> bool:
    clauses = (apply_abbreviations(clause, target.notation) for clause in target.clauses)
    return all(Prover().prove_clause(target.notation, clause) for clause in clauses)


def iter_outcomes(count: int, seed: int) -> Iterator[tuple[str, str]]:
    """Yield an outcome and a conjecture. "unsound" means both proved and refuted.

    Of each template, the prover gets the relation that fewest instances refute, among those that
    some do, and one relation that none refutes, to show that it proves such conjectures at all.
    """
    random = Random(seed)
    for template in (generate_template(random) for _ in range(count)):
        try:
            targets = {
                text: parse_conjecture(text)
                for r in RELATIONS
                for text in [template.replace("RELATION", r)]
            }
        except InputError:
            yield "rejected", template
            continue
        first = next(iter(targets.values()))
        all_values = [
            InstanceValues(first.notation, instance) for instance in list_instances(first)
        ]
        tallies = {
            text: Counter(run_trial(target, v, OperationBudget(20_000)).outcome for v in all_values)
            for text, target in targets.items()
        }
        if refuted := [text for text, tally in tallies.items() if tally["fails"]]:
            text = min(refuted, key=lambda text: tallies[text]["fails"])
            yield "unsound" if is_proved(targets[text]) else "refuted and not proved", text
        if held := [
            text for text, tally in tallies.items() if tally["holds"] and text not in refuted
        ]:
            text = random.choice(held)
            yield "held and proved" if is_proved(targets[text]) else "held and not proved", text


def run_benchmarks() -> list[Measurement]:
    tally = Counter(outcome for outcome, _ in iter_outcomes(300, seed=0))
    title = f"check: refuted conjectures that are proved, of {tally['refuted and not proved']}"
    row = make_absolute_measurement(title, tally["unsound"], unit="")
    return [row | {"target": "0", "met": not tally["unsound"]}]


if __name__ == "__main__":
    template_count = int(sys.argv[1]) if sys.argv[1:] else 300
    run_seed = int(sys.argv[2]) if sys.argv[2:] else SystemRandom().randrange(2**32)
    print(f"seed {run_seed}")
    counts: Counter[str] = Counter()
    for outcome, conjecture in iter_outcomes(template_count, run_seed):
        counts[outcome] += 1
        print(f"{outcome}: {conjecture}", flush=True)
    print(dict(counts))
    raise SystemExit(counts["unsound"] > 0)
