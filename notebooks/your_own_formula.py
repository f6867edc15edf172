# %% [markdown]
# # Is your own formula true?
#
# Theorem 3.2 prints a covariance M that is wrong. Suppose that you set out to repair it.
# `rrla.check` answers each attempt with a proof, a counterexample, or the range that it searched.

# %%
from fractions import Fraction

import rrla

attempt = "M(x, z) == (delta(x, z)*pi(x)*theta(x) - pi(x)*pi(z)*lam(x)*lam(z)) / V"
result = rrla.check(attempt)
assert result.verdict == "refuted"
result

# %% [markdown]
# ## Where does it go wrong?
#
# The counterexample is small enough to work by hand, and it has two validation points. With one,
# the attempt is right.

# %%
witness = result.problem
assert (witness.I, witness.T, witness.V) == (1, 1, 2)
assert rrla.check(attempt, V=1).verdict == "proved"

# %% [markdown]
# So something ties the points of one cycle together: they are all judged by the same fitted
# predictor. On the base problem, the gap is half the variance of that predictor's mean reward.

# %%
on_base = rrla.check(attempt, problem=rrla.example("base")).comparison
variance = rrla.check("C(x, x) > 0", problem=rrla.example("base")).comparison.exact
assert on_base.exact - on_base.right == variance / 2 == Fraction(63, 512)

# %% [markdown]
# ## The repair

# %%
repaired = rrla.check(attempt + " + (V - 1)/V * pi(x)*pi(z) * D0(x)*D0(z) * C(x, z)")
assert repaired.verdict == "proved"
repaired

# %% [markdown]
# ## Can RRLA beat NRLA?
#
# NRLA trains on all the data so far, so τ ≤ 1 looks safe. It fails where the class forces a poor
# label on f** at an input where the model advises.

# %%
above_one = rrla.check("τ ≤ 1")
assert above_one.comparison.exact > 1 and above_one.problem.model is not None
above_one

# %% [markdown]
# The bound of Corollary 4.1 holds on that side too. The proof lists the facts that it uses.

# %%
bound = rrla.check("τ ≤ 1 + √(a_tight · E(D0(x))) / E(r(x))")
assert bound.verdict == "proved" and bound.rests_on
bound
