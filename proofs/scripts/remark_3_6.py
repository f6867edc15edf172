"""Ghattas and Perera, Remark 3.6: with T >= T_0 as printed, other credits than h(x)'s can matter.

One input, two labels, an expert who always gives answer 1, and T = 4. This computes no limit. It
finds exactly that the hypotheses hold, with the least a(T), and that both advisors lose on average.
As under Theorem 3.1, both credits then fall at the rate 1/sum(1/drift), the expert's included.
"""

import sys
from fractions import Fraction

p, R = [Fraction(4, 5), Fraction(1, 5)], [[1, -3], [-2, 7]]  # R[answer][true label]
r = [p[0] * row[0] + p[1] * row[1] for row in R]  # the mean reward of each answer
assert r[0] > 0 > r[1]  # (H1): f** gives answer 0 and gains, and the expert loses

# Up to T = 4, one point with label 1 outweighs all the others, so the fit misses if there is one.
assert R[1][1] - R[0][1] > 3 * (R[0][0] - R[1][0]) > 0
miss = {T: 1 - p[0] ** T for T in (1, 4)}
assert miss[1] * (r[1] - r[0]) ** 2 < r[0] ** 2  # a(1) < eta^2, so T_0 = 1
gamma = (1 - miss[4]) * r[0] + miss[4] * r[1]
assert gamma < 0

printed = 0
true = 1 / (1 / gamma + 1 / r[1])
print("printed limit of c_n/n for the expert:", printed)
print("true limit:", true)
if true == printed:
    sys.exit("not confirmed")
