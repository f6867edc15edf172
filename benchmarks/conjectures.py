"""`rrla check` on conjectures that were written from the sources, with no sight of our docs.

python -m benchmarks.conjectures [FILE.toml] prints the verdict on each.
"""

import json
import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measurements import Measurement, make_absolute_measurement

CONJECTURES = Path(__file__).with_suffix(".toml")
ACCEPTED_SHARE, PROVED_SHARE, MAX_SECONDS = 34 / 40, 2 / 3, 10


class Run(NamedTuple):
    text: str
    is_true: bool
    verdict: str  # or "rejected"
    seconds: float  # of processor time, start-up included
    remark: str  # how it was proved, or why it was rejected


def run_check(text: str, is_true: bool, seed: int = 0) -> Run:
    command = [sys.executable, "-m", "rrla", "check", "--json", f"--seed={seed}", "--", text]
    before = os.times()
    completed = subprocess.run(command, check=False, capture_output=True, text=True)
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    if completed.returncode == 2:
        return Run(text, is_true, "rejected", seconds, completed.stderr.strip().splitlines()[0])
    result = json.loads(completed.stdout)
    return Run(text, is_true, result["verdict"], seconds, result["proof"] or "")


def iter_runs(file: Path) -> Iterator[Run]:
    for entry in tomllib.loads(file.read_text(encoding="utf-8"))["conjecture"]:
        yield run_check(entry["text"], entry["true"])


def build_rows(completed: list[Run]) -> list[Measurement]:
    def build_share_row(
        work: str, subset: list[Run], population: list[Run], min_share: float
    ) -> Measurement:
        row = make_absolute_measurement(
            f"check: {work}, of {len(population)}", len(subset), unit=""
        )
        return row | {
            "target": f"{min_share:.0%}",
            "met": len(subset) >= min_share * len(population),
        }

    true, false = ([run for run in completed if run.is_true is kind] for kind in (True, False))
    proved = [run for run in true if run.verdict == "proved"]
    sound = [run for run in completed if run.verdict != ("refuted" if run.is_true else "proved")]
    derived = sum(run.remark == "derived" for run in proved)
    return [
        build_share_row(
            "accepted as typed",
            [r for r in completed if r.verdict != "rejected"],
            completed,
            ACCEPTED_SHARE,
        ),
        build_share_row("no wrong verdict", sound, completed, 1),
        build_share_row(
            "false ones refuted", [r for r in false if r.verdict == "refuted"], false, 1
        ),
        build_share_row(f"true ones proved ({derived} derived)", proved, true, PROVED_SHARE),
        make_absolute_measurement(
            "check: the slowest", max(run.seconds for run in completed), MAX_SECONDS
        ),
    ]


def run_benchmarks() -> list[Measurement]:
    return build_rows(list(iter_runs(CONJECTURES)))


if __name__ == "__main__":
    results = []
    for run in iter_runs(Path(sys.argv[1]) if sys.argv[1:] else CONJECTURES):
        results.append(run)
        print(f"{run.is_true!s:5} {run.verdict:11} {run.seconds:4.1f} s  {run.text}  {run.remark}")
    for row in build_rows(results):
        print(f"{row['work']}: {row['ours']:.3g} (target {row['target']})")
