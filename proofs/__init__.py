"""The mathematics: one module for each statement of the sources."""
