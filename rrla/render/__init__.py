"""Results as text, JSON and pages. Nothing here computes."""
