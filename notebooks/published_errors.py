# %% [markdown]
# # Can a claim from another paper be checked in a dozen lines?
#
# Write the experiment as one function and the claim as a formula. `rrla.explain` enumerates the
# draws, derives a formula, simulates, and searches the parameters. No cell gives it a witness.

# %%
from fractions import Fraction
from itertools import pairwise

import rrla
from rrla.experiment import IntegerRange, RealRange, define_experiment

# %% [markdown]
# ## The hot hand
#
# Gilovich, Vallone and Tversky (1985) took the expected share of heads after a head to be p.
# Miller and Sanjurjo (2018) showed that it is smaller, for every finite length n ≥ 3.


# %%
@define_experiment(n=IntegerRange(min_value=3), p=RealRange(0, 1))
def toss_coins(sampler, n, p):
    tosses = [sampler.draw_bernoulli(p) for _ in range(n)]
    after_head = [second for first, second in pairwise(tosses) if first]
    sampler.condition_on(len(after_head) > 0)
    return {"S": Fraction(sum(after_head), len(after_head))}


true_share = "E(S) == p/(1 - (1 - p)^(n - 1)) - (1 - p)/(n - 1)"
result = rrla.explain(toss_coins.build_statement("E(S) == p", corrected=true_share))
assert result.claims[0].printed.witness.exact == Fraction(5, 12) and not result.failures
result

# %% [markdown]
# ## A Bloom filter
#
# The usual false-positive rate, for n keys, m bits and k hash functions, treats the bits as
# independent. Bose and others (2008) showed that it is only a lower bound.


# %%
@define_experiment(m=IntegerRange(1), k=IntegerRange(1), n=IntegerRange(1))
def query_filter(sampler, m, k, n):
    set_bits = {sampler.draw_uniform(range(m)) for _ in range(k * n)}
    return {"F": all(sampler.draw_uniform(range(m)) in set_bits for _ in range(k))}


result = rrla.explain(query_filter.build_statement("P(F == 1) == (1 - (1 - 1/m)^(k*n))^k"))
witness = result.claims[0].printed.witness
assert witness.parameters == {"m": 2, "k": 2, "n": 1}
assert (witness.exact, witness.right) == (Fraction(5, 8), Fraction(9, 16))
result

# %% [markdown]
# ## Chebyshev's inequality without the square
#
# A parameter may appear in the claim alone. A binomial draw is one draw, so n can be large.


# %%
@define_experiment(n=IntegerRange(1), p=RealRange(0, 1), delta=RealRange(0))
def count_heads(sampler, n, p, delta):
    return {"S": sampler.draw_binomial(n, p)}


bound = "P(abs(S - E(S)) >= delta) <= Var(S)/delta"
result = rrla.explain(count_heads.build_statement(bound, corrected=bound + "^2"))
assert result.verdict == "false" and result.sizes["n"][1] >= 1000
result

# %% [markdown]
# ## McDiarmid's inequality with 4 in the exponent
#
# No toss changes the number of heads by more than 1, so the exponent should be −2δ²/n.

# %%
bound = "P(S - E(S) >= delta) <= exp(-{}*delta^2/n)"
result = rrla.explain(count_heads.build_statement(bound.format(4), corrected=bound.format(2)))
assert result.verdict == "false" and not result.claims[0].corrected.witnesses
result
