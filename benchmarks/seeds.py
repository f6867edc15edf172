"""The whole ledger under 20 seeds: a seed may change intervals, and nothing else."""

from time import perf_counter
from typing import Any

import rrla
from rrla.render.paper_map import render_paper_map
from rrla.runtime.parallel import map_in_parallel

SEED_COUNT = 20


def _run_verify(seed: int) -> tuple[bool, str]:
    ledger = rrla.verify(seed=seed)
    return ledger.ok, render_paper_map(ledger)


def run_benchmarks() -> list[dict[str, Any]]:
    start = perf_counter()
    outcomes = set(
        map_in_parallel(_run_verify, [(seed,) for seed in range(SEED_COUNT)], None, "seeds")
    )
    met = len(outcomes) == 1 and outcomes.pop()[0]
    row = {"work": f"`verify` under {SEED_COUNT} seeds", "against": None, "theirs": None}
    return [
        {**row, "ours": perf_counter() - start, "target": "one paper map, no failure", "met": met}
    ]
