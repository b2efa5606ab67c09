"""A monster that was taken off the table before it was dead for good, and waits in its room."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine import advised, play
from hitdice.rules.adventure.resting_alone import day_in_bed
from hitdice.rules.core import DAY, WEEK, Creature, House, Spent
from hitdice.rules.core.clock import live


def _waited(dice: Dice, monster: Creature, seconds: int, clock: int) -> Creature:
    """Some systems heal only in a night's rest. After a week of those, downtime does as well."""
    for _ in range(min(seconds, WEEK) // DAY):
        if monster.alive:
            monster, seconds = day_in_bed(dice, monster), seconds - DAY
    return live(dice, monster, seconds, Spent("resting"), clock)


class LeftBehind(Struct, frozen=True):
    creature: Creature
    since: int
    """The clock when it was taken off."""
    is_counted: bool = False
    """It was defeated, and gives no XP a second time."""

    @property
    def kind(self) -> str:
        return self.creature.sheet.kind

    def at(self, clock: int) -> Creature:
        """As it is after resting until then.

        The dice are seeded, so that the odds and the table find it in the same state, and the GM
        is asked for no rolls for a monster that is out of sight.
        """
        seed = self.since + sum(map(ord, self.creature.name))
        seconds = max(0, clock - self.since)
        return play(_waited, self.creature, seconds, self.since, seed=seed, policy=advised).result

    def under(self, house: House) -> Self:
        """With any change that has been made to its rules."""
        rules = house.rules(self.creature.rules.name)
        if rules == self.creature.rules:
            return self
        return replace(self, creature=rules.health.carry_over(self.creature, rules))
