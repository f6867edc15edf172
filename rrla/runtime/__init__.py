"""Budgets, timeouts, processes, progress and interval arithmetic, for every other package."""
