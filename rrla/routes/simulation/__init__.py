"""The simulation route: random samples, fitted and credited as Sections 2 and 4 say."""

from rrla.routes.simulation.runs import Runs, simulate_credit_paths
from rrla.routes.simulation.trial import Trial

__all__ = ["Runs", "Trial", "simulate_credit_paths"]
