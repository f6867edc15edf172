# %% [markdown]
# # What is wrong with the covariance M?
#
# Theorem 3.2 says that the credits, centred and divided by $\sqrt{n}$, tend to a normal law. That
# is so, but not with the covariance that it prints.

# %%
from fractions import Fraction

import rrla
from rrla import curves, exact
from rrla.render import figures

theorem = rrla.explain("theorem-3.2")
assert theorem.verdict == "false"
theorem

# %% [markdown]
# ## What is the true variance on the base problem?
#
# In the end the model always advises, so $M$ is the variance of what one cycle adds to its credit.
# That step takes three values.

# %%
base = rrla.example("base")
step = exact.step_law(base, 0, 0)
mean = sum(size * chance for size, chance in step.items())
variance = sum((size - mean) ** 2 * chance for size, chance in step.items())
assert variance == exact.M(base)[0][0] == Fraction(119, 256)
{str(size): str(chance) for size, chance in sorted(step.items())}

# %% [markdown]
# ## Are there really four faults?
#
# Put any one of them back into the corrected formula, and a small problem refutes the result.

# %%
faults = [rival for rival in theorem.claims[0].rivals if rival.label.startswith("fault")]
assert len(faults) == 4
for fault in faults:
    witness = fault.witness
    assert witness.right != witness.exact
    print(f"{fault.label}: says {witness.right} on “{witness.case}”, not {witness.exact}")

# %% [markdown]
# ## Which formula do the runs follow?
#
# The printed variance is negative. Mending the algebra gives the *tempting* formula, which still
# takes the $V$ points of a cycle to be independent.

# %%
spread = curves.spread(theorem, seed=0)
assert spread.predicted["printed"] < 0
assert abs(spread.variance - spread.predicted["true"]) < 0.02
assert abs(spread.variance - spread.predicted["tempting"]) > 0.1
figures.spread(spread)

# %% [markdown]
# ## Does the missing term vanish for large V?
#
# No: it is all that remains. The points of a cycle share one fitted predictor, and no amount of
# validation averages out a bad fit.

# %%
from_the_fit = exact.C(base, 0, 0)
for V in (1, 2, 10, 1000):
    true = exact.M(base.resized(V=V))[0][0]
    tempting = (exact.theta(base, 0, 0) - mean**2) / V
    assert true - tempting == Fraction(V - 1, V) * from_the_fit
    print(f"V = {V}: true {float(true):.4f}, tempting {float(tempting):.4f}")
assert from_the_fit == Fraction(63, 256)
