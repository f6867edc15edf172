"""The language of claims and conjectures. A formula is parsed into a tree and never executed."""
