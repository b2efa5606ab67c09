"""Sequences: the order of a contest between two sides, written once for three runners.

A `Writer` turns a function that calls its methods into a list of steps. `single` plays them in one
world, `bulk.array_runner` in arrays of worlds, and `bulk.two_sided` solves them exactly. A step
reads and changes one member at a time, and only small values pass between members.
"""
