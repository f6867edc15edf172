"""Test a formula: search for a counterexample, shrink it, or else try to prove the formula."""
