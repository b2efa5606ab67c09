"""The monsters that the party has defeated, and the treasure that it has yet to bring home."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from hitdice.dice import Dice
from hitdice.rules.adventure.experience import monster_xp
from hitdice.rules.core import (
    Common,
    Creature,
    Group,
    Item,
    Ongoing,
    Pack,
    Panel,
    Row,
    Rules,
    Shortcut,
    World,
    money,
)
from hitdice.rules.core.carried_items import LOOTED
from hitdice.rules.core.world import Underground

_VALUABLE = re.compile(r".* worth (\d+) (\w+)")


class Defeated(Struct, frozen=True):
    kind: str
    count: int
    xp: int
    """For them all."""


class Spoils(Ongoing, frozen=True, kw_only=True):
    defeated: tuple[Defeated, ...] = ()
    counted: tuple[str, ...] = ()
    """Those on the table whose XP is here, or has been awarded."""
    winners: tuple[str, ...] | None = None
    """Those of the party who were there when any of it was won."""

    def settle(self, dice: Dice, world: World) -> World:
        here = {each.name for each in world.creatures}
        counted = tuple(each for each in self.counted if each in here)
        if not (counted or self.defeated or treasure_worth(world)):
            return world.without(self)
        winners = self.winners and tuple(each for each in self.winners if each in here)
        return world.swap(self, replace(self, counted=counted, winners=winners))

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
    gone = (e for e in world.creatures if is_counted(world, e) and e.sheet.side == "others")
    return tuple(each for each in gone if not each.condition("charmed"))


def is_counted(world: World, foe: Creature) -> bool:
    return foe.name in (world.first(Spoils) or Spoils()).counted


def as_counted(world: World, foe: Creature) -> World:
    """With a foe that has come back to the table, whose XP was noted before it left."""
    old = world.first(Spoils) or Spoils()
    return _with_spoils(world, replace(old, counted=(*old.counted, foe.name)))


def note_defeated(world: World, foes: Iterable[Creature]) -> World:
    """With each of these counted, once."""
    old = world.first(Spoils) or Spoils()
    new = [each for each in foes if each.name not in old.counted]
    if not new:
        return world
    rows = {each.kind: each for each in old.defeated}
    for each in new:
        kind = each.sheet.kind
        was = rows.get(kind, Defeated(kind, 0, 0))
        rows[kind] = Defeated(kind, was.count + 1, was.xp + monster_xp(each))
    counted = (*old.counted, *(each.name for each in new))
    return with_winners(world, replace(old, defeated=tuple(rows.values()), counted=counted))


def with_winners(world: World, spoils: Spoils) -> World:
    """With all of the party who live now among the winners."""
    there = (*(spoils.winners or ()), *(each.name for each in world.party if each.alive))
    return _with_spoils(world, replace(spoils, winners=tuple(dict.fromkeys(there))))


def winners(world: World) -> tuple[str, ...] | None:
    spoils = world.first(Spoils)
    return spoils.winners if spoils else None


def _with_spoils(world: World, new: Spoils) -> World:
    return world.swap(old, new) if (old := world.first(Spoils)) else world.with_(new)


def defeated(world: World) -> tuple[Defeated, ...]:
    """Those whose XP is yet to be awarded, with any that fell outside a fight."""
    spoils = note_defeated(world, fallen_foes(world.creatures)).first(Spoils)
    return spoils.defeated if spoils else ()


def without_defeated(world: World) -> World:
    world = note_defeated(world, fallen_foes(world.creatures))
    return _with_spoils(world, replace(world.first(Spoils) or Spoils(), defeated=(), winners=None))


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
