"""Measure everything, and print it as Markdown tables: python -m benchmarks.run [NAME ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import Any

SUITES = (
    "release",
    "commands",
    "prove",
    "exact",
    "exact_horizons",
    "exact_cliffs",
    "exact_sizes",
    "simulation",
    "data",
    "search",
    "conjectures",
    "experiments",
    "soundness",
)


def _format_row(row: dict[str, Any]) -> str:
    ours, theirs, unit = row["ours"], row["theirs"], row.get("unit", "s")
    peer = "" if theirs is None else f"{row['against']}: {theirs:.3g} {unit}"
    ratio = "" if theirs is None else f"{theirs / ours:.3g}×"
    target = (row["target"] or "") + (", **missed**" if row["met"] is False else "")
    return f"| {row['work']} | {ours:.3g} {unit} | {peer} | {ratio} | {target} |"


def _run_suite(suite: str) -> list[dict[str, Any]]:
    return import_module(f"benchmarks.{suite}").run_benchmarks()


def main(suites: list[str]) -> int:
    missed = False
    for suite in suites or SUITES:
        # A process of its own, as a command's peak memory starts from that of its parent.
        with ProcessPoolExecutor(1) as fresh:
            rows = fresh.submit(_run_suite, suite).result()
        print(f"\n## {suite}\n\n| Work | rrla | Against | Ratio | Target |\n|{' --- |' * 5}")
        print("\n".join(map(_format_row, rows)), flush=True)
        missed |= any(row["met"] is False for row in rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
