"""One fight at a time, with no arrays: the sequence in a single world, and what follows it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence import single
from hitdice.lab.fight.setup import Setup, has_just_left, holder
from hitdice.lab.scenario import Fighter
from hitdice.rules.core import Creature, Pack
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.aftermath import Care, Sketch, Stage


class Fate(Struct, frozen=True):
    dead: bool
    maimed: bool
    days: int


class Fought(Struct, frozen=True):
    holder: str
    routed: bool
    rounds: int
    party: tuple[Creature | None, ...]
    """As they stand when the fighting stops."""

    def cares(self, setup: Setup, kit: Pack) -> list[Care]:
        merciless = self.holder == "foes" and not setup.tactics.mercy
        return setup.cares(sketches(self.party), merciless, kit)


def sketches(party: Sequence[Creature | None]) -> list[Sketch]:
    return [aftermath.sketch(each) if each else Sketch() for each in party]


def play(dice: Dice, setup: Setup, *sides: Sequence[Fighter | None]) -> Fought:
    joined = tuple(tuple(setup.join(dice, each) for each in side) for side in sides)
    played = single.run(dice, setup.program, replace(setup.start, sides=joined))
    party, foes = played.position.sides
    held = holder(party, foes)
    return Fought(held, held == "party" and any(map(has_just_left, foes)), played.rounds, party)


def through(
    dice: Dice, stages: Sequence[Stage], creature: Creature | None, care: Care | None = None
) -> Creature | None:
    """A creature after these stages, or None if it is dead."""
    for stage in stages:
        if creature and creature.alive:
            creature = dice.call(stage.rule, creature, *(stage.args(care) if care else ()))
    return creature if creature and creature.alive else None


def recover(dice: Dice, creature: Creature | None) -> Fate:
    """Its days in bed."""
    if not creature:
        return Fate(True, False, 0)
    creature, days = dice.repeat(_a_day, (creature, 0), _is_up)
    return Fate(not creature.alive, aftermath.maimed(creature), days if creature.alive else 0)


def _a_day(dice: Dice, state: tuple[Creature, int]) -> tuple[Creature, int]:
    return dice.call(aftermath.convalesce, state[0]), state[1] + 1


def _is_up(state: tuple[Creature, int]) -> bool:
    return state[1] == aftermath.MOST_DAYS or not aftermath.mending(state[0])
