"""`analyze` with each size in turn at ten times the usual: python -m benchmarks.run exact_sizes

The usual problem has I = 10, J = 3, k = 3, all functions, T = 100, V = 10 and 100 cycles. Every
key but T0 is enclosed. Times are CPU seconds, start-up included.
"""

from dataclasses import replace
from random import Random

from benchmarks.exact import generate_problem
from benchmarks.exact_horizons import build_threshold_problem, run_analyze
from benchmarks.measurements import Measurement, make_absolute_measurement
from rrla import Problem

KEYS = "gamma,p_miss,a_tight,M,tau,chosen,mean_credit,lock_in"


def _add_experts(problem: Problem, k: int = 3, T: int = 100, V: int = 10) -> Problem:
    """Experts who never give the model's best answer."""
    rng = Random(5)
    wrong = [[u for u in range(problem.J) if u not in best] or [0] for best in problem.best_labels]
    return replace(
        problem,
        advisors=("model", *(f"e{h}" for h in range(k))),
        answers=tuple(tuple(map(rng.choice, wrong)) for _ in range(k)),
        reward=problem.reward[:1] * (k + 1),
        initial_credit=((problem.initial_credit[0][0],) * (k + 1),) * problem.I,
        T=T,
        V=V,
    )


def run_benchmarks() -> list[Measurement]:
    default_problem = generate_problem(10, 3, 1)
    cases = {
        "The usual problem": (_add_experts(default_problem), 100),
        "I = 100": (_add_experts(generate_problem(100, 3, 1)), 100),
        "J = 30": (_add_experts(generate_problem(10, 30, 1)), 100),
        "k = 30": (_add_experts(default_problem, k=30), 100),
        "T = 1,000": (_add_experts(default_problem, T=1000), 100),
        "V = 100": (_add_experts(default_problem, V=100), 100),
        "1,000 cycles": (_add_experts(default_problem), 1000),
        "A class of 10 thresholds": (_add_experts(build_threshold_problem(10)), 100),
        "A class of 100 thresholds": (_add_experts(build_threshold_problem(100)), 100),
    }
    rows = []
    for name, (problem, cycles) in cases.items():
        usage = run_analyze(problem, f"--only {KEYS} --enclose --cycles {cycles}")
        rows.append(
            make_absolute_measurement(name + ", rejected" * (usage.status != 0), usage.seconds)
        )
    return rows
