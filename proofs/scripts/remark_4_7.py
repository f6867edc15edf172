"""Ghattas and Perera, Remark 4.7: the bound that it paraphrases, Corollary 4.1 (ii), can fail.

Two inputs, two predictors, four experts and T = 3. This computes no limit. It finds exactly that
the hypotheses hold, with the least a(T), and that at input 0 every advisor loses on average, so
that RRLA earns the harmonic mean of their rewards there. At input 1 the one expert who gains takes
over. The ratio of the long-run rewards is the only limit that tau_j can have.
"""

import sys
from fractions import Fraction
from itertools import product
from math import prod, sqrt

rho = {(0, 0): Fraction(1, 7), (1, 0): Fraction(4, 7), (1, 1): Fraction(2, 7)}  # by (input, label)
R = [[[5, -4], [-4, 7]], [[1, -17], [-9, 4]]]  # the model's, by input, answer and true label
experts = [[-9, -9, -9, -9], [3, -3, -3, -3]]  # mean rewards by input: 9 if right, -9 if wrong
X = (0, 1)
pi = [sum(rho.get((x, y), 0) for y in (0, 1)) for x in X]
# Predictor u always answers u. r[x][u] is its mean reward at x.
r = [[sum(rho.get((x, y), 0) * R[x][u][y] for y in (0, 1)) / pi[x] for u in (0, 1)] for x in X]


def compute_miss_probability(T: int) -> Fraction:
    samples = product(rho, repeat=T)
    missed = (s for s in samples if sum(R[x][1][y] - R[x][0][y] for x, y in s) > 0)
    return Fraction(sum(prod(rho[point] for point in sample) for sample in missed))


a = {
    T: compute_miss_probability(T) * sum(pi[x] * (r[x][1] - r[x][0]) ** 2 for x in X)
    for T in (1, 3)
}
gamma = [r[x][0] + compute_miss_probability(3) * (r[x][1] - r[x][0]) for x in X]
assert sum(pi[x] * (r[x][0] - r[x][1]) for x in X) > 0 and r[0][0] > 0 > r[1][0]  # f**, and (H1)
assert a[1] / min(pi) < min(r[x][0] ** 2 for x in X) and max(gamma) < 0  # T_0 = 1; the fit loses

A, B, losers = r[0][0], max(experts[1]), [gamma[0], *experts[0]]
nrla = A * pi[0] + B * pi[1]
printed = 1 - sqrt(a[3] * pi[0]) / nrla
true = (pi[0] * len(losers) / sum(1 / Fraction(loss) for loss in losers) + pi[1] * B) / nrla
print("printed lower bound:", printed)
print("true long-run ratio:", true)
if true >= printed:
    sys.exit("not confirmed")
