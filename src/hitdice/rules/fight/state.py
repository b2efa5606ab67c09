"""A fight at the table: who is in it, whose turn it is, and how it keeps up with events."""

import re
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.rules.core import (
    EVEN,
    MINUTE,
    Common,
    Creature,
    Edge,
    Group,
    Ongoing,
    Panel,
    Positive,
    Row,
    Settings,
    Side,
    World,
    counted,
    span,
    task_of,
)
from hitdice.rules.fight.decisions import Targeting, has_nerve, may_act, morale_due
from hitdice.rules.fight.morale import breaking, run

MOST_TARGETS_OFFERED = 12


class FightRules(Settings, frozen=True):
    name: ClassVar[str] = "fight"

    targets: Targeting = "random"
    lapse_minutes: Positive = 60
    """A fight in which no turn is taken for this long is over."""


class Place(Struct, frozen=True, omit_defaults=True):
    """A place in the turn order."""

    name: str
    initiative: int
    side: Side
    """The side that it came in on."""
    done: bool = False
    gone: bool = False
    """It has fled, or given up."""
    target: str = ""
    """Whom it last went for."""


class MoraleRecord(Struct, frozen=True, omit_defaults=True):
    """What a side's morale has been through."""

    fallen: int = 0
    passes: int = 0


class Fight(Ongoing, frozen=True, kw_only=True):
    order: tuple[Place, ...] = ()
    up: str = ""
    """Whose turn it is; nobody's, once all have had theirs."""
    round: int = 1
    since: int
    """The clock at the start of this round."""
    idle: int = 0
    """Seconds that have been waited out since the GM last began a round."""
    surprised: tuple[Side, ...] = ()
    party: MoraleRecord = MoraleRecord()
    foes: MoraleRecord = MoraleRecord()

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def place(self, name: str) -> Place | None:
        return next((each for each in self.order if each.name == name), None)

    def keeps_up(self, name: str) -> str:
        place = self.place(name)
        return f"{name} is in a fight." if place and not place.gone else ""

    def placed(self, creature: Creature) -> Place:
        if place := self.place(creature.name):
            return place
        raise Refused(f"{creature} is not in the fight; they can `join` it.")

    def marked(self, name: str, **changes: Any) -> Self:
        order = (replace(e, **changes) if e.name == name else e for e in self.order)
        return self.but(order=tuple(order))

    def present(self, world: World, side: Side | None = None) -> Group:
        """Those who have not left, in turn order."""
        named = {each.sheet.name: each for each in world.creatures}
        here = (named[each.name] for each in self.order if not each.gone)
        return tuple(each for each in here if side in (None, side_of(each)))

    def enemies(self, world: World, creature: Creature) -> Group:
        """Those standing against it, in turn order."""
        return tuple(
            e for e in self.present(world) if e.standing and side_of(e) != side_of(creature)
        )

    def is_surprised(self, creature: Creature) -> bool:
        return self.round == 1 and side_of(creature) in self.surprised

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
                    dice.say(f"{creature}'s turn.", creature, public=True)
                return fight.but(up=place.name)
            if not creature.out and not self.is_surprised(creature):
                if not creature.standing and not creature.unable:
                    excuse += f" They may still try: `hit NAME --by {typed(creature.name)}`."
                dice.say(f"No turn: {excuse}", creature, public=False)
            fight = fight.marked(place.name, done=True)
        dice.say(f"Round {self.round} is over.", public=True)
        return fight.but(up="")

    def afresh(self, dice: Dice, world: World, rounds: int = 1) -> Self:
        """The start of a later round."""
        order = tuple(replace(each, done=False) for each in self.order)
        dice.say(f"Round {self.round + rounds}.", public=True)
        return self.but(order=order, round=self.round + rounds).onward(dice, world)

    def settle(self, dice: Dice, world: World) -> World:
        sides = {each.name: each.sheet.side for each in world.creatures}
        order = (
            replace(e, gone=True) if (e.side, sides[e.name]) == ("foes", "others") else e
            for e in self.order
            if e.name in sides
        )
        world = world.swap(self, self.but(order=tuple(order)))
        # A preview gives the odds of the blow, and not of the rout that may follow it.
        for side in ("foes", "party") if world.focus is None else ():
            world = _test_if_due(dice, world, side)
        fight = fight_in(world)
        length = world.rules[Common].round_seconds
        waited = max(0, world.clock - fight.since) // length * length
        lapsed = fight.idle + waited >= world.rules[FightRules].lapse_minutes * MINUTE
        if lapsed or len({side_of(each) for each in fight.present(world) if each.standing}) < 2:
            return finish(dice, world)
        if waited:
            later = fight.but(since=fight.since + waited, idle=fight.idle + waited)
            return world.swap(fight, later.afresh(dice, world, waited // length))
        if fight.up and all(each.name != fight.up for each in fight.present(world)):
            return world.swap(fight, fight.onward(dice, world))
        return world

    def panel(self, world: World) -> Panel:
        rows = [self._row(world, e) for e in self.order if not e.gone and not world[e.name].out]
        rows += [Row(f"{e.name} has left the fight", creature=e.name) for e in self.order if e.gone]
        title = f"Fight, round {self.round}" + ("" if self.up else " is over")
        return Panel(title, rows=tuple(rows), lines=self._lines(world), public=True)

    def _row(self, world: World, place: Place) -> Row:
        creature = world[place.name]
        excuse = self.excuse(world, creature).removeprefix(f"{creature} is ").rstrip(".")
        note = [
            f"initiative {place.initiative}",
            creature.summary.headline,
            excuse or ("done" if place.done else ""),
        ]
        return Row(place.name, ", ".join(filter(None, note)), place.name == self.up, place.name)

    def _lines(self, world: World) -> tuple[str, ...]:
        if not self.up or self.excuse(world, world[self.up]):
            return ("next", "end-fight")
        actor = world[self.up]
        enemies = self.enemies(world, actor) if actor.sheet.attacks else ()
        listed = [each.name for each in world.creatures if each in enemies]
        listed.sort(key=lambda name: name != self.placed(actor).target)
        hits = [f"hit {typed(name)}" for name in listed[:MOST_TARGETS_OFFERED]]
        return (*(["foes"] if side_of(actor) == "foes" else []), *hits, "next", "flee", "end-fight")


def typed(name: str) -> str:
    """A name as one word of a typed line."""
    name = re.sub(r"^([^\W\d]+) (\d+)$", r"\1\2", name)
    return '"' + name.replace('"', '\\"') + '"' if " " in name or '"' in name else name


def side_of(creature: Creature) -> Side:
    """Others who join a fight stand with the party."""
    return "foes" if creature.sheet.side == "foes" else "party"


def fight_in(world: World) -> Fight:
    if fight := world.first(Fight):
        return fight
    raise Refused("There is no fight under way; start one with `fight`.")


def finish(dice: Dice, world: World) -> World:
    """End the fight, with whatever each health system does afterwards."""
    fight = fight_in(world)
    left = [each for each in fight.present(world) if each.standing]
    dice.say(f"The fight is over after {counted(fight.round, 'round')}.", public=True)
    if len(sides := {side_of(each) for each in left}) == 1:
        holder = "foes hold" if "foes" in sides else "party holds"
        dice.say(f"The {holder} the field.", public=False)
    after = [world[each.name] for each in fight.order if world[each.name].alive]
    return world.without(fight).put(*(dice.call(e.system.after_fight, e) for e in after))


def take_flight(dice: Dice, world: World, runners: Group, edge: Edge = EVEN) -> World:
    """Each runs, and is out of the fight unless struck down. A foe that has fled is no foe."""
    for each in runners:
        fight, runner = fight_in(world), world[each.name]
        # A preview of someone else need not work out how each runner fares.
        away = True
        if world.follows(each.name):
            ready = tuple(e for e in fight.enemies(world, runner) if not fight.is_surprised(e))
            world, away = run(dice, world, runner, ready, edge)
        if away:
            world = world.swap(fight, fight.marked(each.name, gone=True, done=True))
        if away and side_of(runner) == "foes":
            world = world.put(world[each.name].with_sheet(side="others"))
    return world


def try_nerve(dice: Dice, world: World, tested: Group, edge: Edge = EVEN) -> tuple[World, Group]:
    """Test morale. Those who break flee at once, if they are in a fight."""
    broken = breaking(dice, tested, edge)
    if fight := world.first(Fight):
        here = set(fight.present(world))
        world = take_flight(dice, world, tuple(each for each in broken if each in here))
    return world, broken


def _test_if_due(dice: Dice, world: World, side: Side) -> World:
    fight = fight_in(world)
    nerve: MoraleRecord = getattr(fight, side)
    here = fight.present(world, side)
    every = (*here, *(world[e.name] for e in fight.order if e.gone and e.side == side))
    fallen, passes = sum(not each.standing for each in every), nerve.passes
    if fallen == nerve.fallen:
        return world
    tested = tuple(filter(has_nerve, here))
    due = tested and morale_due(tested[0].rules, len(every), nerve.fallen, fallen, passes)
    if due and fight.enemies(world, tested[0]):
        world, broken = try_nerve(dice, world, tested)
        passes += len(broken) < len(tested)
    fight = fight_in(world)
    return world.swap(fight, fight.but(**{side: MoraleRecord(fallen, passes)}))
