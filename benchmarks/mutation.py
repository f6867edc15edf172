"""The mutation audit: every mutant of a true formula must be refuted, proved or explained.

python benchmarks/mutation.py [ID ...] [--jobs N] [--dask]
"""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from time import perf_counter
from typing import Any

import click

from mutation_audit.audit import MutationResult, audit_statement
from rrla.ledger.discovery import load_statements
from rrla.runtime.parallel import map_in_parallel

# What z3 may assume to prove a mutant, by a pattern for the statements' ids. A formula applies
# where its names exist, and is tested there on the examples and the sweep.
ASSUMPTIONS = {
    "": "0 <= n; 0 <= m; 0 <= R_max; 0 <= turns(n, x, h) <= n",
    "lecture": "1 <= m",
    "section-1.2": """
        0 <= L(x, u, y); 0 <= error_rate(f) <= 1; 0 <= training_error; 0 <= evaluation_error
        0 <= tau_L(f); 0 <= says(f, x, u) <= 1; 0 <= mode(x) <= 1; accuracy(f, x) <= mode(x)
    """,
    "lemma-3.2": "0 <= strays(n, eps) <= 1",
    "corollary-4.1": "0 < A; 0 < B",
    "lecture-(fact|theorem-7|equation)": """
        0 <= eps; 0 <= c; 0 <= rises_more(eps) <= 1; 0 <= within(eps) <= 1
        0 <= f_at_most(eps) <= 1; 0 <= covered(eps) <= 1
    """,
    "lecture-remark": "0 <= k; 0 <= c; 0 <= loss(past, z) <= c; 0 <= risk(past) <= c",
}

AT_LEAST_ONE = "True: the exponent is not negative, so the bound is at least 1."
WITHOUT_RATE = "True: settling_rate < 1, so dropping its power weakens the bound."
LARGER_QUOTIENT = "True: the quotient has a larger numerator or a smaller positive denominator."
TRIVIAL_COUNT = "True: the bound is at least 1, unless f** has no competitor and p_miss is 0."

# Mutants that no machine settles, by statement and by a regular expression for their text.
REASONS = {
    "section-1.2-optimal-predictor": {r">= -E\(least_loss_at": "True: no loss is negative."},
    "equation-4": {
        r"r0\(x\)\)\^2 for x\) >= \(gamma\(z\) - r0\(z\)\)\^2\*pi\(z\)": (
            "True: the sum holds z's term, and π ≤ 1."
        ),
    },
    "lemma-3.1": {
        r"R_max\^2\*hoeffding_sum\(t\) <=": "True: a quarter of the true left side, which is ≥ 0.",
        r"r0\(x\)\) <= 2\*R_max": "True: γ and r₀ are both means of rewards.",
    },
    "lemma-3.2": {
        r"exp\(-n/\(2\*step_bound": "False, for the fair walk at n = 3 and ε = 1/3.",
    },
    "remark-4.7": {
        r">= 1 - sqrt\(a\)/\(A\*pi_D0 \+ B\*\(1 - pi_D0\)\)$": LARGER_QUOTIENT,
        r">= 1 - sqrt\(a\*pi_D0\)/\((A\*pi_D0|B\*\(1 - pi_D0\))\)$": LARGER_QUOTIENT,
        r"max\(A\*pi_D0, B\*-pi_D0\)$": LARGER_QUOTIENT,
    },
    "lecture-fact-6": {
        r"<= exp\(-m/\(2\*b\^2\)\)$": "False, for one fair step of ±1/10 at ε = 0.",
        r"<= exp\(-m\*eps\^2/b\^2\)$": "False, for one fair step of ±1 at ε = 9/10.",
    },
    "beyond-explicit-rate": {
        r"^q\(f\) <= exp\([^-]": AT_LEAST_ONE,
        r"^q\(f\) <= exp\(-2\*gap\(f\)\^2/advantage_range\(f\)\^2\)$": "True: T ≥ 1.",
        r"^p_miss <= rival_count($|\*exp\([^-])": TRIVIAL_COUNT,
        r"<= sum\(sum\(is_other_answer\(x, u\)( for u|\*exp\([^-])": TRIVIAL_COUNT,
        r"<= sum\(sum\(exp\(-T": "True: it adds positive terms to the true bound.",
    },
    "beyond-concentration": {
        r"^gains_at_least\(n, a, x, h\) <= exp\([^-]": AT_LEAST_ONE,
        r"<= handicap\(t, x\)($| \+)": WITHOUT_RATE,
        r"max\(0, -l\*mu\(h, x\) - n\*d\)": "True: μ > 0, so the exponent is nearer to 0.",
        r"\(n - l\)\*mu\(h, x\) - n\)": "False, for μ > 2, l = n/2, large n and large d.",
    },
    "beyond-lock-in": {r"<= handicap\(t, x\)$": WITHOUT_RATE},
    "beyond-worse-advisor": {
        r">= -\(mu\(h, x\)/highest_step": "True: the right side is negative.",
        r"<= exp\(-s\*-c0\(x, h\)\)$": "False, once all initial credits are lowered by enough.",
    },
    "beyond-no-good-advisor": {
        r"\+ step_range\(g, x\)\*sqrt\(n\)$": "True: it doubles a term that is not negative.",
    },
    "beyond-recovery": {
        r"^abs\(mu_after\(new, h, x\)\) <=": "True: |μ′| ≤ largest_fall, and no term is negative.",
        r">= (n\*\()?1 - \(handicap\(t, x\) \+": WITHOUT_RATE,
        r">= (n\*\()?1 - \(handicap.* \+ exp\([^-]": "True: the exponential is at least 1.",
    },
}


