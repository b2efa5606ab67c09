"""Monsters' powers. Each is a trait that a sheet names."""
