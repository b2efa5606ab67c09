"""The lab: any question, comparison, sweep or search, from Python."""

from hitdice.lab.api import compare, odds, scenario, solve, sweep
from hitdice.lab.results import Answer, Comparison, Result, Solution, Sweep

__all__ = [
    "Answer",
    "Comparison",
    "Result",
    "Solution",
    "Sweep",
    "compare",
    "odds",
    "scenario",
    "solve",
    "sweep",
]
