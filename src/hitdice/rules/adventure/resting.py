"""Rests, healing, and letting time go by."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_amount
from hitdice.names import fold
from hitdice.rules.adventure.timers import Timer
from hitdice.rules.core import (
    DAY,
    HOUR,
    Among,
    Common,
    Creature,
    Duration,
    Group,
    Rest,
    Roll,
    Task,
    World,
    action,
    begin,
    date,
    end_rest,
    pass_time,
    ready,
    span,
)
from hitdice.rules.core.health import cured
from hitdice.rules.core.wording import Bookkeeping
from hitdice.rules.core.world import Underground, come_out


class Resting(Task, frozen=True, kw_only=True):
    doing: ClassVar[str] = "resting"
    rest: Rest

    def hindrance(self, world: World) -> str:
        return world.keeps_up(self.actor) if world[self.actor].alive else f"{self.actor} is dead."

    def ends(self, dice: Dice, world: World) -> World:
        sleeper = world[self.actor]
        return world.put(end_rest(dice, sleeper, self.rest))


def in_danger(world: World) -> list[str]:
    tended = {task.patient for task in world.all(Task)}
    untended = [each for each in world.party if each.alive and each.name not in tended]
    return [f"{e}: {mark.text}." for e in untended for mark in e.summary.marks if mark.urgent]


def rest_length(creature: Creature, rest: Rest) -> int:
    common = creature.rules[Common]
    return HOUR * (common.night_hours if rest.kind == "night" else common.short_rest_hours)


def _hurt(creature: Creature) -> int:
    return 0 if creature.out else 1 + (not creature.system.hale(creature))


@action(example="rest party --wait", each=True, card=_hurt, warn=in_danger)
def rest(
    dice: Dice, world: World, creatures: Group, *, short: bool = False, unsafe: bool = False
) -> World:
    """Begin a night's rest, or a short one.

    short: An hour, and not a night.
    unsafe: Anywhere that is not safe and comfortable. A dungeon that is being explored never is.
    """
    kind = Rest("short" if short else "night", not (unsafe or world.first(Underground)))
    for each in creatures:
        world = begin(dice, world, resting(each, kind))
        world.forbid(each.system.rest_barred(each, kind))
        for item in each.system.rest_needs(each, kind).items:
            world = world.use(item.name, item.count, each)
        world = world.put(each.system.begin_rest(world[each.name], kind))
    return world


def resting(sleeper: Creature, kind: Rest) -> Resting:
    return Resting(actor=sleeper.name, rest=kind, left=rest_length(sleeper, kind))


def _living(patient: Creature) -> Creature:
    if not patient.alive:
        raise Refused(f"{patient} is dead, and past healing; only `set` or `undo` revives.")
    return patient


def _takes(way: str) -> Callable[[Creature], int]:
    """Offer healing to the hurt, if their health system has that way of it."""
    return lambda each: 3 if _hurt(each) > 1 and each.system.defines(way) else 0


@action(example=("convert Wick classic", "heal Wick 1d6+1"), each=True, card=_takes("heal"))
def heal(dice: Dice, patients: Group, amount: Roll) -> list[Creature]:
    """Heal by a number, as a potion or a bandage does. Each patient rolls."""
    read_amount("healing", amount)
    return [dice.call(_heal, _living(each), amount) for each in patients]


def _heal(dice: Dice, patient: Creature, amount: str) -> Creature:
    rolled = dice.roll(amount, by=patient, why="healing", good="high")
    return patient.system.heal(dice, patient, rolled)


@action(example=("convert Wick classic", "cure Wick light --by Mira"), card=_takes("cure"))
def cure(
    dice: Dice,
    world: World,
    patient: Creature,
    spell: Literal["light", "moderate", "serious"],
    *,
    by: Creature | None = None,
) -> Creature:
    """Apply Cure Light, Moderate or Serious Wounds, with no slot spent; `cast` spends one.

    by: The caster.
    """
    if by:
        ready(world, by)
    return cured(dice, _living(patient), spell, by)


@action(example="wait 1turn", passes_time=True)
def wait(dice: Dice, world: World, time: Duration | None = None) -> World:
    """Let time pass on the adventure. Whatever falls due happens, in order.

    time: Such as 2rounds, 1turn, 5min or 8h. Without it, until the next task is done.
    """
    tasks = [task.left for task in world.all(Task) if task.left]
    if time is None and not tasks:
        raise Refused("Nobody is busy, so say how long to wait, such as 1turn or 5min.")
    after = pass_time(dice, world, time or min(tasks), interruptible=True)
    passed = f"After {span(after.clock - world.clock)} it is {date(after.clock)}."
    dice.say(Bookkeeping(passed), public=True)
    return after


def _neglected(world: World) -> list[str]:
    """What will not heal, unless someone is already seeing to it."""
    tended = {task.patient for task in world.all(Task)}
    left = [each for each in world.creatures if not each.out and each.name not in tended]
    return [warning for each in left if (warning := each.system.neglect(each))]


@action(example="downtime 1w", passes_time=True, warn=_neglected)
def downtime(
    dice: Dice,
    world: World,
    time: Duration,
    *,
    bed_rest: Group = (),
    doctor: bool = False,
    get_up: Group = (),
) -> World:
    """Pass whole days or weeks without adventuring, and sum up how everyone fares.

    bed-rest: Who keeps to their bed under a skilled healer: names, or `party`. They stay there in
        later downtime, until their wound has eased.
    doctor: A hired doctor attends them, so nobody here needs medical skill.
    get-up: Who leaves their bed early.
    """
    if time % DAY:
        raise Refused(f"Downtime is counted in whole days, not {span(time)}; `wait` for less.")
    for each in world.party:
        world.forbid(world.keeps_up(each.name))
    for each in get_up:
        if each in bed_rest:
            raise Refused(f"{each} cannot both take --bed-rest and --get-up.")
    healers = [each for each in world.creatures if each.sheet.medical and not each.unable]
    for each in () if doctor else bed_rest:
        nursed = any(e.name != each.name and e.sheet.side == each.sheet.side for e in healers)
        if not nursed and not each.system.hale(each):
            world.forbid(f"{each}'s bed rest needs someone else with medical skill, or --doctor.")
    staying = (each for each in world.creatures if each.system.on_bed_rest(each))
    abed = frozenset(each.name for each in (*bed_rest, *staying) if each not in get_up)
    after = pass_time(dice, come_out(dice, world), time, "resting", abed)
    dice.say(f"After {span(time)} of downtime it is {date(after.clock)}.", public=True)
    for each in after.creatures if dice.telling else ():
        if (
            each.name in world
            and (each.in_party or each != world[each.name])
            and world[each.name].alive
        ):
            was, now = world[each.name].summary.headline, each.summary.headline
            marks = (e for e in each.summary.marks if not e.secret and each.alive)
            ahead = [e.text + (f" ({span(e.left)} more)" if e.left else "") for e in marks]
            if was != now:
                now += f" (was {was})"
            dice.say(f"{each}: {'; '.join([now, *ahead])}.", each)
    return after


@action(example=("rest Wick", "stop Wick"), card=lambda each: 0)
def stop(
    dice: Dice, world: World, name: Annotated[str, Among(lambda rules: (), creatures=True)]
) -> World:
    """Break off what someone is busy with, or put out a timer or a light.

    name: A creature, a group, a timer or a light.
    """
    for timer in world.all(Timer):
        if fold(name) in (fold(timer.name), fold(timer.title)):
            dice.say(Bookkeeping(f"{timer.title} is stopped."), public=not timer.secret)
            return world.without(timer)
    names = {each.name for each in world.group(name)}
    tasks = [task for task in world.all(Task) if (task.actor or task.patient) in names]
    if not tasks:
        raise Refused(f"{name} is not busy.")
    for task in tasks:
        dice.say(f"{task}, but stops short.", *task.names)
        world = task.abandoned(dice, world.without(task))
    return world
