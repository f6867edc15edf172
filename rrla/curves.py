"""The data behind the five plots. It is exact, except where a function takes a seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, exp, nan, sqrt

import numpy as np

from rrla import exact
from rrla.analysis.runner import analyze
from rrla.ledger.results import Result, Tested
from rrla.routes.simulation import Trial, simulate_credit_paths
from rrla.setting.bundled import example
from rrla.setting.problem import Problem
from rrla.setting.reader import loads

CLOSE_RACE = loads("""
labels = ["a", "b", "c"]
T = 9
V = 2
joint = { x = [13, 5, 2] }
experts = { "always b" = ["b"], "always c" = ["c"] }
""")
CROSSES_BACK = loads("""
labels = ["a", "b"]
T = 2
V = 1
joint = { x = [7, 1] }
experts = { expert = ["b"] }
reward = [{ matrix = [[2, -2], [-1, 2]] }]
""")


@dataclass(frozen=True)
class Paths:
    problem: Problem
    credit: np.ndarray  # [run, n, h], at one input
    slope: Fraction  # Theorem 3.1's limit of c_n(x, h(x))/n


def paths(
    p: Problem = CLOSE_RACE, x: int = 0, cycles: int = 80, runs: int = 20, seed: int = 0
) -> Paths:
    slope = p.pi[x] * exact.lam(p, p.h(x), x)
    return Paths(p, simulate_credit_paths(p, cycles, runs, seed)[:, :, x], slope)


@dataclass(frozen=True)
class Crossings:
    """Remark 3.3's inequality is a(T) < threshold."""

    sizes: Sequence[int]
    a: Sequence[Fraction]
    threshold: Fraction  # η² min π
    first: int
    last: int


def crossings(p: Problem = CROSSES_BACK, sizes: range = range(1, 13)) -> Crossings:
    """Compute the a(T) of the proof of Lemma 3.1 at `sizes`, and its crossings."""
    eta = min(abs(p.r(0, x)) for x in range(p.I))
    a = analyze(p, only="a_proof", T=sizes).column("a_proof")
    first, last = exact.find_first_crossing(p, "proof"), exact.find_last_crossing(p, "proof")
    return Crossings(sizes, a, eta**2 * min(p.pi), first, last)


@dataclass(frozen=True)
class Spread:
    """The law of (c_n − nπλ)/√n over many runs, and the variance that each formula predicts."""

    cycles: int
    runs: int
    edges: np.ndarray
    density: np.ndarray
    variance: float
    predicted: Mapping[str, Fraction]  # "printed", "tempting" and "true"
    normal: Mapping[str, np.ndarray]  # at the edges, for each variance that is positive


def spread(theorem: Result, cycles: int = 900, runs: int = 40_000, seed: int = 0) -> Spread:
    """Simulate the base problem. The predicted variances are read from `theorem`, Theorem 3.2."""
    p, claim = example("base"), theorem.claims[0]

    def get_base_value(tested: Tested) -> Fraction:
        value = next(
            comparison.right for comparison in tested.comparisons if comparison.problem == p
        )
        assert isinstance(value, Fraction)
        return value

    predicted = {
        "printed": get_base_value(claim.printed),
        "tempting": get_base_value(
            next(rival for rival in claim.rivals if "tempting" in rival.label)
        ),
        "true": get_base_value(claim.true_form),
    }
    credit = Trial(seed).runs(p, cycles, runs).credit[:, 0, p.h(0)]
    centre = float(cycles * p.pi[0] * exact.lam(p, p.h(0), 0))
    # The credits are integers, so every bin must contain equally many integers.
    width = max(1, round(sqrt(cycles) / 8))
    edges = (round(centre) + 0.5 + width * np.arange(-20, 21) - centre) / sqrt(cycles)
    scaled = (credit - centre) / sqrt(cycles)
    density = np.histogram(scaled, edges)[0] / runs / np.diff(edges)
    normal = {
        name: np.exp(-(edges**2) / (2 * float(variance))) / sqrt(2 * np.pi * variance)
        for name, variance in predicted.items()
        if variance > 0
    }
    return Spread(cycles, runs, edges, density, float(scaled.var(ddof=1)), predicted, normal)


@dataclass(frozen=True)
class Ratios:
    sizes: Sequence[int]
    tau: Sequence[Fraction | None]  # None where (S) fails
    bound: Mapping[str, Sequence[float]]  # Corollary 4.1 (i), with the "tight" and the "proof" a(T)


def ratios(p: Problem | None = None, sizes: range = range(1, 13)) -> Ratios:
    """Compute τ and its bounds (NaN where τ is undefined), by default on the base problem."""
    p = p or example("base")
    table = analyze(p, only=["tau", "a_tight", "a_proof"], T=sizes)
    tau = table.column("tau")
    best = sum(p.pi[x] * p.r(p.h(x), x) for x in range(p.I))
    model_probability = sum(p.pi[x] for x in range(p.I) if p.h(x) == 0)
    bound = {
        kind: [
            nan if ratio is None else 1 - sqrt(a * model_probability) / float(best)
            for ratio, a in zip(tau, table.column(f"a_{kind}"), strict=True)
        ]
        for kind in ("tight", "proof")
    }
    return Ratios(sizes, tau, bound)


@dataclass(frozen=True)
class Tails:
    """P(W_m − W_0 > ε) for fair coins with c = 1, and the two bounds on it."""

    m: int
    epsilon: Sequence[Fraction]
    wide: Sequence[Fraction]  # steps ±1/m: bounded by 1/m, in a range of 2/m
    narrow: Sequence[Fraction]  # steps ±1/2m: in a range of 1/m
    sharp: Sequence[float]  # exp(−2mε²)
    general: Sequence[float]  # exp(−mε²/2)


def tails(m: int = 40, up_to: Fraction = Fraction(1, 2), points: int = 400) -> Tails:
    epsilon = [up_to * i / points for i in range(points + 1)]

    def compute_tail(step: Fraction) -> list[Fraction]:
        path_counts = {step * (2 * heads - m): comb(m, heads) for heads in range(m + 1)}
        return [
            Fraction(sum(n for end, n in path_counts.items() if end > e), 2**m) for e in epsilon
        ]

    sharp, general = ([exp(-rate * m * e**2) for e in epsilon] for rate in (2, 0.5))
    return Tails(
        m, epsilon, compute_tail(Fraction(1, m)), compute_tail(Fraction(1, 2 * m)), sharp, general
    )
