"""Hit points: the baseline."""
