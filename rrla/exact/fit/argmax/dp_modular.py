"""The exact argmax weights at a large size: modulo many primes, then by Chinese remaindering.

The primes are small enough for every sum of products to be an integer below 2⁵³, which
floating-point matrix products compute without rounding.
"""

from itertools import accumulate
from math import isqrt, prod

import numpy as np
from flint import fmpz

from rrla.errors import OutOfReach
from rrla.exact import costs
from rrla.exact.fit.argmax.dp_states import ScoreStates
from rrla.exact.fit.scoring import ArgmaxWeights, Scoring
from rrla.exact.numerics.arrays import Array
from rrla.runtime.budget import check_budget
from rrla.runtime.progress import track_progress


def compute_argmax_weights(scoring: Scoring, sizes: range) -> ArgmaxWeights:
    T = sizes[-1]
    task = f"the exact distribution of f̂ at T = {T}"
    check_budget(task, costs.estimate_modular_setup(scoring, T))
    primes = _select_primes(T, scoring.total_weight**T, task)
    states, plan = ScoreStates(scoring, T, len(primes), task), []
    for stage in track_progress(scoring.stages, "planning", len(scoring.stages)):
        convolution, lines = states.plan_convolution(stage, range(T + 1))
        states.advance_stage(stage, lines)
        plan.append((stage.weight, convolution))
    maximizer_sets, indices = states.index_outcomes(sizes)

    modulus, cells = prod(primes), len(maximizer_sets) * len(sizes)
    check_budget(task, *costs.estimate_chinese_remainder(scoring, cells, len(primes)))
    table = np.zeros((len(maximizer_sets), len(sizes)), object)
    for prime in track_progress(primes, "fitting", len(primes)):
        factorials, inverses = _compute_factorials(T, prime)
        values = np.ones(1)
        for weight, convolution in plan:
            series = _reduce_modulo(
                _compute_powers(weight, T, prime) * inverses % prime * 1.0, prime
            )
            gathered = _reduce_modulo(convolution.gather_values(values), prime)
            values = _reduce_modulo(convolution.apply_forward(gathered, series), prime)
        sums = np.bincount(indices, values, cells)[:cells].astype(np.int64).reshape(table.shape)
        cofactor = modulus // prime
        scale = factorials[sizes[0] :] * pow(cofactor % prime, -1, prime) % prime
        table += (sums % prime * scale % prime).astype(object) * cofactor
    return scoring.split_ties(dict(zip(maximizer_sets, (table % modulus).tolist(), strict=True)))


def _select_primes(T: int, max_value: int, task: str) -> list[int]:
    """Return primes above `T` whose product exceeds `max_value`. Residues are about ±prime/2."""
    primes, product = [], 1
    for candidate in range(min(isqrt(2**54 // (T + 1)), 2**25) - 1, T, -1):
        if fmpz(candidate).is_prime():
            primes.append(candidate)
            if (product := product * candidate) > max_value:
                return primes
    raise OutOfReach(f"{task} needs more primes above T than fit in a float")


def _reduce_modulo(values: Array, prime: int) -> Array:
    multiples = values * (1 / prime)
    np.rint(multiples, out=multiples)
    multiples *= prime
    values -= multiples
    return values


def _compute_powers(base: int, T: int, prime: int) -> Array:
    return np.array([*accumulate([base % prime] * T, lambda a, b: a * b % prime, initial=1)])


def _compute_factorials(T: int, prime: int) -> tuple[Array, Array]:
    """Return n! and 1/n! modulo `prime`, for n ≤ `T`."""

    def multiply_modulo(a: int, b: int) -> int:
        return a * b % prime

    factorials = [*accumulate(range(1, T + 1), multiply_modulo, initial=1)]
    inverses = [
        *accumulate(range(T, 0, -1), multiply_modulo, initial=pow(factorials[-1], -1, prime))
    ]
    return np.array(factorials), np.array(inverses[::-1])
