"""The paper's setting: a problem, its file, and its hypotheses."""
