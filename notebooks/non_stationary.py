# %% [markdown]
# # Does RRLA suit non-stationary data?
#
# That is the paper's motivation, but its theorems assume one distribution. Here a link is mostly
# fast, until it changes. The model chooses between "fast" and "slow", and an expert always says
# "down". (H1) holds before and after both of the changes below.

# %%
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import rrla
from rrla.render.replay import figure
from rrla.render.simulation import plot_change

network, slow, down = map(rrla.example, ("network", "network-slow", "network-down"))
assert [p.advisors[p.h(0)] for p in (network, slow, down)] == ["model", "model", "alarm"]
network

# %% [markdown]
# ## How long does it take to recover?
#
# When the link goes down, the model must lose all the credit that it has gained before the expert
# is asked. After m cycles at drift μ, that takes about mμ/|μ′| cycles at the new drift μ′.

# %%
for m in (2000, 20, 200):
    result = rrla.simulate(network, 3 * m, 2000, change_cycle=m, change_problem=down)
    recovery = result.change.recovery["link"]
    proved = float(recovery.proved.asymptotic_turns)
    assert abs(recovery.mean_turns - proved) < 3
    print(f"m = {m}: {recovery.mean_turns:.1f} cycles simulated, mμ/|μ′| = {proved:.1f}")
assert (round(proved), round(recovery.mean_turns)) == (155, 156)
plot_change(result)

# %% [markdown]
# ## What does the delay cost?
#
# Take 6,000 independent rows, with the change after 3,000 of them, which is 200 cycles.


# %%
def replay_change(after):
    """Return the replay of RRLA, and each method's accuracy in percent."""
    rng = np.random.default_rng(0)
    labels = [rng.choice(p.labels, 3000, p=np.array(p.rho[0], float)) for p in (network, after)]
    with TemporaryDirectory() as directory:
        path = Path(directory, "link.csv")
        path.write_text("x,y\n" + "".join(f"link,{y}\n" for y in np.concatenate(labels)))
        replay = rrla.replay(network, path, "x", "y", compare=True)
        scores = {"rrla": replay, "nrla": rrla.replay(network, path, "x", "y", "nrla")}
    scores |= replay.baselines
    return replay, {method: round(100 * score.accuracy) for method, score in scores.items()}


replay, accuracy = replay_change(down)
assert list(accuracy.values()) == [54, 55, 44, 46, 45, 46, 77]
print(accuracy)
figure(replay)

# %% [markdown]
# RRLA recovers sooner than follow the leader and exponential weights, which must also make up the
# expert's past losses. Fixed share, which is designed for such switches, recovers almost at once.
#
# ## When does RRLA do well?
#
# When the model can follow the change, no other advisor is needed. RRLA refits on the last T rows
# only, and adapts in one cycle. NRLA's model is held back by its old rows.

# %%
replay, accuracy = replay_change(slow)
assert list(accuracy.values()) == [79, 44, 79, 79, 79, 79, 79]
print(accuracy)
figure(replay)
