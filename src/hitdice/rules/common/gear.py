"""Supplies, coin and other gear, in someone's pack or in the party's stores."""

import re
from typing import Annotated

from hitdice.dice import Dice, parse
from hitdice.errors import Refused, fold, misspelt
from hitdice.rules.common.editing import checked_name
from hitdice.rules.core import (
    RATIONS,
    SUPPLIES,
    Among,
    Common,
    Creature,
    Group,
    Pack,
    World,
    action,
    money,
)

Thing = Annotated[str, Among(lambda rules: (SUPPLIES, RATIONS, *rules[Common].coins, "torches"))]
Holder = Annotated[str, Among(lambda rules: ("party",), creatures=True)]


@action(example="give party supplies 6")
def give(
    dice: Dice,
    world: World,
    holder: Holder,
    item: Thing,
    count: str = "1",
    *,
    oversized: bool = False,
) -> World:
    """Add gear or coin to someone's pack, or to the party's stores.

    holder: A name, or `party`.
    item: Such as supplies, rations, gp or rope. `xp` goes on the sheet, shared if to the party.
    count: A number, or dice.
    oversized: Each is worth a whole point of encumbrance.
    """
    name, number = _amount(dice, world, item, count)
    owner = _owner(world, holder)
    if fold(name) == "xp":
        return _rewarded(dice, world, (owner,) if owner else world.group("party"), number)
    pack = _pack(world, owner).add(name, number, oversized)
    meant = misspelt(name, (SUPPLIES, RATIONS))
    if meant and not Pack().add(name, 1).count(meant) and not _pack(world, owner).count(name):
        world.forbid(f"Did you mean {meant}? To add {name} as it is spelt, use --overrule.")
    return _repacked(dice, world, owner, pack, name, f"{pack.count(name)} {name}", number)


@action(example="take party rations 2")
def take(
    dice: Dice, world: World, holder: Holder, item: Thing, count: str = "1", *, to: Holder = ""
) -> World:
    """Use up, spend or hand over gear or coin. Coin is changed as needed.

    holder: A name, or `party`.
    to: Who gets it.
    """
    name, number = _amount(dice, world, item, count)
    owner, coins = _owner(world, holder), world.rules[Common].coins
    pack = _pack(world, owner)
    oversized = any(each.oversized for each in pack.items if fold(each.name) == fold(name))
    if name in coins and pack.count(name) < number <= pack.worth(coins) // coins[name]:
        pack = pack.pay(number * coins[name], coins)
    elif pack.count(name) < number:
        raise Refused(f"{owner or 'The party'} has {pack.count(name)} {name}, not {number}.")
    else:
        pack = pack.add(name, -number)
    left = money(pack.worth(coins), coins) if name in coins else f"{pack.count(name)} {name}"
    world = _repacked(dice, world, owner, pack, name, left, -number)
    return give(dice, world, to, name, str(number), oversized=oversized) if to else world


def _amount(dice: Dice, world: World, item: str, count: str) -> tuple[str, int]:
    """`supplies 6` is the form, but people also type `50gp` and `3 torches`."""
    if re.fullmatch(r"\d[\d,d+x*]*", item.strip()) and count[:1].isalpha():
        item, count = count, item
    if count == "1" and (counted := re.fullmatch(r"(\d+)\s*([^\W\d]{2}.*)", item.strip())):
        count, item = counted.groups()
    if (parse(count).low or 0) < 0:
        raise Refused("The count cannot be negative; `give` adds and `take` removes.")
    coin = fold(item) in world.rules[Common].coins
    return fold(item) if coin else checked_name(item), dice.roll(count, why=item)


def _rewarded(dice: Dice, world: World, earners: Group, xp: int) -> World:
    share = xp // len(earners)
    for each in earners:
        dice.say(f"{each} has {each.sheet.xp + share:,} XP (+{share:,}).", each)
    return world.put(*(each.with_sheet(xp=each.sheet.xp + share) for each in earners))


def _owner(world: World, holder: str) -> Creature | None:
    return None if fold(holder) in ("party", "stores") else world[holder]


def _pack(world: World, owner: Creature | None) -> Pack:
    return owner.pack if owner else world.stores


def _repacked(
    dice: Dice, world: World, owner: Creature | None, pack: Pack, item: str, now: str, gain: int
) -> World:
    change = f"+{gain}" if gain >= 0 else f"−{-gain} {item}"
    if owner is None:
        # The total is for the GM: it would betray a hidden companion who eats from the stores.
        dice.say(
            f"The party {'gains' if gain >= 0 else 'gives up'} {abs(gain)} {item}.", public=True
        )
        dice.say(f"The party's stores hold {now}.", public=False)
        return world.but(stores=pack)
    dice.say(f"{owner} has {now} ({change}).", owner)
    return world.put(owner.but(pack=pack))
