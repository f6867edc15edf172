# %% [markdown]
# # Does RRLA hold up on real data?
#
# The task is to tell today's weather in Seattle from yesterday's, over 2012 to 2015. The data are
# NOAA's (public domain), as the vega-datasets package prepares them. Beside the model there are
# three experts: persistence (the same as yesterday), an optimist (sun) and a pessimist (rain).

# %%
import csv
from collections import Counter

import rrla
from rrla.render.replay import figure
from rrla.setting.bundled import example_path

problem, file = rrla.example("seattle"), example_path("seattle.csv")
_title, *lines = file.read_text(encoding="utf-8").splitlines()
days = [day for day in csv.DictReader(lines) if day["yesterday"]]
print(rrla.dumps(problem))

# %% [markdown]
# ## Do the paper's hypotheses hold?
#
# No. The distribution drifts: the label "rain" all but vanishes after 2013, and "fog" takes over.
# The labelling seems to have changed: no wet day of 2012 is called "fog", but 121 of 2015 are.

# %%
by_year = {
    year: Counter(day["weather"] for day in days if day["date"].startswith(year))
    for year in ("2012", "2013", "2014", "2015")
}
assert by_year["2012"]["rain"] > 30 * by_year["2015"]["rain"]
assert by_year["2015"]["fog"] > 30 * by_year["2012"]["fog"]
wet = Counter((day["date"][:4], day["weather"]) for day in days if float(day["precipitation"]))
assert (wet["2012", "fog"], wet["2015", "fog"]) == (0, 121)
for year, counts in by_year.items():
    print(year, dict(counts.most_common()))

# %% [markdown]
# And (H1), which asks for exactly one advisor with a positive mean reward, fails at every input.

# %%
replay = rrla.replay(problem, file, input="yesterday", label="weather", compare=True)
assert len(replay.theory.hypotheses["(H1)"]) == problem.I
replay.theory.hypotheses["(H1)"]

# %% [markdown]
# ## What do the credits do?
#
# After a rainy day, the pessimist leads from the start, and nobody else is ever asked. The top
# panel compares the rewards with those of five [baselines](../docs/non-stationary-data.md).

# %%
assert replay.turns["rain"]["pessimist"] == replay.cycles
figure(replay)

# %% [markdown]
# ## How often is each method right?
#
# A cycle is T = 20 days of training and V = 10 of validation. Every method is scored on the same
# days, the validation days of the whole cycles, and answers before it sees the label. The last
# three have an advantage over RRLA: after each validation day they see how *every* advisor did.


# %%
def compute_accuracies(T, V):
    arguments = problem.resized(T, V), file, "yesterday", "weather"
    result = rrla.replay(*arguments, compare=True)
    scores = {"RRLA": result, "NRLA": rrla.replay(*arguments, "nrla"), **result.baselines}
    return {method: score.accuracy for method, score in scores.items()}


accuracy = compute_accuracies(20, 10)
for method, share in accuracy.items():
    print(f"{method:20}{share:.1%}")

# %% [markdown]
# RRLA is five points behind the best advisor at each input, chosen in hindsight, and two or three
# behind NRLA and the three online methods. These are counts on 480 days, where one day is 0.2
# points: they describe this file, and are too close to rank the methods in general.

# %%
assert replay.cycles * problem.V == 480
gaps = [round(100 * (share - accuracy["RRLA"])) for share in accuracy.values()]
assert gaps == [0, 2, 1, 5, 3, 2, 3]

# %% [markdown]
# ## Is that an accident of T and V?
#
# Each row below has its own validation days, so compare along a row only.

# %%
sweep = {(T, V): compute_accuracies(T, V) for T in (5, 10, 20, 60) for V in (1, 5, 10, 30)}
print(" T  V", *accuracy)
for (T, V), shares in sweep.items():
    print(f"{T:2} {V:2}", *(f"{share:.0%}".rjust(len(method)) for method, share in shares.items()))

# %% [markdown]
# RRLA falls short of exponential weights in 13 of the 16 settings, and of fixed share in 14.
# Forgetting brings no clear gain on this drifting data: RRLA beats NRLA in 6 settings and loses to
# it in 5.

# %%
losses = Counter(method for a in sweep.values() for method in a if a["RRLA"] < a[method])
assert (losses["exponential_weights"], losses["fixed_share"], losses["NRLA"]) == (13, 14, 5)
assert sum(a["RRLA"] > a["NRLA"] for a in sweep.values()) == 6
