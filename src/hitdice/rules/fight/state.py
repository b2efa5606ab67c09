"""A fight at the table: who is in it, whose turn it is, and how it keeps up with events."""

from typing import Self

from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.adventure.spoils import note_defeated
from hitdice.rules.core import (
    MINUTE,
    Common,
    Creature,
    Move,
    Panel,
    Row,
    TableRules,
    World,
    counted,
    span,
    task_of,
)
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.fight import aftermath, at_table, move_steps, sequence
from hitdice.rules.fight.circumstances import is_fighting, is_up, may_act, side_of
from hitdice.rules.fight.encounters import note_fates
from hitdice.rules.fight.lineup import Lineup, Place, typed
from hitdice.rules.fight.ranks import attacks_of, in_reach, rank_of
from hitdice.rules.fight.tactics import FightRules

MOST_TARGETS_OFFERED = 12


class Fight(Lineup, frozen=True, kw_only=True):
    def excuse(self, world: World, creature: Creature) -> str:
        """Why it has no turn this round, or nothing if it has one."""
        if not may_act(creature):
            return creature.unable if creature.standing else f"{creature} is down."
        if (task := task_of(world, creature.name)) and task.left:
            return f"{task} ({span(task.left)} left)."
        return f"{creature} is surprised." if self.is_surprised(creature) else ""

    def onward(self, dice: Dice, world: World, call_foes: bool = True) -> Self:
        """Call the next creature that can act, passing over the rest."""
        fight = self
        for place in self.order:
            if place.done or place.gone:
                continue
            creature = world[place.name]
            if not (excuse := self.excuse(world, creature)):
                if call_foes or side_of(creature) != "foes":
                    dice.say(Bookkeeping(f"{creature}'s turn."), creature, public=True)
                return fight.but(up=place.name)
            if not creature.out and not self.is_surprised(creature):
                if not creature.standing and not creature.unable:
                    excuse += f" They may still try: `hit NAME --by {typed(creature.name)}`."
                dice.say(f"No turn: {excuse}", creature, public=False)
            fight = fight.marked(place.name, done=True)
        dice.say(Bookkeeping(f"Round {self.round} is over."), public=True)
        return fight.but(up="")

    def settle(self, dice: Dice, world: World) -> World:
        sides = {each.name: each.sheet.side for each in world.creatures}
        order = (
            replace(e, gone=True) if (e.side, sides[e.name]) == ("foes", "others") else e
            for e in self.order
            if e.name in sides
        )
        world = world.swap(self, self.but(order=tuple(order)))
        world, going = at_table.run(dice, world, sequence.still_going)
        fight = fight_in(world)
        length = world.rules[Common].round_seconds
        waited = max(0, world.clock - fight.since) // length * length
        lapsed = fight.idle + waited >= world.rules[FightRules].lapse_minutes * MINUTE
        if lapsed or not going:
            return finish(dice, world)
        if waited:
            later = fight.but(since=fight.since + waited, idle=fight.idle + waited)
            return begin_round(dice, world.swap(fight, later), waited // length)
        if fight.up and all(each.name != fight.up for each in fight.present(world)):
            return world.swap(fight, fight.onward(dice, world))
        return world

    def panel(self, world: World) -> Panel:
        rows = [self._row(world, e) for e in self.order if not e.gone and not world[e.name].out]
        rows += [Row(f"{e.name} has left the fight", creature=e.name) for e in self.order if e.gone]
        title = f"Fight, round {self.round}" + ("" if self.up else " is over")
        if self.round <= self.distance:
            title += ", at a distance"
        return Panel(title, rows=tuple(rows), lines=self._lines(world), public=True, urgency=9)

    def _row(self, world: World, place: Place) -> Row:
        creature = world[place.name]
        excuse = self.excuse(world, creature).removeprefix(f"{creature} is ").rstrip(".")
        is_rolled = world.rules[TableRules].initiative != "alternate"
        is_behind = is_up(creature) and rank_of(world, creature) > 0
        note = [
            f"initiative {place.initiative}" if is_rolled else "",
            "behind the front rank" if is_behind else "",
            creature.summary.headline,
            excuse or ("done" if place.done else ""),
        ]
        return Row(place.name, ", ".join(filter(None, note)), place.name == self.up, place.name)

    def _has_target(self, world: World, actor: Creature, move: Move) -> bool:
        is_hostile = move.aim == "enemies"
        side = (e for e in self.present(world) if (side_of(e) != side_of(actor)) == is_hostile)
        return any(move_steps.is_wanted(at_table.placed(world, each), move) for each in side)

    def _lines(self, world: World) -> tuple[str, ...]:
        if not self.up or self.excuse(world, world[self.up]):
            return ("next", "end-fight")
        actor = world[self.up]
        placed = at_table.placed(world, actor)
        listed = [each.name for each in in_reach(world, actor, attacks_of(world, actor))]
        listed.sort(key=lambda name: name != self.placed(actor).target)
        hits = [f"hit {typed(name)}" for name in listed[:MOST_TARGETS_OFFERED]]
        open_ = move_steps.options(frozenset(), False, placed)
        moves = [
            f"use {typed(each.name)}" for each in open_ if self._has_target(world, actor, each)
        ]
        habit = "foes" if side_of(actor) == "foes" else "auto"
        lines = (*hits, *dict.fromkeys(moves), "next", "flee", "end-fight")
        return (habit, *lines) if habit == "foes" else (*lines, habit)


def fight_in(world: World) -> Fight:
    if fight := world.first(Fight):
        return fight
    raise Refused("There is no fight under way; start one with `fight`.")


def begin_round(dice: Dice, world: World, later: int = 1) -> World:
    fight = fight_in(world)
    order = tuple(replace(each, done=False) for each in fight.order)
    dice.say(Bookkeeping(f"Round {fight.round + later}."), public=True)
    if fight.round <= fight.distance < fight.round + later:
        dice.say("The sides close.", public=True)
    world = world.swap(fight, fight.but(order=order, round=fight.round + later))
    world, _ = at_table.run(dice, world, sequence.begin_round)
    fight = fight_in(world)
    return world.swap(fight, fight.onward(dice, world))


def finish(dice: Dice, world: World) -> World:
    """End the fight, with whatever each health system does afterwards."""
    fight = fight_in(world)
    holders = {side_of(each) for each in fight.present(world) if is_fighting(each)}
    dice.say(f"The fight is over after {counted(fight.round, 'round')}.", public=True)
    if len(holders) == 1:
        holder = "foes hold" if "foes" in holders else "party holds"
        dice.say(f"The {holder} the field.", public=False)
    merciless = holders == {"foes"} and world.rules[FightRules].mercy is False
    for place in fight.order:
        creature = at_table.placed(world, world[place.name])
        world = world.put(dice.call(aftermath.leave, creature, merciless and place.side == "party"))
    # The helpless are defeated too, if the party holds the field.
    foes = [(world[each.name], each.gone) for each in fight.order if each.side == "foes"]
    beaten = [each for each, gone in foes if gone or each.out or holders == {"party"}]
    return note_fates(note_defeated(world, beaten)).without(fight)
