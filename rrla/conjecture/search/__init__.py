"""The search for a counterexample: generation, scaling, local search and shrinking."""
