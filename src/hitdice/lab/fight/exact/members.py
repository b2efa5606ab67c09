"""The creatures of a fight by number, and the odds of each rule for each of them.

Number 0 is nobody.
"""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple, Self

from hitdice.dice import Dice
from hitdice.engine.bulk.ids import Ids
from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.cycle import P
from hitdice.lab.fight import creature_steps
from hitdice.lab.fight.blow_plans import Plans
from hitdice.lab.fight.creature_steps import FOES, PARTY
from hitdice.lab.scenario import Fight, Fighter
from hitdice.rules.core import Blow, Creature, Guard, guard_of
from hitdice.rules.fight.decisions import appeal, has_nerve, holds, initiative, may_act
from hitdice.rules.fight.morale import breaking

AS_IT_WAS = -1
_UNLIKE = object()
# Simple blows pay their own way, so the budget stops only intricate rules, and stops them early.
_PATHS_A_BLOW = 20

Mix = list[tuple[int, P]]


class Band(NamedTuple):
    """One side. `fallen` and `passes` are counted only if it tests morale."""

    members: tuple[int, ...]
    fallen: int = 0
    passes: int = 0
    running: tuple[int, ...] = ()
    """Those who have broken off, and are not yet away."""

    def put(self, place: int, number: int) -> Self:
        if number == AS_IT_WAS:
            return self
        return type(self)((*self.members[:place], number, *self.members[place + 1 :]), *self[1:])

    @property
    def places(self) -> list[int]:
        return [place for place, number in enumerate(self.members) if number]


class Unlike(Exception):
    """What was asked about a creature depends on its health, which is not yet rolled."""

    def __init__(self, number: int) -> None:
        self.number = number


class Members:
    """The fighters by number. Rolled health stays unrolled, as one number, until it matters.

    That changes no odds, and spares the side a state for every way that its rear rank might roll.
    """

    def __init__(self, fight: Fight, odds: Odds, plans: Plans) -> None:
        self.fight, self.odds, self.plans = fight, odds, plans
        self.one = odds.numbers.one
        self.creatures: Ids[Any] = Ids(None)
        self.unrolled: dict[int, Mix] = {}
        self.aims = [creature_steps.aim_at(fight.tactics, side) for side in (PARTY, FOES)]

        self.standing = self._fact(lambda each: each.standing)
        self.may_act = self._fact(may_act)
        self.arms = self._fact(creature_steps.arms)
        self.gives_up = self._fact(lambda each: creature_steps.gives_up(each, fight.tactics))
        self.has_nerve = self._fact(has_nerve)
        self.guard = self._fact(guard_of)
        self.appeal = self._fact(lambda each: appeal(each, self.aims[not each.in_party]))
        self.new_round = self._fact(lambda e: self._number(e.system.new_round(e), e))
        self.initiative = self._fact(lambda each: odds(initiative, each))
        self.swing = self._fact(self._swing)
        self.flee = self._fact(lambda each: self._pairs(each, odds(each.system.flee, each)))
        self.holds = self._fact(lambda each: odds(holds, each))
        self.struck = cache(self._struck)
        self.mauled = cache(self._mauled)
        self.join = cache(self._join)
        self.breaking = cache(self._breaking)

    def mix(self, number: int) -> Mix:
        """The creatures that a number may stand for, with their odds."""
        return self.unrolled.get(number) or [(number, self.one)]

    def example(self, number: int) -> Creature:
        creature: Creature = self.creatures.values[self.mix(number)[0][0]]
        return creature

    def _fact(self, read: Callable[..., Any]) -> Callable[..., Any]:
        @cache
        def known(number: int, *args: Hashable) -> Any:
            if number not in self.unrolled:
                return read(self.creatures.values[number], *args)
            each = (known(rolled, *args) for rolled, _ in self.unrolled[number])
            first = next(each)
            return first if all(other == first for other in each) else _UNLIKE

        def fact(number: int, *args: Hashable) -> Any:
            if (found := known(number, *args)) is _UNLIKE:
                raise Unlike(number)
            return found

        return fact

    def _number(self, after: Creature, before: Creature) -> int:
        return AS_IT_WAS if after == before else self.creatures.add(after)

    def _pairs(self, before: Creature, found: list[tuple[Any, P]]) -> list[tuple[int, Any, P]]:
        return [(self._number(after, before), also, chance) for (after, also), chance in found]

    def _swing(self, creature: Creature, arm: int, guard: Guard) -> list[tuple[int, Any, P]]:
        return self._pairs(creature, self.odds(_attempt, arm, creature, guard))

    def _struck(self, number: int, blow: Blow, plan: int) -> Mix:
        if number in self.unrolled:
            each = ((self.struck(n, blow, plan), share) for n, share in self.unrolled[number])
            return [(after, chance * share) for mix, share in each for after, chance in mix]
        self.odds.budget.left += _PATHS_A_BLOW
        found = self.plans.struck(self.creatures.values[number], blow, plan)
        return [(self.creatures.add(after), chance) for after, chance in found]

    def _mauled(self, number: int, blow: Blow, plan: int) -> Mix:
        """Struck on a foe's own turn, when there may be more to come for whoever falls."""
        struck, tactics = self.struck(number, blow, plan), self.fight.tactics
        if not tactics.maul:
            return struck
        return [
            (self.creatures.add(after), chance * share)
            for hurt, share in struck
            for after, chance in self.odds(
                creature_steps.maul, tactics, self.creatures.values[hurt], blow
            )
        ]

    def _join(self, fighter: Fighter) -> int:
        mix = [
            (self.creatures.add(e), chance) for e, chance in self.odds(creature_steps.join, fighter)
        ]
        if len(mix) == 1:
            return mix[0][0]
        self.unrolled[number := self.creatures.add(fighter)] = mix
        return number

    def _breaking(self, tested: tuple[int, ...]) -> list[tuple[set[int], P]]:
        """Which of these lose their nerve."""
        creatures = {number: self.example(number) for number in tested}
        for number in tested:
            self.holds(number)  # An example will do only if the rest would test alike.
        return [
            ({number for number, each in creatures.items() if each in broken}, chance)
            for broken, chance in self.odds(breaking, tuple(creatures.values()))
        ]


def _attempt(dice: Dice, arm: int, attacker: Creature, guard: Guard) -> object:
    return creature_steps.attempt(arm, dice, attacker, guard)
