"""`map_in_parallel` on joblib's backends."""

from operator import mul

import joblib
import pytest

from rrla.runtime.parallel import map_in_parallel


@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_results_are_in_order_on_every_backend(backend):
    with joblib.parallel_config(backend=backend):
        results = map_in_parallel(mul, [(i, i) for i in range(4)], 2, "squaring")
        assert list(results) == [0, 1, 4, 9]
