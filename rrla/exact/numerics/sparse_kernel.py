"""The compiled inner loop of `sparse_chain`."""

from numpy import ndarray

from rrla.runtime.jit import compile_kernel

BLOCK_SIZE = 512  # columns per pass, so that the target rows stay in the CPU cache


@compile_kernel
def add_weighted_rows(rows: ndarray, weights: ndarray, targets: ndarray, result: ndarray) -> None:
    """Add `rows[i] * weights[j]` to `result[targets[i * len(weights) + j]]`, for every i and j."""
    for start in range(0, rows.shape[1], BLOCK_SIZE):
        for i in range(len(rows)):
            row = rows[i, start : start + BLOCK_SIZE]
            if not row.any():
                continue
            for j, weight in enumerate(weights):
                target = result[targets[i * len(weights) + j], start : start + BLOCK_SIZE]
                for column in range(len(row)):
                    target[column] += weight * row[column]
