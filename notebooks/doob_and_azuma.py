# %% [markdown]
# # Which constant belongs in the Hoeffding–Azuma inequality?
#
# The lecture's Fact 6 gives a Doob martingale with steps of at most $c/m$ the tail
# $\exp(-2m\varepsilon^2/c^2)$, and any other martingale $\exp(-m\varepsilon^2/2c^2)$.

# %%
from fractions import Fraction
from itertools import product
from math import exp
from statistics import mean

from rrla import curves
from rrla.render import figures

m, COIN = 8, (-1, 1)

# %% [markdown]
# ## What is a Doob martingale?
#
# Toss $m$ coins and reveal them one by one. $W_i$ is the mean of $f$ given the first $i$.


# %%
def W(f, seen):
    return mean(f(seen + rest) for rest in product(COIN, repeat=m - len(seen)))


def steps(f):
    """For each history, how W moves on either outcome of the next toss."""
    histories = (seen for i in range(m) for seen in product(COIN, repeat=i))
    return [[W(f, (*seen, u)) - W(f, seen) for u in COIN] for seen in histories]


def highest_lead(tosses):
    return Fraction(max(sum(tosses[:i]) for i in range(m + 1)))


assert all(mean(step) == 0 for step in steps(highest_lead))
[str(W(highest_lead, (1, 1, -1, 1, -1, -1, 1, 1)[:i])) for i in range(m + 1)]

# %% [markdown]
# ## Does being a Doob martingale earn the sharper constant?
#
# No. The average of the tosses has steps of exactly $1/m$, so $c = 1$, and its tail is too heavy.


# %%
def average(tosses):
    return Fraction(sum(tosses), m)


assert {abs(move) for step in steps(average) for move in step} == {Fraction(1, m)}
epsilon = Fraction(5, 8)
tail = W(lambda tosses: Fraction(average(tosses) > epsilon), ())
assert exp(-2 * m * epsilon**2) < tail <= exp(-m * epsilon**2 / 2)
print(f"exact {float(tail):.4f}, printed bound {exp(-2 * m * epsilon**2):.4f}")

# %% [markdown]
# ## What does earn it?
#
# That each step, given the past, lies in an interval of *length* $c/m$. A step of at most $c/m$
# either way may span twice that, and the factor 2, squared, is the whole gap between the constants.

# %%
assert {max(step) - min(step) for step in steps(average)} == {Fraction(2, m)}
tails = curves.tails(m=40)
assert any(tail > bound for tail, bound in zip(tails.wide, tails.sharp, strict=True))
assert all(tail <= bound for tail, bound in zip(tails.wide, tails.general, strict=True))
assert all(tail <= bound for tail, bound in zip(tails.narrow, tails.sharp, strict=True))
figures.tails(tails)

# %% [markdown]
# ## Is Theorem 7 safe?
#
# Yes, though its proof cites Fact 6. Each round's loss lies in $[0, c]$, so each step spans at most
# $c/m$. Here a learner guesses that the last toss will repeat, and its risk is always 1/2.


# %%
def risk_less_loss(tosses):
    guesses = (1, *tosses[:-1])
    losses = sum(guess != toss for guess, toss in zip(guesses, tosses, strict=True))
    return Fraction(1, 2) - Fraction(losses, m)


assert all(max(step) - min(step) <= Fraction(1, m) for step in steps(risk_less_loss))
for epsilon in (Fraction(1, 10), Fraction(2, 10), Fraction(3, 10), Fraction(4, 10)):
    tail = mean(risk_less_loss(tosses) > epsilon for tosses in product(COIN, repeat=m))
    assert tail <= exp(-2 * m * epsilon**2)
    print(f"ε = {epsilon}: exact {tail:.4f}, bound {exp(-2 * m * epsilon**2):.4f}")
