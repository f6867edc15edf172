"""`verify`, `corrigendum` and `report` against the previous release, in alternating runs.

It needs a Git clone, and an otherwise idle machine.
"""

import subprocess
import sys
import tarfile
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random
from shutil import rmtree
from tempfile import TemporaryDirectory

from benchmarks.measurements import (
    Measurement,
    make_absolute_measurement,
    make_ratio_measurement,
    measure_command,
)

RELEASE = "7d23b31"
ROOT = Path(__file__).parents[1]
REPETITIONS = 3
LABELS = ["a", "b", "c"]
JOINT = [[19, 2, 2], [2, 3, 20], [19, 1, 2], [1, 20, 2]]


def extract_release(directory: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE, "rrla", "proofs"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(directory)


def write_problem(path: Path, expert_count: int) -> None:
    """Write a problem that meets (H1), since no expert answers the most probable label."""
    random = Random(0)
    others = [[y for y, w in zip(LABELS, row, strict=True) if w < max(row)] for row in JOINT]
    lines = [f"labels = {LABELS}", "T = 20", "V = 10"]
    lines += [f"joint.x{x} = {row}" for x, row in enumerate(JOINT)]
    lines += [f"experts.e{h} = {list(map(random.choice, others))}" for h in range(expert_count)]
    path.write_text("\n".join(lines))


def iter_measurements(scratch: Path) -> Iterator[Measurement]:
    release = scratch / "release"
    extract_release(release)

    def run_command(source: Path, *arguments: object) -> tuple[float, float]:
        # Each tree has its own numba cache, which starts empty. As after `pip install`, the
        # bytecode is already compiled.
        rmtree(scratch / "report", ignore_errors=True)
        cache = scratch / f"numba-{source == release}"
        variables = {"PYTHONPATH": str(source), "NUMBA_CACHE_DIR": str(cache)}
        return measure_command(*arguments, env=variables, cwd=scratch)

    for source in (ROOT, release):
        command = [sys.executable, "-m", "compileall", "-q", "rrla", "proofs"]
        subprocess.run(command, cwd=source, check=True)
    ours, theirs = (run_command(source, "verify")[0] for source in (ROOT, release))
    yield make_ratio_measurement("`verify`, first run", RELEASE, ours, theirs, 2)

    for name, *arguments in (["verify"], ["corrigendum"], ["report", scratch / "report"]):
        runs = [
            [*run_command(ROOT, name, *arguments), *run_command(release, name, *arguments)]
            for _ in range(REPETITIONS)
        ]
        seconds, memory, old_seconds, old_memory = zip(*runs, strict=True)
        yield make_ratio_measurement(f"`{name}`", RELEASE, min(seconds), min(old_seconds), 3)
        description = f"`{name}`, peak memory of all processes"
        peaks = max(memory), max(old_memory)
        yield make_ratio_measurement(description, RELEASE, *peaks, 1) | {"unit": "GB"}

    seconds_by_count = {}
    for count in (3, 10, 30, 100):
        write_problem(scratch / "problem.toml", count)
        seconds_by_count[count] = run_command(ROOT, "verify", "--problem", "problem.toml")[0]
    for fewer, more in pairwise(seconds_by_count):
        description = f"`verify --problem`, time with {more} experts over time with {fewer}"
        ratio = seconds_by_count[more] / seconds_by_count[fewer]
        yield make_absolute_measurement(description, ratio, round(more / fewer, 2), "×")
    write_problem(scratch / "problem.toml", 30)
    seconds_30, _ = run_command(ROOT, "verify", "equation-7", "--problem", "problem.toml")
    yield make_absolute_measurement("`verify equation-7 --problem`, 30 experts", seconds_30, 10)


def run_benchmarks() -> list[Measurement]:
    with TemporaryDirectory() as scratch:
        return list(iter_measurements(Path(scratch)))
