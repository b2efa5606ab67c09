"""What keeps a fight's states few: long timers stand still, and the fallen are tallied apart."""

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple

from hitdice.engine.bulk.two_sided.arithmetic import Odds
from hitdice.engine.bulk.two_sided.members import Members, Unlike
from hitdice.engine.bulk.two_sided.one_side import Band
from hitdice.engine.cycle import P
from hitdice.engine.sequence.steps import Function
from hitdice.rules.core import Blow, Common, Creature, Sheet, due
from hitdice.rules.fight.circumstances import (
    PARTY,
    Gone,
    is_fighting,
    leave_fight,
    live_a_round,
    spent_by,
)
from hitdice.solvers.fight.blow_plans import Plans
from hitdice.solvers.fight.setup import Setup, has_just_left, has_left

LONG = 30
"""A timer with more rounds than this to run is not counted down."""
_MOST_FUTURES = 300


class Leaver(NamedTuple):
    """A party member who is dropped from the state."""

    place: int
    number: int
    at_the_end: bool
    """The party is beaten, so no more rounds pass for them."""


class FightGame(Members):
    """If it `keeps_dying`, those of the party whose countdown is running stay in the state."""

    def __init__(self, setup: Setup, odds: Odds, chooses: bool, keeps_dying: bool) -> None:
        super().__init__(odds)
        self._setup, self.chooses, self._keeps_dying = setup, chooses, keeps_dying
        self.plans = Plans(odds)
        self.frozen: dict[Creature, int] = {}
        """Those whose timers stand still, and the rounds for which that is sure not to matter."""
        fallen: Creature = Creature(Sheet("someone"), setup.outline.rules, None, death="fell")
        self.fallen, self.gone = self.ids.add(fallen), self.ids.add(fallen.with_trait(Gone()))
        self._just_gone = self.ids.add(leave_fight(fallen.with_sheet(side="foes")))
        """They stand in for whoever is dropped."""
        self.settled = cache(self._settled)
        self._may_matter = cache(self._may_matter_again)

    def enumerate(self, rule: Function, member: Any, *args: Hashable) -> list[tuple[Any, P]]:
        if rule is live_a_round and member.health is None:
            return [(self.ids.values[self.gone] if has_left(member) else member, self.one)]
        found = super().enumerate(rule, member, *args)
        if rule is live_a_round and found[0][0] != member and (rounds := _quiet(member)) > LONG:
            self.frozen[member] = rounds
            return [(member.system.new_round(member), self.one)]
        return found

    def is_timed(self, creature: Creature) -> bool:
        """Whether a round can change it."""
        return creature.alive and self.odds(live_a_round, creature) != [(creature, self.one)]

    def options(self, creature: Creature, blow: Blow) -> Sequence[Function]:
        return [plan.strike for plan in self.plans.open_to(creature, blow)]

    def _settled(self, side: int, band: Band) -> tuple[Band, Hashable]:
        try:
            is_beaten = not any(self.fact(is_fighting, each) for each in band.members)
            out = [at for at, each in enumerate(band.members) if self.fact(_is_out, each)]
        except Unlike:
            return band, ()
        leavers = []
        for place in out:
            number = band.members[place]
            # Until the round's other work is done, even a beaten side may have someone get up.
            if not any(self._may_matter(side, each, is_beaten) for each, _ in self.mix(number)):
                band = band.put(place, self._stand_in(self.example(number)))
                leavers.append(Leaver(place, number, is_beaten))
        return band, tuple(leavers) if side == PARTY else ()

    def _stand_in(self, creature: Creature) -> int:
        if has_just_left(creature):
            return self._just_gone
        return self.gone if has_left(creature) else self.fallen

    def _may_matter_again(self, side: int, number: int, is_beaten: bool) -> bool:
        """Whether it may get up, be aimed at or be wanted for the count, as rounds go by."""
        if is_beaten:
            return False
        moves = [e for e in self._setup.moves[side] if e.aim != "enemies"]
        moves += filter(None, [each.afterwards() for each in moves])
        moves += (e for e in self._setup.moves[1 - side] if e.aim == "enemies")
        futures = [number]
        for future in futures:
            creature = self.ids.values[future]
            is_wanted = any(each.reaches(creature) and each.wants(creature) for each in moves)
            if not has_left(creature) and (creature.standing or is_wanted):
                return True
            later = [each for each, _, _ in self.outcomes(live_a_round, False, future)]
            if self._keeps_dying and side == PARTY and creature.alive and later != [future]:
                return True
            futures += (each for each in later if each not in futures)
            if len(futures) > _MOST_FUTURES:
                return True
        return False


def _is_out(creature: Creature) -> bool:
    """Whether it has fallen or left, and is not a stand-in already."""
    return creature.health is not None and (has_left(creature) or not creature.standing)


def _quiet(creature: Creature) -> int:
    """The rounds before anything happens to it, its being helpless for under a turn included."""
    common = creature.rules[Common]
    times = [due(creature, spent_by(creature)) or 0]
    for each in creature.conditions:
        if each.helpless and each.left and each.left >= common.turn_seconds:
            times.append(each.left - common.turn_seconds + 1)
    return min(times) // common.round_seconds
