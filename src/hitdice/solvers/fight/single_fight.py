"""One fight at a time, with no arrays: the sequence in a single world, and what follows it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.engine.sequence import single
from hitdice.rules.core import Creature, Pack
from hitdice.rules.fight import aftermath
from hitdice.rules.fight.aftermath import Care, Sketch
from hitdice.solvers.fight.setup import Setup, has_just_left, holder
from hitdice.solvers.scenario import Fighter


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
