"""Write a problem as the text of a problem file."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm

from rrla.setting.numbers import format_exact
from rrla.setting.problem import TIES, Matrix, Predictor, Problem, build_default_reward

_INTEGER = re.compile("0|-?[1-9][0-9]*")


def dumps(problem: Problem, total: int | None = None) -> str:
    """Return text that `loads` parses to `problem`.

    The joint is written as counts that sum to `total`, by default the smallest possible.
    """
    return "\n".join(_iter_lines(problem, total)) + "\n"


def _iter_lines(problem: Problem, total: int | None) -> Iterator[str]:
    def format_predictor(f: Predictor) -> str:
        return _format_array(_format_string(problem.labels[u]) for u in f)

    unquoted = problem.integer_labels and all(map(_INTEGER.fullmatch, problem.labels))
    labels = problem.labels if unquoted else map(_format_string, problem.labels)
    yield f"labels = {_format_array(labels)}"
    yield f"T = {problem.T}"
    yield f"V = {problem.V}"
    if problem.ties != TIES[0]:
        yield f"ties = {_format_string(problem.ties)}"
    if problem.model is not None:
        yield f"model = {_format_array(map(format_predictor, problem.model))}"
    yield "\n[joint]"
    total = total or lcm(*(weight.denominator for row in problem.rho for weight in row))
    for name, row in zip(problem.inputs, problem.rho, strict=True):
        yield f"{_format_key(name)} = {_format_row(weight * total for weight in row)}"
    if problem.answers:
        yield "\n[experts]"
    for name, answers in zip(problem.advisors[1:], problem.answers, strict=True):
        yield f"{_format_key(name)} = {format_predictor(answers)}"
    yield from _iter_reward_blocks(problem)
    if any(map(any, problem.initial_credit)):
        yield "\n[initial_credit]"
        for name, row in zip(problem.inputs, problem.initial_credit, strict=True):
            yield f"{_format_key(name)} = {_format_row(row)}"


def _iter_reward_blocks(problem: Problem) -> Iterator[str]:
    """Yield the most frequent matrix, then each advisor's most frequent, then the exceptions."""
    global_default = _find_most_frequent(
        matrix for by_input in problem.reward for matrix in by_input
    )
    if global_default != build_default_reward(problem.J):
        yield _format_block(global_default)
    for advisor, by_input in zip(problem.advisors, problem.reward, strict=True):
        advisor_default = _find_most_frequent(by_input)
        if advisor_default != global_default:
            yield _format_block(advisor_default, advisor=advisor)
        for name, matrix in zip(problem.inputs, by_input, strict=True):
            if matrix != advisor_default:
                yield _format_block(matrix, advisor=advisor, input=name)


def _find_most_frequent(matrices: Iterable[Matrix]) -> Matrix:
    return Counter(matrices).most_common(1)[0][0]


def _format_block(matrix: Matrix, **scope: str) -> str:
    scope_lines = "".join(f"{key} = {_format_string(name)}\n" for key, name in scope.items())
    return f"\n[[reward]]\n{scope_lines}matrix = {_format_array(map(_format_row, matrix))}"


def _format_row(values: Iterable[Fraction]) -> str:
    return _format_array(
        format_exact(v) if v.denominator == 1 else f'"{format_exact(v)}"' for v in values
    )


def _format_array(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _format_string(text: str) -> str:
    # JSON's strings are TOML's, except that JSON leaves these control characters bare.
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _format_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else _format_string(name)
