"""The paper's setting as a domain: its indices, its notation, and a sweep of small problems."""

import tomllib
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import lcm
from pathlib import Path

from rrla import exact
from rrla.errors import OutOfReach
from rrla.formula.vocabulary import Conventions, Range
from rrla.ledger.formal import Instances, Listed, format_coq_list
from rrla.ledger.quantity import Domain, Given, Index
from rrla.routes.enumeration import first_tie
from rrla.routes.symbolic import ProblemSymbols
from rrla.setting.hypotheses import Hypothesis
from rrla.setting.problem import Predictor, Problem
from rrla.setting.reader import build_problem

MAX_LISTED_PREDICTORS = 1000

PAST_T0 = Hypothesis(
    "T ≥ T₀ as printed, with the least a(T)",
    lambda p: exact.is_past_first_crossing(p, "tight"),
    meaning=r"$T_0$ is as in Remark 3.3, for $a(T) = \mathrm{E}(r_0^j(X) - r_0(X))^2$, the least "
    "one possible",
    coq="past_T0 a_tight",
    typeset_name=r"$T \ge T_0$ as printed, with the least $a(T)$",
)
PAST_T0_PROOF = Hypothesis(
    "T ≥ T₀ as printed, with the proof's a(T)",
    lambda p: exact.is_past_first_crossing(p, "proof"),
    meaning="$T_0$ is as in Remark 3.3, for "
    r"$a(T) = 4 \max R^2\,\mathrm{P}(\hat{f} \ne f^{\ast\ast})$, as in the proof of Lemma "
    "3.1",
    coq="past_T0 a_proof",
    typeset_name=r"$T \ge T_0$ as printed, with the proof's $a(T)$",
)
NO_TIES = Hypothesis(
    "no ties in training",
    lambda p: first_tie(p) is None,
    meaning="on every possible sample of up to $T$ points, just one $f$ in $F$ maximises "
    r"$\Gamma_T$",
    coq="no_ties",
)


