"""The result of `analyze`."""

from typing import Any

from rrla.analysis.request import AnalysisRequest
from rrla.errors import OutOfReach
from rrla.runtime.notebook_display import Displayed
from rrla.setting.problem import Problem


class Analysis(dict[str, Any], Displayed):
    """Values by key: Fractions or Intervals, and None where there is no value.

    `undefined` gives the cause of each None, and `left_out` says why a key is missing. Over a range
    of sizes, `rows` is a list of such results, each with its `T` and `V`.
    """

    def __init__(self, problem: Problem, request: AnalysisRequest) -> None:
        super().__init__()
        self.problem, self.request = problem, request
        self.cycles, self.algorithm = request.cycles, request.algorithm

    def column(self, key: str, *names: str | int) -> list[Any]:
        """Return one value from each row, as in `column("gamma", "x")`; None where undefined."""

        def get_entry(value: Any) -> Any:
            for name in names:
                value = None if value is None else value[name]
            return value

        return [get_entry(row[key]) for row in self["rows"]]

    def add_note(self, kind: str, key: str, reason: str) -> None:
        self.setdefault(kind, {})[key] = reason


class PartialResultError(OutOfReach):
    """Some keys or rows exceeded a limit. `result` has the others."""

    result: Analysis
