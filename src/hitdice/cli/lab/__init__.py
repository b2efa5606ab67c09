"""The lab's commands. Importing this is cheap: their work is imported when one is run."""

from collections.abc import Callable, Sequence
from functools import cache

from hitdice.campaign import Campaign

COMMANDS = {
    "odds": "The odds of a roll, a blow, a parley, a fight, an expedition and more.",
    "compare": "One party and dungeon under every health system, or with and without a change.",
    "sweep": "Any number in a question, a scenario or the rules, over a range.",
    "findings": "Work out the answers to the rule authors' open questions, with charts.",
}


def run(
    command: str, words: Sequence[str], campaign: Callable[[], Campaign], its_rules: bool
) -> None:
    from hitdice.cli.lab import commands

    commands.run(command, list(words), cache(lambda: campaign().snapshot()[1]), its_rules)
