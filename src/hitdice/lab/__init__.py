"""Fights, expeditions, comparisons and sweeps."""

import hitdice.rulebooks  # noqa: F401  Registers every rule.
