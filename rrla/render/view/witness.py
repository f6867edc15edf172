"""A counterexample in words, in enough detail to be rebuilt and checked by hand.

Inputs and labels are numbered from 1, as in the paper, so no name from a problem file appears.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction

from rrla.formula.arithmetic import Value
from rrla.ledger.problems import NO_TIES
from rrla.ledger.results import CheckedClaim, Comparison, Result, Tested, WitnessDetails
from rrla.render import messages
from rrla.render.document import Block, Line, Math, Paragraph, Verbatim, join_with_and
from rrla.render.text import format_short_number, replace_minus_signs
from rrla.setting.problem import MODEL, Matrix, Predictor, Problem, build_default_reward

MAX_LISTED_REWARDS = 200
INDEX_LATEX = {"eps": r"\varepsilon", "delta": r"\delta", "lam": r"\lambda", "eta": r"\eta"}
# By relation: how a value violates it against a bound, and against 0.
VIOLATIONS = {
    "!=": ("is the excluded value", "is excluded"),
    "<": ("is not below the claimed bound", "is not negative"),
    "<=": ("exceeds the claimed bound", "is positive"),
    ">": ("does not exceed the claimed bound", "is not positive"),
    ">=": ("is below the claimed bound", "is negative"),
}


def get_instance_key(claim: CheckedClaim) -> Hashable:
    """Return a key that is equal for claims that the same instance refutes."""
    return claim.printed.witness.problem or claim.printed.witness.instance


def select_claims(result: Result) -> list[CheckedClaim]:
    """Return the claim that decides the verdict, and one for each other instance with values."""
    by_instance = {get_instance_key(claim): claim for claim in result.refuted_claims[:1]}
    for claim in result.refuted_claims:
        if not claim.printed.witness.by_kernel:
            by_instance.setdefault(get_instance_key(claim), claim)
    return list(by_instance.values())


def get_recipe(result: Result, claim: CheckedClaim) -> str:
    """Return the recipe of the witness of `claim` if that is a construction, and else ""."""
    case = claim.printed.witness.case
    return next((built.recipe for built in result.constructions if built.case == case), "")


def build_witness(result: Result, claim: CheckedClaim) -> list[Block]:
    return [*map(Paragraph, describe_witness(result, claim)), Paragraph(describe_refutation(claim))]


def describe_witness(result: Result, claim: CheckedClaim) -> Iterator[str]:
    """Yield the instance, and then the values that show that it meets the hypotheses."""
    yield f"Take {describe_instance(claim.printed.witness)}. {get_recipe(result, claim)}".rstrip()
    if claim.working and claim.working.means:
        has_no_ties = any(item.name == NO_TIES.name for item in claim.printed.assumptions)
        ties = " No sample of up to $T$ points has a tie for the best predictor." * has_no_ties
        yield " ".join(_describe_hypotheses(claim.working)) + ties


def describe_refutation(claim: CheckedClaim) -> Line:
    comparison, terms = claim.printed.witness, claim.working.terms if claim.working else ()
    left_name = re.match(r"(\w+)(?:\([\w, ]*\))? [=<>!]", claim.printed.formula.text)
    left_side, equations = "", []
    for name, value in terms:
        if left_name and name.text.partition("(")[0] == left_name[1] and not left_side:
            left_side = name.latex
        elif name.text not in ("T", "V", "m") and not name.latex.startswith("1_"):
            equations.append(Math(f"{name.latex} {_format_equality(value)}"))
    indices = format_indices(comparison)
    if equations:
        opening = t"{t'At {indices}, we have' if indices else 'Here'} {join_with_and(equations)}. "
    else:
        opening = t"Take {indices}. " if indices else t""
    if comparison.by_kernel:
        return t"{opening}Coq proves that the printed formula fails on this instance."
    corrected_values = [
        other.right
        for other in (claim.corrected.comparisons if claim.corrected else ())
        if (other.case, other.at, other.left) == (comparison.case, comparison.at, comparison.left)
        and other.holds
    ]
    phrase = "one gives" if claim.true_form.relation == "==" else "bound is"
    repair = "".join(f" The corrected {phrase} {_format_value(v)}." for v in corrected_values[:1])
    return t"{opening}{describe_contradiction(claim.printed, comparison, left_side)}{repair}"


def describe_contradiction(tested: Tested, comparison: Comparison, left_side: str = "") -> Line:
    """`left_side` is the LaTeX of the left side at the witness's indices, if that is known."""
    left_side = left_side or get_left_side(tested.formula.latex)
    value = Math(f"{left_side} {_format_equality(comparison.exact)}")
    if tested.relation == "==":
        return (
            t"The true value is {value}, but the formula gives {_format_value(comparison.right)}."
        )
    against_bound, against_zero = VIOLATIONS[tested.relation]
    if comparison.right == 0:
        return t"We find {value}, which {against_zero}."
    return t"We find {value}, which {against_bound} of {_format_value(comparison.right)}."


def get_left_side(latex: str) -> str:
    """Return `latex` up to its first relation outside all brackets."""
    for relation in re.finditer(r" (?:[=<>]|\\[lgn]eq?) ", latex):
        left = latex[: relation.start()]
        if sum(map(left.count, "([{")) == sum(map(left.count, ")]}")):
            return left
    return r"\text{left side}"


