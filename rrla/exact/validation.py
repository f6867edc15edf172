"""Validation of the arguments of the engine's public functions."""

from numbers import Integral

from rrla.errors import InputError
from rrla.setting.problem import MAX_SAMPLE_SIZE, Algorithm, Problem, validate_algorithm


def validate_indices(problem: Problem, **indices: object) -> None:
    """Raise InputError unless `h` is an advisor index, and every other keyword an input index."""
    for name, index in indices.items():
        kind, count = ("advisor", problem.k + 1) if name == "h" else ("input", problem.I)
        is_integer = isinstance(index, int | Integral) and not isinstance(index, bool)
        if not is_integer or index not in range(count):
            raise InputError(
                f"{name} must be an {kind} index from 0 to {count - 1}, got {index!r}."
            )


def validate_horizon(cycles: object, algorithm: Algorithm, min_cycles: int = 0) -> None:
    if type(cycles) is not int or not min_cycles <= cycles <= MAX_SAMPLE_SIZE:
        raise InputError(
            f"cycles must be an integer from {min_cycles} to {MAX_SAMPLE_SIZE:,}, got {cycles!r}."
        )
    validate_algorithm(algorithm)
