"""Spells: slots, casting, what each does, and turning undead."""
