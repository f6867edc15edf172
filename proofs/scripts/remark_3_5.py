"""Ghattas and Perera, Remark 3.5: with M_n = (1/n) * (sum of the steps), M_n/sqrt(n) dies away.

The steps are fair tosses of +1 or -1, so the remark's limit variance M is 1. Over every path, this
finds that the variance of M_n/sqrt(n) is 1/n^2 for n = 1, ..., 10, and reports n = 3. It computes
no limit: that the variance is 1/n^2 at every n follows from the steps being independent.
"""

import sys
from fractions import Fraction
from itertools import product

STEPS = (1, -1)  # equally likely, whatever the past


def compute_variance(n: int) -> Fraction:
    """Of M_n/sqrt(n), whose mean is 0."""
    M_n = [Fraction(sum(path), n) for path in product(STEPS, repeat=n)]
    assert sum(M_n) == 0
    return Fraction(sum(value**2 for value in M_n), n * len(M_n))


assert all(compute_variance(n) == Fraction(1, n**2) for n in range(1, 11))

printed = Fraction(sum(step**2 for step in STEPS), len(STEPS))  # E[step^2 | past], at every n
true = compute_variance(3)
print("printed variance M:", printed)
print("true variance at n = 3:", true)
print("and at n = 10:", compute_variance(10))
if true == printed:
    sys.exit("not confirmed")
