"""Exploring by turns: light, wandering monsters and rest."""