def _index_names(names: Sequence[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def label_predictors(problem: Problem) -> dict[str, Predictor]:
    """Return the class F, with each predictor keyed by its list of labels."""
    if problem.class_size > MAX_LISTED_PREDICTORS:
        raise OutOfReach(f"the class has over {MAX_LISTED_PREDICTORS} predictors")
    return {f"({', '.join(problem.labels[u] for u in f)})": f for f in problem.iter_predictors()}


def _declare_opaque_given(
    name: str, latex: str, meaning: str, value: Callable[[Problem], Fraction]
) -> Given:
    """Declare a given with its own sympy symbol, so that no identity depends on its value."""
    return Given(name, latex, meaning, value, lambda s: s.symbol(name, value(s.problem)))


INPUT = Index(lambda p: _index_names(p.inputs), "input", Listed("inputs p"))
LABEL = Index(lambda p: _index_names(p.labels), "label", Listed("labels p"))
ADVISOR = Index(
    lambda p: _index_names(p.advisors),
    "advisor",
    Listed("advisors p", bounds=Range("integer", 0, last="k")),
)
PREDICTOR = Index(label_predictors, "predictor", Listed("class p", "predictor"))

NOTATION = [
    Given("T", "T", "the training sample size", lambda p: p.T, natural=True),
    Given("V", "V", "the validation sample size", lambda p: p.V, lambda s: s.V, natural=True),
    Given("pi(x)", r"\pi", r"$\mathrm{P}(X = x)$", lambda p, x: p.pi[x], lambda s, x: s.pi[x]),
    Given(
        "p(y, x)",
        r"p(#1 \mid #2)",
        r"$\mathrm{P}(Y = y \mid X = x)$",
        Problem.p,
        ProblemSymbols.p,
        coq="p_given",
    ),
    Given(
        "rho(x, y)",
        r"\rho",
        r"$\mathrm{P}(X = x, Y = y)$",
        lambda p, x, y: p.rho[x][y],
        ProblemSymbols.rho,
    ),
    Given(
        "R(x, u, y, h)",
        "R",
        "$h$'s reward for answering $u$ at $x$ when the label is $y$",
        Problem.R,
        ProblemSymbols.R,
        coq="Reward",
    ),
    _declare_opaque_given("R_max", r"R_{\max}", "the largest $|R|$", lambda p: p.reward_bound),
    Given("r_h(h, x)", "r_{#1}(#2)", "$h$'s mean reward at $x$", Problem.r, ProblemSymbols.r),
    Given(
        "r0(x)",
        "r_0",
        r"the mean reward of $f^{\ast\ast}$ at $x$",
        lambda p, x: p.r(0, x),
        lambda s, x: s.r(0, x),
    ),
    Given(
        "r(x)",
        "r_{h(#1)}(#1)",
        "the mean reward of $h(x)$ at $x$",
        lambda p, x: p.r(p.h(x), x),
        lambda s, x: s.r(s.problem.h(x), x),
    ),
    Given(
        "r_f(f, x)",
        "r_{#1}(#2)",
        "the model's mean reward at $x$ when it is $f$",
        lambda p, f, x: p.compute_expected_reward(x, f[x], 0),
        lambda s, f, x: s.derive_expected_reward(x, f[x], 0),
    ),
    Given(
        "Gamma(f)",
        r"\Gamma",
        "the expected reward of $f$",
        Problem.Gamma,
        lambda s, f: sum(s.pi[x] * s.derive_expected_reward(x, f[x], 0) for x in s.inputs),
    ),
    _declare_opaque_given(
        "eta", r"\eta", "the least $|r_0(x)|$", lambda p: min(abs(p.r(0, x)) for x in range(p.I))
    ),
    Given("D0(x)", r"1_{D_0}", "1 if $h(x)$ is the model, else 0", lambda p, x: p.h(x) == 0),
    Given(
        "right(h, x)",
        r"1_{\{#1 = h(#2)\}}",
        "1 if $h = h(x)$, else 0",
        lambda p, h, x: p.h(x) == h,
        coq="is_right",
    ),
    Given("is_model(h)", r"1_{\{#1 = 0\}}", "1 if $h$ is the model, else 0", lambda p, h: h == 0),
    Given("delta(x, z)", r"1_{\{#1 = #2\}}", "1 if $x = z$, else 0", lambda p, x, z: x == z),
]


@cache
def _load_sweep() -> list[Problem]:
    text = Path(__file__).with_name("sweep.toml").read_text(encoding="utf-8")
    return list(map(build_problem, tomllib.loads(text)["problem"]))


def format_coq_problem(p: object) -> str | None:
    """Return `p` as a term of Definitions/Tables.v; None for a construction."""
    if not isinstance(p, Problem):
        return None
    rows = [
        *p.initial_credit,
        *(row for advisor_rewards in p.reward for matrix in advisor_rewards for row in matrix),
    ]
    denominator = lcm(*(value.denominator for row in rows for value in row))
    predictors = list(label_predictors(p).values())
    total = lcm(*(probability.denominator for row in p.rho for probability in row))
    return "\n".join(
        [
            f"tabulated {p.T} {p.V} keep_{p.ties} {format_coq_list(p.rho, total)}%Z",
            f"{format_coq_list(p.answers)}%nat {format_coq_list(predictors)}%nat",
            f"{format_coq_list(p.reward, denominator)}%Z",
            f"{format_coq_list(p.initial_credit, denominator)}%Z {denominator}",
        ]
    )


CONVENTIONS = Conventions(
    mean_variable="x",
    random_variables={"X": "x", "Z": "z"},
    index_functions={"h": ("input", "advisor")},
    numbered_types=["advisor"],
    comparable_types=["label"],
    equalities={
        ("input", "input"): "delta",
        ("h", "0"): "D0",
        ("advisor", "h"): "right",
        ("advisor", "0"): "is_model",
    },
    subsets=["D0"],
    universal_sets={"S_X": "input", "S_Y": "label", "H": "advisor", "F": "predictor"}
    | {"inputs": "input", "advisors": "advisor"},
    sizes={size: {given.name for given in NOTATION} for size in "TV"},
    nonnegative_names={"T", "V", "pi", "p", "rho", "R_max", "eta", "D0", "delta"},
)

PROBLEMS = Domain(
    indices={"x": INPUT, "z": INPUT, "u": LABEL, "y": LABEL}
    | {"h": ADVISOR, "g": ADVISOR, "f": PREDICTOR},
    givens=NOTATION,
    symbols=ProblemSymbols,
    sweep=_load_sweep,
    coq=Instances("problem", "valid", ["Algorithm", "Tables"], format_coq_problem),
    conventions=CONVENTIONS,
)
