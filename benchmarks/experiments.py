"""`rrla verify` on textbook inequalities with a constant changed, and on their true forms.

HELD_OUT_SET was written after the search was last changed.
python -m benchmarks.experiments [NAME ...] prints each verdict.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.measurements import Measurement, make_absolute_measurement
from rrla.experiment import Experiment, IntegerRange, RealRange, Sampler, define_experiment

MAX_SECONDS = 10


@define_experiment(n=IntegerRange(1), p=RealRange(0, 1), t=RealRange(0))
def count_successes(sampler: Sampler, n: int, p: Fraction, t: Fraction) -> dict[str, int]:
    return {"S": sampler.draw_binomial(n, p)}


@define_experiment(n=IntegerRange(1))
def sum_signs(sampler: Sampler, n: int) -> dict[str, int]:
    return {"S": 2 * sampler.draw_binomial(n, Fraction(1, 2)) - n}


@define_experiment(n=IntegerRange(1), t=RealRange(0))
def track_maximum(sampler: Sampler, n: int, t: Fraction) -> dict[str, int]:
    path = list(accumulate(sampler.draw_uniform((-1, 1)) for _ in range(n)))
    return {"S": path[-1], "M": max(path)}


@define_experiment(m=IntegerRange(1), k=IntegerRange(1))
def draw_birthdays(sampler: Sampler, m: int, k: int) -> dict[str, int]:
    return {"distinct": len({sampler.draw_uniform(range(m)) for _ in range(k)})}


class Inequality(NamedTuple):
    """`template` has a slot for `false_part` or `true_part`."""

    experiment: Experiment
    template: str
    false_part: str
    true_part: str
    where: str | None = None


TUNING_SET = {
    "Hoeffding, two-sided": Inequality(
        count_successes, "P(abs(S - n*p) >= t) <= {}*exp(-2*t^2/n)", "1.5", "2"
    ),
    "Cantelli": Inequality(
        count_successes, "P(S - E(S) >= t) <= Var(S)/(Var(S) + {}*t^2)", "1.1", "1"
    ),
    "Paley–Zygmund": Inequality(
        count_successes, "P(S > t*E(S)) >= (1 - t)^2*E(S)^2/{}", "Var(S)", "E(S^2)", "t < 1"
    ),
    "Bernstein": Inequality(
        count_successes, "P(S - n*p >= t) <= exp(-t^2/(2*(Var(S) + t/{})))", "5", "3"
    ),
    "Greenberg–Mohri": Inequality(count_successes, "P(S >= n*p) > {}", "0.26", "1/4", "p > 1/n"),
    "Khintchine": Inequality(sum_signs, "E(abs(S)) <= {}*sqrt(n + 1)", "0.797", "0.8"),
    "Central binomial term": Inequality(sum_signs, "P(S == 0) <= sqrt(2/({}*n))", "3.143", "3.141"),
    "Sixth moment": Inequality(sum_signs, "E(S^6) <= {}*n^3", "14.99", "15"),
    "Lévy": Inequality(track_maximum, "P(M >= t) <= {}*P(S >= t)", "1.9", "2"),
    "Birthday bound": Inequality(
        draw_birthdays, "P(distinct == k) <= exp(-k*(k - {})/(2*m))", "1/2", "1"
    ),
}
HELD_OUT_SET = {
    "Chernoff, upper tail": Inequality(
        count_successes, "P(S >= (1 + t)*n*p) <= exp(-t^2*n*p/(2 + {}))", "t/3", "t"
    ),
    "Chernoff, lower tail": Inequality(
        count_successes, "P(S <= (1 - t)*n*p) <= exp(-t^2*n*p/{})", "1.2", "2", "t < 1"
    ),
    "Berend–Kontorovich": Inequality(
        count_successes, "E(abs(S - n*p)) >= sqrt(Var(S)/{})", "1.9", "2", "1/n <= p <= 1 - 1/n"
    ),
    "Inverse moment": Inequality(count_successes, "E(1/(S + 1)) <= 1/((n + {})*p)", "1.01", "1"),
    "Hoeffding's lemma": Inequality(
        count_successes, "E(exp(t*(S - n*p))) <= exp(n*t^2/{})", "8.1", "8"
    ),
    "Le Cam": Inequality(
        count_successes, "abs(P(S == 0) - exp(-n*p)) <= {}", "n*p^2/2.01", "n*p^2"
    ),
    "Fourth moment": Inequality(
        count_successes, "E((S - n*p)^4) <= {}*Var(S)^2 + Var(S)", "2.995", "3"
    ),
    "Khintchine, lower": Inequality(
        sum_signs, "E(abs(S)) >= {}*sqrt(n) - 1/sqrt(n)", "0.799", "0.797"
    ),
    "Kolmogorov, one-sided": Inequality(track_maximum, "P(M >= t) <= n/(n + {}*t^2)", "1.05", "1"),
    "Coupon collector": Inequality(
        draw_birthdays, "P(distinct < m) <= m*(1 - 1/m)^{}", "(k + 1)", "k"
    ),
}
INEQUALITIES = TUNING_SET | HELD_OUT_SET


def build_statement(name: str, is_true: bool) -> Any:
    experiment, template, false_part, true_part, where = INEQUALITIES[name]
    return experiment.build_statement(
        template.format(true_part if is_true else false_part), where=where
    )


def iter_runs(names: Iterable[str]) -> Iterator[tuple[str, bool, dict[str, Any], float]]:
    """Yield each name, whether the form is true, its JSON entry, and CPU seconds with start-up."""
    with TemporaryDirectory() as directory:
        file = Path(directory, "claim.py")
        for name in names:
            for is_true in (False, True):
                call = f"build_statement({name!r}, {is_true})"
                source = f"from benchmarks.experiments import build_statement\nstatement = {call}\n"
                file.write_text(source, encoding="utf-8")
                command = [sys.executable, "-m", "rrla", "verify", str(file), "--json"]
                start = sum(os.times()[2:4])
                output = subprocess.run(command, check=True, capture_output=True).stdout
                yield (
                    name,
                    is_true,
                    json.loads(output)["statements"][0],
                    sum(os.times()[2:4]) - start,
                )


def run_benchmarks() -> list[Measurement]:
    runs = list(iter_runs(INEQUALITIES))
    wrong_count = sum((entry["verdict"] == "holds") != is_true for _, is_true, entry, _ in runs)
    row = make_absolute_measurement(
        f"experiments: wrong verdicts, of {len(runs)}", wrong_count, unit=""
    )
    slowest = max(seconds for _, is_true, _, seconds in runs if not is_true)
    return [
        row | {"target": "0", "met": not wrong_count},
        make_absolute_measurement("experiments: the slowest refutation", slowest, MAX_SECONDS),
    ]


if __name__ == "__main__":
    for name, is_true, entry, seconds in iter_runs(sys.argv[1:] or INEQUALITIES):
        witness = entry["counterexamples"][0]["instance"] if entry["counterexamples"] else ""
        print(
            f"{name:22} {is_true!s:5} {entry['verdict']:5} {seconds:4.1f} s  {witness}", flush=True
        )
