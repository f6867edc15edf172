"""Ghattas and Perera, Theorem 4.1: under NRLA the model's credit grows at r_0, not at gamma.

One input; labels a and b with probabilities 7/8 and 1/8; reward +1 if right and -1 if wrong; an
expert who always says b; T = 1. In cycle j, NRLA fits the model to j points. This finds that fit's
exact mean reward for j = 1, ..., 100: it is gamma at j = 1, above gamma ever after, and within
1e-15 of r_0 at j = 100. It computes no limit: that the fit settles on f** is the strong law, and
c_n/n is then an average of such rewards.
"""

import sys
from fractions import Fraction
from math import comb

p_a, p_b = Fraction(7, 8), Fraction(1, 8)
r_a, r_b = p_a - p_b, p_b - p_a  # the mean reward of each answer
assert r_a > 0 > r_b  # (H1): the best predictor gains, and the expert loses


def compute_mean_reward(points: int) -> Fraction:
    """Of the majority label of a sample. A tie goes to a."""
    probability = {a: comb(points, a) * p_a**a * p_b ** (points - a) for a in range(points + 1)}
    return sum((p * (r_a if 2 * a >= points else r_b) for a, p in probability.items()), Fraction(0))


printed = compute_mean_reward(1)  # gamma, at T = 1
true = max(r_a, r_b)  # r_0
assert all(printed < compute_mean_reward(j) < true for j in range(2, 101))
assert true - compute_mean_reward(100) < Fraction(1, 10**15)

for j in (1, 3, 10, 30, 100):
    print(f"mean reward of the fit in cycle {j}: {float(compute_mean_reward(j)):.12f}")
print("printed limit, gamma:", printed)
print("true limit, r_0:", true)
if true == printed:
    sys.exit("not confirmed")
