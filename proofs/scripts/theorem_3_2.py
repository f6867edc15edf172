"""Ghattas and Perera, Theorem 3.2: the printed limit variance M is negative on this problem.

One input; labels a and b with probabilities 7/8 and 1/8; reward +1 if right and -1 if wrong; an
expert who always says b; T = 1 and V = 2. By Theorem 3.1 the model advises in all but finitely many
cycles, so its credit is then a sum of independent steps. This finds the variance of one step over
every sample. That it is the limit variance is the central limit theorem.
"""

import sys
from fractions import Fraction
from itertools import product
from math import prod

p, V = {"a": Fraction(7, 8), "b": Fraction(1, 8)}, 2


def R(answer: str, label: str) -> int:
    return 1 if answer == label else -1


r = {answer: sum(p[y] * R(answer, y) for y in p) for answer in p}
assert r["a"] > 0 > r["b"]  # (H1): the best predictor gains, and the expert loses

steps = []  # (probability, what the cycle adds to the model's credit)
for training, *validation in product(p, repeat=1 + V):
    fitted = max(p, key=lambda answer: R(answer, training))
    probability = prod(p[y] for y in [training, *validation])
    steps.append((probability, Fraction(sum(R(fitted, y) for y in validation), V)))

lam = sum(probability * step for probability, step in steps)
theta = sum(p[fitted] * p[y] * R(fitted, y) ** 2 for fitted in p for y in p)
assert lam > 0  # so the model does take over

printed = Fraction(V - 1, V) * lam**2 - Fraction(theta, V)
true = sum(probability * (step - lam) ** 2 for probability, step in steps)
print("variance of the mean reward of the fit:", sum(p[u] * (r[u] - lam) ** 2 for u in p))
print("printed M:", printed)
print("true M:", true)
if true == printed:
    sys.exit("not confirmed")
