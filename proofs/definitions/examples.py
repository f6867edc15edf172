"""Small problems that several statements are checked on."""

from dataclasses import replace
from fractions import Fraction

from rrla import Problem, example, loads

TWO_INPUTS = loads("""
labels = ["a", "b"]
T = 3
V = 2
ties = "uniform"
joint = { x = [4, 1], z = [1, 2] }
experts = { expert = ["b", "a"] }
reward = [{ advisor = "model", input = "z", matrix = [[1, -2], [-1, 3]] }]
""")

# T₀ = 1 with a_tight, yet at T = 4 one rare label in the sample makes the fit wrong. No ties occur.
RARE_LABEL = loads("""
labels = ["a", "b"]
T = 4
V = 1
joint = { x = [4, 1] }
experts = { expert = ["b"] }
reward = [{ matrix = [[1, -3], [-2, 7]] }]
""")

# The model advises at x. At z the expert does, and the fit earns more there than f** would.
SHARED_WORK = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["a", "a"], ["b", "b"]]
joint = { x = [12, 0], z = [1, 3] }
experts = { expert = ["b", "b"] }
reward = [{ advisor = "model", input = "z", matrix = [[1, -2], [-1, 1]] }]
initial_credit = { x = [0, "1/2"], z = [1, 0] }
""")
THREE_LABELS = loads("""
labels = ["a", "b", "c"]
T = 1
V = 1
ties = "last"
joint = { x = [14, 1, 1] }
experts = { first = ["b"], second = ["c"] }
reward = [{ advisor = "second", matrix = [[1, -1, -1], [-1, 1, -1], [-2, -1, 3]] }]
initial_credit = { x = [1, 2, 0] }
""")
EXPERT_KNOWS = loads("""
labels = ["a", "b"]
T = 1
V = 1
model = [["b"]]
joint = { x = [4, 1] }
experts = { expert = ["a"] }
initial_credit = { x = [2, 0] }
""")

SMALL_PROBLEMS = [
    example("base").resized(V=1),
    replace(example("base"), T=2, V=1, ties="uniform"),
    replace(example("base"), T=2, V=1, ties="last"),
    example("sign-flip").resized(V=1),
    example("ratio-above-one").resized(V=1),
    example("three-advisors").resized(V=1),
    TWO_INPUTS.resized(T=2, V=1),
    RARE_LABEL.resized(T=1),
    RARE_LABEL.resized(T=2),
    SHARED_WORK.resized(V=2),
    SHARED_WORK.resized(T=2),
    THREE_LABELS,
    EXPERT_KNOWS,
]


def scale_rewards(problem: Problem, factor: Fraction) -> Problem:
    """Return `problem` with every reward multiplied by `factor`."""
    reward = tuple(
        tuple(tuple(tuple(factor * R for R in row) for row in matrix) for matrix in by_input)
        for by_input in problem.reward
    )
    return replace(problem, reward=reward)
