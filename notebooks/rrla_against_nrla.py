# %% [markdown]
# # What does RRLA lose against NRLA?
#
# RRLA fits the model to the last $T$ points. NRLA keeps every training point, at a cost that grows
# without bound. Section 4 compares their rewards.

# %%
from fractions import Fraction

import rrla
from rrla import curves, exact
from rrla.render import figures

base = rrla.example("base")
base

# %% [markdown]
# ## Do their credits have the same limit?
#
# Theorem 4.1 says so, but they do not. RRLA's model earns $\gamma$ for ever. NRLA's ends up as the
# best predictor, and earns $r_0$.

# %%
limit = {"rrla": exact.gamma(base)[0], "nrla": base.r(0, 0)}
assert limit == {"rrla": Fraction(9, 16), "nrla": Fraction(3, 4)}
for algorithm, value in limit.items():
    runs = rrla.simulate(base, cycles=1000, runs=1000, algorithm=algorithm, seed=0)
    found = runs.mean_credit["x"]["model"]
    assert abs(found - value) < 0.01
    print(f"{algorithm}: limit {value} = {float(value):.4f}, simulated {found:.4f}")

# %% [markdown]
# ## How does their ratio depend on T?
#
# Theorem 4.2 gives the limit $\tau$ of the ratio of rewards, and Corollary 4.1 bounds it from
# below. How good the bound is depends on which $a(T)$ goes into it.

# %%
ratios = curves.ratios(base)
assert ratios.tau[0] == limit["rrla"] / limit["nrla"]
for tau, tight, proof in zip(ratios.tau, ratios.bound["tight"], ratios.bound["proof"], strict=True):
    assert proof <= tight <= tau < 1
figures.ratios(ratios)

# %% [markdown]
# ## Do large rewards bring τ near 1?
#
# Remark 4.7 suggests it. But scaling every reward changes neither algorithm's choices.

# %%
rich = rrla.loads(rrla.dumps(base) + "[[reward]]\nmatrix = [[1000, -1000], [-1000, 1000]]")
assert rich.r(0, 0) == 1000 * base.r(0, 0)
assert exact.tau(rich) == exact.tau(base) == Fraction(3, 4)

# %% [markdown]
# ## Can RRLA come out ahead?
#
# Yes. The best predictor is best on average over all inputs. Where the model advises at only some
# of them, a worse fit may happen to do better at those.

# %%
ahead = rrla.analyze(rrla.example("ratio-above-one"), only=["r0", "gamma", "tau"])
assert ahead["tau"] == Fraction(37, 32)
ahead