def format_indices(comparison: Comparison) -> Line:
    """Return the indices of `comparison` as equations, except those with only one value."""
    labels = dict(comparison.at)
    if not (p := comparison.problem):
        labels = {i: "0" if label == MODEL else label for i, label in labels.items() if label != i}
    else:
        ranges = (("xz", p.inputs, 1), ("uy", p.labels, 1), ("hg", p.advisors, 0))
        for letters, names, first_number in ranges:
            for index in (letter for letter in letters if labels.get(letter) in names):
                labels[index] = str(names.index(labels[index]) + first_number)
                if len(names) == 1:
                    del labels[index]
    return join_with_and(
        Math(f"{INDEX_LATEX.get(index, index)} = {label}")
        if re.fullmatch(r"[-\d/]+", label)
        else Verbatim(replace_minus_signs(f"{index} = {label}"))
        for index, label in labels.items()
    )


def describe_instance(comparison: Comparison) -> str:
    if not (p := comparison.problem):
        return comparison.instance
    if p.I * p.J**2 * len(set(p.reward)) > MAX_LISTED_REWARDS:
        return f"the problem in the file, with {p}"
    return "; ".join(_describe_problem(p))


def _format_equality(value: Value | None) -> str:
    """Return "= 1/2", "\\approx 0.32" or "\\in [0.1, 0.2]" in LaTeX."""
    text = _format_exponents(messages.format_value(value))
    if text.startswith("≈"):
        return rf"\approx{text[1:]}"
    return rf"\in {text}" if text.startswith("[") else f"= {text}"


def _format_value(value: Value | None) -> str:
    """Return `value` as prose."""
    relation, _, number = _format_equality(value).partition(" ")
    return {"=": "", r"\approx": "about ", r"\in": "a value in "}[relation] + f"${number}$"


def _format_exponents(numbers: str) -> str:
    return re.sub(r"(?<=\d)e\+?(-?\d+)", r" \\times 10^{\1}", numbers)


def _format_row(values: Iterable[Fraction]) -> str:
    row = ", ".join(map(format_short_number, values)).replace("≈", r"\approx")
    return f"({_format_exponents(row)})"


def _format_predictor(f: Predictor) -> str:
    return str(f[0] + 1) if len(f) == 1 else f"({', '.join(str(u + 1) for u in f)})"


def _format_count_in_words(count: int, noun: str) -> str:
    digits, plural = messages.format_count(count, noun).split()
    return f"{ {1: 'one', 2: 'two', 3: 'three'}.get(count, digits) } {plural}"


def _describe_problem(p: Problem) -> Iterator[str]:
    rows = (rf"$\rho({x}, \cdot) = {_format_row(row)}$" for x, row in enumerate(p.rho, 1))
    inputs, labels = _format_count_in_words(p.I, "input"), _format_count_in_words(p.J, "label")
    yield f"{inputs} and {labels}, with {' and '.join(rows)}"
    members = p.model and rf"$\{{{', '.join(map(_format_predictor, p.model))}\}}$"
    ties = "broken at random" if p.ties == "uniform" else f"going to the {p.ties}"
    yield f"{members or 'all functions'} as the class $F$" + f", with ties {ties}" * (
        p.class_size > 1
    )
    answers = [_format_predictor(f) for f in p.answers]
    if not p.k:
        yield "no expert"
    elif len(set(answers)) == 1:
        yield f"{_format_count_in_words(p.k, 'expert')} with the answer ${answers[0]}$"
    else:
        yield from (f"expert {h} answering ${answer}$" for h, answer in enumerate(answers, 1))
    if len(set(p.reward)) == 1:
        yield f"for each advisor $h$, {_describe_rewards(p.reward[0], 'h')}"
    elif len(set(p.reward[1:])) == 1:
        yield f"for the model, {_describe_rewards(p.reward[0], '0')}"
        yield f"for an expert $h$, {_describe_rewards(p.reward[1], 'h')}"
    else:
        yield from (
            f"for $h = {h}$, {_describe_rewards(R, str(h))}" for h, R in enumerate(p.reward)
        )
    if any(map(any, p.initial_credit)):
        credits = enumerate(map(_format_row, p.initial_credit), 1)
        yield " and ".join(rf"$c_0({x}, \cdot) = {row}$" for x, row in credits)
    yield f"$T = {p.T}$ and $V = {p.V}$"


def _describe_rewards(by_input: tuple[Matrix, ...], h: str) -> str:
    if set(by_input) == {build_default_reward(len(by_input[0]))}:
        return "a reward of $1$ if right and $-1$ if wrong"
    is_uniform = len(set(by_input)) == 1
    return " and ".join(
        rf"$R({'x' if is_uniform else x}, {u}, \cdot, {h}) = {_format_row(row)}$"
        for x, matrix in enumerate(by_input[:1] if is_uniform else by_input, 1)
        for u, row in enumerate(matrix, 1)
    )


def _describe_hypotheses(details: WitnessDetails) -> Iterator[str]:
    assert details.best is not None
    means = ", ".join(
        f"$r_{h}({x}) {_format_equality(r)}$"
        for x, row in enumerate(details.means, 1)
        for h, r in enumerate(row)
    )
    advisors = ", ".join(f"$h({x}) = {h}$" for x, h in enumerate(details.right, 1))
    yield rf"Then $f^{{\ast\ast}} = {_format_predictor(details.best)}$ is the only best predictor,"
    yield f"and {means}, so (H1) holds with {advisors}."
    distribution = " and ".join(
        rf"$\mathrm{{P}}(\hat{{f}} = {_format_predictor(f)}) {_format_equality(q)}$"
        for f, q in details.fitted
    )
    gamma = (rf"$\gamma({x}) {_format_equality(g)}$" for x, g in enumerate(details.gamma, 1))
    yield f"Training gives {distribution}, so {', '.join(gamma)}."
    for crossing in details.crossings:
        yield f"With {crossing.choice}, $a({crossing.T0}) {_format_equality(crossing.a)}$ is below"
        yield rf"$\eta^2 \min \pi {_format_equality(crossing.threshold)}$,"
        yield rf"so $T_0 = {crossing.T0} \le T$."
