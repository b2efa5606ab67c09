"""The monsters that the party has defeated, and the treasure that it has yet to bring home."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.rules.adventure.coin import read_price
from hitdice.rules.adventure.experience import monster_xp
from hitdice.rules.adventure.load import tell_of_load
from hitdice.rules.core import (
    Among,
    Common,
    Creature,
    Group,
    Item,
    Ongoing,
    Pack,
    Panel,
    Positive,
    Row,
    Rules,
    Shortcut,
    World,
    action,
    money,
)
from hitdice.rules.core.carried_items import LOOTED
from hitdice.rules.core.world import Underground

_VALUABLE = re.compile(r".* worth (\d+) (\w+)")
_AMOUNTS = ("50 gp", "100 gp", "250 gp", "500 gp", "1000 gp", "500 sp", "1000 sp")


class Defeated(Struct, frozen=True):
    kind: str
    count: int
    xp: int
    """For them all."""


class Spoils(Ongoing, frozen=True, kw_only=True):
    defeated: tuple[Defeated, ...] = ()
    counted: tuple[str, ...] = ()
    """Those on the table whose XP is here, or has been awarded."""

    def settle(self, dice: Dice, world: World) -> World:
        here = {each.name for each in world.creatures}
        counted = tuple(each for each in self.counted if each in here)
        if not (counted or self.defeated or treasure_worth(world)):
            return world.without(self)
        return world.swap(self, replace(self, counted=counted))

    def panel(self, world: World) -> Panel | None:
        rows = [Row(f"{e.count} × {e.kind}", f"{e.xp:,} XP") for e in defeated(world)]
        if worth := treasure_worth(world):
            rows.append(Row("Treasure", money(worth, world.rules[Common].coins)))
        # In a dungeon, its own panel has these buttons.
        shortcuts = () if world.first(Underground) else (LOOT, HOME)
        return (
            Panel("To bring home", rows=tuple(rows), shortcuts=shortcuts, urgency=1)
            if rows
            else None
        )


LOOT, HOME = Shortcut("Loot", "loot"), Shortcut("Home", "home")


def fallen_foes(creatures: Iterable[Creature]) -> Group:
    return tuple(each for each in creatures if each.out and each.sheet.side == "foes")


def fled_foes(world: World) -> Group:
    """Those who were foes in a fight that is over, and ran."""
    counted = (world.first(Spoils) or Spoils()).counted
    gone = (e for e in world.creatures if e.name in counted and e.sheet.side == "others")
    return tuple(each for each in gone if not each.condition("charmed"))


def note_defeated(world: World, foes: Iterable[Creature]) -> World:
    """With each of these counted, once."""
    old = world.first(Spoils) or Spoils()
    new = [each for each in foes if each.name not in old.counted]
    if not new:
        return world
    rows = {each.kind: each for each in old.defeated}
    for each in new:
        kind = each.sheet.group or each.name
        was = rows.get(kind, Defeated(kind, 0, 0))
        rows[kind] = Defeated(kind, was.count + 1, was.xp + monster_xp(each))
    counted = (*old.counted, *(each.name for each in new))
    return _with_spoils(world, Spoils(defeated=tuple(rows.values()), counted=counted))


def _with_spoils(world: World, new: Spoils) -> World:
    return world.swap(old, new) if (old := world.first(Spoils)) else world.with_(new)


def defeated(world: World) -> tuple[Defeated, ...]:
    """Those whose XP is yet to be awarded, with any that fell outside a fight."""
    spoils = note_defeated(world, fallen_foes(world.creatures)).first(Spoils)
    return spoils.defeated if spoils else ()


def without_defeated(world: World) -> World:
    world = note_defeated(world, fallen_foes(world.creatures))
    return _with_spoils(world, replace(world.first(Spoils) or Spoils(), defeated=()))


def _worth(rules: Rules, item: Item) -> int | None:
    """In the smallest coin, if it is treasure. Its name says so, however it changes hands."""
    coins = rules[Common].coins
    if item.name.startswith(LOOTED) and rules[Common].is_coin(item.name):
        return item.count * coins[item.name.removeprefix(LOOTED)]
    valued = _VALUABLE.fullmatch(item.name)
    return item.count * int(valued[1]) * coins[valued[2]] if valued and valued[2] in coins else None


def treasure_in(rules: Rules, pack: Pack) -> Iterator[Item]:
    return (each for each in pack.items if _worth(rules, each) is not None)


def treasure_worth(world: World) -> int:
    packs = (world.stores, *(each.pack for each in world.party))
    return sum(_worth(world.rules, item) or 0 for pack in packs for item in pack.items)


def without_treasure(rules: Rules, pack: Pack) -> Pack:
    return Pack(tuple(each for each in pack.items if _worth(rules, each) is None))


@action(example="loot 300gp")
def loot(
    dice: Dice,
    world: World,
    treasure: Annotated[str, Among(lambda rules: _AMOUNTS)],
    *,
    worth: str = "",
    count: Positive = 1,
    oversized: bool = False,
    by: Group = (),
    stores: bool = False,
) -> World:
    """Pick up treasure. It weighs on those who carry it, until `home` splits it and gives XP.

    treasure: Coin, such as 300gp or "2d6x100 sp, 50 gp"; or the name of something valuable.
    worth: What something valuable will fetch, such as 120gp.
    count: How many there are of something valuable.
    oversized: Each is worth a whole point of encumbrance.
    by: Who carries it. Left out, all who can share it, the least laden first.
    stores: It goes in the party's stores, as on a mule.
    """
    if by and stores:
        raise Refused("Name who carries it or put it in the --stores, not both.")
    if strangers := [each for each in by if not each.in_party]:
        raise Refused(f"{strangers[0]} is not in the party.")
    if not worth and (count > 1 or oversized or not re.match(r"\s*d?\d", treasure, re.I)):
        raise Refused(f"Say what {treasure} is --worth; coin is typed as 300gp.")
    if worth:
        amount, coin = read_price(world.rules, worth)
        name = read_name(f"{treasure} worth {dice.roll(amount, why='its worth')} {coin}")
        found = [Item(name, count, oversized)]
    else:
        typed = re.split(r"[,;](?!\d{3}\b)| and ", treasure)
        prices = [read_price(world.rules, each) for each in typed if each.strip()]
        found = [Item(LOOTED + coin, dice.roll(amount, why=coin)) for amount, coin in prices]
    able = (each for each in world.party if not each.unable and not each.sheet.hidden)
    bearers = [] if stores else [each.name for each in by or able]
    for each in found:
        dice.say(f"The party finds {each.count:,} {each.name.removeprefix(LOOTED)}.", public=True)
        world = _carried(dice, world, each, bearers)
    return _with_spoils(world, world.first(Spoils) or Spoils())


def _carried(dice: Dice, world: World, item: Item, bearers: list[str]) -> World:
    if not bearers:
        return world.but(stores=world.stores.add(item.name, item.count, item.oversized))
    even, over = divmod(item.count, len(bearers))
    lightest = sorted((world[e] for e in bearers), key=lambda e: (e.encumbrance, len(e.pack.items)))
    for at, before in enumerate(lightest):
        after = before.but(pack=before.pack.add(item.name, even + (at < over), item.oversized))
        tell_of_load(dice, before, after)
        world = world.put(after)
    return world
