"""Ghattas and Perera, Section 1.2: in a normed space, the conditional mean need not be optimal.

On the plane with the norm |a| + |b|, let Y be uniform on three points, whatever X is. The loss is
the squared norm of the error. The answer (0, 0) has a smaller mean loss than E(Y | X) has.
"""

import sys
from fractions import Fraction

POINTS = [(0, 0), (1, 0), (0, 1)]


def compute_mean_loss(a: Fraction, b: Fraction) -> Fraction:
    return Fraction(sum((abs(a - y1) + abs(b - y2)) ** 2 for y1, y2 in POINTS), len(POINTS))


mean = [Fraction(sum(coordinate), len(POINTS)) for coordinate in zip(*POINTS, strict=True)]

printed = compute_mean_loss(Fraction(0), Fraction(0))
true = compute_mean_loss(*mean)
print("printed upper bound, the mean loss of (0, 0):", printed)
print("true mean loss of E(Y | X):", true)
if true <= printed:
    sys.exit("not confirmed")
