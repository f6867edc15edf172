"""Ghattas and Perera, Remark 3.3: with T >= T_0 as printed, gamma need not have the sign of r_0."""

import sys
from fractions import Fraction as Q
from itertools import product
from math import comb, prod


def enumerate_fit(T: int, p: list[Q], R: list[list[Q]]) -> tuple[Q, Q]:
    """The probability of a miss, and gamma. Rewards are R[answer][label], and f** is answer 0."""
    law = [Q(0)] * len(R)
    for sample in product(range(len(p)), repeat=T):
        scores = [sum(row[y] for y in sample) for row in R]
        law[scores.index(max(scores))] += prod(p[y] for y in sample)
    means = (p[y] * row[y] * law[u] for u, row in enumerate(R) for y in range(len(p)))
    return 1 - law[0], Q(sum(means))


def compute_bounds(n: int, m: int, N: int, alpha: Q) -> tuple[Q, Q, Q]:
    """r_0, and upper bounds on the probability of a miss at T = n and on gamma at T = n + 1."""
    M, r0 = 2 * n + 2, alpha * (2 * n + 5) - 3
    later = (1 - alpha) ** (n + 1) * (Q(n + 1, m) - Q(comb(n + 1, 2), m * m))
    return r0, (1 - alpha) ** n * (Q(1, m) + Q(comb(n, 2), N)), r0 - later * (r0 + M - Q(M * n, N))


# With the a(T) of Lemma 3.1's proof. The label is b, with probability alpha, or a number below N.
# The model answers b, or a list of n numbers whose sum is a multiple of m. A small case is first.
p, lists = [Q(2, 5)] + [Q(1, 10)] * 6, [(i, j) for i in range(6) for j in (-i % 3, -i % 3 + 3)]
whole = [[6] + [-3] * 6] + [[-1 if y in S else -6 for y in ("b", *range(6))] for S in lists]
R = [[r - Q(i, 3 * len(whole)) for r in row] for i, row in enumerate(whole)]  # so that none tie
_, miss, gamma = compute_bounds(2, 3, 6, p[0])
assert enumerate_fit(2, p, R)[0] <= miss and enumerate_fit(3, p, R)[1] <= gamma
r0, miss, gamma = compute_bounds(69_999, 700_000, 700_000 * 10**12, Q(1, 10_000))
assert 280_002**2 * miss < r0**2 and gamma < 0 < r0
print(f"a(69999) <= {280_002**2 * miss:.1f}, eta = r_0 = {r0:.4f}, gamma(70000) <= {gamma:.2f}")

# With the least a(T). Answer 0 has mean 1/5; answer 1, which is the expert's, has mean -1/5.
p, R, r0 = [Q(4, 5), Q(1, 5)], [[Q(1), Q(-3)], [Q(-2), Q(7)]], Q(1, 5)
assert enumerate_fit(1, p, R[:1])[1] == r0 == -enumerate_fit(1, p, R[1:])[1]
assert (2 * r0) ** 2 * enumerate_fit(1, p, R)[0] < r0**2  # a(1) < eta^2, so T_0 = 1
printed, true = 0, enumerate_fit(4, p, R)[1] / r0
print("printed strict lower bound on gamma/r_0:", printed)
print("true gamma/r_0 at T = 4:", true)
if true > printed:
    sys.exit("not confirmed")
