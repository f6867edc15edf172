"""Definitions that several statements share."""
