"""The numba kernels. Runs lie along the last axis, so that each loop is vectorized.

They share one file because numba's cache is not invalidated by a change in another.
"""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy import ndarray, uint64

from rrla.runtime.jit import compile_kernel

FIRST, LAST, UNIFORM = range(3)  # as in `TIES`
# An alias table's entry: 44 bits for the probability of the slot itself, 20 for its alias.
OUTCOME_BITS = 20
OUTCOME_MASK = 2**OUTCOME_BITS - 1


@compile_kernel
def generate_random_word(key: int, index: int) -> uint64:
    """Return word number `index` of the SplitMix64 stream seeded with `key`."""
    word = uint64(key) + uint64(index) * uint64(0x9E3779B97F4A7C15)
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@compile_kernel
def fill_alias_tables(weights: ndarray, tables: ndarray, stacks: ndarray) -> None:
    """Build Walker's alias table for each row of `weights` (mean 1), which is overwritten."""
    width = weights.shape[1]
    for row in range(len(weights)):
        small_count, large_start = 0, width  # two stacks, from the two ends of `stacks`
        for slot in range(width):
            tables[row, slot] = slot
            if weights[row, slot] < 1:
                stacks[small_count] = slot
                small_count += 1
            else:
                large_start -= 1
                stacks[large_start] = slot
        while small_count > 0 and large_start < width:
            slot, alias = stacks[small_count - 1], stacks[large_start]
            threshold = uint64(weights[row, slot] * 2.0 ** (64 - OUTCOME_BITS))
            tables[row, slot] = (threshold << uint64(OUTCOME_BITS)) | uint64(alias)
            weights[row, alias] = (weights[row, alias] - 1) + weights[row, slot]
            if weights[row, alias] < 1:
                stacks[small_count - 1] = alias
                large_start += 1
            else:
                small_count -= 1


@register_jitable
def _resolve_alias(word: uint64, slot: uint64, entry: uint64) -> uint64:
    return slot if (word | uint64(OUTCOME_MASK)) < entry else entry & uint64(OUTCOME_MASK)


@compile_kernel
def draw_points(counts: ndarray, key: int, size: int, table: ndarray, drawn: ndarray) -> None:
    """Add `size` points to each column of `counts`, one at a time."""
    sample_count, mask = counts.shape[1], uint64(len(table) - 1)
    for point in range(size):
        for s in range(sample_count):
            word = generate_random_word(key, point * sample_count + s)
            drawn[s] = _resolve_alias(word, word & mask, table[word & mask])
        for s in range(sample_count):
            counts[drawn[s], s] += 1


@compile_kernel
def draw_binomials(
    counts: ndarray,
    key: int,
    cells: ndarray,
    digit_layout: ndarray,
    tables: ndarray,
    remaining: ndarray,
) -> None:
    """Give each of `cells` but the last a binomial share of the `remaining` points.

    A binomial on n points is a sum of binomials, one for each digit of n. For each value of a
    digit, `tables` has the smallest outcome, followed by an alias table for the excess over it.
    """
    sample_count, index = counts.shape[1], 0
    for i in range(len(cells) - 1):
        cell = cells[i]
        for digit in range(len(digit_layout)):
            shift, mask = uint64(digit_layout[digit, 0]), uint64(digit_layout[digit, 1])
            start, width = uint64(digit_layout[digit, 2]), uint64(digit_layout[digit, 3])
            for s in range(sample_count):
                row = start + ((uint64(remaining[s]) >> shift) & mask) * (width + uint64(1))
                word = generate_random_word(key, index + s)
                slot = word & (width - uint64(1))
                entry = tables[i, row + uint64(1) + slot]
                counts[cell, s] += np.int32(tables[i, row] + _resolve_alias(word, slot, entry))
            index += sample_count
        for s in range(sample_count):
            remaining[s] -= counts[cell, s]
    for s in range(sample_count):
        counts[cells[-1], s] = remaining[s]


