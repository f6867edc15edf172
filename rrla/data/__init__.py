"""The algorithm as a tool: a streaming learner, and CSV files to estimate from or replay."""
