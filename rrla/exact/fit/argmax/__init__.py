"""The distribution of the candidate with the highest score: one method per kind of scoring."""
