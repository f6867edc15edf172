"""Ghattas and Perera, Corollary 4.1 (i): with T >= T_0 as printed, tau can be below the bound.

One input, two labels, T = 4, and four experts who always give answer 1, for +1 if right and -1 if
wrong. This computes no limit. It finds exactly that the hypotheses hold, with the least a(T), and
that every advisor loses on average. Under RRLA all credits then fall at one rate, so by the strong
law each has turns in proportion to 1/|its drift|. That gives RRLA's mean reward; NRLA's is r_0.
Their ratio is the only limit that tau_j can have.
"""

import sys
from fractions import Fraction
from itertools import product
from math import prod, sqrt

p, R = [Fraction(4, 5), Fraction(1, 5)], [[1, -3], [-2, 7]]  # R[answer][true label]
r = [p[0] * row[0] + p[1] * row[1] for row in R]  # the mean reward of each answer


def enumerate_mean(T: int, values: list[Fraction]) -> Fraction:
    """Of values[the fitted answer], over every training sample. A tie goes to answer 0."""
    total = Fraction(0)
    for sample in product((0, 1), repeat=T):
        scores = [sum(row[y] for y in sample) for row in R]
        total += prod(p[y] for y in sample) * values[scores.index(max(scores))]
    return total


a = {T: enumerate_mean(T, [(value - r[0]) ** 2 for value in r]) for T in (1, 4)}
assert r[0] > 0 > r[1] and p[1] - p[0] < 0  # (H1): f** gains, and the experts lose
assert a[1] < r[0] ** 2  # so T_0 = 1
drifts = [enumerate_mean(4, r), *[p[1] - p[0]] * 4]  # gamma, and the experts'
assert max(drifts) < 0
shares = [(1 / drift) / sum(1 / other for other in drifts) for drift in drifts]

printed = 1 - sqrt(a[4]) / r[0]  # D_0 holds the one input
true = sum(share * drift for share, drift in zip(shares, drifts, strict=True)) / r[0]
print("printed lower bound:", printed)
print("true long-run ratio:", true)
if true >= printed:
    sys.exit("not confirmed")
