# %% [markdown]
# # Why must T₀ be a last crossing?
#
# The best predictor $f^{**}$ earns $r_0(x)$. The model is fitted to only $T$ points, so on average
# it earns some other amount, $\gamma(x)$. The theorems need the two to have the same sign.

# %%
from fractions import Fraction

import rrla
from rrla import curves, exact
from rrla.render import figures

problem = curves.CROSSES_BACK
problem

# %% [markdown]
# ## How far is γ from r₀?
#
# Lemma 3.1 bounds the gap: $(\gamma(x) - r_0(x))^2 \le a(T)/\pi(x)$, with $a(T) \to 0$. Its proof
# gives one such $a(T)$, `a_proof`. The least that the lemma allows is `a_tight`.

# %%
r0 = problem.r(0, 0)
for T in range(1, 7):
    at_T = problem.resized(T=T)
    (gamma,), tight, proof = exact.gamma(at_T), exact.a_tight(at_T), exact.a_proof(at_T)
    assert (gamma - r0) ** 2 <= tight <= proof
    print(
        f"T = {T}: γ = {float(gamma):.3f}, a_tight {float(tight):.3f}, a_proof {float(proof):.3f}"
    )

# %% [markdown]
# ## Does more data always help?
#
# No. Remark 3.3 takes $T_0$ to be the first $T$ with $a(T) < \eta^2 \min \pi$, where $\eta$ is the
# least $|r_0(x)|$, and then uses that inequality for every $T \ge T_0$. But a rare label that pays
# well can outvote a common one in a sample of two, and $a(T)$ goes back up.

# %%
crossings = curves.crossings(problem)
assert crossings.a[0] == 2 < crossings.threshold == Fraction(9, 4) < crossings.a[1]
assert (crossings.first, crossings.last) == (1, 3)
figures.crossings(crossings)

# %% [markdown]
# ## Can that do harm?
#
# With `a_tight`, yes. On this problem the printed $T_0$ is 1, yet at $T = 2$ the model loses on
# average, though $f^{**}$ gains. Then no advisor's credit grows. With `a_proof` it takes a far
# larger problem, which `rrla explain remark-3.3` describes.

# %%
flipped = rrla.analyze(rrla.example("sign-flip"), only=["r0", "gamma", "T0"])
assert flipped["T0_printed"]["tight"] == 1 < flipped.problem.T
assert flipped["gamma"]["x"] == Fraction(-1, 343) < 0 < flipped["r0"]["x"]
flipped

# %% [markdown]
# ## What is the repair?
#
# Take $T_0$ to be the $T$ from which the inequality holds for good. The signs agree from there on,
# and usually from much earlier. An $a(T)$ that never rises, such as Hoeffding's, has only one
# crossing, so the printed definition is right for it.

# %%
T0 = flipped["T0"]
assert flipped.problem.T < T0["sign"] <= T0["tight"] <= T0["proof"]
later = (flipped.problem.resized(T=T) for T in range(T0["tight"], T0["tight"] + 30))
assert all(exact.gamma(at_T)[0] > 0 for at_T in later)
T0
