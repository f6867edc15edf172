# %% [markdown]
# # How does RRLA work?
#
# An input $X$ is seen and a label $Y$ must be guessed. Several *advisors* offer a guess: the
# *model* ($h = 0$), which is fitted afresh in each cycle, and some fixed *experts*. Each advisor
# has a *credit* at each input. Here there is one input, and two experts who never learn.

# %%
from fractions import Fraction
from random import Random

import rrla
from rrla import curves, exact
from rrla.render import figures

problem = curves.CLOSE_RACE
problem

# %% [markdown]
# ## What happens in one cycle?
#
# The model is fitted to $T$ new points, and the old ones are forgotten. Then the advisor with the
# most credit answers $V$ more points, and its mean reward is added to its credit. Nobody else is
# asked, which is what makes the algorithm cheap.

# %%
random, labels = Random(1), range(problem.J)


def sample(size):
    return random.choices(labels, weights=problem.rho[0], k=size)


def cycle(credit):
    training = sample(problem.T)
    fitted = max(labels, key=training.count)
    h = max(range(len(credit)), key=lambda h: (credit[h], h))  # a tie goes to the highest index
    answer = problem.answer(h, 0) if h else fitted
    credit[h] += Fraction(sum(problem.R(0, answer, y, h) for y in sample(problem.V)), problem.V)
    return problem.advisors[h]


credit = [Fraction(0)] * 3
asked = [cycle(credit) for _ in range(500)]
assert asked[0] == "always c"
assert set(asked[250:]) == {"model"}
asked[:12]

# %% [markdown]
# ## Why does the model win?
#
# On its own turns, an advisor's credit is a random walk. Hypothesis (H1) says that exactly one
# advisor has a positive mean reward, so one walk drifts up and the others drift down.

# %%
drift = {name: exact.lam(problem, h, 0) for h, name in enumerate(problem.advisors)}
assert drift["model"] > 0 > drift["always b"] > drift["always c"]
{name: round(float(value), 3) for name, value in drift.items()}

# %% [markdown]
# ## What do the credits look like?
#
# A wrong advisor's credit stops moving once it is no longer asked. The right one's grows at its
# drift, as Theorem 3.1 says.

# %%
paths = curves.paths(problem, seed=0)
assert (paths.credit[:, -1, 0] > paths.credit[:, -1, 1:].max(axis=1)).all()
figures.paths(paths)

# %% [markdown]
# ## How soon is the right advisor in charge?
#
# The chance is known exactly after any number of cycles, and a simulation agrees with it.

# %%
chance = {n: exact.chosen(problem, n)[0][0] for n in (2, 5, 10, 20, 40)}
assert chance[2] < chance[10] < chance[40]
assert chance[40] > 0.95
{n: round(float(value), 4) for n, value in chance.items()}

# %%
simulation = rrla.simulate(problem, cycles=10, runs=100_000, seed=0)
assert abs(simulation.chosen["x"]["model"] - chance[10]) < 0.01
simulation
