"""Ghattas and Perera, (5): with T >= T_0 as printed, the constant a in its bound can be 0.

One input, two labels, an expert who always gives answer 1 for a reward of 1 or -1, and T = 4. This
finds exactly that the hypotheses hold, with the least a(T), and that gamma = 0. Then (5) asks for
an absolute value below 0.
"""

import sys
from fractions import Fraction

p, R = [Fraction(4, 5), Fraction(1, 5)], [[400, -1231], [-400, 1344]]  # R[answer][true label]
r = [p[0] * row[0] + p[1] * row[1] for row in R]  # the model's mean reward for each answer
expert = p[1] - p[0]
assert r[0] > 0 > r[1] and expert < 0  # (H1): f** gives answer 0 and gains; the expert loses

# Up to T = 4, one point with label 1 outweighs all the others, so the fit misses if there is one.
assert R[1][1] - R[0][1] > 3 * (R[0][0] - R[1][0]) > 0
miss = {T: 1 - p[0] ** T for T in (1, 4)}
assert miss[1] * (r[1] - r[0]) ** 2 < r[0] ** 2  # a(1) < eta^2, so T_0 = 1
gamma = (1 - miss[4]) * r[0] + miss[4] * r[1]

printed = 0
true = min(abs(gamma), abs(expert))
print("printed, a is above:", printed)
print("true a:", true)
if true > printed:
    sys.exit("not confirmed")
