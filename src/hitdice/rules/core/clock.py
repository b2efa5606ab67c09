"""Passing time: whatever falls due fires, in order, whether it is a round or ten years."""

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.durations import DAY, HOUR
from hitdice.rules.core.common_tables import Common
from hitdice.rules.core.creature import Creature
from hitdice.rules.core.health import Pace, Rest, Spent
from hitdice.rules.core.settings import Rules
from hitdice.rules.core.task import tasks_of
from hitdice.rules.core.time import date, span
from hitdice.rules.core.trait import Trait
from hitdice.rules.core.world import World, settle

MOST_REPEATS = 1_000


class Moment(str):
    """A line of the story that says when the next lines happen. The log drops it if none do.

    An empty one closes a stretch of time.
    """


def until_dawn(rules: Rules, clock: int) -> int:
    """Seconds until once-a-day limits are next lifted."""
    return DAY - (clock - rules[Common].day_starts_hour * HOUR) % DAY


def due(creature: Creature, spent: Spent) -> int | None:
    """Seconds until anything next happens to a creature."""
    times: list[int | None] = []
    for trait in creature.traits:
        times += trait.left, trait.due(creature)
    if not creature.out:
        times.append(creature.system.due(creature, spent))
        for each in creature.conditions:
            times.append(each.left)
    known = [each for each in times if each is not None]
    return max(1, min(known)) if known else None


def may_rise(fallen: Creature) -> bool:
    """Whether a trait is still at work on it, as a troll's regeneration is."""
    return any(each.due(fallen) for each in fallen.traits)


def age(dice: Dice, creature: Creature, seconds: int, spent: Spent, dawn: bool = False) -> Creature:
    """A creature after a stretch of time, no longer than `due`, that may end at dawn."""
    if not creature.out:
        creature = _health_aged(dice, creature, seconds, spent, dawn)
    for each in creature.traits:
        creature = _trait_aged(dice, creature, each, seconds)
    if dawn and creature.alive:
        for each in creature.traits:
            creature = each.new_day(dice, creature)
        if spent.downtime and "resting" not in spent.tasks:  # That rest's end counts instead.
            creature = after_sleep(dice, creature)
    return creature


def _trait_aged(dice: Dice, creature: Creature, trait: Trait, seconds: int) -> Creature:
    if trait.left is None:
        return trait.pass_time(dice, creature, seconds)
    later = trait.but(left=max(0, trait.left - seconds))
    creature = later.pass_time(dice, creature.swap(trait, later), seconds)
    if later.left:
        return creature
    ended = next((each for each in creature.held if each.left == 0), later)
    return ended.ends(dice, creature.without(ended))


def end_rest(dice: Dice, creature: Creature, rest: Rest) -> Creature:
    creature = dice.call(creature.system.end_rest, creature, rest)
    return after_sleep(dice, creature) if rest.kind == "night" else creature


def after_sleep(dice: Dice, creature: Creature) -> Creature:
    for each in creature.traits:
        creature = each.slept(dice, creature)
    return creature


def _health_aged(
    dice: Dice, creature: Creature, seconds: int, spent: Spent, dawn: bool
) -> Creature:
    if creature.conditions:
        conditions = []
        for each in creature.conditions:
            if each.left is None:
                conditions.append(each)
            elif each.left > seconds:
                conditions.append(replace(each, left=each.left - seconds))
            else:
                public = False if each.secret else None
                dice.say(f"{creature} is no longer {each.name}.", creature, public=public)
        creature = creature.but(conditions=tuple(conditions))
    system, before = creature.system, creature
    creature = system.pass_time(dice, system.new_round(creature), seconds, spent)
    if seconds == 1 and _overdue(before, spent) and _overdue(creature, spent):
        raise Refused(
            f"The {system.name} system's due() keeps returning 0 or less for {creature}, so time "
            "cannot move on; return None when nothing is due."
        )
    return system.new_day(dice, creature, spent) if dawn and creature.alive else creature


def _overdue(creature: Creature, spent: Spent) -> bool:
    seconds = None if creature.out else creature.system.due(creature, spent)
    return seconds is not None and seconds <= 0


class _Alone(Struct, frozen=True):
    creature: Creature
    left: int
    spent: Spent
    dawn: int | None


def live(
    dice: Dice, creature: Creature, seconds: int, spent: Spent, clock: int | None = None
) -> Creature:
    """Pass time for one creature by itself. Days turn only if it is told the `clock`."""
    dawn = None if clock is None else until_dawn(creature.rules, clock)
    if 0 < seconds <= min(due(creature, spent) or seconds, dawn or seconds):
        return age(dice, creature, seconds, spent, seconds == dawn)
    return dice.repeat(_live_on, _Alone(creature, seconds, spent, dawn), _lived).creature


def _live_on(dice: Dice, now: _Alone) -> _Alone:
    step = min(now.left, due(now.creature, now.spent) or now.left, now.dawn or now.left)
    creature = age(dice, now.creature, step, now.spent, step == now.dawn)
    return _Alone(creature, now.left - step, now.spent, now.dawn and (now.dawn - step or DAY))


def _lived(now: _Alone) -> bool:
    return now.left <= 0 or (now.creature.out and not due(now.creature, now.spent))


class _Together(Struct, frozen=True):
    world: World
    until: int
    pace: Pace
    abed: frozenset[str]
    interruptible: bool
    interrupted: bool = False


def pass_time(
    dice: Dice,
    world: World,
    seconds: int,
    pace: Pace = "adventuring",
    abed: frozenset[str] = frozenset(),
    *,
    interruptible: bool = False,
) -> World:
    """Pass time for everyone. Those named in `abed` spend it on bed rest.

    If it is `interruptible`, it stops early for something that `interrupts`.
    """
    for each in world.ongoing:
        if seconds > MOST_REPEATS * each.interval(world) > 0:
            what = mark.text if (mark := each.describe(world)) else "a turn in the dungeon"
            raise Refused(
                f"In {span(seconds)}, {what} would come round over {MOST_REPEATS:,} times; "
                "end it first, or pass less time."
            )
    start = _Together(world, world.clock + seconds, pace, abed, interruptible)
    passed = dice.repeat(_step, start, _passed)
    dice.say(Moment(), public=False)
    return passed.world


def _passed(now: _Together) -> bool:
    return now.interrupted or now.world.clock >= now.until


def _step(dice: Dice, now: _Together) -> _Together:
    """Go forward to the next thing that falls due."""
    world = now.world
    living = {each: _spent(now, each) for each in world.creatures if world.follows(each.name)}
    running = [e for e in world.ongoing if e.left is not None and world.follows(*e.names)]
    dawn = until_dawn(world.rules, world.clock)
    times = [*(due(*each) for each in living.items()), *(each.left for each in running)]
    step = min(now.until - world.clock, dawn, *(time for time in times if time is not None))

    dice.say(Moment(date(world.clock + step)), public=False)
    aged = [dice.call(age, each, step, spent, step == dawn) for each, spent in living.items()]
    world = world.put(*aged).but(clock=world.clock + step)
    for each in running:
        world = world.swap(each, replace(each, left=(each.left or 0) - step))
    world = settle(dice, world)
    while ended := next((each for each in world.ongoing if each.left == 0), None):
        world = settle(dice, ended.ends(dice, world.without(ended)))
    interrupted = now.interruptible and any(each.interrupts(world) for each in world.ongoing)
    return replace(now, world=world, interrupted=interrupted)


def _spent(now: _Together, creature: Creature) -> Spent:
    tasks = tasks_of(now.world, creature)
    return Spent("bed rest" if creature.name in now.abed else now.pace, tasks)
