"""Days on the road at the table, and the food and wages of any day away from home."""

from typing import Annotated

from msgspec import Meta

from hitdice.dice import Dice
from hitdice.rules.adventure import days
from hitdice.rules.adventure.experience import survivors
from hitdice.rules.adventure.resting import in_danger, rest_length, resting
from hitdice.rules.core import (
    RATIONS,
    Creature,
    Ongoing,
    Pack,
    Rest,
    World,
    action,
    counted,
    date,
    pass_time,
    task_of,
)
from hitdice.rules.core.clock import until_dawn
from hitdice.rules.core.world import come_out

MOST_DAYS = 100
_WATCHES = 2


class DayCounted(Ongoing, frozen=True, kw_only=True):
    """Today has been charged for. It ends at dawn."""


def with_day_counted(world: World) -> World:
    return world.with_(DayCounted(left=until_dawn(world.rules, world.clock)))


def day_away(dice: Dice, world: World) -> World:
    """Everyone eats, and a retainer earns a day's wage."""
    eaten, hungry = 0, []
    for name in [each.name for each in world.party if each.alive]:
        sheet, food = world[name].sheet, days.daily_food(world[name])
        if sheet.employer:
            world = world.put(world[name].with_sheet(unpaid_days=sheet.unpaid_days + 1))
        if fed := _drawn(world, name, food):
            world, eaten = fed, eaten + food.count(RATIONS)
        else:
            hungry.append(name)
    if eaten:
        left = world.stock(RATIONS, *(each for each in world.party if each.alive))
        dice.say(f"The party eats {counted(eaten, 'ration')}, and has {left} left.", public=False)
    for name in hungry:
        dice.say(f"{name} has no ration, and goes hungry.", name)
    return world


def _drawn(world: World, name: str, needed: Pack) -> World | None:
    """With that taken from someone's pack, the stores or a friend; or None if it is not there."""
    friends = [each for each in world.party if each.alive]
    for item in needed.items:
        if world.stock(item.name, *friends) < item.count:
            return None
        has_own = world.stock(item.name, world[name]) >= item.count
        world = world.use(item.name, item.count, world[name], *([] if has_own else friends))
    return world


class _Party:
    def __init__(self, dice: Dice, world: World, timetable: days.Timetable) -> None:
        self.dice, self.world, self.timetable = dice, world, timetable

    def _living(self) -> list[Creature]:
        return [each for each in self.world.party if each.alive]

    def eat(self) -> None:
        self.world = day_away(self.dice, self.world)

    def keep_watch(self, number: int) -> None:
        self.world = pass_time(self.dice, self.world, self.timetable.watch)

    def visit(self) -> None:
        able = [each for _, each in days.best_healers(self._living()) if not each.unable]
        for healer in able[:1]:
            for each in self._living():
                if each.name != healer.name:
                    self.world = self.world.put(*each.system.tend(each, self.world[healer.name]))

    def rest(self, rest: Rest) -> None:
        dice, world = self.dice, self.world
        for each in self._living():
            if (needed := days.needs(each, rest)) is None or task_of(world, each.name):
                continue
            if not (provided := _drawn(world, each.name, needed)):
                dice.say(f"{each} has no {needed.items[0].name}, and so gains no rest.", each)
            elif world.follows(each.name):
                sleeper = each.system.begin_rest(provided[each.name], rest)
                world = provided.put(sleeper).with_(resting(each, rest))
            else:
                world = provided
        self.world = pass_time(dice, world, rest_length(world.party[0], rest))


def _day(dice: Dice, state: tuple[World, int, bool]) -> tuple[World, int, bool]:
    world, left, safe = state
    party = _Party(dice, world, days.Timetable(world.party[0], _WATCHES, safe))
    days.spend_day(party, party.timetable)
    return party.world, left - 1, safe


@action(example="journey 2", passes_time=True, warn=in_danger)
def journey(
    dice: Dice,
    world: World,
    days_: Annotated[int, Meta(ge=1, le=MOST_DAYS)],
    *,
    safe: bool = False,
) -> World:
    """Spend days on the road. The party eats its rations, and rests each night.

    Those who are hurt take a short rest at midday too.

    safe: The nights are spent somewhere safe and comfortable, such as an inn.
    """
    for each in survivors(world):
        world.forbid(world.keeps_up(each.name))
    world = dice.repeat(_day, (come_out(dice, world), days_, safe), lambda e: not e[1])[0]
    dice.say(f"After {counted(days_, 'day')} on the road it is {date(world.clock)}.", public=True)
    return world
