"""Fights. `sequence` states their order, and `at_table` runs it on the world."""
