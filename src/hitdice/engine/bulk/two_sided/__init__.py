"""An exact solver for two sides that take steps in turn and pass signals to each other.

A world is a node, which says what step comes next, and the state of each side. A step reads and
changes one side only. So rules are run for the thousands of states of a side, and only arrays
ever meet the millions of worlds.
"""
