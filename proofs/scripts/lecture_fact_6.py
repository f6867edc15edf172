"""Lecture 15, Fact 6: P(W_m - W_0 < eps) <= exp(-2 m eps^2 / c^2) fails, also when read with ">".

W is the Doob martingale of one fair toss of +1 or -1, so m = c = 1; and eps = 3/4.
"""

import sys
from fractions import Fraction
from itertools import product
from math import exp

m, c, eps = 1, 1, Fraction(3, 4)
paths = list(product((1, -1), repeat=m))  # equally likely


def W(seen: tuple[int, ...]) -> Fraction:
    """The mean of f = U_1 + ... + U_m, given the first tosses."""
    values = [sum(path) for path in paths if path[: len(seen)] == seen]
    return Fraction(sum(values), len(values))


for path, i in product(paths, range(m)):
    assert abs(W(path[: i + 1]) - W(path[:i])) <= Fraction(c, m)  # Definition 5

printed = exp(-2 * m * eps**2 / c**2)
true = Fraction(sum(W(path) - W(()) < eps for path in paths), len(paths))
other_side = Fraction(sum(W(path) - W(()) > eps for path in paths), len(paths))
print("printed upper bound:", printed)
print("true P(W_m - W_0 < eps):", true)
print("and P(W_m - W_0 > eps):", other_side)
if min(true, other_side) <= printed:
    sys.exit("not confirmed")
