"""The scores that define f̂: each training point adds to each candidate's, and f̂ is the argmax.

The candidates are the predictors of an explicit class, or else the labels at one input.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from math import gcd, lcm
from typing import NamedTuple

from rrla.exact.numerics.generating_functions import Series
from rrla.setting.problem import Predictor, Problem, Ties

Maximizers = tuple[int, ...]
MAX_ORDERING_STEPS = 10**6
MAX_UNSHARED_CLASS_SIZE = 20  # a larger class is slow to plan, so all sizes share its plan


class CellStage(NamedTuple):
    """The plan for one cell. A group holds candidates with equal increments in all later cells.

    A row is one tracked score. It belongs to one group whose members' scores differ, together with
    that group's maximizers, or it is shared by all groups whose members' scores are equal so far.
    """

    weight: int
    source: tuple[int, ...]  # by row: its row in the previous stage
    entering: Mapping[int, Maximizers]  # rows that stop being shared, with their maximizers
    increment: tuple[int, ...]  # by row
    merged: tuple[tuple[int, ...], ...]  # by next row: the rows that it merges
    members: Mapping[int, Maximizers]  # by next row that merges several: its candidates
    max_score_change: int  # of a score difference, by one point of a later cell


class ArgmaxWeights(NamedTuple):
    """`weights[f][i] / unit` is the weight of the samples of the i-th size whose argmax is f."""

    weights: Sequence[Series]
    unit: int


@dataclass(frozen=True)
class Scoring:
    weights: tuple[int, ...]  # by cell
    increments: tuple[tuple[int, ...], ...]  # [cell][candidate], at least 0
    ties: Ties

    @staticmethod
    def from_cells(cells: Iterable[tuple[int, Sequence[int]]], ties: Ties) -> Scoring:
        """Merge the cells that change the score differences equally."""
        pooled: Counter[tuple[int, ...]] = Counter()
        for weight, increment in cells:
            if weight:
                minimum = min(increment)
                pooled[tuple(g - minimum for g in increment)] += weight
        step = gcd(*(gcd(*increment) for increment in pooled)) or 1
        order = sorted(pooled, key=lambda increment: not any(increment))
        increments = tuple(tuple(g // step for g in increment) for increment in order)
        return Scoring(tuple(pooled[increment] for increment in order), increments, ties)

    def restrict_to(self, retained: Sequence[int]) -> Scoring:
        """Keep only the `retained` candidates, and the cells that distinguish them."""
        increments = ([row[f] for f in retained] for row in self.increments)
        cells = [*zip(self.weights, increments, strict=True)]
        return Scoring.from_cells([c for c in cells if len(set(c[1])) > 1] or cells, self.ties)

    @property
    def candidate_count(self) -> int:
        return len(self.increments[0])

    @property
    def total_weight(self) -> int:
        return sum(self.weights)

    @cached_property
    def _groups(self) -> list[list[int]]:
        """[cell][candidate]: its group, determined by the increments from that cell on."""
        groups = [[0] * self.candidate_count]
        for increment in reversed(self.increments):
            groups.append(_index_keys(zip(increment, groups[-1], strict=True)))
        return groups[::-1]

    @cached_property
    def stages(self) -> list[CellStage]:
        """The stages, from one shared row to one row that holds the overall maximizers."""
        stages, groups = [], _group_indices(self._groups[0])
        rows, shared = [0] * self.candidate_count, [True] * self.candidate_count  # by candidate
        max_changes = [*accumulate(map(max, self.increments[:0:-1]), max, initial=0)][::-1]
        for weight, increment, later, max_change in zip(
            self.weights, self.increments, self._groups[1:], max_changes, strict=True
        ):
            unions, heads = _group_indices(later), [group[0] for group in groups]
            # A group needs its own maximizers once it merges with another, and at the end.
            is_separate = [
                not shared[f] or len(unions[later[f]]) > len(g) or len(unions) == 1
                for f, g in zip(heads, groups, strict=True)
            ]
            row_of = _index_keys(
                f if separate else (rows[f], increment[f])
                for f, separate in zip(heads, is_separate, strict=True)
            )
            firsts = [members[0] for members in _group_indices(row_of)]
            entering = {
                row: break_tie(groups[i], self.ties)
                for row, i in enumerate(firsts)
                if is_separate[i] and shared[heads[i]]
            }
            after = _index_keys(
                later[heads[i]] if is_separate[i] else -1 - row for row, i in enumerate(firsts)
            )
            merged = _group_indices(after)
            members = {
                j: unions[later[heads[firsts[united[0]]]]]
                for j, united in enumerate(merged)
                if united[1:]
            }
            source, increments = (
                tuple(column[heads[i]] for i in firsts) for column in (rows, increment)
            )
            stages.append(
                CellStage(weight, source, entering, increments, merged, members, max_change)
            )
            for group, row, separate in zip(groups, row_of, is_separate, strict=True):
                for f in group:
                    rows[f], shared[f] = after[row], not separate
            groups = unions
        return stages

    def split_ties(self, by_maximizers: Mapping[Maximizers, Series]) -> ArgmaxWeights:
        """Divide the weight of each tie evenly among its members."""
        unit = lcm(*map(len, by_maximizers))
        weights = [[0] * len(next(iter(by_maximizers.values())))] * self.candidate_count
        for maximizers, row in by_maximizers.items():
            share = unit // len(maximizers)
            for f in maximizers:
                weights[f] = [old + share * new for old, new in zip(weights[f], row, strict=True)]
        return ArgmaxWeights(weights, unit)


def break_tie(tied: Iterable[int], ties: Ties) -> Maximizers:
    """Return the candidates among `tied` that the rule `ties` can select."""
    ordered = tuple(sorted(tied))
    return ordered if ties == "uniform" else ordered[:1] if ties == "first" else ordered[-1:]


def clear_denominators(numbers: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """Return the numerators over the least common denominator, and that denominator."""
    values = list(numbers)
    scale = lcm(*(number.denominator for number in values))
    return [number.numerator * (scale // number.denominator) for number in values], scale


@lru_cache(maxsize=1024)
def compute_cell_weights(problem: Problem) -> tuple[list[list[int]], int]:
    """Return ρ as integers [x][y], and their total."""
    flat, total = clear_denominators(weight for row in problem.rho for weight in row)
    return [flat[x * problem.J : (x + 1) * problem.J] for x in range(problem.I)], total


@lru_cache(maxsize=1024)
def build_scorings(problem: Problem) -> tuple[Scoring, ...]:
    """Return the single scoring of an explicit class, or one per input for all functions."""
    model, J, ties = problem.model, problem.J, problem.ties
    if model and len(model) > MAX_UNSHARED_CLASS_SIZE and (problem.T, problem.V) != (1, 1):
        return build_scorings(problem.resized(T=1, V=1))
    weights, _ = compute_cell_weights(problem)
    flat, _ = clear_denominators(r for matrix in problem.reward[0] for row in matrix for r in row)

    def list_cells(x: int, answers: Sequence[int]) -> list[tuple[int, list[int]]]:
        return [(weights[x][y], [flat[(x * J + u) * J + y] for u in answers]) for y in range(J)]

    if model is None:
        return tuple(Scoring.from_cells(list_cells(x, range(J)), ties) for x in range(problem.I))
    answers = list(zip(*model, strict=True))
    cells = (cell for x in _order_inputs(model) for cell in list_cells(x, answers[x]))
    return (Scoring.from_cells(cells, ties),)


def _order_inputs(model: Sequence[Predictor]) -> list[int]:
    """Greedily order the inputs to minimize the number of tracked scores. Any order is correct."""
    remaining = list(range(len(model[0])))
    if len(remaining) ** 2 * len(model) > MAX_ORDERING_STEPS:
        # Sorting by the answers is fast, and orders threshold predictors correctly.
        return sorted(remaining, key=list(zip(*model, strict=True)).__getitem__)
    hashes = [[hash((x, f[x], x)) ** 2 for f in model] for x in remaining]
    total_hashes = [sum(column) for column in zip(*hashes, strict=True)]
    prefix_hashes, order = [0] * len(model), []

    def count_scores(x: int) -> tuple[int, int]:
        groups: dict[int, set[int]] = {}
        for current, prefix, total in zip(hashes[x], prefix_hashes, total_hashes, strict=True):
            groups.setdefault(total - prefix - current, set()).add(prefix + current)
        return len(set(map(frozenset, groups.values()))), len(groups)

    while remaining:
        order.append(best := min(remaining, key=count_scores))
        remaining.remove(best)
        prefix_hashes = [
            prefix + current for prefix, current in zip(prefix_hashes, hashes[best], strict=True)
        ]
    return order


def _index_keys(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def _group_indices(numbers: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    members: list[list[int]] = [[] for _ in range(max(numbers) + 1)]
    for index, number in enumerate(numbers):
        members[number].append(index)
    return tuple(map(tuple, members))
