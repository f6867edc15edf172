"""T₀: the training size from which a condition on f̂ holds."""
