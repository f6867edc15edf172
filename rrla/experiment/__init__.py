"""A finite random experiment, written as one function, and claims about it as a statement."""

from rrla.experiment.definition import Experiment, define_experiment
from rrla.experiment.ranges import IntegerRange, RealRange
from rrla.experiment.real import exp, log, sqrt
from rrla.experiment.sampler import Sampler

__all__ = [
    "Experiment",
    "IntegerRange",
    "RealRange",
    "Sampler",
    "define_experiment",
    "exp",
    "log",
    "sqrt",
]
