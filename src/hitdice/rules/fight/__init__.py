"""Attacks, saves, morale, saved encounters, and a fight at the table."""