def get_assumptions(id: str) -> str:
    return ";".join(formulas for pattern, formulas in ASSUMPTIONS.items() if re.match(pattern, id))


def find_reason(id: str, mutant: str) -> str | None:
    reasons = REASONS.get(id, {}).items()
    return next((reason for pattern, reason in reasons if re.search(pattern, mutant)), None)


def classify_result(result: MutationResult) -> str:
    if result.outcome != "open":
        return result.outcome
    return (
        "explained in words" if find_reason(result.statement_id, result.formula) else "unexplained"
    )


def audit_statements(ids: Sequence[str], jobs: int | None) -> list[MutationResult]:
    tasks = [(id, get_assumptions(id)) for id in ids or load_statements()]
    return [
        result
        for results in map_in_parallel(audit_statement, tasks, jobs, "mutating")
        for result in results
    ]


def format_summary(results: Sequence[MutationResult]) -> str:
    counts = Counter(map(classify_result, results)).most_common()
    return f"{len(results)} mutants: " + ", ".join(f"{kind} {count}" for kind, count in counts)


def run_benchmarks() -> list[dict[str, Any]]:
    start = perf_counter()
    results = audit_statements((), None)
    met = all(classify_result(result) != "unexplained" for result in results)
    row = {
        "work": f"mutation audit, {format_summary(results)}",
        "against": "the clock",
        "theirs": None,
    }
    return [{**row, "ours": perf_counter() - start, "target": "none unexplained", "met": met}]


@click.command(help=__doc__)
@click.argument("ids", nargs=-1)
@click.option("--jobs", type=click.IntRange(1), help="Processes to work in.")
@click.option("--dask", is_flag=True, help="Use a Dask cluster on this machine.")
def main(ids: tuple[str, ...], jobs: int | None, dask: bool) -> None:
    with ExitStack() as stack:
        if dask:
            from distributed import Client
            from joblib import parallel_config

            local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
            stack.enter_context(Client(n_workers=jobs, **local))
            stack.enter_context(parallel_config(backend="dask"))
        results = audit_statements(ids, jobs)
    for result in results:
        if result.outcome in ("search", "open"):
            click.echo(f"{result.statement_id}: {classify_result(result)}: {result.formula}")
            if result.outcome == "open" and (
                explanation := find_reason(result.statement_id, result.formula)
            ):
                click.echo(f"    {explanation}")
    click.echo(format_summary(results))
    raise SystemExit(any(classify_result(result) == "unexplained" for result in results))


if __name__ == "__main__":
    main()
