"""Supplies, coin and other gear, in someone's pack or in the party's stores."""

import re
from typing import Annotated

from hitdice.dice import Dice, parse
from hitdice.errors import Refused
from hitdice.forms.scalars import read_name
from hitdice.names import fold, misspelt
from hitdice.rules.adventure.load import tell_of_load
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
)
from hitdice.rules.core.carried_items import BANKED, LOOTED
from hitdice.rules.core.wording import Bookkeeping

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

    holder: A name, a group who get that much each, or `party` for the stores.
    item: Such as supplies, rations, gp or rope. `xp` goes on the sheet as it is; see `award`.
    count: A number, or dice.
    oversized: Each is worth a whole point of encumbrance.
    """
    name, number = _amount(dice, world, item, count)
    owners = _owners(world, holder)
    if fold(name) == "xp":
        return _rewarded(dice, world, tuple(filter(None, owners)) or world.group("party"), number)
    meant = misspelt(name, (SUPPLIES, RATIONS))
    for owner in owners:
        pack = _pack(world, owner)
        if meant and not Pack().add(name, 1).count(meant) and not pack.count(name):
            world.forbid(f"Did you mean {meant}? To add {name} as it is spelt, use --overrule.")
        world = _repacked(dice, world, owner, pack.add(name, number, oversized), name, number)
    return world


@action(example="take party rations 2")
def take(
    dice: Dice, world: World, holder: Holder, item: Thing, count: str = "1", *, to: Holder = ""
) -> World:
    """Use up, spend or hand over gear or coin. Coin is changed as needed.

    holder: A name, a group who give that much each, or `party` for the stores.
    to: Who gets it.
    """
    name, number = _amount(dice, world, item, count)
    owners, coins = _owners(world, holder), world.rules[Common].coins
    if to and len(_owners(world, to)) > 1:
        raise Refused(f"Hand it to one creature or to the party; {to} is several.")
    for each_owner in owners:
        # One of a group may already have been handed some by another.
        owner = each_owner and world[each_owner.name]
        pack = _pack(world, owner)
        valued = [
            each.name for each in pack.items if fold(each.name).startswith(f"{fold(name)}-worth")
        ]
        name = valued[0] if len(valued) == 1 and not pack.count(name) else name
        oversized = any(each.oversized for each in pack.items if fold(each.name) == fold(name))
        if name in coins and pack.count(name) < number <= pack.worth(coins) // coins[name]:
            pack = pack.pay(number * coins[name], coins)
        elif pack.count(name) < number:
            looted = f'; their treasure is "{LOOTED}{name}"' if pack.count(LOOTED + name) else ""
            whose = owner or "The party"
            raise Refused(f"{whose} has {pack.count(name)} {name}, not {number}{looted}.")
        else:
            pack = pack.add(name, -number)
        world = _repacked(dice, world, owner, pack, name, -number)
        if to:
            world = give(dice, world, to, name, str(number), oversized=oversized)
    return world


def _amount(dice: Dice, world: World, item: str, count: str) -> tuple[str, int]:
    """`supplies 6` is the form, but people also type `50gp` and `3 torches`."""
    if re.fullmatch(r"\d[-\d,d+x*]*", item.strip()) and count[:1].isalpha():
        item, count = count, item
    if count == "1" and (counted := re.fullmatch(r"(\d[\d,]*)\s*([^\W\d]{2}.*)", item.strip())):
        count, item = counted.groups()
    if (parse(count).low or 0) < 0:
        raise Refused("The count cannot be negative; `give` adds and `take` removes.")
    plain = fold(item).replace("-", " ")
    coin = world.rules[Common].is_coin(plain) or plain == BANKED
    return plain if coin else read_name(item), dice.roll(count, why=item)


def _rewarded(dice: Dice, world: World, earners: Group, xp: int) -> World:
    share = xp // len(earners)
    for each in earners:
        dice.say(f"{each} has {each.sheet.xp + share:,} XP (+{share:,}).", each)
    return world.put(*(each.with_sheet(xp=each.sheet.xp + share) for each in earners))


def _owners(world: World, holder: str) -> tuple[Creature | None, ...]:
    """None stands for the party's stores."""
    return (None,) if fold(holder) in ("party", "stores") else world.group(holder)


def _pack(world: World, owner: Creature | None) -> Pack:
    return owner.pack if owner else world.stores


def _repacked(
    dice: Dice, world: World, owner: Creature | None, pack: Pack, item: str, gain: int
) -> World:
    # Making change moves other coins too.
    was = _pack(world, owner)
    moved = [e for e in world.rules[Common].coins if pack.count(e) != was.count(e)]
    now = ", ".join(f"{pack.count(each)} {each}" for each in dict.fromkeys((item, *moved)))
    if owner is None:
        verb = "gains" if gain >= 0 else "gives up"
        dice.say(Bookkeeping(f"The party {verb} {abs(gain)} {item}."), public=True)
        # The total is for the GM: it would betray a hidden companion who eats from the stores.
        dice.say(f"The party's stores hold {now}.", public=False)
        return world.but(stores=pack)
    change = f"+{gain}" if gain >= 0 else f"−{-gain} {item}"
    dice.say(Bookkeeping(f"{owner} has {now} ({change})."), owner)
    tell_of_load(dice, owner, owner.but(pack=pack))
    return world.put(owner.but(pack=pack))
