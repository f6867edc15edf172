"""The commands as a user runs them: wall time with start-up, at a usual size and ten times it.

`benchmarks.release` has `verify`, `corrigendum` and `report`.
"""

from collections.abc import Iterator

from benchmarks.measurements import Measurement, make_absolute_measurement, measure_command
from rrla.setting.bundled import example_path


def _iter_measurements() -> Iterator[Measurement]:
    base, thresholds = example_path("base"), example_path("thresholds")
    yield make_absolute_measurement(
        "`--help`", min(measure_command("--help")[0] for _ in range(3)), 0.4
    )
    yield make_absolute_measurement(
        "`analyze`, base", min(measure_command("analyze", base)[0] for _ in range(3)), 0.4
    )
    yield make_absolute_measurement(
        "`explain theorem-3.2`", measure_command("explain", "theorem-3.2")[0]
    )
    for T in (20, 200):
        sized = thresholds, "--T", T
        yield make_absolute_measurement(
            f"`verify --problem`, thresholds, T = {T}",
            measure_command("verify", "--problem", *sized)[0],
        )
        yield make_absolute_measurement(
            f"`analyze`, thresholds, T = {T}", measure_command("analyze", *sized)[0]
        )
        checked = measure_command("check", "tau <= 1", "--problem", *sized)[0]
        yield make_absolute_measurement(f"`check --problem`, thresholds, T = {T}", checked)
    for runs in (1000, 10_000):
        simulated = measure_command("simulate", thresholds, "--cycles", 1000, "--runs", runs)[0]
        yield make_absolute_measurement(
            f"`simulate`, thresholds, {runs:,} runs of 1,000 cycles", simulated
        )
    for cycles in (10**4, 10**6):
        _, gigabytes = measure_command("simulate", thresholds, "--cycles", cycles, "--runs", 64)
        yield make_absolute_measurement(
            f"`simulate`, peak memory, 64 runs of {cycles:,} cycles", gigabytes, unit="GB"
        )


def run_benchmarks() -> list[Measurement]:
    return list(_iter_measurements())
