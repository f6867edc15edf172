"""The two kinds of measurement that `benchmarks.run` prints, and the timing of a command."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import psutil

Measurement = dict[str, Any]


def make_absolute_measurement(
    work: str, value: float, limit: float | None = None, unit: str = "s"
) -> Measurement:
    target, met = (None, None) if limit is None else (f"under {limit:g} {unit}", value < limit)
    return {"work": work, "ours": value, "theirs": None, "target": target, "met": met, "unit": unit}


def make_ratio_measurement(
    work: str, against: str, ours: float, theirs: float, factor: float
) -> Measurement:
    times = {"work": work, "against": against, "ours": ours, "theirs": theirs}
    return times | {"target": f"{factor:.3g}×", "met": theirs >= factor * ours}


def measure_command(
    *arguments: object, env: Mapping[str, str] | None = None, cwd: Path | None = None
) -> tuple[float, float]:
    """Run `rrla`, and return its seconds and the peak summed RSS of its processes in GB."""
    command = [sys.executable, "-m", "rrla", *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, peak = perf_counter(), 0
    process = psutil.Popen(command, env={**os.environ, **(env or {})}, cwd=cwd, **quiet)
    while process.poll() is None:
        try:
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        except psutil.Error:
            continue
        sleep(0.01 if perf_counter() - start < 1 else 0.05)
    assert process.returncode in (0, 1), f"{command} exited {process.returncode}"
    return perf_counter() - start, peak / 1e9
