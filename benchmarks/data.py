"""`estimate` and `replay` on a million rows, as whole commands with their start-up."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from benchmarks.measurements import Measurement, make_absolute_measurement

ROWS = 10**6
LIMIT = 3


def write_data(path: Path, inputs: int, labels: int) -> None:
    rng = np.random.default_rng(0)
    xs = rng.integers(inputs, size=ROWS)
    ys = (xs + rng.geometric(0.6, ROWS)) % labels
    pairs = enumerate(zip(xs.tolist(), ys.tolist(), strict=True))
    path.write_text("id,x,y\n" + "".join(f"{i},input {x},label {y}\n" for i, (x, y) in pairs))


def time_command(*arguments: object) -> tuple[float, bytes]:
    """Return the faster of two runs, which excludes compilation, and the output."""
    command = [sys.executable, "-m", "rrla", *map(str, arguments), "--input", "x", "--label", "y"]
    seconds = []
    for _ in range(2):
        start = perf_counter()
        output = subprocess.run(command, check=True, capture_output=True).stdout
        seconds.append(perf_counter() - start)
    return min(seconds), output


def format_experts(expert_count: int, input_count: int, label_count: int) -> str:
    answers = np.random.default_rng(1).integers(label_count, size=(expert_count, input_count))
    rows = (f"e{h} = {[f'label {y}' for y in row]}\n" for h, row in enumerate(answers.tolist()))
    return "[experts]\n" + "".join(rows)


def run_benchmarks() -> list[Measurement]:
    seconds, comparisons = {}, []
    with TemporaryDirectory() as directory:
        data, problem = Path(directory, "data.csv"), Path(directory, "problem.toml")
        for inputs, labels, experts in ((4, 2, 3), (50, 5, 100), (1000, 3, 10)):
            size = f"a million rows, I = {inputs}, J = {labels}, k = {experts}"
            write_data(data, inputs, labels)
            seconds[f"estimate {size}"], text = time_command("estimate", data)
            problem.write_text(text.decode() + format_experts(experts, inputs, labels))
            plain = seconds[f"replay {size}"] = time_command("replay", problem, data)[0]
            compared, _ = time_command("replay", problem, data, "--compare")
            description = f"replay --compare over replay, {size}"
            comparisons.append(make_absolute_measurement(description, compared / plain, 2, "×"))
        short_cycles, _ = time_command("replay", problem, data, "--T=1", "--V=1")
        seconds[f"replay {size}, T = V = 1"] = short_cycles
    return [make_absolute_measurement(*item, LIMIT) for item in seconds.items()] + comparisons
