"""How much work the engine will do before it refuses."""

from hitdice.errors import Refused

PATHS = 1_000_000
"""The default budget of `odds`, in runs of a rule."""
CHAIN_PATHS = 10_000_000
"""The default budget of `odds_until` and `best_play`."""
DEPTH = 1_000
"""Uncertain rolls in one run of a rule that is being enumerated."""
STATES = 300_000
"""States in one chain."""
EXACT_CYCLE = 1_500
"""States in one densely tangled cycle that is solved in fractions."""
TRIALS = 100_000_000
"""Trials in one simulation."""
EVENTS = 500_000
"""Rolls, choices and steps in one played or sampled run."""

SMALLER = (
    "use dice.check for a roll that only passes or fails, dice.call for a sub-rule "
    "and dice.repeat for a loop, or simulate it"
)


class TooBig(Refused):
    """The exact answer would take more work than is allowed."""


class Endless(Refused):
    """A process may go on for ever."""


def too_many_events() -> Endless:
    return Endless(
        f"The rule was still going after {EVENTS:,} rolls, choices and steps; it may never end, "
        "or else must be done in smaller parts."
    )


def endless_recursion() -> TooBig:
    return TooBig("The rule calls itself too deeply; write the loop with dice.repeat.")


def too_deep() -> TooBig:
    return TooBig(f"The rule can roll more than {DEPTH:,} times in one run; {SMALLER}.")


def too_many_states() -> TooBig:
    return TooBig(
        f"The process has more than {STATES:,} states; keep less in the state, put a bound on "
        "anything that it counts, or simulate it."
    )


class Budget:
    """The work left to one question, counted in runs of a rule."""

    __slots__ = ("left", "paths")

    def __init__(self, paths: int) -> None:
        self.paths = self.left = paths

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise self.spent()

    def spent(self) -> TooBig:
        return TooBig(f"The rule has more than {self.paths:,} paths; {SMALLER}.")
