"""`rrla check`: the time to refute known errors, over many seeds."""

import json
import subprocess
import sys
from time import perf_counter
from typing import Any

import rrla

SEED_COUNT = 20
TIME_LIMIT = 10

FALSE_FORMULAS = {
    "the printed M": "M(x, z) == ((V - 1)*lam(x)*lam(z)*pi(z) - theta(x)*delta(x, z))*pi(x)/V",
    "the tempting repair": "M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z))/V",
    "tau <= 1": "tau <= 1",
}


def time_check(formula: str, seed: int = 0) -> tuple[float, dict[str, Any]]:
    command = [sys.executable, "-m", "rrla", "check", formula, "--seed", str(seed), "--json"]
    start = perf_counter()
    output = subprocess.run(command, check=False, capture_output=True).stdout
    return perf_counter() - start, json.loads(output)


def build_row(work: str, runs: list[tuple[float, Any]], target: str, met: bool) -> dict[str, Any]:
    slowest = max(seconds for seconds, _ in runs)
    limit = {"against": "the clock", "theirs": None, "target": target}
    return {"work": f"check, slowest of {len(runs)}: {work}", "ours": slowest, "met": met, **limit}


def run_benchmarks() -> list[dict[str, Any]]:
    rows = []
    for name, formula in FALSE_FORMULAS.items():
        runs = [time_check(formula, seed) for seed in range(SEED_COUNT)]
        met = all(
            seconds < TIME_LIMIT and "problem" in result and rrla.loads(result["problem"]).I <= 2
            for seconds, result in runs
        )
        rows.append(build_row(f"refute {name}", runs, f"under {TIME_LIMIT} s, with I ≤ 2", met))
    return rows


if __name__ == "__main__":
    print(*run_benchmarks(), sep="\n")
