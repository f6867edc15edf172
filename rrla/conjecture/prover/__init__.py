"""Proofs of conjectures for instances of every size, from the facts that Coq has proved."""
