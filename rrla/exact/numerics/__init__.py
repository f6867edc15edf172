"""Numeric building blocks of the exact engine: arrays, bounds on pmfs and power series."""
