"""The samplers against the multinomial law, and the intervals against their promise."""

from fractions import Fraction
from math import comb

import numpy as np
import pytest

import rrla
from rrla.routes.simulation import Trial, kernels
from rrla.routes.simulation.sampling import Sampler

WEIGHTS = [[5 * 10**60 + 1, 0, 2 * 10**60], [10**60, 7 * 10**60, 0], [1, 3 * 10**60, 0]]
RHO = tuple(tuple(Fraction(w, sum(map(sum, WEIGHTS))) for w in row) for row in WEIGHTS)


@pytest.mark.parametrize(
    ("size", "method"),
    [
        (3, "points"),
        (50, "binomials"),
        (2047, "binomials"),
        (20_000, "binomials"),
        (10**9, "numpy"),
    ],
)
def test_sampler_matches_multinomial_moments(size, method):
    sampler, trial = Sampler(RHO, size, 10**9), Trial(0)
    assert sampler.method == method
    counts = sampler.draw_counts(trial.rng, 1, 100_000).reshape(9, -1)
    assert (counts.sum(0) == size).all()
    assert not counts[[1, 5, 6, 8]].any()
    probabilities = [weight for row in RHO for weight in row]
    # Beyond this reach of its mean, Hoeffding's inequality leaves a count no real chance.
    radius = 5 * size**0.5
    centred = {i: counts[i] - float(size * probabilities[i]) for i in (0, 2, 3, 4, 7)}
    for i, a in centred.items():
        assert 0 in trial.mean(a, -radius, radius)
        for j, b in centred.items():
            interval = trial.covariance(a, b, -radius, radius)
            assert size * probabilities[i] * ((i == j) - probabilities[j]) in interval
            assert i != j or 0 not in interval


@pytest.mark.parametrize("hits", [1, 300, 999])
def test_alias_tables_match_binomial_pmf(hits):
    size = 600
    sampler = Sampler(((Fraction(hits, 1000), Fraction(1000 - hits, 1000)),), size, 10**9)
    for shift, mask, start, width in sampler.digit_layout.tolist():
        for digit in range(min(mask, size >> shift) + 1):
            lowest, *entries = sampler.tables[0, start + digit * (width + 1) :][
                : width + 1
            ].tolist()
            n, pmf = digit << shift, np.zeros(size + width)
            for slot, entry in enumerate(entries):
                threshold = (entry >> kernels.OUTCOME_BITS) / 2 ** (64 - kernels.OUTCOME_BITS)
                pmf[lowest + slot] += threshold / width
                pmf[lowest + (entry & kernels.OUTCOME_MASK)] += (1 - threshold) / width
            assert not pmf[n + 1 :].any()
            exact = [
                comb(n, i) * hits**i * (1000 - hits) ** (n - i) / 1000**n for i in range(n + 1)
            ]
            assert abs(pmf[: n + 1] - exact).sum() / 2 < 1e-12


def test_random_words_match_splitmix64():
    assert [kernels.generate_random_word(0, i) for i in (1, 2)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
    ]


def test_samples_are_indexed_by_run_input_label():
    p, trial = rrla.example("thresholds"), Trial(1)
    counts = trial.samples(p, 7, 50_000)
    assert counts.shape == (50_000, p.I, p.J)
    assert 7 * p.rho[0][1] in trial.mean(counts[:, 0, 1], 0, 7)
    assert 7 * p.rho[1][0] not in trial.mean(counts[:, 0, 1], 0, 7)
    assert not trial.samples(p, 0, 3).any()


@pytest.mark.parametrize("n", [1, 5, 200])
@pytest.mark.parametrize("p", [Fraction(1, 100), Fraction(1, 2)])
def test_interval_error_rate_is_below_alpha(n, p):
    """Exactly, over every number of successes in n trials."""
    trial = Trial(0, alpha=0.05)
    for interval in (trial.chance, lambda events: trial.mean(events, 0, 1)):
        misses = [i for i in range(n + 1) if p not in interval(np.arange(n) < i)]
        assert sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in misses) <= trial.alpha
    assert trial.intervals == 2 * (n + 1)


@pytest.mark.parametrize("value", [Fraction(1, 3), Fraction(10**17 + 1, 7), Fraction(1, 10**400)])
def test_interval_contains_constant_despite_rounding(value):
    trial, values = Trial(0), np.full(1000, float(value))
    for low, high in ((value, value), (0, value), (value, value + Fraction(1, 10**30))):
        assert value in trial.mean(values, low, high)
        assert 0 in trial.covariance(values, values, low, high)


@pytest.mark.parametrize("values", [[0, 2], [0, float("nan")], [[0, 1]]])
def test_values_outside_support_are_rejected(values):
    with pytest.raises(ValueError, match="value"):
        Trial(0).mean(values, 0, 1)


def test_trial_caches_runs_and_is_reproducible():
    p, trial = rrla.example("base"), Trial(5)
    runs = trial.runs(p, 3, 100)
    assert trial.runs(p, 3, 100) is runs
    assert (Trial(5).runs(p, 3, 100).credit == runs.credit).all()
    assert (Trial(6).runs(p, 3, 100).credit != runs.credit).any()
