"""Ghattas and Perera, Theorem 4.2: with T >= T_0 as printed, the limit ratio tau can be wrong.

One input, two labels, an expert who always gives answer 1, and T = 4. This computes no limit. It
finds exactly that the hypotheses hold, with the least a(T), and that both advisors lose on average.
Under RRLA both credits then fall at one rate, so by the strong law each has turns in proportion to
1/|its drift|. That gives RRLA's mean reward in the long run; NRLA's is r_0. Their ratio is the only
limit that tau_j can have.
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
drifts = [enumerate_mean(4, r), r[1]]  # gamma, and the expert's
assert max(drifts) < 0
shares = [(1 / drift) / sum(1 / other for other in drifts) for drift in drifts]

printed = drifts[0] / r[0]
true = sum(share * drift for share, drift in zip(shares, drifts, strict=True)) / r[0]
print("printed tau:", printed)
print("true long-run ratio:", true)
if true == printed:
    sys.exit("not confirmed")