@register_jitable(forceinline=True)
def advance_cycles(
    runs: int,
    visited_inputs: ndarray,  # must include every input that has a point in these cycles
    training: ndarray,  # [x, y, cycle, run]: counts
    validation: ndarray,  # likewise; either may have no cycle, to run half a cycle
    first_cycle: int,
    key: int,
    tie_rule: int,
    is_cumulative: bool,
    predictors: ndarray,  # [f, x]: labels
    group_size: int,  # the inputs are partitioned into groups that are fitted separately
    training_rewards: ndarray,  # [x, u, y]: the model's reward
    validation_rewards: ndarray,  # [x, y, column]: see `Rules`
    scores: ndarray,  # [x, u, run]: scratch for this cycle's training reward of answering u at x
    values: ndarray,  # [2, run]: scratch for the increment and the running maximum
    argmax: ndarray,  # [2, run]: scratch for the argmax and its random rank
    totals: ndarray,  # [group, f, run]: the score of f; [1, 1, run] unless cumulative
    credit: ndarray,  # [x, h, run]
    turns: ndarray,  # [x, h, run]
    counted_cycles: ndarray,  # [x]: the number of cycles included in `turns`
    fitted: ndarray,  # [x, run]
    answer_columns: ndarray,  # [x, run]: the column that answered the latest validation sample
) -> None:
    """Run cycles of Section 2, or of Section 4 if `is_cumulative`, in integers."""
    I, J, _ = scores.shape
    for c in range(max(training.shape[2], validation.shape[2])):
        if c < training.shape[2]:
            for x in visited_inputs:
                for u in range(J):
                    for r in range(runs):
                        scores[x, u, r] = 0
                    for y in range(J):
                        reward = training_rewards[x, u, y]
                        for r in range(runs):
                            scores[x, u, r] += reward * training[x, y, c, r]

            for start in range(0, len(visited_inputs), group_size):
                group = visited_inputs[start] // group_size
                stop = min(start + group_size, len(visited_inputs))
                for f in range(len(predictors)):
                    g, t = (group, f) if is_cumulative else (0, 0)
                    if not is_cumulative:
                        for r in range(runs):
                            totals[g, t, r] = 0
                    for i in range(start, stop):
                        x = visited_inputs[i]
                        u = predictors[f, x]
                        for r in range(runs):
                            totals[g, t, r] += scores[x, u, r]
                    if tie_rule == UNIFORM:  # among equal scores, the highest random rank wins
                        index = (((first_cycle + c) * I + group) * len(predictors) + f) * runs
                        for r in range(runs):
                            rank = np.int64(generate_random_word(key, index + r) >> 1)
                            tied = (totals[g, t, r] == values[1, r]) & (rank > argmax[1, r])
                            is_best = (f == 0) | (totals[g, t, r] > values[1, r]) | tied
                            values[1, r] = totals[g, t, r] if is_best else values[1, r]
                            argmax[0, r] = f if is_best else argmax[0, r]
                            argmax[1, r] = rank if is_best else argmax[1, r]
                    else:
                        for r in range(runs):
                            tied = (totals[g, t, r] == values[1, r]) & (tie_rule == LAST)
                            is_best = (f == 0) | (totals[g, t, r] > values[1, r]) | tied
                            values[1, r] = totals[g, t, r] if is_best else values[1, r]
                            argmax[0, r] = f if is_best else argmax[0, r]
                for i in range(start, stop):
                    x = visited_inputs[i]
                    for r in range(runs):
                        fitted[x, r] = predictors[uint64(argmax[0, r]), x]

        if c < validation.shape[2]:
            for x in visited_inputs:
                # In the cycles that skipped x, its credits and selected advisor were constant.
                elapsed = first_cycle + c + 1 - counted_cycles[x]
                counted_cycles[x] += elapsed
                for r in range(runs):
                    values[1, r], argmax[0, r], values[0, r] = credit[x, 0, r], 0, 0
                for h in range(1, credit.shape[1]):
                    for r in range(runs):
                        argmax[0, r] = h if credit[x, h, r] >= values[1, r] else argmax[0, r]
                        values[1, r] = max(credit[x, h, r], values[1, r])
                for r in range(runs):
                    answer_columns[x, r] = J - 1 + argmax[0, r] if argmax[0, r] else fitted[x, r]
                for y in range(J):
                    for r in range(runs):
                        reward = validation_rewards[x, y, uint64(answer_columns[x, r])]
                        values[0, r] += reward * validation[x, y, c, r]
                for h in range(credit.shape[1]):
                    for r in range(runs):
                        credit[x, h, r] += values[0, r] if argmax[0, r] == h else 0
                        turns[x, h, r] += elapsed if argmax[0, r] == h else 0


@register_jitable(forceinline=True)
def advance_rows(
    rows: ndarray,  # [cycle, T + V]: cells x·J + y
    T: int,
    inputs: ndarray,
    training: ndarray,
    validation: ndarray,
    first_cycle: int,
    state: tuple[Any, ...],
    answers: ndarray,  # [2, cycle, V]: output, each row's `answer_columns` and `fitted`
) -> None:
    """Advance one run by `rows`, visiting only the inputs that occur, and then by the counts."""
    I, J = training.shape[:2]
    samples = np.zeros((2, I, J, 1, 1), training.dtype)
    present, is_present = inputs.copy(), np.zeros(I, np.bool_)
    for c in range(len(rows) + 1):
        visited, fit_counts, credit_counts = inputs, training, validation
        if c < len(rows):
            present_count = 0
            for i in range(rows.shape[1]):
                x, y = divmod(rows[c, i], J)
                if not is_present[x]:
                    is_present[x], present[present_count] = True, x
                    present_count += 1
                    samples[:, x] = 0
                samples[int(i >= T), x, y, 0, 0] += 1
            visited, fit_counts, credit_counts = present[:present_count], samples[0], samples[1]
            for x in visited:
                is_present[x] = False
        advance_cycles(1, visited, fit_counts, credit_counts, first_cycle + c, *state)
        if c < len(rows):
            for i in range(T, rows.shape[1]):
                answers[0, c, i - T] = state[-1][rows[c, i] // J, 0]
                answers[1, c, i - T] = state[-2][rows[c, i] // J, 0]


@compile_kernel
def advance_runs(runs: int, *state: Any) -> None:
    advance_cycles(runs, *state)


@compile_kernel
def advance_single_run(*state: Any) -> None:
    """`advance_rows`, compiled with the run count fixed at 1."""
    advance_rows(*state)
