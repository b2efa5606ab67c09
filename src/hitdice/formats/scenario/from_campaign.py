"""A campaign's creatures and stores, as the lab takes them."""

from collections.abc import Sequence

from msgspec.structs import replace

from hitdice.errors import Refused
from hitdice.formats.scenario import creatures
from hitdice.formats.scenario.creatures import CreatureReader
from hitdice.lab.scenario import Fighter, Fresh
from hitdice.rules.adventure.sheet_values import edited
from hitdice.rules.core import (
    CHOICES,
    Common,
    Creature,
    House,
    Pack,
    Side,
    World,
)


def from_table(
    world: World, reader: CreatureReader, present: Sequence[Fighter], side: Side
) -> tuple[Fighter, ...]:
    """A campaign's creatures under the rules being tried, with any changes that name them."""
    found = []
    for each in present:
        given = reader.changed(each.sheet.group, side) | reader.changed(each.sheet.name, side)
        each = _under(reader.house, world.house, each)
        own = dict(each.sheet.habits) | dict(creatures.habits(given))
        each = replace(each, sheet=replace(each.sheet, habits=tuple(sorted(own.items()))))
        for key in (key for key in given if key not in CHOICES):
            if not isinstance(each, Creature):
                raise Refused(
                    f"To change {each.sheet.name}'s {key}, write them in a scenario file."
                )
            each = edited(each, key, given[key])
        found.append(each)
    return tuple(found)


def _under(house: House, was: House, fighter: Fighter) -> Fighter:
    rules = house.rules("" if fighter.rules.name == was.own.name else fighter.rules.name)
    if rules == fighter.rules:
        return fighter
    if isinstance(fighter, Creature) and type(rules.health) is type(fighter.system):
        return rules.health.mend(fighter.but(rules=rules))
    return Fresh(fighter.sheet, rules)


def stock_of(world: World, party: Sequence[Fighter]) -> Pack:
    """The party's stores but for coin, and the packs of any who are made afresh without them."""
    stock, coins = Pack(), world.rules[Common].coins
    for pack in (world.stores, *(world[e.sheet.name].pack for e in party if isinstance(e, Fresh))):
        for item in (each for each in pack.items if each.name not in coins):
            stock = stock.add(item.name, item.count)
    return stock
