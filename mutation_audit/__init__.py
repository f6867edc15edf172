"""Mutation testing of the checker on the true formulas. For development: it is not installed."""
