"""Working out fights, expeditions, careers, comparisons and sweeps, once they have been read."""

import hitdice.rulebooks  # noqa: F401  Registers every rule.
