"""The rules of a fight as tables over numbered creatures, filled as they are needed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from hitdice.dice import Dice
from hitdice.engine.bulk.ids import Column, Ids
from hitdice.engine.bulk.lookup_table import LookupTable
from hitdice.engine.bulk.narrow_table import NarrowTable
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.creature_steps import FOES, PARTY, SIDES, Strike
from hitdice.lab.scenario import MOST_A_SIDE, Fighter, Tactics
from hitdice.rules.core import Blow, Common, Creature, Guard, guard_of
from hitdice.rules.fight.decisions import (
    appeal,
    has_nerve,
    holds,
    initiative,
    may_act,
    morale_due,
    side_initiative,
)

NO_APPEAL = 1 << 60
COUNTS = MOST_A_SIDE + 1


def creature_table(
    of: Ids[Creature | None],
    rule: Callable[..., Any],
    others: Sequence[Sequence[Any]],
    *outputs: Callable[[Any], int],
) -> LookupTable:
    """A rule whose first argument is a creature, keyed on what it reads of its sheet and health."""
    return NarrowTable(("sheet", "health"), rule, of, others, *outputs)


class FightTables:
    """`fighters` is everyone who may take part. Number 0 is nobody, in every list."""

    def __init__(self, fighters: Sequence[Fighter], tactics: Tactics, strike: Strike) -> None:
        self.tactics, self.rules = tactics, fighters[0].rules
        self.aims = [creature_steps.aim_at(tactics, side) for side in (PARTY, FOES)]
        self.tests_morale = tactics.morale and any(e.sheet.morale is not None for e in fighters)
        self.has_rounds = any(each.rules.health.defines("new_round") for each in fighters)

        self.creatures: Ids[Creature | None] = Ids(None)
        self.rolls: Ids[int] = Ids()
        guards: Ids[Guard | None] = Ids(None)
        blows: Ids[Blow | None] = Ids(None)
        nerves: Ids[Any] = Ids(None)
        self.nerves = nerves.values
        """Those who have the same share one morale roll."""
        number = self.creatures.add
        column, table = partial(Column, self.creatures), partial(creature_table, self.creatures)

        self.standing = column(lambda each: each.standing, False)
        self.may_act = column(may_act, False)
        self.arms = column(creature_steps.arms)
        self.gives_up = column(partial(creature_steps.gives_up, tactics=tactics), False)
        self.guard = column(lambda each: each.standing and guards.add(guard_of(each)))
        self.unaware = column(lambda each: each.standing and guards.add(guard_of(each, True)))
        self.appeal = column(lambda e: appeal(e, self.aims[not e.in_party]), NO_APPEAL)
        self.new_round = column(lambda each: number(each.system.new_round(each)))
        self.nerve = column(lambda e: has_nerve(e) and nerves.add((e.sheet.morale, e.average)))

        self.attempts = [
            table(partial(creature_steps.attempt, arm), [guards.values], number, blows.add)
            for arm in range(max(1, *(len(each.sheet.attacks) for each in fighters)))
        ]
        self.strike = table(strike, [blows.values], number)
        self.maul = table(self._maul, [blows.values], number)
        self.flee = table(lambda dice, each: each.system.flee(dice, each), [], number, int)
        self.holds = table(holds, [], int)
        passes = range(min(self.rules[Common].morale_passes, MOST_A_SIDE) + 1)
        self.morale_due = LookupTable(
            self._morale_due, [range(COUNTS**2), range(COUNTS), passes], int
        )
        self.initiative = table(_initiative, [], self.rolls.add)
        self.side_initiative = LookupTable(self._side_initiative, [SIDES], self.rolls.add)
        self.caught_unawares = LookupTable(self._caught_unawares, [(PARTY, FOES)], int)

    def _maul(self, dice: Dice, struck: Creature, blow: Blow) -> Creature:
        return creature_steps.maul(dice, self.tactics, struck, blow)

    def _morale_due(self, dice: Dice, size_and_noted: int, fallen: int, passes: int) -> bool:
        return morale_due(self.rules, *divmod(size_and_noted, COUNTS), fallen, passes)

    def _side_initiative(self, dice: Dice, side: str) -> int:
        return side_initiative(dice, self.rules, side)

    def _caught_unawares(self, dice: Dice, side: int) -> bool:
        return creature_steps.caught_unawares(dice, self.rules, self.tactics, side)


def _initiative(dice: Dice, creature: Creature | None) -> int:
    return initiative(dice, creature) if creature else -NO_APPEAL
