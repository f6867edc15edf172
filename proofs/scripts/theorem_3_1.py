"""Ghattas and Perera, Theorem 3.1: with T >= T_0 as printed, the limit of c_n/n can be wrong.

One input, two labels, an expert who always gives answer 1, and T = 4. This computes no limit. It
finds exactly that the hypotheses hold, with the least a(T), and that both advisors lose on average.
A leader then always falls back to the other, so both credits fall at one rate L. An advisor of
drift mu has a share L/mu of the turns, by the strong law; the shares sum to 1, which gives L.
"""

import sys
from fractions import Fraction
from itertools import product
from math import prod

p, R = [Fraction(4, 5), Fraction(1, 5)], [[1, -3], [-2, 7]]  # R[answer][true label]
r = [p[0] * row[0] + p[1] * row[1] for row in R]  # the mean reward of each answer


def enumerate_mean(T: int, values: list[Fraction]) -> Fraction:
    """Of values[the fitted answer], over every training sample. A tie goes to answer 0."""
    total = Fraction(0)
    for sample in product((0, 1), repeat=T):
        scores = [sum(row[y] for y in sample) for row in R]
        total += prod(p[y] for y in sample) * values[scores.index(max(scores))]
    return total


assert r[0] > 0 > r[1]  # (H1): f** gives answer 0 and gains, and the expert loses
assert (
    enumerate_mean(1, [(value - r[0]) ** 2 for value in r]) < r[0] ** 2
)  # a(1) < eta^2, so T_0 = 1
gamma = enumerate_mean(4, r)
assert gamma < 0

printed = gamma
true = 1 / (1 / gamma + 1 / r[1])
print("printed limit for the model:", printed)
print("true limit, for both advisors:", true)
if true == printed:
    sys.exit("not confirmed")
