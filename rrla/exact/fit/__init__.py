"""The distribution of f̂, the predictor fitted to T points."""
