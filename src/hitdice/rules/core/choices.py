"""Choices that belong to a creature: its player is asked, unless it has a standing answer."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.values import read_value
from hitdice.names import fold
from hitdice.rules.core.creature import Creature

T = TypeVar("T")


class NamedChoice(Struct, frozen=True):
    help: str
    under: str = ""
    """The health system that asks it, if only one does."""
    answers: Any = str
    """The type of a standing answer."""
    asked: bool = True
    """If not, it follows the advice until the GM says otherwise."""
    for_gm: bool = False
    """It is about a character, but is not their player's to answer."""

    @property
    def description(self) -> str:
        return f"{self.help.rstrip('.')}, under {self.under}." if self.under else self.help


CHOICES = {"choose": NamedChoice("The answer to a choice that has no name of its own.")}
ADVISED = "advised"
ASKED = "ask"
BEST = "best"
"""As a party member's habit, such as `("spend", "best")`, it has the lab search for the answer."""


def choice(
    name: str,
    help_: str,
    asked: bool = True,
    under: str = "",
    answers: Any = str,
    for_gm: bool = False,
) -> str:
    """Declare a choice, so that a script can answer it with `--name` and a sheet can hold one."""
    CHOICES[name] = NamedChoice(help_, under, answers, asked, for_gm)
    return name


def read_habit(name: str, text: str) -> str:
    """A standing answer to the choice of that name, as a sheet holds it."""
    if fold(text) in (ADVISED, ASKED, BEST):
        return fold(text)
    try:
        answer = read_value(name, text, CHOICES[name].answers)
    except Refused as error:
        raise Refused(f"{error} It may also be {ADVISED}.") from None
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return str(answer).lower()


def habit(creature: Creature, name: str) -> str:
    """A creature's standing answer. With none, a player is asked and a monster takes the advice."""
    is_asked = creature.in_party and (name not in CHOICES or CHOICES[name].asked)
    usual = ASKED if is_asked else ADVISED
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


Casting = Literal["advised", "at once"]
CASTING = choice(
    "casting",
    "When to cast by habit: as advised, or at once and in the order memorised.",
    asked=False,
    answers=Casting,
)
