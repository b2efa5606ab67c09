"""The ways of meeting a blow that are open to someone whose habit is "best"."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

from msgspec import Struct

from hitdice.dice import Dice
from hitdice.engine import Choice, advised
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.cycle import P
from hitdice.errors import Refused
from hitdice.rules.core import Blow, Creature, strike
from hitdice.rules.core.choices import BEST
from hitdice.rules.fight.attack_steps import Struck, take_blow
from hitdice.solvers.scenario import Fighter

MOST_OPTIONS = 21
Strike = Callable[[Dice, Creature, Blow], Struck]


def sought(fighter: Fighter) -> tuple[str, ...]:
    """The names of the choices that it leaves to the lab."""
    return tuple(name for name, habit in fighter.sheet.habits if habit == BEST)


class Plan(Struct, frozen=True):
    """An answer to the choice of that name, taken up as a habit for the length of one blow."""

    name: str
    option: Any

    def adopted(self, creature: Creature) -> Creature:
        habits = dict(creature.sheet.habits) | {self.name: str(self.option)}
        return creature.with_sheet(habits=tuple(habits.items()))

    def strike(self, dice: Dice, creature: Creature, blow: Blow) -> Struck:
        after, riders = take_blow(dice, self.adopted(creature), blow)
        return after.with_sheet(habits=creature.sheet.habits), riders


class Plans:
    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self.complete = True
        """Whether no blow has brought more than one choice, so that plans cover all play."""
        self.open_to = cache(self._open_to)

    def _open_to(self, creature: Creature, blow: Blow) -> tuple[Plan, ...]:
        """The advised plan first, so that it wins a tie. There are none without a choice."""
        names = sought(creature)
        met: dict[Hashable, Choice] = {}

        def noting(choice: Choice) -> Any:
            if choice.name in names:
                met[choice.path] = choice
                if len(choice.options) > MOST_OPTIONS:
                    raise Refused(
                        f'"best" weighs at most {MOST_OPTIONS} answers to a choice, and '
                        f"{choice.name} has {len(choice.options)} here; give it a fixed answer."
                    )
            return advised(choice)

        if names:
            self._odds.under(noting)(strike, creature, blow)
        self.complete &= len(met) < 2
        for first in met.values():
            options = sorted(first.options, key=lambda each: each != first.advice)
            return tuple(Plan(first.name, each) for each in options)
        return ()

    def struck(self, creature: Creature, blow: Blow, plan: int) -> list[tuple[Creature, P]]:
        """What a blow's damage does under the plan of that number, if there is one."""
        plans = self.open_to(creature, blow)
        found = self._odds(plans[plan].strike if plans else take_blow, creature, blow)
        return [(after, chance) for (after, _), chance in found]
