"""A checked companion to the Restricted Resources Learning Algorithm.

Each command of `rrla` is a function of the same name here.
"""

from rrla.runtime import notebook_display
lazy from rrla.analysis.runner import analyze

# Lazy, as sympy and numba take a second each, and most calls need neither.
lazy from rrla.api import corrigendum, explain, report, verify
lazy from rrla.conjecture.checking import check
lazy from rrla.coq import prove
lazy from rrla.data.estimation import estimate
lazy from rrla.data.learner import Learner
lazy from rrla.data.replay import replay
lazy from rrla.data.simulation import simulate
lazy from rrla.errors import InputError, OutOfReach
lazy from rrla.render.jupyter import render_html as _html
lazy from rrla.setting.bundled import example
lazy from rrla.setting.problem import Problem
lazy from rrla.setting.reader import load, loads
lazy from rrla.setting.writer import dumps

__all__ = [
    "InputError",
    "Learner",
    "OutOfReach",
    "Problem",
    "analyze",
    "check",
    "corrigendum",
    "dumps",
    "estimate",
    "example",
    "explain",
    "load",
    "loads",
    "prove",
    "replay",
    "report",
    "simulate",
    "verify",
]

notebook_display.Displayed.renderer = lambda value: _html(
    value
)  # not `_html`, which would import it now
