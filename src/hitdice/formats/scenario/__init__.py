"""Scenario files, and how one becomes the fight or expedition that the lab solves."""
