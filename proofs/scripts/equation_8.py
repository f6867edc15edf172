"""Ghattas and Perera, (8): with T >= T_0 as printed, an advisor other than h(x) can gain credit.

Two inputs x and z, two labels, a model that answers 0 everywhere or 1 everywhere, and T = 5. This
finds exactly that the hypotheses hold, with the least a(T), that h(x) is the expert, and that the
model's lambda at x is positive. That the model may then lead for ever is argued, not computed.
"""

import sys
from fractions import Fraction
from itertools import product
from math import prod

rho = {("x", 0): Fraction(2, 6), ("x", 1): Fraction(1, 6), ("z", 0): Fraction(3, 6)}
R = {("x", 0): (25, -25), ("x", 1): (-137, 111), ("z", 0): (30, -20)}  # the model's, by answer
expert = {("x", 0): -1, ("x", 1): 3, ("z", 0): -1}  # it always answers 1
pi = Fraction(1, 2)
r = {x: [sum(rho[w] * R[w][u] for w in rho if w[0] == x) / pi for u in (0, 1)] for x in "xz"}
r_expert = {x: sum(rho[w] * expert[w] for w in rho if w[0] == x) / pi for x in "xz"}


def compute_miss_probability(T: int) -> Fraction:
    """The probability that answer 1 scores higher, over every training sample. No tie occurs."""
    samples = product(rho, repeat=T)
    misled = (sample for sample in samples if sum(R[w][1] - R[w][0] for w in sample) > 0)
    return Fraction(sum(prod(rho[w] for w in sample) for sample in misled))


assert r["x"][0] + r["z"][0] > r["x"][1] + r["z"][1]  # f** answers 0
assert r["x"][0] < 0 < r_expert["x"] and r_expert["z"] < 0 < r["z"][0]  # (H1)
a = compute_miss_probability(1) * sum(pi * (r[x][1] - r[x][0]) ** 2 for x in "xz")
assert a / pi < min(r[x][0] ** 2 for x in "xz")  # a(1)/pi < eta^2, so T_0 = 1

printed = 0
true = (1 - compute_miss_probability(5)) * r["x"][0] + compute_miss_probability(5) * r["x"][1]
print("printed, the model's lambda at x is at most:", printed)
print("true lambda:", true)
if true <= printed:
    sys.exit("not confirmed")
