"""Choices that belong to a creature: its player is asked, unless it has a standing answer."""

from collections.abc import Sequence
from typing import TypeVar

from hitdice.dice import Dice
from hitdice.errors import fold
from hitdice.rules.core.creature import Creature

T = TypeVar("T")

CHOICES: dict[str, str] = {"choose": "The answer to a choice that has no name of its own."}
ADVISED = "advised"
ASKED = "ask"
_UNASKED: set[str] = set()


def choice(name: str, help_: str, asked: bool = True) -> str:
    """Declare a choice, so that a script can answer it with `--name` and a sheet can hold one.

    One that is not `asked` follows the advice until the GM says otherwise.
    """
    CHOICES[name] = help_
    if not asked:
        _UNASKED.add(name)
    return name


def habit(creature: Creature, name: str) -> str:
    """A creature's standing answer. With none, a player is asked and a monster takes the advice."""
    usual = ASKED if creature.in_party and name not in _UNASKED else ADVISED
    return dict(creature.sheet.habits).get(name, usual)


def decide(
    dice: Dice, creature: Creature, name: str, question: str, options: Sequence[T], advice: T
) -> T:
    """Put a choice to a creature. Its habit, where that fits, takes the place of the advice."""
    usual = habit(creature, name)
    if usual.isdecimal():
        # A habit of spending 2 spends the last 1.
        fitting = [each for each in options if isinstance(each, int) and each <= int(usual)]
        advice = max(fitting) if fitting else advice
    advice = next((each for each in options if fold(str(each)) == fold(usual)), advice)
    return dice.choose(question, options, name=name, by=creature, advice=advice)
