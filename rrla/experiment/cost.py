"""The estimated cost of running experiments. It is counted, so limits do not depend on the load."""

from rrla.runtime.budget import check_budget

# In nanoseconds.
DRAW_COST = 600
ITEM_COST = 100  # of listing one value of a uniform draw
OPTION_COST = 15_000  # of validating one probability
RUN_COST = 12_000
OUTCOME_COST = 15_000  # of evaluating a claim's term on one outcome
REAL_OPERATION_COST = 12_000
SYMBOLIC_OPERATION_COST = 100_000
CHECK_INTERVAL = 10**6


class CostMeter:
    """Measures the cost that is added from its creation on, and holds it to the active budget."""

    total_ns = 0  # of the whole process

    def __init__(self, task: str = "") -> None:
        self.task, self._start_ns, self._next_check_ns = task, CostMeter.total_ns, 0

    @property
    def elapsed_ns(self) -> int:
        return CostMeter.total_ns - self._start_ns

    def add_cost(self, nanoseconds: int) -> None:
        """Raises OutOfReach once `elapsed_ns` exceeds the active budget."""
        CostMeter.total_ns += nanoseconds
        if CostMeter.total_ns >= self._next_check_ns:
            self._next_check_ns = CostMeter.total_ns + CHECK_INTERVAL
            check_budget(self.task, self.elapsed_ns)
