"""The schedule of a search over problems, in rounds that can run in parallel."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rrla.conjecture.search.generator import SizeChoices
from rrla.conjecture.search.scaling import extract_size_hints
from rrla.conjecture.search.trial import Target

MAX_FIXED_T = 5000
MAX_GENERATED_HINT = 60


@dataclass(frozen=True)
class SearchRound:
    """Generate candidates, scale the `scaled_count` fittest along each axis, then mutate."""

    sizes: SizeChoices
    generation_budget: int
    mutation_budget: int
    scaled_count: int = 0
    scales_minimal_problem: bool = False
    fixed_sizes: Sequence[str] = ()


def _define_round(
    shapes: Sequence[tuple[int, int]], T: Sequence[int], generation: int, mutation: int
) -> SearchRound:
    return SearchRound(SizeChoices(shapes, T, V=(2, 1, 3, 5, 10, 100)), generation, mutation)


TINY = SearchRound(SizeChoices([(1, 2), (2, 2), (2, 2)], (1, 2, 3), (2, 1, 3)), 15_000, 0)
TWO_INPUTS = _define_round([(2, 2), (2, 2), (1, 2)], (1, 1, 2, 3, 4, 5, 7), 12_000, 50_000)
WIDE = _define_round([(3, 2), (2, 3), (1, 3), (3, 2), (3, 3)], (1, 2, 3, 4, 5), 20_000, 30_000)
LONG = _define_round([(1, 2), (2, 2), (1, 3)], (5, 6, 8, 11, 15, 24, 40), 12_000, 25_000)
WIDEST = _define_round([(4, 2), (1, 4), (2, 4), (4, 3), (6, 2)], (1, 2, 3), 20_000, 10_000)
SCALING = SearchRound(TINY.sizes, 5000, 15_000, scaled_count=1, scales_minimal_problem=True)
WIDE_SCALING = SearchRound(WIDE.sizes, 10_000, 10_000, scaled_count=1)
FULL_SCHEDULE = (TINY, SCALING, TWO_INPUTS, WIDE, LONG, WIDEST, WIDE_SCALING, TWO_INPUTS)
SHORT_SCHEDULE = (
    TINY,
    replace(LONG, mutation_budget=15_000),
    replace(SCALING, mutation_budget=10_000),
)


def adapt_schedule(
    target: Target, rounds: Iterable[SearchRound], fixed_sizes: Mapping[str, int]
) -> list[SearchRound]:
    """Add sizes near the constants of `target`, and hold T and V at any in `fixed_sizes`."""
    small_hints = (c for c in extract_size_hints(target.clauses) if c <= MAX_GENERATED_HINT)
    hinted_sizes = [size for c in small_hints for size in (c, c + 1)][:4]
    schedule = []
    for search_round in rounds:
        sizes = search_round.sizes
        if target.has_cycles:  # the number of credit states grows quickly with V
            sizes = replace(sizes, V=(1, 1, 2, 3))
        if search_round.mutation_budget and not search_round.scaled_count:
            sizes = replace(sizes, T=(*sizes.T, *hinted_sizes), V=(*sizes.V, *hinted_sizes))
        if fixed_sizes.get("T", 0) > 10:
            sizes = replace(sizes, shapes=[s for s in sizes.shapes if s <= (2, 2)] or [(2, 2)])
        fixed = {name: (value,) for name, value in fixed_sizes.items()}
        sizes = replace(sizes, T=fixed.get("T", sizes.T), V=fixed.get("V", sizes.V))
        schedule.append(replace(search_round, sizes=sizes, fixed_sizes=tuple(fixed_sizes)))
    return schedule
